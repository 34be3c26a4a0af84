import pytest

from tests.rulesets.pony_d20.stable import LISTS, PLAIN, Stable, stable

RICH = "xp 190000"


def test_d11_a_level_adds_the_hit_die_and_con_but_at_least_1():
    game = stable(then=f"con 5, {RICH}")
    assert game.hp() == (21, 21)
    game.ann("/level", dice=[2])
    assert game.hp() == (22, 22)
    game.ann("/damage 10\n/level up", dice=[8])
    assert game.hp() == (17, 27)


def test_d11_hit_points_shift_with_the_con_modifier_and_the_maximum_never_falls_below_the_level():
    game = stable(then="level 5, hp 20")
    game.gm("/set Clover con 14")
    assert game.hp() == (30, 34)
    game.gm("/set Clover con 15")
    assert game.hp() == (30, 34)
    game.gm("/set Clover con 1")
    assert game.hp() == (0, 5)
    game.gm("/set Clover max hp 4", refused="hp-below-level")
    game.gm("/set Clover hp 6", refused="hp-out-of-range")
    game.gm("/heal Clover 99")
    assert game.hp() == (5, 5)


@pytest.mark.parametrize(("level", "xp"), [(2, 1000), (3, 3000), (4, 6000), (8, 28000), (15, 105000), (20, 190000)])
def test_d12_reaching_the_total_only_makes_the_level_available(level, xp):
    game, take = stable(then=f"level {level - 1}, xp {xp - 1}"), "/level" if level % 4 else "/level str, dex"
    assert f"needs {xp:,} XP" in game.ann(take, refused="xp-short").text
    assert game.gm("/xp Clover 1 for a last step").one("hero_level_offered").level == level
    assert game.of("progress")["level"] == level - 1
    assert game.ann(take).one("hero_level_taken").now == level


def test_d12_levels_are_taken_one_at_a_time_up_to_20():
    game = stable(then="level 18, xp 999999")
    game.ann("/level 20", refused="one-level-at-a-time")
    assert game.ann("/level 19").one("hero_level_offered").level == 20
    game.ann("/level 20: str, dex\n/level", refused="highest-level")
    game.gm("/set Clover level 21", refused="bad-level")


def test_d13_level_4_lifts_two_abilities_and_all_that_is_keyed_to_them():
    game = stable(then=f"level 3, dex 15, cha 13, {RICH}")
    game.ann("/level +1 Dex and +1 Cha.")
    assert (game.of("abilities")["dexterity"], game.of("abilities")["charisma"]) == (16, 14)
    assert (game.of("modifiers")["dex mod"], game.of("modifiers")["cha mod"]) == (3, 2)
    assert [game.of("skills")[name] for name in ("stealth", "ride", "persuasion", "deception")] == [5, 5, 4, 4]
    assert game.of("defenses")["reflex"] == 17


def test_d13_only_every_fourth_level_lifts_abilities_and_they_must_differ():
    game = stable(then=RICH)
    for level in range(2, 21):
        if level in (4, 8, 12, 16, 20):
            game.ann("/level\n/level con, con\n/level con\n/level con dex wis", refused=["choose-two-abilities"] * 4)
            game.ann("/level con, wis", dice=[1])
        else:
            game.ann("/level con, wis\n/level", dice=[1], refused="no-growth-now")
    assert (game.of("abilities")["constitution"], game.hp()) == (15, (24 + 19 + 2 * 20,) * 2)


def test_d14_two_flight_trainings_gain_2_when_dex_goes_from_15_to_16():
    game = stable(then=f"level 3, dex 15, flight training 2, {RICH}")
    assert game.of("slots") == {"flight slots": 6}
    assert "may learn 8 flight maneuvers" in game.ann("/level dex, cha").text


@pytest.mark.parametrize(
    ("kind", "ability"), [("combat", "dex"), ("flight", "dex"), ("spell", "int"), ("social", "cha")]
)
def test_d14_each_training_follows_its_ability_and_the_player_picks_what_is_lost(kind, ability):
    game, section = stable(f"feat {kind} training"), "spells" if kind == "spell" else f"{kind}_maneuvers"
    game.ann(f"/learn {kind} Whirl\n/learn {kind} Dash", refused="no-free-slot")
    game.gm(f"/set Clover {ability} 14")
    game.ann(f"/learn {kind} Dash, whirl")
    assert game.of(section) == {"Whirl": 2, "Dash": 1}
    game.ann("/forget Dash", refused="nothing-to-give-up")
    assert "must give up 2" in game.gm(f"/set Clover {ability} 10").text
    game.ann("/activate Dash", refused="must-give-up")
    game.ann("/forget whirl, dash")
    assert game.of(section) == {"Whirl": 1}


def test_d14_a_copy_starts_with_at_least_1_and_a_modifier_lost_and_regained_gains_nothing():
    game = stable(then=f"dex 6, {RICH}")
    game.ann("/level feat Combat Training")
    assert game.of("choices") == {"combat": 1}
    game.gm("/set Clover dex 2\n/set Clover dex 6")
    assert game.of("choices") == {"combat": 1}
    game.gm("/set Clover dex 8")
    game.ann("/level feat combat training")
    assert game.of("choices") == {"combat": 3}
    game.gm("/set Clover combat training none")
    assert game.of("choices") == {}


def test_d14_intelligence_alters_trained_skills_and_languages_by_one_a_point():
    game = stable("trained jump, language Equestrian", f"int 14, {RICH}")
    assert game.of("choices") == {"skill": 2, "language": 2}
    game.ann("/learn swim, skill gather, language Griffon\n/learn language griffon", refused="known-already")
    game.gm("/set Clover int 12")
    assert game.of("choices") == {"skill": -1}
    game.ann("/level\n/forget climb", refused=["must-give-up", "not-known"])
    game.ann("/forget jump\n/level")
    assert set(game.of("trained")) == {"swim", "gather information"}


def test_what_the_gm_grants_brings_its_own_slot():
    game = stable("trained jump", "trained swim, spell Light")
    assert game.of("choices") == {}


@pytest.mark.parametrize(("level", "points"), [(2, 6), (3, 6), (8, 9), (20, 15)])
@pytest.mark.parametrize(("side", "held"), [("harmonic", 30), ("discordic", 0)])
def test_d17_a_new_level_replaces_unspent_points(level, points, side, held):
    game = stable(f"species Crystal Pony, {side}", f"level {level - 1}, points {held}, {RICH}")
    game.ann("/level" if level % 4 else "/level str, dex")
    assert game.points() == f"{'H' if side == 'harmonic' else 'X'}{points}"


def test_a_levels_choices_are_shown_and_the_gm_is_told():
    game = stable(then=RICH)
    reply = game.ann("/level feat Dodge, talent Jinx (discordic), focus jump, base attack 1")
    for shown in ("the feat Dodge", "the talent Jinx", "tagged discordic", "Skill Focus in Jump", "base attack 0 → 1"):
        assert shown in reply.text
    assert reply.one("gm_alerted").matter == "level-choices"
    game.ann("/level xp 5\n/level class will 9\n/level bonus jump 9", refused=["not-a-level-choice"] * 3)
    game.ann("/level talent jinx\n/level base attack +1", refused=["known-already", "base-attack-is-a-total"])
    assert game.of("progress")["level"] == 2


def test_a_listed_class_gives_its_own_base_attack():
    game, seen = Stable(LISTS), []
    game.create(f"Pegasus, Scout, {PLAIN}")
    game.gm(f"/set Clover {RICH}")
    game.ann("/level base attack 5\n/level feat Omnipotence", refused=["set-by-the-list", "not-listed"])
    for choices in ("", "", "str, wis", ""):
        game.ann(f"/level {choices}")
        seen.append(game.of("class_data")["base attack"])
    assert seen == [1, 2, 3, 3]


def test_the_gm_levels_an_npc_with_no_xp():
    game = Stable()
    game.gm("/npc Wolf: hp 5\n/level Wolf", refused="no-hit-die")
    game.gm("/set Wolf hit die d6\n/level Wolf", dice=[4])
    assert (game.hp("Wolf"), game.of("progress", "Wolf")) == ((9, 9), {"level": 1})
