"""One file a puzzle. The reading of typed boards is kept apart, in reading/."""
