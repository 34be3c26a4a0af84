"""Keeps the words of a hidden or secret command, or of a PM, out of all that everyone is told.

It goes by what came of the command, so that no system's own command can forget to check.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import msgspec

from referee.game.outcomes import Outcome
from referee.game.ruleset import Fact
from referee.kits.tabletop import events as e
from referee.kits.tabletop import running
from referee.kits.tabletop.board import Board
from referee.kits.tabletop.play import Play
from referee.kits.tabletop.refusal import Refusal
from referee.kits.tabletop.typed_words import WORD, words_in
from referee.log.record import EVERYONE
from referee.reading.commands import Said

_NEWS_OF_A_CHARACTER = (e.CharacterCreated, e.CharacterRevealed, e.CharacterRetired, e.CharacterReturned)
_ANY_WORD = "xyzzy"


def require_untold(text: str, before: Board, facts: Sequence[Fact], *, with_dice: bool) -> None:
    """Refuse a command if any word of its `text` is in a public outcome, or `with_dice` if any roll is."""
    shows_dice = with_dice and any(isinstance(fact.event, e.Rolled) for fact in facts if fact.audience == EVERYONE)
    if shows_dice or words_in(text) & _told(before, facts):
        raise Refusal("would-tell-everyone")


def without_own_words(play: Play, said: Said) -> Play:
    """For a command by PM. It may post the game's own words, such as a character's name or a season, and no others.

    A word is its author's own if any other would be posted in its place. A reason with one is left off the sheet, and
    a command that would post one all the same is refused.
    """
    told = _would_tell(play, said)
    for word in sorted(words_in(said.text) & told):
        if word in told and _ANY_WORD in _would_tell(play, said._replace(text=_with_another(said.text, word))):
            play = replace(play, withheld=play.withheld | {word})
            if word in (told := _would_tell(play, said)):
                raise Refusal("would-post-a-pm")
    return play


def _with_another(text: str, word: str) -> str:
    return WORD.sub(lambda each: _ANY_WORD if word in words_in(each[0]) else each[0], text)


def _would_tell(play: Play, said: Said) -> set[str]:
    facts = running.foresee(play.afresh(), said)
    return set() if isinstance(facts, Refusal) else _told(play.board, facts)


def _told(before: Board, facts: Sequence[Fact]) -> set[str]:
    news = (each for fact in facts if fact.audience == EVERYONE for each in _news(before, fact.event))
    return {word for each in news for word in words_in(each)}


def _news(before: Board, event: Outcome) -> Iterator[str]:
    """The text in it that may be new to its readers. An open sheet's numbers are always seen to change."""
    if isinstance(event, e.SheetChange):
        sheet = before.characters[event.character].sheet if event.character in before.characters else {}
        is_listed = any(event.name in entries for entries in sheet.values())
        yield from _texts([event.reason, event.now, None if is_listed else event.name])
    elif isinstance(event, _NEWS_OF_A_CHARACTER):
        yield event.character
    else:
        yield from _texts(msgspec.to_builtins(event))


def _texts(value: Any) -> Iterator[str]:
    """But for the name of the character that it befalls, which a side effect of any roll may hold."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        yield from _texts([each for key, each in value.items() if key != "character"])
    elif isinstance(value, list | tuple):
        for each in value:
            yield from _texts(each)
