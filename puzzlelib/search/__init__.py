"""What a puzzle is, and the searches. Start reading at puzzle.py, then depth_first.py."""
