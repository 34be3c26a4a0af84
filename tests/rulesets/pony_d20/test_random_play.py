"""Hundreds of commands, some of them nonsense, from players and the GM."""

import pytest

from tests.random_play import Script, play_at_random
from tests.rulesets.pony_d20.stable import LISTS, PLAIN, Stable

WORDS = {
    "who": "Clover|Clover|Moss|Moss|Wolf|Lurker|Blank|everypony|Nobody",
    "skill": "stealth|jump|dex|Use the Force|pilot|fly|per",
    "ability": "str|dex|con|int|wis|cha",
    "extra": "||||point|point|harmonic|discordic|+3|-20|vs 12|surprised|ranged|with 1d6|vs will|for luck",
    "side": "harmony|discord",
    "place": "Grove|Bog",
    "kind": "flight|spell|combat|language",
    "power": "Kind Word|Whirl|Dash",
    "n": "0|1|1|2|2|3|4|7|14|18|-1|none|999999999",
    "entry": "level|points|hp|max hp|xp|armor|reflex|flight training|spell training|skill slots|adjust con|"
    "growth int|skill allowance|bonus damage|stealth|base attack",
    "text": "alignment discordic|alignment none|class Guard|species Breezie|hit die d6|hit die none|surprised|"
    "surprised off|weapon Claw 2d6|weapon Claw = x|talent Dash (harmonic)|trained jump|spell Whirl",
    "junk": "{dex mod}|point point",
}
OF_PLAYERS = """
/check <skill> <extra> <extra> | /attack <who> <extra> <extra> | /secret /attack <who> <extra>
/check <skill> <extra> <extra> | /attack <who> <extra> <extra> | /secret /attack <who> <extra> | /level | /level
/level <ability>, <ability> | /level feat <kind> training | /activate <power> | /learn <kind> <power>
/learn <skill> | /forget <power> | /forget <skill> | /spend <n> <entry> | /answer <extra> | /done | /sheet
/status | /default /attack <who> point | /damage <n>
"""
OF_THE_GM = """
/set <who> <ability> <n> | /set <who> <entry> <n> | /set <who> <text> | /set <who> <text>, <entry> <n>
/xp <who> 9000 for it | /award <who> <n> <side> for it | /heal <who> 2d6 | /level <who> | /sheet <who>
/aura <place>: <side> <n> | /aura <place>: <n> | /enter <place>: <who>, object Idol | /leave <who> | /interval
/interval <place> | /as <who> /attack <who> <extra> | /as <who> /check <skill> <extra>
/ask everypony /check <skill> | /group <who> /attack <who> | /order <who>, Clover | /round | /stop | /next
/skill rename <skill> to fly | /skill add pilot: dex | /learn <who> <kind> <power> | /forget <who> <power>
/correct Ann /check <skill> <extra> | /npc Imp <n>: <text>, <entry> <n> | /retire Wolf | /return Wolf
"""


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


@pytest.mark.parametrize(("seed", "sheets"), [(1, "open"), (2, "private")])
def test_random_play_keeps_the_invariants_leaks_no_unseen_npc_and_passes_the_audit(seed, sheets, tmp_path):
    game = Stable(f'sheets = "{sheets}"\n{LISTS}')
    game.create(f"Pegasus, Scout, {PLAIN}, weapon Sling, talent Kind Word, feat Flight Training")
    game.say("Ben", f"/create Moss: Breezie, Guard, {PLAIN}, discordic, trained pilot")
    game.gm("/npc Wolf: hp 300, reflex 9, weapon Bite 1d6\n/npc Blank\n/xp everypony 10000 for it\n/round")
    game.whisper("Quill", "/npc Lurker: level 3, con 12, hp 40")
    play_at_random(game, Script(OF_PLAYERS, OF_THE_GM, WORDS, "Lurker"), seed, check_invariants, tmp_path)
    assert {"pony_attack_rolled", "hero_level_taken", "deadline_passed"} <= {record.topic for record in game.log}
