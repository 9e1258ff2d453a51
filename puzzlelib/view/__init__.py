"""Everything that a learner sees: pictures, films, games and widgets."""
