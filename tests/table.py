"""A game to test with, driven through the public `Game` and a clock that the test turns."""

import json
from datetime import UTC, datetime, timedelta
from itertools import count

from referee.app import Message, Referee
from referee.app.rulesets import settings_from
from referee.kits.hidden_role.events import Announced, RemovalAnnounced, Told
from referee.reading.tables import Table as TomlTable

START = datetime(2027, 3, 1, 20, tzinfo=UTC)
# Idle players, so that a game goes on whoever is removed.
BYSTANDERS = "Uma background-pony, Vic background-pony, Wes background-pony, Yul background-pony, Zed mad-mare"


def game_file(cast, first="night", more="", ruleset="changeling-mafia"):
    """`cast` is like "Ann queen, Ben orphan parent=Cat". `more` is top-level TOML, then any tables."""
    top, bracket, tables = f"\n{more}".partition("\n[")
    lines = [f'ruleset = "{ruleset}"', 'gm = "Quill"', f'first_phase = "{first}"', top, "[players]"]
    for name, role, *extras in (seat.split() for seat in cast.split(",")):
        fields = [("role", role), *(extra.split("=") for extra in extras)]
        lines.append(f"{json.dumps(name)} = {{ {', '.join(f'{key} = {json.dumps(value)}' for key, value in fields)} }}")
    return "\n".join([*lines, bracket + tables])


class Clock:
    def __init__(self):
        self.now = START

    def __call__(self):
        return self.now

    def wait(self, **length):
        self.now += timedelta(**length)


class Table:
    """A game whose opening letters have gone out, unless `start` is false."""

    def __init__(self, toml, database=None, secret="a secret", templates=None, start=True):
        self.clock = Clock()
        self.referee = Referee(database, clock=self.clock, templates=templates)
        settings = settings_from(TomlTable.parse(toml, "game.toml"), "game")
        self.game = self.referee.open(settings, start=start, secret=secret)
        self._ids = count(1)
        self.opening_letters = self.send() if start else {}

    def take_over(self, entries):
        """Go on with an exported game, from the moment at which it stopped."""
        self.clock = Clock()
        self.clock.now = entries[-1].record.recorded
        self.referee = Referee(None, clock=self.clock)
        self.game = self.referee.restore(entries)
        self._ids = count(1000)

    def message(self, channel, author, text):
        self.clock.wait(minutes=1)
        return Message(channel, author, text, id=str(next(self._ids)), time=self.clock.now)

    def post(self, author, text):
        return self.game.feed([self.message("thread", author, text)])

    def vote(self, author, target):
        return self.post(author, f"[b]Vote: {target}[/b]")

    def pm(self, author, text):
        return self.game.feed([self.message("inbox", author, text)])

    def close(self):
        """Let the deadline come, and close the phase."""
        self.clock.now = max(self.clock.now, self.game.view().phase.deadline) + timedelta(minutes=1)
        return self.game.close()

    def send(self):
        """Empty the outbox. Returns the text that each name, "thread" or "opening" got."""
        sent = {}
        while letters := self.game.outbox():
            for letter in letters:
                to = self.game.read().address(letter.to)
                sent[to] = f"{sent[to]}\n\n{letter.body}" if to in sent else letter.body
            self.game.mark_sent(*(letter.number for letter in letters))
        return sent

    def night(self, *messages):
        return self._play("night", "day", messages)

    def day(self, *messages):
        return self._play("day", "night", messages)

    def _play(self, kind, other, messages):
        """Each message is like "Ann: kill Ben". A phase of the other kind passes in silence first."""
        if self.phase.startswith(other):
            self.close()
            self.send()
        assert self.phase.startswith(kind)
        return self.play(*messages)

    def play(self, *messages):
        """The open phase, whatever its kind, up to its close."""
        phase, receipts = self.phase, []
        for author, _, text in (message.partition(": ") for message in messages):
            is_vote = text.startswith(("vote", "unvote", "nominate"))
            receipts.append(self.post(author, f"[b]{text}[/b]") if is_vote else self.pm(author, text))
        assert self.phase == phase
        return Result(self, [*receipts, self.close()], self.send())

    def seat(self, name):
        return self.game.seat(name)

    def names(self, seats):
        holders = self.game.view().seats
        return [holders[seat].name if isinstance(seat, int) else seat for seat in seats]

    def card(self, name):
        return self.game.view("gm").board.cards[self.seat(name)]

    @property
    def phase(self):
        phase = self.game.view().phase
        return f"{phase.kind} {phase.count}"

    @property
    def living(self):
        return self.names(self.game.view().board.living)

    @property
    def wagons(self):
        wagons = self.game.view().board.count.wagons
        return {self.names([each.target])[0]: self.names(vote.seat for vote in each.votes) for each in wagons}

    @property
    def winners(self):
        ending = self.game.view().ending
        return ending and self.names(ending.winners)

    @property
    def log(self):
        return list(self.game.read().history.records)


class Result:
    """What came of one phase."""

    def __init__(self, table, receipts, letters):
        self._table = table
        self.events = [event for receipt in receipts for event in events_of(receipt)]
        self.letters = letters
        self.report = letters.get("thread", "")
        self.removed = table.names(event.seat for event in self.events if isinstance(event, RemovalAnnounced))
        self.announced = [self._line(event) for event in self.events if isinstance(event, Announced)]
        self.refused = [(table.names([e.seat])[0], e.reason) for e in self.events if e.topic == "message_refused"]

    def told(self, name):
        """The player's notices, each like "saw Ann Ben"."""
        seat = self._table.seat(name)
        notices = (event for event in self.events if isinstance(event, Told) and event.seat == seat)
        return [self._line(notice) for notice in notices if notice.kind != "removed"]

    def _line(self, event):
        return " ".join([event.kind, *event.words, *self._table.names(event.seats)])


def events_of(receipt):
    return [record.event for step in receipt.steps for record in step]


def refusals(receipt):
    return [event.reason for event in events_of(receipt) if event.topic == "message_refused"]


def only(cast, first="night", more="", ruleset="changeling-mafia", **options):
    return Table(game_file(cast, first, more, ruleset), **options)


def table(cast, first="night", more="", **options):
    return only(f"{cast}, {BYSTANDERS}", first, more, **options)
