"""What moves: steppers, games and the quiz. Only the files at this level use ipywidgets."""
