"""What one viewer may know. Templates and pages get this, and never the state."""

from datetime import datetime, timedelta
from typing import Any, Literal

import msgspec

from referee.game.mailbox import Mailbox
from referee.game.outcomes import GameEnded
from referee.game.ruleset import Ruleset
from referee.game.schedule import Length
from referee.game.state import Seat, State
from referee.log.record import Viewer


class PhaseView(msgspec.Struct, frozen=True):
    number: int
    kind: str
    count: int
    length: Length | None  # None if it has no deadline
    deadline: datetime | None  # None until the clock starts, and while it is paused
    paused: timedelta | None
    cut_short: bool
    overtime: bool = False


class View(msgspec.Struct, frozen=True):
    viewer: Viewer
    title: str
    ruleset: str
    gms: tuple[str, ...]
    time_zone: str
    markup: Literal["bbcode", "markdown"]
    post_link: str
    lengths: dict[str, tuple[Length, ...]]
    open_signups: bool
    confirmations: int
    commitment: str
    secret: str
    chapter: Any  # the board's, for a ruleset that has chapters
    signups: tuple[str, ...]
    seats: tuple[Seat, ...]
    phase: PhaseView
    note: str
    ending: GameEnded | None
    board: Any
    mailbox: Mailbox = Mailbox()
    max_players: int = 0
    spectators: tuple[str, ...] = ()
    replacements: tuple[str, ...] = ()
    second_accounts: tuple[tuple[str, str], ...] = ()  # each after the player whose seat it shares


def view(rules: Ruleset[Any], state: State[Any], viewer: Viewer, mailbox: Mailbox | None = None) -> View:
    settings, phase = state.settings, state.phase
    length = settings.length(phase.kind, phase.count)
    return View(
        viewer=viewer,
        title=settings.title,
        ruleset=settings.ruleset,
        gms=settings.gms,
        time_zone=settings.time_zone,
        markup=settings.markup,
        post_link=settings.post_link,
        lengths=settings.phases,
        open_signups=not settings.players,
        confirmations=settings.confirmations,
        commitment=state.commitment,
        secret=state.secret,
        chapter=getattr(state.board, "chapter", None),
        signups=tuple(signup.name for signup in state.signups),
        seats=state.seats,
        phase=PhaseView(
            phase.number, phase.kind, phase.count, length, phase.deadline, phase.left, phase.cut_short, phase.overtime
        ),
        note=state.note,
        ending=state.ending,
        board=rules.view(state, viewer),
        mailbox=mailbox or Mailbox(),
        max_players=settings.max_players,
        spectators=state.spectators,
        second_accounts=_second_accounts(state),
        replacements=tuple(each.name for each in state.replacements),
    )


def _second_accounts(state: State[Any]) -> tuple[tuple[str, str], ...]:
    if not state.seats:
        return tuple(state.settings.second_accounts.items())
    return tuple((seat.name, seat.second) for seat in state.seats if seat.second)
