"""Finds the /commands in a post or a PM."""

import re
from collections.abc import Collection, Iterator
from difflib import get_close_matches
from itertools import groupby
from typing import Final, NamedTuple

from referee.reading.markup import read_spans
from referee.reading.message import Message
from referee.reading.spans import CODE, QUOTED, SILENT, STRUCK, text_of

ROLL: Final = "roll"

_HUSHED = QUOTED | STRUCK | CODE  # but not spoilers, where players like to keep their dice
_START = re.compile(r"(?<![^\s(>.!?])/([a-z]+)(?![^\s\d:+,.!)])|\[(roll|dice)(?:=([^\]\n]{0,100}))?\]", re.IGNORECASE)
_END_TAG = re.compile(r"\[/(?:roll|dice)\]", re.IGNORECASE)
_TIMES = re.compile(r"(?<=[\d%)\]}])\*(?=[\d({]|d[\d%])", re.IGNORECASE)
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u2060\ufeff]")
_NOT_SLIPS = ("in", "out", "count", "confirm")


class Said(NamedTuple):
    verb: str
    text: str = ""  # all that follows the verb

    def __str__(self) -> str:
        return f"/{self.verb} {self.text}".rstrip()


def read_commands(spoken: str, verbs: Collection[str], wrappers: Collection[str] = ()) -> list[Said]:
    """A command runs to the next one, or to the end of its line. A wrapper holds another, and takes the whole line.

    A word that is only a slip away from a verb is given too, so that it can be refused rather than passed over.
    """
    return [said for line in spoken.splitlines() for said in _in_line(line, verbs, wrappers)]


def spoken_text(message: Message) -> str:
    """What the author says in their own voice. Anything else is left out. That ends a line, and so does a spoiler."""
    if message.markup == "bare":
        return _INVISIBLE.sub("", message.text)
    # Markdown would take the 1d6 of "2*1d6*3" for italics, and drop the stars.
    text = _TIMES.sub(r"\\*", message.text) if message.markup == "markdown" else message.text
    runs = groupby(read_spans(text, message.markup), lambda span: span.style & SILENT)
    return _INVISIBLE.sub("", "\n".join(text_of(spans, _HUSHED) for _, spans in runs))


def _in_line(line: str, verbs: Collection[str], wrappers: Collection[str]) -> Iterator[Said]:
    starts = [hit for hit in _START.finditer(line) if hit[2] or _is_meant(hit[1].lower(), verbs)]
    for hit, following in zip(starts, [*starts[1:], None], strict=False):
        verb = (hit[1] or ROLL).lower()
        text = line[hit.end() : following.start() if following and verb not in wrappers else None]
        if hit[2]:
            text = _tagged(_END_TAG.split(text)[0], hit[3] or "")
        elif line[: hit.start()].endswith("("):
            text = _up_to_closing(text)
        yield Said(verb, " ".join(text.lstrip(":,").split()).strip(" ,;").removesuffix("."))
        if verb in wrappers:
            return


def _is_meant(word: str, verbs: Collection[str]) -> bool:
    return word in verbs or (word not in _NOT_SLIPS and bool(get_close_matches(word[:20], verbs, n=1, cutoff=0.75)))


def _tagged(inside: str, value: str) -> str:
    """Forums have both [roll=Stealth]1d20[/roll] and [roll=1d20]Stealth[/roll]."""
    value = value.strip("\"' ")
    return f"{value} {inside}" if re.match(r"\d*d[\d%]", value, re.IGNORECASE) else f"{inside} {value}"


def _up_to_closing(text: str) -> str:
    """Of an aside such as "(/roll 2*(1d6+1)) and so on"."""
    depth = 0
    for index, char in enumerate(text):
        depth += (char == "(") - (char == ")")
        if depth < 0:
            return text[:index]
    return text
