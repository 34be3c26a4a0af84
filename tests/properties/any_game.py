"""Random posts, late posts, undos and GM acts in a game of any ruleset, through the public interface alone.

Run it with a folder to freeze a game of each ruleset there. It runs under any release, so that each can freeze its own.
"""

import lzma
import random
import sys
from contextlib import suppress
from datetime import timedelta
from pathlib import Path

from referee.app import Message, RefereeError
from referee.game import acts
from referee.kits.hidden_role.acts import GmRemovedPlayer, GmRestoredUse
from referee.kits.tabletop.acts import GmGaveCommand
from tests.properties import play as hidden
from tests.random_play import Script
from tests.rulesets.mouse_guard import patrol
from tests.rulesets.mouse_guard import script as mice
from tests.rulesets.pony_d20 import script as ponies
from tests.rulesets.pony_d20 import stable
from tests.rulesets.wasteland_d100 import script as wastes
from tests.rulesets.wasteland_d100 import wasteland
from tests.table import Table

FREEFORM = Script(
    "/roll 1d20+<n> | /check might vs 10 | /spend <n> luck | /done | /answer | /sheet | /help | /rol 1d6\n"
    "/damage <n> | /roll 4dF | /macro jab = 1d6+<n> | /roll jab | /draw | /table loot",
    "/round | /order <who>, Ember | /next | /stop | /ask everyone /roll 1d6 | /xp <who> 5 for it | /chapter | /help\n"
    "/correct Ann /roll 2d6 | /award <who> <n> luck | /npc Imp <n>: hp 3 | /table open loot = a key, a map\n"
    "/deck open Pack = standard | /draw 2 Pack to <who> | /shuffle Pack | /clock Doom = 4 | /clock Doom +<n>",
    {"who": "Ember|Moss|Wolf", "n": "0|1|2|5", "junk": "drop lowest"},
    "Lurker",
)
# For each campaign: its house rules, how Ann, Ben and the GM begin, and a random command.
CAMPAIGNS = {
    "freeform": (
        "",
        ("/create Ember: might 1, hp 9, counter luck 4", "/create Moss: hp 9", "/npc Wolf"),
        FREEFORM.command,
    ),
    "pony-d20": (
        stable.LISTS,
        (f"/create Clover: Pegasus, Scout, {stable.PLAIN}", f"/create Moss: Guard, {stable.PLAIN}", "/npc Wolf: hp 30"),
        ponies.SCRIPT.command,
    ),
    "wasteland-d100": ("", (wasteland.EMBER, wasteland.MOSS, wasteland.RAIDER), wastes.SCRIPT.command),
    "mouse-guard": (
        "",
        (f"/create Ember: {patrol.EMBER}", f"/create Moss: {patrol.MOSS}", "/npc Owl: nature 5"),
        lambda chance, is_gm: mice.filled(chance, mice.THE_GMS if is_gm else mice.ANYONES),
    ),
}
RULESETS = (*hidden.RULESETS, *CAMPAIGNS)
NEWCOMERS = ("Zoe", "Yan", "Xia", "Wyn")
CO_GMS = ("Rook", "Sage")
# What tests/released/changed_reader.py reads otherwise is among these.
POSTS = (
    "[b]Vote: {}[/b]|/vote {}|/vote {}|/vote {}|[b]Lynch {}[/b]|/unvote|/nominate {}|/vote Sparky|/vote somepony"
    "|J'accuse {}|J'accuse {}|Good morning.|/count|@mod help|/in|confirm"
)
TALK = "Good morning.|I wait.|<<1d6>>|/roll 1d4 in jest|@mod help|/in"


def begin(rules, seed, database=None):
    chance = random.Random(seed)
    if rules in CAMPAIGNS:
        more, posts, _ = CAMPAIGNS[rules]
        toml = f'ruleset = "{rules}"\nplayers = ["Ann", "Ben", "Cat"]\n{more}'
    else:
        posts = ()
        toml = hidden.random_other_file(chance, rules) if rules in hidden.MORE_ROLES else hidden.random_file(chance)
        toml = f"confirmations = {chance.choice([0, 0, 2])}\n{toml}"
    table = Table(f'gm = "Quill"\n{toml}', database=database, secret=f"secret {seed}")
    for author, text in zip(("Ann", "Ben", "Quill"), posts, strict=False):
        table.post(author, text)
    return table


class RandomPlay:
    def __init__(self, game, clock, seed):
        self.game, self.clock, self.chance = game, clock, random.Random(seed)
        self.seed, self.entries = seed, []
        self.campaign = CAMPAIGNS.get(game.view().ruleset)

    def play(self, moves):
        weights = {self.write: 60, self.write_late: 8, self.undo: 7, self.act: 8, self.send: 12, self.close: 5}
        for move in self.chance.choices(list(weights), list(weights.values()), k=moves):
            self.clock.wait(minutes=self.chance.choice([1, 1, 5, 90]))
            try:
                move()
            except RefereeError as error:  # a refusal is as good an answer as any, unless it is referee's own fault
                if any(sign in str(error) for sign in ("wording", "cannot be filled in", "damaged", "read back")):
                    raise
        return self

    def write(self, ago=0):
        seen, chance = self.game.view("gm"), self.chance
        seat = chance.randrange(len(seen.seats))
        author = seen.seats[seat].name if chance.random() < 0.93 else chance.choice([*NEWCOMERS, *CO_GMS])
        if self.campaign:
            author = "Quill" if chance.random() < 0.35 else author
            channel, text = "inbox" if chance.random() < 0.15 else "thread", self._command(author == "Quill")
        elif chance.random() < (0.15 if seen.phase.kind in ("day", "nominations", "confirmation") else 0.85):
            channel, text = chance.choice(["inbox"] * 9 + ["chat"]), self._order(seen, seat)
        else:
            channel, text = "thread", chance.choice(POSTS.split("|")).format(chance.choice(seen.seats[:3]).name)
        number = f"{self.seed}/{int(self.clock.now.timestamp()) // 60}"
        if chance.random() < 0.05:
            self._note(self.game.submit(seat, text))
        else:
            message = Message(channel, author, text, id=number, time=self.clock.now - timedelta(minutes=ago))
            self._note(self.game.feed([message]))

    def write_late(self):
        self.write(ago=self.chance.choice([3, 30, 300, 3000]))

    def undo(self):
        chance, game = self.chance, self.game
        entry = chance.choice([*self.entries[-12:], *(each.entry for each in game.inbox()[-2:]), 1])
        later = self.clock.now + timedelta(hours=9)
        chance.choice(
            [
                lambda: game.void(entry, anyway=True),
                lambda: game.void(entry, anyway=True),
                lambda: game.admit(entry, anyway=True),
                lambda: game.rule(entry, self._words(), anyway=True),
                lambda: game.reopen(until=chance.choice([None, later]), anyway=True),
            ]
        )()

    def act(self):
        chance, seen = self.chance, self.game.view("gm")
        seat, name = chance.randrange(len(seen.seats)), chance.choice(NEWCOMERS)
        any_game = [
            acts.GmReplacedPlayer(seat, name),
            acts.GmRenamedPlayer(seat, name),
            acts.GmSetAlias(seat, "Sparky"),
            acts.GmNamedGms(("Quill", *chance.sample(CO_GMS, chance.randrange(3)))),
            acts.GmEnteredMessage(seat, self._words()),
            acts.GmMovedDeadline(seen.phase.number, self.clock.now + timedelta(hours=3)),
            chance.choice([acts.GmPausedClock(), acts.GmResumedClock(), acts.GmResumedClock()]),
        ]
        if self.campaign:
            own = [acts.GmSignedUp(name), GmGaveCommand(f"/join {name}"), GmGaveCommand(self._command(True))]
        else:
            own = [GmRemovedPlayer(seat), GmRestoredUse(seat)]
        earlier = self.clock.now - timedelta(minutes=20) if chance.random() < 0.2 else None
        self._note(self.game.at(earlier).act(chance.choice([*any_game, *own])))

    def send(self):
        self.game.mark_sent(*(letter.reference for letter in self.game.outbox()))

    def close(self):
        self.send()
        if (deadline := self.game.view().phase.deadline) and self.chance.random() < 0.7:
            self.clock.now = max(self.clock.now, deadline + timedelta(minutes=1))
        self.game.close(early=True)

    def finish(self):
        with suppress(RefereeError):  # it may be over already
            self.game.act(acts.GmDeclaredEnding((0,)))
        self.send()

    def _command(self, is_gm):
        if is_gm and self.chance.random() < 0.1:
            return f"/join {self.chance.choice(NEWCOMERS)}"
        return (
            self.chance.choice(TALK.split("|")) if self.chance.random() < 0.2 else self.campaign[2](self.chance, is_gm)
        )

    def _order(self, seen, seat):
        chance, powers = self.chance, seen.board.cards[seat].powers
        if not powers or chance.random() < 0.15:
            return chance.choice(hidden.NOISE)
        syntax = chance.choice(powers).ability.syntax
        order = (
            syntax.replace("X", "{}").replace("Y", "{}").format(*(each.name for each in chance.sample(seen.seats, 2)))
        )
        return chance.choice(["{}", "{}", "{}", "{} please", "Psst~ not not {}", "{}\nwill: So long."]).format(order)

    def _words(self):
        return self._command(False) if self.campaign else f"vote {self.chance.choice(self.game.view().seats).name}"

    def _note(self, receipt):
        self.entries += [each.entry for each in receipt.fed if each.entry]
        self.entries += [step[0].event.input for step in receipt.steps[-1:] if step[0].topic == "input_decided"]


def played(rules, seed, moves, database=None):
    table = begin(rules, seed, database)
    return RandomPlay(table.game, table.clock, seed).play(moves)


def freeze(game, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(lzma.compress(b"".join(line + b"\n" for line in game.lines())))


if __name__ == "__main__":
    for name in RULESETS:
        freeze(played(name, 1, 150).game, Path(sys.argv[1], f"{name}.jsonl.xz"))
