"""Cuts a message into clauses, each of which speaks of one order at most."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from referee.reading.orders import grammar, lexicon
from referee.reading.orders.lexicon import DOUBTING, HARMLESS, NO_KIND, OPENING, Kind
from referee.reading.orders.verbs import Mention
from referee.reading.orders.words import Words


@dataclass(frozen=True)
class Clause:
    words: Words
    span: range
    marks: str  # the punctuation that ends it; none if the next clause runs on
    sentence: int
    mention: Mention | None

    @cached_property
    def lead(self) -> list[int]:
        """The words before its verb, or all of them if it has none."""
        return self._words(self.span.start, self.mention.start if self.mention else self.span.stop)

    @cached_property
    def tail(self) -> list[int]:
        return self._words(self.mention.end, self.span.stop) if self.mention else []

    @cached_property
    def said(self) -> list[str]:
        return [self.words.all[index] for index in (*self.lead, *self.tail)]

    @cached_property
    def named(self) -> dict[int, int]:
        """The seat for each word of a name, outside its order. One that is an everyday word, like Will, is not seen."""
        found: dict[int, int] = {}
        for index in (*self.lead, *self.tail):
            is_new = index not in found and self.words.kinds[index] is Kind.UNKNOWN
            if is_new and (name := self.words.plain_name_at(index)):
                found |= dict.fromkeys(range(index, name[1]), name[0])
        return found

    @cached_property
    def others(self) -> set[int]:
        return set(self.named.values()) - {self.words.speaker.seat}

    @cached_property
    def kinds(self) -> Kind:
        return self.kinds_in([*self.lead, *self.tail])

    def kinds_in(self, indexes: Sequence[int]) -> Kind:
        """Those of these words, apart from names, and the words that stand in for one."""
        stand_ins = grammar.PRONOUNS | grammar.ANYONE
        return self.words.kinds_in(i for i in indexes if i not in self.named and self.words.all[i] not in stand_ins)

    @property
    def opener(self) -> Kind:
        is_verb = self.mention is not None and self.mention.start == self.span.start
        return NO_KIND if is_verb else self.words.kinds[self.span.start] & OPENING

    @property
    def is_reason(self) -> bool:
        """It explains what came before. After "so" comes instead what has been explained."""
        return Kind.REASON in self.opener and self.said[0] != "so"

    @property
    def is_turned_down(self) -> bool:
        return self.is_reason and tuple(self.said[:2]) in grammar.IN_PLACE_OF

    @property
    def is_known(self) -> bool:
        return not self.kinds & (Kind.UNKNOWN | Kind.IDIOM)

    @property
    def is_courtesy(self) -> bool:
        return self.kinds in HARMLESS | OPENING and not (self.mention or self.others)

    @cached_property
    def is_question(self) -> bool:
        if "?" in self.marks:
            return not (Kind.REQUEST in self.kinds and Kind.QUESTION not in self.kinds and self._asks_for_one)
        first = next((i for i in self.lead if self.words.kinds[i] not in HARMLESS | OPENING), None)
        is_subject = first is not None and self.words.at(first - 1) in grammar.ARTICLES | grammar.COPULAS
        is_about_a_name = first is not None and first - 1 in self.named
        return first is not None and Kind.QUESTION in self.words.kinds[first] and not (is_subject or is_about_a_name)

    @property
    def is_label(self) -> bool:
        """Like "Plan B:", it says what the next clause is."""
        return ":" in self.marks or (len(self.span) < 4 and not set(self.marks).isdisjoint(lexicon.DASHES | {"]", ")"}))

    @property
    def is_opinion(self) -> bool:
        """ "I don't buy it" is one, and "I don't believe I can do it" is not."""
        is_praise = self.has_word_from("order_praise") and (self.is_of_a_player or self.said.count("i") == 1)
        is_verdict = self.has_word_from("order_verdicts") and self.is_of_a_player
        return self.has_word_from("order_opinions") or is_praise or is_verdict

    @property
    def is_of_a_player(self) -> bool:
        return bool(self.others) or self.has_pronoun

    @property
    def has_pronoun(self) -> bool:
        return not (grammar.PRONOUNS | grammar.THIRD_PERSON | grammar.POSSESSIVES).isdisjoint(self.said)

    @property
    def is_small_talk(self) -> bool:
        return Kind.SMALL_TALK in self.words.kinds_in(self.lead[: 2 if Kind.JOINER in self.opener else 1])

    def has_word_from(self, list_name: str) -> bool:
        """Or a phrase from it."""
        said = f" {' '.join(self.said)} "
        return any(phrase in said for phrase in lexicon.spaced(self.words.speaker.vocabulary, list_name))

    @property
    def is_first_person(self) -> bool:
        return any(self.words.all[index] in grammar.FIRST_PERSON for index in self.lead)

    @property
    def _asks_for_one(self) -> bool:
        return self.is_known and bool(self.mention or self.others or self.kinds & lexicon.UNDOING)

    def _words(self, start: int, end: int) -> list[int]:
        return [index for index in range(start, end) if self.words.kinds[index] is not Kind.MARK]


def clauses(words: Words, mentions: Sequence[Mention]) -> Iterator[Clause]:
    starts = {each.start: each for each in mentions}
    index = sentence = 0
    while index < len(words):
        start = index
        index, mention = _end_of_clause(words, start, starts)
        end = index
        while index < len(words) and words.kinds[index] is Kind.MARK and words.all[index] != "@":
            if words.name_at(index):
                break
            index += 1
        marks = "".join(words.all[end:index])
        if end > start:
            yield Clause(words, range(start, end), marks, sentence, mention)
        sentence += not lexicon.SENTENCE_ENDS.isdisjoint(marks)


def _end_of_clause(words: Words, start: int, starts: dict[int, Mention]) -> tuple[int, Mention | None]:
    index, mention, after_name = start, None, False
    while index < len(words):
        if index in starts:
            if mention and not _is_doubled(words, mention, starts[index]):
                return mention.end, mention
            mention = starts[index] if not mention else _joined(mention, starts[index])
            index, after_name = mention.end, True
        elif (name := words.plain_name_at(index)) and starts.keys().isdisjoint(range(index, name[1])):
            index, after_name = name[1], True
        elif words.ends_clause(index) or (index > start and _opens(words, index, bool(mention), after_name)):
            break
        elif not mention and _takes_over(words, start, index, starts):
            return index, None
        else:
            index, after_name = index + 1, Kind.SELF in words.kinds[index]
    return index, mention


def _opens(words: Words, index: int, after_order: bool, after_name: bool) -> bool:
    """Whether a new clause starts here, though no punctuation says so."""
    kind = words.kinds[index]
    if words.phrases[index].start != index or (Kind.JOINER in kind and after_name and _is_someone(words, index + 1)):
        return False
    if words.all[index] in grammar.THIRD_PERSON:
        return after_order
    is_own = after_order and after_name and words.all[index] in grammar.FIRST_PERSON
    return bool(kind & OPENING) or is_own or (after_order and Kind.RETRACTION in kind)


def _is_someone(words: Words, index: int) -> bool:
    return bool(words.plain_name_at(index)) or words.at(index) in words.speaker.vocabulary["order_self"]


def _takes_over(words: Words, start: int, index: int, starts: dict[int, Mention]) -> bool:
    """Whether the writer turns to an order with no comma, as in "after a reread I'll check Ann"."""
    if words.all[index] not in grammar.FIRST_PERSON or index - start < 3:
        return False
    verb = min((at for at in starts if at > index), default=0)
    if not verb or not all(map(words.is_filler, range(index, verb))):
        return False
    is_settled = not {"decided", "agreed"}.isdisjoint(words.all[index:verb])
    awaits = words.all[start] == "after" and any(map(words.name_at, range(start, index)))  # "after Ann flips"
    if awaits or (starts[verb].wording.deadly and not is_settled):
        return False
    before = words.kinds_in(range(start, index))
    is_apart = grammar.FIRST_PERSON.isdisjoint(words.all[start:index]) and not before & (DOUBTING | Kind.CANCEL)
    return is_apart and Kind.UNKNOWN in before


def _is_doubled(words: Words, first: Mention, second: Mention) -> bool:
    """As in "vig kill Ann" and "use my shot to kill Ann"."""
    is_bare = isinstance(first.order, Exception) and first.wording.name == second.wording.name
    return is_bare and all(map(words.is_filler, range(first.end, second.start)))


def _joined(first: Mention, second: Mention) -> Mention:
    return second._replace(start=first.start, is_undone=first.is_undone or second.is_undone)
