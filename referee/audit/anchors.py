"""Holds the log to the fingerprints and the commitment that were posted in the thread."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from referee.app.read_model import ReadModel
from referee.audit.fault import Fault
from referee.audit.integrity import FINGERPRINT
from referee.dice.draws import fingerprint
from referee.game.outbox import PUBLIC, LetterQueued
from referee.reading.markup import read_spans
from referee.reading.message import THREAD, Message
from referee.reading.names import account
from referee.reading.spans import QUOTED, text_of

_REFERENCE = re.compile(r"\b[0-9a-f]{10}\b")
_HASH = re.compile(r"\b[0-9a-f]{64}\b")


class Posted(NamedTuple):
    """A post in the saved thread, and the marks in it. What it quotes is left out."""

    message: Message
    references: list[str]
    fingerprints: list[str]
    hashes: list[str]


class Anchors(NamedTuple):
    matched: int = 0
    through: int = 0  # the last event that a posted fingerprint pins
    committed: bool = False  # the commitment is in the thread
    reports: Sequence[Posted] = ()  # the posts of the referee's own accounts
    fault: Fault | None = None


def anchor(model: ReadModel, thread: Sequence[Message]) -> Anchors:
    history = model.history
    letters = [record for record in history.records if isinstance(record.event, LetterQueued)]
    pins = {
        fingerprint(history.secret, each.previous): each.position - 1 for each in letters if each.event.to == THREAD
    }
    references = {each.event.reference: each.position for each in letters if each.event.to in PUBLIC}
    posts = [_posted(message) for message in thread]
    reports = _reports(model, posts, {*pins, *references})
    matched = {mark for post in reports for mark in post.fingerprints if mark in pins}
    through = max((pins[mark] for mark in matched), default=0)
    others = {found for each in letters if each.event.to == THREAD for found in _HASH.findall(each.event.body)}
    others = (others | {history.secret}) - {history.state.commitment}  # such as a chapter's, or one in a will
    hashes = {each for post in reports if post.references for each in post.hashes} - others
    committed = history.state.commitment in hashes
    # With no report at all, the log may name the wrong GM and have another secret too.
    outsiders = (post for post in posts if model.state.seat_of(post.message.author) is None)
    strays = [(post, mark) for post in reports or outsiders for mark in post.fingerprints if mark not in pins]
    fault = None
    if hashes and not committed:
        fault = Fault(
            3, "the commitment is not the one in the thread: the secret was changed, or this is another game's thread"
        )
    elif strays:
        fault = _stray(*strays[0], references, through, len(history.records))
    return Anchors(len(matched), through, committed, reports, fault)


def _label(message: Message) -> str:
    return f"post #{message.id}" if message.id else f"a post by {message.author}"


def _posted(message: Message) -> Posted:
    text = text_of(read_spans(message.text, message.markup), QUOTED)
    return Posted(message, _REFERENCE.findall(text), FINGERPRINT.findall(text), _HASH.findall(text))


def _reports(model: ReadModel, posts: Sequence[Posted], known: set[str]) -> list[Posted]:
    """Anyone can type a false fingerprint. So only the GMs' count, and those of whoever first posted a true mark.

    No one can make a true mark without the secret, and the log's own list of GMs may be part of a forgery.
    """
    voices = {account(name) for name in model.state.settings.gms}
    unseen = set(known)
    for post in posts:
        if marks := unseen.intersection([*post.references, *post.fingerprints]):
            unseen -= marks
            if model.state.seat_of(post.message.author) is None:
                voices.add(account(post.message.author))
    return [post for post in posts if account(post.message.author) in voices]


def _stray(post: Posted, mark: str, references: dict[str, int], through: int, last: int) -> Fault:
    """A fingerprint tells that the log has changed, and the ones around it tell where."""
    shown = f"{_label(post.message)} has the fingerprint {mark}"
    letter = next((references[each] for each in post.references if each in references), 0)
    if letter > through + 1:
        return Fault(through + 1, f"{shown}, so something from here to event {letter - 1} has been changed since")
    if letter:
        return Fault(letter, f"{shown}, which is not that of the log before this letter")
    if not through:
        return Fault(1, f"{shown}, and no fingerprint in the thread is this log's: it is another game's, or rewritten")
    return Fault(
        through + 1,
        f"{shown}, and the log has no such report: it was cut short at event {last}, or rewritten from here on",
    )
