"""The house rules that hosts expect, and the GM's word on a day."""

import pytest

from referee.app import RefereeError
from referee.audit.files import Log
from referee.audit.report import audit
from referee.kits.hidden_role.acts import GmOverruledDay, GmRemovedPlayer
from tests.table import only, refusals

TOWN = ["Bea", "Cal", "Dot", "Eli", "Fay", "Gus", "Hal", "Ivy"]
SIDES = {
    "classic": ("goon", "townie"),
    "changeling-mafia": ("queen", "background-pony"),
    "royal-wedding": ("changeling", "pony"),
}
every_ruleset = pytest.mark.parametrize("ruleset", SIDES)


def game_with(rules="", town=5, ruleset="classic", first="day", others=""):
    """Ann is against the town, which is Bea, Cal and so on."""
    foe, plain = SIDES[ruleset]
    cast = ", ".join([f"Ann {foe}", *filter(None, [others]), *(f"{name} {plain}" for name in TOWN[:town])])
    return only(cast, first, f"[house_rules]\n{rules}", ruleset)


def fault_in(game):
    return audit(Log(list(game.game.entries()))).fault


def open_the_vote(game, *nominees):
    if game.phase.startswith("nominations"):
        return game.play(*(f"Bea: nominate {name}" for name in nominees)).report
    return game.opening_letters["thread"]


def test_before_the_given_day_a_majority_waits_for_the_deadline_and_decides_the_day_then():
    game = game_with("majority_from_day = 2", town=6)
    assert "That holds from Day 2" in game.opening_letters["opening"]
    assert "Today the vote runs to the deadline" in game.opening_letters["thread"]
    for voter in TOWN[:4]:
        game.vote(voter, "Gus")
    assert not game.game.view().phase.cut_short
    assert game.play().removed == ["Gus"]
    game.night()
    for voter in TOWN[:4]:
        game.vote(voter, "Fay")
    assert game.game.view().phase.cut_short


def test_an_early_majority_that_has_broken_up_removes_no_one():
    game = game_with("majority_from_day = 2")
    assert game.day(*(f"{voter}: vote Fay" for voter in TOWN[:4]), "Bea: unvote").removed == []


@every_ruleset
@pytest.mark.parametrize(("rules", "refused"), [("", []), ("ban_self_votes = true", ["self-vote"])])
def test_a_vote_for_oneself_is_refused_only_if_the_game_forbids_it(ruleset, rules, refused):
    game = game_with(rules, ruleset=ruleset)
    open_the_vote(game, "Ann", "Bea")
    game.vote("Ann", "Bea")
    assert refusals(game.vote("Ann", "Ann")) == refused
    assert game.wagons == {"Bea" if refused else "Ann": ["Ann"]}
    assert ("cannot vote for yourself" in game.opening_letters["opening"]) == bool(refused)


@every_ruleset
@pytest.mark.parametrize(("town", "locked"), [(2, True), (3, True), (4, False)])
def test_v14_votes_are_locked_when_a_wrong_removal_and_one_kill_would_lose(ruleset, town, locked):
    game = game_with("lock_votes_at_lylo = true", town, ruleset)
    assert "Votes are locked on any day when" in game.opening_letters["opening"]
    assert ("Votes are locked today" in open_the_vote(game, "Ann", "Cal")) == locked
    game.vote("Bea", "Cal")
    assert refusals(game.vote("Bea", "Ann")) == ["vote-is-locked"] * locked
    assert game.wagons == {"Cal" if locked else "Ann": ["Bea"]}
    assert ("Votes are locked today" in game.game.count()) == locked


def test_votes_are_never_locked_unless_the_game_asks():
    game = game_with(town=2)
    assert game.day("Bea: vote Cal", "Bea: unvote").refused == []


def test_a_locked_vote_can_be_repeated_but_not_withdrawn_or_muddied_and_the_lock_is_judged_each_day():
    game = game_with("lock_votes_at_lylo = true", town=4, others="Zed goon")
    day = game.day(
        "Bea: vote Zed",
        "Bea: vote Zed",
        "Bea: unvote",
        "Bea: vote Qwerty",
        "Cal: vote Zed",
        "Dot: vote Zed",
        "Eli: vote Zed",
    )
    assert (day.refused, day.removed) == ([("Bea", "vote-is-locked")] * 2, ["Zed"])
    assert "locked" not in game.night().report
    game.day()
    assert "Votes are locked today" in game.night("Ann: kill Eli").report


def test_a_locked_vote_that_lapses_can_be_cast_again():
    game = game_with("lock_votes_at_lylo = true", town=3)
    game.vote("Bea", "Dot")
    game.game.act(GmRemovedPlayer(game.seat("Dot")))
    assert refusals(game.vote("Bea", "Ann")) == []


@every_ruleset
@pytest.mark.parametrize(
    ("allowed", "refused", "removed"),
    [("no-orders", ["no-orders-tonight"], []), ("no-kills", ["no-kills-tonight"], []), ("kills", [], ["Bea"])],
)
def test_v15_night_zero_comes_before_day_one_and_takes_a_kill_only_if_it_may(ruleset, allowed, refused, removed):
    game = game_with(f'night_zero = "{allowed}"', ruleset=ruleset)
    assert game.phase == "night 0"
    assert "The game starts with Night 0" in game.opening_letters["opening"]
    assert (game.seat("Ann") in game.game.view("gm").board.awaited) == (not refused)
    night = game.play("Ann: kill Bea")
    assert ([reason for _, reason in night.refused], night.removed) == (refused, removed)
    assert "The morning after Night 0" in night.report
    game.play()
    assert game.phase == "night 1"
    assert game.play("Ann: kill Cal").removed == ["Cal"]
    assert fault_in(game) is None


def test_a_cop_checks_on_a_night_zero_with_no_kills():
    game = game_with('night_zero = "no-kills"', others="Zed cop")
    assert game.play("Zed: check Ann").told("Zed") == ["alignment mafia"]


def test_a_queen_cannot_send_a_drone_to_kill_on_night_zero():
    game = game_with('night_zero = "no-kills"', ruleset="changeling-mafia", others="Zed drone")
    assert game.play("Ann: order Zed to kill Bea").refused == [("Ann", "no-kills-tonight")]


@pytest.mark.parametrize(("allowed", "night"), [("no-kills", 0), ("no-orders", 1)])
def test_cupid_acts_on_the_first_night_that_takes_her_order(allowed, night):
    game = game_with(f'night_zero = "{allowed}"', ruleset="royal-wedding", others="Zed cupid")
    nights = [game.play("Zed: bond Bea and Cal"), game.play() and game.play("Zed: bond Bea and Cal")]
    assert [each.told("Bea") for each in nights] == [["lover Cal"] * (number == night) for number in (0, 1)]


def test_night_zero_is_no_step_towards_a_stalemate():
    game = game_with('night_zero = "no-kills"\nstalemate_cycles = 1')
    game.play()
    game.play()
    assert game.phase == "night 1"


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ("majority_from_day = 0", "expected 1 or more"),
        ("min_posts = 5\nmax_posts = 3", "minimum of 5"),
        ('night_zero = "no-kill"', 'Did you mean "no-kills"'),
    ],
)
def test_a_switch_that_cannot_work_is_refused_by_name(rules, cause):
    with pytest.raises(RefereeError, match=cause):
        game_with(rules)


@every_ruleset
@pytest.mark.parametrize(
    ("rulings", "removed", "overruled"),
    [
        ("spare Fay", [], True),
        ("spare Eli", ["Fay"], False),
        ("remove Eli", ["Eli"], True),
        ("remove Eli, remove Dot", ["Dot"], True),
        ("remove Eli, spare Eli", [], True),
    ],
)
def test_the_gm_overrules_a_day_even_after_a_majority_and_it_passes_the_audit(ruleset, rulings, removed, overruled):
    game = game_with(ruleset=ruleset)
    open_the_vote(game, "Fay")
    for voter in TOWN[:4]:
        game.vote(voter, "Fay")
    for ruling, name in map(str.split, rulings.split(",")):
        game.game.act(GmOverruledDay(game.game.view().phase.number, game.seat(name), ruling))
    assert game.game.view().board.day_overrulings == ()
    day = game.play()
    assert (day.removed, "The GM has overruled the vote" in day.report) == (removed, overruled)
    assert fault_in(game) is None


def test_a_ruling_holds_for_one_day_and_lapses_with_its_player():
    game = game_with(town=7)
    game.game.act(GmOverruledDay(1, game.seat("Eli"), "remove"), GmOverruledDay(1, game.seat("Fay"), "spare"))
    game.game.act(GmRemovedPlayer(game.seat("Eli")))
    assert game.play().removed == []
    with pytest.raises(RefereeError, match="Only an open day"):
        game.game.act(GmOverruledDay(2, game.seat("Fay"), "remove"))
    assert game.day(*(f"{voter}: vote Fay" for voter in ("Ann", "Bea", "Cal", "Dot"))).removed == ["Fay"]


@pytest.mark.parametrize(
    ("rules", "marked"), [("", True), ("majority = false", False), ("majority_from_day = 2", False)]
)
def test_a_count_marks_a_wagon_that_one_more_vote_would_carry(rules, marked):
    game = game_with(rules)
    for voter, target in [("Ann", "Bea"), ("Bea", "Fay"), ("Cal", "Fay"), ("Dot", "Fay")]:
        game.vote(voter, target)
    count = game.game.count()
    assert ("[b]Fay[/b] (3, [b]one vote short[/b])" in count) == marked
    assert "[b]Bea[/b] (1):" in count


@pytest.mark.parametrize("role", ["loved-townie", "hated-townie"])
def test_the_mark_goes_by_the_public_majority_whatever_the_role(role):
    game = game_with(town=6, others=f"Zed {role}")
    for voter in TOWN[:3]:
        game.vote(voter, "Zed")
    assert "one vote short" not in game.game.count()
    game.vote("Eli", "Zed")
    assert ("one vote short" in game.game.count()) == (role == "loved-townie")  # for the other, the day is over
