"""Random games, with every house rule that is off by default turned on."""

import pytest

from referee.app import log_text
from tests.audit.forgery import audited, saved, thread_of
from tests.properties import play
from tests.seeds import seeds
from tests.table import Table

SWITCHES = """[house_rules]
majority_from_day = 2
ban_self_votes = true
lock_votes_at_lylo = true
min_posts = 1
max_posts = 2
night_zero = "{}"
"""


@pytest.mark.slow
@pytest.mark.parametrize("rules", play.RULESETS)
@pytest.mark.parametrize("seed", seeds(range(6), quick=1))
def test_a_random_game_with_every_switch_ends_passes_its_audit_and_makes_a_page(
    seed, rules, monkeypatch, tmp_path, cli
):
    switches = SWITCHES.format(("no-kills", "kills", "no-orders")[seed % 3])
    monkeypatch.setattr(
        play, "Table", lambda toml, *rest, **more: Table(toml.replace("[house_rules]\n", switches), *rest, **more)
    )
    game = play.play(seed, rules=rules).game
    assert game.view().board.house.lock_votes_at_lylo
    assert game.view().ending is not None
    assert log_text.entries(game.read())
    report = audited(tmp_path, game.lines(), thread_of(game))
    assert (report.verdict, report.fault, report.doubts) == ("verified", None, [])
    cli("page", saved(tmp_path, game.lines()), "game.html")
    assert "Night 0" in (tmp_path / "game.html").read_text("utf-8")
