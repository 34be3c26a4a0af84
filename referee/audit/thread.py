"""Compares a saved thread with the posts in the log. A difference proves nothing, since posts can be edited."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple

from msgspec.structs import replace

from referee.app.read_model import ReadModel
from referee.audit.anchors import Posted
from referee.audit.notes import Note, noted
from referee.audit.steps import opening_state, played_steps
from referee.audit.wording import change
from referee.game import interpret
from referee.game.decide import decide
from referee.game.inputs import MessageDeleted, MessageEdited, MessageReceived
from referee.game.outcomes import Outcome
from referee.game.ruleset import Turn
from referee.game.state import State
from referee.log.record import EVERYONE, Record
from referee.reading.markup import read_spans
from referee.reading.message import THREAD, Message
from referee.reading.names import account
from referee.reading.spans import QUOTED, text_of, visible
from referee.reports.page import Page

_LEFTOVER_TAG = re.compile(r"\[/?(?:list|\*)\]", re.IGNORECASE)
_SAME_TIME = timedelta(minutes=1)  # a page may show only the minute


class _Pair(NamedTuple):
    at: datetime
    saved: Message
    logged: Record[Any] | None


def differences(model: ReadModel, page: Page, thread: Sequence[Message], reports: Sequence[Posted]) -> Iterator[Note]:
    yield from _misposted(model, page, reports)
    pairs = list(_paired(model, thread))
    edits = {record.event.input: record.event.message for record in _records(model, MessageEdited)}
    for pair, state in _with_states(model, pairs):
        if pair.logged is None:
            if outcomes := _public_outcomes(model, state, pair.saved, pair.at):
                lines = [
                    page.line(key, event=each) for each in outcomes if page.can_say(key := f"explain.{each.topic}")
                ]
                yield noted(page, None, "not-logged", message=pair.saved, lines=lines)
        elif note := _compared(model, page, state, pair.saved, pair.logged, edits.get(pair.logged.position)):
            yield note
    yield from _not_in_thread(model, page, pairs)


def _records(model: ReadModel, kind: type) -> Iterator[Record[Any]]:
    return (record for record in model.history.records if isinstance(record.event, kind))


def _posts(model: ReadModel) -> list[Record[Any]]:
    return [record for record in _records(model, MessageReceived) if record.event.message.channel == THREAD]


def _words(message: Message) -> list[str]:
    """What stays the same when a forum shows a post in another markup."""
    text = visible(text_of(read_spans(message.text, message.markup), QUOTED))
    return re.findall(r"[^\W_]+", _LEFTOVER_TAG.sub(" ", text))


def _paired(model: ReadModel, thread: Sequence[Message]) -> Iterator[_Pair]:
    """Each saved post with its logged one: by id, or else by author and words, as pages number posts in two ways."""
    posts = {record.position: record for record in _posts(model)}
    by_id: dict[tuple[str | None, str], list[Record[Any]]] = defaultdict(list)
    for each in reversed(posts.values()):
        by_id[each.event.message.id, account(each.event.message.author)].append(each)
    found: dict[int, Record[Any] | None] = {}
    # Each thread may have a #5 by one author, so those that agree the most are paired first.
    for least in (2, 1, 0) if model.keys.threads else (0,):
        for index, message in enumerate(thread):
            for each in by_id.get((message.id, account(message.author)), ()) if message.id else ():
                free = index not in found and each.position in posts
                if free and (not least or _agreement(message, each.event.message) >= least):
                    found[index] = posts.pop(each.position)
    by_words: dict[tuple[str, ...], list[Record[Any]]] = defaultdict(list)
    for each in reversed(posts.values()):
        by_words[account(each.event.message.author), *_words(each.event.message)].append(each)
    at = model.history[1].at
    for index, message in enumerate(thread):
        if index not in found:
            same = by_words.get((account(message.author), *_words(message))) if by_words else None
            found[index] = same.pop() if same else None
        record = found[index]
        at = record.at if record else (message.time or at).astimezone(UTC)
        yield _Pair(at, message, record)


def _agreement(saved: Message, logged: Message) -> int:
    same_time = saved.time and logged.time and abs(saved.time - logged.time) < _SAME_TIME
    return bool(same_time) + (_words(saved) == _words(logged))


def _with_states(model: ReadModel, pairs: Sequence[_Pair]) -> Iterator[tuple[_Pair, State[Any]]]:
    """Each post, with the game as it stood just before."""
    state, story = opening_state(model.history), played_steps(model.history)
    played = next(story, None)
    for pair in sorted(pairs, key=lambda pair: pair.at):
        while played and played.place.at < pair.at:
            state, played = played.after, next(story, None)
        yield pair, state


def _public_outcomes(model: ReadModel, state: State[Any], message: Message, at: datetime) -> list[Outcome]:
    turn = Turn(model.rules, state, at, 1, model.history.secret)
    given = MessageReceived(message)
    decide(turn, 0, given, interpret.read(turn.rules, state, given))
    return [fact.event for fact in turn.facts if fact.audience == EVERYONE]


def _compared(
    model: ReadModel, page: Page, state: State[Any], saved: Message, record: Record[Any], edited: Message | None
) -> Note | None:
    first: Message = record.event.message
    if saved.time and first.time and abs(saved.time - first.time) >= _SAME_TIME:
        return noted(page, record.position, "other-time", message=first, saved=saved.time)
    logged = edited or first  # an edit that the log knows of is listed already
    if (saved.text, saved.markup) == (logged.text, logged.markup):
        return None
    if _words(saved) != _words(logged):
        return noted(page, record.position, "other-text", message=first, **change(_words(logged), _words(saved)))
    # The words are the same, but bold or a strike may decide whether they vote.
    restyled = replace(logged, text=saved.text, markup=saved.markup)
    one, other = ([each.topic for each in _public_outcomes(model, state, it, record.at)] for it in (logged, restyled))
    return None if one == other else noted(page, record.position, "other-style", message=first)


def _not_in_thread(model: ReadModel, page: Page, pairs: Sequence[_Pair]) -> Iterator[Note]:
    """Posts that counted, from the stretch of time that the saved pages cover."""
    history = model.history
    accounted = {pair.logged.position for pair in pairs if pair.logged}
    accounted |= {record.event.input for record in _records(model, MessageDeleted)}
    first, last = min(pair.at for pair in pairs), max(pair.at for pair in pairs)
    counted = {step.input for step in history.steps if history.outcomes_of(step)}
    saved = {pair.logged.event.message.thread for pair in pairs if pair.logged}
    unsaved: dict[str, int] = {}  # the first such post of each thread that no page is of
    for record in _posts(model):
        message = record.event.message
        if record.position in counted and record.position not in accounted and first <= record.at <= last:
            if message.thread in saved or not model.keys.threads:
                yield noted(page, record.position, "not-in-thread", message=message)
            else:
                unsaved.setdefault(message.thread, record.position)
    yield from (noted(page, position, "thread-not-saved", thread=thread) for thread, position in unsaved.items())


def _misposted(model: ReadModel, page: Page, reports: Sequence[Posted]) -> Iterator[Note]:
    """A fingerprint pins the log up to its letter, but not the letter's own words."""
    letters, style = model.outbox.letters, model.state.settings.markup
    for post in reports:
        posted = [letters[each] for each in post.references if each in letters]
        words = _words(post.message) if posted else []
        for letter in posted:
            due = _words(Message(THREAD, "", letter.text, style))
            # A correction names other letters without being them, and the GM may post more around a letter.
            if _holds(words, _words(Message(THREAD, "", letter.queued.footer, style))) and not _holds(words, due):
                yield noted(page, None, "misposted", message=post.message, **change(due, words))


def _holds(words: Sequence[str], run: Sequence[str]) -> bool:
    return f" {' '.join(run)} " in f" {' '.join(words)} "
