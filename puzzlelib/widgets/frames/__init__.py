"""What a slider plays: a frame for each step, drawn when it is asked for."""
