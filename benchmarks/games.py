"""Made-up games and posts, the same in every run."""

import json
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta
from itertools import count
from random import Random

from referee.app import Game, Message, Referee
from referee.app.rulesets import settings_from
from referee.game.settings import Settings
from referee.reading.tables import Table

START = datetime(2020, 1, 1, tzinfo=UTC)
CAST = {
    "Ann": "goon",
    "Ben": "goon",
    "Cat": "goon",
    "Dan": "roleblocker",
    "Eve": "doctor",
    "Fay": "cop",
    "Gus": "bus-driver",
    **dict.fromkeys(("Hal", "Ivy", "Jon", "Kim", "Lou", "Max"), "townie"),
}
PLAYERS = list(CAST)
_ORDERS = {"goon": "kill {}", "roleblocker": "block {}", "doctor": "protect {}", "cop": "check {}"}
_ORDERS |= {"bus-driver": "swap {} and {}"}
_TALK = "the town thinks that this vote has been rather quiet since yesterday and I wonder why nobody minds"


def game_file(day: str = "48h", thread: str = "") -> str:
    """Classic Mafia for 13. No majority ends a day, so that it can be as long as a row needs."""
    roles = ", ".join(f'{name} = "{role}"' for name, role in CAST.items())
    return f"""
        ruleset = "classic"
        gm = "Quill"
        players = {{ {roles} }}
        phases.day = "{day}"
        house_rules = {{ majority = false, at_deadline = "plurality", tie = "first" }}
        {f'service = {{ forum = "home", thread = {thread} }}' if thread else ""}
    """


def settings(name: str, toml: str) -> Settings:
    return settings_from(Table.parse(toml, name), name)


def talk(lot: Random) -> str:
    """From 10 to 190 words. One post in four starts with a quote."""
    words = _TALK.split()
    quote = f'[quote="{lot.choice(PLAYERS)}"]{" ".join(lot.choices(words, k=30))}[/quote]\n' * (lot.random() < 0.25)
    return quote + " ".join(lot.choices(words, k=lot.randint(10, 190)))


def vote(lot: Random, living: Sequence[str] = PLAYERS) -> str:
    return f"{talk(lot)} 🐴\n[b]Vote: {lot.choice(living)}[/b]"


def day_posts(lot: Random, number: int, living: Sequence[str] = PLAYERS) -> Iterator[tuple[str, str]]:
    """Each post's author and text. Every tenth votes."""
    for post in range(1, number + 1):
        yield lot.choice(living), talk(lot) if post % 10 else vote(lot, living)


def as_jsonl(posts: Iterator[tuple[str, str]]) -> str:
    """A post a minute."""
    return "\n".join(
        json.dumps({"id": post, "author": author, "time": (START + timedelta(minutes=post)).isoformat(), "text": text})
        for post, (author, text) in enumerate(posts, 1)
    )


def send_all(game: Game) -> None:
    while letters := game.outbox():
        game.mark_sent(*(letter.reference for letter in letters))


def play(referee: Referee, name: str, lot: Random, posts_a_day: int) -> Game:
    """A whole game, with its letters sent."""
    now, ids = START, count(1)
    game = referee.open(settings(name, game_file()), start=True, at=now, secret=name)
    send_all(game.at(now))
    while not (seen := game.view()).ending:
        living = [PLAYERS[seat] for seat in seen.board.living]
        by_day = seen.phase.kind == "day"
        said = day_posts(lot, posts_a_day, living) if by_day else _orders(lot, living)
        channel = "thread" if by_day else "inbox"
        messages = [
            Message(channel, author, text, id=str(next(ids)), time=now + timedelta(minutes=minute))
            for minute, (author, text) in enumerate(said, 1)
        ]
        now = seen.phase.deadline + timedelta(minutes=1)
        game.at(now).feed(messages)
        game.at(now).close()
        send_all(game.at(now))
    return game


def _orders(lot: Random, living: Sequence[str]) -> Iterator[tuple[str, str]]:
    for name in living:
        if order := _ORDERS.get(CAST[name]):
            yield name, order.format(*lot.choices([other for other in living if CAST[other] != CAST[name]], k=2))
