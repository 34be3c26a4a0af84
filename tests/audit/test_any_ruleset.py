"""The audit knows no day, night or role. A game with none of them goes through it unchanged."""

from types import SimpleNamespace

import pytest

from referee.app.rulesets import installed
from referee.game.outcomes import GameEnded, NoteSet
from tests.audit.forgery import audited, find, rechained, records_of, saved, thread_of
from tests.table import Table


class CoinToss:
    """Each post tosses a coin, and the game ends with its one round."""

    name, version, kit, keys = "coin-toss", 1, "", ()

    def __init__(self, folder):
        self.templates, self.phases, self.citations, self.wording = [folder], {"round": "1h"}, {}, {}

    def read_setup(self, file, players):
        return {"faces": ["heads", "tails"]}

    def definitions_of(self, settings, version):
        return settings.setup, self.read_setup(None, ())

    earlier_versions = ()

    def begin(self, turn):
        turn.open_phase("round")

    def on_message(self, turn, seat, message, play):
        if seat is not None:
            turn.emit(NoteSet(turn.choose(turn.state.settings.setup["faces"], f"toss/{message.id}")), "everyone")

    def close(self, turn):
        turn.end_game(GameEnded("over", ()))

    def __getattr__(self, name):
        return lambda *arguments: None  # it has no board, and no use for the other hooks


@pytest.fixture
def tossed(tmp_path, monkeypatch):
    files = {"opening.txt": "{{ view.commitment }}", "phase_opened.txt": "Go!", "view.txt": "It shows {{ view.note }}."}
    for name, text in (files | {"words.toml": '[phases]\nround = "Round {{ count }}"'}).items():
        (tmp_path / name).write_text(text)
    monkeypatch.setitem(installed(), "coin-toss", SimpleNamespace(load=lambda: CoinToss(tmp_path)))
    game = Table('ruleset = "coin-toss"\ngm = "Quill"\nplayers = ["Ann"]')
    game.post("Ann", "Toss!")
    game.close()
    game.send()
    return game.game


def test_it_is_verified_and_replayed(cli, tossed, tmp_path):
    report = audited(tmp_path, tossed.lines(), thread_of(tossed))
    assert (report.verdict, report.draws, report.doubts) == ("verified", 1, [])
    assert f"It shows {tossed.view().note}." in cli("replay", saved(tmp_path, tossed.lines()), "--phase", "round 1").out


def test_its_forgeries_are_caught(tossed, tmp_path):
    records = records_of(tossed)
    toss = find(records, "note_set")
    toss["event"]["text"] = "edge"
    assert audited(tmp_path, rechained(records)).fault.event == toss["position"]


def test_it_has_no_page(cli, tossed, tmp_path):
    assert "Only a hidden-role game" in cli("page", saved(tmp_path, tossed.lines()), "game.html", fails=True).err
