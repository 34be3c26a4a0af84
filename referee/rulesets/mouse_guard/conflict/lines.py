"""Parts a script, as people type it, into its actions."""

import re
from collections.abc import Iterator
from typing import Final, NamedTuple

from referee.kits.tabletop.api import Arguments, Refusal
from referee.rulesets.mouse_guard.declaring import Declaration, tidied
from referee.rulesets.mouse_guard.house_rules import ACTIONS, SCRIPT_LENGTH, Action

TARGETS: Final = ("at", "vs", "target", "on")

_BY_LETTER: Final = {action[0]: action for action in ACTIONS}
_LETTERS = re.compile(r"([adfm])[ ,/-]*([adfm])[ ,/-]*([adfm])", re.IGNORECASE)
_VERB = r"(?:attack|defend|feint|maneuver|manoeuvre|manoeuver)"
_NUMBER = r"(?:^|, ?|(?<!persona) )(?:(?:then|and) )?(?:action )?(?P<number>\d)(?:[.:]| -)? ?"
_ACTION = re.compile(rf"(?:{_NUMBER}|(?<![^\s,])(?:(?:then|and) )*)(?P<action>{_VERB})(?![^\s,.:])[.:]?", re.IGNORECASE)
_ARROW = re.compile(rf" ?(?:-?>|[/→]) ?(?={_VERB})", re.IGNORECASE)
# Just after "effect" or "disarm", these are no keywords of a test.
_OF_THE_EFFECT = re.compile(r"\b(effect|disarm):? (impede|gear|trait)\b", re.IGNORECASE)
_LISTED = re.compile(rf"[-*•\s]*((?:action )?[123](?:[.):]|[- ]+{_VERB}\b).*|{_VERB}\b.*)", re.IGNORECASE)


class ScriptLine(NamedTuple):
    """One action as it was written."""

    action: Action
    said: Declaration


def unfolded(text: str) -> str:
    """The lines below a "/script" belong to it, for as long as each starts with a number or an action."""
    lines: list[str] = []
    for line in filter(str.strip, text.splitlines()):
        if lines and _has_script(lines[-1]) and not _has_script(line) and (listed := _LISTED.fullmatch(line)):
            lines[-1] += f", {listed[1]}"
        else:
            lines.append(line)
    return "\n".join(lines) if _has_script(text) else text


def read(words: Arguments) -> dict[int, ScriptLine]:
    """By their places in the script. It has three actions with no numbers, or any of them by number."""
    text = _OF_THE_EFFECT.sub(r'\1 "\2"', _ARROW.sub(", ", tidied(words).raw()))
    if letters := _LETTERS.fullmatch(text):
        text = ", ".join(_BY_LETTER[letter.lower()] for letter in letters.groups())
    hits = [hit for hit in _ACTION.finditer(text) if text.count('"', 0, hit.start()) % 2 == 0]
    if not hits or text[: hits[0].start()].strip(" ,:"):
        raise Refusal("bad-script")
    places = [int(hit["number"]) - 1 for hit in hits if hit["number"]] or [*range(SCRIPT_LENGTH)]
    if not len(hits) == len(places) == len(set(places) & set(range(SCRIPT_LENGTH))):
        raise Refusal("bad-script")
    return dict(zip(places, _lines(text, hits), strict=True))


def _lines(text: str, hits: list[re.Match[str]]) -> Iterator[ScriptLine]:
    for hit, end in zip(hits, [*(each.start() for each in hits[1:]), len(text)], strict=True):
        words = Arguments.of(text[hit.end() : end].strip(" ,."))
        yield ScriptLine(_BY_LETTER[hit["action"][0].lower()], Declaration(words, "by", "effect", *TARGETS))


def _has_script(text: str) -> bool:
    return "/script" in text.lower()
