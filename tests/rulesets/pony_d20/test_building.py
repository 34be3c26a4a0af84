import pytest

from tests.rulesets.pony_d20.stable import LISTS, PLAIN, Stable, scores, stable


def test_d3_a_hero_has_six_scores_with_no_ceiling():
    game = Stable()
    assert "lacks wisdom, charisma" in game.create("str 9, dex 9, con 9, int 9", refused="scores-missing").text
    game.create(f"{PLAIN}, hit die d8")
    game.gm("/set Clover strength 140")
    assert game.of("modifiers")["str mod"] == 65


def test_d3_no_creature_loses_its_wisdom_or_charisma():
    game = Stable()
    game.gm("/npc Golem: con 10, wis 10, cha 1\n/set Golem con none")
    game.gm("/set Golem wis none\n/set Golem cha none", refused=["cannot-be-without"] * 2)
    assert game.of("abilities", "Golem") == {"wisdom": 10, "charisma": 1}


@pytest.mark.parametrize(("score", "is_beast"), [(1, True), (4, True), (5, False)])
def test_d3_intelligence_tells_a_beast_from_a_sentient_being(score, is_beast):
    assert ("a beast" in Stable().gm(f"/npc Owl: int {score}").letters["gm"]) == is_beast


def test_d3_a_hero_is_sentient_and_no_creature_has_intelligence_0():
    game = Stable()
    game.gm("/npc Rock: int 0", refused="no-mind")
    game.create(f"{scores(10, 10, 10, 6, 10, 10)}, int -2, hit die d8", refused="score-too-low")
    game.create(f"{scores(10, 10, 10, 7, 10, 10)}, int -2, hit die d8")


def test_d4_the_modifier_follows_the_table_and_goes_on_past_it():
    game, table = stable(), [-5, -4, -3, -2, -1, 0, 1, 2, 3, 4, 5, 6, 7]
    for score in range(26):
        game.gm(f"/set Clover str {score}")
        assert game.of("modifiers")["str mod"] == table[score // 2]


def test_d5_the_budget_is_25():
    game = Stable()
    refused = game.create(f"{scores(18, 16, 8, 8, 8, 8)}, hit die d8", refused="over-budget")
    assert "cost 26 points, and the budget is 25" in refused.text
    assert game.create(f"{scores(18, 14, 12, 9, 8, 6)}, hit die d8").all("budget_underspent") == []


@pytest.mark.parametrize(
    ("score", "cost"), list(zip(range(6, 19), (-2, -1, 0, 1, 2, 3, 4, 5, 6, 8, 10, 13, 16), strict=True))
)
def test_d5_each_score_has_its_price_and_underspending_only_warns(score, cost):
    reply = Stable().create(f"{scores(score, 8, 8, 8, 8, 8)}, hit die d8")
    assert f"cost only {cost} of 25" in reply.text


@pytest.mark.parametrize("score", [5, 19])
def test_d5_a_score_outside_6_to_18_cannot_be_bought(score):
    Stable().create(f"{scores(score, 8, 8, 8, 8, 8)}, hit die d8", refused="score-not-for-sale")


@pytest.mark.parametrize("six", [(15, 14, 13, 12, 10, 8), (8, 13, 10, 15, 12, 14)])
def test_d6_the_standard_package_costs_25_in_any_order_and_is_allowed_under_any_budget(six):
    assert Stable().create(f"{scores(*six)}, hit die d8").all("budget_underspent") == []
    assert Stable("[house_rules]\npoint_budget = 20").create(f"{scores(*six)}, hit die d8").one("character_created")
    more = Stable().create(f"{scores(*(9 if each == 8 else each for each in six))}, hit die d8", refused="over-budget")
    assert "cost 26" in more.text


def test_d6_species_adjustments_come_afterwards_and_may_leave_6_to_18():
    game = Stable()
    game.create(f"{scores(18, 14, 12, 9, 8, 6)}, adjust str +2, cha -2, hit die d8")
    assert list(game.of("abilities").values()) == [20, 14, 12, 9, 8, 4]


@pytest.mark.parametrize(("die", "hp"), [("d6", 20), ("1d8", 26), ("10", 32), ("d12, starting hp 36", 38)])
def test_d11_a_class_starts_with_its_hit_points_and_the_con_modifier(die, hp):
    game = Stable()
    game.create(f"{scores(10, 10, 14, 10, 10, 10)}, hit die {die}")
    assert game.hp() == (hp, hp)


@pytest.mark.parametrize(
    ("entries", "points"),
    [
        ("species Unicorn", "H5"),
        ("discordic", "X5"),
        ("species Crystal Pony", "H3"),
        ("species Unicorn, homeland the Crystal Kingdom, alignment Discord", "X3"),
    ],
)
def test_d15_level_1_starts_with_one_side_and_5_points_or_3_from_the_crystal_kingdom(entries, points):
    assert stable(entries).points() == points


def test_d15_a_listed_species_or_feat_alters_the_first_points():
    game = Stable(LISTS)
    game.create(f"Breezie, Scout, {PLAIN}, feat big heart")
    assert game.points() == "H9"


def test_d15_the_count_is_never_below_0_and_has_a_side():
    game = stable()
    game.gm("/set Clover progress points -1", refused="out-of-range")
    game.gm("/set Clover alignment neutral", refused="bad-side")
    game.gm("/npc Imp: points 2", refused="points-need-a-side")


def test_d24_with_no_lists_class_data_and_the_rest_are_written_on_the_sheet_for_all_to_see():
    game = Stable()
    reply = game.create(
        f"species Zebra, class Shaman, {PLAIN}, hit die d6, base attack 1, class will 2, skill allowance 1, wis +2, "
        "feat Dodge, talent Rhyme, language Zebrican, item mask, armor 2, weapon Staff 1d6"
    )
    for shown in ("level 1 Zebra Shaman", "base attack 1", "class will 2", "Wis +2", "Dodge", "Rhyme", "Zebrican"):
        assert shown in reply.text
    assert game.of("defenses") == {"reflex": 12, "fortitude": 11, "will": 14, "surprised reflex": 12}
    assert reply.one("gm_alerted").matter == "new-character"


def test_d24_a_listed_class_and_species_fill_in_the_sheet():
    game = Stable(LISTS)
    game.create(f"pegasus, class scout, {PLAIN}, weapon sling, trained stealth")
    assert game.of("profile") == {"species": "Pegasus", "class": "Scout", "hit die": "d8", "alignment": "harmonic"}
    assert (game.hp(), game.of("defenses")["reflex"]) == ((23, 23), 14)
    assert game.of("arms") == {"Sling": "+1 ranged, 1d4"}
    assert game.of("choices") == {"skill": 2, "language": 1}


def test_d24_ageing_is_the_gms_change_to_a_score_with_its_reason():
    game = stable()
    assert game.gm("/set Clover str 9 wis 11 because of middle age").all("entry_set")[0].reason == "of middle age"
    game.gm("/set Clover str -1", refused="number-with-a-sign")
    game.gm("/set Clover xp +100\n/set Clover points +2", refused=["number-with-a-sign"] * 2)
    game.ann("/set str 18", refused="gms-to-set")
    assert (game.of("abilities")["strength"], game.of("abilities")["wisdom"]) == (9, 11)


def test_d24_a_change_of_listed_class_or_species_brings_its_numbers():
    game = Stable(LISTS)
    game.create(f"Pegasus, Scout, {PLAIN}")
    game.gm("/set Clover class Guard, species Breezie")
    assert list(game.of("abilities").values()) == [10, 10, 10, 8, 10, 10]
    assert (game.of("profile")["hit die"], game.of("attacks")["melee"], game.of("defenses")["reflex"]) == ("d10", 1, 11)


@pytest.mark.parametrize(
    ("entries", "why"),
    [
        ("Scout", "choose-one"),
        ("species Alicorn, Scout", "not-listed"),
        ("Pegasus, Scout, feat Omnipotence", "not-listed"),
        ("Pegasus, Scout, hit die d20", "set-by-the-list"),
        ("Pegasus, Scout, base attack 9", "set-by-the-list"),
        ("Pegasus, Scout, str +4", "set-by-the-list"),
        ("Pegasus, Scout, weapon Cannon 9d20", "weapons-are-listed"),
        ("Pegasus, Guard, trained jump, swim, climb", "too-many-known"),
    ],
)
def test_where_the_gm_has_a_list_a_player_keeps_to_it(entries, why):
    Stable(LISTS).create(f"{PLAIN}, {entries}", refused=why)


@pytest.mark.parametrize(
    ("entries", "why"),
    [
        *((each, "gms-to-give") for each in ("level 2", "xp 500", "points 9", "hp 99", "bonus stealth 5")),
        *((each, "gms-to-give") for each in ("growth str 1", "skill slots 9", "counter luck 3", "harmony points 9")),
        ("stealth 12", "worked-out"),
        ("reflex 30", "worked-out"),
        ("weapon Bow = 1d7", "bad-weapon"),
        ("tag Sneeze = harmonic", "tag-of-nothing"),
        ("feat Skill Focus", "focus-is-apart"),
        ("spell Light", "too-many-known"),
        ("trained juggling", "unknown"),
        ("str 12", "given-twice"),
        ("Unicorn", "what-entry"),
        ("feat Dodge, Toughness", "what-entry"),
        ("weapon Staff", "bad-weapon"),
    ],
)
def test_a_player_cannot_write_what_the_rules_or_the_gm_give(entries, why):
    Stable().create(f"{PLAIN}, hit die d8, {entries}", refused=why)


@pytest.mark.parametrize(
    ("die", "why"), [("", "no-hit-die"), ("hit die d7", "bad-hit-die"), ("hit die d12", "no-starting-hp")]
)
def test_a_hero_needs_a_hit_die(die, why):
    Stable().create(f"{PLAIN}, {die}", refused=why)


@pytest.mark.parametrize(
    "entries",
    [
        "STR 10 DEX 12 CON 10 INT 10 WIS 10 CHA 10, Hit Die D8, Trained in Stealth and Use the Force, "
        "weapon Bow (1d8 ranged).",
        "Strength: 10, Dexterity: 12, con=10, int 10, wis 10, cha 10, hit die 8, skills: stealth, use the force, "
        "weapon Bow = ranged d8",
    ],
)
def test_a_sheet_is_read_as_people_type_it(entries):
    game, tidy = Stable(), Stable()
    game.create(entries)
    tidy.create(
        f"{scores(10, 12, 10, 10, 10, 10)}, hit die d8, trained stealth, trained use the force, weapon Bow = 1d8 ranged"
    )
    assert {**game.sheet("Clover"), "weapons": None} == {**tidy.sheet("Clover"), "weapons": None}


def test_a_word_in_the_plural_holds_for_the_names_after_it():
    game = Stable()
    game.create(f"{PLAIN}, feats Dodge, Spell Training, d6, languages: Griffon, Yak, weapons Bow 1d8, ranged, Hoof 1d4")
    assert (game.of("feats"), game.hp()) == ({"spell training": 1, "Dodge": 1}, (18, 18))
    assert (list(game.of("languages")), game.of("weapons")) == (
        ["Griffon", "Yak"],
        {"Bow": "1d8 ranged", "Hoof": "1d4"},
    )


def test_a_change_says_which_part_of_the_sheet_it_is_in():
    told = stable().gm("/set Clover trained swim, focus swim, bonus swim 2").text
    assert told.splitlines()[:3] == [
        "Clover: gains training in Swim.",
        "Clover: gains Skill Focus in Swim.",
        "Clover: the bonus to swim 0 → 2.",
    ]


def test_the_gm_makes_a_late_joiner_at_a_higher_level():
    game, start = Stable(LISTS), f"/create Clover for Ann: Pegasus, Scout, {PLAIN}, level 4"
    game.gm(start, refused="wrong-growth")
    game.gm(f"{start}, growth dex 2", refused="wrong-growth")
    game.gm(f"{start}, growth dex 1, growth con 1, xp 10", refused="xp-short")
    game.gm(f"{start}, growth dex 1, growth con 1", dice=[1, 5, 8])
    assert (game.hp(), game.points(), game.of("counters")["xp"]) == ((23 + 1 + 4 + 7,) * 2, "H7", 6000)
    assert (game.of("abilities")["dexterity"], game.of("class_data")["base attack"]) == (13, 3)


def test_the_example_that_players_are_shown_follows_the_gms_lists():
    game = Stable(f'{LISTS}\n[house_rules.skills]\nremove = "stealth"')
    [example] = [line.strip('"') for line in game.opening_letters["thread"].splitlines() if "/create" in line]
    assert game.ann(example).one("character_created")


def test_a_sheet_may_run_over_several_lines():
    game = Stable()
    game.ann(f"/create Clover:\n{PLAIN},\nhit die: d8,\ntrained: jump, swim")
    assert set(game.of("trained")) == {"jump", "swim"}
