"""The rules of the five puzzles, one to a file."""
