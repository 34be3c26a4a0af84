"""Makes sure that what leads up to an order does not change its sense. A deadly order bears less doubt."""

from collections.abc import Sequence

from referee.reading.orders import grammar
from referee.reading.orders.clauses import Clause
from referee.reading.orders.context import governs, is_pointed_at
from referee.reading.orders.intents import Does, Intent, doubt_in
from referee.reading.orders.lexicon import NO_KIND, RETHINKING, UNDOING, Kind
from referee.reading.orders.model import Misread


def check_before(earlier: Sequence[Intent], given: Intent, *, deadly: bool) -> None:
    """`earlier` has the clauses between any order before this one, and this one."""
    for each in earlier:
        if each.does is Does.MUSE and each.fault and _still_holds(each, given):
            raise each.fault
        if Kind.CONDITION in each.clause.kinds and governs(each.clause, given.clause, deadly):
            raise Misread("conditional")
    said = [each for each in earlier if not each.clause.is_courtesy]
    if given.does is Does.NAME and not is_pointed_at(earlier, given):
        _check_lone_name(earlier, given.clause, deadly=deadly)
    if said and said[-1].does in (Does.TALK, Does.MUSE):
        _check_lead_in(said[-1].clause, given, is_adjacent=said[-1] is earlier[-1], deadly=deadly)
    for each in said:
        is_heading = each.does is Does.TALK and each.clause.is_label and each.clause.sentence == given.clause.sentence
        looks_ahead = each.does is Does.TALK and not grammar.FORWARD.isdisjoint(each.clause.said)
        overcome = Kind.HEDGE if Kind.CONTRAST in given.clause.opener else NO_KIND  # "This may be mad, but kill Ann"
        if (is_heading or (looks_ahead and deadly)) and (doubt := doubt_in(each.clause.kinds & ~overcome)):
            raise doubt
    if any(_quotes(each.clause, given.clause) for each in (*earlier[-1:], given) if each.does is not Does.CANCEL):
        raise Misread("unclear")


def _quotes(lead_in: Clause, order: Clause) -> bool:
    """As in "Old order: shoot Ann", "Joke: shoot Ann" and "Here is what Ben sent me. Shoot Ann"."""
    lead = lead_in.kinds_in(lead_in.lead)
    is_label = lead_in is order or (lead_in.is_label and lead_in.sentence == order.sentence and lead_in.is_known)
    if is_label and Kind.EARLIER in lead and not lead & (UNDOING | Kind.CHANGE | Kind.STOP):
        return True
    if lead is Kind.REGRET and ":" in lead_in.marks and not lead_in.others:
        return True
    if lead_in is not order and not grammar.REPORTING.isdisjoint(lead_in.said[-1:]) and "." not in lead_in.marks:
        return True
    points = not (grammar.FORWARD | {"here", "heres"}).isdisjoint(lead_in.said)
    return points and lead_in.is_of_a_player and not grammar.REPORTING.isdisjoint(lead_in.said)


def _check_lone_name(earlier: Sequence[Intent], name: Clause, *, deadly: bool) -> None:
    """As in "Guess who lied. Ann", or "Well done, Ann". After talk, only a first and harmless order is taken."""
    if not grammar.SIGHS.isdisjoint((*name.said, *(word for x in earlier[-1:] for word in x.clause.said[-1:]))):
        raise Misread("unclear")  # "Oh, Ann"
    for each in (x.clause for x in earlier if x.does is Does.TALK):
        is_near = each.sentence == name.sentence
        if each.is_courtesy or each.is_small_talk:
            is_doubtful = is_near and each.is_small_talk
        else:
            is_of_players = each.others or each.kinds & Kind.QUESTION or each.is_opinion
            is_apart = not (is_near or each.is_question or each.is_label or is_of_players)
            is_doubtful = deadly or bool(name.words.speaker.standing) or not is_apart
        if is_doubtful:
            raise Misread("unclear")


def _still_holds(musing: Intent, given: Intent) -> bool:
    """ "I was going to check Ann. Check Ben" settles on Ben. "Don't check Ben. Check Ben" settles nothing."""
    reason = musing.fault.reason if musing.fault else ""
    is_same = musing.order is not None and given.order is not None and musing.order.targets == given.order.targets
    return reason == "conditional" or (reason in ("negated", "not-for-tonight") and is_same)


def _check_lead_in(last: Clause, given: Intent, *, is_adjacent: bool, deadly: bool) -> None:
    clause = given.clause
    if Kind.CONTRAST in clause.opener:
        return
    runs_on = last.sentence == clause.sentence
    # A short label, such as "Plan C", says what the order is. A long one may only lead up to it.
    is_safe = not deadly and (not clause.words.speaker.standing or bool(last.kinds & (Kind.CHANGE | Kind.NOUN)))
    is_lead_up = len(last.span) > 3 and is_safe and not last.kinds & (UNDOING | Kind.STOP)
    if last.is_label and runs_on and (last.others or last.mention or not (last.is_known or is_lead_up)):
        raise doubt_in(last.kinds) or Misread("unclear")
    stands_alone = clause.is_first_person or Kind.REASON in clause.opener or bool(clause.kinds & Kind.CHANGE)
    is_fragment = last.is_known and not (last.mention or last.others or stands_alone)
    is_dithering = last.kinds & (Kind.HEDGE | Kind.QUESTION) and not (runs_on or deadly)  # "Not sure. Check Ann."
    is_apart = len(last.said) > 4 and not (runs_on or deadly) and grammar.FORWARD.isdisjoint(last.said)
    if is_fragment and not (is_dithering or is_apart) and (doubt := doubt_in(last.kinds)):
        raise doubt
    if not runs_on or stands_alone or not is_adjacent or (_is_own_plan(last) and not deadly):
        return
    # "They will find me and kill Ann", "Ben said, kill Ann" and "Ben, kill Ann" give no order.
    if Kind.JOINER in clause.opener or not last.marks or last.kinds & (Kind.HEDGE | Kind.QUESTION):
        raise Misread("unclear")
    if last.is_known and not last.mention and last.others - set(given.order.targets if given.order else ()):
        raise Misread("too-many-names")


def _is_own_plan(clause: Clause) -> bool:
    """As in "I'll play it safe and protect Ann"."""
    intends = clause.is_first_person and not grammar.INTENTS.isdisjoint(clause.said[:4])
    is_alone = not (clause.mention or clause.is_of_a_player or "you" in clause.said)
    return intends and is_alone and not (doubt_in(clause.kinds) or clause.kinds & RETHINKING)
