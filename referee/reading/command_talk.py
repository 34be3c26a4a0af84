"""Reads the talk around a command: whether it is meant for now, and where the story goes on after it."""

import re
from functools import lru_cache
from itertools import pairwise
from typing import Final, NamedTuple

from referee.reading.vocabulary import Vocabulary

CONDITIONAL: Final = "on-a-condition"

_SPEECH = re.compile(r'"[^"]*"|“[^”]*”')
_FULL_STOP = re.compile(r"""[.!?](?<=[^.].)(?<!\bvs.)(?<!\be\.g.)["”')]*(?:\s+|$)""")
_AFTER_DICE = r"^ ?\d*d[\d%]\S* (?:\w+ )?"
_DICE_FIRST = re.compile(r"^ ?\d*d[\d%]\S*", re.IGNORECASE)
_CONDITIONS = ("conditions", "opening_conditions")
_QUALIFIES = re.compile(r"\W*(?:but|only|unless)\b|[^,]*$", re.IGNORECASE)  # not "If I miss, I step back."
_EMOJI = "[\u2600-\u27bf\U0001f300-\U0001faff]"
_OPEN_ASIDE = re.compile(r"(?:(?:^|[(\[{])\W*ooc\b|\booc:|\(\()(?:[^()\]}]|\([^()]*\))*$", re.IGNORECASE)
_A_HEADING = re.compile(r"[A-Z][^\W\d]+(?: (?:roll|check|save|test|attack|damage))?,? ")
_NEW_CLAUSE = r"(?:[,;(]|\b(?:and|but|only)\b) ?"


class Sentence(NamedTuple):
    """The one that a command stands in."""

    before: str
    of_others: str  # what stands between that and the command, and belongs to earlier commands
    own: str
    after: str
    ending: str = ""  # all from the command's verb to the full stop, even past other commands
    in_an_aside: bool = False  # out of character

    @classmethod
    def around(cls, before: str, earlier: int, own: str, after: str, onward: str = "") -> "Sentence":
        """The last `earlier` characters of `before` are other commands'. What a character says sets no condition.

        `onward` is the rest of the line.
        """
        plain = _SPEECH.sub(lambda speech: "_" * (len(speech[0]) - 2) + speech[0][-2:], before.replace("’", "'"))
        start = max((stop.end() for stop in _FULL_STOP.finditer(plain)), default=0)
        cut = len(plain) - earlier
        cut = cut if start <= max(cut, 0) else len(plain)
        stop = _FULL_STOP.search(after)
        return cls(
            plain[start : max(cut, 0)],
            plain[max(cut, 0) :],
            _first_sentence(own.replace("’", "'")),
            after[: stop.end() if stop else None],
            next(iter(sentences(_SPEECH.sub('""', onward))), ""),
            bool(_OPEN_ASIDE.search(before)),
        )

    def doubt(self, words: Vocabulary, *, is_roll: bool, is_tag: bool) -> str:
        """Why the command may not be meant for now, as a key under [refusals] in the wording."""
        before, of_others, own, after = (_phrases(words, "command_not_conditions").sub("_", each) for each in self[:4])
        plain = Sentence(before, of_others, own, after)
        if plain._has_a_condition(words, is_roll=is_roll):
            return CONDITIONAL
        # A tag stands for its result, as in "Does a [[1d20+5]] hit?"
        is_discussed = not is_tag and (self._is_a_question(words, is_roll=is_roll) or self._is_woven_into_an_aside())
        return "only-talked-of" if is_discussed or plain._is_a_mention(words) else ""

    def _is_a_question(self, words: Vocabulary, *, is_roll: bool) -> bool:
        """But in "/roll 1d20, does it hit?" the question comes after the command."""
        asking = _phrases(words, "command_questions")
        if "?" in f"{self.own}{self.after}{self.ending}" and asking.search(self.before):
            return True
        opening = asking.match(re.split(r"[,:(\[] *", self.before)[-1].lstrip())
        if opening and " " in opening[0]:  # "do I" needs no question mark, though "what" does
            return True
        ends_in_it = re.match(r'[^,;:("—]*\?', self.ending) and not asking.search(self.ending)
        is_by_name = is_roll and not re.search(r"d[\d%]|\b(?:for|because)\b", self.ending, re.IGNORECASE)
        return bool(ends_in_it and (is_by_name or re.search(r"\w $", self.before)))

    def _is_woven_into_an_aside(self) -> bool:
        """Players keep their dice in asides too, so one that stands apart there, or after a heading, is meant."""
        clause = re.split(r"(?i:\booc\b)\W*|[:(\[] *", self.before)[-1].lstrip()
        return self.in_an_aside and bool(re.search(r"\w,? $", clause)) and not _A_HEADING.fullmatch(clause)

    def _has_a_condition(self, words: Vocabulary, *, is_roll: bool) -> bool:
        parts = zip((self.before, self.of_others, self.own * is_roll, self.after), _conditions(words), strict=True)
        return any(text.strip() and re.search(pattern, text, re.IGNORECASE) for text, pattern in parts)

    def _is_a_mention(self, words: Vocabulary) -> bool:
        if not self.before.strip():
            return False
        advice = rf"(?:^\W*|[,:] ){any_of(words, 'command_advice')}"
        mention = rf"(?:{_phrases(words, 'command_mentions').pattern}|{advice}|^ *>) *$"
        is_subject = re.search(r"\w $", self.before) and _is_described(_DICE_FIRST.sub("", self.own), words)
        return bool(is_subject or (not self.of_others and re.search(mention, self.before, re.IGNORECASE)))

    def is_talk(self, verb: str, words: Vocabulary) -> bool:
        """Whether it is surely no attempt: "you can type /roll 1d20", "the /roll command", or "30 ft /round"."""
        if self.of_others or not self.before.strip():
            return False
        is_rate = verb in words["command_rates"] and re.search(r"\d ?[^\W\d]{0,10} $", self.before)
        is_a_noun = _ends_with(self.before, words, "command_articles") and _is_described(self.own, words)
        return bool(is_rate) or is_a_noun or _ends_with(self.before, words, "command_teaching")


@lru_cache(maxsize=16)
def _conditions(words: Vocabulary) -> tuple[str, ...]:
    """A pattern for each of the first four parts of a sentence."""
    condition, opening = (_phrases(words, f"command_{name}").pattern for name in _CONDITIONS)
    return (
        rf"{condition}|(?:^\W*|: ){opening}",
        f"{_NEW_CLAUSE}{condition}",
        # Among a command's own words, a condition counts only where it cannot be part of a name or a reason.
        rf"^[^:#\"]*?(?:{_AFTER_DICE}|{_NEW_CLAUSE})(?:{condition}|{opening})",
        rf"^\W*(?:(?:but|only) )*{condition}",
    )


def _first_sentence(text: str) -> str:
    """With the next ones, if they only qualify it."""
    stop = _FULL_STOP.search(text)
    return text[: stop.end()] if stop and not _QUALIFIES.match(text, stop.end()) else text


def _ends_with(text: str, words: Vocabulary, name: str) -> bool:
    return bool(re.search(rf"{_phrases(words, name).pattern} +$", text, re.IGNORECASE))


def _is_described(rest: str, words: Vocabulary) -> bool:
    """As in "my /roll didn't work"."""
    return bool(_phrases(words, "command_described").match(rest.lstrip()))


def sentences(line: str) -> list[str]:
    """Each with the mark that ends it."""
    ends = [0, *(stop.end() for stop in _FULL_STOP.finditer(line)), len(line)]
    return [line[start:end].strip() for start, end in pairwise(ends) if start < end]


def leads_on(line: str, words: Vocabulary) -> str:
    """A line that the next one finishes, such as "If it comes closer:". Empty for any other."""
    last = _FULL_STOP.split(line.strip())[-1]
    is_a_condition = _phrases(words, "command_conditions").match(last.rpartition(": ")[2])
    return line if is_a_condition or last.endswith((":", ",", " then")) else ""


def is_gesture(verb: str, rest: str, words: Vocabulary) -> bool:
    """Such as "/sigh" or "/me waves"."""
    return bool(_phrases(words, "command_gestures").match(f"{verb}{rest}"))


def is_attempt(verb: str, rest: str, words: Vocabulary, *, starts_line: bool) -> bool:
    """Whether a word after a slash, which is no command of this game, was meant as one. "/hugs Ben" was not."""
    has_dice = re.match(r"(?: \S+){0,2}? \d*d\d", rest)
    has_object = re.match(r" [-+]?\d" if verb.endswith(("s", "ing")) else r" [-+]?\w", rest)
    return verb in words["command_verbs"] or bool(has_dice or (starts_line and has_object))


def without_fillers(text: str, words: Vocabulary) -> str:
    return re.sub(rf"^(?:{any_of(words, 'command_fillers')} ){{1,2}}(?=[^\W\d])", "", text, flags=re.IGNORECASE)


def before_the_story(text: str, words: Vocabulary) -> str | None:
    """A command's words, up to where its author seems to go on with the story. None if they do not.

    What is left off must have no number or condition that could bear on the command.
    """
    joining = _phrases(words, "command_story")
    found = re.search(
        rf"(?P<stop>[.!…]+ )|[,;] | [-–—]+ | (?=[(\"“])| ?(?={_EMOJI})|(?:^| )(?={joining.pattern})",
        text,
        re.IGNORECASE,
    )
    if not found:
        return None
    story = _phrases(words, "command_not_conditions").sub("_", text[found.end() :])
    is_a_name = not found["stop"] and len(re.findall(r"\w\S*", joining.sub("", story))) == 1  # as in "Wolf and Bandit"
    may_qualify = not found["stop"] or _QUALIFIES.match(story)
    is_a_condition = may_qualify and _phrases(words, "command_conditions").search(story)
    return None if is_a_name or is_a_condition or re.search(r"[\d{]", story) else text[: found.start()]


def any_of(words: Vocabulary, name: str) -> str:
    """A pattern for any word of that list."""
    return f"(?:{'|'.join(map(re.escape, sorted(words[name], key=lambda word: (-len(word), word))))})"


@lru_cache(maxsize=128)
def _phrases(words: Vocabulary, name: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w']){any_of(words, name)}(?![\w'])", re.IGNORECASE)
