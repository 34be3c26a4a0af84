"""Finds the /commands in a post or a PM, and whatever else looks like an attempt at one."""

import re
from collections.abc import Collection, Iterator
from itertools import pairwise
from typing import Final, NamedTuple

from referee.reading import command_talk as talk
from referee.reading.other_rollers import TEST_DIE, in_our_notation, may_roll
from referee.reading.spans import visible
from referee.reading.vocabulary import USUAL, Vocabulary

ROLL: Final = "roll"
NO_SUCH_COMMAND: Final = "no-such-command"
UNSURE: Final = " (?)"  # ends a command that was asked about, so that it is not done when it is read again

# A slash inside a word or an address starts nothing, and nor does one after a quote mark.
_START = re.compile(
    r"""(?<![\w"“”'‘’`/\\=])/([a-z]+)(?![a-z/_\]-])|\[(roll|dice)(?:=([^\]\n]{0,100}))?\]|\[(?=roll +\d*d[\d%])roll""",
    re.IGNORECASE,
)
# These may be commands: "!check", "\check", "/ check", and a slash straight after speech or a word.
# Within a line, "/ " mostly means "or", so it counts only at a sentence's start, or before a last "done" or "answer".
_NEARLY = re.compile(
    r"""(?:(?:^|(?<=[\s(]))[!\\]|(?:^|(?<=[.!?…] ))/ |(?<= )/ (?=(?:answer|done)[ .!]*$)"""
    r"""|(?<=[\w.,!?…]["”])/|(?<=\w)/(?=roll \d*d\d))([a-z]+)\b""",
    re.IGNORECASE,
)
_EXCLAIMED = re.compile(r"![^\W\d]")
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_MODIFIER = re.compile(r"(?: *[+\u2212-] ?\d+\b|[*×]\d+\b)*")
_END_TAG = re.compile(r"\[/(?:roll|dice)\]", re.IGNORECASE)
# In "/roll 1d20 to hit Damage: /roll 1d8", the second roll's heading.
_HEADING = re.compile(r"(?:[,;.|] [^\W\d][\w ]{0,30}| [A-Z][^\WA-Z]*(?: [^\WA-Z]+){0,3}| [^\W\d]+): *$")
_BARE_HEADING = re.compile(rf"{_HEADING.pattern}|[,;|] [A-Z]\w+ $")  # in "Spot /roll 1d20, Stealth /roll 1d20"
_NOT_SLIPS = ("in", "out", "count", "confirm")
_NEAR = 300  # characters on either side of a command that can bear on it


class Said(NamedTuple):
    verb: str
    text: str = ""  # all that follows the verb

    def __str__(self) -> str:
        return f"/{self.verb} {self.text}".rstrip()


class Found(NamedTuple):
    said: Said
    doubt: str = ""  # why it should be asked about and not done, as a key under [refusals] in the wording
    before: str = ""  # the start of its sentence, if it is the only command in its line
    after: str = ""  # what follows its tag or its bracket, or else the next line


class Verbs(NamedTuple):
    known: Collection[str]
    wrappers: Collection[str] = ()  # these hold another command, and so take their whole line
    listing: Collection[str] = ()  # these go on to the next line after a comma or a colon
    rolling: Collection[str] = (ROLL,)
    mistaken: Collection[str] = ()  # no commands, but likely to be tried as such: the names of stats and macros


def read_commands(spoken: str, verbs: Verbs, words: Vocabulary = USUAL) -> Iterator[Found]:
    """A command runs to the next one, or to the end of its line, or of the brackets that it stands in.

    A word that is only a slip away from a verb is given too, so that it can be refused rather than passed over.
    """
    lines = _with_lists_joined(in_our_notation(spoken, words).splitlines(), verbs, words)
    last, lead_in = None, ""
    for line, below in pairwise([*filter(str.strip, lines), ""]):
        found = None
        for found in _in_line(line, lead_in, verbs, words):
            last = found._replace(doubt="") if _is_its_effect(found, last, verbs) else found
            yield last if last.after.strip() or holds_command(below[:_NEAR]) else last._replace(after=below[:_NEAR])
        lead_in = "" if found else talk.leads_on(line[-_NEAR:], words)


def is_plain_prose(text: str) -> bool:
    """Whether it has none of the marks that a command, or any attempt at a command or a roll, must have."""
    return not (may_roll(text) or "\\" in text or _EXCLAIMED.search(text))


def holds_command(text: str) -> bool:
    """Whether it could be taken for one if it were posted, whatever the verbs."""
    return bool(_START.search(visible(text)))


def would_split(command: str, verbs: Verbs) -> bool:
    """Whether a command holds the start of another that is not its to hold."""
    verb, _, text = command.removeprefix("/").partition(" ")
    starts = (hit[1] for hit in _START.finditer(text))
    return verb not in verbs.wrappers and any(not each or _is_meant(each.lower(), verbs.known) for each in starts)


def slip_for(word: str, verbs: Collection[str]) -> str | None:
    """The verb that a word was most likely meant to be."""
    from rapidfuzz.fuzz import ratio
    from rapidfuzz.process import extractOne

    found = None if word in _NOT_SLIPS else extractOne(word, list(verbs), scorer=ratio, score_cutoff=75)
    return found[0] if found else None


def _with_lists_joined(lines: list[str], verbs: Verbs, words: Vocabulary) -> Iterator[str]:
    """A sheet goes on to the next line after a comma or a colon."""
    held: list[str] = []
    is_a_list = False
    for line in map(str.rstrip, lines):
        starts = _starts(line, verbs, words)
        if not (is_a_list and held[-1].endswith((",", ";", ":")) and line and not starts):
            yield " ".join(held)
            held, is_a_list = [], bool(starts) and (starts[-1][0][1] or "").lower() in verbs.listing
        held.append(line)
    yield " ".join(held)


def _in_line(line: str, lead_in: str, verbs: Verbs, words: Vocabulary) -> Iterator[Found]:
    starts = _starts(line, verbs, words)
    for (hit, doubt), following in zip(starts, [*(each for each, _ in starts[1:]), None], strict=False):
        verb = (hit[1] or ROLL).lower()
        end = following.start() if following and verb not in verbs.wrappers else len(line)
        before = line[max(hit.start() - _NEAR, 0) : hit.start()]
        text, after = _own_words(hit, before, line[hit.end() : end])
        if following and verb in verbs.rolling and not after:
            text = _without_heading(text, _BARE_HEADING if re.search(r"\w $", before) else _HEADING)
        after = " " if following and after.rstrip().endswith(":") else after  # that is the next one's heading
        earlier = hit.start() - starts[0][0].start()
        onward = line[hit.end() : hit.end() + _NEAR]
        sentence = talk.Sentence.around(f"{lead_in} {before}", earlier, text[:_NEAR], after[:_NEAR], onward)
        if sentence.is_talk(verb, words):
            continue
        text = _tidy(text)
        if text.endswith(UNSURE.strip()):
            text, doubt = text.removesuffix(UNSURE.strip()).rstrip(), doubt or "still-unsure"
        doubt = doubt or sentence.doubt(words, is_roll=verb in verbs.rolling, is_tag=not hit[1])
        yield Found(Said(verb, text), doubt, sentence.before if len(starts) == 1 else "", sentence.after)
        if verb in verbs.wrappers:
            return


def _without_heading(text: str, form: re.Pattern[str]) -> str:
    heading = form.search(text, max(len(text) - _NEAR, 0))
    return text[: heading.start()] if heading and text[: heading.start()].strip() else text


def _is_its_effect(found: Found, last: Found | None, verbs: Verbs) -> bool:
    """Damage is rolled along with its attack, as in "and /roll 1d6 if it burns", to save the table a day's wait."""
    is_an_amount = found.said.verb in (ROLL, "r") and not re.search(TEST_DIE, found.said.text, re.IGNORECASE)
    follows_a_roll = last is not None and last.said.verb in verbs.rolling and not last.doubt
    return found.doubt == talk.CONDITIONAL and is_an_amount and follows_a_roll


def _starts(line: str, verbs: Verbs, words: Vocabulary) -> list[tuple[re.Match[str], str]]:
    """In order, each with the doubt about it, if there is one."""
    if not any(mark in line for mark in "/[!\\"):
        return []
    return sorted(_unsorted_starts(line, verbs, words), key=lambda start: start[0].start())


def _unsorted_starts(line: str, verbs: Verbs, words: Vocabulary) -> Iterator[tuple[re.Match[str], str]]:
    for hit in _START.finditer(line):
        verb, rest = (hit[1] or ROLL).lower(), line[hit.end() : hit.end() + _NEAR]
        if verb in verbs.known:
            yield hit, ""
        elif verb in verbs.mistaken:
            yield hit, NO_SUCH_COMMAND
        elif talk.is_gesture(verb, rest, words):
            continue
        elif verb not in words["command_verbs"] and slip_for(verb, verbs.known):
            yield hit, ""
        elif talk.is_attempt(verb, rest, words, starts_line=not hit.start()):
            yield hit, NO_SUCH_COMMAND
    # They are never done: a player could put one on a sheet, for the GM to post.
    for hit in _NEARLY.finditer(line):
        verb, rest = hit[1].lower(), line[hit.end() : hit.end() + _NEAR]
        if verb in verbs.known:
            yield hit, "needs-a-slash"
        elif talk.is_attempt(verb, rest, words, starts_line=line.startswith("!") and not hit.start()):
            yield hit, NO_SUCH_COMMAND


def _own_words(hit: re.Match[str], before: str, text: str) -> tuple[str, str]:
    """Those of the command, and those after the tag or the bracket that ends it."""
    if hit.re is _START and hit[2]:
        return _tagged(text, hit[3] or "")
    opener = _left_open(before) if hit[1] else "["
    depth = 0
    for index, char in enumerate(text if opener else ""):  # of an aside such as "(/roll 2*(1d6+1)) and so on"
        depth += (char == opener) - (char == _CLOSERS[opener])
        if depth < 0:
            return text[:index], text[index:]
    return text, ""


def _left_open(before: str) -> str:
    """The innermost bracket that is still open."""
    opened: list[str] = []
    for char in before:
        if char in _CLOSERS:
            opened.append(char)
        elif opened and char == _CLOSERS[opened[-1]]:
            opened.pop()
    return opened[-1] if opened else ""


def _tidy(text: str) -> str:
    return " ".join(text.lstrip(":,").split()).rstrip(" ,;.…*—|([")


def _is_meant(word: str, verbs: Collection[str]) -> bool:
    return word in verbs or slip_for(word, verbs) is not None


def _tagged(text: str, value: str) -> tuple[str, str]:
    """Forums have both [roll=Stealth]1d20[/roll] and [roll=1d20]Stealth[/roll]. A modifier may follow the end."""
    inside, *rest = _END_TAG.split(text, maxsplit=1)
    after, value = "".join(rest), value.strip("\"' ")
    more = _MODIFIER.findall(after)[0]
    is_dice = re.match(r"(?:\d+#)?\d*d(?:[\d%]|f\b)", value, re.IGNORECASE)
    dice, label = (value, inside) if is_dice else (inside, value)
    gap = ": " if not is_dice and re.match(r"[-+*/]\d+ +\w", label) else " "  # a "+1 longsword" adds nothing more
    return f"{dice}{more}{gap}{label}", after[len(more) :] or " " * len(rest)
