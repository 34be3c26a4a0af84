import os
import subprocess
import sys
from pathlib import Path

import pytest

from referee.app import Referee, log_text
from tests.audit.forgery import audited, saved, thread_of
from tests.properties.play import RULESETS, digest, play

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("rules", RULESETS)
@pytest.mark.parametrize("seed", range(15))
def test_a_random_game_runs_to_its_end_and_its_log_replays_to_the_same_state(seed, rules, tmp_path):
    game = play(seed, database=tmp_path / "game.db" if seed % 5 == 0 else None, rules=rules)
    replayed = Referee(tmp_path / "game.db").game() if seed % 5 == 0 else game.referee.game()
    state = game.game.read().state
    assert state.ending is not None
    assert replayed.read().state == state
    assert log_text.entries(replayed.read())  # every outcome can be put into words
    assert all(player.alive == (player.removal is None) for player in state.board.players)
    assert all(left >= 0 for player in state.board.players for left in player.uses.values())


@pytest.mark.parametrize("rules", RULESETS)
@pytest.mark.parametrize("seed", range(50, 54))
def test_a_random_game_passes_its_audit_and_makes_a_page(seed, rules, tmp_path, cli):
    game = play(seed, rules=rules).game
    report = audited(tmp_path, game.lines(), thread_of(game))
    assert (report.verdict, report.fault) == ("verified", None)
    cli("page", saved(tmp_path, game.lines()), "game.html")
    assert "Who was who" in (tmp_path / "game.html").read_text("utf-8")


def test_the_same_inputs_give_the_same_bytes_under_another_hash_seed_and_time_zone():
    played = ["100", "101", "102"]
    expected = [digest(play(int(seed), rules=rules)) for rules in RULESETS for seed in played]
    for hash_seed, zone in (("1", "Pacific/Chatham"), ("4242", "America/St_Johns")):
        ran = subprocess.run(
            [sys.executable, "-m", "tests.properties.play", *played],
            env={**os.environ, "PYTHONHASHSEED": hash_seed, "TZ": zone},
            cwd=Path(__file__).parents[2],
            capture_output=True,
            text=True,
            check=True,
        )
        assert ran.stdout.split() == expected
