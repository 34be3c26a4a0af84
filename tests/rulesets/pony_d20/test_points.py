import pytest

from tests.rulesets.pony_d20.stable import LISTS, PLAIN, Stable, stable, terms, with_moss


def holding(points, entries=""):
    game = stable(entries)
    if points != "H5":
        game.gm(f"/set Clover alignment {'harmonic' if points[0] == 'H' else 'discordic'}, points {points[1:]}")
    return game


@pytest.mark.parametrize(
    ("held", "received", "result"),
    [
        ("H5", "2 discord", "H3"),
        ("H2", "2 Discord Points", "X0"),
        ("H2", "discord 5", "X3"),
        ("H0", "a discord point", "X1"),
        ("X3", "1 harmony", "X2"),
        ("X1", "3 harmony", "H2"),
        ("H5", "2 harmony", "H7"),
        ("X0", "2 discord", "X2"),
        ("H2", "4 discord", "X2"),
    ],
)
def test_d16_own_points_add_and_opposite_ones_cancel_then_flip(held, received, result):
    game = holding(held)
    assert game.gm(f"/award Clover {received} for the deed").one("alignment_points_received").reason == "the deed"
    assert game.points() == result


def test_d16_spending_the_last_point_does_not_flip():
    game = holding("H1")
    game.ann("/check jump point")
    assert game.points() == "H0"
    game.ann("/check jump point", refused="no-points")


@pytest.mark.parametrize(
    ("level", "faces", "bonus"), [(2, [3], 3), (7, [6], 6), (8, [2, 5], 5), (14, [4, 1], 4), (15, [1, 1, 4], 4)]
)
@pytest.mark.parametrize("command", ["check jump", "check wis", "attack"])
def test_d18_a_point_adds_the_best_of_one_two_or_three_d6(level, faces, bonus, command):
    game = stable(then=f"level {level}")
    reply = game.ann(f"/{command} point", dice=[*faces, 10])
    [rolled] = reply.all("pony_check_rolled") + reply.all("pony_attack_rolled")
    assert (terms(rolled)["point"], rolled.roll.total, game.points()) == (bonus, 10 + sum(terms(rolled).values()), "H4")


def test_d18_outside_combat_the_limit_is_once_a_roll_and_the_spend_comes_with_it():
    game = stable()
    game.ann("/check jump point\n/check jump point\n/check jump point point", refused="one-point-a-roll")
    game.ann("/spend 1 harmony point\n/spend a point for luck", refused=["spend-with-the-roll"] * 2)
    game.ann("/check jump discord point", refused="wrong-kind-of-point")
    assert game.points() == "H3"


def test_d18_in_combat_it_is_once_a_round_on_ones_own_turn():
    game = with_moss(stable())
    game.gm("/order Moss, Clover")
    game.ann("/check jump point", refused="point-out-of-turn")
    game.say("Ben", "/done")
    game.ann("/attack Moss point\n/check jump point", refused="one-point-a-round")
    assert game.points() == "H4"


def test_d22_a_new_round_or_free_play_allows_another_point():
    game = with_moss(stable())
    game.gm("/order Clover, Moss")
    game.ann("/check jump point\n/done")
    assert "round 1" in game.ann("/status").text
    assert game.say("Ben", "/done").one("round_began").number == 2
    game.ann("/check jump point")
    game.gm("/stop")
    game.ann("/check jump point")
    assert game.points() == "H2"


def test_d22_one_who_is_not_in_the_order_is_in_a_free_form_scene():
    game = with_moss(stable())
    game.gm("/order Moss")
    game.ann("/check jump point\n/check jump point")
    assert game.points() == "H3"


@pytest.mark.parametrize(("held", "fits", "does_not"), [("H5", "Hug", "Jinx"), ("X5", "Jinx", "Hug")])
def test_d19_a_tagged_power_takes_only_its_kind_of_point(held, fits, does_not):
    game = holding(held, "talent Hug (harmonic), talent Dash, feat Combat Training, combat maneuver Jinx (discordic)")
    game.ann(f"/activate {does_not}", refused="wrong-kind-of-point")
    game.ann("/activate Teleport", refused="no-such-power")
    assert f"activates {fits}" in game.ann(f"/activate {fits}\n/activate dash for speed").text
    assert game.points() == f"{held[0]}3"


def test_d19_activation_does_not_use_up_the_rounds_bonus():
    game = stable("talent Dash")
    game.gm("/order Clover")
    game.ann("/activate Dash\n/check jump point\n/activate Dash")
    assert game.points() == "H2"


def test_d19_a_tag_in_the_game_file_cannot_be_written_around():
    game = Stable(LISTS)
    game.create(f"Pegasus, Scout, {PLAIN}, discordic, talent kind word (discordic)")
    game.ann("/activate Kind Word", refused="wrong-kind-of-point")


@pytest.mark.parametrize(("rating", "size"), [(1, 1), (2, 4), (3, 9)])
@pytest.mark.parametrize(("kind", "sign"), [("harmony", 1), ("discord", -1)])
@pytest.mark.parametrize("held", ["H5", "X5"])
def test_d20_an_aura_adds_or_takes_its_rating_squared_by_the_nature_of_the_action(rating, size, kind, sign, held):
    game = holding(held)
    game.gm(f"/aura Grove: {kind} {rating}\n/enter Grove: Clover")
    rolled = game.ann("/check jump harmonic\n/check jump discordic\n/check jump", dice=[10] * 3)
    assert [each.roll.total - 10 for each in rolled.all("pony_check_rolled")] == [sign * size, -sign * size, 0]
    assert terms(game.ann("/attack harmonic").one("pony_attack_rolled"))["aura"] == sign * size


def test_d20_a_place_has_one_aura_and_it_reaches_only_those_inside():
    game = with_moss(stable())
    game.gm("/aura Grove: harmony 3\n/enter Grove Clover\n/aura grove: discord 1")
    assert terms(game.ann("/check jump harmonic").one("pony_check_rolled"))["aura"] == -1
    assert "aura" not in terms(game.say("Ben", "/check jump harmonic").one("pony_check_rolled"))
    game.gm("/aura Grove: harmony 4", refused="out-of-range")


@pytest.mark.parametrize(("held", "seen"), [("H5", "H6 H7 H7"), ("X5", "X4 X3 X3"), ("X1", "H0 H1 H1")])
def test_d21_each_interval_delivers_a_point_up_to_the_rating(held, seen):
    game = holding(held)
    game.gm("/aura Grove: harmony 2\n/enter Grove: everypony")
    assert [game.gm("/interval") and game.points() for _ in range(3)] == seen.split()


def test_d21_the_cap_is_for_one_continuous_stay_under_one_kind():
    game = with_moss(stable())
    game.gm("/aura Grove: harmony 1\n/enter Grove: Clover\n/interval\n/enter Grove: everypony\n/interval")
    assert (game.points(), game.points("Moss")) == ("H6", "H6")
    game.gm("/leave Clover\n/enter Grove: Clover\n/interval")
    assert (game.points(), game.points("Moss")) == ("H7", "H6")
    game.gm("/aura Grove: harmony 2\n/interval\n/interval")
    assert game.points() == "H8"
    game.gm("/aura Grove: discord 1\n/interval\n/interval")
    assert game.points() == "H7"


def test_d25_an_award_is_the_gms_and_is_kept_with_its_reason():
    game = stable()
    game.ann("/award Clover 1 harmony for me\n/xp Clover 9 for me", refused=["gm-only"] * 2)
    game.gm("/award Clover 1 harmony\n/xp Clover 9", refused=["award-needs-a-reason"] * 2)
    game.gm("/award Clover 2 points for it\n/award Clover 1 level for it", refused=["award-what"] * 2)
    reply = game.gm("/award everypony 1,000 xp for the rescue")
    assert (reply.one("xp_awarded").reason, reply.one("hero_level_offered").level) == ("the rescue", 2)
    game.ann("/spend 5 xp\n/spend 5 max hp", refused=["xp-is-not-spent", "gms-to-set"])


def test_d25_the_gm_is_reminded_to_repay_only_a_harmonic_hero_for_discord():
    assert holding("H5").gm("/award Clover discord for a lie").one("gm_alerted").matter == "discord-to-repay"
    assert holding("X5").gm("/award Clover discord for a lie").all("gm_alerted") == []


def test_a_counter_of_the_gms_own_is_awarded_and_spent_as_in_any_campaign():
    game = stable(then="counter luck points 1")
    game.gm("/award Clover 2 luck points")
    game.ann("/spend 1 luck points")
    assert game.of("counters")["luck points"] == 2


def test_d26_the_gm_says_where_auras_lie_and_who_and_what_is_inside():
    game = with_moss(stable())
    game.ann("/aura Grove: harmony 2", refused="gm-only")
    game.gm("/interval\n/aura Grove harmony 2", refused=["no-auras", "how-to-lay-an-aura"])
    game.gm("/aura Old Grove: 2 Harmony for the song\n/aura Bog: discord 1\n/npc Toad")
    game.gm("/enter Old Grove: Clover and Moss, object Sun Stone\n/enter Bog: Moss, Toad")
    game.gm("/enter Bog: Sun Stone\n/interval Swamp", refused=["unknown"] * 2)
    assert "Old Grove holds an aura of Harmony, rated 2. Inside: Clover and Sun Stone." in game.ann("/status").text
    game.gm("/interval Bog for a night")
    assert [game.points(name) for name in ("Clover", "Moss", "Toad")] == ["H5", "H4", "X1"]
    game.gm("/leave object sun stone\n/retire Toad\n/aura Old Grove: none\n/leave Clover", refused="in-no-aura")
    assert {place: list(aura.stays) for place, aura in game.game.view().board.scene.auras.items()} == {"Bog": ["Moss"]}
