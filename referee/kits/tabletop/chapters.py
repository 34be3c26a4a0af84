"""A campaign's dice. Each chapter has a secret of its own, which is published when the chapter ends."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from referee.dice.draws import chapter_secret, commitment, face
from referee.game.outcomes import NOT_THE_SECRET, Checkable, Draw
from referee.game.ruleset import Turn
from referee.log.record import EVERYONE


class ChapterOpened(Checkable, frozen=True):
    """Dice now come from this chapter's secret, whose hash is the commitment."""

    number: int
    title: str
    commitment: str

    def flaw(self, secret: str, salt: str) -> str | None:
        fits = self.commitment == commitment(chapter_secret(secret, self.number))
        return None if fits else "the commitment is not the hash of its chapter's secret"


class ChapterClosed(Checkable, frozen=True):
    number: int
    secret: str
    salt: str

    def flaw(self, secret: str, salt: str) -> str | None:
        return None if self.secret == chapter_secret(secret, self.number) else NOT_THE_SECRET


class DiceDrawn(Draw, frozen=True):
    chapter: int
    cause: str
    dice: tuple[tuple[int, int], ...]  # the sides and the face of each
    on_gms_word: bool

    def flaw(self, secret: str, salt: str) -> str | None:
        for place, (sides, shown) in enumerate(self.dice):
            if not 0 < sides < 2**256:
                return f'die {place + 1} of the roll "{self.cause}" has {sides} sides'
            if shown != (fair := face(chapter_secret(secret, self.chapter), salt, self.cause, place, sides)):
                return f'die {place + 1} of the roll "{self.cause}" gives {fair}, and the log has {shown}'
        return None


@contextmanager
def dice(turn: Turn[Any], cause: str, *, on_gms_word: bool) -> Iterator[Callable[[int], int]]:
    """A die for one roll, from the open chapter's secret. The faces that it has shown are recorded together.

    A roll that is decided again keeps the chapter that it had, even if a late post has moved that chapter's end.
    """
    first = turn.first_draws.get(cause)
    chapter = first.chapter if isinstance(first, DiceDrawn) else _number(turn)
    secret, drawn = chapter_secret(turn.secret, chapter), list[tuple[int, int]]()

    def die(sides: int) -> int:
        drawn.append((sides, face(secret, turn.state.salt, cause, len(drawn), sides)))
        return drawn[-1][1]

    yield die
    if drawn:
        turn.emit(DiceDrawn(chapter, cause, tuple(drawn), on_gms_word))


def open_chapter(turn: Turn[Any], title: str) -> None:
    """Publish the last chapter's secret, and commit to the next one's."""
    if last := _number(turn):
        turn.emit(ChapterClosed(last, chapter_secret(turn.secret, last), turn.state.salt), EVERYONE)
    turn.emit(ChapterOpened(last + 1, title, commitment(chapter_secret(turn.secret, last + 1))), EVERYONE)


def _number(turn: Turn[Any]) -> int:
    return turn.board.chapter.number if turn.board.chapter else 0
