"""Hundreds of commands, some of them nonsense, from players and the GM."""

import pytest

from tests.random_play import play_at_random
from tests.rulesets.pony_d20.script import SCRIPT
from tests.rulesets.pony_d20.stable import LISTS, PLAIN, Stable


def check_invariants(board):
    for each in board.characters.values():
        counters, progress = each.sheet.get("counters", {}), each.sheet.get("progress", {})
        assert 0 <= counters.get("hp", 0) <= counters.get("max hp", counters.get("hp", 0))
        assert progress.get("points", 0) >= 0
        assert set(each.sheet.get("trained", {})) <= set(board.scene.skills)
        if each.seat is not None:
            assert 1 <= progress["level"] <= min(20, counters["max hp"])
            assert each.sheet["profile"]["alignment"] in ("harmonic", "discordic")
            assert len(each.sheet["abilities"]) == 6
    stays = [(name, count) for aura in board.scene.auras.values() for name, count in aura.stays.items()]
    assert len(stays) == len(dict(stays))
    assert all(0 <= count <= 3 for _, count in stays)


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "sheets"), [(1, "open"), pytest.param(2, "private", marks=pytest.mark.slow)])
def test_random_play_keeps_the_invariants_leaks_no_unseen_npc_and_passes_the_audit(seed, sheets, tmp_path):
    game = Stable(f'sheets = "{sheets}"\n{LISTS}')
    game.create(f"Pegasus, Scout, {PLAIN}, weapon Sling, talent Kind Word, feat Flight Training")
    game.say("Ben", f"/create Moss: Breezie, Guard, {PLAIN}, discordic, trained pilot")
    game.gm("/npc Wolf: hp 300, reflex 9, weapon Bite 1d6\n/npc Blank\n/xp everypony 10000 for it\n/round")
    game.whisper("Quill", "/npc Lurker: level 3, con 12, hp 40")
    play_at_random(game, SCRIPT, seed, check_invariants, tmp_path)
    assert {"pony_attack_rolled", "hero_level_taken", "deadline_passed"} <= {record.topic for record in game.log}
