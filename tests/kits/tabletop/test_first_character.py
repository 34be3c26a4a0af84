"""A character at the first try: a field a line, every fault at once, and corrections until it is played."""

import pytest

from tests.campaign import Campaign, party

SCORES = "str 12, dex 15, con 13, int 10, wis 14, cha 8"
UNICORN = "unicorn, caster int, int 8, agi 7, wis 6"


@pytest.mark.parametrize(
    ("system", "post", "one_line"),
    [
        (
            "freeform",
            "Here she is!\n/create Ember\nmight 1\nStealth: 3\nHP: 8/10\nItem: rope, 50 ft\nMotto: Onward, ever\n\n"
            "She looks about.\nEmber: hello\nOOC: is that right?",
            'might 1, Stealth 3, hp 8, max hp 10, item "rope, 50 ft", note Motto = "Onward, ever"',
        ),
        (
            "freeform",
            "/create\n[b]Name:[/b] Ember\n\nA tall pony, and a proud one.\n\nMight: 1\n"
            "Inventory\n- rope, 50 ft\n- torch x2",
            'Might 1, item "rope, 50 ft", item torch 2',
        ),
        ("freeform", "/create Ember:\nmight 1, stealth 3,\nitem rope\nHere we go", "might 1, stealth 3, item rope"),
        ("freeform", "/create Ember: might 1\nhp 10\nitem rope\n/roll 1d20\nLuck: 3", "might 1, hp 10, item rope"),
        (
            "pony-d20",
            "/create Ember\nRace: Pegasus, Class: Scout\nHit die: d8\nSTR 12 (+1) | DEX 15 (+2) | CON 13 (+1)\n"
            "Int: 10\nWis: 14\nCha: 8\ndex +2\nSkills: Stealth, Use Computer\nFeats: Dodge, Flight Training\n"
            "Weapons: Hooves 1d6, Bow 1d8, ranged\nEquipment: rope, torch (2)\nHomeland:\ndiscordic",
            f"species Pegasus, class Scout, d8, {SCORES}, dex +2, trained stealth, use computer, feats Dodge, Flight "
            "Training, weapon Hooves 1d6, weapon Bow 1d8 ranged, item rope, item torch 2, discordic",
        ),
        (
            "wasteland-d100",
            "/create Ember\nRace: Unicorn\nCaster: Int\nAttributes: int 8, agi 7, wis 6\nHit points: 30\nSkills:\n"
            "[list][*]Guns: 45%[*]Sneak 40[/list]\n\nWeapon: Pistol = 2d6 guns 4 ap\nSpells: Light 1, Mend 2",
            "unicorn, caster Int, int 8, agi 7, wis 6, hp 30, skill Guns 45, skill Sneak 40, "
            "weapon Pistol = 2d6 guns 4 ap, spell Light 1, spell Mend 2",
        ),
        (
            "mouse-guard",
            "/create Ember\nNature 4\nWill 3\nHealth 4\nResources: 2\nCircles: 2\n"
            "Skills: Fighter 3, Weather Watcher 2\n"
            "Traits: Bold (2), Keen\nBelief: If one falls, we all do.\nGear: sword, rope\nWill she do, I wonder?",
            "nature 4, will 3, health 4, resources 2, circles 2, fighter 3, skill Weather Watcher 2, trait Bold 2, "
            'trait Keen, belief = "If one falls, we all do.", gear sword, gear rope',
        ),
    ],
)
def test_a_sheet_with_a_field_a_line_is_the_same_sheet(system, post, one_line):
    game = Campaign(system)
    game.say("Ann", post)
    game.say("Ben", f"/create Moss: {one_line}")
    assert game.sheet("Ember") == game.sheet("Moss")


@pytest.mark.parametrize(
    ("system", "post", "reasons"),
    [
        ("freeform", "/create Ben\nHP: lots\nmight 1\nMight: 2", "not-a-number given-twice name-taken"),
        (
            "pony-d20",
            "/create Ember: str 19, dex 18, con 18, int 10, wis 10, wings, xp 50, weapon Bow = big, alignment good",
            "what-entry bad-side gms-to-give scores-missing score-not-for-sale over-budget no-hit-die bad-weapon",
        ),
        (
            "wasteland-d100",
            "/create Ember: pegasus, str 11, per 9, spell Light 1, weapon Pipe = heavy, level 3",
            "gms-to-give bad-caster no-spells attribute-range attribute-total bad-weapon",
        ),
        (
            "mouse-guard",
            "/create Ember: nature 7, will 8, health 4, fighter 9, fate 5",
            "abilities-missing bad-rank bad-rank bad-rank not-yet-earned",
        ),
    ],
)
def test_a_refusal_lists_all_that_is_wrong(system, post, reasons):
    game, (first, *others) = Campaign(system), reasons.split()
    reply = game.say("Ann", post, refused=first)
    assert [each.reason for each in reply.one("command_refused").also] == others
    assert reply.text.count("[*]") == len(others) + 1
    assert game.game.view().board.characters == {}


def test_a_line_that_was_not_read_is_named_and_story_is_passed_over():
    game = Campaign()
    assert "part of the sheet: “torch”." in game.say("Ann", "/create Ember\nMight: 1\ntorch\nHP: 3").text
    story = '/create Moss: might 1\n\nHe walks into the tavern\nDay 1\nMoss: "Hello there"'
    assert (game.say("Ben", story).all("lines_left_out"), game.sheet("Moss")) == ([], {"stats": {"might": 1}})


def test_a_player_corrects_their_sheet_and_the_table_sees_what_changed(tmp_path):
    game = party()
    game.say("Ann", "/sheet\n/set note Motto = Onward\n/check luck", refused="unknown")
    game.whisper("Quill", "/group Ember /check might")  # she is not to learn of this roll
    reply = game.say("Ann", "/create ember\nmight: 2\nHP: 10")
    assert game.sheet("Ember") == {"stats": {"might": 2}, "counters": {"hp": 10, "max hp": 10}}
    assert "might 1 → 2, stealth 3 → 0" in reply.text
    game.say("Ann", "/create Ember", refused="name-taken")
    game.say("Ben", "/create Ember: might 9", refused="name-taken")
    assert game.audited(tmp_path).fault is None


@pytest.mark.parametrize(
    ("author", "text"),
    [("Ann", "/check might"), ("Ann", "/drop rope"), ("Quill", "/damage Ember 1"), ("Quill", "/order Ember, Moss")],
)
def test_a_sheet_that_is_in_play_is_the_gms_to_change(author, text):
    game = party()
    game.say(author, text)
    assert "is in play" in game.say("Ann", "/create Ember: might 9", refused="name-taken").text


def test_a_sheet_that_the_gm_wrote_is_the_gms_to_change():
    game = party()
    game.gm("/create Ash for Cat: might 1")
    game.say("Cat", "/create Ash: might 9", refused="name-taken")


def test_a_correction_keeps_to_the_attributes_that_were_rolled():
    game = Campaign("wasteland-d100")
    game.say("Ann", "/attributes\n/create Ember: unicorn, caster int", dice=[2] * 16)
    game.say("Ann", f"/create Ember: {UNICORN}", refused="not-as-rolled")
    game.say("Ann", "/create Ember: earth pony, caster int, int 6")
    assert sum(game.sheet("Ember")["attributes"].values()) == 34
