"""Roles that change because someone else has been removed: backups, the enabled, and lynchers (N13, N15)."""

from collections.abc import Sequence

from referee.errors import RefereeError
from referee.game.ruleset import Turn
from referee.kits.hidden_role import composing, compounds, deal, modifiers, sides
from referee.kits.hidden_role import events as e
from referee.kits.hidden_role.board import Board
from referee.kits.hidden_role.role_parts import owner_of, roles_among
from referee.kits.hidden_role.role_words import BACKUP, UNIVERSAL_BACKUP, Word
from referee.kits.hidden_role.roles import Setup
from referee.log.record import EVERYONE


def at_close(turn: Turn[Board]) -> None:
    """Backups first, so that one which takes over a role with no enabler left loses it at once."""
    removed = turn.board.removed
    lost = dict.fromkeys(name for seat in removed for name in turn.board.role(seat).enables)
    for seat in turn.board.living if removed else ():
        _take_over(turn, seat)
        if UNIVERSAL_BACKUP in turn.board.role(seat).traits:
            _inherit(turn, seat)
        for name in lost:
            _disable(turn, seat, name)
    release_lynchers(turn)


def release_lynchers(turn: Turn[Board]) -> None:
    """One whose target has gone in some other way has nothing left to play for, and joins the town."""
    board = turn.board
    for seat in board.living:
        target = board.players[seat].bonds.get(board.role(seat).wins_by_lynch_of)
        if target is not None and not board.players[target].alive and not board.players[seat].won:
            deal.become(turn, seat, board.setup.filler)


def _take_over(turn: Turn[Board], seat: int) -> None:
    board = turn.board
    for role, successor in board.role(seat).backs_up.items():
        if any(role in board.holds(other) for other in board.removed):
            kept = board.players[seat].uses
            deal.become(turn, seat, _defined(turn, successor), _team(turn, seat, successor), (role,), kept)
            _take_over(turn, seat)  # it may be the backup of another role too
            return


def _inherit(turn: Turn[Board], seat: int) -> None:
    board, setup = turn.board, turn.board.setup
    allies = (other for other in board.removed if board.allegiance(other) == board.allegiance(seat))
    gifted = (x for x in allies if not board.is_plain(x) and UNIVERSAL_BACKUP not in board.role(x).traits)
    if (model := next(gifted, None)) is None:
        return
    own = [word for word in _words(board, seat) if not _has_trait(setup, word, UNIVERSAL_BACKUP)]
    # It keeps its own side, and its own place inside or outside the team.
    taken = [word for word in _words(board, model) if word not in own and not _sets_side(setup, word)]
    name = _defined(turn, _nearest_role(setup, [*taken, *own]) if setup.modifiers else board.players[model].role)
    reading = board.role(model).shown_as or board.players[model].role
    uses = board.players[seat].uses | board.players[model].uses
    deal.become(turn, seat, name, _team(turn, seat, name), tuple(reading.split()), uses)


def _disable(turn: Turn[Board], seat: int, lost: str) -> None:
    board, setup = turn.board, turn.board.setup
    words = [_with_tools(setup, word) if lost in _tools(setup, word) else word for word in _words(board, seat)]
    gone = {at for at, word in enumerate(words) if lost in (word.name, *_tools(setup, word))}
    if not gone:
        return
    words = [word._replace(listed=_without_tool(setup, word.listed, lost)) for word in words]
    gone = {at for at in gone if not words[at].listed}
    gone |= {at for at, word in enumerate(words) if _is_limit(setup, words, word) and _owner(board, seat, at) in gone}
    name = _defined(turn, _nearest_role(setup, [word for at, word in enumerate(words) if at not in gone]))
    role = turn.board.setup.roles[name]
    player = board.players[seat]
    if player.votes > role.votes and board.role(seat).votes > 1:
        turn.emit(e.VoteWeighted(seat, role.votes), EVERYONE)
    reduced = e.RoleReduced(seat, name, role.team and player.team, deal.uses_of(turn.board, name, player.uses))
    turn.emit(e.Told(seat, "disabled", (lost,)), (seat,), [turn.emit(reduced, (seat,))])
    deal.issue_card(turn, seat)


def _words(board: Board, seat: int) -> list[Word]:
    """With its side spelt out at the end, since the role that implied it may be about to go."""
    words, side = composing.words_of(board.setup, board.players[seat].role), board.role(seat).side
    has_side = any(sides.is_side(board.setup.modifiers.get(word.name, {})) for word in words)
    return words if has_side or side not in board.setup.modifiers else [*words, Word(side)]


def _owner(board: Board, seat: int, at: int) -> int | None:
    return owner_of(board.setup, _words(board, seat), at)


def _is_limit(setup: Setup, words: Sequence[Word], word: Word) -> bool:
    return word not in roles_among(setup, words) and modifiers.is_of_orders(modifiers.patch_of(setup, word.name))


def _has_trait(setup: Setup, word: Word, trait: str) -> bool:
    return word.name in setup.roles and trait in setup.roles[word.name].traits


def _sets_side(setup: Setup, word: Word) -> bool:
    role = setup.roles.get(word.name)
    return sides.is_side(setup.modifiers.get(word.name, {})) or bool(role and role.knows)


def _tools(setup: Setup, word: Word) -> list[str]:
    role = setup.roles.get(word.name) if word.name != BACKUP else None
    return [each.name for each in word.listed] or list(role.tools) if role else []


def _with_tools(setup: Setup, word: Word) -> Word:
    return word._replace(listed=tuple(map(Word, _tools(setup, word))))


def _without_tool(setup: Setup, listed: Sequence[Word], lost: str) -> tuple[Word, ...]:
    """A tool's own limits stand just before it, and go with it."""
    kept: list[Word] = []
    for word in listed:
        while word.name == lost and kept and _is_limit(setup, listed, kept[-1]) and not _is_limit(setup, listed, word):
            kept.pop()
        kept += [word] * (word.name != lost)
    return tuple(kept)


def _nearest_role(setup: Setup, words: list[Word]) -> str:
    """A modifier that is left with nothing to change goes too. Words that cannot be one role lose the first."""
    while words:
        try:
            return compounds.compose(setup, words)[0]
        except modifiers.Unfit as unfit:
            kept = [word for word in words if word.name != unfit.modifier]
            words = kept if kept != words else words[1:]
        except RefereeError:
            words = words[1:]
    return setup.filler


def _defined(turn: Turn[Board], name: str) -> str:
    if name not in turn.board.setup.roles:
        turn.emit(e.RoleComposed(name))
    return name


def _team(turn: Turn[Board], seat: int, role: str) -> str:
    usual = composing.find(turn.board.setup, role)[1].team
    return usual and (turn.board.players[seat].team or usual)
