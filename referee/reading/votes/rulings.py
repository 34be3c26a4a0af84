"""Finds where a GM says that the vote in some post does not count (V13)."""

import re

from referee.reading.markup import read_spans
from referee.reading.message import Markup
from referee.reading.spans import SILENT, text_of

_GAP = r"(?:[\s*_]|&nbsp;|<[^<>]{0,200}>|\[[^\[\]]{0,200}\]){1,20}+"
_DENIAL = re.compile(rf"t(?:(?<=\bnot)|(?<=\Wt)){_GAP}(?:be(?:en|ing)?{_GAP})?(?:count|valid)")
_SENTENCE = re.compile(r"[^.!?\n]+[.!?]?")
_VOTE_IN_POST = re.compile(r"vote\b\D{0,40}?(?:\bin\s+|\bpost\s+|#)(\d{1,9})\b(?![:/-]|\s(?:min|hour|day|week|post))")
_NO_RULING = re.compile(r"\?|\b(?:if|unless|would|whether|but)\b")


def ruled_out(text: str, markup: Markup) -> list[int]:
    """The numbers of the posts. A sentence that names none, or that only wonders, rules on nothing."""
    # Most of a GM's posts are long counts, which need not be parsed.
    return ruled_out_in_full(text, markup) if _denies(text.lower()) else []


def ruled_out_in_full(text: str, markup: Markup) -> list[int]:
    sentences = _SENTENCE.findall(text_of(read_spans(text, markup), SILENT).lower())
    rulings = (each for each in sentences if _denies(each) and not _NO_RULING.search(each))
    return [int(found[1]) for each in rulings if (found := _VOTE_IN_POST.search(each))]


def _denies(text: str) -> bool:
    """It sees through markup between the words, and takes "n't" with any apostrophe."""
    return "invalid" in text or bool(_DENIAL.search(text))
