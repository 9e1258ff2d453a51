"""Argument checks, limits and wording, kept out of the files that students read."""
