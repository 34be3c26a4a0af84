import pytest

from tests.rulesets.wasteland_d100.wasteland import conditions, count, fight, party, target, verdict

FUMBLE = [99, 99]


def mishap(game, face, *dice, command="/attack Raider"):
    return game.say("Ann", command, dice=[*FUMBLE, face, *dice])


@pytest.mark.parametrize("face", [1, 5])
def test_w11_progress_is_lost_with_talent_and_morale_bonuses_for_one_roll(face):
    game = party()
    game.gm("/set Ember bonus Gift = +10 talent, bonus Song = +5 morale, bonus Boots = +2, bonus Gloom = -1 morale")
    game.say("Ann", "/task digging 20 ap halves\n/work")
    assert mishap(game, face, command="/check sneak").one("long_task_set_back").task.invested == 0
    assert [target(game, "/check sneak"), target(game, "/check sneak")] == [41, 56]


@pytest.mark.parametrize(("face", "die", "dr", "lost"), [(6, 4, 0, 3), (10, 1, 0, 1), (6, 4, 9, 1)])
def test_w11_a_fall_deals_1d4_less_1_and_at_least_1_after_reduction(face, die, dr, lost):
    game = party('armour = "subtract"')
    game.gm(f"/set Ember dr {dr}")
    mishap(game, face, die)
    assert (count(game, "Ember", "hp"), conditions(game, "Ember")) == (30 - lost, ["prone"])
    game.say("Ann", "/run 9", refused="prone")
    game.say("Ann", "/stand up\n/run 9")


def test_w11_a_reversed_attack_is_rolled_again_at_whoever_the_gm_says_is_nearest():
    game = fight()
    mishap(game, 11, command="/attack Raider +5")
    assert "stray attack of Ember" in game.say("Ben", "/status").text
    assert game.gm("/stray Ember at Moss", dice=[65, 3, 4]).one("percentile_rolled").working.target == 65
    assert (count(game, "Moss", "hp"), count(game, "Ember", "ap")) == (33, 4)
    game.gm("/stray Ember at Moss", refused="no-stray")


def test_w11_with_no_one_near_the_turn_is_lost():
    game = fight()
    mishap(game, 15)
    assert game.gm("/stray Ember none").one("turn_began").character == "Raider"
    assert count(game, "Ember", "ap") == 0


@pytest.mark.parametrize("face", [16, 20])
def test_w11_a_weapon_jams_until_it_is_cleared(face):
    game = party()
    assert "clip is ruined" in mishap(game, face).text
    game.say("Ann", "/attack Raider", refused="weapon-faulty")
    game.say("Ann", "/unjam\n/attack Raider", dice=[80])
    assert "food burns" in mishap(game, face, command="/check sneak").text
    game.say("Ann", "/unjam", refused="nothing-jammed")


@pytest.mark.parametrize("face", [21, 25])
def test_w11_the_remaining_ap_is_lost_and_foes_may_notice(face):
    game = fight()
    assert "within 15 m" in mishap(game, face).text
    assert count(game, "Ember", "ap") == 0
    reply = game.gm("/set Raider per 6\n/group Raider /check per moderate", dice=[24])
    assert reply.one("target_worked_out").working.target == 24


def test_w11_one_takes_half_of_ones_own_weapons_damage():
    game = party()
    assert "= 11, halved to 5" in mishap(game, 26, 5, 6).text
    assert count(game, "Ember", "hp") == 25
    game.gm("/set Ember immobile")
    mishap(game, 30, 2)
    assert count(game, "Ember", "hp") == 20
    assert game.gm("/mishap Moss 26", dice=[]).one("harm_left_to_gm").amount is None
    game.gm("/set Moss weapon unarmed = 1d4\n/mishap Moss 26", dice=[4])
    assert count(game, "Moss", "hp") == 38


def test_w11_the_missing_rows_are_the_gms_to_tell_or_to_supply():
    game = party('mishap_rows = { "32-40" = "A [b]bag bursts.", "94" = "Hiccups." }')
    assert [mishap(game, face).one("mishap_befell").mishap for face in (31, 41, 95)] == ["narrated"] * 3
    assert "bag bursts." in mishap(game, 40).text
    assert "Hiccups." in mishap(game, 94).text


@pytest.mark.parametrize("face", [96, 100])
def test_w11_an_anvil_ignores_armour(face):
    game = party()
    game.gm("/set Ember dt 5, dr 50")
    mishap(game, face, 10, command="/save karma easy")
    assert count(game, "Ember", "hp") == 20


def test_w11_the_table_is_optional_and_the_gm_can_still_use_it():
    game = party("mishaps = false")
    assert game.say("Ann", "/check sneak", dice=FUMBLE).one("gm_alerted").matter == "fumble-due"
    assert game.gm("/mishap Ember", dice=[100, 3]).one("mishap_hurt").now == 27


def test_w12_ap_follows_agility_and_a_perk_may_exceed_it():
    game, found = party(), []
    for agility in range(1, 12):
        game.gm(f"/set Ember agi {agility}")
        found.append(count(game, "Ember", "max ap"))
    assert found == [4, 4, 5, 5, 6, 7, 8, 9, 10, 11, 11]
    game.gm("/set Ember bonus Action Filly = +2 ap")
    assert count(game, "Ember", "max ap") == 13


def test_w12_actions_cost_ap_which_refills_each_round_of_6_seconds():
    game = fight()
    game.say("Ann", "/attack Raider\n/check sneak for 1 AP\n/spend 2 action points for reloading", dice=[80, 80])
    assert count(game, "Ember", "ap") == 1
    game.say("Ann", "/attack Raider", refused="not-enough")
    game.say("Ann", "/attack Raider with guns", refused="needs-ap")
    game.say("Ben", "/walk 1", refused="not-your-turn")
    game.gm("/next\n/next\n/next")
    assert count(game, "Ember", "ap") == 8
    assert "They took 12 seconds." in game.gm("/stop").text
    game.say("Ann", "/walk 100")
    assert count(game, "Ember", "ap") == 8


def test_w12_in_combat_no_action_is_free_unless_it_says_so():
    game = fight()
    game.say("Ann", "/cast Light\n/crouch", refused=["needs-ap"] * 2)
    game.say("Ben", "/knack Green Hoof 1 ap", refused="not-your-turn")
    game.say("Ann", "/cast Light 3 ap\n/crouch ap 1")
    assert (count(game, "Ember", "ap"), count(game, "Ember", "mana")) == (4, 42)


def test_w12_the_refill_the_round_and_ap_itself_are_house_rules():
    game = fight("ap_refill = false\nround_seconds = 10", order="Ember")
    game.say("Ann", "/walk 5\n/done")
    assert count(game, "Ember", "ap") == 3
    game.gm("/award Ember 20 ap")
    assert count(game, "Ember", "ap") == 8
    assert "20 seconds" in game.gm("/stop").text
    game = fight("action_points = false")
    game.say("Ann", "/walk 50")
    assert count(game, "Ember", "ap") is None


@pytest.mark.parametrize(
    ("move", "cost"),
    [
        ("/walk 3", 3),
        ("/walk 2.5m", 3),
        ("/canter 3 m", 2),
        ("/canter 4 metres", 2),
        ("/canter 8", 4),
        ("/run 3", 3),
        ("/run 9 m", 3),
        ("/run 10 m: to the door", 4),
    ],
)
def test_w13_each_gait_has_its_cost(move, cost):
    assert fight().say("Ann", move).one("ap_paid").amount == cost


@pytest.mark.parametrize("move", ["/canter 4", "/run 9"])
def test_w13_speed_gives_20_evasion_and_costs_25_until_the_next_turn(move):
    game = fight()
    game.say("Ann", move)
    assert (target(game, "/check sneak"), target(game, "/save karma easy")) == (15, 37)
    assert target(game, "/attack Moss") == 35
    reply = game.gm("/next\n/as Raider /attack Ember", dice=[26])
    assert (reply.one("target_worked_out").working.target, reply.one("percentile_rolled").verdict) == (25, "failure")
    game.gm("/next\n/next")
    assert target(game, "/check sneak") == 40


def test_w13_some_actions_are_spared_the_penalty():
    game = fight()
    game.say("Ann", "/run 9")
    for kind in ("jump", "combat roll", "charge", "shout", "readying a throw", "slide", "wall run", "wild fire"):
        assert target(game, f"/check agi easy {kind}") == 35
    assert target(game, "/attack Moss with my Pistol, wild fire") == 60


def test_w13_a_combat_roll_needs_a_crouch_and_has_neither_bonus_nor_penalty():
    game = fight()
    game.say("Ann", "/tumble\n/canter 2", refused=["not-crouching", "canter-too-short"])
    assert game.say("Ann", "/crouch 0 ap\n/tumble").one("ground_covered").centimetres == 200
    assert (count(game, "Ember", "ap"), conditions(game, "Ember")) == (6, ["crouching"])


def test_w13_the_modifiers_hold_only_in_combat_and_can_be_switched_off():
    for game in (party(), fight("movement_modifiers = false")):
        game.say("Ann", "/run 9")
        assert target(game, "/check sneak") == 40
    game = fight()
    game.gm("/as Ember /run 9\n/stop")
    assert conditions(game, "Ember") == []


def surgery():
    game = fight(order="Moss")
    game.gm("/damage Ember 25\n/task Moss surgery 20 ap heals Ember 20")
    return game


def rounds_of_work(game, split, rounds):
    replies = [game.say("Ben", f"/work {split}\n/done") for _ in range(rounds)]
    return [[(paid.amount, paid.over) for paid in reply.all("long_task_paid")] for reply in replies]


def test_w14_quarters_pay_early_and_90_per_cent_in_all():
    game = surgery()
    game.say("Ben", "/work", refused="needs-split")
    assert rounds_of_work(game, "quarters", 4) == [[(4, 1)], [(4, 2)], [(4, 3)], [(6, 0)]]
    assert count(game, "Ember", "hp") == 5 + 18
    game.say("Ben", "/work", refused="no-task")


def test_w14_halves_pay_the_whole():
    game = surgery()
    assert rounds_of_work(game, "in halves", 4) == [[], [(10, 2)], [], [(10, 0)]]
    assert count(game, "Ember", "hp") == 5 + 20


def test_w14_a_player_may_set_a_task_but_not_one_that_heals():
    game = fight()
    game.say("Ann", "/task first aid 4 ap heals Ember 20", refused="gms-to-give")
    game.say("Ann", "/task picking the lock, 12 AP, quarters, effect 10\n/work 2 ap")
    game.say("Ann", "/work halves\n/task digging 3 ap", refused=["split-chosen", "task-under-way"])
    assert "Ember is at work on picking the lock: 2 of 12 AP." in game.say("Ben", "/status").text
    assert not game.say("Ann", "/abandon").one("long_task_ended").finished
    party("long_tasks = false").say("Ann", "/task digging 3 ap", refused="switched-off")


def test_w15_an_interruption_keeps_85_per_cent_and_resuming_is_a_check_at_minus_6():
    game = surgery()
    rounds_of_work(game, "quarters", 2)
    interrupted = game.gm("/interrupt Moss for the blast").one("long_task_interrupted")
    assert (interrupted.was, interrupted.task.invested) == (12, 10)
    assert verdict(game, "/resume medicine", 45, author="Ben") == "failure"
    game.say("Ben", "/work", refused="task-interrupted")
    assert verdict(game, "/resume medicine", 44, author="Ben") == "success"
    assert rounds_of_work(game, "", 2) == [[(4, 1)], [(6, 0)]]


def test_w15_no_step_pays_twice():
    game = surgery()
    rounds_of_work(game, "quarters 5 ap", 1)
    game.gm("/interrupt Moss")
    game.say("Ben", "/resume medicine", dice=[20])
    assert rounds_of_work(game, "1 ap", 1) == [[]]
    assert count(game, "Ember", "hp") == 5 + 4
    party("interruptions = false").gm("/interrupt Moss", refused="switched-off")


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("1 hoof to inches", "1 hoof ≈ 6 inches."),
        ("1 pony-length in m", "1 pony-length ≈ 1 m."),
        ("1 mouthful", "1 mouthful ≈ 2.3 dl, or 0.23 litres."),
        ("3 m to hooves", "3 m ≈ 19.69 hooves."),
    ],
)
def test_w22_units_are_converted(typed, told):
    assert told in party().say("Ann", f"/convert {typed}").text


def test_w22_distances_may_be_in_hooves_or_pony_lengths():
    game = fight()
    reply = game.say("Ann", "/walk 13 hooves\n/walk 14 Hooves\n/canter 4 pony lengths")
    assert [each.amount for each in reply.all("ap_paid")] == [2, 3, 2]
    game.say("Ann", "/walk 2 mouthfuls\n/walk 0\n/convert 2", refused=["needs-distance"] * 2 + ["needs-measure"])


def test_w23_evasion_comes_off_an_attack_and_a_hit_deals_the_weapons_dice():
    game = party()
    game.gm("/set Moss evasion 10")
    assert verdict(game, "/attack Moss", 51) == "failure"
    assert "Moss loses 7 hp to Ember (40 → 33)." in game.say("Ann", "/attack Moss", dice=[50, 3, 4]).text


def test_w23_a_weapon_is_chosen_and_checked():
    game = party()
    game.gm("/set Ember weapon Rock = 1d3", refused="bad-weapon")
    game.gm("/set Ember weapon Hoof Blade = d4 + 1d20 - 1 str moderate")
    game.say("Ann", "/attack Moss\n/attack Ember with Pistol", refused=["which-weapon", "attacks-self"])
    assert target(game, "/attack Moss +5 with hoof blade") == 25
    assert target(game, "/attack Moss with Pistol using sneak") == 40
    assert game.say("Ann", "/attack the raider pistol", dice=[80]).one("percentile_rolled").foe == "Raider"
    assert target(game, "/set wielding pistol\n/attack Moss") == 60


@pytest.mark.parametrize(("armour", "hp"), [("gm", 50), ("subtract", 50), ("percent", 42)])
def test_w23_armour_has_no_formula_but_the_one_that_the_gm_picks(armour, hp):
    game = party(f'armour = "{armour}"')
    game.gm("/set Raider dt 2, dr 20")
    reply = game.say("Ann", "/attack Raider", dice=[30, 6, 6])
    assert count(game, "Raider", "hp") == hp
    assert ("12 was rolled, against DT 2 and DR 20" in reply.letters["gm"]) == (armour == "gm")


@pytest.mark.parametrize(("dr", "too_weak"), [(40, False), (41, True)])
def test_w23_an_attack_must_be_able_to_deal_30_per_cent_of_dr(dr, too_weak):
    game = party('armour = "percent"')
    game.gm(f"/set Raider dr {dr}")
    reply = game.say("Ann", "/attack Raider", dice=[30, 6, 6])
    assert [each.too_weak for each in reply.all("harm_left_to_gm")] == [True] * too_weak
    assert (count(game, "Raider", "hp") == 50) == too_weak


def test_w23_the_gms_word_is_recorded():
    game = party()
    game.gm(
        "/xp Ember 100 for the rescue\n/award Ember 1 level\n/set Ember perk Toughness, lucky faces 2, fumble faces -1"
    )
    sheet = game.sheet("Ember")
    assert (sheet["counters"]["xp"], sheet["counters"]["level"], sheet["perks"]) == (100, 1, {"Toughness": True})
    assert sheet["faces"] == {"lucky": 7, "fails": 97}
    assert verdict(game, "/check 0", 7, 50) == "success"
    assert "No roll can do it (Ember): lift the door" in game.gm("/ruling Ember impossible: lift the door").text
    assert game.gm("/ruling Ember critical: double damage").one("overmare_ruled").matter == "critical"
    game.gm("/set Ember fault Pistol = broken because of the fumble")
    game.say("Ann", "/attack Raider\n/unjam", refused=["weapon-faulty", "nothing-jammed"])
    game.say("Ann", "/time 1 hour\n/award Ember 1 mana\n/ruling Ember: yes", refused=["gm-only"] * 3)


def test_w26_sats_is_free_to_enter_and_raises_the_cost_of_an_action():
    game = fight()
    game.say("Ann", "/sats", refused="no-sats")
    game.gm("/set Ember S.A.T.S. = +2 AP, bonus Aim = +20 sats")
    game.say("Ann", "/sats")
    assert (count(game, "Ember", "ap"), target(game, "/attack Moss"), count(game, "Ember", "ap")) == (8, 80, 2)
    assert target(game, "/sats off\n/check guns") == 60


def test_w26_sats_may_drain_a_charge_and_cannot_be_used_while_it_recharges():
    game = party()
    game.gm("/set Ember sats = 1 charge", refused="bad-pipbuck-cost")
    game.gm("/set Ember counter charges 2, sats = 1 charge, sats entry = 1 charge")
    game.say("Ann", "/sats\n/attack Moss\n/attack Moss", dice=[80], refused="not-enough")
    game.gm("/recharge Ember for 1 minute")
    game.gm("/time 59 seconds")
    game.say("Ann", "/sats", refused="sats-recharging")
    game.gm("/time 1 s\n/award Ember 1 charges")
    game.say("Ann", "/sats")


def test_w26_other_functions_are_free_or_take_ap_or_willpower():
    game = fight()
    game.gm("/set Ember counter willpower 3, pipbuck Radio = free, pipbuck Map = 2 ap, pipbuck Scan = 1 willpower")
    game.say("Ann", "/pipbuck radio\n/pipbuck map\n/pipbuck scan\n/pipbuck laser", refused="not-on-sheet")
    assert (count(game, "Ember", "ap"), count(game, "Ember", "willpower")) == (6, 2)
    party("pipbuck = false").say("Ann", "/sats", refused="switched-off")
