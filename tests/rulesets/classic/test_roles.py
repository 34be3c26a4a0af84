from itertools import permutations

import pytest

from referee import bundled
from referee.app import RefereeError
from referee.kits.hidden_role.acts import GmAssignedRole
from tests.table import only

TOWN = "Tom townie, Uma townie, Vic townie, Wes townie, Yul townie, Zed goon"


def classic(cast, first="night", more=""):
    return only(f"{cast}, {TOWN}", first, more, "classic")


def night(cast, *orders):
    return classic(cast).night(*orders)


def chats(game):
    history = game.game.read().history
    return {name: game.names(seats) for name, seats in history.rules.chats(history.state).items() if seats}


def votes(target, *voters):
    return [f"{voter}: vote {target}" for voter in voters]


def test_a_townie_has_no_order():
    assert night("Ann townie", "Ann: kill Zed").refused == [("Ann", "not-your-order")]


def test_goons_share_one_kill_and_the_last_sent_counts():
    result = night("Ann goon", "Zed: kill Tom", "Ann: kill Uma", "Zed: kill Ann")
    assert (result.removed, result.refused) == (["Uma"], [("Zed", "names-ally")])


@pytest.mark.parametrize(
    ("role", "cop", "role_cop", "gunsmith"),
    [
        ("townie", "not-mafia", "vanilla", "no-gun"),
        ("goon", "mafia", "vanilla", "gun"),
        ("godfather", "not-mafia", "godfather", "gun"),
        ("miller", "mafia", "miller", "no-gun"),
        ("vigilante", "not-mafia", "vigilante", "gun"),
        ("traitor", "mafia", "traitor", "no-gun"),
        ("serial-killer", "not-mafia", "serial-killer", "no-gun"),
        ("mafia-2-shot-roleblocker", "mafia", "roleblocker", "gun"),
    ],
)
def test_cop_role_cop_and_gunsmith_read_each_role(role, cop, role_cop, gunsmith):
    result = night(
        f"Ann cop, Ben role-cop, Cat gunsmith, Dan {role}", "Ann: check Dan", "Ben: check Dan", "Cat: check Dan"
    )
    assert [result.told(name) for name in ("Ann", "Ben", "Cat")] == [
        [f"alignment {cop}"],
        [f"role {role_cop}"],
        [gunsmith],
    ]


def test_a_doctor_stops_one_attack_and_no_one_is_told():
    cast = "Ann doctor, Ben vigilante"
    result = night(cast, "Ann: protect Tom", "Zed: kill Tom")
    assert (result.removed, result.told("Ann"), result.told("Tom"), result.told("Zed")) == ([], [], [], [])
    assert night(cast, "Ann: protect Tom", "Zed: kill Tom", "Ben: shoot Tom").removed == ["Tom"]


def test_a_roleblocker_stops_a_kill_and_a_blocked_investigator_has_no_result():
    assert night("Ann roleblocker", "Ann: block Zed", "Zed: kill Tom").removed == []
    assert night("Ann roleblocker, Ben cop", "Ann: block Ben", "Ben: check Zed").told("Ben") == ["no-result"]


def test_a_jailkeeper_blocks_and_protects_from_every_attack():
    result = night(
        "Ann jailkeeper, Ben vigilante, Cat serial-killer",
        "Ann: jail Ben",
        "Ben: shoot Tom",
        "Zed: kill Ben",
        "Cat: stab Ben",
    )
    assert result.removed == []


def test_a_tracker_and_a_watcher_see_visits_but_not_a_blocked_one():
    cast, orders = "Ann tracker, Ben watcher, Cat roleblocker", ["Ann: track Zed", "Ben: watch Tom", "Zed: kill Tom"]
    seen, unseen = night(cast, *orders), night(cast, *orders, "Cat: block Zed")
    assert [each.told(name) for each in (seen, unseen) for name in ("Ann", "Ben")] == [
        ["saw Tom"],
        ["saw Zed"],
        ["saw"],
        ["saw"],
    ]


def test_a_kill_does_not_stop_its_victims_action():
    result = night(
        "Ann vigilante, Ben cop, Cat serial-killer",
        "Ann: shoot Cat",
        "Cat: stab Ben",
        "Zed: kill Ann",
        "Ben: check Cat",
    )
    assert (result.removed, result.told("Ben")) == (["Ann", "Ben", "Cat"], ["alignment not-mafia"])


def test_a_bodyguard_takes_the_blow_unless_a_doctor_stops_it():
    cast, orders = "Ann bodyguard, Ben doctor", ["Ann: guard Tom", "Zed: kill Tom"]
    assert night(cast, *orders).removed == ["Ann"]
    assert night(cast, *orders, "Ben: protect Tom").removed == night(cast, *orders, "Ben: protect Ann").removed == []


def test_a_bus_driver_swaps_targets_and_a_result_keeps_the_name_given():
    result = night(
        "Ann bus-driver, Ben cop, Cat tracker, Dan watcher, Eve miller",
        *("Ann: swap Tom and Eve", "Zed: kill Tom", "Ben: check Tom", "Cat: track Zed", "Dan: watch Tom"),
    )
    assert (result.removed, result.told("Cat"), result.told("Dan")) == (["Eve"], ["saw Eve"], ["saw Ann Ben Zed"])
    assert "Tom is Mafia" in result.letters["Ben"]


def test_masons_know_each_others_roles_and_neighbours_only_names():
    game = classic("Ann mason, Ben mason, Cat neighbour, Dan neighbour-goon")
    assert "Ben: Mason" in game.opening_letters["Ann"]
    assert "chat with [b]Dan[/b]" in game.opening_letters["Cat"]
    assert "Goon" not in game.opening_letters["Cat"]
    assert chats(game) == {
        "team/masons": ["Ann", "Ben"],
        "team/mafia": ["Dan", "Zed"],
        "circle/neighbours": ["Cat", "Dan"],
    }


def test_an_innocent_child_is_proclaimed_at_the_start():
    assert "Ann is innocent" in classic("Ann innocent-child").opening_letters["thread"]


def test_a_jack_of_all_trades_has_each_ability_once_and_one_a_night():
    game = classic("Ann jack-of-all-trades")
    first = game.night("Ann: check Zed. Block Zed.", "Ann: check Zed")
    assert (first.refused, first.told("Ann")) == ([("Ann", "two-orders")], ["alignment mafia"])
    second = game.night("Ann: check Tom", "Ann: shoot Tom")
    assert (second.refused, second.removed) == ([("Ann", "no-use-left")], ["Tom"])


def test_a_traitor_knows_the_mafia_unknown_to_them_and_shares_their_fate():
    game = classic("Ann traitor", "day")
    assert "Zed: Goon" in game.opening_letters["Ann"]
    assert "Ann" not in game.opening_letters["Zed"]
    assert chats(game) == {"team/mafia": ["Zed"]}
    game.day(*votes("Zed", "Tom", "Uma", "Vic", "Wes"))
    assert game.winners == ["Tom", "Uma", "Vic", "Wes", "Yul"]
    game = only("Ann traitor, Ben goon, Cat townie, Dan townie, Eve townie", ruleset="classic")
    game.night("Ben: kill Cat")
    assert game.winners == ["Ann", "Ben"]


def test_a_serial_killer_keeps_the_game_going_and_wins_alone():
    game = only("Ann serial-killer, Ben goon, Cat townie, Dan townie, Eve townie", ruleset="classic")
    game.night("Ann: stab Ben", "Ben: kill Cat")
    assert game.winners is None
    game.night("Ann: kill Dan")
    assert game.winners == ["Ann"]


def test_a_jester_wins_only_by_being_voted_out_and_the_game_goes_on():
    game = classic("Ann jester, Ben jester")
    game.night("Zed: kill Ben")
    assert game.day(*votes("Ann", "Tom", "Uma", "Vic", "Wes")).told("Ann") == ["goal-met"]
    game.day(*votes("Zed", "Tom", "Uma", "Vic", "Wes"))
    assert game.winners == ["Ann", "Tom", "Uma", "Vic", "Wes", "Yul"]


def test_a_shot_is_spent_even_when_blocked_and_is_no_limit_on_the_teams_kill():
    game = classic("Ann 1-shot-mafia-tracker, Ben roleblocker")
    game.night("Ann: track Tom", "Ben: block Ann")
    assert game.night("Ann: track Tom", "Ann: kill Tom").refused == [("Ann", "no-use-left")]
    assert game.night("Ann: kill Uma").removed == ["Uma"]


def test_odd_and_even_night_roles_act_on_their_own_nights():
    game = classic("Ann odd-night-cop, Ben even-night-cop")
    assert game.names(game.game.view("gm").board.awaited) == ["Ann", "Zed"]
    assert game.night("Ann: check Zed", "Ben: check Zed").refused == [("Ben", "even-nights-only")]
    assert game.night("Ann: check Zed", "Ben: check Zed").refused == [("Ann", "odd-nights-only")]


@pytest.mark.parametrize(("role", "second"), [("bulletproof-townie", []), ("1-shot-bulletproof-townie", ["Ann"])])
def test_bulletproof_stops_every_attack_or_as_many_as_it_has_shots(role, second):
    game = classic(f"Ann {role}")
    card = game.game.view(0).board.cards
    assert game.night("Zed: kill Ann").removed == []
    assert game.game.view(0).board.cards == card
    assert ("the first attack" in game.opening_letters["Ann"]) == bool(second)
    assert game.night("Zed: kill Ann").removed == second


def test_a_strongman_goes_through_blocks_protection_and_vests():
    cast = "Ann strongman-goon, Ben bulletproof-townie, Cat jailkeeper, Dan roleblocker, Eve bodyguard"
    assert night(cast, "Ann: kill Ben", "Cat: jail Ben", "Dan: block Ann", "Eve: guard Ben").removed == ["Ben"]


def test_a_ninja_is_not_seen():
    result = night("Ann ninja-goon, Ben tracker, Cat watcher", "Ann: kill Tom", "Ben: track Ann", "Cat: watch Tom")
    assert (result.removed, result.told("Ben"), result.told("Cat")) == (["Tom"], ["saw"], ["saw"])


@pytest.mark.parametrize(("role", "needed"), [("townie", 4), ("loved-townie", 5), ("hated-townie", 3)])
def test_loved_and_hated_change_the_majority_in_secret(role, needed):
    game = classic(f"Ann {role}", "day")
    for voter in ("Tom", "Uma", "Vic", "Wes", "Yul")[:needed]:
        assert (game.game.view().board.majority, game.game.view().board.count.needed) == (None, 4)
        game.vote(voter, "Ann")
    assert game.game.view().board.majority == game.seat("Ann")


def test_a_double_vote_counts_twice_and_shows_only_once_cast():
    game = classic("Ann double-voting-townie", "day")
    assert game.game.view().board.votes == {}
    result = game.day(*votes("Zed", "Ann", "Tom", "Uma"))
    assert result.removed == ["Zed"]
    assert "Ann ×2" in result.report


def test_the_gm_can_assign_a_role_with_modifiers_that_was_not_in_the_cast():
    game = classic("Ann townie")
    game.game.act(GmAssignedRole(game.seat("Ann"), "1-Shot Mafia Cop"))
    letters = game.send()
    assert "Ann: 1-Shot Mafia Cop" in letters["Zed"]
    assert "Uses left: 1" in letters["Ann"]
    assert game.game.view().board.titles == {}


def test_a_flip_shows_the_modifiers():
    assert "Ann's role: [b]2-Shot Odd-Night Cop" in night("Ann 2-shot-odd-night-cop", "Zed: kill Ann").report


@pytest.mark.parametrize(
    ("role", "cause"),
    [
        ("loved-hated-cop", 'both "loved" and "hated"'),
        ("2-shot-goon", "would change none of the abilities of a goon"),
        ("strongman-cop", "would change none"),
        ("ninja-cob", '"cob" is not known.*cop'),
    ],
)
def test_a_modifier_that_makes_no_sense_is_refused(role, cause):
    with pytest.raises(RefereeError, match=cause):
        classic(f"Ann {role}")


@pytest.mark.parametrize(
    ("cast", "orders", "removed"),
    [
        ("Ann roleblocker, Ben roleblocker", ["Ann: block Zed", "Ben: block Ann"], ["Tom"]),
        ("Ann roleblocker, Ben roleblocker, Cat jailkeeper", ["Ann: block Zed", "Ben: block Ann", "Cat: jail Ben"], []),
        ("Ann bus-driver, Ben roleblocker", ["Ann: swap Tom and Uma", "Ben: block Ann"], ["Tom"]),
        ("Ann bus-driver, Ben roleblocker", ["Ann: swap Zed and Uma", "Ben: block Uma"], []),
        ("Ann bus-driver, Ben roleblocker", ["Ann: swap Ann and Tom", "Ben: block Ann"], ["Ann"]),
        ("Ann doctor, Ben jailkeeper", ["Ann: protect Tom", "Ben: jail Ann"], ["Tom"]),
        (
            "Ann bus-driver, Ben roleblocker, Cat roleblocker",
            ["Ann: swap Ann and Zed", "Ben: block Zed", "Cat: block Ben"],
            ["Tom"],
        ),
    ],
)
def test_an_action_that_changes_another_goes_first_and_a_swap_breaks_a_loop_with_a_block(cast, orders, removed):
    for order in list(permutations(orders))[:: len(orders) - 1]:
        assert night(cast, "Zed: kill Tom", *order).removed == removed


def test_a_loop_of_equals_is_broken_by_the_order_sent_first():
    cast = "Ann jailkeeper, Ben roleblocker"
    assert night(cast, "Ann: jail Ben", "Ben: block Ann", "Zed: kill Ben").removed == []
    assert night(cast, "Ben: block Ann", "Ann: jail Ben", "Zed: kill Ben").removed == ["Ben"]


def test_the_wording_has_no_ponies():
    files = [
        path
        for name in ("classic", "hidden-role", "common")
        for path in (bundled.folder("templates") / name).rglob("*.*")
    ]
    assert [
        path.name
        for path in files
        if any(word in path.read_text("utf-8").lower() for word in ("pony", "ponies", "changeling"))
    ] == []
