"""The usual test run plays the first few seeds of a property. `pytest -m slow` plays the rest."""

import pytest


def seeds(every, quick):
    return [pytest.param(seed, marks=pytest.mark.slow if at >= quick else ()) for at, seed in enumerate(every)]
