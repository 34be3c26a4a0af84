"""How a game is to be run unattended."""

from datetime import timedelta

import msgspec

from referee.reading.lengths import read_length
from referee.reading.tables import Table

MAX_THREADS = 20  # beside the main one: each costs a request at every poll


class Service(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The [service] table of a game file. It names a forum, and never holds a credential."""

    forum: str = ""
    thread: str = ""
    threads: tuple[str, ...] = ()  # side threads
    approve: bool = False  # hold each report until the GM approves it
    lock: bool = True
    chats: bool = True
    count_every: int = 25  # posts; 0 for only on request
    remind: tuple[timedelta, ...] = (timedelta(hours=6),)  # this long before each deadline
    wait_for_gm: bool = True  # with no forum to read, a phase closes only on the GM's word (V3)
    clear_inbox: bool = False  # delete each PM from the account's inbox once it is in the log, where inboxes fill up

    @property
    def all_threads(self) -> tuple[str, ...]:
        return (self.thread, *self.threads) if self.forum else ()

    def place_for(self, thread: str) -> str:
        """Where a letter for this thread is posted: in the main one, if the game does not have it on the forum."""
        return thread if thread in self.threads else self.thread

    @classmethod
    def read(cls, table: Table) -> "Service":
        usual = cls()
        table.allow(cls.__struct_fields__)
        forum, thread = table.get("forum", str, ""), str(table.values.get("thread", ""))
        if bool(forum) != _is_number(thread) or (thread and not forum):
            raise table.mistake("thread", "a forum and a thread go together. Give the number in the thread's address.")
        thread = _plain(thread)
        switches = ("approve", "lock", "chats", "wait_for_gm", "clear_inbox")
        return cls(
            forum=forum,
            thread=thread,
            threads=_side_threads(table, thread),
            count_every=table.get("count_every", int, usual.count_every),
            remind=tuple(table.parsed("remind", text, read_length) for text in table.texts("remind", ["6h"])),
            **{name: table.get(name, bool, getattr(usual, name)) for name in switches},
        )


def _side_threads(table: Table, main: str) -> tuple[str, ...]:
    given = table.values.get("threads", [])
    numbers = [str(each) for each in (given if isinstance(given, list) else [given])]
    if numbers and not main:
        raise table.mistake("threads", "give `forum` and the main `thread` too.")
    if wrong := [each for each in numbers if not _is_number(each)]:
        raise table.mistake("threads", f"{wrong[0][:80]!r} is not the number in a thread's address.")
    sides = tuple(each for each in dict.fromkeys(map(_plain, numbers)) if each != main)
    if len(sides) > MAX_THREADS:
        raise table.mistake("threads", f"a game has at most {MAX_THREADS}. Take out those that are finished.")
    return sides


def _is_number(text: str) -> bool:
    return text.isascii() and text.isdecimal()


def _plain(number: str) -> str:
    return number.lstrip("0") or number
