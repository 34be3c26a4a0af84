import re

import msgspec
import pytest

from referee.kits.tabletop.acts import GmGaveCommand
from referee.log.record import EVERYONE
from tests.rulesets.pony_d20.stable import PLAIN, Stable, stable, terms


def in_public(game):
    """All that anyone may read in the log and the view."""
    records = [record.event for record in game.log if record.audience == EVERYONE]
    return msgspec.json.encode([records, game.game.view().board]).decode()


def test_an_attack_on_an_npc_says_hit_or_miss_and_no_number_of_its_sheet():
    game = stable("weapon Hoof 1d4")
    game.whisper("Quill", "/npc Dragon: reflex 777, hp 888")
    game.gm("/reveal Dragon")
    assert "against Reflex Defense: a miss" in game.ann("/attack Dragon", dice=[20]).text
    hit = game.ann("/attack Dragon +800", dice=[1, 3])
    assert "Dragon takes 3 damage" in hit.text
    assert "(888 → 885)" in hit.letters["gm"]
    assert not re.search(r"\b(777|888|885)\b", in_public(game))


def test_what_an_attacker_sees_is_the_same_however_few_hit_points_are_left():
    seen = set()
    for entries in ("hp 50", "hp 1", "hp 0", "wis 3"):
        game = stable("weapon Hoof 1d4")
        game.gm(f"/npc Wolf: {entries}")
        seen.add(game.ann("/attack Wolf", dice=[15, 3]).text)
    assert len(seen) == 1


def test_the_gm_is_told_when_a_sparse_sheet_had_nothing_to_attack():
    game = stable("weapon Hoof 1d4")
    game.gm("/npc Wolf")
    alerts = game.ann("/attack Wolf", dice=[10, 3]).all("gm_alerted")
    assert [each.matter for each in alerts] == ["no-defense-written", "no-hp-written"]


def test_an_npcs_public_roll_shows_one_sum_and_its_secret_roll_each_part():
    game = Stable()
    game.gm("/npc Wolf: level 4, dex 16, trained stealth, perception 7")
    assert terms(game.gm("/as Wolf /check stealth +1").one("pony_check_rolled")) == {"sheet": 10, "situation": 1}
    assert terms(game.gm("/check Wolf perception").one("pony_check_rolled")) == {"sheet": 7}
    assert "level +2, Dex +3, trained +5" in game.gm("/secret /check Wolf stealth").letters["gm"]
    assert '"source":"dexterity"' not in in_public(game)


def test_a_private_sheet_is_itemised_and_levelled_only_for_its_player():
    game = Stable('sheets = "private"')
    game.whisper("Ann", f"/create Clover: {PLAIN}, hit die d8, trained jump")
    reply = game.ann("/check jump point", dice=[2, 10])
    assert "(sheet +5, point +2)" in reply.text
    assert "Str +0, trained +5" in reply.letters["Ann"]
    assert "Harmony" not in reply.text
    assert list(game.ann("/level", refused="xp-short").letters) == ["Ann"]
    assert list(game.gm("/xp Clover 1000 for it\n/award Clover 9 discord for it").letters) == ["Ann"]
    assert list(game.ann("/level").letters) == ["Ann"]
    game.gm("/npc Wolf")
    assert game.gm("/as Wolf /attack Clover").one("pony_attack_rolled").target is None


def test_an_unseen_npc_stays_unseen_as_it_attacks_and_in_an_aura():
    game = stable()
    game.whisper("Quill", "/npc Lurker: attack 20, weapon Claw 1d4")
    game.gm("/aura Grove: harmony 1")
    game.whisper("Quill", "/enter Grove: Lurker")
    game.gm("/interval\n/status")
    assert "loses 2 hp to an attack (" in game.whisper("Quill", "/as Lurker /attack Clover", dice=[5, 2]).text
    assert game.points("Lurker") == "H1"
    assert "Lurker" not in in_public(game)
    game.gm("/as Lurker /attack Clover", refused="unseen")
    assert "Lurker" not in game.ann("/attack Lurke", refused="unknown").text


def test_a_hidden_aura_works_without_being_named_until_it_is_laid_in_the_thread():
    game = stable()
    assert list(game.whisper("Quill", "/aura Cellar: discord 2\n/enter Cellar: Clover").letters) == ["gm"]
    assert "1 Discord Point from an aura" in game.whisper("Quill", "/interval").text
    assert "aura -4" in game.ann("/check jump harmonic\n/status").text
    assert "Cellar" not in in_public(game)
    assert "Inside: Clover" in game.gm("/aura Cellar: discord 2\n/status").text
    game.whisper("Quill", "/aura Cellar: harmony 1", refused="aura-is-known")


def test_a_secret_roll_shows_its_point_on_an_open_sheet_but_not_what_it_was_for():
    reply = stable().ann("/secret /check deception point")
    assert "spends 1 Harmony Point on a roll" in reply.text
    assert "Deception" in reply.letters["gm"]
    assert "Deception" not in reply.text


def test_a_player_cannot_wound_or_probe_another_by_pm():
    game = stable("weapon Hoof 1d4")
    game.gm("/npc Wolf: hp 5")
    game.whisper("Ann", "/attack Wolf", refused="needs-a-witness")


@pytest.mark.parametrize(
    ("markup", "bold", "live"), [("bbcode", "[b]Clover[/b]", "[u]"), ("markdown", "**Clover**", " _x_")]
)
def test_players_words_stay_text_in_either_markup(markup, bold, live):
    game = Stable(f'markup = "{markup}"')
    game.create(f"{PLAIN}, hit die d8")
    game.game.act(GmGaveCommand("/set Clover species [u] _x_, weapon A[u] _x_ = 1d4\n/aura A[u] _x_: harmony 1"))
    game.game.act(GmGaveCommand("/sheet Clover\n/status\n/as Clover /attack for [u] _x_"))
    text = game.send()["thread"]
    assert bold in text
    assert text.count("x") >= 6
    assert live not in text
