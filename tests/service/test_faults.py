"""Real processes, killed and doubled. These take minutes, so they run only with `pytest -m faults`."""

import random
import time
from collections import Counter
from contextlib import suppress

import pytest

from referee.app import Referee
from referee.game.acts import GmDeclaredEnding
from tests.forums.standins.discourse import Discourse
from tests.service import deliveries
from tests.service.process import Service
from tests.table import game_file

pytestmark = pytest.mark.faults
NAMES = ["Ann", "Ben", "Cat", "Dan", "Eve"]
CAST = "Ann queen, Ben doctor, Cat detective, Dan royal-guard, Eve lunar-guard"
ENDLESS = '[phases]\nday = "3s"\nnight = "2s"\n[house_rules]\nmajority = false\nstalemate_cycles = 0'
PACE = "gap = 0\ntimeout = 1\nsettling = 0"  # for a short lease


@pytest.fixture
def board():
    with Discourse() as started:
        started.in_turn = True  # however slow it is, a write is stored before a later search for it is answered
        yield started


class Players:
    """They vote and send orders whatever the phase, and remember each."""

    def __init__(self, board, seed):
        board.join("Quill", *NAMES)
        self.board = board
        self.thread = board.new_thread()
        self.chance = random.Random(seed)
        self.votes = []
        self.orders = 0

    def toml(self):
        return game_file(
            CAST, "day", f'markup = "markdown"\n{ENDLESS}\n[service]\nforum = "home"\nthread = {self.thread}'
        )

    def act(self):
        voter, target = self.chance.sample(NAMES, 2)
        with suppress(PermissionError):  # the thread is locked
            post = self.board.post(voter, self.thread, f"Post {len(self.votes)}\n/vote {target}")
            self.votes.append((self.board.by_key(post), NAMES.index(voter), NAMES.index(target)))
        if self.chance.random() < 0.2:
            self.board.pm("Dan", "Tonight I check Ann")
            self.orders += 1


def wind_up(service, players, game):
    """End the game once all that the players wrote has been decided, and wait for the last letters."""

    def decided():
        history = game.read().history
        return not history.pending and sum(r.topic == "message_received" for r in history.records) == written

    written = len(players.votes) + players.orders
    service.until(lambda: decided() and game.view().phase.number >= 5)
    game.act(GmDeclaredEnding(()))
    service.until(lambda: not game.outbox() and not players.board.is_locked(players.thread))


def check_nothing_is_lost_or_doubled(players, game):
    model, board = game.read(), players.board
    standing = model.history.standing
    closes = [record for record in standing if record.topic == "phase_closed"]
    assert len(closes) >= 4
    assert max(Counter(record.event for record in closes).values()) == 1

    # Days and nights take turns, so a vote was by day if an even number of phases had closed before it.
    by_day = [
        (voter, target) for post, voter, target in players.votes if sum(c.at < post.time for c in closes) % 2 == 0
    ]
    assert [(record.event.seat, record.event.target) for record in standing if record.topic == "vote_cast"] == by_day

    posted = board.texts(players.thread, by=board.account)
    for close in closes:
        heading = (
            f"{'The end of Day' if close.event.kind == 'day' else 'The morning after Night'} {close.event.count}**"
        )
        assert sum(heading in text for text in posted) == 1
    assert [*deliveries.lost(board, model), *deliveries.doubled(board, model)] == []
    assert [*deliveries.misdelivered(board, model), *deliveries.out_of_order(board, model)] == []
    assert list(deliveries.audit_findings(game)) == []
    assert not any("your role is" in text or "Your order" in text for text in posted)


def test_sixty_kills_among_failing_requests_lose_no_vote_and_double_no_report(tmp_path, board):
    players, service = Players(board, seed=1), Service(tmp_path, board, pace=PACE)
    game = service.open(players.toml())
    board.chaos(0.1, seed=1)
    for _ in range(60):
        heard = len(board.requests)
        with service:
            service.until(lambda heard=heard: len(board.requests) > heard)
            players.act()
            # Half of the kills come in the first moments, when the service is busiest.
            time.sleep(players.chance.uniform(0, players.chance.choice([0.3, 1.5])))
        players.act()
    with service:
        wind_up(service, players, game)
    check_nothing_is_lost_or_doubled(players, game)


def test_two_services_on_one_database_close_each_phase_once_and_post_each_report_once(tmp_path, board, database):
    def hide_each_from_the_other():
        """Sharing the work only saves requests, and nothing may depend on it."""
        for each in services.listed():
            services.remove(each.name)

    def both_have_served_six_phases():
        senders = {record.event.sender for record in game.read().history.records if record.topic == "letter_claimed"}
        return len(senders) == 2 and game.view().phase.number >= 7

    players = Players(board, seed=2)
    one, other = (Service(tmp_path, board, database, pace=PACE) for _ in range(2))
    with one, other, Referee(database) as referee:
        services = referee.services()
        game = one.open(players.toml())
        board.chaos(0.03, seed=2)
        other.until(lambda: players.act() or hide_each_from_the_other() or both_have_served_six_phases(), every=0.4)
        wind_up(one, players, game)
    check_nothing_is_lost_or_doubled(players, game)
