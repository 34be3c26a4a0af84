"""How services on one database settle who runs which forum. The tests call each beat themselves."""

import os
import subprocess
import sys
from datetime import UTC, datetime

import pytest

from referee.app import Referee
from referee.service.duty import NO_FORUM, Offer, duty_of
from referee.service.peers import MISSED_BEATS, Peers, Process

ACCOUNT, GUEST, FAILING = Offer(has_account=True), Offer(), Offer(has_account=True, is_failing=True)


@pytest.fixture
def table(database):
    with Referee(database) as referee:
        yield referee.services()


@pytest.fixture
def start(table):
    def started(name, process=None):
        peers = Peers(table, name, process or Process(f"the machine of {name}", 1))
        peers.offers = {NO_FORUM: Offer(), "home": ACCOUNT}
        peers.beat()
        return peers

    return started


def running(*services):
    return [each.duty.covers("home") for each in services]


def beat(*services, times=1):
    for _ in range(times):
        for each in services:
            each.beat()


def test_the_first_service_keeps_the_work_while_it_lives_and_hands_it_over_as_it_stops(start):
    first, second, third = start("z"), start("y"), start("x")
    beat(first, second, third, times=2 * MISSED_BEATS)
    assert running(first, second, third) == [True, False, False]
    first.leave()
    beat(third, second)
    assert running(second, third) == [True, False]


def test_a_silent_service_loses_the_work_and_stands_by_if_it_comes_back(start):
    first, second = start("first"), start("second")
    beat(second, times=MISSED_BEATS - 1)
    assert running(second) == [False]
    beat(second)
    assert running(second) == [True]
    beat(first, second)
    assert running(first, second) == [False, True]


def test_a_service_alone_writes_nothing(start, table):
    alone = start("alone")
    before = table.listed()
    alone.nudge("game")
    alone.share_readings({"game": datetime.now(UTC)})
    beat(alone, times=3)
    assert (table.listed(), alone.read_at("game"), running(alone)) == (before, None, [True])


@pytest.mark.skipif(os.name != "posix", reason="only there can it ask after a process")
def test_a_service_that_starts_waits_for_a_process_on_its_machine_only_if_that_lives(start):
    with subprocess.Popen([sys.executable, "-S", "-c", "input()"], stdin=subprocess.PIPE) as process:
        start("killed", Process(id=process.pid))
        beside = start("beside", Process())
        assert running(beside) == [False]
        beside.leave()
        process.kill()
    assert running(start("restarted", Process())) == [True]


def test_two_containers_of_one_name_change_hands_only_once(start):
    first, second = start("first", Process("app", 1)), start("second", Process("app", 1))
    for _ in range(3):
        beat(first, second)
        assert running(first, second) == [False, True]


def test_deleting_the_table_loses_nothing(start, table):
    first, second = start("first"), start("second")
    table.remove("first")
    table.remove("second")
    beat(second, first)
    assert running(first, second) == [False, True]


def test_a_notice_that_cannot_be_read_takes_no_work(start, table):
    table.beat("stranger", "<notice/>")
    assert running(start("ours")) == [True]


def test_each_nudge_reaches_the_other_service_once(start):
    first, second = start("first"), start("second")
    for games in (["one", "two"], [], ["one"]):
        for game in games:
            second.nudge(game)
        assert (second.beat(), first.beat()) == ([], games)


def test_a_service_that_stands_by_knows_when_each_thread_was_read(start):
    first, second = start("first"), start("second")
    beat(first)
    for hour in (1, 2):
        read_at = datetime(2027, 3, 1, hour, tzinfo=UTC)
        first.share_readings({f"game-{number}": read_at for number in range(900)})
        assert [second.read_at(game) for game in ("game-0", "game-899", "other")] == [read_at, read_at, None]


@pytest.mark.parametrize(
    ("first", "second", "chosen"),
    [
        (ACCOUNT, ACCOUNT, ["first"]),
        (None, ACCOUNT, ["second"]),
        (None, None, ["first"]),  # it tells the GM that there is no such forum
        (GUEST, ACCOUNT, ["second"]),
        (ACCOUNT, Offer(has_account=True, has_webhook=True), ["second"]),
        (FAILING, ACCOUNT, ["second"]),
        (FAILING, GUEST, ["first"]),
        (FAILING, FAILING, ["first", "second"]),
    ],
)
def test_a_forum_goes_to_the_service_that_can_do_most_for_it(first, second, chosen):
    offers = {
        name: {NO_FORUM: Offer(), "other": ACCOUNT} | ({"home": offer} if offer else {})
        for name, offer in (("first", first), ("second", second))
    }
    assert [name for name in offers if duty_of(name, offers).covers("home")] == chosen
    assert [name for name in offers if duty_of(name, offers).covers("other")] == ["first"]
