"""How a clause bears on an order, from either side of it."""

from collections.abc import Sequence

from referee.reading.orders.clauses import Clause
from referee.reading.orders.intents import Does, Intent
from referee.reading.orders.lexicon import HARMLESS, OPENING, POINTING, UNDOING, Kind


def governs(condition: Clause, order: Clause, deadly: bool) -> bool:
    """Whether an "if" may bear on the order. One that is deep in some other sentence is that sentence's own."""
    first = next((i for i in condition.lead if condition.words.kinds[i] not in HARMLESS | OPENING), None)
    leads = first is not None and Kind.CONDITION in condition.words.kinds[first]
    if condition.sentence == order.sentence:
        # "Not sure if this is the format, but check Ann"
        return leads or Kind.CONTRAST not in order.opener or condition.span.start > order.span.start
    return not condition.is_question and (deadly or leads)


def is_pointed_at(earlier: Sequence[Intent], given: Intent) -> bool:
    label = [each for each in earlier[-1:] if each.clause.is_label or each.does is not Does.TALK]
    return any(each.clause.kinds & (POINTING | UNDOING) or each.clause.mention for each in (*label, given))
