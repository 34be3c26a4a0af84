"""Puts a roll as people word it, such as "Stats: 6#4d6 drop lowest", into the notation.

Words that look as if they were meant to change the roll are either understood or asked about.
"""

import re
from collections.abc import Iterator
from typing import Final, NamedTuple

from referee.dice import notation
from referee.dice.label_words import LabelWords, Words, label_words
from referee.dice.tree import BadDice

MAX_REPEATS: Final = 20

_DIE = r"(?:\d*|\{[^{}]*\})d(?:\d+|%|f\b)"
_FIRST_DIE = re.compile(rf"(?:^|(?<=[\s:]))(?:\d{{1,9}} ?# ?)?\(*{_DIE}", re.IGNORECASE)
_REPEATS = re.compile(rf"(\d{{1,9}}) ?# ?(?=[\d(+ ]*{_DIE})", re.IGNORECASE)
_HAS_DICE = re.compile(r"(?<![a-z])d(?:[\d%]|f\b)", re.IGNORECASE)
_GROUP = re.compile(r"(?P<count>\d*)d(?P<sides>\d+|%|f\b)(?P<steps>(?:[a-z]+[<>=]*\d+)*)", re.IGNORECASE)
_STAT = re.compile(r"\{[^{}]*\}")
_NOT_DICE = re.compile(r"\{[^{}]*\}|\[[^\[\]]*\]")
_BY_NAME = re.compile(r"\S (?:for|because)\b|\bwith$|:.|[-+*/=]$")  # what follows belongs to a check, or to a sum
_DASH = re.compile(r" [-–—]+ (?=[^\W\d]{2})")
_FLOURISH = re.compile(rf"!+(?= |$)|{_DASH.pattern}")  # after a modifier, these are no part of the roll
_WRAPPED = re.compile(r"[\[<{`](\d*d[\d%][-+\dd% ]*)[\]>}`](?= |$)", re.IGNORECASE)
_COMMENT = re.compile(r"(?<=\d) (?://|[|!]) (?=[^\W\d]{2})")
_AMOUNT = re.compile(r"[-+] ?\d*d?\d+")
_TEST_SIDES = ("20", "100", "%")
_HOW = {
    r"adv|dis": "Write 2d20kh1 for the better of two, or 2d20kl1 for the worse.",
    r"re-?roll|^i?r\d": "To reroll, write ro (once) or rr (until clear), as in 2d6ro1.",
    r"explod|acing|open|again|^i?e\d": "To explode dice, write e and the face, as in 3d6e6.",
    r"success|hit|diff|target|^tn?\d|\d\+| or ": "To count successes, write cs, as in 6d10cs>=7.",
    r"keep|drop|high|low|best|worst|[kd][hl]": "To keep the best dice, write kh, as in 4d6kh3, and for the worst kl.",
    r"x|times|twice|each|repeat|attacks": "To roll several times, write 3#1d20+4. To multiply, write 2d6*3.",
    r"": "Write it in the dice, as in 1d20+1d4+2 or 2d6*2.",
}


class Reworded(NamedTuple):
    text: str  # the expression, and then its label
    times: int = 1
    remark: str = ""  # on notation that is rolled as it stands, but was probably meant otherwise


def reword(text: str, words: Words) -> Reworded:
    """A text that holds no dice, or broken ones, comes back as it is. Names in braces are left for the caller."""
    if len(text) > notation.MAX_TEXT:
        return Reworded(text)
    known = label_words(words)
    turned = _dice_first(_respelt(" ".join(text.split()), known), known)
    repeats = _REPEATS.match(turned)
    turned = turned[repeats.end() :] if repeats else turned
    try:
        end = _length(turned)
    except BadDice:
        return Reworded(turned if repeats else text)
    dice, label, times = turned[:end], turned[end:], int(repeats[1]) if repeats else 1
    if label.lstrip().startswith((":", "#")):
        return _checked(dice, label, times, known)
    if label[:1].isalnum():  # broken notation, for which the parser has its own advice
        return Reworded(turned)
    if re.search(r"[-+] ?\d+$", dice) and (flourish := _FLOURISH.match(label)):
        label = f" {label[flourish.end() :].lstrip()}"
    label = known.spaced(label)
    if not known.hedge.search(known.without_talk(label)):
        dice, label = _with_modifiers(dice, label, known)
        dice, label = _with_advantage(dice, label, known)
        dice, label = _with_selection(dice, label, known)
        times, label = (times, label) if repeats else _repeated(label, known)
    if change := _change_in(dice, label, known):
        how = next(advice for pattern, advice in _HOW.items() if re.search(pattern, change, re.IGNORECASE))
        raise BadDice(f'"{change}" would not change the roll. {how} If it is only a label, put a colon before that.')
    label = f": {label.strip(' ,')}" if _only_explains(dice, label, known) else label
    return _checked(dice, label, times, known)


def has_dice(text: str, words: Words) -> bool:
    return bool(_HAS_DICE.search(_respelt(text, label_words(words))))


def with_figures(text: str, words: Words) -> str:
    """So that "stealth plus two" is "stealth +2"."""
    known = label_words(words)
    return known.signed.sub(lambda found: f"{'+' if found['plus'] else '-'}{known.value(found['amount'])}", text)


def advantage_in(text: str, words: Words) -> str:
    """The word in a text that asks for advantage or disadvantage, if one does."""
    known = label_words(words)
    found = known.edge.search(known.without_talk(text))
    return found[0] if found else ""


def claim_in(text: str, words: Words) -> str:
    """The words with which a text says that its author has advantage or disadvantage, if it does."""
    known = label_words(words)
    # A whole post is slow to clear of talk, and few have a claim at all.
    found = known.claim.search(text.replace("’", "'")) and known.claim.search(known.without_talk(text))
    return found[0] if found else ""


def change_in(text: str, words: Words) -> str:
    """The words in a text that would change a roll of any kind, even one that a system makes by name."""
    known = label_words(words)
    found = known.changes_of_any_roll.search(known.without_talk(text))
    return found[0] if found else ""


def change_at_start(text: str, words: Words) -> str:
    """The same, if the text opens with them. Then it goes on with the roll before it."""
    start = " ".join(re.findall(r"[^\s(),:]+", text)[:3])
    signed = re.match(r"\+ ?\w+", start)
    change = change_in(start, words)
    is_first = change and len(start[: start.find(change)].split()) <= 1
    return signed[0] if signed else change if is_first else ""


def _respelt(text: str, known: LabelWords) -> str:
    """So that "[2 d6] // fire" is "2d6 fire"."""
    text = known.die.sub(lambda die: f"{die[1] or die[2] or ''}d", text)
    if wrapped := _WRAPPED.match(text):
        text = f"{wrapped[1]}{text[wrapped.end() :]}"
    if (die := known.spaced_die.match(text)) and " " in die[0]:
        count = known.value((die["count"] or "1").strip())
        if count == 1 or die["sides"] not in _TEST_SIDES:  # "2 d20" may be two tests, or the better of two
            text = f"{count}d{die['sides']}{text[die.end() :]}"
    return _COMMENT.sub(" ", text, count=1)


def _dice_first(text: str, known: LabelWords) -> str:
    """So that "Perception: 1d20+5" has its label last."""
    found = _FIRST_DIE.search(text)
    before = text[: found.start()].strip() if found else ""
    if found and found[0].endswith(("d20", "d100")):  # no one takes such a die away, so a dash only ends the label
        before = re.sub(r"(?<=[^\W\d]) [-–—]$", "", before)
    if not found or _GROUP.search(before) or not re.search(r"[^\W\d]", before) or _BY_NAME.search(before):
        return text
    if "{" in before or known.number.fullmatch(before.rpartition(" ")[2].lstrip("+-")):  # as in "two d6"
        return text
    label, roll = re.sub(r"(?:^| )an?$", "", before.rstrip(": ")), text[found.start() :]
    return f"{roll}{', ' if roll[-1].isalpha() else ' '}{label}".rstrip(", ")


def _length(text: str) -> int:
    """Of its expression. A name in braces stands for a number, and a dash before words ends it."""
    plain = _STAT.sub(lambda name: "1".zfill(len(name[0])), text)
    return notation.length(_DASH.sub(lambda dash: ":" * len(dash[0]), plain))


def _groups(dice: str) -> list[re.Match[str]]:
    return list(_GROUP.finditer(_NOT_DICE.sub(lambda part: " " * len(part[0]), dice)))


def _count(group: re.Match[str]) -> int:
    return int(group["count"] or 1)


def _with_modifiers(dice: str, label: str, known: LabelWords) -> tuple[str, str]:
    while not re.search("[<>=]", dice) and (found := known.modifier.match(label)):
        amount = known.value(found["amount"]) if known.number.fullmatch(found["amount"]) else found["amount"]
        dice, label = f"{dice}{'+' if found['plus'] else '-'}{amount}", label[found.end() :]
    return dice, label


def _with_advantage(dice: str, label: str, known: LabelWords) -> tuple[str, str]:
    d20s = [each for each in _groups(dice) if each["sides"] == "20"]
    found = known.advantage.search(known.without_talk(label))
    if not found or len(d20s) != 1 or d20s[0]["steps"] or _count(d20s[0]) > 2:
        return dice, label
    rest = _without(label, found.end("name") if found["name"] else found.start(), found.end())
    if known.edge.search(known.without_talk(rest)):  # both kinds, or more talk of it
        return dice, label
    return f"{dice[: d20s[0].start()]}2d20{'kh1' if found['better'] else 'kl1'}{dice[d20s[0].end() :]}", rest


def _with_selection(dice: str, label: str, known: LabelWords) -> tuple[str, str]:
    several = [each for each in _groups(dice) if _count(each) > 1]
    found = known.selection.search(known.without_talk(label))
    if not found or len(several) != 1 or several[0]["steps"] or (found["before"] and found["after"]):
        return dice, label
    number = known.value(found["before"] or found["after"] or "1")
    rest = _without(label, *found.span())
    if not 0 < number < _count(several[0]):
        return dice, label
    if known.changes_of_several.search(known.without_talk(rest)):
        return dice, label
    keeps_lowest, kept = (found["high"], _count(several[0]) - number) if found["drop"] else (found["low"], number)
    return f"{dice[: several[0].end()]}{'kl' if keeps_lowest else 'kh'}{kept}{dice[several[0].end() :]}", rest


def _repeated(label: str, known: LabelWords) -> tuple[int, str]:
    found = known.repeats.search(known.without_talk(label))
    return (known.value(found["times"] or found["repeat"]), _without(label, *found.span())) if found else (1, label)


def _without(label: str, start: int, end: int) -> str:
    rest = re.sub(r"\( *\)", "", f"{label[:start]} {label[end:]}")
    return f" {' '.join(rest.split()).strip(',;.! ')}".rstrip()


def _change_in(dice: str, label: str, known: LabelWords) -> str:
    """Words that only say what the dice already do, as in "2d20kh1 advantage", change nothing."""
    label, groups = known.without_talk(label), _groups(dice)
    if any(each["steps"] for each in groups) or re.search(r"\)[kp]", dice, re.IGNORECASE):
        label = _without_echoes(dice.lower(), label, known)
    label = _AMOUNT.sub("_", label) if _only_explains(dice, label, known) else label
    found = known.changes.search(label) or (None if re.search("[-+]", dice) else known.bonus.search(label))
    found = found or (known.extra.search(label) if len(groups) == 1 else None)
    if not found and any(_count(each) > 1 and not each["steps"] for each in groups):
        found = known.changes_of_several.search(label) or _target(groups[0], label, known)
    return found[0].strip(", ") if found else known.misspelling_in(label)


def _only_explains(dice: str, label: str, known: LabelWords) -> bool:
    """Whether its numbers are those of the dice, as in "1d20+5 (+3 dex, +2 prof)"."""
    parts = [int(part.replace(" ", "")) for part in re.findall(r"(?:[-+] ?|(?<=\())\d{1,9}\b", label)]
    adds_up = len(parts) > 1 and dice.strip().endswith(f"{sum(parts):+}")
    return adds_up or bool(parts and re.search("[-+]", dice) and known.included.search(label))


def _without_echoes(dice: str, label: str, known: LabelWords) -> str:
    if re.search(r"[\d%)][kp][hl]", dice):
        keeps_better = bool(re.search("kh|pl", dice))
        label = known.edge.sub(lambda word: "_" if bool(word["better"]) == keeps_better else word[0], label)
        label = known.selection.sub("_", label)
    for step, echo in ((r"\dr[ro]", r"re-?roll\w*"), (r"\de", r"explod\w+"), ("cs", r"successes|count hits|\d+\+")):
        label = re.sub(echo, "_", label, flags=re.IGNORECASE) if re.search(step, dice) else label
    return label


def _target(pool: re.Match[str], label: str, known: LabelWords) -> re.Match[str] | None:
    """One that a single die could reach. For the total of three dice or more, it would be no test."""
    found = known.target.search(label) if _count(pool) > 2 and pool["sides"].isdecimal() else None
    return found if found and 1 < int(found["before"] or found["after"]) <= int(pool["sides"]) else None


def _checked(dice: str, label: str, times: int, known: LabelWords) -> Reworded:
    if not 0 < times <= MAX_REPEATS:
        raise BadDice(f"A roll can be made from 1 to {MAX_REPEATS} times.")
    if not _groups(dice) and (die := re.search(_DIE, label, re.IGNORECASE)):
        raise BadDice(f'"{die[0]}" stands in the label, where it would not be rolled. Put the dice first.')
    return Reworded(f"{dice}{label}".rstrip(), times, " ".join(_remarks(dice, label, known)))


def _remarks(dice: str, label: str, known: LabelWords) -> Iterator[str]:
    for group in _groups(dice):
        pool = f"{group['count']}d{group['sides']}"
        if (keep := re.fullmatch(r"k(\d+)", group["steps"], re.IGNORECASE)) and int(keep[1]) < _count(group):
            yield f'"{group[0]}" keeps only the dice that show {keep[1]}.'
            yield f'You probably meant "{pool}kh{keep[1]}", which keeps the highest {keep[1]}.'
        test = re.fullmatch(rf"{re.escape(group[0])} ?(>=?) ?(\d+)", dice)
        if test and _count(group) > 2 and group["sides"].isdecimal() and int(test[2]) <= int(group["sides"]):
            yield f'"{dice}" compares the total. To count successes, write "{group[0]}cs{test[1]}{test[2]}".'
    if dice.strip().isdecimal():
        yield f'That is only a number. To roll a die, write "1d{dice.strip()}".'
    if re.fullmatch(r"[-+]\d+", dice.strip()):
        yield f'That is only a number. Put the dice before it, as in "1d20{dice.strip()}".'
    if span := re.fullmatch(r"1 ?- ?(\d{2,4})", dice.strip()):
        yield f'That is a subtraction. For a number from 1 to {span[1]}, write "1d{span[1]}".'
    if re.search(r"d20\S*/\d*d20", dice, re.IGNORECASE):
        yield 'The "/" divided one roll by the other. For two rolls, give each a command of its own.'
    # After a colon or in square brackets, anything is a label.
    if change := _change_in(dice, " ".join([label.lstrip(":# "), *re.findall(r"\[([^\[\]]*)\]", dice)]), known):
        yield f'"{change}" is part of the label, and did not change the roll.'
