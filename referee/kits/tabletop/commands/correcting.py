"""The GM puts an earlier command right. Its message is decided again, so its place and its dice are the same."""

from collections.abc import Iterator
from dataclasses import replace

from referee.game.outcomes import RulingOrdered
from referee.kits.tabletop import running
from referee.kits.tabletop.arguments import Arguments
from referee.kits.tabletop.events import CommandsHeard
from referee.kits.tabletop.play import Play
from referee.kits.tabletop.refusal import Refusal
from referee.kits.tabletop.system import Command, system_of
from referee.log.record import TO_GM
from referee.reading.commands import would_split
from referee.reading.passages import has_hiding_tag, hide

# Refusals that would have held then as well as now.
_SLIPS = ("bad-dice", "not-understood", "not-a-number", "missing", "command-in-text")
_ALSO_ROLL = ("answer", "secret")


def correct(play: Play, words: Arguments) -> None:
    candidates = list(_candidates(play, words))
    nth = words.maybe_number(1)
    said = running.inner(play, words.raw())
    if said.verb == "correct":
        raise Refusal("not-here")
    earlier, places = _latest(play, candidates, said.verb)
    if (nth is None and len(places) > 1) or (nth or 1) > len(places):
        raise Refusal("which-command", verb=said.verb, count=len(places))
    place = places[(nth or 1) - 1]
    theirs = replace(play, seat=earlier.seat, acting=earlier.characters[place] or None, to=TO_GM)
    if (refusal := running.trial(theirs, said)) and refusal.reason in _SLIPS:
        raise refusal
    commands = [*earlier.commands[:place], str(said), *earlier.commands[place + 1 :]]
    if any(would_split(each, running.grammar(system_of(play))) for each in commands):
        raise Refusal("one-for-one")  # other commands would change their places, and so their dice
    if play.discreet and place not in earlier.hidden and said.verb != "secret":
        raise Refusal("would-tell-everyone")
    if earlier.hidden and any(map(has_hiding_tag, commands)):  # it could end the tags that are put around it
        raise Refusal("one-for-one")
    lines = (hide(each) if index in earlier.hidden else each for index, each in enumerate(commands))
    play.turn.emit(RulingOrdered(earlier.input, "\n".join(lines), play.author))


def _candidates(play: Play, words: Arguments) -> Iterator[tuple[CommandsHeard, list[int]]]:
    """The commands that the GM may mean, latest first: those of a post, a player, a character or the GM."""
    if str(words).startswith("#"):
        post = _post(play, words.word().removeprefix("#"))
        yield post, list(range(len(post.commands)))
        return
    meant: dict[str, tuple[str, int | None]] = dict.fromkeys(("me", *play.turn.state.settings.gms), ("", None))
    meant |= {name: ("", number) for number, each in enumerate(play.turn.state.seats) for name in each.names}
    character, seat = words.need(meant | {name: (name, None) for name in play.board.characters}, "player")
    for each in reversed(play.board.heard):
        if character:
            yield each, [place for place, name in enumerate(each.characters) if name == character]
        elif each.seat == seat:
            yield each, list(range(len(each.commands)))


def _post(play: Play, written: str) -> CommandsHeard:
    """Some forums number the posts of each thread from 1."""
    found = [each for each in play.board.heard if written and written in (each.post, each.post.rpartition("/")[2])]
    if len(found) != 1:
        raise Refusal("which-post" if found else "no-such-post", written=written)
    return found[0]


def _latest(
    play: Play, candidates: list[tuple[CommandsHeard, list[int]]], verb: str
) -> tuple[CommandsHeard, list[int]]:
    """It never looks back past a roll of another kind, which the GM may have meant."""
    for earlier, places in candidates:
        verbs = {place: _verb(play, earlier.commands[place]) for place in places}
        if same := [place for place in places if verbs[place] == verb]:
            return earlier, same
        if other := next((each for each in verbs.values() if _rolls(play, each)), None):
            raise Refusal("other-roll", verb=other)
    raise Refusal("nothing-to-correct", verb=verb)


def _verb(play: Play, command: str) -> str:
    """A misspelt one counts as what was meant, so that it can be put right."""
    return running.meant_verb(system_of(play), command.removeprefix("/").partition(" ")[0])


def _rolls(play: Play, verb: str) -> bool:
    return verb in _ALSO_ROLL or verb in running.grammar(system_of(play)).rolling


COMMANDS = (Command("correct", correct, gm_only=True, wraps=True),)
