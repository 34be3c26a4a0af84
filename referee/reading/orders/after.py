"""Makes sure that what follows an order does not take it back. A deadly order bears less doubt."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from referee.reading.orders import grammar
from referee.reading.orders.clauses import Clause
from referee.reading.orders.context import governs, is_pointed_at
from referee.reading.orders.intents import Does, Intent, doubt_in
from referee.reading.orders.lexicon import NO_KIND, OPENING, RETHINKING, UNDOING, Kind
from referee.reading.orders.model import Misread
from referee.reading.orders.relenting import gives_opinion, has_subject, may_relent


def check_after(later: Sequence[Intent], given: Intent, *, deadly: bool) -> None:
    """`later` has the clauses between this order and the next, or the end."""
    for each in _without_excuses(later):
        clause = each.clause
        if _plans_ahead(each, given) and (given.does is Does.PASS or not deadly):
            continue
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
    if given.does in (Does.ORDER, Does.NAME) and _backs_away([each.clause for each in later], given.clause):
        raise Misread("unclear")
    if given.does is Does.NAME and not is_pointed_at([], given):
        talk = [each.clause for each in later if not each.clause.is_courtesy]
        talk = [each for each in talk if not each.is_small_talk or each.others]
        is_explained = talk and talk[0].is_reason and given.clause.marks and not talk[0].is_question
        if talk and (deadly or not is_explained or given.clause.words.speaker.standing):
            raise Misread("unclear")


def _without_excuses(later: Sequence[Intent]) -> Iterator[Intent]:
    """What follows "sorry it's late," may have any words but those of a second thought."""
    yield from later[:1]
    for last, each in pairwise(later):
        apology, clause = last.clause, each.clause
        is_excused = apology.is_small_talk and not grammar.LATENESS.isdisjoint(apology.said)
        is_plain = not (
            clause.mention or clause.is_of_a_player or clause.kinds & (UNDOING | Kind.STOP | Kind.CONDITION)
        )
        is_past = not clause.is_first_person or not grammar.PAST.isdisjoint(clause.said)
        if not (is_excused and is_plain and is_past and apology.marks == "," and clause.opener is NO_KIND):
            yield each


def _prefers_another(later: Sequence[Clause], targets: set[int]) -> bool:
    """After "Protect Ann", as in "Hmm, Ben needs it more", "Ben needs it, though" and "Ben needs it. Go with him"."""
    for first, second in pairwise(later):
        is_pause = bool(second.others) and not grammar.HESITATIONS.isdisjoint(first.said[:1])
        picks = bool(second.kinds & (Kind.CHOICE | Kind.CHANGE)) or not grammar.GETTING.isdisjoint(second.said[:1])
        is_chosen = second.is_known and second.has_pronoun and picks
        if is_pause or (first.others - targets and (is_chosen or second.kinds is Kind.CONTRAST)):
            return True
    return False


def _backs_away(later: Sequence[Clause], order: Clause) -> bool:
    """A new sentence turns with "but" or "hmm", and goes on to deny something."""
    for sentence, group in groupby(later, lambda clause: clause.sentence):
        clauses = list(group)
        turns = Kind.CONTRAST in clauses[0].opener or not grammar.DITHERING.isdisjoint(clauses[0].said[:1])
        denies = any(Kind.NEGATION in each.kinds and not each.is_question for each in clauses)
        if sentence != order.sentence and turns and denies:
            return True
    return False


def _plans_ahead(later: Intent, given: Intent) -> bool:
    """As in "Check Ann. Tomorrow I might check Ben"."""
    is_plan = later.does is Does.MUSE and later.fault is not None and later.fault.reason == "not-for-tonight"
    is_other = later.order is not None and given.order is not None and later.order.targets != given.order.targets
    return is_plan and is_other and not later.clause.kinds & (UNDOING | Kind.CHANGE)


def _only_repeats(later: Intent, given: Intent) -> bool:
    """As in "Kill Ann. I'll do the kill", which leaves out only the name."""
    is_nameless = later.does is Does.FAIL and later.fault is not None and later.fault.reason == "missing-name"
    is_same = later.order is not None and given.order is not None and later.order.name == given.order.name
    return is_nameless and is_same and later.clause.is_known and not later.clause.others


def _doubt_in_question(clause: Clause, given: Intent, deadly: bool) -> Misread | None:
    """A question goes to the GM. It stops the order only if it wonders about another, or about this one."""
    wavers = clause.kinds & (RETHINKING | Kind.CHANGE) and (deadly or clause.others or clause.mention)
    is_alternative = clause.said[:1] == ["or"] or (clause.others and clause.is_known and not clause.mention)
    is_about_it = clause.sentence == given.clause.sentence or clause.is_known or len(clause.said) < 3
    is_tag = deadly and Kind.REQUEST not in clause.kinds and is_about_it
    return Misread("unclear") if wavers or is_alternative or is_tag else None


def _doubt_after_pass(clause: Clause, order: Clause) -> Misread | None:
    if Kind.CONDITION in clause.kinds and governs(clause, order, deadly=False):
        return Misread("conditional")
    keeps = not {"keep", "keeping", "stick", "sticking"}.isdisjoint(clause.said) and clause.is_known
    is_name = clause.is_known and clause.others and grammar.COPULAS.isdisjoint(clause.said)
    is_joke = not {"jk", "kidding", "joking", "wait", "nvm", "nevermind", "never"}.isdisjoint(clause.said[:2])
    return Misread("unclear") if keeps or is_name or is_joke else None


def _doubt_in_remark(remark: Intent, given: Intent, deadly: bool) -> Misread | None:
    clause, targets = remark.clause, set(given.order.targets if given.order else ())
    if Kind.CONDITION in clause.kinds and governs(clause, given.clause, deadly):
        return Misread("conditional")
    if remark.does is Does.RETRACT or clause.kinds & UNDOING or _turns(clause) or _disowns(clause):
        return Misread("unclear")
    if clause.sentence == given.clause.sentence and "said" in clause.said[:2] and clause.said[-1] in ("said", "ever"):
        return Misread("unclear")  # "Protect Ann, they said"
    is_fragment = clause.is_known and not has_subject(clause)
    if is_fragment and not gives_opinion(clause) and (doubt := doubt_in(clause.kinds)):
        return doubt
    if len(clause.said) < 3 and Kind.OTHER_NIGHT in clause.kinds and not clause.is_small_talk:
        return Misread("not-for-tonight")  # "Starting tomorrow"
    if is_fragment and clause.others - targets and not clause.mention:
        return Misread("too-many-names")
    if clause.opener is Kind.JOINER and len(clause.said) == 2 and not clause.is_known:
        return Misread("unclear")  # "kill Ann and Zork"
    return Misread("unclear") if deadly and may_relent(clause, targets) else None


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
    is_another = bool(clause.kinds & (Kind.OTHER_NIGHT | Kind.CONDITION)) or Kind.EARLIER | Kind.NOUN in clause.kinds
    return (forbids and not clause.is_opinion) or (is_about_it and is_another)
