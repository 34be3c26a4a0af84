import pytest

from tests.rulesets.pony_d20.stable import LISTS, PLAIN, Stable, stable, terms, with_moss

KEYED = {
    "str": "climb, jump, swim",
    "dex": "acrobatics, pilot, ride, stealth",
    "con": "endurance",
    "int": "knowledge, mechanics, use computer",
    "wis": "perception, survival, heal",
    "cha": "deception, gather information, persuasion, use the force",
}


def test_d1_dice_are_summed_and_the_number_applied():
    game = stable()
    totals = [game.ann("/roll 4d6+2", dice=[face] * 4).one("dice_rolled").roll.total for face in (1, 6)]
    assert totals == [6, 26]
    rolled = game.ann("/roll d4+d6+d8+d10+d12+d20-1", dice=[4, 6, 8, 10, 12, 20]).one("dice_rolled")
    assert rolled.roll.total == 59


@pytest.mark.parametrize(("face", "passed"), [(12, True), (11, False)])
def test_d2_a_check_or_an_attack_passes_when_it_reaches_the_target(face, passed):
    game = stable(then="str 16")
    assert game.ann("/check str vs 15", dice=[face]).one("pony_check_rolled").passed is passed
    assert game.ann("/check climb vs 15", dice=[face]).one("pony_check_rolled").passed is passed
    assert game.ann("/attack vs 15", dice=[face]).one("pony_attack_rolled").hit is passed


def test_d2_a_natural_1_or_20_is_shown_and_decides_nothing():
    game = stable()
    assert "(a natural 20) against 21: failure" in game.ann("/check jump vs 21", dice=[20]).text
    assert "(a natural 1) against 1: a hit" in game.ann("/attack vs 1", dice=[1]).text


@pytest.mark.parametrize("ability", KEYED)
def test_d7_each_modifier_reaches_its_own_check_skills_attack_and_defense(ability):
    game = stable(then=f"{ability} 16")
    assert {name for name, bonus in game.of("skills").items() if bonus == 3} == set(KEYED[ability].split(", "))
    assert game.ann(f"/check {ability}", dice=[10]).one("pony_check_rolled").roll.total == 13
    raised = [name for name, value in {**game.of("attacks"), **game.of("defenses")}.items() if value in (3, 14)]
    assert raised == {"str": ["melee"], "dex": ["ranged", "reflex"], "con": ["fortitude"], "wis": ["will"]}.get(
        ability, []
    )


def test_d7_the_game_file_renames_adds_and_removes_skills():
    game = stable(
        "trained use magic",
        "wis 14",
        '[house_rules.skills]\nremove = ["Use Computer"]\nrename = {"Use the Force" = "Use Magic"}\n'
        'add = {Cooking = "Wis"}',
    )
    assert terms(game.ann("/check use magic").one("pony_check_rolled")) == {"charisma": 0, "trained": 5}
    assert terms(game.ann("/check cooking").one("pony_check_rolled")) == {"wisdom": 2}
    game.ann("/check computer\n/check force", refused=["unknown"] * 2)


def test_d7_the_gm_changes_the_skills_in_play_and_the_sheets_follow():
    game = stable("trained pilot, ride, focus pilot", "bonus pilot 1")
    game.ann("/skill remove pilot", refused="gm-only")
    game.gm("/skill rename Pilot to Fly\n/skill add Cooking: wis\n/skill remove ride")
    assert (game.of("skills")["fly"], game.of("trained"), game.of("choices")) == (11, {"fly": True}, {"skill": 1})
    game.ann("/learn cooking\n/check pilot", refused="unknown")
    assert game.of("skills")["cooking"] == 5
    game.gm("/skill add Level: int\n/skill rename fly to jump", refused=["name-taken"] * 2)
    game.gm("/skill add Baking", refused="how-to-change-a-skill")


def test_d8_a_skill_adds_half_the_level_the_modifier_training_focus_and_bonuses():
    game = stable("trained stealth, pilot, feat Skill Focus (Pilot)", "level 5, dex 16, bonus pilot 2")
    assert [game.of("skills")[name] for name in ("stealth", "ride", "pilot")] == [10, 5, 17]
    assert game.ann("/check pilot -1 vs 15", dice=[7]).text.startswith(
        "Clover checks Pilot: 1d20 (7) + 16 = 23 against 15: success. "
        "[i](level +2, Dex +3, trained +5, Skill Focus +5, other bonuses +2, situation -1)[/i]"
    )


def test_d9_reflex_is_16_or_14_when_surprised():
    game = stable("class reflex 1", "level 3, dex 14")
    assert game.of("defenses") == {"reflex": 16, "surprised reflex": 14, "fortitude": 13, "will": 13}
    game.gm("/npc Wolf")
    assert game.gm("/as Wolf /attack Clover", dice=[15]).one("pony_attack_rolled").hit is False
    assert game.gm("/as Wolf /attack Clover surprised", dice=[14]).one("pony_attack_rolled").hit is True


def test_d9_armor_replaces_the_level_and_a_dex_penalty_is_kept():
    game = stable("armor 5, equipment fortitude 2", "level 3, dex 8")
    assert game.of("defenses") == {"reflex": 14, "surprised reflex": 14, "fortitude": 15, "will": 13}


@pytest.mark.parametrize(("reach", "to_hit", "damage"), [("melee", 7, 9), ("ranged", 5, 6), ("thrown", 5, 9)])
def test_d10_an_attack_adds_str_or_dex_and_its_damage_half_the_level(reach, to_hit, damage):
    game = with_moss(stable(f"weapon Tool 1d8 {reach}", "level 5, str 16, dex 12, base attack 4"))
    miss = game.ann("/attack Moss", dice=[10 - to_hit])
    assert "= 10 against Reflex Defense 11: a miss" in miss.text
    hit = game.ann("/attack Moss", dice=[11 - to_hit, 4])
    assert f"Moss loses {damage} hp to an attack by Clover" in hit.text
    assert game.hp("Moss") == (24 - damage, 24)


def test_d10_damage_never_heals_and_hit_points_stop_at_0():
    game = with_moss(stable("weapon Hoof 1d4, weapon Anvil 9d4", "str 2"))
    assert "takes 0 damage" in game.ann("/attack Moss with hoof", dice=[20, 1]).text
    assert "(24 → 0), and is down" in game.ann("/attack Moss with anvil", dice=[20] + [4] * 9).text


def test_d23_the_target_modifiers_order_and_surprise_are_the_gms_word():
    game = with_moss(stable(then="dex 14"))
    game.gm("/ask everypony /check perception -2 vs 12 for the fog")
    assert game.ann("/answer +1 point", dice=[3, 10]).one("pony_check_rolled").roll.total == 12
    assert game.deadline(dice=[13]).one("pony_check_rolled").passed is False
    game.ann("/set surprised", refused="gms-to-set")
    game.gm("/set Clover surprised\n/initiative 1d20+{dex mod}", dice=[9, 12])
    assert game.game.view().board.round.order == ("Moss", "Clover")
    assert game.say("Ben", "/attack Clover").one("pony_attack_rolled").target == 11
    game.gm("/set Clover surprised off")
    assert game.say("Ben", "/attack Clover").one("pony_attack_rolled").target == 13


@pytest.mark.parametrize(
    "typed",
    [
        "/check stealth +2 point harmonic vs 15",
        "/roll stealth +2 point harmonic vs 15",
        "/CHECK Stealth+2 DC15, harmonic, spending a Harmony Point.",
        "/check vs. DC 15 ste with a point + 2 Harmonic",
        "/check Clover stealth check +3 -1 against 15 harmonic point: softly, for once",
    ],
)
def test_a_check_is_read_as_people_type_it(typed):
    rolled = stable().ann(typed, dice=[3, 10]).one("pony_check_rolled")
    assert (rolled.name, rolled.roll.total, rolled.target, rolled.nature) == ("stealth", 15, 15, "harmonic")


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("/check", "missing"),
        ("/check per", "unknown"),
        ("/check stealth 15", "not-understood"),
        ("/check stealth jump", "not-understood"),
        ("/check stealth vs hard", "not-a-number"),
        ("/check stealth vs 10 dc 12", "two-targets"),
        ("/check stealth harmony", "point-or-nature"),
        ("/check stealth harmonic discordic", "two-natures"),
        ("/check Moss stealth", "not-yours"),
        ("/attack Moss", "which-weapon"),
        ("/attack Mos with bow", "unknown"),
        ("/attack Moss with cannon", "unknown"),
        ("/attack Moss with bow twice", "not-understood"),
        ("/attack Clover with bow", "attacks-self"),
        ("/attack Moss with bow vs 1", "defense-is-on-the-sheet"),
        ("/attack with bow vs will", "whose-defense"),
    ],
)
def test_an_unclear_roll_is_refused_and_shows_no_die(typed, why):
    game = with_moss(stable("weapon Bow 1d8 ranged, weapon Hoof 1d4"))
    assert game.ann(typed, refused=why).all("dice_drawn") == []


@pytest.mark.parametrize(
    ("typed", "dice", "weapon", "reach"),
    [
        ("/attack Moss ranged", [20, 1], "Bow", "ranged"),
        ("/atk with my hoof at ben", [20, 1], "Hoof", "melee"),
        ("/attack Moss, with 2d6 thrown", [20, 1, 1], "2d6", "thrown"),
        ("/attack Moss unarmed vs will", [20], "unarmed", "melee"),
    ],
)
def test_an_attack_finds_its_weapon(typed, dice, weapon, reach):
    game = with_moss(stable("weapon Bow 1d8 ranged, weapon Hoof 1d4"))
    rolled = game.ann(typed, dice=dice).one("pony_attack_rolled")
    assert (rolled.defender, rolled.weapon, rolled.reach) == ("Moss", weapon, reach)


def test_a_listed_weapon_goes_with_its_item():
    game = Stable(LISTS)
    game.create(f"Breezie, Scout, {PLAIN}")
    game.gm("/give Clover long spear")
    assert terms(game.ann("/attack with long spear").one("pony_attack_rolled"))["weapon"] == 1
    game.ann("/drop long spear\n/attack with long spear", refused="unknown")


def test_a_correction_keeps_every_die_and_puts_the_damage_right():
    game = with_moss(stable("weapon Hoof 1d4"))
    before = game.ann("/attack Moss +30 point").one("pony_attack_rolled")
    assert game.hp("Moss") < (24, 24)
    after = game.gm("/correct Ann /attack Moss -30 point").one("pony_attack_rolled")
    assert (after.roll.total, game.hp("Moss"), game.points()) == (before.roll.total - 60, (24, 24), "H4")


def test_a_group_rolls_from_each_sheet_and_a_default_from_the_absent_ones():
    game = with_moss(stable("trained jump"))
    assert [each.roll.total for each in game.gm("/group /check jump", dice=[4, 4]).all("pony_check_rolled")] == [9, 4]
    game.whisper("Ann", "/default /check jump")
    game.gm("/order Clover, Moss")
    assert game.deadline(dice=[6]).one("pony_check_rolled").roll.total == 11


@pytest.mark.parametrize(
    ("typed", "answers"),
    [
        ("/roll force", True),
        ("/check +1 Use the Force", True),
        ("/check Clover force", True),
        ("/check use computer", False),
        ("/roll 1d20 luck", False),
    ],
)
def test_the_check_that_was_asked_for_is_an_answer_however_it_is_worded(typed, answers):
    game = stable()
    game.gm("/ask Clover /check use the force vs 15")
    assert bool(game.ann(typed).all("roll_answered")) == answers
