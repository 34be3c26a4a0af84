"""Finds a sender's messages by their words."""

from collections.abc import MutableMapping
from typing import Any
from zlib import crc32

from referee.game import likeness
from referee.game.inputs import MessageReceived
from referee.game.keys import Sender, sender_of
from referee.log.packed import packed_dict
from referee.log.packing import Packable
from referee.log.record import Record
from referee.reading.message import Message


class WordIndex(Packable):
    """A projection of the log. It is apart from `Keys` since it reads every message, and few commands need it."""

    def __init__(self) -> None:
        self._positions: MutableMapping[tuple[Sender, int], list[int]] = {}

    def compact(self) -> None:
        self._positions = packed_dict(self._positions)

    def note(self, record: Record[Any]) -> None:
        if isinstance(record.event, MessageReceived):
            self._positions.setdefault(_key(record.event.message), []).append(record.position)

    def perhaps_like(self, message: Message) -> list[int]:
        """Oldest first. All that have its words are among them."""
        return self._positions.get(_key(message), [])


def _key(message: Message) -> tuple[Sender, int]:
    return sender_of(message), crc32(likeness.ink(message).encode())
