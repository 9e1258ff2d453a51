"""An animation is what a slider plays: a picture for each step, made when it is asked for."""
