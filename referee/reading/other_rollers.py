"""Rolls as other sites and bots take them, such as [[1d20+5]] and !r 1d20, and rolls that lack their slash."""

import re
from collections.abc import Iterator
from functools import lru_cache

from referee.reading.vocabulary import Vocabulary

_DICE = r"(?:\d{1,3} ?# ?)?\(?\d{0,9}d(?:\d|%|f\b)"
TEST_DIE = r"\d{0,9}d(?:20|100|%)(?!\d)"  # other dice are as likely a weapon's, on a list of gear
_RESULT = re.compile(r"[=→?]|->|\bgot\b|\(\d+\)")  # it was rolled elsewhere, or is only asked about


def in_our_notation(text: str, words: Vocabulary) -> str:
    """Only rolls are rewritten. Any other command could be put on a sheet in that form, for the GM to post."""
    for pattern, ours in _forms(words):
        text = pattern.sub(ours, text)
    return text


def attempted_rolls(text: str, words: Vocabulary) -> Iterator[str]:
    """Dice that seem meant to be rolled, but are in no command."""
    for line in text.replace("’", "'").splitlines():
        if (found := _attempt(words).search(line)) and not _RESULT.search(line, found.start()):
            yield found[found.lastindex or 0].strip(" .)")


@lru_cache(maxsize=16)
def _forms(words: Vocabulary) -> list[tuple[re.Pattern[str], str]]:
    roll, aside = _any_of(words, "command_roll"), _any_of(words, "command_asides")
    alone = r"(?:^|(?<=[\s(\[*]))"
    inline = rf"(?:[^\[\]\n/]{{1,40}}[: ])?{_DICE}(?:[^\[\]\n]|\[[^\[\]\n]{{0,40}}\]){{0,200}}?"
    tag, value, gap = rf"{roll}\d?", r"(=[^\]\n]{0,100})?", r"\s{0,9}"
    forms = {
        rf"\[/?{aside}(?:=[^\[\]\n]{{0,100}})?\]": "\n",  # [ooc]
        rf"\[\[ ?({inline})\]\]": r"[roll]\1[/roll]",  # [[1d20]]
        rf"\[{tag}{value}\]{gap}([^\n]{{1,200}}?){gap}\[/{tag}\]": r"[roll\1]\2[/roll]",  # [rollv]1d20[/rollv]
        rf"[\[{{]{roll}:? ({_DICE}[^\[\]{{}}\n]{{0,200}})[\]}}]": r"[roll]\1[/roll]",  # [dice 1d20]
        rf"{alone}[/!]rr (\d{{1,3}}) (?={_DICE})": r"/roll \1#",  # !rr 3 1d20
        rf"{alone}(?:[!\\.$?\uff0f]|/ |//|@\w{{1,40}} ){roll}:? ?(?={_DICE})": "/roll ",  # !r 1d20, @bot roll 1d20
        rf"{alone}!{roll}(?= [^\n]{{0,40}}{_DICE})": "/roll",  # !roll stealth 1d20
        rf"(?:^|(?<=[(\[])|(?<=[^\d\s] ))[/!](?={_DICE})": "/roll ",  # /1d20
        rf"{alone}/(?!r\b){roll}(?![^\W\d]|[/\]-])": "/roll",  # /dice
    }
    return [(re.compile(pattern, re.IGNORECASE | re.MULTILINE), ours) for pattern, ours in forms.items()]


@lru_cache(maxsize=16)
def _attempt(words: Vocabulary) -> re.Pattern[str]:
    opening, anywhere = _any_of(words, "command_roll_attempts"), _any_of(words, "command_roll_reports")
    roll = rf"({_DICE}[^\[\]]{{0,80}})"
    name = r"(?:(?:\w{1,20}:? ){1,2}|[\w ]{1,30}: )"
    forms = (
        rf"(?:(?:^|[.!:(\[] ?){opening}|\b{anywhere}):? (?:an? |[\w ]{{1,30}}[:,] )?{roll}",  # I roll a d20
        rf"(?:\[\[|\b[a-z]{{2,9}}\]){roll}",  # a broken tag
        rf"\[({TEST_DIE}[^\[\]]{{0,80}})\]",
        rf"^\W{{0,3}}({_DICE}[-+\dd% ]{{0,40}})\W{{0,3}}$",  # alone in its line
        rf"^\W{{0,3}}{name}?({TEST_DIE}(?: ?[-+] ?\d+(?: \w+){{0,3}})?)\W{{0,3}}$",  # Stealth check 1d20+3
    )
    return re.compile("|".join(forms), re.IGNORECASE)


def _any_of(words: Vocabulary, name: str) -> str:
    return f"(?:{'|'.join(map(re.escape, sorted(words[name], key=lambda word: (-len(word), word))))})"
