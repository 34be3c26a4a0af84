"""Settles a game, and writes the letters that its outcomes call for, all in one commit."""

from collections.abc import Iterator, Sequence
from typing import Any

import msgspec

from referee.app.outbox import corrections, postscripts, quota_letters, retracting, rewording, stale
from referee.app.outbox.drafts import Draft, drafts_of
from referee.app.outbox.held import tell_of_held
from referee.app.outbox.queueing import keep_opening_post, post
from referee.app.receipt import Receipt
from referee.app.unit_of_work import UnitOfWork
from referee.game import outcomes as o
from referee.game.acts import GmRuledOnMessage
from referee.game.inputs import InputHeld
from referee.game.outbox import OPENING
from referee.game.settle import settle
from referee.log.record import Record


def dispatch(uow: UnitOfWork, receipt: Receipt) -> None:
    drafts: list[Draft] = []
    held: list[InputHeld] = []
    rewound = False
    repeats: set[bytes] = set()
    settled = len(receipt.steps)  # by an earlier dispatch in this commit
    phase_before = uow.state.phase.number
    for records in _settle_and_correct(uow):
        if isinstance(records[0].event, o.Rewound):
            rewound = True
            repeats |= _gists(uow.history.rewound)
            while drafts and drafts[-1].step >= records[0].event.to:
                drafts.pop()
        elif isinstance(records[0].event, InputHeld):
            held.append(records[0].event)
        elif isinstance(records[0].event, o.Outcome):
            receipt.steps.append(records)
            receipt.news += [] if repeats and _is_a_repeat(uow, records, repeats) else [records]
            drafts += drafts_of(uow, records)
    if uow.seating:
        retracting.follow_seats(uow, uow.seating, receipt)
    uow.seating = uow.state
    was_ahead = any(each in uow.history.undone for each in uow.history.holder_inputs)
    undone = retracting.undone_letters(uow) if rewound or was_ahead else {}
    drafts = retracting.not_yet_written(uow, drafts, undone)
    waiting = uow.outbox.unsent()
    retracting.take_back(uow, list(undone.values()), drafts, receipt)
    if OPENING not in uow.outbox.latest:
        keep_opening_post(uow, receipt)
    drafts.reverse()
    while drafts:  # each holds a view, which is let go as soon as its letter is written
        receipt.queued.append(post(uow, drafts.pop()))
    tell_of_held(uow, receipt, held)
    if len(receipt.steps) > settled or rewound:
        corrections.keep_current(uow, waiting, overtaken=uow.state.phase.number > phase_before)
        stale.withdraw_stale(uow, receipt, reopened=uow.state.phase.number < phase_before)
    if retracting.stop_clocks(uow, list(undone.values())):
        dispatch(uow, receipt)
    if len(receipt.steps) > settled or rewound:
        keep_opening_post(uow, receipt)
        rewording.keep_current(uow)
        postscripts.keep_current(uow)
        quota_letters.keep_current(uow, receipt)


def _settle_and_correct(uow: UnitOfWork) -> Iterator[list[Record[Any]]]:
    """A correction is made before the posts that follow it are decided, or they would all be decided twice."""
    steps = settle(uow.history, uow.recorded)
    while records := next(steps, None):
        yield records
        if _pass_rulings(uow, records):
            steps = settle(uow.history, uow.recorded)


def _is_a_repeat(uow: UnitOfWork, step: Sequence[Record[Any]], undone: set[bytes]) -> bool:
    start = step[0].event
    is_first_time = isinstance(start, o.InputDecided) and start.input not in uow.history.undone
    return not is_first_time and _gists(step) <= undone


def _gists(outcomes: Sequence[Record[Any]]) -> set[bytes]:
    """What each step decided, without the positions that differ when it is decided again."""
    steps: list[list[object]] = []
    for record in outcomes:
        if isinstance(record.event, o.STEP_STARTS):
            steps.append([])
        steps[-1].append({**msgspec.structs.asdict(record.event), "step": record.topic, "meaning": None})
    return {msgspec.json.encode(step) for step in steps}


def _pass_rulings(uow: UnitOfWork, step: Sequence[Record[Any]]) -> bool:
    """The rules cannot rewind the game, so a correction that the GM has posted becomes a ruling here.

    That decides the GM's post again too, and it must not order the ruling a second time.
    """
    events = (record.event for record in step)
    orders = {(each.input, step[0].event.input): each for each in events if isinstance(each, o.RulingOrdered)}
    passed = {record.causes for record in uow.history.every(GmRuledOnMessage)} if orders else set()
    due = {causes: order for causes, order in orders.items() if causes not in passed}
    for causes, order in due.items():
        uow.write(GmRuledOnMessage(order.input, order.text, by=order.by), causes=causes)
    return bool(due)
