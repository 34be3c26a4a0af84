"""Hundreds of commands, some of them nonsense, from players and the GM."""

import pytest

from referee.kits.tabletop.events import SheetChange
from tests.random_play import play_at_random
from tests.rulesets.wasteland_d100.script import SCRIPT
from tests.rulesets.wasteland_d100.wasteland import party


def check_pools(board):
    for character in board.characters.values():
        counters = character.sheet.get("counters", {})
        for pool in ("ap", "mana", "friendship"):
            held = counters.get(pool, 0)
            assert 0 <= held <= counters.get(f"max {pool}", held)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("seed", "rules", "more"),
    [
        (1, "", ""),
        pytest.param(2, 'armour = "percent"', 'sheets = "private"\nmarkup = "markdown"', marks=pytest.mark.slow),
    ],
)
def test_no_run_of_commands_breaks_a_campaign(seed, rules, more, tmp_path):
    game = party(rules, more)
    game.gm("/npc Rat")
    game.whisper("Quill", "/npc Ghost: hp 5, mana 6, agi 3")
    play_at_random(game, SCRIPT, seed, check_pools, tmp_path)
    assert len({record.topic for record in game.log if isinstance(record.event, SheetChange)}) > 5
