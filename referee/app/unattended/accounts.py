"""Follows forum accounts by id, whatever they are called (V8)."""

from collections.abc import Collection, Iterable
from contextlib import suppress

from referee.app.game import Game
from referee.app.read_model import ReadModel
from referee.app.unit_of_work import UnitOfWork
from referee.errors import RefereeError
from referee.forums import Account, Member
from referee.game.acts import GmRenamedPlayer
from referee.game.service_events import AccountSeen
from referee.game.settle import present
from referee.reading.names import MAX_NAME, account


def note_accounts(uow: UnitOfWork, seen: Iterable[Account]) -> None:
    for each in dict.fromkeys(seen):
        if each.id and uow.forum_state.names.get(each.id) != each.name and not _took_a_name(uow, each):
            uow.write(AccountSeen(each.id, each.name))


def rename_seats(game: Game, posters: Collection[str]) -> None:
    """Only once the account has posted: a name learnt from a PM would tell the thread who wrote one."""
    model = game.read()
    for seat, holder in enumerate(() if model.state.ending else model.state.seats):
        found = member(model, holder.name)
        if isinstance(found, Account) and found.id in posters and account(found.name) != account(holder.name):
            with suppress(RefereeError):  # the new name is another seat's, so this one plays on under the old
                game.at(present(model.history, model.now)).act(
                    GmRenamedPlayer(seat, found.name, by="referee", why="renamed on the forum")
                )


def member(model: ReadModel, name: str) -> Member:
    """By account where it is known, so that no letter goes to someone who has since taken a player's name."""
    account_id = model.forum_state.ids.get(account(name))
    return Account(account_id, model.forum_state.names[account_id]) if account_id else name


def known_as(model: ReadModel, author: Account) -> str:
    """The name that the game has for this account."""
    state = model.state
    ours = [*state.accounts, *state.settings.gms]
    if name := next((name for name in ours if model.forum_state.ids.get(account(name)) == author.id), None):
        return name
    if _took_a_name(model, author):
        return f"{author.name[: MAX_NAME - 20]} (another account)"
    name = author.name[:MAX_NAME]
    return name if account(name) else f"account {author.id or 'unknown'}"


def _took_a_name(model: ReadModel, author: Account) -> bool:
    return model.forum_state.ids.get(account(author.name), author.id) != author.id
