"""Starting rounds, and taking turns in them."""

import re

from referee.dice.notation import parse
from referee.kits.tabletop import blocks, requests, rounds, running
from referee.kits.tabletop import events as e
from referee.kits.tabletop.arguments import Arguments
from referee.kits.tabletop.commands.dice import with_stats
from referee.kits.tabletop.play import WHOLE_PARTY, Play
from referee.kits.tabletop.refusal import Refusal
from referee.kits.tabletop.sheet import Character
from referee.kits.tabletop.system import Command
from referee.kits.tabletop.ways import ARRIVALS, BLOCKS
from referee.reading.commands import holds_command

_SINGLY = r"one by one|one at a time"
_IN_BLOCKS = r"in blocks"
_ADD = "add"
_DICE = re.compile(r"^[^a-z]|^d[\d%f]|\dd[\d%f]|\{", re.IGNORECASE)


def order(play: Play, words: Arguments) -> None:
    in_blocks, is_added = _says(play, words, _IN_BLOCKS), _adds(play, words)
    listed = _listed(play.in_public(), words)
    by_turns = True
    if is_added:
        if play.board.round is None:
            raise Refusal("no-rounds")
        listed, by_turns = [*blocks.others(play.board, listed), *listed], play.board.round.by_turns
    if not by_turns:
        listed = _each_with_its_side(listed)
    _start(play, blocks.with_neighbours(listed) if in_blocks else listed, by_turns=by_turns)


def _adds(play: Play, words: Arguments) -> bool:
    """Unless that word is the start of someone's name."""
    is_a_name = any(name.casefold().split()[0] == _ADD for name in play.known())
    return ARRIVALS in play.ways and not is_a_name and bool(words.skip(_ADD))


def _each_with_its_side(listed: list[blocks.Block]) -> list[blocks.Block]:
    """Whichever side acts first still does."""
    return blocks.with_neighbours(sorted(listed, key=lambda block: block[0].is_npc != listed[0][0].is_npc))


def initiative(play: Play, words: Arguments) -> None:
    """The highest goes first, with any who are in brackets with it. A tie goes to whoever was named, or made, first."""
    singly = _says(play, words, _SINGLY)
    _says(play, words, _IN_BLOCKS)  # as they are anyway
    play, named = play.in_public(), words.after(":")
    if named is None and ARRIVALS in play.ways and words and not _DICE.search(str(words)):
        raise Refusal("initiative-for")
    is_for_some = bool(named)
    listed = _listed(play, named) if named else [[each] for each in _in_sight(play)]
    if named is not None:
        named.end()
    if not listed:
        raise Refusal("no-party")
    dice, totals = words.raw() or "1d20", {}
    for each in (each for block in listed for each in block):
        theirs = play.as_character(each.name)
        result = theirs.draw(parse(with_stats(theirs, dice)))
        play.announce(e.InitiativeRolled(each.name, result))
        totals[each.name] = result.total
    listed.sort(key=lambda block: -max(totals[each.name] for each in block))
    if is_for_some and ARRIVALS in play.ways and (staying := blocks.others(play.board, listed)):
        listed = blocks.by_initiative(play.board, staying, listed)
    elif BLOCKS in play.ways and not singly:
        listed = blocks.with_neighbours(listed)
    _start(play, listed, by_turns=True)


def all_at_once(play: Play, words: Arguments) -> None:
    """The players' side and then the GM's, unless brackets make other blocks."""
    is_for_all = not words or (words.copy().skip(*WHOLE_PARTY) and len(str(words).split()) == 1)
    listed = _listed(play.in_public(), words or Arguments.of("everyone"))
    if BLOCKS in play.ways and all(len(block) == 1 for block in listed):
        listed = blocks.by_side(_in_sight(play) if is_for_all else [block[0] for block in listed])
    _start(play, listed, by_turns=False)


def _says(play: Play, words: Arguments, phrase: str) -> bool:
    return BLOCKS in play.ways and bool(words.pop_phrases(phrase))


def _listed(play: Play, words: Arguments) -> list[blocks.Block]:
    return blocks.read(play, words) if BLOCKS in play.ways else [[each] for each in play.several(words)]


def _in_sight(play: Play) -> list[Character]:
    return [each for each in play.board.in_play if each.secrecy != "unseen"]


def _start(play: Play, listed: list[blocks.Block], *, by_turns: bool) -> None:
    if BLOCKS in play.ways:
        rounds.set_blocks(play, listed, by_turns=by_turns)
    else:
        rounds.set_order(play, [each.name for block in listed for each in block], by_turns=by_turns)


def done(play: Play, words: Arguments) -> None:
    """From the GM, with no character named, it ends the turn of the NPCs who have it."""
    now = play.board.round
    if not (now and now.acting):
        raise Refusal("no-rounds")
    npcs = [name for name in now.acting if play.board.characters[name].is_npc]
    if play.is_gm and not play.acting and not words and npcs:
        rounds.end_turns(play, npcs if now.blocks else npcs[:1])
    else:
        rounds.end_turn(play, play.subject(words).name)


def move_on(play: Play, words: Arguments) -> None:
    asked = play.board.request
    requests.collect(play)
    if play.board.round or not asked:
        rounds.pass_time(play)


def stop(play: Play, words: Arguments) -> None:
    rounds.stop(play)


def default(play: Play, words: Arguments) -> None:
    character = play.character()
    said = None if words.skip("none", "nothing", "pass") else running.inner(play, words.raw())
    if said and not running.find(play, said.verb).may_be_default:
        raise Refusal("not-a-default", verb=said.verb)
    if said and play.discreet:  # it would be done in the thread
        raise Refusal("would-tell-everyone")
    if said and holds_command(said.text):
        raise Refusal("command-in-text")
    refusal = running.trial(play.in_public(), said) if said and play.is_gm and not character.is_npc else None
    if refusal and refusal.reason == "unseen":  # its player is told of it now, and the thread when it is done
        raise refusal
    play.turn.emit(e.DefaultSet(character.name, str(said or "")), character.runners)


COMMANDS = (
    Command("done", done, moves_on=True, aliases=("pass",)),
    Command("default", default, wraps=True, private=True),
    Command("order", order, gm_only=True),
    Command("initiative", initiative, gm_only=True),
    Command("round", all_at_once, gm_only=True),
    Command("next", move_on, gm_only=True),
    Command("stop", stop, gm_only=True),
)
