"""Tells a reason for a killing from a second thought about it."""

from referee.reading.orders import grammar
from referee.reading.orders.clauses import Clause
from referee.reading.orders.lexicon import Kind


def may_relent(clause: Clause, targets: set[int]) -> bool:
    """A second thought can be put in any words. So after a killing, only small talk and reasons are passed over."""
    first = clause.said[0] if clause.said else ""
    if Kind.CONTRAST in clause.opener or first in grammar.DITHERING or first == "actually":
        return True
    if _clears(clause, targets):
        return True
    if clause.is_courtesy or (
        clause.said[:1] == ["sorry"] and clause.kinds is Kind.FILLER and clause.others <= targets
    ):
        return False
    said = set(clause.said)
    is_own = not said.isdisjoint(grammar.FIRST_PERSON)
    offers_another = clause.others - targets and (clause.kinds & Kind.CHOICE or _names_a_killing(clause))
    has_other_way = "can" in said and not clause.is_small_talk  # "We can vote him out"
    if (
        Kind.OTHER_NIGHT in clause.kinds
        or offers_another
        or has_other_way
        or (is_own and not said.isdisjoint(grammar.INTENTS))
    ):
        return True
    if has_subject(clause) and not is_own:
        is_of_another = clause.others and clause.others.isdisjoint(targets) and said.isdisjoint(grammar.PRONOUNS)
        is_because = clause.is_reason and first not in grammar.THIRD_PERSON
        return not (is_of_another or is_because or clause.is_opinion or not said.isdisjoint(grammar.PAST))
    is_opinion = gives_opinion(clause) and (is_own or not clause.kinds & (Kind.HEDGE | Kind.STOP))
    return not (is_opinion or clause.is_small_talk)


def _clears(clause: Clause, targets: set[int]) -> bool:
    """As in "I trust him", "he's not scum" and "Ben is worse". To a team, being trusted is a reason to kill."""
    words = clause.words
    if clause.others - targets:
        return not grammar.COMPARING.isdisjoint(clause.said)
    if words.speaker.allies or not clause.is_of_a_player:
        return False
    denials = [index for index in clause.lead if words.kinds[index] & (Kind.NEGATION | Kind.HEDGE | Kind.NOBODY)]
    if clause.has_word_from("order_praise"):
        return not denials
    return any(words.at(index + 1) in words.speaker.vocabulary["order_opinions"] for index in denials)


def _names_a_killing(clause: Clause) -> bool:
    return clause.mention is not None and clause.mention.wording.own and clause.mention.wording.deadly


def has_subject(clause: Clause) -> bool:
    """Whether it says something of someone, as "Ann is not here" does, and "not tonight" does not."""
    follows_name = any(clause.words.at(index + 1) in grammar.COPULAS for index in clause.named)
    return follows_name or clause.is_reason or not grammar.THIRD_PERSON.isdisjoint(clause.said)


def gives_opinion(clause: Clause) -> bool:
    return clause.is_opinion or (clause.is_first_person and not grammar.LIKING.isdisjoint(clause.said))
