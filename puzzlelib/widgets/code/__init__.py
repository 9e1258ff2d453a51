"""The film of a watched function."""
