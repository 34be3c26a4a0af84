"""Games on a stand-in forum, with rounds that the test calls and a clock that only it and the posts move."""

import threading
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from referee.app import Referee
from referee.app.rulesets import settings_from
from referee.log.record import DamagedLog
from referee.reading.tables import Table
from referee.service.forum_account import ForumAccount
from referee.service.game_runner import GameRunner
from tests.table import game_file

CAST = "Ann queen, Ben drone, Cat doctor, Dan detective, Eve mayor, Fay background-pony, Gus background-pony"


class Stage:
    def __init__(self, board, database, webhook=None):
        board.stopped, board.tick = datetime(2027, 3, 1, 12, tzinfo=UTC), timedelta(seconds=1)
        self.board = board
        self.database = database
        self.webhook = webhook
        self.referee = Referee(database, clock=board.now)
        self.forum = board.connect()
        self.threads = {}
        self.restart()

    def restart(self):
        """Forget all that the service keeps in memory."""
        self.sites = {"home": ForumAccount(self.forum, poll=timedelta())}
        self.runners = {}

    def open(self, name="game", cast=CAST, first="day", service="", more="", by=None):
        self.board.join("Quill", *(seat.split()[0] for seat in cast.split(",")))
        thread = self.threads[name] = self.board.new_thread(by=by)
        top = f'title = "The {name}"\nmarkup = "{self.forum.limits.markup}"\n{more}'
        toml = game_file(cast, first, f'{top}\n[service]\nforum = "home"\nthread = {thread}\n{service}')
        return self.start(name, toml)

    def start(self, name, toml):
        game = self.referee.open(settings_from(Table.parse(toml, name), name), start=True)
        self.round()
        return game

    def round(self, **wait):
        """Let time pass, then give each game a round."""
        self.board.skew += timedelta(**wait or {"minutes": 2})
        for name in self.referee.games():
            if name not in self.runners:
                self.runners[name] = GameRunner(self.referee.game(name), self.sites, self.webhook, "the test")
                with suppress(DamagedLog):
                    self.runners[name].publish_routing()
        for runner in self.runners.values():
            with suppress(DamagedLog):
                runner.round(threading.Event())

    def post(self, author, text, game="game"):
        return self.board.post(author, self.threads[game], text)

    def vote(self, target, *voters):
        for voter in voters:
            self.post(voter, f"That settles it for me.\n/vote {target}")

    def posted(self, words, game="game"):
        """The referee's posts that have these words."""
        return [text for text in self.board.texts(self.threads[game], by=self.board.account) if words in text]

    def told(self, name, words):
        return [text for text in self.board.inbox(name) if words in text]

    @property
    def locked(self):
        return self.board.is_locked(self.threads["game"])
