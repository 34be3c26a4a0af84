"""Rolling: alone, as a group, and again with the same dice."""

import re

from referee.dice.notation import split
from referee.errors import nearest
from referee.game.outcomes import RulingOrdered
from referee.kits.tabletop import events as e
from referee.kits.tabletop import requests, running
from referee.kits.tabletop.arguments import Arguments, spelling
from referee.kits.tabletop.play import Play, names_of
from referee.kits.tabletop.refusal import Refusal
from referee.kits.tabletop.sheet import Character
from referee.kits.tabletop.system import Command
from referee.reading.commands import Said
from referee.reading.names import account

_STAT = re.compile(r"\{([^{}]*)\}")


def roll(play: Play, words: Arguments) -> None:
    if character := play.own():
        play.allowed(character)
    if not words:
        raise Refusal("missing", what="dice")
    dice, label = split(with_stats(play, words.rest()))
    play.roll(dice, label)


def with_stats(play: Play, text: str) -> str:
    """Each {name} becomes that number of the character's."""

    def number(name: re.Match[str]) -> str:
        numbers = numbers_of(play, play.character())
        if (found := {spelling(key): each for key, each in numbers.items()}.get(spelling(name[1]))) is None:
            raise Refusal("unknown", what="stat", written=name[1], hint=nearest(name[1], numbers))
        return f"({found})" if found < 0 else str(found)

    return _STAT.sub(number, text)


def numbers_of(play: Play, character: Character) -> dict[str, int]:
    """By name and by alias. One that is worked out comes before one that is kept."""
    found: dict[str, int] = {}
    for section in reversed(play.system.sections(play.board)):
        kept = {name: value for name, value in character.entries(section).items() if type(value) is int}
        found |= kept | {alias: kept[name] for alias, name in section.aliases.items() if name in kept}
    for entries in play.system.derived(play.board, character).values():
        found |= {name: value for name, value in entries.items() if type(value) is int}
    return found


def _of_the_message(play: Play, words: Arguments) -> None:
    """/as and /secret are read along with the commands that they govern, and mean nothing inside another."""
    raise Refusal("not-here")


def group(play: Play, words: Arguments) -> None:
    characters, said = _who_and_what(play, words)
    for each in characters:
        running.attempt(play.as_character(each.name), said)


def ask(play: Play, words: Arguments) -> None:
    if play.to != play.in_public().to:
        raise Refusal("ask-in-public")
    characters, said = _who_and_what(play, words)
    requests.ask(play, names_of(characters), said)


def answer(play: Play, words: Arguments) -> None:
    requests.answer(play, words.raw())


def collect(play: Play, words: Arguments) -> None:
    if not play.board.request:
        raise Refusal("nothing-asked")
    requests.collect(play)


def correct(play: Play, words: Arguments) -> None:
    """The earlier message is decided again with one command changed. Its place is the same, and so are its dice."""
    heard = _heard(play, words)
    nth = words.maybe_number(1)
    said = running.inner(play, words.raw())
    for earlier in reversed(heard):
        places = [place for place, text in enumerate(earlier.commands) if _verb(play, text) == said.verb]
        if not places:
            continue
        if (nth or len(places)) > len(places) or (nth is None and len(places) > 1):
            raise Refusal("which-command", verb=said.verb, count=len(places))
        commands = list(earlier.commands)
        commands[places[(nth or 1) - 1]] = str(said)
        play.turn.emit(RulingOrdered(earlier.input, "\n".join(commands), play.author))
        return
    raise Refusal("nothing-to-correct", verb=said.verb)


def _who_and_what(play: Play, words: Arguments) -> tuple[list[Character], Said]:
    characters = play.several(Arguments.of("everyone") if str(words).startswith("/") else words)
    words.skip(":")
    said = running.inner(play, words.raw())
    if not running.find(play, said.verb).rolls:
        raise Refusal("not-a-roll", verb=said.verb)
    return characters, said


def _heard(play: Play, words: Arguments) -> list[e.CommandsHeard]:
    """The messages that the GM may mean: by "#id", or by who wrote them."""
    earlier = [each for each in play.board.heard if each.input != play.turn.input]
    if str(words).startswith("#"):
        post = words.word().removeprefix("#")
        return [each for each in earlier if post in (each.post, each.post.rpartition("/")[2])]
    seats = play.turn.state.seats
    authors = {name: play.author if each.seat is None else seats[each.seat].name for name, each in play.known().items()}
    people = {name: name for name in (*play.turn.state.settings.gms, *(seat.name for seat in seats))}
    author = words.need({"me": play.author} | authors | people, "player")
    return [each for each in earlier if account(each.author) == account(author)]


def _verb(play: Play, command: str) -> str:
    verb = command.removeprefix("/").partition(" ")[0]
    return found.verb if (found := running.verbs(play.system).get(verb)) else verb


COMMANDS = (
    Command("roll", roll, rolls=True, aliases=("r",)),
    Command("secret", _of_the_message, moves_on=True, aliases=("gmroll", "hidden")),
    Command("as", _of_the_message, moves_on=True),
    Command("answer", answer, moves_on=True),
    Command("ask", ask, gm_only=True, wraps=True),
    Command("collect", collect, gm_only=True),
    Command("group", group, gm_only=True, wraps=True),
    Command("correct", correct, gm_only=True, wraps=True),
)
