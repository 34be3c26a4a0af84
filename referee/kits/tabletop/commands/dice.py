"""Rolling: alone, in secret and as a group."""

import re
from dataclasses import replace

from referee.dice.notation import split
from referee.kits.tabletop import requests, running
from referee.kits.tabletop.arguments import Arguments, spelling
from referee.kits.tabletop.own_names import numbers_of
from referee.kits.tabletop.play import Play, names_of
from referee.kits.tabletop.props import macros
from referee.kits.tabletop.refusal import Hint, Refusal
from referee.kits.tabletop.sheet import Character
from referee.kits.tabletop.system import Command, system_of
from referee.kits.tabletop.ways import FATE_DICE
from referee.log.record import EVERYONE, TO_GM
from referee.reading.commands import ROLL, Said

_STAT = re.compile(r"\{([^{}]*)\}")


def roll(play: Play, words: Arguments) -> None:
    if not words:
        raise Refusal("missing", what="dice")
    if kept := macros.called(play, words):
        running.run(play, kept)
        return
    own_words = words.last_exact()
    dice, label = split(with_stats(play, words.rest()), fate=FATE_DICE in play.ways)
    play.roll(dice, " ".join(filter(None, (label, own_words))))


def with_stats(play: Play, text: str) -> str:
    """Each {name} becomes that number of the character's."""

    def number(name: re.Match[str]) -> str:
        numbers = numbers_of(system_of(play), play.board, play.character())
        if (found := {spelling(key): each for key, each in numbers.items()}.get(spelling(name[1]))) is None:
            raise Refusal("unknown", what="stat", written=name[1], hint=Hint(name[1], numbers))
        return f"({found})" if found < 0 else str(found)

    return _STAT.sub(number, text)


def secret(play: Play, words: Arguments) -> None:
    """Whoever reads the message has made the play a secret one. With no words, it is for the next command."""
    if words:
        verb = words.copy().word().lower()
        said = running.inner(play, words.raw()) if verb in running.verbs(system_of(play)) else Said(ROLL, words.raw())
        if running.find(play, said.verb).run in (secret, character_meant):
            raise Refusal("not-here")
        running.run(play, said)


def character_meant(play: Play, words: Arguments) -> Character:
    """By /as. It may be an unseen one, since /secret may follow. Words after a colon are only talk."""
    found = replace(play, to=TO_GM).controlled(words.need(play.known(), "character"))
    words.after(":")
    return found


def group(play: Play, words: Arguments) -> None:
    characters, said = _who_and_what(play, words)
    for each in characters:
        running.attempt(play.as_character(each.name), said)


def ask(play: Play, words: Arguments) -> None:
    if play.to != EVERYONE:
        raise Refusal("ask-in-public")
    characters, said = _who_and_what(play, words)
    requests.ask(play, names_of(characters), said)


def answer(play: Play, words: Arguments) -> None:
    requests.answer(play, words.raw())


def collect(play: Play, words: Arguments) -> None:
    if not play.board.request:
        raise Refusal("nothing-asked")
    requests.collect(play)


def _who_and_what(play: Play, words: Arguments) -> tuple[list[Character], Said]:
    characters = play.several(Arguments.of("everyone") if str(words).startswith("/") else words)
    words.skip(":")
    said = running.inner(play, words.raw())
    if not running.find(play, said.verb).rolls:
        raise Refusal("not-a-roll", verb=said.verb)
    return characters, said


COMMANDS = (
    Command("roll", roll, rolls=True, aliases=("r",)),
    Command("secret", secret, moves_on=True, aliases=("gmroll", "hidden")),
    Command("as", character_meant, moves_on=True),
    Command("answer", answer, moves_on=True),
    Command("ask", ask, gm_only=True, wraps=True),
    Command("collect", collect, gm_only=True),
    Command("group", group, gm_only=True, wraps=True),
)
