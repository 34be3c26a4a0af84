"""Makes sure that the clauses around an order do not change its sense. A deadly order bears less doubt."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from referee.reading.orders import grammar
from referee.reading.orders.clauses import Clause
from referee.reading.orders.intents import Does, Intent, doubt_in
from referee.reading.orders.lexicon import HARMLESS, NO_KIND, OPENING, POINTING, RETHINKING, UNDOING, Kind
from referee.reading.orders.model import Misread

_DISOWNING = Kind.OTHER_NIGHT | Kind.EARLIER | Kind.CONDITION


def check_before(earlier: Sequence[Intent], given: Intent, *, deadly: bool) -> None:
    """`earlier` has the clauses between any order before this one, and this one."""
    for each in earlier:
        if each.does is Does.MUSE and each.fault and _still_holds(each, given):
            raise each.fault
        if Kind.CONDITION in each.clause.kinds and _governs(each.clause, given.clause, deadly):
            raise Misread("conditional")
    said = [each for each in earlier if not each.clause.is_courtesy]
    if given.does is Does.NAME and not _is_pointed_at(earlier, given):
        _check_lone_name(earlier, given.clause, deadly=deadly)
    if said and said[-1].does in (Does.TALK, Does.MUSE):
        _check_lead_in(said[-1].clause, given, is_adjacent=said[-1] is earlier[-1], deadly=deadly)
    for each in said:
        is_heading = each.does is Does.TALK and each.clause.is_label and each.clause.sentence == given.clause.sentence
        looks_ahead = each.does is Does.TALK and not grammar.FORWARD.isdisjoint(each.clause.said)
        if (is_heading or (looks_ahead and deadly)) and (doubt := doubt_in(each.clause.kinds)):
            raise doubt
    if any(_quotes(each.clause, given.clause) for each in (*earlier[-1:], given) if each.does is not Does.CANCEL):
        raise Misread("unclear")


def _quotes(lead_in: Clause, order: Clause) -> bool:
    """As in "Old order: shoot Ann", and "Here is what Ben sent me. Shoot Ann"."""
    lead = lead_in.kinds_in(lead_in.lead)
    is_label = lead_in is order or (lead_in.is_label and lead_in.sentence == order.sentence and lead_in.is_known)
    if is_label and Kind.EARLIER in lead and not lead & (UNDOING | Kind.CHANGE | Kind.STOP):
        return True
    points = not (grammar.FORWARD | {"here", "heres"}).isdisjoint(lead_in.said)
    return points and lead_in.is_of_a_player and not grammar.REPORTING.isdisjoint(lead_in.said)


def check_after(later: Sequence[Intent], given: Intent, *, deadly: bool) -> None:
    """`later` has the clauses between this order and the next, or the end."""
    for each in _without_excuses(later):
        clause = each.clause
        if each.fault and not _only_repeats(each, given):
            raise Misread("unclear") if each.fault.reason == "missing-name" else each.fault
        if clause.is_question:
            doubt = _doubt_in_question(clause, given, deadly)
        elif given.does in (Does.PASS, Does.CANCEL):
            doubt = _doubt_after_pass(clause, given.clause)
        else:
            doubt = _doubt_in_remark(each, given, deadly)
        if doubt:
            raise doubt
    if _prefers_another([each.clause for each in later], set(given.order.targets if given.order else ())):
        raise Misread("unclear")
    if given.does is Does.NAME and not _is_pointed_at([], given):
        talk = [each.clause for each in later if not each.clause.is_courtesy]
        talk = [each for each in talk if not each.is_small_talk or each.others]
        is_explained = talk and talk[0].is_reason and given.clause.marks and not talk[0].is_question
        if talk and (deadly or not is_explained or given.clause.words.speaker.standing):
            raise Misread("unclear")  # "Ann, Ben and Cat are lying"


def _without_excuses(later: Sequence[Intent]) -> Iterator[Intent]:
    """What follows "sorry it's late," may have any words but those of a second thought."""
    yield from later[:1]
    for last, each in pairwise(later):
        apology, clause = last.clause, each.clause
        is_excused = apology.is_small_talk and not grammar.LATENESS.isdisjoint(apology.said)
        is_plain = not (
            clause.mention or clause.is_of_a_player or clause.kinds & (UNDOING | Kind.STOP | Kind.CONDITION)
        )
        if not (is_excused and is_plain and apology.marks == "," and clause.opener is NO_KIND):
            yield each


def _prefers_another(later: Sequence[Clause], targets: set[int]) -> bool:
    """After "Protect Ann", as in "Hmm, Ben needs it more", "Ben needs it, though" and "Ben needs it. Go with him"."""
    for first, second in pairwise(later):
        is_pause = bool(second.others) and not grammar.HESITATIONS.isdisjoint(first.said[:1])
        is_chosen = second.is_known and second.has_pronoun and bool(second.kinds & (Kind.CHOICE | Kind.CHANGE))
        if is_pause or (first.others - targets and (is_chosen or second.kinds is Kind.CONTRAST)):
            return True
    return False


def _is_pointed_at(earlier: Sequence[Intent], given: Intent) -> bool:
    label = [each for each in earlier[-1:] if each.clause.is_label or each.does is not Does.TALK]
    return any(each.clause.kinds & (POINTING | UNDOING) or each.clause.mention for each in (*label, given))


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


def _governs(condition: Clause, order: Clause, deadly: bool) -> bool:
    """Whether an "if" may bear on the order. One that is deep in some other sentence is that sentence's own."""
    if condition.sentence == order.sentence:
        return True
    if condition.is_question:
        return False
    first = next((i for i in condition.lead if condition.words.kinds[i] not in HARMLESS | OPENING), None)
    return deadly or (first is not None and Kind.CONDITION in condition.words.kinds[first])


def _check_lead_in(last: Clause, given: Intent, *, is_adjacent: bool, deadly: bool) -> None:
    clause = given.clause
    if Kind.CONTRAST in clause.opener:
        return
    runs_on = last.sentence == clause.sentence
    # A short label, such as "Plan C", says what the order is. A long one may only lead up to it.
    is_lead_up = len(last.span) > 3 and not deadly and not last.kinds & (UNDOING | Kind.STOP)
    if last.is_label and runs_on and (last.others or last.mention or not (last.is_known or is_lead_up)):
        raise doubt_in(last.kinds) or Misread("unclear")
    stands_alone = clause.is_first_person or Kind.REASON in clause.opener or bool(clause.kinds & Kind.CHANGE)
    is_fragment = last.is_known and not (last.mention or last.others or stands_alone)
    is_dithering = last.kinds & (Kind.HEDGE | Kind.QUESTION) and not (runs_on or deadly)  # "Not sure. Check Ann."
    if is_fragment and not is_dithering and (doubt := doubt_in(last.kinds)):
        raise doubt
    if not runs_on or stands_alone or not is_adjacent:
        return
    # "They will find me and kill Ann", "Ben said, kill Ann" and "Ben, kill Ann" give no order.
    if Kind.JOINER in clause.opener or not last.marks or last.kinds & (Kind.HEDGE | Kind.QUESTION):
        raise Misread("unclear")
    if last.is_known and not last.mention and last.others - set(given.order.targets if given.order else ()):
        raise Misread("too-many-names")


def _only_repeats(later: Intent, given: Intent) -> bool:
    """As in "Kill Ann. I'll do the kill", which leaves out only the name."""
    is_nameless = later.does is Does.FAIL and later.fault is not None and later.fault.reason == "missing-name"
    is_same = later.order is not None and given.order is not None and later.order.name == given.order.name
    return is_nameless and is_same and later.clause.is_known and not later.clause.others


def _doubt_in_question(clause: Clause, given: Intent, deadly: bool) -> Misread | None:
    """A question goes to the GM. It stops the order only if it wonders about another, or about this one."""
    wavers = clause.kinds & (RETHINKING | Kind.CHANGE) and (deadly or clause.others or clause.mention)
    is_alternative = clause.said[:1] == ["or"] or (clause.others and clause.is_known and not clause.mention)
    is_tag = (
        deadly and Kind.REQUEST not in clause.kinds and (clause.sentence == given.clause.sentence or clause.is_known)
    )
    return Misread("unclear") if wavers or is_alternative or is_tag else None


def _doubt_after_pass(clause: Clause, order: Clause) -> Misread | None:
    if Kind.CONDITION in clause.kinds and _governs(clause, order, deadly=False):
        return Misread("conditional")
    keeps = not {"keep", "keeping", "stick", "sticking"}.isdisjoint(clause.said) and clause.is_known
    is_name = clause.is_known and clause.others and grammar.COPULAS.isdisjoint(clause.said)
    is_joke = not {"jk", "kidding", "joking", "wait", "nvm", "nevermind", "never"}.isdisjoint(clause.said[:2])
    return Misread("unclear") if keeps or is_name or is_joke else None


def _doubt_in_remark(remark: Intent, given: Intent, deadly: bool) -> Misread | None:
    clause, targets = remark.clause, set(given.order.targets if given.order else ())
    if Kind.CONDITION in clause.kinds and _governs(clause, given.clause, deadly):
        return Misread("conditional")
    if remark.does is Does.RETRACT or clause.kinds & UNDOING or _turns(clause) or _disowns(clause):
        return Misread("unclear")
    is_fragment = clause.is_known and not _has_subject(clause)
    if is_fragment and not _is_opinion(clause) and (doubt := doubt_in(clause.kinds)):
        return doubt
    if is_fragment and clause.others - targets and not clause.mention:
        return Misread("too-many-names")
    if clause.opener is Kind.JOINER and len(clause.said) == 2 and not clause.is_known:
        return Misread("unclear")  # "kill Ann and Zork"
    return Misread("unclear") if deadly and _may_relent(clause, targets) else None


def _has_subject(clause: Clause) -> bool:
    """Whether it says something of someone, as "Ann is not here" does, and "not tonight" does not."""
    follows_name = any(clause.words.at(index + 1) in grammar.COPULAS for index in clause.named)
    return follows_name or clause.is_reason or not grammar.THIRD_PERSON.isdisjoint(clause.said)


def _turns(clause: Clause) -> bool:
    """It starts with "actually", "or" or "no", or it puts something in the order's place."""
    words = clause.words
    first = next((i for i in clause.lead if words.kinds[i] not in Kind.FILLER | OPENING), None)
    starts = first is not None and (Kind.CHANGE in words.kinds[first] or words.all[first] == "or")
    return (starts and not clause.is_courtesy) or (Kind.CHANGE in clause.kinds and "instead" in clause.said)


def _disowns(clause: Clause) -> bool:
    """It speaks against the order itself, as in "don't lock that in yet" and "that was last night's"."""
    if clause.is_reason or clause.is_of_a_player or grammar.DEMONSTRATIVES.isdisjoint(clause.said):
        return False
    words = clause.words
    first = next((i for i in clause.lead if words.kinds[i] not in Kind.REQUEST | OPENING and words.all[i] != "do"), -1)
    forbids = first >= 0 and Kind.NEGATION in words.kinds[first] and grammar.LIKING.isdisjoint(clause.said)
    is_about_it = words.at(first) in grammar.DEMONSTRATIVES and words.at(first + 1) in grammar.COPULAS
    return (forbids and not clause.is_opinion) or (is_about_it and bool(clause.kinds & _DISOWNING))


def _may_relent(clause: Clause, targets: set[int]) -> bool:
    """A second thought can be put in any words. So after a killing, only small talk and reasons are passed over."""
    first = clause.said[0] if clause.said else ""
    if Kind.CONTRAST in clause.opener or first in grammar.HESITATIONS - {"ok", "okay", "k"} or first == "actually":
        return True
    if clause.is_courtesy or (
        clause.said[:1] == ["sorry"] and clause.kinds is Kind.FILLER and clause.others <= targets
    ):
        return False
    said = set(clause.said)
    is_own = not said.isdisjoint(grammar.FIRST_PERSON)
    offers_another = clause.others - targets and (clause.kinds & Kind.CHOICE or _names_a_killing(clause))
    if Kind.OTHER_NIGHT in clause.kinds or offers_another or (is_own and not said.isdisjoint(grammar.INTENTS)):
        return True
    if _has_subject(clause) and not is_own:
        is_of_another = clause.others and clause.others.isdisjoint(targets) and said.isdisjoint(grammar.PRONOUNS)
        is_because = clause.is_reason and first not in grammar.THIRD_PERSON
        return not (is_of_another or is_because or clause.is_opinion or not said.isdisjoint(grammar.PAST))
    is_opinion = _is_opinion(clause) and (is_own or not clause.kinds & (Kind.HEDGE | Kind.STOP))
    return not (is_opinion or clause.is_small_talk)


def _is_opinion(clause: Clause) -> bool:
    return clause.is_opinion or (clause.is_first_person and not grammar.LIKING.isdisjoint(clause.said))


def _names_a_killing(clause: Clause) -> bool:
    return clause.mention is not None and clause.mention.wording.own and clause.mention.wording.deadly
