"""Programs behind the make targets. They are not part of the test run."""
