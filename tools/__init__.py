"""Programs behind the make targets, and the drivers that they share with the tests."""
