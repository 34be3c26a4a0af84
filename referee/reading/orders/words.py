"""A message cut into words and marks, each with what it does and how it was typed."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import takewhile

from referee.reading.names import letters
from referee.reading.orders import grammar, lexicon
from referee.reading.orders.lexicon import HARMLESS, NO_KIND, Kind
from referee.reading.orders.model import Misread, Speaker
from referee.reading.spans import visible

_LONGEST_NAME = 16  # in tokens
_LONGEST_PHRASE = 12
_SMILEY = re.compile(r"(?<!\S)(?:[:;=]-?[()DPpO3/|]+|:[a-z_]{2,20}:)(?!\w)")
_NUMBER = re.compile(r"n?\d+")
_PUT_ASIDE = (*grammar.IN_PLACE_OF, ("not",), ("from",))


class Words:
    def __init__(self, text: str, speaker: Speaker) -> None:
        self._text = _SMILEY.sub("☺", visible(text).replace("’", "'"))
        self._tokens = list(lexicon.TOKEN.finditer(self._text))
        self._names: dict[int, tuple[int, int] | None] = {}
        self._short_names: dict[str, int | None] = {}
        self.all = [lexicon.plain_token(token[0]) for token in self._tokens]
        self.speaker = speaker
        self.kinds: list[Kind] = []
        self.phrases: list[range] = []  # the listed phrase that each word is part of, or the word alone
        self.put_aside: set[int] = set()  # the seats in "instead of Ann" and "not Ann"
        while len(self.kinds) < len(self.all):
            phrase, kind = self._phrase_at(len(self.kinds))
            self.kinds += [kind] * len(phrase)
            self.phrases += [phrase] * len(phrase)
        for index in range(len(self.all)):
            self._put_aside(index)
            self._ask_politely(index)

    def __len__(self) -> int:
        return len(self.all)

    def at(self, index: int) -> str:
        """The word there, or nothing beyond either end."""
        return self.all[index] if 0 <= index < len(self.all) else ""

    def typed(self, start: int, end: int) -> str:
        return self._text[self._tokens[start].start() : self._tokens[end - 1].end()]

    def kinds_in(self, indexes: Iterable[int]) -> Kind:
        found = 0
        for index in indexes:
            found |= self.kinds[index].value
        return Kind(found)

    def is_filler(self, index: int) -> bool:
        return self.kinds[index] in HARMLESS

    def ends_clause(self, index: int) -> bool:
        """The hyphen in "co-mod" does not, nor does a mark inside a listed phrase."""
        if index >= len(self.all):
            return True
        start, end = self._tokens[index].span()
        joins = self.all[index] == "-" and self._text[start - 1 : end + 1].replace("-", "", 1).isalpha()
        return self.all[index] in lexicon.CLAUSE_ENDS and not joins and len(self.phrases[index]) == 1

    def name_at(self, start: int) -> tuple[int, int] | None:
        """The seat whose full name starts here, and where the name ends. "Will" is no name in "will be"."""
        if start not in self._names:
            found = self._name_at(start) if start < len(self.all) else None
            self._names[start] = found if found and found[1] >= self.phrases[start].stop else None
        return self._names[start]

    def plain_name_at(self, start: int) -> tuple[int, int] | None:
        """The same, or a short name with no verb before it. There "Mari" is Marigold, but "clever" is not Clover."""
        if (full := self.name_at(start)) or self.kinds[start : start + 1] != [Kind.UNKNOWN]:
            return full
        if (word := self.all[start]) not in self._short_names:
            self._short_names[word] = self._short_name(letters(word))
        return None if (seat := self._short_names[word]) is None else (seat, start + 1)

    def _short_name(self, typed: str) -> int | None:
        speaker = self.speaker
        if len(typed) < 3 or typed in grammar.PRONOUNS:
            return None
        fits = {seat for seat, name in enumerate(speaker.names) if typed in map(letters, name.split())}
        if (near := speaker.roster.near(typed)) is not None:
            name = speaker.letters_of(near)
            fits |= {near} if name[:1] == typed[0] and not Counter(typed) - Counter(name) else set()
        return fits.pop() if len(fits) == 1 and speaker.seats_with(typed) <= fits else None

    def _name_at(self, start: int) -> tuple[int, int] | None:
        roster = self.speaker.roster
        spelt = None
        for end in range(min(len(self.all), start + _LONGEST_NAME), start, -1):
            if "\n" in (typed := self.typed(start, end)):
                continue
            if (seat := roster.exact(typed)) is not None:
                # "Dan Two" could be Dan_Two, or Dan and a stray word.
                if spelt and spelt[0] != seat:
                    raise Misread("unclear", reached=spelt[1])
                return seat, end
            whole = typed[0].isalnum() and typed[-1].isalnum()
            if spelt is None and whole and (seat := roster.spelt(typed)) is not None:
                spelt = seat, end
        return spelt

    def _listed_at(self, start: int) -> Iterator[tuple[range, Kind]]:
        """The longest first."""
        listed = lexicon.phrases(self.speaker.vocabulary)
        for end in range(min(len(self.all), start + _LONGEST_PHRASE), start, -1):
            if kind := listed.get(tuple(self.all[start:end]), NO_KIND):
                yield range(start, end), kind

    def _phrase_at(self, start: int) -> tuple[range, Kind]:
        for phrase, kind in self._listed_at(start):
            # In "let's do nothing", the harmless "let's do" gives way to the phrase that it cuts into.
            cut = (later for index in phrase[1:] for later in self._listed_at(index) if later[0].stop > phrase.stop)
            if kind not in HARMLESS or all(other in HARMLESS for _, other in cut):
                return phrase, kind
        word = self.all[start]
        if not letters(word) or _NUMBER.fullmatch(word):
            return range(start, start + 1), Kind.MARK
        is_filler = word in self.speaker.filler or word in grammar.HESITATIONS
        return range(start, start + 1), Kind.FILLER if is_filler else Kind.UNKNOWN

    def _put_aside(self, start: int) -> None:
        """A name that is turned down is no target, and is skipped with the words that turn it down."""
        lead = next((each for each in _PUT_ASIDE if tuple(self.all[start : start + len(each)]) == each), None)
        if not lead or not (named := self.plain_name_at(start + len(lead))):
            return
        seat, end = named
        fits = {"from": self.at(end) == "to", "not": self.ends_clause(end)}.get(lead[0], True)
        if fits:
            self.put_aside.add(seat)
            for index in range(start, end):
                self.kinds[index], self.phrases[index] = Kind.FILLER, range(start, end)
                self._names[index] = None

    def _ask_politely(self, start: int) -> None:
        """ "May I check Ann?" and "I'd love to check Ann" give an order only with "please" or "instead"."""
        asks = self.all[start] in grammar.PERMISSION and Kind.QUESTION in self.kinds[start]
        if not asks and self.all[start : start + 2] != ["love", "to"]:
            return
        rest = list(takewhile(lambda index: self.all[index] not in lexicon.SENTENCE_ENDS, range(start, len(self.all))))
        is_change = asks and bool(self.speaker.standing) and "instead" in map(self.at, rest)
        if is_change or Kind.REQUEST in self.kinds_in([max(start - 1, 0), *rest]):
            for index in self.phrases[start]:
                self.kinds[index] = Kind.REQUEST
