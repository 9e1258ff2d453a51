"""Pure functions from a state or a step to a picture."""
