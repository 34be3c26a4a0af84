"""The words that the readers know. Each list is data in `words/`, and a game file can add to any of them."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

import msgspec

from referee.reading.tables import Table

MAX_WORDS = 200  # that a game adds to one list
MAX_LENGTH = 40


class Vocabulary(msgspec.Struct, frozen=True):
    """It can be hashed, so that a reader compiles its patterns once for each game's words."""

    added: tuple[tuple[str, tuple[str, ...]], ...] = ()

    @classmethod
    def adding(cls, words: Mapping[str, Sequence[str]]) -> "Vocabulary":
        return cls(tuple(sorted((name, tuple(each)) for name, each in words.items())))

    def __getitem__(self, name: str) -> frozenset[str]:
        """Words and phrases in lower case. They are text, never patterns."""
        return _words(self, name)


USUAL = Vocabulary()


def read_words(table: Table) -> dict[str, tuple[str, ...]]:
    """From the `[words]` of a game file."""
    table.allow(_built_in())
    words = {name: tuple(" ".join(each.split()) for each in table.texts(name)) for name in table.values}
    for name, added in words.items():
        if len(added) > MAX_WORDS or not all(0 < len(each) <= MAX_LENGTH for each in added):
            raise table.mistake(name, f"expected at most {MAX_WORDS} words, of 1 to {MAX_LENGTH} characters each.")
    return words


@cache
def _words(vocabulary: Vocabulary, name: str) -> frozenset[str]:
    return frozenset(word.casefold() for word in (*_built_in()[name], *dict(vocabulary.added).get(name, ())))


@cache
def _built_in() -> dict[str, list[str]]:
    files = sorted(Path(__file__).with_name("words").glob("*.toml"))
    return {name: words for file in files for name, words in Table.read(file).values.items()}
