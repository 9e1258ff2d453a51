"""Sliders and buttons. This layer only wires: the rules and the drawing are below it."""
