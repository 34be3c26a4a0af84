"""How the games in games/edition-1 were played. It was run in a checkout of version 1.0.0, and is never run again."""

import lzma
import sqlite3
import sys
from contextlib import closing
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from referee.app import Message
from referee.game import acts
from tests.campaign import Campaign
from tests.properties.any_game import RULESETS, freeze, played
from tests.table import only

CAST = "Ann goon, Ben doctor, Cat cop, Dan townie, Eve townie"


def chatty_day():
    """Post 5 is void, and post 9 is held. Posts 10 and 11 wait for a night that has not been read to its end."""
    game = only(CAST, first="day", ruleset="classic")
    game.vote("Ann", "Ben")
    for author in ("Ben", "Cat", "Dan"):
        game.post(author, "J'accuse Ann")
    game.post("Eve", "[b]Lynch Dan[/b]")
    game.game.void(game.game.entry("thread", "5"))
    game.game.act(acts.GmSetAlias(4, "Sparky"))
    game.vote("Ben", "Sparky")
    game.post("Cat", "[b]Lynch Eve[/b]")
    game.post("Dan", "/vote somepony")
    late = game.message("thread", "Ann", "[b]Lynch Cat[/b]")
    game.play()
    game.game.feed([late])
    game.clock.now = game.game.view().phase.deadline + timedelta(minutes=1)
    game.post("Ben", "J'accuse Eve")
    game.post("Cat", "[b]Lynch Eve[/b]")
    return game.game


def night_of_orders():
    game = only(CAST, ruleset="classic")
    for author, text in (("Dan", "pass"), ("Ann", "kill Dan please"), ("Ben", "Psst~ not not protect Dan")):
        game.pm(author, text)
    game.pm("Cat", "check Ann please\nwill: It was Ann.")
    return game.game


def table_talk():
    game = Campaign()
    for text in (
        "/roll 1d4",
        "<<1d6>>",
        "/roll 1d4 in jest",
        "/rol 1d8",
        "/help",
        "/roll 4d6 /spend 1 luck /rolls 1d6",
    ):
        game.post("Ann", text)
    game.send()
    return game.game


def held_talk_at_the_end():
    """Version 1.0.0 called this tampered."""
    game = Campaign()
    game.post("Ann", "/create Ember: hp 9")
    talk = Message("thread", "Ann", "Ember looks around.", id="50", time=game.clock.now + timedelta(minutes=25))
    game.clock.wait(minutes=55)
    game.post("Quill", "/round")
    game.game.feed([talk])
    game.clock.wait(minutes=5)
    game.game.act(acts.GmDeclaredEnding(()))
    game.clock.wait(minutes=5)
    game.send()
    return game.game


def damaged_campaign():
    """Version 1.0.0 could neither open nor export this, so it is kept as a database."""
    with TemporaryDirectory() as folder:
        game = Campaign("wasteland-d100", database=Path(folder, "referee.db"))
        game.post("Ann", "/attributes")
        game.post("Ann", "/create Ember: unicorn, caster int, virtue Honesty, str 1, int 1, agi 1, wis 1, per 1")
        with closing(sqlite3.connect(Path(folder, "referee.db"))) as database:
            return "\n".join(database.iterdump())


if __name__ == "__main__":
    into = Path(sys.argv[1])
    for play in (chatty_day, night_of_orders, table_talk, held_talk_at_the_end):
        freeze(play(), into / f"{play.__name__.replace('_', '-')}.jsonl.xz")
    (into / "damaged-campaign.sql.xz").write_bytes(lzma.compress(damaged_campaign().encode()))
    for name in RULESETS:
        freeze(played(name, 1, 150).game, into / f"{name}.jsonl.xz")
        finished = played(name, 3, 60)
        finished.finish()
        freeze(finished.game, into / f"{name}-finished.jsonl.xz")
