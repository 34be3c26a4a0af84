"""A campaign's state, and how each outcome changes it."""

from collections.abc import Iterable
from typing import Any, Final, Literal

import msgspec
from msgspec.structs import replace

from referee.game.outcomes import InputDecided, Outcome, RulingOrdered
from referee.kits.tabletop import events as e
from referee.kits.tabletop import unplayed
from referee.kits.tabletop.chapters import ChapterOpened, DiceDrawn
from referee.kits.tabletop.props.state import Deck, PropChange, Props, RandomTable
from referee.kits.tabletop.sheet import Character, Sheet
from referee.kits.tabletop.unplayed import Unplayed
from referee.reading.names import account
from referee.reading.passages import unhide

PLAY: Final = "play"  # free play, with no deadline
ROUND: Final = "round"
TURN: Final = "turn"
NPC_TURN: Final = "npc-turn"  # no deadline either
ANSWERS: Final = "answers"
MAX_HEARD: Final = 100
MAX_HELD: Final = 20


class Setup(msgspec.Struct, frozen=True, omit_defaults=True):
    sheets: Literal["open", "private"]
    absent: str  # the command for an absent player's character that has no default of its own
    house_rules: Any  # the system's own struct
    system: Any = None  # the rules that the GM has described in the game file, as the system's own struct
    tables: dict[str, RandomTable] = {}
    decks: dict[str, Deck] = {}


class Round(msgspec.Struct, frozen=True):
    order: tuple[str, ...]
    by_turns: bool
    number: int = 0
    acting: tuple[str, ...] = ()  # whose turn it is: all of one block who are not yet done
    heard: tuple[str, ...] = ()
    done: tuple[str, ...] = ()
    blocks: tuple[tuple[str, ...], ...] = ()  # as they were set, if they were

    @property
    def turns(self) -> list[tuple[str, ...]]:
        """Who shares each turn of a round."""
        blocks = self.blocks or ([(name,) for name in self.order] if self.by_turns else [self.order])
        return [left for block in blocks if (left := tuple(name for name in block if name in self.order))]

    @property
    def up_next(self) -> list[str]:
        """Those whose turn should begin now. While someone has the turn, only the rest of their block can join it."""
        wanted = set(self.acting) or set(self.order) - set(self.done)
        block = next((block for block in self.turns if wanted.intersection(block)), ())
        return [name for name in block if name not in self.done and name not in self.acting]


class Request(msgspec.Struct, frozen=True):
    command: str
    waiting: tuple[str, ...]


class Stretch(msgspec.Struct, frozen=True):
    """A round or a session so far, for its report."""

    number: int
    sheets: dict[str, Sheet]  # as they were at its start
    absent: tuple[str, ...] = ()


class Board(msgspec.Struct, frozen=True):
    setup: Setup
    scene: Any  # the system's own state, such as a conflict
    characters: dict[str, Character] = {}
    chosen: dict[int, str] = {}  # by seat
    round: Round | None = None
    request: Request | None = None
    this_round: Stretch = Stretch(0, {})
    session: Stretch = Stretch(1, {})
    heard: tuple[e.CommandsHeard, ...] = ()
    chapter: ChapterOpened | None = None
    held: tuple[e.CreationHeld, ...] = ()  # the latest of each author
    props: Props = msgspec.field(default_factory=Props)
    unplayed: Unplayed = Unplayed()
    initiative: dict[str, int] = {}  # what each has rolled for the rounds under way, which places a late arrival

    @property
    def in_play(self) -> list[Character]:
        return [each for each in self.characters.values() if not each.retired]

    @property
    def party(self) -> list[Character]:
        return [each for each in self.in_play if not each.is_npc]

    def of_seat(self, seat: int | None) -> list[Character]:
        return [each for each in self.in_play if each.seat == seat]

    def in_rounds(self, name: str) -> bool:
        """One who has no place in the order is in some other scene."""
        return self.round is not None and name in self.round.order

    def is_turn_of(self, name: str) -> bool:
        """Outside rounds it is no one's."""
        return self.round is not None and name in self.round.acting


def evolve(board: Board, event: Outcome) -> Board:
    if (fresh := unplayed.evolve(board.unplayed, event)) is not board.unplayed:
        board = replace(board, unplayed=fresh)
    match event:
        case InputDecided() | DiceDrawn() | e.DiceRolled():  # most of a campaign
            return board
        case e.CommandsHeard():
            return replace(board, heard=(*board.heard[1 - MAX_HEARD :], event))
        case RulingOrdered(position, text):
            commands = tuple(map(unhide, text.split("\n")))
            ruled = (replace(each, commands=commands) if each.input == position else each for each in board.heard)
            return replace(board, heard=tuple(ruled))
        case e.CreationHeld(author):
            return replace(board, held=(*_held_for_others(board, author)[1 - MAX_HELD :], event))
        case e.CreationTakenUp(author):
            return replace(board, held=_held_for_others(board, author))
        case ChapterOpened():
            return replace(board, chapter=event)
        case PropChange():
            return replace(board, props=event.applied_to(board.props))
        case e.CharacterChosen(seat, name):
            return replace(board, chosen={**board.chosen, seat: name})
        case e.RollAsked(command, names):
            return replace(board, request=Request(command, names))
        case e.RollAnswered(name) if board.request:
            return replace(board, request=replace(board.request, waiting=_without(board.request.waiting, name)))
        case e.AnswersCollected():
            return replace(board, request=None)
    return _stretches(_rounds(_characters(board, event), event), event)


def _held_for_others(board: Board, author: str) -> tuple[e.CreationHeld, ...]:
    return tuple(each for each in board.held if account(each.author) != account(author))


def _characters(board: Board, event: Outcome) -> Board:
    known = board.characters
    match event:
        case e.CharacterCreated(name, seat, secrecy):
            changed = Character(name, seat, secrecy, {})
        case e.SheetWritten(name, sheet):
            changed = replace(known[name], sheet=sheet)
        case e.SheetChange(name, section, entry, _, value):
            changed = known[name].with_entry(section, entry, value)
        case e.CharacterRevealed(name, secrecy):
            changed = replace(known[name], secrecy=secrecy)
        case e.CharacterRetired(name) | e.CharacterReturned(name):
            changed = replace(known[name], retired=isinstance(event, e.CharacterRetired))
        case e.DefaultSet(name, command):
            changed = replace(known[name], default=command)
        case _:
            return board
    return replace(board, characters={**known, name: changed})


def _rounds(board: Board, event: Outcome) -> Board:
    now = board.round
    match event:
        case e.TurnOrderSet(order, by_turns, blocks):
            acting = tuple(name for name in now.acting if name in order) if now else ()
            now = replace(now or Round(order, by_turns), order=order, acting=acting, blocks=blocks)
        case e.RoundBegan(number) if now:
            now = Round(now.order, now.by_turns, number, blocks=now.blocks)
        case e.TurnBegan(name) if now:
            now = replace(now, acting=(*now.acting, name))
        case e.TurnTaken(name) if now:
            now = replace(now, heard=(*now.heard, name))
        case e.TurnEnded(name) if now:
            now = replace(now, acting=_without(now.acting, name), done=(*now.done, name))
        case e.CharacterRetired(name) if now:
            now = replace(now, acting=_without(now.acting, name), order=_without(now.order, name))
        case e.InitiativeRolled(name, roll):
            return replace(board, initiative={**board.initiative, name: roll.total})
        case e.RoundsEnded():
            return replace(board, round=None, initiative={})
    return board if now is board.round else replace(board, round=now)


def _stretches(board: Board, event: Outcome) -> Board:
    match event:
        case e.RoundBegan(number):
            return replace(board, this_round=Stretch(number, _sheets(board)))
        case e.SessionBegan(number):
            return replace(board, session=Stretch(number, _sheets(board)))
        case e.SheetWritten() | e.CharacterRevealed() | e.TurnMissed():
            return replace(
                board, this_round=_noted(board.this_round, board, event), session=_noted(board.session, board, event)
            )
    return board


def _noted(stretch: Stretch, board: Board, event: Outcome) -> Stretch:
    match event:
        case e.TurnMissed(name):
            return replace(stretch, absent=(*_without(stretch.absent, name), name))
        # A report starts from the sheet as it first could be read.
        case e.SheetWritten(name) | e.CharacterRevealed(name):
            return replace(stretch, sheets={**stretch.sheets, name: board.characters[name].sheet})
    return stretch


def _sheets(board: Board) -> dict[str, Sheet]:
    return {name: each.sheet for name, each in board.characters.items()}


def _without(names: Iterable[str], name: str) -> tuple[str, ...]:
    return tuple(each for each in names if each != name)
