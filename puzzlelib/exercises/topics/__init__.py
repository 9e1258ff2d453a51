"""The exercises, one file a topic. Each file has a dict, EXERCISES, from name to Exercise."""
