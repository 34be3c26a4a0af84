"""What one clause does, taken by itself."""

from enum import Enum, auto
from itertools import takewhile
from typing import NamedTuple

from referee.reading.orders import grammar
from referee.reading.orders.bare_names import bare_order
from referee.reading.orders.clauses import Clause
from referee.reading.orders.lexicon import DOUBTING, HARMLESS, OPENING, RETHINKING, UNDOING, Kind
from referee.reading.orders.model import Misread, Spoken, Wording
from referee.reading.orders.verbs import Mention


class Does(Enum):
    ORDER = auto()
    NAME = auto()  # gives an order by its target alone
    PASS = auto()
    CANCEL = auto()
    RETRACT = auto()  # a second thought, which says no more
    FAIL = auto()  # tries to give an order, and cannot be read
    MUSE = auto()  # speaks of the writer's own order, and may not give it
    TALK = auto()


class Intent(NamedTuple):
    clause: Clause
    does: Does
    order: Spoken | None = None  # that it gives, cancels or speaks of. Its name is empty if it has no verb.
    fault: Misread | None = None

    @property
    def gives(self) -> bool:
        return self.does in (Does.ORDER, Does.NAME, Does.PASS)


def intent(clause: Clause, implied: Wording | None) -> Intent:
    """`implied` is the ability that a name with no verb is for, if there is one."""
    if clause.is_question or clause.is_turned_down:
        return Intent(clause, Does.TALK)
    if undoing := _undoing(clause):
        return undoing
    mention = clause.mention
    if mention and isinstance(mention.order, Spoken) and (mention.wording.own or Kind.CHANGE not in clause.kinds):
        return _with_verb(clause, mention, mention.order)
    if implied and (order := bare_order(clause, implied)):
        return Intent(clause, Does.NAME, order)
    if mention and isinstance(mention.order, Misread):
        return _failed(clause, mention, mention.order)
    if mention and isinstance(mention.order, Spoken):
        return _with_verb(clause, mention, mention.order)
    return Intent(clause, Does.RETRACT if _is_second_thought(clause) else Does.TALK)


def doubt_in(kinds: Kind) -> Misread | None:
    """Why an order among words of these kinds is not taken."""
    reasons = {
        Kind.CONDITION: "conditional",
        Kind.NEGATION | Kind.NOBODY: "negated",
        Kind.OTHER_NIGHT: "not-for-tonight",
        DOUBTING | Kind.REGRET | Kind.CANCEL | Kind.STOP | Kind.PASS: "unclear",
    }
    return next((Misread(reason) for kind, reason in reasons.items() if kinds & kind), None)


def _is_second_thought(clause: Clause) -> bool:
    """As in "no", "wait", or "forget Ann" where she is the target that stands."""
    targets = {seat for order in clause.words.speaker.standing for seat in order.targets}
    turning = RETHINKING | Kind.STOP if clause.others else RETHINKING
    return clause.said == ["no"] or (bool(clause.kinds & turning) and clause.is_known and clause.others <= targets)


def _undoing(clause: Clause) -> Intent | None:
    """A pass or a cancellation has no unknown word in it: "cancel my holiday" is neither."""
    mention, kinds = clause.mention, clause.kinds
    if not clause.is_known or (mention and not mention.wording.own and not kinds & (UNDOING | Kind.STOP)):
        return None
    targets = mention.order.targets if mention and isinstance(mention.order, Spoken) else ()
    spoken_of = Spoken(mention.wording.name if mention else "", (*targets, *sorted(clause.others)))
    names_order = mention is not None or Kind.NOUN in kinds
    rest = kinds & ~(HARMLESS | OPENING | RETHINKING)
    cancels = Kind.CANCEL in kinds or (Kind.STOP in kinds and names_order) or (mention and mention.is_undone)
    if (cancels and rest in Kind.CANCEL | Kind.STOP) or (rest is Kind.NEGATION and _thinks_better(clause)):
        return Intent(clause, Does.CANCEL, spoken_of)
    is_conditional = mention is not None and isinstance(mention.order, Spoken) and mention.order.when
    if (
        spoken_of.targets
        or is_conditional
        or not rest
        or (mention and Kind.STOP not in rest and _is_everyday(clause, mention))
    ):
        return None
    declines = rest in (Kind.NEGATION, Kind.NOBODY) and _is_of_acting(clause) and not _keeps(clause)
    is_nobody = rest is Kind.NOBODY and grammar.COPULAS.isdisjoint(clause.said) and not clause.is_first_person
    is_pass = rest is Kind.PASS or declines or (is_nobody and not clause.words.speaker.in_company)
    return Intent(clause, Does.PASS, spoken_of) if is_pass else None


def _thinks_better(clause: Clause) -> bool:
    """As in "actually, don't shoot Ann", where that order stands. A bare "don't" is refused (C4)."""
    words = clause.words
    stands = clause.mention is not None and clause.mention.order in words.speaker.standing
    return stands and bool(words.kinds_in(range(clause.span.stop)) & (Kind.RETRACTION | Kind.CHANGE))


def _is_everyday(clause: Clause, mention: Mention) -> bool:
    """ "I'm not the cop" declines nothing."""
    return clause.words.all[mention.start] in clause.words.speaker.filler


def _is_of_acting(clause: Clause) -> bool:
    """As in "no action" and "I won't use my ability", but not "I don't get my ability"."""
    words = clause.words
    follows_no = any(Kind.NOUN in words.kinds[i] and words.at(i - 1) in ("no", "night") for i in clause.lead)
    is_used = Kind.NOUN in clause.kinds and not grammar.ACTING.isdisjoint(clause.said)
    return clause.mention is not None or follows_no or is_used


def _keeps(clause: Clause) -> bool:
    """As in "don't change my order", or "that is not my order"."""
    changes = Kind.CHANGE in clause.kinds and "actually" not in clause.said
    return changes or not (grammar.DEMONSTRATIVES | {"is"}).isdisjoint(clause.said[:2])


def _with_verb(clause: Clause, mention: Mention, order: Spoken) -> Intent:
    lead = clause.kinds_in(clause.lead)
    is_anothers = any(clause.named.get(index) in clause.others for index in clause.lead) or _is_about_others(clause)
    if is_anothers:
        return Intent(clause, Does.TALK)
    if Kind.UNKNOWN in lead or clause.is_reason or not _is_put_to_use(clause, mention):
        fault = doubt_in(lead) or Misread("unclear")
        return Intent(clause, Does.MUSE, order, fault) if mention.wording.own else Intent(clause, Does.TALK)
    if doubt := doubt_in(clause.kinds | (Kind.CANCEL if mention.is_undone else 0)) or _fault_in_tail(clause):
        does = Does.MUSE if doubt_in(lead) else Does.FAIL
        return Intent(clause, does, order, doubt) if mention.wording.own else Intent(clause, Does.TALK)
    return Intent(clause, Does.ORDER, order)


def _is_about_others(clause: Clause) -> bool:
    lead = [clause.words.all[index] for index in clause.lead]
    return not grammar.THIRD_PERSON.isdisjoint(lead) or lead[:2] in (["you", "want"], ["you", "have"])


def _is_put_to_use(clause: Clause, mention: Mention) -> bool:
    """Whether the verb is an act, as in "my kill is Ann" and "use my shot on Ann", but not "thanks for the kill"."""
    words = clause.words
    lead = [words.all[index] for index in clause.lead]
    between = words.all[mention.start + 1 : mention.end]
    is_label = not {":", "is", "be", "goes", "-"}.isdisjoint(between)
    if mention.is_noun and not is_label and not {"on", "at", "to", "in", "into"}.intersection(between):
        return False  # "I shot Ann"
    is_spoken_of = bool(lead) and lead[-1] in grammar.ARTICLES
    is_used = not grammar.USING.isdisjoint(lead) or Kind.REQUEST in clause.kinds_in(clause.lead)
    return not is_spoken_of or is_label or is_used or lead in (["my"], ["our"])


def _fault_in_tail(clause: Clause) -> Misread | None:
    """A strange word straight after an order may be the rest of a name, or turn the order into a remark."""
    words = clause.words
    if clause.others:
        return Misread("too-many-names")
    close = list(takewhile(lambda index: words.all[index] not in grammar.ASIDES, clause.tail))
    is_subject = bool(close) and words.all[close[0]] in grammar.COPULAS
    return Misread("unclear") if is_subject or clause.kinds_in(close) & (Kind.UNKNOWN | Kind.QUESTION) else None


def _failed(clause: Clause, mention: Mention, fault: Misread) -> Intent:
    """A verb that leads to no player is an attempt if little else is said, and is otherwise talk."""
    lead = clause.kinds_in(clause.lead)
    beyond = clause.kinds_in([index for index in clause.tail if index >= fault.reached])
    is_plain = (
        Kind.UNKNOWN not in lead and not _is_about_others(clause) and not any(i in clause.named for i in clause.lead)
    )
    is_remark = mention.is_weak or (Kind.UNKNOWN in beyond and not clause.others)
    if not is_plain or is_remark or (mention.is_noun and fault.reason != "missing-name"):
        return Intent(clause, Does.TALK)
    if doubt := doubt_in(clause.kinds):
        return Intent(clause, Does.MUSE, Spoken(mention.wording.name), doubt)
    return Intent(clause, Does.FAIL, Spoken(mention.wording.name), fault)
