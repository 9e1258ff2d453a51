"""The rules of playing and predicting, apart from any picture or widget."""
