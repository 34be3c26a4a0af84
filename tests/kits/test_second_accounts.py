"""Two accounts on one seat."""

import pytest

from referee.app import RefereeError
from referee.game.acts import GmNamedGms, GmRenamedPlayer, GmReplacedPlayer, GmSignedUp
from tests.kits.test_switches import fault_in
from tests.table import Table, only

CAST = "Ann goon, Bea cop, Cal townie, Dot townie, Eli townie"
OPEN = 'ruleset = "classic"\ngm = "Quill"\nroles = ["goon"]\nsecond_accounts = { Ann = "Zed" }'


def shared(more=""):
    return only(CAST, "day", f'second_accounts = {{ ann = "Zed" }}\n{more}', "classic")


def test_either_account_votes_and_orders_for_the_seat_and_the_later_word_stands():
    game = shared()
    assert "Ann and Zed are one player, with one vote" in game.opening_letters["opening"]
    game.vote("Ann", "Bea")
    game.vote("Zed", "Cal")
    game.vote("Dot", "Zed")
    assert game.wagons == {"Cal": ["Ann"], "Ann": ["Dot"]}
    assert game.night("Ann: kill Bea", "Zed: kill Eli").removed == ["Eli"]
    assert game.game.inbox() == []
    assert fault_in(game) is None


def test_the_posts_of_both_count_towards_the_seats_cap():
    game = shared("[house_rules]\nmax_posts = 1")
    game.post("Ann", "Hello")
    game.post("Zed", "Hello from me too")
    assert [(item.kind, item.detail) for item in game.game.inbox()] == [("too-many-posts", "Ann")]


@pytest.mark.parametrize(("newcomer", "voters"), [("Yul", ["Yul"]), ("Zed", ["Zed"])])
def test_a_replacement_takes_the_seat_from_both(newcomer, voters):
    game = shared()
    game.game.act(GmReplacedPlayer(0, newcomer))
    assert game.game.view().seats[0].holders == (newcomer,)
    for author in ("Ann", "Zed", "Yul"):
        game.post(author, "[b]Unvote[/b]")
        game.vote(author, "Bea")
        assert bool(game.wagons) == (author in voters)
        game.post(author, "[b]Unvote[/b]")


@pytest.mark.parametrize(
    ("act", "cause"),
    [
        (GmReplacedPlayer(1, "Zed"), "already names the seat of Ann"),
        (GmNamedGms(("Zed",)), "both a GM and a player"),
        (GmRenamedPlayer(0, "Zed"), "already shares that seat"),
    ],
)
def test_a_second_account_can_be_nothing_else_in_the_game(act, cause):
    with pytest.raises(RefereeError, match=cause):
        shared().game.act(act)


@pytest.mark.parametrize(
    ("pairs", "cause"),
    [
        ('Anne = "Zed"', 'Did you mean "Ann"'),
        ('Ann = "bea"', "already in this game"),
        ('Ann = "Quill"', "already in this game"),
        ('Ann = "Zed", Bea = "Zed"', "already in this game"),
        ('Ann = "Zed", ann = "Yul"', "only one second account"),
        ('Ann = ["Zed", "Yul"]', "expected text"),
    ],
)
def test_a_pair_that_cannot_work_is_refused_by_name(pairs, cause):
    with pytest.raises(RefereeError, match=cause):
        only(CAST, "day", f"second_accounts = {{ {pairs} }}", "classic")


@pytest.mark.parametrize(("names", "cause"), [("Bea Cal Dot", "has not signed up"), ("Ann Bea Zed", "signed up too")])
def test_with_open_sign_ups_the_start_waits_until_the_pair_is_right(names, cause):
    game = Table(OPEN, start=False).game
    game.act(*(GmSignedUp(name, True) for name in names.split()))
    with pytest.raises(RefereeError, match=cause):
        game.start()
    assert game.view().seats == ()
