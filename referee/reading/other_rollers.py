"""Rolls as other sites and bots take them, such as [[1d20+5]] and !r 1d20, put as this referee takes them."""

import re
from functools import lru_cache
from typing import Final

from referee.reading.command_talk import any_of
from referee.reading.vocabulary import Vocabulary

DICE: Final = r"(?:\d{1,3} ?# ?)?\(?\d{0,9}d(?:\d|%|f\b)"  # the start of a roll
TEST_DIE: Final = r"\d{0,9}d(?:20|100|%)(?!\d)"  # other dice are as likely a weapon's, on a list of gear

_PAGE = r"(?-i:[dD]\d+ [A-Z]|\w+:[^\]\n]{1,80}\.[a-z]{3,4}\])"  # of a wiki, such as [[D20 System]]
_A_DIE = re.compile(r"[dD](?:[\d%]|[fF]\b)")
_SLASHED = re.compile(r"/(?<![\w/]/)([a-z]\w*)", re.IGNORECASE)


@lru_cache(maxsize=4)  # a post is searched for commands, and then for attempts at them
def in_our_notation(text: str, words: Vocabulary) -> str:
    """Only a roll is given a slash that it lacked. Any other command could be put on a sheet, for the GM to post."""
    if "/" in text and (aliases := _aliases(words)):
        text = _SLASHED.sub(lambda verb: f"/{aliases.get(verb[1].casefold(), verb[1])}", text)
    for pattern, ours in _forms(words) if may_roll(text) else ():
        text = pattern.sub(ours, text)
    return text


def may_roll(text: str) -> bool:
    """Every form has a die or one of these marks, and most prose has neither."""
    return "/" in text or "[" in text or "<" in text or has_a_die(text)


def has_a_die(text: str) -> bool:
    return bool(_A_DIE.search(text))


@lru_cache(maxsize=16)
def _aliases(words: Vocabulary) -> dict[str, str]:
    """From entries such as "prueba = check"."""
    pairs = (entry.replace("/", "").partition("=") for entry in words["command_aliases"])
    return {alias.strip(): verb.strip() for alias, _, verb in sorted(pairs) if verb.strip()}


@lru_cache(maxsize=16)
def _forms(words: Vocabulary) -> list[tuple[re.Pattern[str], str]]:
    roll, aside, secret, whisper = (
        any_of(words, f"command_{name}") for name in ("roll", "asides", "secret_roll", "whispers")
    )
    # Each form starts with its mark and looks back from there, since a search then skips over prose at once.
    alone = r"(?<![^\s(\[*].)"  # the mark starts a word
    other_mark = rf"[!\\.$?\uff0f/@]{alone}(?:(?<![/@])|(?<=/)[ /]|(?<=@)\w{{1,40}} )"
    within = r"(?:[^\[\]\n]|\[[^\[\]\n]{0,40}\])"
    inline = rf"(?:[^\[\]\n/]{{1,40}}[: ]|\d{{1,9}}[-+*])?{DICE}{within}{{0,200}}?"
    tag, value, gap = rf"{roll}\d?", r"(=[^\]\n]{0,100})?", r"\s{0,9}"
    forms = {
        r"\[ooc\](?=[^\W\d][^\[\n]{0,300} /[a-z])": "\nOOC: ",  # a command in its talk must be known to be in an aside
        rf"\[/?{aside}(?:=[^\[\]\n]{{0,100}})?\]": "\n",  # [ooc]
        rf"\[({tag}) \w{{1,20}}=[^\]\n]{{1,60}}\]": r"[\1]",  # [dice seed=1234]
        rf"\[\[ ?{aside}\b([^\[\]\n]{{0,300}})\]\]": r"(\1)",  # [[OOC: it does 1d8]]
        r"\[\[(?<=[-+*/]..)([^\[\]\n]{1,60})\]\](?=[^\[\n]{0,60}\]\])": r"(\1)",  # [[1d20+[[1d4]]]]
        rf"\[\[ ?(?!{_PAGE})({inline})\]\]": r"[roll]\1[/roll]",  # [[1d20]]
        rf"\[{tag}{value}\]{gap}([^\n]{{1,200}}?){gap}\[[/\\]{tag}\]": r"[roll\1]\2[/roll]",  # [rollv]1d20[/rollv]
        rf"\[{tag}{value}\]({DICE}[^\[\]\n]{{0,200}})\[{tag}\](?!{DICE}|[^\n]{{0,200}}\[/)": r"[roll\1]\2[/roll]",
        rf"<{tag}>([^<>\n]{{1,200}})</{tag}>": r"[roll]\1[/roll]",  # <roll>1d20</roll>
        rf"[\[{{]{roll}:? ({DICE}[^\[\]{{}}\n]{{0,200}})[\]}}]": r"[roll]\1[/roll]",  # [dice 1d20]
        rf"[/!]{alone}rr (\d{{1,3}}) (?={DICE})": r"/roll \1#",  # !rr 3 1d20
        rf"{other_mark}{roll}:? ?(?={DICE})": "/roll ",  # !r 1d20, @bot roll 1d20
        rf"!{alone}{roll}(?= [^\n]{{0,40}}{DICE})": "/roll",  # !roll stealth 1d20
        rf"[/!](?:(?<![^\n(\[].)|(?<=[^\d\s] .))(?={DICE})": "/roll ",  # /1d20
        rf"/{alone}{roll}(?:[-_=]| *\n+ *)(?={DICE})": "/roll ",  # /roll=1d20, and dice on the next line
        rf"/{alone}(?!r\b){roll}(?![^\W\d]|[/\]-])": "/roll",  # /dice
        rf"/{alone}{secret} (?=[^\n]{{0,40}}{DICE})": "/secret ",  # /gr 1d20
        rf"/{alone}{whisper} \S+ (?=[^\[/\n]{{0,200}}(?:/r(?:oll)?\b|\[roll))": "/secret\n",  # /w gm /roll 1d20
    }
    return [(re.compile(pattern, re.IGNORECASE | re.MULTILINE), ours) for pattern, ours in forms.items()]
