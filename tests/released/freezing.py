"""Freezes the showcases in `events/`, and a database as this edition stores it. What an earlier edition froze stays."""

import json
import lzma
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from referee import bundled
from referee.app import Message, Referee, snapshots
from referee.app.connecting.forum_list import Login
from referee.app.rulesets import settings_from
from referee.audit.files import read_log
from referee.audit.report import audit
from referee.game.acts import GmDeclaredEnding
from referee.game.edition import EDITION
from referee.log.record import FORMAT, GM
from referee.log.tokens import Grant, tokens_in
from referee.reading.tables import Table
from referee.service.peers import Peers, Process
from tests.forums.standins.discourse import Discourse
from tests.released.showcases import SHOWCASES
from tests.table import Clock, game_file

LOGS = bundled.folder("events") / f"format-{FORMAT}" / "logs"
DATABASE = Path(__file__).with_name(f"database-{EDITION}.sql.xz")
CAST = "Ann goon, Ben doctor, Cat cop, Dan townie, Eve townie"


def freeze_logs():
    LOGS.mkdir(parents=True, exist_ok=True)
    for name, play in SHOWCASES.items():
        game, path = play().game, LOGS / f"{name}.jsonl"
        if path.exists() and audit(read_log(path)).editions[-1] != EDITION:
            path = LOGS / f"{name}-edition-{EDITION}.jsonl"
        path.write_bytes(b"".join(line + b"\n" for line in game.lines()))
        path.with_suffix(".view.json").write_bytes(msgspec.json.encode(game.view(GM)) + b"\n")


def freeze_database():
    """Its first line has the links, since a database holds only their hashes. They open nothing else."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "referee.db")
        links = _fill(path)
        with closing(sqlite3.connect(path)) as database:
            script = "\n".join([f"-- {json.dumps(links)}", *database.iterdump(), ""])
    DATABASE.write_bytes(lzma.compress(script.encode()))


def _fill(path):
    """A finished game, a running one, a link of each kind, a forum, and whatever is cached of them."""
    clock = Clock()
    with Referee(path, clock=clock) as referee, Discourse() as forum:
        over, fog = _start(referee, "over", "All Over"), _start(referee, "fog", "Fog")
        clock.wait(minutes=1)
        over.act(GmDeclaredEnding((0,)))
        _send(over)
        talk = (f"Thought {number}." for number in range(snapshots.FIRST_AT // 2))  # enough for a snapshot
        posts = enumerate(["[b]Vote: Ben[/b]", *talk], 2)
        fog.feed([Message("thread", "Ann", text, id=str(number), time=clock.now) for number, text in posts])
        fog.read()
        referee.forums().add(Login(forum.url, forum.engine, forum.account, forum.secret))
        referee.access.serve_at("https://referee.example")
        referee.summaries.listed(worded=True)
        peers = Peers(referee.services(), "0a1b2c3d", Process("a-host", 7))  # as a service that was killed leaves it
        peers.beat()
        referee.services().note_readings({"fog": int(clock.now.timestamp())})
        grants = (Grant("organiser"), Grant("gm", "fog", "Quill"), Grant("player", "fog"))
        return {grant.role: tokens_in(referee.access.link(grant)).pop() for grant in grants}


def _start(referee, name, title):
    toml = game_file(CAST, "day", f'title = "{title}"', "classic")
    game = referee.open(settings_from(Table.parse(toml, name), name), start=True, secret=f"the secret of {name}")
    _send(game)
    return game


def _send(game):
    while letters := game.outbox():
        game.mark_sent(*(letter.reference for letter in letters))


if __name__ == "__main__":
    freeze_logs()
    freeze_database()
