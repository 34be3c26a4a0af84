"""The commands that an earlier edition may have read in a message, going by what came of it."""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice

from msgspec.structs import replace

from referee.game.outcomes import CommandRefused, Outcome
from referee.kits.tabletop.events import CommandsHeard, HelpShown
from referee.kits.tabletop.reader import MAX_COMMANDS, Commands
from referee.reading.commands import Said

_MOST_TRIED = 500


def candidates(likeliest: Commands, outcomes: Sequence[Outcome]) -> Iterator[Commands]:
    """The first edition recorded only the commands. A later one also recorded how each was to be taken."""
    heard = next((event for event in outcomes if isinstance(event, CommandsHeard)), None)
    if heard is None:
        yield from _never_run(outcomes)
        return
    said = tuple(Said(*text.removeprefix("/").split(" ", 1)) for text in heard.commands)
    yield from _with_answers(Commands(said), outcomes)
    if likeliest not in (Commands(said), Commands()):
        yield from _with_answers(likeliest, outcomes)


def _with_answers(given: Commands, outcomes: Sequence[Outcome]) -> Iterator[Commands]:
    """As few of its answers as possible stand in for their commands, so that the rest can be decided again."""
    answers = list(_answers(given.said, outcomes))
    fewest_first = (chosen for size in range(len(answers)) for chosen in combinations(answers, size))
    for chosen in (*islice(fewest_first, _MOST_TRIED), _first_fits(answers), answers):
        refused = {place: answer for place, answer in chosen if isinstance(answer, CommandRefused)}
        helped = {place: answer for place, answer in chosen if isinstance(answer, HelpShown)}
        yield replace(given, refused=refused, helped=helped)


def _never_run(outcomes: Sequence[Outcome]) -> Iterator[Commands]:
    """It had no command; or a stranger wrote it, the game was over or it had too many."""
    yield Commands()
    refusal = next((event for event in outcomes if isinstance(event, CommandRefused)), None)
    said = Said(refusal.command.removeprefix("/") if refusal else "")
    yield Commands((said,), {0: refusal} if refusal else {})
    yield Commands((said,) * (MAX_COMMANDS + 1))


def _answers(said: Sequence[Said], outcomes: Sequence[Outcome]) -> Iterator[tuple[int, Outcome]]:
    """Each refusal and each piece of help, with every command that it may be the answer to."""
    for event in outcomes:
        for place, each in enumerate(said):
            if isinstance(event, CommandRefused):
                shown = event.command.removesuffix("…")
                if event.reason != "rest-not-done" and (shown == f"/{each.verb}" or str(each).startswith(shown)):
                    yield place, event
            elif isinstance(event, HelpShown) and each.verb == "help":
                yield place, event


def _first_fits(answers: Sequence[tuple[int, Outcome]]) -> list[tuple[int, Outcome]]:
    """Each answer with the first command after the last one's."""
    found: list[tuple[int, Outcome]] = []
    for place, answer in answers:
        if not found or (place > found[-1][0] and answer is not found[-1][1]):
            found.append((place, answer))
    return found
