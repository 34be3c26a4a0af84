"""Which player a name means."""

import unicodedata
from collections.abc import Collection, Sequence

from referee.errors import RefereeError

MAX_NAME = 60


def account(name: str) -> str:
    """A name as a forum tells accounts apart: case and spacing do not matter, and all else does."""
    visible = "".join(char for char in name if unicodedata.category(char) != "Cf")
    return " ".join(unicodedata.normalize("NFC", visible).casefold().split())


def letters(name: str) -> str:
    """A name as a hurried player types it: no accents, spaces or punctuation."""
    return "".join(char for char in unicodedata.normalize("NFKD", name).casefold() if char.isalnum())


def valid_name(name: str) -> str:
    tidy = " ".join(unicodedata.normalize("NFC", name).split())
    if not account(tidy) or len(tidy) > MAX_NAME:
        raise RefereeError(f"A name needs 1 to {MAX_NAME} characters, not {tidy[: MAX_NAME + 5]!r}.")
    return tidy


class Roster:
    """Every name that each seat goes by: its holders, past and present, and its aliases."""

    def __init__(self, seats: Sequence[Sequence[str]]) -> None:
        self._accounts: dict[str, set[int]] = {}
        self._letters: dict[str, set[int]] = {}
        for seat, names in enumerate(seats):
            for name in names:
                self._accounts.setdefault(account(name), set()).add(seat)
                self._letters.setdefault(letters(name), set()).add(seat)
        self._letters.pop("", None)

    def exact(self, text: str) -> int | None:
        """The seat with this very name."""
        return _only(self._accounts.get(account(text), ()))

    def spelt(self, text: str) -> int | None:
        """The seat with this name, give or take accents, spaces and punctuation."""
        return _only(self._letters.get(letters(text), ()))

    def near(self, text: str) -> int | None:
        """The one seat whose name starts this way or is a slip away: all the doubt an order may hold."""
        from rapidfuzz.distance import OSA

        typed = letters(text)
        return _only(
            {
                seat
                for name, seats in self._letters.items()
                if (len(typed) >= 3 and name.startswith(typed))
                or (len(name) >= 5 and OSA.distance(typed, name, score_cutoff=1) <= 1)
                for seat in seats
            }
        )

    def find(self, text: str) -> int | None:
        """The seat that a vote names, if that is clear (V5)."""
        found = (way(text) for way in (self.exact, self.spelt, self.near))
        return next((seat for seat in found if seat is not None), None)


def _only(seats: Collection[int]) -> int | None:
    return next(iter(seats)) if len(seats) == 1 else None
