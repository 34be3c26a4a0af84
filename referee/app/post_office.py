"""Settles a game, and writes the letters that its outcomes call for, all in one commit."""

from collections.abc import Sequence
from typing import Any

import msgspec

from referee.app.desk import Desk
from referee.app.drafts import Draft, drafts_of
from referee.app.posting import keep_opening_post, post
from referee.app.receipt import Receipt
from referee.app.retracting import follow_seats, not_yet_written, stop_clocks, take_back, undone_letters
from referee.game import outcomes as o
from referee.game.acts import GmRuledOnMessage
from referee.game.outbox import OPENING
from referee.game.settle import settle
from referee.log.record import Record


def dispatch(desk: Desk, receipt: Receipt) -> None:
    drafts: list[Draft] = []
    rewound = False
    repeats: set[bytes] = set()
    settled = len(receipt.steps)  # by an earlier dispatch in this commit
    for records in settle(desk.history, desk.recorded):
        if isinstance(records[0].event, o.Rewound):
            rewound = True
            repeats |= _gists(desk.history.rewound)
        elif isinstance(records[0].event, o.Outcome):
            receipt.steps.append(records)
            receipt.news += [records] if not repeats or _gists(records) - repeats else []
            drafts += drafts_of(desk, records)
    if desk.seating:
        follow_seats(desk, desk.seating, receipt)
    desk.seating = desk.state
    was_ahead = not desk.history.holder_inputs.isdisjoint(desk.history.undone)
    undone = undone_letters(desk) if rewound or was_ahead else {}
    drafts = not_yet_written(desk, drafts, undone)
    take_back(desk, list(undone.values()), drafts, receipt)
    if OPENING not in desk.outbox.latest:
        keep_opening_post(desk, receipt)
    for draft in drafts:
        receipt.queued.append(post(desk, draft))
    drafts.clear()  # each holds a view, and a long paste may have to be decided again
    if stop_clocks(desk, list(undone.values())) | _pass_rulings(desk, receipt):
        dispatch(desk, receipt)
    if len(receipt.steps) > settled or rewound:
        keep_opening_post(desk, receipt)


def _gists(outcomes: Sequence[Record[Any]]) -> set[bytes]:
    """What each step decided, without the positions that differ when it is decided again."""
    steps: list[list[object]] = []
    for record in outcomes:
        if isinstance(record.event, o.STEP_STARTS):
            steps.append([])
        steps[-1].append({**msgspec.structs.asdict(record.event), "step": record.topic, "meaning": None})
    return {msgspec.json.encode(step) for step in steps}


def _pass_rulings(desk: Desk, receipt: Receipt) -> bool:
    """The rules cannot rewind the game, so a correction that the GM has posted becomes a ruling here.

    That decides the GM's post again too, and it must not order the ruling a second time.
    """
    orders = [
        ((record.event.input, step[0].event.input), record.event)
        for step in receipt.steps
        for record in step
        if isinstance(record.event, o.RulingOrdered)
    ]
    passed = {record.causes for record in desk.history.every(GmRuledOnMessage)} if orders else set()
    due = {causes: order for causes, order in orders if causes not in passed}
    for causes, order in due.items():
        desk.write(GmRuledOnMessage(order.input, order.text, by=order.by), causes=causes)
    return bool(due)
