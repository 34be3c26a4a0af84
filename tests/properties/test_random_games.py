import os
import subprocess
import sys
from pathlib import Path

import pytest

from referee.app import Referee, telling
from tests.properties.play import digest, play


@pytest.mark.parametrize("seed", range(30))
def test_a_random_game_runs_to_its_end_and_its_log_replays_to_the_same_state(seed, tmp_path):
    game = play(seed, database=tmp_path / "game.db" if seed % 5 == 0 else None)
    replayed = Referee(tmp_path / "game.db").game() if seed % 5 == 0 else game.referee.game()
    state = game.game.desk().state
    assert state.ending is not None
    assert replayed.desk().state == state
    assert telling.entries(replayed.desk())  # every outcome can be put into words
    assert all(player.alive == (player.removal is None) for player in state.board.players)
    assert all(left >= 0 for player in state.board.players for left in player.uses.values())


def test_the_same_inputs_give_the_same_bytes_under_another_hash_seed_and_time_zone():
    seeds = ["100", "101", "102", "103"]
    expected = [digest(play(int(seed))) for seed in seeds]
    for hash_seed, zone in (("1", "Pacific/Chatham"), ("4242", "America/St_Johns")):
        ran = subprocess.run(
            [sys.executable, "-m", "tests.properties.play", *seeds],
            env={**os.environ, "PYTHONHASHSEED": hash_seed, "TZ": zone},
            cwd=Path(__file__).parents[2],
            capture_output=True,
            text=True,
            check=True,
        )
        assert ran.stdout.split() == expected
