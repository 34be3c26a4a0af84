"""Players who take a turn whenever the forum shows them their cue.

All that they write is also fed to the game's twin, which is kept in memory and never killed. It shows them what they
can do next, and is the run without kills that the real game must equal.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta
from random import Random

from benchmarks.soak.forum import Forum
from referee.app import Game, Message, Referee
from referee.app.rulesets import settings_from
from referee.game.acts import GmDeclaredEnding
from referee.game.outbox import CHAT_PREFIX
from referee.reading.message import INBOX, THREAD
from referee.reading.tables import Table

Move = tuple[str, str, str]  # the channel, the author and the text

NAMES = ("Ann", "Ben", "Cat", "Dan", "Eve", "Fay", "Gus")
CASTS = {
    "classic": ["goon", "mafia roleblocker", "cop", "doctor", "tracker"],
    "changeling-mafia": ["queen", "drone", "doctor", "royal-guard", "lunar-guard"],
    "royal-wedding": ["queen", "changeling", "seer", "witch", "hunter", "cupid"],
}
CAMPAIGN = "freeform"
RULESETS = (*CASTS, CAMPAIGN)
ANYONE = "anyone"
_SCENES = 4
_COMMANDS = ("/roll 4d6kh3", "/check wits vs 12", "/damage 1d4", "/heal 1d4", "/sheet")


@dataclass
class Secret:
    words: str
    owner: str | None = None  # who may be sent it in private, beside the GM
    public_from: int | None = None  # how many things the forum had shown when its time came


class Players:
    """Those of one game, with its GM. `tag` sets their names apart from those in other games."""

    def __init__(self, forum: Forum, ruleset: str, tag: str, seed: str) -> None:
        self.name = f"{ruleset}-{tag}".lower()
        self.forum, self.chance = forum, Random(seed)
        self.gm, *self.names = (f"{name}{tag}" for name in ("Quill", *NAMES))
        forum.join(self.gm, *self.names)
        self.thread = forum.new_thread()
        self.written: list[Message] = []
        self.has_ended = False  # they have seen the last post that they wait for
        self._key = Secret(f"{self.chance.getrandbits(256):064x}")
        self.secrets = [self._key]
        self._conversations: dict[str, str] = {}
        self._now = self._opened = forum.now() - timedelta(minutes=1)
        self._settings = settings_from(Table.parse(self._game_file(ruleset), self.name), self.name)
        self.twin = self.open_in(Referee(None, clock=lambda: self._now))
        self.chats: dict[str, set[int]] = defaultdict(set)  # the seats that have had a place in each
        self._turns = self.turns()
        self._cue = next(self._turns)
        forum.watchers[forum.topics[int(self.thread)]] = self._hear

    def open_in(self, referee: Referee) -> Game:
        return referee.open(self._settings, start=True, at=self._opened, secret=self._key.words)

    def turns(self) -> Iterator[str]:
        """Plays the game, and before each turn yields the words that it waits for."""
        raise NotImplementedError

    def end(self, game: Game) -> None:
        """Does what the GM must, once the last turn has been played."""

    def _rules(self, ruleset: str) -> str:
        return ""

    def _game_file(self, ruleset: str) -> str:
        game = f'ruleset = "{ruleset}"\ngm = "{self.gm}"\nplayers = {self.names}\nmarkup = "markdown"'
        return f'{game}\n{self._rules(ruleset)}\n[service]\nforum = "home"\nthread = {self.thread}\ncount_every = 10'

    def _hear(self, text: str) -> None:
        if self._cue in text and not self.has_ended:
            cue = next(self._turns, None)
            self._cue, self.has_ended = cue or "", cue is None

    def _write(self, moves: list[Move]) -> None:
        """They write before the forum has answered the referee, so no kill can make them miss a deadline."""
        messages = [self._send(*move) for move in moves]
        self.written += messages
        self._now = messages[-1].time if messages else self.forum.now()
        self.twin.mark_sent(*(letter.reference for letter in self.twin.outbox()))
        self.twin.feed(messages)

    def _send(self, channel: str, author: str, text: str) -> Message:
        forum = self.forum
        if channel == THREAD:
            post = forum.add(forum.topics[int(self.thread)], forum.user(author), text)
        else:
            self._conversations[author] = forum.pm(author, text, self._conversations.get(author))
            post = forum.topics[int(self._conversations[author])].posts[-1]
        return Message(channel, author, text, "markdown", forum.key(post), post.time)

    def _password(self, owner: str) -> Secret:
        """Words that no one could write without having seen them."""
        self.secrets.append(Secret("".join(self.chance.choices("bcdfghjklmnpqrstvwxz", k=12)), owner))
        return self.secrets[-1]

    def _tell(self, *secrets: Secret) -> None:
        for secret in secrets:
            secret.public_from = secret.public_from or len(self.forum.shown)


class HiddenRolePlayers(Players):
    def _rules(self, ruleset: str) -> str:
        more = ["nominations", "witch", "hunter"] if ruleset == "royal-wedding" else []
        lengths = "\n".join(f'{kind} = "1s"' for kind in ["day", "night", *more])
        house = 'majority = false\nat_deadline = "plurality"'
        return f"roles = {CASTS[ruleset]}\n[house_rules]\n{house}\n[phases]\n{lengths}"

    def turns(self) -> Iterator[str]:
        self.secrets += [Secret(f"{name}, your role is", name) for name in self.names]
        self._while_alive = [[Secret(f"{name}'s role: ", ANYONE)] for name in self.names]  # a seer is told it
        self.secrets += [role for [role] in self._while_alive]
        self._note_chats()
        while not self.twin.view().ending:
            report = next(each for each in self.twin.outbox() if each.queued.opens is not None)
            yield re.findall(r"\w+ \d+ begins", report.body)[-1]
            self._write(list(self._moves()))
            self._now = self.twin.view().phase.deadline + timedelta(seconds=1)
            self.twin.close(all_in=True)
            self._note_chats()  # after the last phase too: a late letter to the graveyard also takes in its dead
            seen = self.twin.view()
            for seat, secrets in enumerate(self._while_alive):
                self._tell(*(secrets if seen.ending or seat not in seen.board.living else ()))
        self._tell(self._key)
        yield self._key.words

    def _note_chats(self) -> None:
        model = self.twin.read()
        for name, seats in model.rules.chats(model.state).items():
            self.chats[CHAT_PREFIX + name].update(seats)

    def _moves(self) -> Iterator[Move]:
        seen = self.twin.view("gm")
        living = [self.names[seat] for seat in seen.board.living]
        suspect = self.chance.choice([self.names[seat] for seat in seen.board.nominees] or living)
        for seat in self.chance.sample(range(len(self.names)), len(self.names)):
            name = self.names[seat]
            if seen.phase.kind == "day" and name in living:
                target = suspect if self.chance.random() < 0.7 else self.chance.choice(living)
                yield THREAD, name, f"I have read it all.\n/vote {target}"
            elif seen.phase.kind == "nominations" and name in living:
                yield THREAD, name, f"I have my doubts.\n/nominate {self.chance.choice(living)}"
            elif name in living or seen.phase.kind == "hunter":
                yield from self._by_night(seat, seen.board.cards[seat].powers, living)

    def _by_night(self, seat: int, powers, living: list[str]) -> Iterator[Move]:
        name = self.names[seat]
        others = [each for each in living if each != name]  # none, if a hunter's window is open for the last one alive
        if powers and others:
            one, other = self.chance.sample(others * 2, 2)
            order = self.chance.choice(powers).ability.syntax
            yield INBOX, name, re.sub(r"\b[XY]\b", lambda slot: one if slot[0] == "X" else other, order)
        if self.chance.random() < 0.25:
            self._while_alive[seat].append(will := self._password(name))
            yield INBOX, name, f"will: Remember {will.words}."
        if self.chance.random() < 0.1:
            yield INBOX, name, f"What does {self._password(name).words} mean?"


class CampaignPlayers(Players):
    def end(self, game: Game) -> None:
        self._tell(self._key)
        for each in (self.twin, game):
            each.act(GmDeclaredEnding(()))

    def turns(self) -> Iterator[str]:
        party = self.names[:3]
        yield self.twin.view().chapter.commitment
        moves = [(THREAD, name, f"/create Sir {name[:3]}: wits 2, hp 30") for name in party]
        moves.append((INBOX, self.gm, f"/npc {self._password(self.gm).words}: hp 9"))
        for scene in range(1, _SCENES + 1):
            sneak = self.chance.choice(self.names[3:])
            moves += [(THREAD, name, f"Onward!\n{self.chance.choice(_COMMANDS)}") for name in party]
            moves.append((INBOX, sneak, f"/roll 1d20 {self._password(sneak).words}"))
            self._write([*moves, (THREAD, self.gm, f"/roll 1d6 weather in scene {scene}")])
            yield f"weather in scene {scene}"
            # In a turn of its own, since a post and a PM of the same second may be taken in either order.
            self._write([(THREAD, self.gm, f"/chapter After scene {scene}")])
            yield self.twin.view().chapter.commitment
            moves = []


def players_of(forum: Forum, ruleset: str, tag: str, seed: str) -> Players:
    return (CampaignPlayers if ruleset == CAMPAIGN else HiddenRolePlayers)(forum, ruleset, tag, seed)
