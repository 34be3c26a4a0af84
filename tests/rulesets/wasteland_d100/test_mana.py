import pytest

from tests.rulesets.wasteland_d100.wasteland import conditions, count, empty, fight, party, target

CASTERS = {
    "earth": ("str end cha int wis", 10),
    "pegasus": ("per end cha int agi", 15),
    "unicorn": ("per end cha int wis", 43),
}


def drained(rules=""):
    game = party(rules)
    game.gm("/set Ember mana 0\n/set Moss mana 0")
    return game


def after(game, length, who="Ember"):
    game.gm(f"/time {length}")
    return count(game, who, "mana")


@pytest.mark.parametrize("race", CASTERS)
def test_w16_each_race_has_its_casters_and_its_pool(race):
    game, (choices, pool) = empty(), CASTERS[race]
    for name in ("str", "per", "end", "cha", "int", "agi", "wis"):
        made = f"/create {name} pony: {race}, caster {name}, {name} 7, luck 9"
        if race == "earth":
            made = f"{made[:-1]}10, {'per' if name != 'per' else 'str'} 6"
        game.say("Ann", made, refused=None if name in choices else "bad-caster")
        assert name not in choices or count(game, f"{name} pony", "mana") == pool


def test_w16_only_derp_casts_by_luck():
    game = empty()
    game.say("Ann", "/create Muffin: pegasus, caster luck, luck 10, str 6", refused="bad-caster")
    game.say("Ann", "/create Muffin: pegasus, caster luck, luck 10, str 6, virtue Derp")
    assert count(game, "Muffin", "mana") == 20


@pytest.mark.parametrize(("grade", "cost", "minutes"), [("minor", 1, 30), ("moderate", 3, 15), ("difficult", 5, 5)])
def test_w16_a_knack_has_the_cost_and_length_of_its_grade(grade, cost, minutes):
    game = party()
    assert game.say("Ben", f"/knack Stone Sense {grade}").one("mana_paid").amount == cost
    game.gm(f"/time {minutes - 1} minutes")
    assert "Running knacks: Stone Sense for 1 minute" in game.say("Ben", "/sheet").text
    assert game.gm("/time a minute").one("knack_lapsed").name == "Stone Sense"


def test_w16_unicorns_cast_spells_and_the_others_use_knacks():
    game = party()
    game.say("Ann", "/cast light\n/cast Fire Wall for 12 mana")
    assert count(game, "Ember", "mana") == 30
    game.say("Ann", "/cast Blink\n/cast Blink 31 mana", refused=["needs-spell-cost", "not-enough"])
    assert 'Did you mean "Light"?' in game.say("Ann", "/cast lihgt", refused="needs-spell-cost").text
    game.say("Ann", "/cast Light 0 mana\n/knack Dig minor", refused=["cost-on-sheet", "no-knacks"])
    game.say("Ben", "/cast Light 1 mana\n/knack Dig", refused=["no-spells", "needs-grade"])
    game.say("Ben", "/knack green\n/knack Green Hoof off\n/knack Green Hoof off", refused="not-running")


def test_w16_can_be_switched_off():
    game = empty("mana = false")
    game.say("Ann", "/create Sky: pegasus, agi 10, luck 6\n/knack Glide minor", refused="switched-off")
    assert (count(game, "Sky", "mana"), target(game, "/check agi easy")) == (None, 50)


def test_w17_awake_gives_1_an_hour_up_to_the_maximum():
    game = drained()
    assert [after(game, each) for each in ("59 min", "1 min", "1.5 hours", "1h 30m", "1 week")] == [0, 1, 2, 4, 43]


def test_w17_time_passes_only_on_the_gms_word():
    game = drained()
    game.gm("/order Ember")
    game.deadline()
    assert (count(game, "Ember", "mana"), game.game.view().board.scene.clock) == (0, 0)
    game.gm("/time 91 days\n/time soon", refused=["bad-length", "missing"])
    game.say("Ann", "/rest for 2 hours\n/sleep 8 hours", refused=["time-is-the-gms", "bad-block"])


def test_w17_resting_gives_3_instead_for_one_hour_a_day():
    game = drained()
    game.say("Ann", "/rest")
    assert [after(game, each) for each in ("1 hour", "1 hour", "22 hours", "1 hour")] == [3, 4, 26, 29]


def test_w17_a_rest_that_is_cut_short_counts_as_time_awake():
    game = drained()
    after(game, "40 minutes")
    game.say("Ann", "/rest")
    assert after(game, "30 minutes") == 0
    game.say("Ann", "/walk 2")
    assert (count(game, "Ember", "mana"), conditions(game, "Ember"), after(game, "50 minutes")) == (1, [], 2)


@pytest.mark.parametrize(("block", "gain"), [(4, 21), (3, 17)])
def test_w17_sleep_gives_a_share_of_the_maximum_for_each_whole_block(block, gain):
    game = drained()
    game.say("Ann", f"/sleep {block}")
    assert [after(game, f"{hours} hours") for hours in (block - 1, 1, block)] == [0, gain, 2 * gain]
    game.say("Ann", "/walk 1", refused="unconscious")
    assert game.say("Ann", "/wake up").all("mana_dozed") == []


@pytest.mark.parametrize(("typed", "hours"), [("for 3 hours", 3), ("in 3-hour blocks", 3), (": in room 3", 4), ("", 4)])
def test_w17_the_block_is_chosen_at_bedtime(typed, hours):
    assert party().say("Ann", f"/sleep {typed}").one("sleep_block_chosen").hours == hours


def test_w17_a_broken_block_gives_3_even_after_the_days_rest():
    game = drained()
    game.gm("/rest everyone\n/time 1 hour\n/sleep everyone\n/time 2 hours\n/wake everyone for the alarm")
    assert count(game, "Ember", "mana") == 3 + 3


def test_w17_a_mixture_refills_the_pool_or_speeds_it_up():
    game = drained()
    game.gm("/mixture Ember x3 for 2 hours: sparkle cola")
    assert after(game, "3 hours") == 3 + 3 + 1
    game.gm("/mixture Ember 10 mana\n/mixture Moss full\n/mixture Ember x2", refused="bad-mixture")
    assert (count(game, "Ember", "mana"), count(game, "Moss", "mana")) == (17, 10)


def test_w17_a_long_time_is_the_same_as_its_parts():
    whole, parts = party(), party()
    for game in (whole, parts):
        game.say("Ann", "/spend 43 mana\n/echoes\n/rest")
        game.say("Ben", "/knack Green Hoof renew\n/sleep 3")
    whole.gm("/time 35 hours")
    parts.gm("/time 50 minutes\n" * 42)
    assert [whole.sheet(who) for who in ("Ember", "Moss")] == [parts.sheet(who) for who in ("Ember", "Moss")]
    assert count(whole, "Ember", "mana") == 3 + 7 + 3 + 2


def test_w18_an_empty_pool_costs_5_except_for_laughter_and_derp():
    game = drained()
    assert [target(game, each) for each in ("/check sneak", "/save will moderate", "/attack Moss")] == [35, 29, 55]
    for change in ("virtue laughter", "virtue Derp", "virtue Honesty, mana 1"):
        game.gm(f"/set Ember {change}")
        assert target(game, "/check sneak") == 40
    assert target(drained("empty_pool_penalty = false"), "/check sneak") == 40


def test_w18_echoes_pay_for_minor_knacks_for_8_hours_and_then_cost_24_of_rest():
    party().say("Ben", "/echoes", refused="pool-not-empty")
    game = drained()
    game.say("Ben", "/echoes of harmony\n/knack Green Hoof\n/knack Dig moderate", refused="not-enough")
    game.gm("/time 7 hours 59 minutes")
    assert game.say("Ben", "/knack Green Hoof").one("knack_used").by_echoes
    game.gm("/time 1 minute\n/set Moss mana 0")
    game.say("Ben", "/knack Green Hoof\n/echoes", refused=["not-enough", "echoes-owed"])
    assert after(game, "3 days", "Moss") == 0
    game.gm("/sleep Moss\n/time 14 hours\n/wake Moss\n/time 5 hours\n/rest Moss\n/time 9 hours")
    assert "none returns without easy rest for 1 hour" in game.say("Ben", "/sheet").text
    assert [after(game, "1 hour", "Moss") for _ in range(2)] == [0, 3]
    assert count(game, "Ember", "mana") == 43  # as empty, but with no echoes to pay for
    drained("echoes = false").say("Ben", "/echoes", refused="switched-off")


@pytest.mark.parametrize("out", ["/sleep Moss", "/injure Moss knocked out"])
def test_w19_a_knack_used_unawares_costs_a_friendship_point(out):
    game = party()
    game.gm(f"{out}\n/award Moss a friendship point")
    game.say("Ben", "/knack Green Hoof\n/knack Green Hoof", refused="not-enough")
    assert (count(game, "Moss", "friendship"), count(game, "Moss", "mana")) == (0, 9)


@pytest.mark.parametrize(("out", "regained"), [("/sleep Moss 4", 5), ("/injure Moss unconscious", 5)])
def test_w19_10_points_sustain_a_minor_knack_for_5_hours(out, regained):
    game = party()
    game.say("Ben", "/knack Green Hoof renew")
    assert game.gm(f"{out}\n/time 4 hours 59 minutes").all("knack_lapsed") == []
    assert game.gm("/time 1 minute").one("knack_lapsed").name == "Green Hoof"
    assert count(game, "Moss", "mana") == regained


def test_w19_a_knack_renews_itself_only_if_asked_to_and_only_until_one_comes_to():
    game = party()
    game.say("Ben", "/knack Green Hoof renew\n/knack Dig minor")
    reply = game.gm("/injure Moss knocked out for 45 minutes\n/time 2 hours")
    assert (reply.one("knacks_renewed").amount, len(reply.all("knack_lapsed")), conditions(game, "Moss")) == (1, 2, [])


@pytest.mark.parametrize(("companions", "most"), [(0, 2), (3, 3), (4, 4)])
def test_w20_friendship_points_stop_at_half_the_companions_and_2(companions, most):
    game = empty()
    for number in range(companions + 1):
        game.say("Ann", f"/create Pony {'ABCDE'[number]}: unicorn, caster int, int 10, wis 6")
    game.gm("/npc Stranger\n/award Pony A 9 friendship points")
    assert count(game, "Pony A", "friendship") == most


def test_w20_the_gm_may_say_how_many_companions_there_are():
    game = party()
    game.gm("/set Ember companions 6")
    assert count(game, "Ember", "max friendship") == 5
    party("friendship = false").gm("/award Ember 1 fp\n/deed Ember saving", refused=["switched-off"] * 2)


@pytest.mark.parametrize(
    ("deed", "told"),
    [
        ("consoling Moss", "consoles Moss, who is badly hurt"),
        ("saved", "saves a helpless pony from a lethal blow"),
        ("moment with Moss", "shares a heartfelt moment with Moss"),
        ("virtue", "lives up to the virtue of Honesty"),
        ("virtue of Loyalty", "lives up to the virtue of Loyalty"),
        ("virtue Awesome anyway", "lives up to the virtue of Awesome"),
    ],
)
def test_w24_a_deed_earns_a_friendship_point(deed, told):
    game = party()
    assert told in game.gm(f"/set Ember friend Moss 3\n/deed Ember {deed} for the bridge").text
    assert count(game, "Ember", "friendship") == 1


def test_w24_a_moment_needs_rank_3_and_derp_counts_for_its_holders():
    game = party()
    game.gm("/set Ember friend Moss 2\n/deed Ember moment Moss", refused="rank-too-low")
    game.gm("/deed Ember virtue derp", refused="not-their-virtue")
    game.gm("/set Ember virtue Derp\n/deed Ember virtue derp")


def test_w24_a_ranks_modifier_and_what_a_point_buys_are_the_gms_word():
    game = party()
    game.gm("/set Ember friend Moss 3, bonus Old friends = +6 beside Moss\n/award Ember 1 friendship")
    assert (target(game, "/check sneak beside Moss"), target(game, "/check sneak")) == (46, 40)
    assert game.say("Ann", "/spend 1 friendship point for a second wind").one("points_spent").now == 0
    assert "What the friendship point buys" in game.gm("/ruling Ember friendship: she stays up").text


@pytest.mark.parametrize("condition", ["winded", "dazed", "stunned", "nauseated", "knocked out"])
def test_w25_a_condition_passes_with_its_penalty(condition):
    game = party()
    game.gm(f"/injure Ember {condition} -20 for 10 minutes")
    assert target(game, "/save karma easy") == 17
    game.gm("/time 10 minutes")
    assert target(game, "/save karma easy") == 37
    game.gm(f"/injure Ember {condition}\n/recover Ember {condition}")
    assert conditions(game, "Ember") == []


def test_w25_a_condition_of_one_round_is_felt_for_one_turn():
    game = fight(order="Raider, Ember")
    game.gm("/injure Ember stunned 1 round -10\n/next")
    assert target(game, "/check sneak") == 30
    game.gm("/next\n/next")
    assert target(game, "/check sneak") == 40


def test_w25_a_wound_eases_over_time_and_has_no_instant_cure():
    game = party()
    game.gm("/injure Ember cracked rib -20\n/injure Ember stuned", refused=["wound-needs-length"] * 2)
    game.gm("/injure Ember cracked rib, -20 sneak, 2 weeks, for the fall\n/heal Ember 30")
    assert (target(game, "/check sneak"), target(game, "/check guns")) == (20, 60)
    game.gm("/recover Ember cracked rib", refused="no-instant-cure")
    game.gm("/time 1 week\n/ease Ember cracked rib to -10% sneak\n/time 6 days")
    assert target(game, "/check sneak") == 36
    assert "Ember has healed: cracked rib." in game.gm("/time 1 day").text
    assert target(game, "/check sneak") == 40


@pytest.mark.parametrize("how", ["regrown", "reattached", "replaced by machinery"])
def test_w25_a_lost_limb_stays_lost_until_it_is_restored(how):
    game = party()
    game.gm("/injure Ember lost left foreleg -2 ap\n/time 90 days")
    assert count(game, "Ember", "ap") == 6
    game.gm("/recover Ember left foreleg", refused="limb-needs-means")
    assert f"is {how}." in game.gm(f"/recover Ember left foreleg {how}").text
    assert count(game, "Ember", "max ap") == 8
    party("injuries = false").gm("/injure Ember dazed", refused="switched-off")
