from collections import Counter
from datetime import timedelta

import pytest

from referee.app import RefereeError
from referee.kits.hidden_role.acts import GmOverruledNight, GmRemovedPlayer
from tests.table import Table, only, refusals

GUESTS = "Tom pony, Uma pony, Vic pony, Wes pony, Yul pony, Zed changeling"


def wedding(cast, first="night", more="", guests=GUESTS):
    return only(f"{cast}, {guests}" if guests else cast, first, more, "royal-wedding")


def dealt(players, more=""):
    game = Table(f'ruleset = "royal-wedding"\nplayers = {[f"P{n}" for n in range(players)]}\n{more}')
    return Counter(card.role for card in game.game.view("gm").board.cards.values())


def send_down(game, name, by="Tom"):
    game.play(f"{by}: nominate {name}")
    return game.play(f"{by}: vote {name}")


@pytest.mark.parametrize(
    ("players", "changelings"),
    [(6, 2), (7, 2), (8, 3), (12, 3), (13, 4), (20, 4), (21, 5), (27, 5), (28, 6), (31, 6), (32, 8), (40, 8)],
)
def test_r1_the_basic_game_has_ponies_and_the_suggested_number_of_changelings(players, changelings):
    assert dealt(players) == {"changeling": changelings, "pony": players - changelings}


def test_r1_the_queen_counts_among_them_and_the_gm_may_choose_otherwise():
    assert dealt(8, 'roles = ["queen", "seer"]\nsuggested_lineup = true') == Counter(
        queen=1, changeling=2, seer=1, pony=4
    )
    assert dealt(8, 'roles = ["changeling"]') == Counter(changeling=1, pony=7)
    with pytest.raises(RefereeError, match="6 or more players, and there are 5"):
        dealt(5)


def test_r2_the_game_starts_at_night_and_changelings_know_each_other():
    game = Table('ruleset = "royal-wedding"\n[players]\nAnn = "queen"\nBen = "changeling"\nCat = "pony"')
    assert game.phase == "night 1"
    assert "Ann: Changeling Queen" in game.opening_letters["Ben"]
    assert "Ann" not in game.opening_letters["Cat"]


def test_r3_lovers_learn_names_only_and_leave_together_but_keep_their_sides():
    game = wedding("Ann cupid, Ben changeling")
    night = game.play("Ann: bond me and Ben")
    assert (night.told("Ann"), night.told("Ben")) == (["lover Ben"], ["lover Ann"])
    assert "hangeling" not in night.letters["Ann"]
    assert send_down(game, "Ben").removed == ["Ben", "Ann"]
    game.play()
    send_down(game, "Zed")
    assert "Ann" in game.winners
    assert "Ben" not in game.winners


def test_r3_cupid_acts_on_the_first_night_only():
    game = wedding("Ann cupid")
    game.play()
    game.play()
    assert game.play("Ann: bond Tom and Uma").refused == [("Ann", "first-nights-only")]


def test_r3_a_lover_follows_one_whom_the_gm_removes_but_not_if_spared():
    game = wedding("Ann cupid")
    game.play("Ann: bond Tom and Uma")
    game.game.act(GmRemovedPlayer(game.seat("Tom")))
    assert "Uma" not in game.living
    game = wedding("Ann cupid")
    game.game.act(GmOverruledNight(1, game.seat("Uma"), "spare"))
    assert game.play("Ann: bond Tom and Uma", "Zed: kill Tom").removed == ["Tom"]


def test_r4_the_seer_learns_an_exact_role_even_as_either_of_them_falls():
    night = wedding("Ann seer, Ben queen").play("Ann: check Ann", "Ann: check Ben", "Ben: kill Ann")
    assert (night.told("Ann"), night.removed, night.refused) == (["role queen"], ["Ann"], [("Ann", "names-self")])
    assert wedding("Ann seer").play("Ann: check Tom", "Zed: kill Tom").told("Ann") == ["role pony"]


@pytest.mark.parametrize(
    ("orders", "removed"),
    [
        (["Ann: kill Tom"], ["Tom"]),
        (["Ann: kill Tom", "Zed: kill Tom"], ["Tom"]),
        (["Ann: kill Tom", "Zed: kill Uma"], []),
        (["Ann: kill Tom", "Zed: kill Uma", "Ann: kill Uma"], ["Uma"]),
        (["Ann: kill Tom", "Zed: kill Uma", "Zed: pass"], ["Tom"]),
        (["Ann: kill Tom", "Zed: kill Ann"], ["Tom"]),
        (["Ann: kill Zed"], []),
    ],
)
def test_r5_every_standing_kill_must_name_the_same_pony(orders, removed):
    assert wedding("Ann queen").play(*orders).removed == removed


def test_r6_a_guard_saves_the_victim_and_the_report_names_no_one():
    game = wedding("Ann guard, Ben guard")
    for _ in range(2):
        night = game.play("Ann: protect me", "Ben: protect Ann", "Zed: kill Ann")
        assert (night.removed, night.announced) == ([], ["protected"])
        game.play()
    assert game.play("Ann: protect Tom", "Zed: kill Uma").announced == []


def test_r6_the_guard_hides_the_victim_from_the_witch_and_does_not_stop_poison():
    game = wedding("Ann guard, Ben witch")
    night = game.play("Ann: protect Tom", "Zed: kill Tom")
    assert (night.told("Ben"), night.announced) == (["victim"], [])
    hour = game.play("Ben: save", "Ben: poison Tom")
    assert (hour.refused, hour.removed, hour.announced) == ([("Ben", "no-victim")], ["Tom"], ["protected"])


def test_r7_the_witch_may_save_herself_and_poison_in_one_night_and_is_then_shown_nothing():
    game = wedding("Ann witch")
    assert game.play("Zed: kill Ann").told("Ann") == ["victim Ann"]
    hour = game.play("Ann: save, and poison Tom")
    assert (hour.removed, hour.announced) == (["Tom"], [])
    game.play()
    assert "Ann" not in game.play("Zed: kill Uma").letters
    assert game.play("Ann: save").refused == [("Ann", "no-use-left")]


def test_r7_a_refused_potion_is_kept_and_a_dying_witch_still_poisons():
    game = wedding("Ann witch")
    game.play("Zed: kill Tom")
    assert game.play("Ann: poison Tom").refused == [("Ann", "names-victim")]
    game.play()
    game.play("Zed: kill Ann")
    assert game.play("Ann: poison Uma").removed == ["Ann", "Uma"]


def test_r8_the_window_runs_from_its_own_post_and_to_its_deadline():
    game = wedding("Ann witch")
    game.pm("Zed", "kill Tom")
    game.close()
    assert (game.phase, game.game.view().phase.deadline) == ("witch 1", None)
    game.send()
    deadline = game.clock.now + timedelta(hours=4)
    assert refusals(game.pm("Zed", "kill Uma")) == ["night-is-over"]
    game.pm("Ann", "save")
    assert (game.game.view().phase.deadline, "Tom" in game.living) == (deadline, True)
    assert game.play("Ann: pass").removed == ["Tom"]


def test_r8_the_window_looks_the_same_whatever_has_happened_in_the_night():
    nights = ([], ["Zed: kill Tom"], ["Zed: kill Tom", "Ben: protect Tom"], ["Zed: kill Ann", "Ann: poison Uma"])
    seen = []
    for orders in nights:
        game = wedding("Ann witch, Ben guard")
        letters = game.play(*orders).letters
        seen.append((letters["thread"], game.game.view(), game.game.view(game.seat("Tom")), "Tom" in letters))
    assert seen == [seen[0]] * len(nights)


def test_r8_the_window_opens_with_no_potions_and_not_with_no_witch():
    game = wedding("Ann witch")
    game.play("Zed: kill Tom", "Ann: save", "Ann: poison Uma")
    game.play()
    game.play()
    game.play("Zed: kill Ann")
    assert game.phase == "witch 2"
    game.play()
    game.play()
    game.play()
    assert game.phase == "nominations 3"


@pytest.mark.parametrize(
    ("order", "removed", "saves_left"),
    [
        ("save if it is Tom", [], 0),
        ("save if it is Uma", ["Tom"], 1),
        ("save unless it is Uma or me", [], 0),
        ("poison Vic if it is Tom", ["Tom", "Vic"], 1),
        ("poison Vic unless it is Tom", ["Tom"], 1),
    ],
)
def test_r8_a_standing_order_acts_only_if_its_condition_is_met(order, removed, saves_left):
    game = wedding("Ann witch")
    game.play(f"Ann: {order}", "Zed: kill Tom")
    assert game.play().removed == removed
    assert game.card("Ann").powers[0].left == saves_left


def test_r8_a_witch_in_love_knows_it_before_she_chooses():
    assert wedding("Ann witch, Ben cupid").play("Ben: bond Ann and Tom", "Zed: kill Tom").told("Ann") == [
        "lover Tom",
        "victim Tom",
    ]


def test_r9_a_window_opens_after_the_report_and_the_hunter_joins_the_graveyard_after_it():
    game = wedding("Ann hunter, Ben changeling")
    night = game.play("Zed: kill Ann")
    assert (night.removed, night.told("Ann"), game.phase) == (["Ann"], ["parting"], "hunter 1")
    history = game.game.read().history
    assert history.rules.chats(history.state)["graveyard"] == ()
    assert game.play("Ann: shoot Tom", "Ann: shoot Ben").removed == ["Ben"]
    assert game.phase == "nominations 1"
    assert refusals(game.pm("Ann", "shoot Zed")) == ["you-are-out"]


def test_r9_silence_shoots_no_one_and_a_pass_ends_a_standing_shot():
    game = wedding("Ann hunter")
    game.play("Ann: shoot Tom")
    game.pm("Ann", "pass")
    assert send_down(game, "Ann").removed == ["Ann"]
    assert (game.play().removed, game.phase) == ([], "night 2")


def test_r9_a_standing_shot_lasts_and_is_used_at_once():
    game = wedding("Ann hunter")
    game.play("Ann: shoot Tom")
    game.play()
    assert (game.play("Zed: kill Ann").removed, game.phase) == (["Ann", "Tom"], "nominations 2")


def test_r9_a_standing_shot_at_someone_who_is_gone_gives_way_to_a_window():
    game = wedding("Ann hunter, Ben cupid")
    game.play("Ben: bond Ann and Tom", "Ann: shoot Tom", "Zed: kill Tom")
    assert game.phase == "hunter 1"


def test_r9_a_chain_runs_to_its_end_before_victory_is_checked():
    game = wedding("Ann hunter, Ben hunter, Cat cupid, Dan changeling, Eve changeling, Fay pony, Gus pony", guests="")
    game.play("Cat: bond Ben and Fay", "Dan: kill Ann")
    assert (game.play("Ann: shoot Fay").removed, game.winners) == (["Fay", "Ben"], None)
    assert (game.play("Ben: shoot Dan").removed, game.phase) == (["Dan"], "nominations 1")


@pytest.mark.parametrize(("reveal", "then"), [(True, "hunter 1"), (False, "night 1")])
def test_r9_a_hunter_whom_the_gm_removes_has_a_window_unless_the_role_is_kept_secret(reveal, then):
    game = wedding("Ann hunter", "day")
    game.game.act(GmRemovedPlayer(game.seat("Ann"), reveal))
    game.play()
    assert game.phase == then


def test_r10_all_vote_among_the_nominees_and_the_vote_runs_to_its_deadline():
    game = wedding("Ann pony", "day")
    first = game.play("Ann: nominate Tom and Uma", "Tom: nominate Ann", "Vic: vote Tom")
    assert first.refused == [("Vic", "vote-not-open")]
    assert "Tom, Uma and Ann" in first.report
    early = [f"{name}: vote Tom" for name in ("Ann", "Uma", "Vic", "Wes")]
    late = ["Ann: vote Uma", "Vic: vote Uma", "Wes: unvote", "Yul: vote Zed", "Zed: vote no lynch", "Tom: nominate Zed"]
    vote = game.play(*early, *late)
    assert vote.refused == [("Yul", "not-nominated"), ("Zed", "not-nominated"), ("Tom", "nominations-closed")]
    assert vote.removed == ["Uma"]


@pytest.mark.parametrize(("tie", "removed"), [("no-one", []), ("first", ["Uma"])])
def test_r10_a_tie_removes_no_one_unless_the_house_says_so(tie, removed):
    game = wedding("Ann pony", "day", f'[house_rules]\ntie = "{tie}"')
    game.play("Ann: nominate Tom, Uma")
    assert game.play("Tom: vote Uma", "Uma: vote Tom").removed == removed


def test_r10_with_no_nominee_there_is_no_vote_and_the_days_keep_their_numbers():
    game = wedding("Ann pony", "day")
    assert (game.play().removed, game.phase) == ([], "night 1")
    game.play()
    game.play("Ann: nominate Tom")
    assert game.phase == "day 2"


def test_r11_the_missing_leave_together_with_their_roles_shown_and_take_no_further_part():
    reports = []
    for killed, poisoned in (("Ben", "Tom"), ("Tom", "Ben")):
        game = wedding("Ann witch, Ben seer")
        game.play(f"Zed: kill {killed}")
        reports.append(game.play(f"Ann: poison {poisoned}").report)
    assert reports[0] == reports[1]
    assert reports[0].count("is missing") == 2
    assert "Ben's role: [b]Seer" in reports[0]
    assert game.play("Ben: nominate Zed", "Ann: nominate Ben").refused == [
        ("Ben", "you-are-out"),
        ("Ann", "target-is-out"),
    ]


def test_r12_the_ponies_win_living_and_dead_with_the_last_changeling():
    game = wedding("Ann pony")
    game.play("Zed: kill Ann")
    send_down(game, "Zed")
    assert game.winners == ["Ann", "Tom", "Uma", "Vic", "Wes", "Yul"]


def test_r12_the_queens_removal_wins_for_the_ponies_and_cuts_a_chain_short():
    game = wedding("Ann queen, Ben witch, Cat hunter")
    game.play("Cat: shoot Tom", "Ann: kill Cat")
    assert game.play("Ben: poison Ann").removed == ["Ann", "Cat"]
    assert "Cat" in game.winners
    assert "Zed" not in game.winners


def test_r12_the_changelings_win_once_they_are_not_outnumbered():
    game = wedding("Ann changeling, Ben pony, Cat pony", guests="")
    game.play("Ann: kill Ben")
    assert game.winners == ["Ann"]


def test_r12_three_quiet_days_and_nights_end_it_and_windows_do_not_count():
    game, closed = wedding("Ann witch"), []
    while game.winners is None:
        closed.append(game.phase.split()[0])
        game.play(*["Ann: nominate Tom"] * (closed[-1] == "nominations"))
    assert (closed, game.winners) == (["night", "witch", "nominations", "day"] * 3, [])


@pytest.mark.parametrize("text", ["Actually, cancel the poison please", "poison Vic instead of saving"])
def test_r7_a_message_about_one_potion_never_decides_the_other(text):
    game = wedding("Ann witch")
    game.pm("Zed", "kill Tom")
    game.close()
    game.pm("Ann", "save and poison Uma")
    assert len(refusals(game.pm("Ann", text))) == 1
    assert len(game.card("Ann").orders) == 2


def test_r7_one_save_is_for_one_victim():
    own = '[role.brute]\nlike = "changeling"\nabilities = ["maul"]\n'
    own += '[ability.maul]\nlike = "kill"\nverbs = ["maul"]\nabout = "maul them."'
    game = wedding("Ann witch, Ben brute", more=own)
    game.pm("Zed", "kill Tom")
    game.pm("Ben", "maul Uma")
    game.close()
    game.send()
    assert [refusals(game.pm("Ann", text)) for text in ("save", "save Uma")] == [["which-victim"], []]
    game.close()
    assert ("Tom" in game.living, "Uma" in game.living) == (False, True)


def test_r7_the_witch_is_shown_a_victim_that_a_removal_in_her_window_makes():
    game = wedding("Ann witch, Ben guard")
    game.pm("Zed", "kill Tom")
    game.pm("Ben", "protect Tom")
    game.close()
    game.send()
    game.game.act(GmRemovedPlayer(game.seat("Ben")))
    assert "Tom" in game.send()["Ann"]
    assert refusals(game.pm("Ann", "save")) == []


def test_r9_a_standing_shot_may_say_if_i_die():
    game = wedding("Ann hunter")
    assert refusals(game.pm("Ann", "If I die, shoot Zed")) == []
    assert refusals(game.pm("Ann", "If I die tonight by poison, shoot Tom")) != []


def test_r10_an_unclear_nomination_says_that_none_was_taken_and_reaches_the_gm():
    game = wedding("Ann seer", first="day")
    game.post("Ann", "[b]Nominate: Tom, Uma and Humphrey[/b]")
    assert "No one in that post was nominated" in game.send()["Ann"]
    [matter] = game.game.inbox()
    game.game.rule(matter.entry, "nominate Tom and Uma", anyway=True)
    assert game.names(game.game.read().state.board.nominees) == ["Tom", "Uma"]


def test_r12_the_game_ends_the_moment_the_gm_removes_the_queen():
    game = wedding("Ann queen", first="day")
    game.game.act(GmRemovedPlayer(0))
    assert game.winners == ["Tom", "Uma", "Vic", "Wes", "Yul"]
