"""`referee serve`, in a process that tells a pipe what it is doing.

Only one other thing is changed: these games are short, so it takes snapshots sooner, and restarts from them.
"""

import os
import sys
from collections.abc import Callable
from functools import wraps
from multiprocessing.connection import Connection
from pathlib import Path

from referee.app import Game, snapshots
from referee.cli import main
from referee.forums import Forum, Presence
from referee.log.store import Store
from referee.service.delivery import Delivery

# A byte is written as each of these begins, and its lower case as it ends.
WORK = {
    b"C": ("committing", [(Store, "append"), (Store, "replace_snapshot")]),
    b"S": ("sending", [(Delivery, "deliver"), (Forum, "lock")]),
    b"L": ("looking for a letter in doubt", [(Delivery, "look_for")]),
    b"D": ("deciding", [(Game, "feed")]),
    b"R": ("reading", [(Forum, "read_thread"), (Forum, "read_conversations")]),
}
FOUND = b"!"  # a letter that was in doubt had arrived


def serve(folder: Path, environment: dict[str, str], output: Path, pipe: Connection) -> None:
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    with output.open("a") as log:
        for stream in (sys.stdout, sys.stderr):
            os.dup2(log.fileno(), stream.fileno())
    for sign, (_, methods) in WORK.items():
        for kind, name in methods:
            setattr(kind, name, _told(getattr(kind, name), sign, pipe.fileno()))
    snapshots.FIRST_AT, snapshots.EVERY = 150, 50
    sys.argv = ["referee", "serve", "--no-console"]
    main()


def _told(method: Callable, sign: bytes, pipe: int) -> Callable:
    @wraps(method)
    def telling(*arguments, **options):
        os.write(pipe, sign)
        try:
            result = method(*arguments, **options)
        finally:
            os.write(pipe, sign.lower())
        if getattr(result, "presence", None) == Presence.FOUND:
            os.write(pipe, FOUND)
        return result

    return telling
