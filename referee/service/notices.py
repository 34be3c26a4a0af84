"""The letters that no outcome calls for: counts, reminders and word of the chats. Each is written once."""

from itertools import takewhile
from typing import Any

from referee.app import letters
from referee.app.desk import Desk
from referee.app.post_office import queue, reader
from referee.forums import Post
from referee.game import outcomes as o
from referee.game.outbox import CHAT_PREFIX, Address, LetterQueued
from referee.log.record import Record
from referee.reading.message import THREAD


def write_due(desk: Desk) -> None:
    if not desk.state.seats or desk.state.ending:
        return
    if not letters.reports(desk) and desk.dealings.service.chats:
        _keep_chats(desk)  # not before the report is out, since a new member of a chat is news
    phase = desk.state.phase
    if phase.deadline and desk.now < phase.deadline and not phase.cut_short:
        _remind(desk)
    if not phase.cut_short:
        _count(desk)


def ask_which_game(desk: Desk, post: Post) -> None:
    if (seat := desk.state.seat_of(post.author.name)) is not None:
        _write(desk, seat, "which_game", f"which-game/{post.id}", sent=post.time)


def chat_seats(desk: Desk, to: str) -> tuple[int, ...]:
    return desk.history.rules.chats(desk.state).get(to.removeprefix(CHAT_PREFIX), ())


def _keep_chats(desk: Desk) -> None:
    """Each change of members is a letter to the chat. Sending it is what sets them."""
    outbox = desk.outbox
    for name, seats in desk.history.rules.chats(desk.state).items():
        to, kind = f"{CHAT_PREFIX}{name}", name.partition("/")[0]
        last = outbox.letters.get(outbox.latest.get(to, ""))
        members = "/".join(f"{seat}.{len(desk.state.seats[seat].replaced)}" for seat in seats)
        changed = not last.queued.occasion.endswith(f" {members}") if last else len(seats) > 1
        if changed:
            _write(desk, to, "chat", f"{to}/{outbox.counts[to]} {members}", kind=kind, seats=seats)


def _remind(desk: Desk) -> None:
    phase = desk.state.phase
    assert phase.deadline
    began = phase.running_since or phase.opened
    # After an outage only the latest reminder is worth sending.
    times = [at for lead in desk.dealings.service.remind if began < (at := phase.deadline - lead) <= desk.now]
    occasion = f"reminder/{phase.number}/{max(times).isoformat()}" if times else ""
    if occasion and occasion not in desk.outbox.occasions:
        _write(desk, THREAD, "reminder", occasion)
        for seat in desk.history.rules.to_remind(desk.state):
            _write(desk, seat, "reminder", f"{occasion}/{seat}")


def _count(desk: Desk) -> None:
    since = [record.event for record in takewhile(_is_since_last_count, reversed(desk.history.records))]
    posts = {event.input for event in since if isinstance(event, o.InputDecided) and event.public}
    every = desk.dealings.service.count_every if desk.history.rules.is_counting(desk.state) else 0
    if any(isinstance(event, o.CountRequested) for event in since) or 0 < every <= len(posts):
        _write(desk, THREAD, "count", f"count/{len(desk.history.records)}")


def _is_since_last_count(record: Record[Any]) -> bool:
    event = record.event
    counted = isinstance(event, LetterQueued) and event.occasion.startswith("count/")
    return not counted and not isinstance(event, o.PhaseOpened)


def _write(desk: Desk, to: Address, template: str, occasion: str, **values: Any) -> None:
    if occasion not in desk.outbox.occasions:
        seen = desk.view(reader(to))
        subject = desk.page(seen, "plain").line(f"subjects.{template}", **values)
        queue(desk, to, subject, desk.page(seen, now=desk.now).render(template, **values), occasion=occasion)
