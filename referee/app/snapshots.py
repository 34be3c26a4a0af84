"""Keeps a long game's projections in the database, so that opening it costs the same however long it is.

A snapshot is a cache. One that is damaged, is of another log or was made by other code is passed over.
"""

import pickle
import zlib
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

import msgspec

from referee.app import code_digest
from referee.app.projections import Projections
from referee.app.rulesets import load
from referee.errors import RefereeError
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
    """The projections, folded on from the game's snapshot, if it has one that fits."""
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
        snapshot = _Snapshot(
            code_digest.for_ruleset(history.rules.name), position, history.head, zlib.crc32(packed), packed
        )
        store.replace_snapshot(game, position, msgspec.msgpack.encode(snapshot))


def _restored(store: "Store", game: str, stored: bytes) -> Projections | None:
    snapshot = msgspec.msgpack.decode(stored, type=_Snapshot)
    rules = load(store.read(game, 0, 1)).rules
    heads = [entry.hash for entry in store.read(game, snapshot.position - 1, 1)]
    fits = snapshot.code == code_digest.for_ruleset(rules.name) and [snapshot.head] == heads
    if not fits or snapshot.checksum != zlib.crc32(snapshot.packed):
        return None
    records = StoredRecords(game, partial(store.read, game), snapshot.position, snapshot.head)
    projections: Projections = unpack(snapshot.packed, {"rules": rules, "records": records})
    # Here, so that a snapshot which cannot go on is passed over, and is never taken for damage to the log.
    projections.history.take(store.read(game, snapshot.position))
    _ = projections.history.state
    return projections
