"""Pools, and what goes into them before and after the dice fall (M1, M3 to M7)."""

import pytest

from referee.kits.tabletop.tools import campaign
from tests.rulesets.mouse_guard.patrol import PUBLISHED, Patrol, hits, pool


def test_m1_four_or_more_succeeds_and_the_margin_passes_at_zero():
    game = Patrol()
    passed = game.say("Ann", "/test fighter ob 2", [6, 4, 3, 1])
    assert "Ember tests Fighter at Ob 2, with 4D (Fighter 4): 6, 4, 3, 1 = 2 successes." in passed.text
    assert passed.one("obstacle_judged").margin == 0
    assert "Ember passes" in passed.text
    assert "Ember fails the Fighter test by 1." in game.say("Ann", "/test fighter ob 3", [6, 4, 3, 1]).text


def test_m1_dice_and_successes_are_added_and_shown():
    reply = Patrol().say("Ann", "/test scout +2D +1s ob 3", hits(2, 5))
    assert "5D (Scout 3, as stated +2): 4, 4, 1, 1, 1 +1s = 3 successes" in reply.text
    assert reply.one("obstacle_judged").margin == 0


def test_m1_a_versus_test_subtracts_the_opponents_successes_once_both_have_declared():
    game = Patrol()
    game.say("Ann", "/test fighter vs Moss", [])
    assert (game.kind, game.waiting) == ("choices", ("Moss",))
    reply = game.say("Ben", "/test scout vs Ember gear staff", hits(3, 4) + hits(1, 3))
    assert "Ember beats Moss by 2." in reply.text
    assert game.kind == "play"


def test_a_rival_who_does_not_declare_rolls_plainly_at_the_deadline():
    game = Patrol()
    game.say("Ann", "/test fighter vs Owl", [])
    game.say("Ann", "/test scout vs Owl", refused="already-declared")
    reply = game.deadline(hits(1, 4) + hits(3, 5))
    assert "Owl has not declared" in reply.text
    assert "Owl beats Ember by 2." in reply.text


def test_a_rival_can_answer_with_the_very_command_that_is_suggested():
    game = Patrol(gm="/set Ember skill weather watcher 2")
    assert '"/test weather watcher vs Ember"' in game.say("Ann", "/test weather watcher vs Owl").text
    assert game.gm("/test Owl weather watcher vs Ember", hits(2, 2) + hits(0, 5)).all("versus_judged")


def test_an_npc_rolls_at_once_when_the_gm_has_asked_for_the_versus_test():
    game = Patrol(gm="/ask Ember /test scout vs Owl")
    assert game.say("Ann", "/answer gear rope", hits(2, 4) + hits(1, 5)).one("versus_judged").winner == "Ember"


@pytest.mark.parametrize(
    "words",
    [
        "/test scout ob 3 wise owl-wise gear rope help Moss persona 2",
        "/Test SCOUT Ob3, wise Owl, with gear Rope, helped by Moss, 2 persona.",
        "/check scout vs 3 with rope; persona 2; wise owl-wise; help Moss with scout",
        "/test scout persona 2 help from moss gear rope wise owl-wise obstacle 3 for the fate of the mail",
    ],
)
def test_a_test_is_read_however_it_is_typed(words):
    reply = Patrol(gm="/award Ember 2 persona").say("Ann", words, hits(3, 8))
    assert reply.one("obstacle_judged").margin == 0


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("", "missing"),
        ("scout", "against-what"),
        ("scout ob 2 vs Owl", "against-what"),
        ("scuot ob 2", "unknown-skill"),
        ("scout ob 2 quietly", "not-understood"),
        ("scout ob 2 gear axe", "not-on-sheet"),
        ("scout ob 2 gear rope, sword", "only-one"),
        ("scout ob 2 +99D", "out-of-range"),
        ("will ob 2 using nature natural", "no-stand-in"),
        ("scout vs Ember", "given-twice"),
        ("scout ob 2 free", "gm-only"),
    ],
)
def test_a_test_that_is_not_clear_rolls_nothing(words, reason):
    Patrol().say("Ann", f"/test {words}", [], refused=reason)


def test_m3_a_pool_is_the_rank_or_current_nature_in_its_place():
    game = Patrol(gm="/set Ember tax 1")
    assert pool(game.say("Ann", "/test resources ob 0")) == 2
    assert pool(game.say("Ann", "/test fighter ob 0 using nature natural")) == 3
    game.say("Ann", "/test fighter ob 0 using nature", refused="which-grain")


@pytest.mark.parametrize(("more", "dice"), [("", 4), (PUBLISHED, 5)])
def test_m3_the_unskilled_halve_will_after_modifiers_rounding_up(more, dice):
    game = Patrol(more, gm="/award Ember 2 persona")
    assert pool(game.say("Ann", "/test persuader ob 1 gear rope persona 2")) == dice


@pytest.mark.parametrize(("more", "dice"), [("", 4), (PUBLISHED, 6)])
def test_m3_published_rules_add_tapped_dice_after_halving(more, dice):
    assert pool(Patrol(more, gm="/award Ember persona").say("Ann", "/test orator ob 0 tap natural")) == dice


def test_m3_health_stands_behind_physical_skills_and_a_new_skill_must_say_which():
    game = Patrol()
    assert "2D (Health 3, halved as unskilled)" in game.say("Ben", "/test cook ob 1").text
    assert "3D (Will 5, halved as unskilled)" in game.say("Ben", "/test weather watcher ob 1 using will").text
    game.say("Ben", "/test weather watcher ob 1", refused="which-ability")


def test_m4_a_wise_gear_and_each_helper_add_a_die():
    game = Patrol()
    game.say("Cat", "/create Kit: nature 3, will 3, health 3, resources 1, circles 1, wise mud-wise")
    reply = game.say("Ann", "/test scout ob 1 wise owl-wise gear rope help Moss and Kit with mud-wise")
    assert "7D (Scout 3, owl-wise +1, rope +1, help from Moss +1, help from Kit +1)" in reply.text


def test_m4_abilities_help_abilities_and_skills_help_skills():
    game = Patrol()
    assert pool(game.say("Ann", "/test will ob 1 help Moss with health")) == 5
    game.say("Ann", "/test will ob 1 help Moss with scout", refused="wrong-help")
    game.say("Ann", "/test scout ob 1 help Moss with will", refused="wrong-help")
    game.say("Ben", "/test healer ob 1 help Ember", refused="help-with-what")
    game.say("Ann", "/test scout ob 1 help Ember", refused="cannot-help")


def test_m4_help_that_is_offered_goes_to_the_next_test_only():
    game = Patrol()
    game.say("Ben", "/assist Ember with healer")
    assert [pool(game.say("Ann", "/test scout ob 0")) for _ in range(2)] == [4, 3]


def test_m4_up_to_three_persona_add_a_die_each():
    game = Patrol(gm="/award Ember 4 persona")
    game.say("Ann", "/test scout ob 1 persona 4", refused="too-much-persona")
    assert pool(game.say("Ann", "/test scout ob 1 persona 3")) == 6
    game.say("Ann", "/test scout ob 1 persona 2", refused="not-enough")
    assert game.points("Ember", "persona") == 1


def test_m4_a_level_1_trait_gives_one_die_once_a_session():
    game = Patrol()
    assert pool(game.say("Ann", "/test scout ob 1 trait bold")) == 4
    game.say("Ann", "/test scout ob 1 trait bold", refused="trait-used")
    game.gm("/session")
    assert pool(game.say("Ann", "/test will ob 1 trait bold")) == 5


@pytest.mark.parametrize(("more", "dice"), [("", 5), (PUBLISHED, 4)])
def test_m4_a_level_2_trait_always_gives_its_dice(more, dice):
    game = Patrol(more)
    assert [pool(game.say("Ann", "/test scout ob 0 trait keen")) for _ in range(2)] == [dice, dice]


def test_m4_tapping_nature_costs_one_persona_and_adds_current_nature():
    game = Patrol(gm="/set Ember tax 1, persona 1")
    game.say("Ann", "/test scout ob 0 tap natural persona 1", refused="not-enough")
    assert pool(game.say("Ann", "/test scout ob 0 tap nature, with the grain")) == 6
    assert game.points("Ember", "persona") == 0


def test_m5_impeding_yourself_costs_a_die_and_earns_a_check():
    game = Patrol()
    assert pool(game.say("Ann", "/test scout ob 1 impede bold")) == 2
    assert game.points("Ember", "checks") == 1
    game.say("Ann", "/test scout ob 1 impede bold trait bold", refused="trait-twice")


def test_m5_hurting_yourself_gives_the_opponent_two_dice_and_earns_two_checks():
    game = Patrol()
    game.say("Ann", "/test scout ob 1 hurt bold", refused="hurt-needs-rival")
    game.say("Ann", "/test scout vs Moss hurt bold")
    reply = game.say("Ben", "/test scout vs Ember", hits(1, 3) + hits(0, 4))
    assert (pool(reply, 1), game.points("Ember", "checks")) == (4, 2)


def test_m6_fate_adds_a_die_for_each_six_and_for_each_new_six():
    game = Patrol(gm="/award Ember 1 fate")
    waiting = game.say("Ann", "/test scout ob 4", [6, 6, 2])
    assert (game.kind, waiting.all("obstacle_judged"), waiting.all("tally_marked")) == ("choices", [], [])
    reply = game.say("Ann", "/fate", [6, 1, 4])
    assert (reply.one("sixes_exploded").successes, reply.one("obstacle_judged").margin) == (4, 0)
    assert (game.points("Ember", "fate"), game.entry("Ember", "passes", "scout"), game.kind) == (0, 1, "play")


def test_m6_a_level_3_trait_rerolls_the_cowards_once_a_session():
    game = Patrol(gm="/set Ember trait brave 3")
    game.say("Ann", "/test scout ob 3", [5, 1, 2])
    assert game.say("Ann", "/reroll", [4, 5]).one("obstacle_judged").margin == 0
    assert game.say("Ann", "/test scout ob 3", [5, 1, 2]).one("obstacle_judged").margin == -2


def test_m6_the_reroll_comes_before_fate_and_never_after():
    game = Patrol(gm="/set Ember trait brave 3, fate 2")
    game.say("Ann", "/test scout ob 5", [6, 1, 1])
    game.say("Ann", "/fate", [4])
    game.say("Ann", "/reroll", refused="no-such-choice")
    reply = game.say("Ann", "/test scout ob 4 reroll fate", [6, 1, 1, 6, 2, 4, 5])
    assert (reply.one("cowards_rerolled").successes, reply.one("sixes_exploded").successes) == (2, 4)


@pytest.mark.parametrize(
    ("sheet", "words", "dice"),
    [
        ("fate 1", "ob 1", [6, 1, 1]),  # it has passed
        ("fate 1", "ob 3", [5, 1, 1]),  # there is no 6
        ("fate 1", "ob 3 no fate", [6, 1, 1]),
        ("persona 1", "ob 3", [6, 1, 1]),  # there is no Fate
        ("trait brave 3", "ob 4", [5, 1, 1]),  # no reroll could reach it
    ],
)
def test_no_window_opens_without_a_real_choice(sheet, words, dice):
    game = Patrol(gm=f"/set Ember {sheet}")
    assert game.say("Ann", f"/test scout {words}", dice).all("obstacle_judged")
    assert game.kind == "play"


def test_a_standing_order_spends_fate_only_when_it_could_help():
    game = Patrol(gm="/award Ember 1 fate")
    assert list(game.whisper("Ann", "/orders fate always").letters) == ["Ann"]
    assert (list(game.scene("Ann").orders), game.scene("Ben").orders) == (["Ember"], {})
    game.say("Ann", "/test scout ob 1", [6, 1, 1])
    assert game.say("Ann", "/test scout ob 2", [6, 1, 1, 4]).one("obstacle_judged").margin == 0


def test_a_roll_stands_when_its_player_says_so_or_time_is_up_and_no_one_else_can_spend_for_it():
    game = Patrol(gm="/award everyone 1 fate")
    game.say("Ann", "/test scout ob 2", [6, 1, 1])
    game.say("Ben", "/fate", refused="no-such-choice")
    game.gm("/fate", refused="no-such-choice")
    assert game.say("Ann", "/keep").one("obstacle_judged").margin == -1
    game.say("Ann", "/test scout ob 2", [6, 1, 1])
    assert game.deadline([]).one("obstacle_judged").margin == -1
    assert (game.points("Ember", "fate"), game.kind) == (1, "play")


def test_a_choice_that_opens_during_a_window_gets_a_window_of_its_own():
    game = Patrol(gm="/award everyone 1 fate")
    game.say("Ann", "/test scout ob 2", [6, 1, 1])
    game.say("Ben", "/test scout ob 2", [6, 1])
    reply = game.deadline()
    assert reply.one("obstacle_judged").character == "Ember"
    assert 'Moss (Ben): "/fate" adds a die' in reply.text
    assert (game.kind, game.waiting) == ("choices", ("Moss",))


def test_the_window_for_an_asked_roll_follows_the_answers():
    game = Patrol(gm="/award everyone 1 fate\n/ask everyone /test scout ob 2")
    game.say("Ann", "/answer", [6, 1, 1])
    assert game.kind == "answers"
    game.deadline([6, 1])
    assert (game.kind, game.waiting) == ("choices", ("Ember", "Moss"))


def test_in_rounds_a_choice_stays_open_for_a_whole_round():
    game = Patrol(gm="/award Ember 1 fate\n/order Ember, Moss")
    game.say("Ann", "/test scout ob 2 /done", [6, 1, 1])
    assert not game.deadline().all("obstacle_judged")
    assert game.deadline().all("obstacle_judged")


def test_fate_rolls_the_same_dice_whenever_it_is_asked_for():
    def fate_dice(*chatter):
        game = Patrol(gm="/award Ember 1 fate")
        game.say("Ann", "/test scout ob 30 +20D")
        for line in chatter:
            game.say("Ann", line)
        return game.say("Ann", "/fate").one("sixes_exploded").roll.dice

    assert fate_dice() == fate_dice("Let me think.", "/roll 3d6")


def test_a_correction_keeps_the_dice():
    game = Patrol()
    first = game.say("Ann", "/test scout ob 5").one("pool_rolled").roll.dice
    again = game.gm("/correct Ann /test scout ob 0 gear rope").all("pool_rolled")[-1].roll.dice
    assert (again[:3], len(again)) == (first, 4)
    assert (game.entry("Ember", "passes", "scout"), game.entry("Ember", "failures", "scout")) == (1, 0)


def test_a_test_works_for_a_group_and_as_a_default():
    game = Patrol()
    assert len(game.gm("/group everyone /test health ob 2").all("obstacle_judged")) == 2
    game.whisper("Ann", "/default /test scout ob 2")
    game.gm("/order Ember")
    assert game.deadline().one("obstacle_judged").character == "Ember"


def test_a_secret_test_shows_nothing_of_its_result_until_the_turn_ends():
    game = Patrol(gm="/award Ember 1 fate")
    game.whisper("Ann", "/orders fate always")
    reply = game.say("Ann", "/secret /test scout ob 3 using nature unnatural", [6, 1, 1, 1])
    assert "fails" in reply.letters["gm"]
    assert "Ann" not in reply.letters
    assert "Scout" not in reply.text
    assert (game.points("Ember", "tax"), game.points("Ember", "fate"), game.kind) == (0, 1, "play")
    assert campaign.rolls(game.game.read(), 0) == []
    game.gm("/turn")
    assert (game.points("Ember", "tax"), game.entry("Ember", "failures", "nature")) == (2, 1)


def tied():
    game = Patrol()
    game.say("Ann", "/test fighter vs Moss")
    game.say("Ben", "/test fighter vs Ember", hits(1, 4) + hits(1, 2))
    return game


def test_m7_a_tie_may_be_conceded_through_a_trait_for_two_checks():
    game = tied()
    assert game.waiting == ("Ember",)  # Moss has no trait
    assert "Ember concedes, and Moss wins" in game.say("Ann", "/concede bold", []).text
    assert (game.points("Ember", "checks"), game.entry("Moss", "passes", "fighter")) == (2, 1)


def test_m7_otherwise_both_roll_full_health_until_it_breaks():
    reply = tied().say("Ann", "/keep", hits(2, 4) + hits(2, 3) + hits(1, 4) + hits(3, 3))
    assert len(reply.all("tiebreak_rolled")) == 4
    assert "Moss beats Ember by 2" in reply.text


def test_m7_a_social_tie_is_broken_by_full_will():
    game = Patrol()
    game.whisper("Ann", "/orders concede never")
    game.say("Ann", "/test persuader vs Moss")
    reply = game.say("Ben", "/test persuader vs Ember", hits(0, 2) + hits(0, 3) + hits(4, 4) + hits(1, 5))
    assert "(Will 4)" in reply.text
    assert reply.one("versus_judged").winner == "Ember"


def test_the_leader_of_a_versus_test_gets_a_choice_once_overtaken():
    game = Patrol(gm="/award everyone 1 fate")
    game.say("Ann", "/test scout vs Moss")
    game.say("Ben", "/test scout vs Ember", [6, 4, 1, 6, 1])
    assert game.waiting == ("Moss",)
    game.say("Ben", "/fate", [6, 4])
    assert game.waiting == ("Ember",)


@pytest.mark.parametrize("words", ["(Ob 2) +2 Persona", "ob 2, spending 2 persona points", "ob 2 (+2D persona)"])
def test_persona_is_paid_for_however_it_is_typed(words):
    game = Patrol(gm="/award Ember 3 persona")
    assert (pool(game.say("Ann", f"/test scout {words}")), game.points("Ember", "persona")) == (5, 1)


@pytest.mark.parametrize("words", ["persona 1", "help Moss", "+1D", "gear rope", "trait bold", "wise owl-wise"])
def test_dice_are_not_lost_among_the_players_own_words(words):
    game = Patrol()
    game.say("Ann", f"/test scout ob 2 for the trail, {words}", [], refused="lost-in-reason")
    assert pool(game.say("Ann", "/test scout ob 2 for a way to help Moss")) == 3


def test_a_point_is_not_spent_on_nothing_by_one_who_wants_dice():
    game = Patrol(gm="/award Ember fate /award Ember persona")
    game.say("Ann", "/spend 1 persona", refused="spend-on-what")
    game.say("Ann", "/test scout ob 2", [6, 1, 1])
    game.say("Ann", "/spend 1 fate for the six", refused="spend-on-sixes")
    game.say("Ann", "/keep /spend 1 fate for a lucky find")
    assert (game.points("Ember", "fate"), game.points("Ember", "persona")) == (0, 1)


def test_an_npc_rolls_at_once_only_in_the_test_that_the_gm_asked_for():
    game = Patrol(gm="/npc Rat: health 3, scout 4, cook 1\n/ask Ember /test scout vs Rat")
    assert game.say("Ann", "/test fighter vs Rat", []).one("versus_declared")
    game = Patrol(gm="/npc Rat: health 3, scout 4, cook 1\n/ask Ember /test scout vs Rat")
    assert game.say("Ann", "/answer cook", []).one("versus_declared")


def test_an_asked_test_that_is_typed_out_keeps_the_gms_obstacle():
    game = Patrol(gm="/ask Ember /test health ob 3")
    game.say("Ann", "/test health ob 1", refused="answer-as-asked")
    assert game.say("Ann", "/test health ob 3").one("roll_answered")
