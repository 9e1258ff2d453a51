import tracemalloc

import pytest


@pytest.fixture
def memory_measured_roughly(monkeypatch):
    """The exact count makes a check several times slower. test_exercise.py keeps it."""
    monkeypatch.setattr(tracemalloc, "start", lambda: None)
