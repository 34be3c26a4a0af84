"""The names of a game's seats."""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property

from referee.reading.names import likeness
from referee.reading.names.likeness import NOT_NAMES, SMALL_WORDS, Name
from referee.reading.names.spelling import MAX_NAME, account, letters, one_slip, splits

MAX_SLIPS = 0.34  # the share of a name's letters that may be wrong
MARGIN = 0.1  # by which the nearest name must beat the next
MAX_WORDS = 8
MIN_NEARNESS = 0.75  # of a name that is worth offering

_DOUBT = re.compile(r"\b(?:not|but|except|or|nor|neither|whoever|anyone|everyone|if|unless)\b|n['’]t\b", re.IGNORECASE)
_POSSESSIVE = re.compile(r"['’]s\b(?: (?:slot|spot|seat|replacement))?", re.IGNORECASE)

Fits = frozenset[tuple[int, bool]]  # seats, each with whether it was the present holder's name that fitted


class Roster:
    """Every name that each seat goes by: its present holder's first, then earlier holders' and its aliases."""

    def __init__(self, seats: Sequence[Sequence[str]]) -> None:
        self._seats = [tuple(names) for names in seats]
        self._accounts: dict[str, set[int]] = {}
        self._letters: dict[str, set[int]] = {}
        for seat, names in enumerate(seats):
            for name in names:
                self._accounts.setdefault(account(name), set()).add(seat)
                self._letters.setdefault(letters(name), set()).add(seat)
        self._letters.pop("", None)
        self._found: dict[str, Fits] = {}

    def names_of(self, seat: int) -> tuple[str, ...]:
        return self._seats[seat]

    def exact(self, text: str) -> int | None:
        """The seat with this very name."""
        return _only(self._accounts.get(account(text), ()))

    def spelt(self, text: str) -> int | None:
        """The seat with this name, give or take accents, spaces and punctuation."""
        return _only(self._letters.get(letters(text), ()))

    def near(self, text: str) -> int | None:
        """The one seat whose name starts this way or is a slip away: all the doubt an order may hold."""
        typed = letters(text)
        return _only(
            {
                seat
                for name, seats in self._letters.items()
                if (len(typed) >= 3 and name.startswith(typed)) or one_slip(typed, name)
                for seat in seats
            }
        )

    def find(self, text: str, living: Collection[int] | None = None) -> int | None:
        """The seat that a vote names, if that is clear (V5). Of equal fits, the living and then the present win."""
        text = text[: 2 * MAX_NAME]
        if (fits := self._found.get(text)) is None:
            fits = self._found[text] = self._best_fits(text)
        return _best(fits, living)

    def short(self, text: str, living: Collection[int] | None = None) -> int | None:
        """The seat with this name, start of a name, word of a name or initials, or one slip away from that name."""
        typed = letters(text)
        fits = [fit for fit, name in self._names if typed in name.stems]
        fits = fits or [fit for fit, name in self._names if typed in name.shorts]
        return _best(fits or [fit for fit, name in self._names if one_slip(typed, name.whole)], living)

    def likeliest(self, text: str, among: Collection[int]) -> int | None:
        """The seat to offer someone whose text is not clear, if any is at all like it."""
        words = [letters(word) for word in (text[:MAX_NAME], *text.split()[:MAX_WORDS])]
        scores = [
            (likeness.nearness(word, name), seat)
            for word in words
            if len(word) > 1 and word not in SMALL_WORDS
            for (seat, _), name in self._names
            if seat in among
        ]
        best, seat = max(scores, key=lambda each: each[0], default=(0, None))
        return seat if best >= MIN_NEARNESS else None

    @cached_property
    def beginnings(self) -> frozenset[str]:
        """The first three letters of every short form: a quick test of whether a word could be a name."""
        return frozenset().union(*(name.beginnings for _, name in self._names))

    @cached_property
    def _names(self) -> list[tuple[tuple[int, bool], Name]]:
        return [
            ((seat, place == 0), likeness.study(name))
            for seat, names in enumerate(self._seats)
            for place, name in enumerate(names)
        ]

    def _best_fits(self, text: str) -> Fits:
        """The first way that fits any seat decides. If it fits two, no looser way may break the tie."""
        return next(filter(None, self._tries(text)), frozenset())

    def _tries(self, text: str) -> Iterator[Fits]:
        """From the surest way down: the whole name, a short form, a piece, a misspelling, among words, a nickname."""
        yield frozenset((seat, True) for seat in self._accounts.get(account(text), ()))
        yield frozenset((seat, True) for seat in self._letters.get(letters(text), ()))
        text = _POSSESSIVE.sub("", text)
        typed = letters(text)
        if not typed or typed in NOT_NAMES:
            yield frozenset(fit for fit, name in self._names if typed in name.initials and text.isupper())
            # "Not" may be short for notmyfault, as it cannot be a word here.
            yield frozenset(fit for fit, name in self._names if typed == "not" and name.whole.startswith(typed))
            return
        yield frozenset([fit for fit, name in self._names if typed in name.stems])
        yield frozenset([fit for fit, name in self._names if typed in name.shorts])
        pieces = self._fitting(typed, likeness.piece)
        # "MO" starts moose, but its capitals suggest moonowl as much.
        is_initials = pieces and len(text) == 2 and text.isupper()
        yield pieces | self._fitting(typed, likeness.abbreviation) if is_initials else pieces
        if (typed in SMALL_WORDS and not text.isupper()) or _DOUBT.search(text):
            return
        named = frozenset((seat, True) for word in text.split() for seat in self._letters.get(letters(word), ()))
        yield named if len(named) > 1 else frozenset()
        yield self._fitting(typed, likeness.clipped)
        yield self._misspelt(typed)
        yield self._among(text)
        for way in (
            likeness.nickname,
            likeness.wordplay,
            likeness.abbreviation,
            likeness.contraction,
            likeness.skeleton,
        ):
            yield self._fitting(typed, way)

    def _fitting(self, typed: str, way: likeness.Way) -> Fits:
        return frozenset(fit for fit, name in self._names if way(typed, name))

    def _misspelt(self, typed: str) -> Fits:
        shares = likeness.slips(typed, (name for _, name in self._names))
        best = min(shares, default=1)
        near = (fit for (fit, _), share in zip(self._names, shares, strict=True) if share < best + MARGIN)
        return frozenset(near if best <= MAX_SLIPS else ())

    def _among(self, text: str) -> Fits:
        """A name among other words, as in "that liar Ann". Every word that fits anyone must fit the same seat."""
        spaced = text.split()
        if len(spaced) > MAX_WORDS:
            return frozenset()
        words = {word for words in splits(text) for word in words if len(word) > 2 and word.isalpha()} - SMALL_WORDS
        fits = [{seat for (seat, _), name in self._names if likeness.mentions(word, name)} for word in words]
        first = letters(spaced[0])
        if len(spaced) > 1 and len(first) > 5 and not any(first in name.parts for _, name in self._names):
            fits.append({seat for seat, _ in self._misspelt(first)})
        fits = [each for each in fits if each] or [set()]
        return frozenset((seat, True) for seat in set.intersection(*fits) or set.union(*fits))


def _best(fits: Collection[tuple[int, bool]], living: Collection[int] | None) -> int | None:
    alive = {(seat, present) for seat, present in fits if living is None or seat in living} or fits
    return _only({seat for seat, present in alive if present} or {seat for seat, _ in alive})


def _only(seats: Collection[int]) -> int | None:
    return next(iter(seats)) if len(seats) == 1 else None
