"""How a game is to be run unattended."""

from datetime import timedelta

import msgspec

from referee.reading.tables import Table
from referee.reading.times import read_length


class Service(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The [service] table of a game file. It names a forum, and never holds a credential."""

    forum: str = ""
    thread: str = ""
    approve: bool = False  # hold each report until the GM approves it
    lock: bool = True
    chats: bool = True
    count_every: int = 25  # posts; 0 for only on request
    remind: tuple[timedelta, ...] = (timedelta(hours=6),)  # this long before each deadline
    wait_for_gm: bool = True  # with no forum to read, a phase closes only on the GM's word (V3)

    @classmethod
    def read(cls, table: Table) -> "Service":
        usual = cls()
        table.allow(cls.__struct_fields__)
        forum, thread = table.get("forum", str, ""), str(table.values.get("thread", ""))
        if bool(forum) != (thread.isascii() and thread.isdecimal()) or (thread and not forum):
            raise table.mistake("thread", "a forum and a thread go together. Give the number in the thread's address.")
        switches = ("approve", "lock", "chats", "wait_for_gm")
        return cls(
            forum=forum,
            thread=thread,
            count_every=table.get("count_every", int, usual.count_every),
            remind=tuple(table.parsed("remind", text, read_length) for text in table.texts("remind", ["6h"])),
            **{name: table.get(name, bool, getattr(usual, name)) for name in switches},
        )
