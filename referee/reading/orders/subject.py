"""Whether words that could give an order are about the night at all, and not about something else in the message."""

from collections.abc import Collection, Sequence
from itertools import pairwise

from referee.reading.orders import grammar
from referee.reading.orders.clauses import Clause
from referee.reading.orders.intents import Does, Intent
from referee.reading.orders.lexicon import RETHINKING, UNDOING, Kind
from referee.reading.orders.model import Misread


def is_complaint(each: Intent, intents: Sequence[Intent]) -> bool:
    """ "Can you check Ann? She needs a prod" asks for the GM's own attention, unless it says that it is for tonight."""
    clause = each.clause
    if each.does not in (Does.ORDER, Does.MUSE) or clause.mention is None or each.order is None:
        return False
    is_asked = Kind.REQUEST in clause.kinds or clause.mention.is_weak
    if not is_asked or clause.kinds & (Kind.CHOICE | Kind.CHANGE) or clause.is_first_person:
        return False
    talk = (x.clause for x in intents if x.does is Does.TALK and x.clause.has_word_from("order_complaints"))
    return any(x.has_pronoun or x.others & set(each.order.targets) for x in talk)


def check_subject(intents: Sequence[Intent], at: int, deadly: Collection[str]) -> None:
    """ "I'll pass", "scratch that" and "I'd pick Ann" have no verb. After other talk, they leave an order standing."""
    given, clauses = intents[at], [each.clause for each in intents]
    standing = given.clause.words.speaker.standing
    if not standing or any(map(_is_of_the_night, clauses)):
        return
    follows_talk = any(not each.is_known or each.is_question or Kind.OTHER_NIGHT in each.kinds for each in clauses[:at])
    if given.does is Does.CANCEL:
        # To cancel a killing by mistake does less harm than to let it stand.
        is_doubtful = follows_talk and not any(order.name in deadly for order in standing)
    elif any(each.kinds & (RETHINKING | Kind.CHANGE | Kind.CANCEL) for each in clauses if _may_turn(each, given)):
        is_doubtful = False
    else:
        is_doubtful = follows_talk or (given.does is Does.PASS and _may_keep(given.clause))
    if is_doubtful:
        raise Misread("unclear")


def check_is_no_extra(intents: Sequence[Intent], at: int) -> None:
    """ "Check Ben too" would take the place of the check that stands, which its writer means to keep."""
    given = intents[at]
    clause, words = given.clause, given.clause.words
    replaces = any(given.order and x.name == given.order.name and x != given.order for x in words.speaker.standing)
    if not (given.gives and replaces) or words.kinds_in(range(len(words))) & (UNDOING | Kind.CHANGE | Kind.STOP):
        return
    opening = [each.clause.span.start for each in intents[:at][-1:] if len(each.clause.span) == 1]
    loose = [words.all[index] for index in (*opening, *clause.lead, *clause.tail) if len(words.phrases[index]) == 1]
    if not grammar.ADDING.isdisjoint(loose) or ("as", "well") in pairwise(loose):
        raise Misread("adds-to-order")


def _is_of_the_night(clause: Clause) -> bool:
    """It names an order, a target that stands, or tonight. "Staying in tonight" may be said of the real one."""
    targets = {seat for order in clause.words.speaker.standing for seat in order.targets}
    is_tonight = not grammar.TONIGHT.isdisjoint(clause.said) and not _may_keep(clause)
    is_own = clause.mention is not None and clause.mention.wording.own
    return is_own or is_tonight or Kind.NOUN in clause.kinds or bool(clause.others & targets)


def _may_turn(clause: Clause, given: Intent) -> bool:
    """A change of mind leads to a new name in any words, but to a pass only in plain ones."""
    return given.does is Does.NAME or (clause.is_known and not clause.is_question)


def _may_keep(clause: Clause) -> bool:
    """As in "nothing from me" and "staying put", which may mean no change, and "I'm staying in, so I'll be online"."""
    runs_on = clause.words.at(clause.span.stop + len(clause.marks)) == "so" and Kind.PASS in clause.kinds
    return runs_on or not grammar.NO_CHANGE.isdisjoint(clause.said)
