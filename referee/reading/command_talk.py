"""Reads the talk around a command: whether it is meant for now, and where the story goes on after it."""

import re
from functools import lru_cache
from typing import Final, NamedTuple

from referee.reading.vocabulary import Vocabulary

CONDITIONAL: Final = "on-a-condition"

_SPEECH = re.compile(r'"[^"]*"|“[^”]*”')
_FULL_STOP = re.compile(r"""(?<!\.\.)(?<!\bvs)(?<!\be\.g)(?<=[^.])[.!?]["”')]*(?:\s+|$)""")
_AFTER_DICE = r"^ ?\d*d[\d%]\S* (?:\w+ )?"
_NEW_CLAUSE = r"(?:[,;(]|\b(?:and|but|only)\b) ?"


class Sentence(NamedTuple):
    """The one that a command stands in."""

    before: str
    of_others: str  # what stands between that and the command, and belongs to earlier commands
    own: str
    after: str

    @classmethod
    def around(cls, before: str, earlier: int, own: str, after: str) -> "Sentence":
        """The last `earlier` characters of `before` are other commands'. What a character says sets no condition."""
        plain = _SPEECH.sub(lambda speech: "_" * (len(speech[0]) - 2) + speech[0][-2:], before.replace("’", "'"))
        start = max((stop.end() for stop in _FULL_STOP.finditer(plain)), default=0)
        cut = len(plain) - earlier
        cut = cut if start <= max(cut, 0) else len(plain)
        stop = _FULL_STOP.search(after)
        return cls(
            plain[start : max(cut, 0)],
            plain[max(cut, 0) :],
            own.replace("’", "'"),
            after[: stop.end() if stop else None],
        )

    def doubt(self, words: Vocabulary, *, is_roll: bool) -> str:
        """Why the command may not be meant for now, as a key under [refusals] in the wording."""
        before, of_others, own, after = (_any_of(words, "command_not_conditions").sub("_", each) for each in self)
        condition = _any_of(words, "command_conditions").pattern
        # Among a command's own words, a condition counts only where it cannot be part of a name or a reason.
        conditions = (
            (before, rf"{condition}|(?:^\W*|: ){_any_of(words, 'command_opening_conditions').pattern}"),
            (of_others, f"{_NEW_CLAUSE}{condition}"),
            (own if is_roll else "", rf"^[^:#\"]*?(?:{_AFTER_DICE}|{_NEW_CLAUSE}){condition}"),
            (after, rf"^\W*(?:(?:but|only) )*{condition}"),
        )
        if any(re.search(pattern, text, re.IGNORECASE) for text, pattern in conditions):
            return CONDITIONAL
        is_question = "?" in f"{self.own}{self.after}" and _any_of(words, "command_questions").search(self.before)
        mention = rf"{_any_of(words, 'command_mentions').pattern} *$"
        is_mention = not self.of_others and re.search(mention, before, re.IGNORECASE)
        return "only-talked-of" if is_question or is_mention else ""


def leads_on(line: str, words: Vocabulary) -> str:
    """A line that the next one finishes, such as "If it comes closer:". Empty for any other."""
    last = _FULL_STOP.split(line.strip())[-1]
    is_a_condition = _any_of(words, "command_conditions").match(last.rpartition(": ")[2])
    return line if is_a_condition or last.endswith((":", ",", " then")) else ""


def is_gesture(verb: str, rest: str, words: Vocabulary) -> bool:
    """Such as "/sigh" or "/me waves"."""
    return bool(_any_of(words, "command_gestures").match(f"{verb}{rest}"))


def is_attempt(verb: str, rest: str, words: Vocabulary, *, starts_line: bool) -> bool:
    """Whether a word after a slash, which is no command of this game, was meant as one. "/hugs Ben" was not."""
    has_dice = re.match(r"(?: \S+){0,2}? \d*d\d", rest)
    has_object = re.match(r" [-+]?\d" if verb.endswith(("s", "ing")) else r" [-+]?\w", rest)
    return verb in words["command_verbs"] or bool(has_dice or (starts_line and has_object))


def without_filler(text: str, words: Vocabulary) -> str:
    first, _, rest = text.partition(" ")
    return rest if rest and first.casefold() in words["command_fillers"] else text


def before_the_story(text: str, words: Vocabulary) -> str | None:
    """A command's words, up to where its author seems to go on with the story. None if they do not.

    What is left off must have no number or condition that could bear on the command.
    """
    joining = _any_of(words, "command_story")
    found = re.search(rf"(?P<stop>[.!…]+ )|[,;] | [-–—]+ | (?=\()|(?:^| )(?={joining.pattern})", text, re.IGNORECASE)
    if not found:
        return None
    story = _any_of(words, "command_not_conditions").sub("_", text[found.end() :])
    is_a_name = not found["stop"] and len(joining.sub("", story).split()) == 1  # as in "Wolf and Bandit"
    is_talk = not (is_a_name or re.search(r"[\d{]", story) or _any_of(words, "command_conditions").search(story))
    return text[: found.start()] if is_talk else None


@lru_cache(maxsize=128)
def _any_of(words: Vocabulary, name: str) -> re.Pattern[str]:
    longest_first = sorted(words[name], key=lambda word: (-len(word), word))
    return re.compile(rf"(?<![\w'])(?:{'|'.join(map(re.escape, longest_first))})(?![\w'])", re.IGNORECASE)
