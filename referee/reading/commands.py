"""Finds the /commands in a post or a PM."""

import re
from collections.abc import Collection, Iterator
from typing import Final, NamedTuple

from referee.reading.spans import visible

ROLL: Final = "roll"

# A slash inside a word or an address starts nothing, and nor does one after a quote mark.
_START = re.compile(
    r"""(?<![\w"“”'‘’`/\\=])/([a-z]+)(?![a-z/_\]-])|\[(roll|dice)(?:=([^\]\n]{0,100}))?\]|\[(?=roll +\d*d[\d%])roll""",
    re.IGNORECASE,
)
_CLOSERS = {"(": ")", "[": "]"}
_MODIFIER = re.compile(r"(?: *[+\u2212-] ?\d+\b)*")
_END_TAG = re.compile(r"\[/(?:roll|dice)\]", re.IGNORECASE)
_NOT_SLIPS = ("in", "out", "count", "confirm")


class Said(NamedTuple):
    verb: str
    text: str = ""  # all that follows the verb

    def __str__(self) -> str:
        return f"/{self.verb} {self.text}".rstrip()


class Verbs(NamedTuple):
    known: Collection[str]
    wrappers: Collection[str] = ()  # these hold another command, and so take their whole line
    listing: Collection[str] = ()  # these go on to the next line after a comma or a colon


def read_commands(spoken: str, verbs: Verbs) -> list[Said]:
    """A command runs to the next one, or to the end of its line.

    A word that is only a slip away from a verb is given too, so that it can be refused rather than passed over.
    """
    found: list[Said] = []
    goes_on, mark = False, ""
    for line in spoken.splitlines():
        commands = list(_in_line(line, verbs))
        if goes_on and not commands and line.strip():
            found[-1] = Said(found[-1].verb, _tidy(f"{found[-1].text}{mark} {line}"))
        elif not commands:
            goes_on = False
            continue
        found += commands
        mark = "," if line.rstrip()[-1] in ",;" else ""
        goes_on = found[-1].verb in verbs.listing and line.rstrip()[-1] in ",;:"
    return found


def holds_command(text: str) -> bool:
    """Whether it could be taken for one if it were posted, whatever the verbs."""
    return bool(_START.search(visible(text)))


def _in_line(line: str, verbs: Verbs) -> Iterator[Said]:
    starts = [hit for hit in _START.finditer(line) if not hit[1] or _is_meant(hit[1].lower(), verbs.known)]
    for hit, following in zip(starts, [*starts[1:], None], strict=False):
        verb = (hit[1] or ROLL).lower()
        text = line[hit.end() : following.start() if following and verb not in verbs.wrappers else None]
        before = line[hit.start() - 1 : hit.start()] if hit[1] else "["
        if hit[2]:
            text = _tagged(text, hit[3] or "")
        elif before in _CLOSERS:
            text = _up_to_closing(text, before)
        yield Said(verb, _tidy(text))
        if verb in verbs.wrappers:
            return


def _tidy(text: str) -> str:
    return " ".join(text.lstrip(":,").split()).rstrip(" ,;.…*—([")


def slip_for(word: str, verbs: Collection[str]) -> str | None:
    """The verb that a word was most likely meant to be."""
    from rapidfuzz.fuzz import ratio
    from rapidfuzz.process import extractOne

    found = None if word in _NOT_SLIPS else extractOne(word, list(verbs), scorer=ratio, score_cutoff=75)
    return found[0] if found else None


def _is_meant(word: str, verbs: Collection[str]) -> bool:
    return word in verbs or slip_for(word, verbs) is not None


def _tagged(text: str, value: str) -> str:
    """Forums have both [roll=Stealth]1d20[/roll] and [roll=1d20]Stealth[/roll]. A modifier may follow the end."""
    inside, *after = _END_TAG.split(text, maxsplit=1)
    more, value = _MODIFIER.findall("".join(after))[0], value.strip("\"' ")
    return f"{value}{more} {inside}" if re.match(r"\d*d[\d%]", value, re.IGNORECASE) else f"{inside}{more} {value}"


def _up_to_closing(text: str, opener: str) -> str:
    """Of an aside such as "(/roll 2*(1d6+1)) and so on"."""
    depth = 0
    for index, char in enumerate(text):
        depth += (char == opener) - (char == _CLOSERS[opener])
        if depth < 0:
            return text[:index]
    return text
