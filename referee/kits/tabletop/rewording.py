"""Puts a command, as it was found in a message, into the words that the command itself takes."""

import re
from functools import lru_cache
from typing import Final, NamedTuple

import msgspec

from referee.dice import rewording as dice
from referee.dice.notation import BadDice
from referee.kits.tabletop import running, story
from referee.kits.tabletop.own_names import OwnNames
from referee.kits.tabletop.system import Command, System
from referee.reading.command_talk import without_fillers
from referee.reading.commands import ROLL, Found, Said
from referee.reading.vocabulary import Vocabulary

AS: Final = "as"
SECRET: Final = "secret"
ANSWER: Final = "answer"

_HELD = re.compile(r'(?<![\w"])(?:/([a-z]+)|(roll))\b:? ?', re.IGNORECASE)
_QUOTED = re.compile(r'["“][^"“”]*["”]')
_ONE_D20 = re.compile(r"1?d20(?![\da-z])", re.IGNORECASE)
_BY_NAME = ("check", "test", "save")  # each of these starts with the name of what is rolled
_DICE_ALONE = re.compile(r"\d*d\d+(?: ?[-+] ?\d*d?\d+)*", re.IGNORECASE)
_REASON = re.compile(r'[:"“]| (?:for|because) |$')
_BECAUSE_OF = re.compile(r'^((?:(?!\bfor\b|\bbecause\b)[^:"“])*)\bbecause of ', re.IGNORECASE)
_STORY_ASIDE = re.compile(r" \(((?:(?i:i|s?he|we|they|it)\b|[A-Z]\w+ [a-z]+s )[^()\d]+)\)(?= [-+]?\w[^.]*\d| [-+]\d)")
_TARGET_ASIDE = re.compile(r"\(((?:dc|vs|ob|against)\b[a-z. ]{0,6}\d+)\)", re.IGNORECASE)
_TWO_TARGET_WORDS = re.compile(r"\b(?:vs\.?|versus|against|at) (?:a )?(?=(?:dc|ob) ?\d)", re.IGNORECASE)
_SHORT_WITH = re.compile(r"(?<= )w/(?!o(?:ut)?\b) ?(?=\w)", re.IGNORECASE)
_SEVERAL = re.compile(r'(?P<name>[^:"“]+?) (?P<count>\(?(?:[x×*] ?\d+|\d+ ?[x×])\)?) ?(?::|$)', re.IGNORECASE)


class Doubt(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Why the reader asks about a command. It is told as a refusal."""

    reason: str
    values: dict[str, str] = {}


class Reading(NamedTuple):
    said: Said
    doubt: Doubt | None = None
    remark: str = ""
    shorter: str | None = None


class _Doubtful(Exception):
    def __init__(self, reason: str, **values: str) -> None:
        self.doubt = Doubt(reason, values)


@lru_cache(maxsize=256)  # players make the same few rolls again and again
def reworded(system: System, found: Found, words: Vocabulary) -> tuple[Reading, int]:
    """With how many times it is to be done."""
    said, command = found.said, running.verbs(system).get(found.said.verb)
    if found.doubt or not command or len(said.text) > running.MAX_COMMAND:
        return Reading(said, Doubt(found.doubt) if found.doubt else None), 1
    try:
        text, times, remark = _reword(system, command, said.text, words)
        if command.rolls:
            _require_nothing_beside(found, command.verb != ROLL or bool(_ONE_D20.match(text)), words)
    except BadDice as error:
        return Reading(said, Doubt("bad-dice", {"detail": str(error)})), 1
    except _Doubtful as doubtful:
        return Reading(said, doubtful.doubt), 1
    shorter = story.without_it(command, text, words)
    if shorter is not None and dice.change_in(text[len(shorter) :], words):
        shorter = None
    return Reading(Said(said.verb, text), None, remark, shorter), times


def with_own_numbers(system: System, found: Found, names: OwnNames) -> Found:
    if found.doubt or running.proper_verb(system, found.said.verb) not in (ROLL, SECRET):
        return found
    return found._replace(said=found.said._replace(text=names.in_braces(found.said.text)))


def damage_in_doubt(system: System, readings: dict[int, Reading], character: str) -> dict[int, Reading]:
    """A player's "/damage 1d8" hurts their own character. Beside a roll, it is likelier to be what they deal."""
    doubted = {
        place: Reading(each.said, Doubt("whose-damage", {"dice": amount[0], "character": character}))
        for place, each in readings.items()
        if each.said.verb == "damage" and not each.doubt and (amount := _DICE_ALONE.match(each.said.text))
    }
    verbs = (running.proper_verb(system, each.said.verb) for each in readings.values())
    rolls = {ROLL, SECRET, ANSWER, "attack", *running.rolls_by_name(system)} if doubted else set()
    return {} if rolls.isdisjoint(verbs) else doubted


def with_its_post(system: System, reading: Reading, post: str, words: Vocabulary) -> Reading:
    """For the only command in a post, to which a line such as "I have advantage here" must belong."""
    verb = running.proper_verb(system, reading.said.verb)
    is_a_test = verb in _BY_NAME or (verb == ROLL and _ONE_D20.match(reading.said.text))
    if (command := running.verbs(system).get(verb)) and command.takes_advantage:
        is_a_test = not dice.advantage_in(reading.said.text, words)
    claim = dice.claim_in(post, words) if is_a_test and not reading.doubt else ""
    return Reading(reading.said, Doubt("would-not-count", {"written": claim})) if claim else reading


def _reword(system: System, command: Command, text: str, words: Vocabulary) -> dice.Reworded:
    text = system.in_own_words(command.verb, text)
    if command.verb == "npc" and (several := _SEVERAL.match(text)):
        raise _Doubtful("several-npcs", name=several["name"], written=several["count"])
    if command.verb == SECRET:
        verb, gap, rest = text.partition(" ")
        held = running.verbs(system).get(verb.lower())
        if held and held.verb != SECRET:
            return _after(f"{verb}{gap}", _reword(system, held, rest, words))
    is_a_sum = command.verb == ROLL and re.fullmatch(r"[-+]?\d[-\d ]*", text)
    if is_a_sum or (command.verb in (ROLL, SECRET) and dice.has_dice(text, words)):
        return dice.reword(text, words)
    if command.wraps:
        return _reword_what_it_holds(system, text, words)
    if command.verb != ROLL and not (command.lists or command.announces or command.private):
        text = _with_a_plain_reason(_with_spelt_out(text), is_a_roll=command.rolls or command.verb == ANSWER)
    if command.verb == ANSWER and (change := dice.change_in(_QUOTED.sub("", text), words)):
        raise _Doubtful("would-not-count", written=change)
    if command.rolls or command.verb == SECRET:
        unread = text[next(_REASON.finditer(text)).start() :] if command.takes_advantage else text
        _require_no_advantage(_QUOTED.sub("", unread), words)
    return dice.Reworded(_by_name(text, words) if command.verb in _BY_NAME else text)


def _with_spelt_out(text: str) -> str:
    """So that "Wolf w/ horn" is "Wolf with horn". Its reason is left as it is."""
    cut = next(_REASON.finditer(text)).start()
    return f"{_SHORT_WITH.sub('with ', text[:cut])}{text[cut:]}"


def _with_a_plain_reason(text: str, *, is_a_roll: bool) -> str:
    """So that "+2 because of the light" is "+2 for the light", and "stealth (she ducks) vs 12" has its story last."""
    if is_a_roll and (aside := _STORY_ASIDE.search(text)) and not next(_REASON.finditer(_STORY_ASIDE.sub("", text)))[0]:
        return f"{text[: aside.start()]}{text[aside.end() :]}: {aside[1]}"
    return _BECAUSE_OF.sub(r"\1for " if is_a_roll else r"\1because ", text)


def _by_name(text: str, words: Vocabulary) -> str:
    """So that "for my stealth plus 2 (vs. DC 15)" is "stealth +2 DC 15". Its reason is left as it is."""
    text = without_fillers(text, words)
    cut = next(_REASON.finditer(text)).start()
    terms = _TWO_TARGET_WORDS.sub("", _TARGET_ASIDE.sub(r"\1", text[:cut]))
    return f"{dice.with_figures(terms, words)}{text[cut:]}"


def _reword_what_it_holds(system: System, text: str, words: Vocabulary) -> dice.Reworded:
    start = _HELD.search(text)
    held = running.verbs(system).get((start[1] or start[2]).lower()) if start else None
    if not start or not held or held.wraps:
        return dice.Reworded(text)
    inner = _reword(system, held, text[start.end() :], words)
    if inner.times > 1:
        raise _Doubtful("one-roll-only")
    return _after(text[: start.end()], inner)


def _after(start: str, inner: dice.Reworded) -> dice.Reworded:
    return inner._replace(text=f"{start}{inner.text}")


def _require_nothing_beside(found: Found, is_a_test: bool, words: Vocabulary) -> None:
    """As in "With advantage: /roll 1d20" and "[roll]4d6[/roll] drop lowest". A label may not stand there."""
    change = dice.change_at_start(found.after, words)
    if change and (is_a_test or not dice.advantage_in(change, words)):
        raise _Doubtful("would-not-count", written=change)
    if added := re.search(r"\d+ ?[+*] ?$", found.before):
        raise _Doubtful("would-not-count", written=added[0].strip())
    if is_a_test:
        _require_no_advantage(found.before, words)


def _require_no_advantage(text: str, words: Vocabulary) -> None:
    if written := dice.advantage_in(text, words):
        raise _Doubtful("would-not-count", written=written)
