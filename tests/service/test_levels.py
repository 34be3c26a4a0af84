"""A game on a forum with no account, and where players are told to send their orders."""

import threading
from datetime import timedelta

import pytest
from msgspec.structs import replace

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

pytestmark = pytest.mark.slow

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


@pytest.mark.parametrize(
    ("moderator", "lock", "ban", "verdicts"),
    [
        (False, "false", "false", []),
        (False, "true", "false", ["warning"]),
        (False, "false", "true", ["warning"]),
        (False, "true", "true", ["failed"]),
        (True, "true", "true", ["ok"]),
    ],
)
def test_the_checkup_insists_on_a_moderator_only_to_lock_a_night_with_no_talk(moderator, lock, ban, verdicts):
    with PhpBB(moderator=moderator) as board:
        board.join("Quill")
        service = f'[service]\nforum = "home"\nthread = {board.new_thread(by="Quill")}\nlock = {lock}'
        toml = f'ruleset = "classic"\ngm = "Quill"\nroles = ["goon"]\n[house_rules]\nban_night_talk = {ban}\n{service}'
        settings = settings_from(Table.parse(toml, "game"), "game")
        forums = {"home": ForumConfig("phpbb", board.url, board.account, Secret(board.secret), pace=QUICK)}
        found = list(examine(settings, settings.service, (), forums))
    assert [each.verdict for each in found if each.topic == "locking"] == verdicts
    assert {each.topic for each in found if each.verdict == "failed"} <= {"locking"}


def test_turning_locking_off_ends_the_complaint_about_it(stage):
    game = stage.open()
    stage.board.referee.moderator = False
    stage.round(hours=49)
    assert any("Locking failed" in item.detail for item in game.inbox())
    game.configure(replace(game.settings, service=replace(game.read().service, lock=False)))
    stage.round()
    assert not any("Locking failed" in item.detail for item in game.inbox())


@pytest.mark.parametrize("address", ["https://referee.example", "http://127.0.0.1:8765"])
def test_an_alert_links_the_post_and_the_console_and_names_no_command(stage, tmp_path, address):
    stage.referee.access.serve_at(address)
    game = stage.open()
    stage.post("Ann", "I suppose that it is time. Vote: Ben")
    stage.round()
    [alert], is_public = stage.told("Quill", "This vote was not counted"), "example" in address
    assert f"[See the post.]({stage.board.url}" in alert
    assert (f"({address}/games/game/gm/inbox)" in alert, "referee rule" in alert) == (is_public, False)
    assert "Open your inbox in the console" in alert
    assert audited(tmp_path, game.lines()).doubts == []


def test_a_chat_says_how_to_answer_only_where_a_plain_reply_would_miss_the_team(any_stage):
    any_stage.open()
    any_stage.round()
    [welcome] = any_stage.told("Ben", "Here now")
    assert ("Reply to all" in welcome) == (any_stage.board.engine == "phpbb")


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
    game.mark_sent(*(letter.number for letter in game.outbox()))  # the role cards and the opening post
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


def test_with_no_account_the_opening_post_links_to_the_count(followed):
    followed.game.access.serve_at("https://referee.example")
    followed.round()
    [opening] = (each for each in followed.game.outbox() if each.to == "opening")
    assert "[url=https://referee.example/games/game]The public page[/url]" in opening.body


def test_a_runner_knows_when_it_last_read_the_thread_though_the_log_does_not(stage):
    game = stage.open()
    stage.round()
    head, earlier = game.read().head, stage.runners["game"].read_at
    stage.round(minutes=5)
    assert stage.runners["game"].read_at - earlier >= timedelta(minutes=5)
    assert game.read().head == head


def test_the_thread_opens_as_soon_as_the_report_is_out_and_before_the_private_news(stage):
    stage.open(first="night")
    stage.board.pm("Dan", "investigate Ann")
    stage.board.pm("Ann", "kill Eve")
    stage.round()
    seen = set()
    stage.board.before = lambda _: seen.add((stage.locked, bool(stage.told("Eve", "out of the game"))))
    stage.round(hours=25)
    assert {(True, False), (False, True)} <= seen
    assert (True, True) not in seen
