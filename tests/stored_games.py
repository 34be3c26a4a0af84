"""Every game that a test plays is read back from its stored bytes, and audited, when the test ends."""

from collections import defaultdict
from threading import Lock
from unittest.mock import patch

import pytest

from referee.audit.files import Log, log_of
from referee.audit.report import audit
from referee.dice.draws import face
from referee.kits.tabletop.chapters import DiceDrawn
from referee.log.store import Store

LOADED = {}  # the faces that this test has chosen, by cause and place


@pytest.fixture(autouse=True)
def every_game_is_audited(request, monkeypatch):
    """It asks for `monkeypatch` so that a test's own ruleset or reader is still in place for the audit."""
    games, append, one_at_a_time = defaultdict(list), Store.append, Lock()

    def noted(store, name, entries):
        append(store, name, entries)
        with one_at_a_time:
            lines = games[store if store.place == "None" else store.place, name]
            if entries[0].record.position == len(lines) + 1:
                lines += (entry.line for entry in entries)
            else:  # it was begun before this test, or something else has written to it
                lines[:] = (entry.line for entry in store.read(name))

    LOADED.clear()
    with patch.object(Store, "append", noted):
        yield
    if not request.node.get_closest_marker("unaudited"):
        for lines in games.values():
            require_sound(log_of(lines))


def require_sound(log: Log):
    drawn = (entry.record.event for entry in log.entries if isinstance(entry.record.event, DiceDrawn))
    shown = {(event.cause, place): die[1] for event in drawn for place, die in enumerate(event.dice)}

    def as_loaded(secret, salt, cause, place, sides):
        key = cause, place
        return shown.get(key, LOADED[key]) if key in LOADED else face(secret, salt, cause, place, sides)

    # A letter's wording can raise a doubt and never a fault, and to write each again would double the audit's time.
    wording_agrees = patch("referee.audit.rerun.says_the_same", return_value=True)
    with patch("referee.kits.tabletop.chapters.face", as_loaded), wording_agrees:
        assert audit(log).fault is None
