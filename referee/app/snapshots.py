"""Keeps a long game's projections in the database, so that opening it costs the same however long it is.

A snapshot is a cache. One that is damaged, is of another log or was made by other code is passed over.
"""

import os
import pickle
import sys
import zlib
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, partial
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec

from referee.app.projections import Projections
from referee.app.rulesets import installed, load
from referee.errors import RefereeError
from referee.game.ruleset import Ruleset
from referee.log.packing import pack, unpack
from referee.log.records import StoredRecords

if TYPE_CHECKING:
    from referee.log.store import Store

FIRST_AT = 1_000  # records: a shorter log is quickly read from its start
EVERY = 250  # records


class _Snapshot(msgspec.Struct):
    code: str
    position: int
    head: str
    checksum: int
    packed: bytes


def restored(store: "Store", game: str) -> Projections | None:
    """The projections as they were at the game's snapshot, if it has one that fits."""
    try:
        return _restored(store, game, stored) if (stored := store.snapshot(game)) else None
    except Exception:  # bad bytes can raise anything, and a fault of the log itself comes up again when that is read
        return None


def keep_current(store: "Store", game: str, projections: Projections) -> None:
    """Call it only when all of the history has been stored."""
    history = projections.history
    position = len(history.records)
    if position < max(FIRST_AT, projections.snapshot_at + EVERY) or history.state.ending or not store.takes_snapshots:
        return
    projections.snapshot_at = position  # even if it fails, or it would be tried again at every look
    with suppress(RefereeError, pickle.PicklingError):  # the game does not need it
        projections.compact_onto(StoredRecords(game, partial(store.read, game), position, history.head))
        packed = pack(projections, {"rules": history.rules, "records": history.records})
        snapshot = _Snapshot(_code_of(history.rules), position, history.head, zlib.crc32(packed), packed)
        store.replace_snapshot(game, position, msgspec.msgpack.encode(snapshot))


def _restored(store: "Store", game: str, stored: bytes) -> Projections | None:
    snapshot = msgspec.msgpack.decode(stored, type=_Snapshot)
    rules = load(store.read(game, 0, 1)).rules
    heads = [entry.hash for entry in store.read(game, snapshot.position - 1, 1)]
    if (snapshot.code, [snapshot.head], snapshot.checksum) != (_code_of(rules), heads, zlib.crc32(snapshot.packed)):
        return None
    records = StoredRecords(game, partial(store.read, game), snapshot.position, snapshot.head)
    projections: Projections = unpack(snapshot.packed, {"rules": rules, "records": records})
    return projections


def _code_of(rules: Ruleset[Any]) -> str:
    packages = {"referee", installed()[rules.name].module.partition(".")[0]}
    return "/".join(map(_digest_of, sorted(packages)))


@cache
def _digest_of(package: str) -> str:
    """Of the names and sizes of its files, since a checkout can change with no new version number."""
    module = sys.modules[package]
    if not hasattr(module, "__path__"):
        return str(Path(module.__file__ or "").stat().st_size)
    sizes = [each for folder in module.__path__ for each in _sizes(folder)]
    return sha256(repr(sorted(sizes)).encode()).hexdigest()


def _sizes(folder: str) -> Iterator[tuple[str, int]]:
    for entry in os.scandir(folder):
        if entry.name.endswith((".py", ".toml")):
            yield entry.name, entry.stat().st_size
        elif entry.is_dir() and not entry.name.startswith(("_", ".")):
            yield from _sizes(entry.path)
