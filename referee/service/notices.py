"""The letters that no outcome calls for: counts, reminders and the like. Each is written once."""

from typing import Any

from referee.app import threads
from referee.app.desk import Desk
from referee.app.drafts import reader
from referee.app.posting import queue
from referee.forums import Post
from referee.game import outcomes as o
from referee.game.outbox import Address, LetterWithdrawn
from referee.log.record import GM
from referee.reading.message import THREAD
from referee.service.accounts import known_as
from referee.service.routing import WHICH_GAME


def write_due(desk: Desk) -> None:
    drop_stale(desk)
    phase = desk.state.phase
    if desk.state.seats and not desk.state.ending and not phase.is_due(desk.now):
        _remind(desk)
        _count(desk)


def ask_which_game(desk: Desk, post: Post) -> None:
    author = known_as(desk, post.author)
    to: Address | None = GM if desk.state.settings.is_gm(author) else desk.state.seat_of(author)
    if to is not None:
        write(desk, to, "which_game", f"{WHICH_GAME}{post.id}", sent=post.time, game=desk.state.settings.name)


def drop_stale(desk: Desk) -> None:
    """A count or a reminder that an outage kept back past the deadline would only mislead."""
    phase = desk.state.phase
    for letter in desk.outbox.unsent():
        stale = letter.written < phase.opened or phase.is_due(desk.now)
        if stale and letter.queued.occasion.startswith(("count/", "reminder/")) and not letter.may_be_read:
            desk.write(LetterWithdrawn(letter.reference))


def _remind(desk: Desk) -> None:
    phase = desk.state.phase
    if phase.deadline is None:
        return
    began = phase.running_since or phase.opened
    # After an outage only the latest reminder is worth sending.
    times = [at for lead in desk.dealings.service.remind if began < (at := phase.deadline - lead) <= desk.now]
    occasion = f"reminder/{phase.number}/{max(times).isoformat()}" if times else ""
    if occasion and occasion not in desk.outbox.occasions:
        write(desk, THREAD, "reminder", occasion)
        for seat in desk.history.rules.to_remind(desk.state):
            write(desk, seat, "reminder", f"{occasion}/{seat}")


def _count(desk: Desk) -> None:
    history, since = desk.history, desk.dealings.counted_to
    asked = {threads.of_step(history, each.causes[0]) for each in history.every(o.CountRequested, after=since)}
    for thread in sorted(asked) or ([threads.of_step(history, None)] if _is_time_to_count(desk) else []):
        write(desk, THREAD, "count", f"count/{len(history.records)}", thread)


def _is_time_to_count(desk: Desk) -> bool:
    every = desk.dealings.service.count_every
    if not (every and desk.history.rules.is_counting(desk.state)):
        return False
    decided = desk.history.every(o.InputDecided, after=desk.dealings.counted_to)
    return len({each.event.input for each in decided if each.event.public}) >= every


def write(desk: Desk, to: Address, template: str, occasion: str, thread: str | None = None, **values: Any) -> None:
    if occasion not in desk.outbox.occasions:
        seen = desk.view(reader(to))
        subject = desk.page(seen, "plain").line(f"subjects.{template}", **values)
        queue(desk, to, subject, desk.page(seen, now=desk.now).render(template, **values), thread, occasion=occasion)
