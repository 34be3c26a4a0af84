"""Starting rounds, and taking turns in them."""

from referee.dice.notation import parse
from referee.kits.tabletop import events as e
from referee.kits.tabletop import requests, rounds, running
from referee.kits.tabletop.arguments import Arguments
from referee.kits.tabletop.commands.dice import with_stats
from referee.kits.tabletop.play import Play, names_of
from referee.kits.tabletop.refusal import Refusal
from referee.kits.tabletop.system import Command
from referee.reading.commands import holds_command


def order(play: Play, words: Arguments) -> None:
    rounds.set_order(play, names_of(play.in_public().several(words)), by_turns=True)


def initiative(play: Play, words: Arguments) -> None:
    """The highest goes first. A tie goes to whoever was named, or made, first."""
    play, listed = play.in_public(), words.after(":")
    characters = play.several(listed) if listed else [each for each in play.board.in_play if each.secrecy != "unseen"]
    if listed is not None:
        listed.end()
    if not characters:
        raise Refusal("no-party")
    dice, totals = words.raw() or "1d20", {}
    for each in characters:
        theirs = play.as_character(each.name)
        result = theirs.draw(parse(with_stats(theirs, dice)))
        play.announce(e.InitiativeRolled(each.name, result))
        totals[each.name] = result.total
    rounds.set_order(play, sorted(totals, key=lambda name: -totals[name]), by_turns=True)


def all_at_once(play: Play, words: Arguments) -> None:
    characters = play.in_public().several(words or Arguments.of("everyone"))
    rounds.set_order(play, names_of(characters), by_turns=False)


def done(play: Play, words: Arguments) -> None:
    """From the GM, with no character named, it ends an NPC's turn."""
    acting = play.board.round.acting if play.board.round else ()
    if not acting:
        raise Refusal("no-rounds")
    npcs = [name for name in acting if play.board.characters[name].is_npc]
    by_itself = play.is_gm and not play.acting and not words and npcs
    rounds.end_turn(play, npcs[0] if by_itself else play.subject(words).name)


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
