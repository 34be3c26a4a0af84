"""The patterns of the words in a label that would change its roll. The words themselves are a game's own data."""

import re
from collections.abc import Collection, Hashable
from difflib import get_close_matches
from functools import lru_cache
from typing import Protocol

_LISTS = (
    "advantage disadvantage claims fillers keep drop highest lowest nouns plus minus times "
    "hedges asked_about extras included bonuses amounts targets hints talk"
)
_PAIRS = (("highest", "lowest"), ("keep", "drop"), ("plus", "minus"))
_MISSPELT = ("advantage", "disadvantage", "highest", "lowest")
_END = r"(?= ?(?:$|[,.;:!)(\]]))"  # of a phrase
_START = r"(?:^|(?<=[,;(])) ?"
# Other rollers' shorthand, such as t7 and ie6; "5+"; and dice or numbers that would not be added.
_SHORTHAND = (
    r"^ ?(?:[tfbwkdresx]|i[er]|[kd][hl]|tn)\d{1,3}\b|[*×] ?\d|\b[kd][hl]\d*\b|\b\d+\+(?!\d)"
    rf"|\bd(?:\d+\b|%)|(?<!\w)[-+] ?\d+{_END}|\+ ?[^\W\d]+|\+ ?\{{"
)


class Words(Hashable, Protocol):
    def __getitem__(self, name: str, /) -> Collection[str]: ...


class LabelWords:
    def __init__(self, words: Words) -> None:
        self._values = {**_values(words["dice_numbers"]), **_values(words["dice_repeats"])}
        self._long = [each for name in _MISSPELT for each in words[f"dice_{name}"] if len(each) > 6]
        w = {name: _any_of(words[f"dice_{name}"]) for name in _LISTS.split()}
        number = rf"(?:\b\d{{1,9}}\b|{_any_of(_values(words['dice_numbers']))})"
        fillers = rf"(?:{w['fillers']} ?){{0,3}}"
        edge = rf"(?:(?P<better>{w['advantage']})|{w['disadvantage']})"
        rank, choose, add = (f"(?:{w[one]}|{w[other]})" for one, other in _PAIRS)
        times = rf"(?:(?P<times>{number}) {w['times']}|(?P<repeat>{_any_of(_values(words['dice_repeats']))}))"

        self.number = _compile(number)
        self.talk = _compile(w["talk"])
        self.hedge = _compile(rf"\?|{w['hedges']}")
        self.edge = _compile(edge)
        self.claim = _compile(rf"{w['claims']} {edge}")
        self._run_together = _compile(
            rf"\b({_either(words, 'keep', 'drop', 'plus', 'minus')})[-_]?(?=\d|(?:{_either(words, *_PAIRS[0])})\d*\b)"
        )
        # What is understood
        letter = _either(words, "letters")
        self.die = _compile(rf"(?:^|(?<=[-+(#]))(\d*)(?:{letter})(?=[\d%])|\b(\d+)(?:{letter})(?=[\d%])")
        self.spaced_die = _compile(rf"^(?P<count>{number} ?)?(?:{letter}) ?(?P<sides>\d+\b|%)")
        self.advantage = _compile(
            rf"(?:{_START}|(?:{w['fillers']} ?){{1,3}}|(?P<name>^ ?(?!{w['fillers']})\w+ )){edge}"
        )
        self.modifier = _compile(
            rf"^,? ?(?:(?P<plus>{w['plus']})|{w['minus']}) ?(?P<amount>\d*d\d+\b|{number})(?!\.\d| {w['times']})"
        )
        self.signed = _compile(
            rf"(?:(?P<plus>{w['plus']} |{w['fillers']} (?:an? )?\+)|{w['minus']} |{w['fillers']} (?:an? )?-)"
            rf"(?P<amount>{number})(?! {w['times']})"
        )
        self.repeats = _compile(rf"{_START}{fillers}{times}")
        self.selection = _compile(
            rf"(?:{fillers}(?:(?P<keep>{w['keep']})|(?P<drop>{w['drop']})) |{_START}(?={rank})){fillers}"
            rf"(?=(?:{number}|{rank}))(?P<before>{number})? ?(?:(?P<high>{w['highest']})|(?P<low>{w['lowest']}))?"
            rf"(?: (?P<after>{number})(?! {w['times']}))?(?: {w['nouns']})?(?:{_END}|(?= {number} {w['times']}))"
        )
        # What is asked about, if it is left: after any roll, after plain dice, and after several dice of a kind
        self.changes_of_any_roll = _compile(
            rf"{edge}|{times}|(?:{add}|{w['times']}) (?:\w+ )?{number}|\bx ?\d+\b|\b\d+ ?x\b"
            rf"|{choose} {fillers}(?:{number}|{rank})(?: {w['nouns']})?{_END}"
        )
        hint = rf"(?:{w['hints']}|{rank}|\b\d+\b)"
        only_hints = rf"^\W*(?:(?:{w['fillers']}|{choose}) )*{hint}(?:\W+(?:{hint}|{w['fillers']}|{w['nouns']}))*\W*$"
        self.changes = _compile(
            rf"{self.changes_of_any_roll.pattern}|{w['asked_about']}|{_SHORTHAND}|{only_hints}"
            rf"|^,? ?{add}|{w['amounts']}(?: of| is|:)? \+?{number}|{number} {w['amounts']}"
        )
        self.changes_of_several = _compile(
            rf"^\W*{rank} |{rank} (?:{number}|{w['nouns']})"
            rf"|(?:{choose}|{add}) {fillers}(?:{number}|{rank})|\b\d\d?'?s\b"
        )
        self.extra, self.included = _compile(w["extras"]), _compile(w["included"])
        self.bonus = _compile(rf"{w['fillers']} (?:\w+ ){{0,3}}{w['bonuses']}{_END}")
        self.target = _compile(
            rf"{w['targets']}(?: of|[:.])? ?(?P<after>\d\d?)(?!\d)|\b(?P<before>\d\d?)s?[ -]{w['targets']}"
        )

    def value(self, number: str) -> int:
        return int(number) if number.isdecimal() else self._values.get(number.casefold(), 1)

    def spaced(self, label: str) -> str:
        """So that "drop-lowest" and "plus2" are two words each."""
        return self._run_together.sub(r"\1 ", label)

    def without_talk(self, label: str) -> str:
        """Every other word keeps its place."""
        return self.talk.sub(lambda talk: "_" * len(talk[0]), label.replace("’", "'"))

    def misspelling_in(self, label: str) -> str:
        """Of a long word such as "advantage"."""
        others = (word for word in re.findall(r"[^\W\d_]{6,}", label.casefold()) if word not in self._long)
        return next((word for word in others if get_close_matches(word, self._long, 1, 0.85)), "")


@lru_cache(maxsize=16)
def label_words(words: Words) -> LabelWords:
    return LabelWords(words)


def _values(entries: Collection[str]) -> dict[str, int]:
    """From entries such as "two = 2"."""
    pairs = (entry.partition("=") for entry in entries)
    return {word.strip(): int(value) for word, _, value in pairs if word.strip() and value.strip().isdecimal()}


def _any_of(words: Collection[str]) -> str:
    whole = (re.escape(word) + r"(?![\w-])" * word[-1].isalnum() for word in sorted(words, key=lambda w: (-len(w), w)))
    return rf"(?<![\w-])(?:{'|'.join(whole)})"


def _either(words: Words, *names: str) -> str:
    """Even inside a longer word."""
    return "|".join(sorted(re.escape(word) for name in names for word in words[f"dice_{name}"]))


def _compile(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)
