"""Spending mana on knacks and spells, and doing without it."""

from typing import Final

from referee.kits.tabletop import phrases
from referee.kits.tabletop.api import MOST, Arguments, Character, Command, Hint, Play, Refusal, Section, name_in
from referee.kits.tabletop.timers import HOUR
from referee.rulesets.wasteland_d100 import action, amounts, pools
from referee.rulesets.wasteland_d100 import events as e
from referee.rulesets.wasteland_d100 import sheet as s
from referee.rulesets.wasteland_d100.formulas import GRADES
from referee.rulesets.wasteland_d100.house import house, require
from referee.rulesets.wasteland_d100.scene import timers_of, wind, without
from referee.rulesets.wasteland_d100.secrecy import glimpse, require_no_secret, tell_action, tell_readers
from referee.rulesets.wasteland_d100.state import Knack

ECHOES_LAST: Final = 8 * HOUR
MAX_RUNNING: Final = 20


def knack(play: Play, words: Arguments) -> None:
    require(play.board, "mana")
    character = play.character()
    who, timers = character.name, timers_of(play.board, character.name)
    if s.race_of(character) == s.UNICORN:
        raise Refusal("no-knacks")
    name = words.take({each: each for each in (*character.entries(s.KNACKS), *timers.knacks)}, by_first_word=False)
    ap, reason = amounts.ap_and_reason(words)
    renews, ends = words.flag("renew", "renews", "renewing"), words.flag("off")
    typed = phrases.keyword(words, {grade: grade for grade in GRADES})
    name = _name(character, s.KNACKS, name, words)
    if ends:
        _end_knack(play, who, name)
        return
    running = timers.knacks.get(name)
    grade = typed or character.text(s.KNACKS, name).casefold() or (running.grade if running else "")
    if not grade:
        raise Refusal("needs-grade")
    if character.text(s.KNACKS, name, grade).casefold() != grade and not play.is_gm:
        raise Refusal("cost-on-sheet", entry=name)
    if len(without(timers.knacks, name)) >= MAX_RUNNING:
        raise Refusal("too-many-knacks", most=MAX_RUNNING)
    require_no_secret(play, who)
    cost, seconds = GRADES[grade]
    by_echoes = _is_free(play, character, cost)
    glimpse(play, who, "knack")
    tell_action(play, who, e.KnackUsed(who, name, grade, seconds, renews, by_echoes, reason))
    _pay_for_the_act(play, character, name, ap)
    pools.pay_for(play, e.ManaPaid, who, s.MANA, 0 if by_echoes else cost, name)
    wind(play, who, knacks={**timers.knacks, name: Knack(grade, seconds, renews)})
    if timers.reserve is not None and not by_echoes:
        wind(play, who, reserve=max(timers.reserve - cost, 0))


def cast(play: Play, words: Arguments) -> None:
    require(play.board, "mana")
    character = play.character()
    if s.race_of(character) not in (s.UNICORN, ""):
        raise Refusal("no-spells")
    spells = character.entries(s.SPELLS)
    name = words.take({each: each for each in spells}, by_first_word=False)
    early = phrases.once(words, rf"for {phrases.COUNT} ?(?:mana|spirit)")
    ap, reason = amounts.ap_and_reason(words)
    typed = int(early[1]) if early else phrases.counted(words, "mana|spirit")
    name = _name(character, s.SPELLS, name, words)
    if typed is None and not character.has(s.SPELLS, name):
        raise Refusal("needs-spell-cost", entry=name, hint=Hint(name, spells) if spells else "")
    cost = character.number(s.SPELLS, name) if typed is None else typed
    if cost < character.number(s.SPELLS, name) and not play.is_gm:
        raise Refusal("cost-on-sheet", entry=name)
    action.require_awake(play, character.name)
    by_echoes = _is_free(play, character, cost)
    glimpse(play, character.name, "cast")
    tell_action(play, character.name, e.UnicornSpellCast(character.name, name, by_echoes, reason))
    _pay_for_the_act(play, character, name, ap)
    pools.pay_for(play, e.ManaPaid, character.name, s.MANA, 0 if by_echoes else cost, name)


def echoes(play: Play, words: Arguments) -> None:
    require(play.board, "mana")
    require(play.board, "echoes")
    character = play.character()
    who, timers = character.name, timers_of(play.board, character.name)
    words.pop_phrases("of harmony")
    if timers.echoes or timers.lock:
        raise Refusal("echoes-owed", character=who)
    if not pools.is_drained(play.board, character):
        raise Refusal("pool-not-empty", character=who)
    action.require_awake(play, who)
    glimpse(play, who, "echoes")
    tell_readers(play, who, e.HarmonyEchoed(who))
    wind(play, who, echoes=ECHOES_LAST)


def mixture(play: Play, words: Arguments) -> None:
    """It refills the pool, gives some mana, or multiplies what is regained for a time."""
    require(play.board, "mana")
    characters = play.several(words)
    seconds, reason = amounts.length_and_reason(play, words)
    faster = phrases.once(words, r"[x×] ?([1-9][0-9]?)|([1-9][0-9]?) ?[x×]")
    amount = MOST if words.flag("full", "refill") else phrases.counted(words, "mana") or words.maybe_number(1)
    if bool(faster) != bool(seconds) or not (faster or amount):
        raise Refusal("bad-mixture")
    for each in characters:
        if pools.most(play.board, each, s.MANA) is None:
            raise Refusal("no-pool", character=each.name, entry=s.MANA)
        if amount:
            pools.gain(play, e.ManaMixed, each.name, s.MANA, amount, reason)
        if faster and seconds:
            haste = int(faster[1] or faster[2])
            tell_readers(play, each.name, e.MixtureTaken(each.name, haste, seconds, reason))
            wind(play, each.name, mixture=seconds, haste=haste)


def _name(character: Character, section: Section, known: str | None, words: Arguments) -> str:
    """One that is not on the sheet is named by all the words that are left."""
    if known:
        words.end()
        return known
    if not (written := words.rest().strip(" ,")):
        raise Refusal("missing", what="name")
    short = Arguments.of(written)
    found = short.take({each: each for each in character.entries(section)})
    return found if found and not short else name_in(section, written, character.entries(section))


def _is_free(play: Play, character: Character, cost: int) -> bool:
    return cost == 1 and timers_of(play.board, character.name).echoes > 0


def _pay_for_the_act(play: Play, character: Character, name: str, ap: int | None) -> None:
    if not s.is_unconscious(character):
        action.require_not_helpless(play, character.name)
        action.require_turn(play, character.name)
        action.pay(play, character.name, ap, name)
    elif house(play.board).friendship:
        pools.pay_for(play, e.FriendshipDreamt, character.name, s.FRIENDSHIP, 1, name)


def _end_knack(play: Play, who: str, name: str) -> None:
    running = timers_of(play.board, who).knacks
    if name not in running:
        raise Refusal("not-running", entry=name)
    glimpse(play, who, "knack-off")
    tell_readers(play, who, e.KnackLapsed(who, name))
    wind(play, who, knacks=without(running, name))


COMMANDS = (
    Command("knack", knack),
    Command("cast", cast, takes_turn=True, aliases=("spell",)),
    Command("echoes", echoes),
    Command("mixture", mixture, gm_only=True),
)
