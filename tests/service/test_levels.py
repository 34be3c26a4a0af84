"""A game on a forum with no account, and where players are told to send their orders."""

import threading
from datetime import timedelta

import pytest

from referee.app import Referee
from referee.app.connecting.checkup import examine
from referee.app.connecting.forum_list import ForumConfig
from referee.app.rulesets import settings_from
from referee.forums import Pace, Secret
from referee.reading.tables import Table
from referee.service.follower import FollowedForum
from referee.service.game_runner import GameRunner
from tests.audit.forgery import audited
from tests.forums.standins.phpbb import PhpBB
from tests.service.stage import CAST
from tests.table import game_file

QUICK = Pace(gap=0, settling=0, typing=0, backoff=0)


def test_every_letter_names_the_account_that_is_read(any_stage, tmp_path):
    game = any_stage.open(first="night")
    board, thread = any_stage.board, any_stage.threads["game"]
    letters = [*board.texts(thread, by=board.account), *board.inbox("Cat")]
    assert sum(f"to {board.account}" in each for each in letters) == 3  # the first post, nightfall and the card
    assert not any("to Quill" in each for each in letters)
    assert audited(tmp_path, game.lines()).doubts == []


def test_the_cards_go_out_before_the_post_that_says_so(any_stage):
    game = any_stage.open()
    sent = [record.event.reference for record in game.read().history.records if record.topic == "letter_sent"]
    readers = [game.read().outbox.letters[each].to for each in sent]
    assert set(readers[: readers.index("thread")]) >= set(range(7))


def test_players_are_told_when_a_running_game_joins_a_forum(stage):
    stage.board.join("Quill", *(seat.split()[0] for seat in CAST.split(",")))
    thread = stage.threads["game"] = stage.board.new_thread()
    toml = game_file(CAST, "night", 'markup = "markdown"')
    game = stage.start("game", toml)
    game.mark_sent(*(letter.number for letter in game.outbox()))
    game.configure(settings_from(Table.parse(f'{toml}\n[service]\nforum = "home"\nthread = {thread}', "game"), "game"))
    stage.round()
    stage.round()
    assert len(stage.posted("From now on, send anything private to referee by private message")) == 1


@pytest.mark.parametrize(("lock", "failed"), [("false", []), ("true", ["locking"])])
def test_the_checkup_asks_for_a_moderator_only_if_the_game_locks(lock, failed):
    with PhpBB(moderator=False) as board:
        board.join("Quill")
        service = f'[service]\nforum = "home"\nthread = {board.new_thread()}\nlock = {lock}'
        toml = f'ruleset = "freeform"\ngm = "Quill"\n{service}'
        settings = settings_from(Table.parse(toml, "game"), "game")
        forums = {"home": ForumConfig("phpbb", board.url, board.account, Secret(board.secret), pace=QUICK)}
        found = examine(settings, settings.service, (), forums)
        assert [each.topic for each in found if each.verdict == "failed"] == failed


class Followed:
    """Quill runs a game on a phpBB where referee has no account."""

    def __init__(self, board, referee):
        self.board, self.thread = board, board.new_thread(by="Quill")
        toml = game_file(CAST, "day", f'[service]\nforum = "home"\nthread = {self.thread}')
        self.game = referee.open(settings_from(Table.parse(toml, "game"), "game"), start=True)
        site = FollowedForum(ForumConfig("phpbb", board.url, "", None, pace=QUICK))
        self.runner = GameRunner(self.game, {}, None, "the test", {"home": site})
        self.round()

    def round(self, **wait):
        self.board.skew += timedelta(**wait or {"minutes": 2})
        self.runner.round(threading.Event())

    def paste_the_report(self):
        [item] = self.game.inbox()
        [letter] = (each for each in self.game.outbox() if str(each.number) == item.detail)
        self.board.post("Quill", self.thread, letter.text)
        self.round()
        return letter.text


@pytest.fixture
def followed(tmp_path):
    with PhpBB() as board, Referee(tmp_path / "referee.db", clock=board.now) as referee:
        board.join("Quill", *(seat.split()[0] for seat in CAST.split(",")))
        yield Followed(board, referee)


def test_with_no_account_the_gm_pastes_one_report_a_phase(followed):
    game, board = followed.game, followed.board
    assert "on your own private page" in next(each for each in game.outbox() if each.to == 2).body
    assert game.view().phase.deadline is None
    followed.paste_the_report()
    assert game.view().phase.deadline is not None
    assert (game.inbox(), game.status().next) == ([], "follow")

    for voter in ("Cat", "Dan", "Eve", "Fay"):
        board.post(voter, followed.thread, "[b]Vote: Ben[/b]")
    followed.round()
    assert "Send your orders from your own private page" in followed.paste_the_report()
    game.submit(0, "kill Eve")
    followed.round(days=2)
    assert "Eve" in followed.paste_the_report()
    assert (game.view().phase.kind, game.view().phase.count, len(game.view().board.living)) == ("day", 2, 5)
    assert all(request.method == "GET" for request in board.requests)


def test_a_player_cannot_mark_a_report_as_sent_and_a_quote_of_it_does_not(followed):
    [report] = (each for each in followed.game.outbox() if each.to == "thread")
    followed.board.post("Ann", followed.thread, report.text)
    followed.board.post("Quill", followed.thread, f"[quote]{report.text}[/quote]")
    followed.round()
    assert report.reference in [each.reference for each in followed.game.outbox()]


def test_no_phase_closes_while_the_thread_cannot_be_read(followed):
    followed.paste_the_report()
    followed.board.fail("500", on="read", times=3)
    followed.round(days=9)
    assert followed.game.view().phase.kind == "day"
    followed.round()
    assert followed.game.view().phase.kind == "night"


def test_a_game_that_is_put_away_is_left_alone(followed):
    followed.game.put_away()
    asked = len(followed.board.requests)
    followed.round(days=9)
    assert len(followed.board.requests) == asked
