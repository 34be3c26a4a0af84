"""Splits text into words that compare equal however they were typed, to tell whether one text repeats another."""

import re
from typing import Final

from referee.reading.names import account, letters

WORD: Final = re.compile(r"""[^\s,;:=/_+"“”()-]+""")


def words_in(text: str) -> set[str]:
    return {letters(word) or account(word) for word in WORD.findall(text)}
