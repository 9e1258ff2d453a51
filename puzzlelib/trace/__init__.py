"""A recorded search that can be read at any step."""
