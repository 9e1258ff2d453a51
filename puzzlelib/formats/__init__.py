"""Boards as people type and save them. What is ambiguous is refused, never guessed."""
