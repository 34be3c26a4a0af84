"""Each change that the service makes to a game, beyond those that a GM makes too."""

from collections.abc import Iterable

from referee.app import gm_acts
from referee.app.game import Game
from referee.app.outbox import letters, whereabouts
from referee.app.receipt import Receipt
from referee.app.unattended import accounts, alerts, chats, reminders
from referee.app.unit_of_work import UnitOfWork
from referee.forums import Account, Conversation, Post
from referee.game.outbox import Address, Letter, LetterModerated, LetterPartSent
from referee.game.service_events import ConversationOpened, ThreadLocked


def write_due_letters(game: Game) -> None:
    waiting = {f"approval/{each.number}": str(each.number) for each in letters.unapproved(game.read())}
    alerts.settle_all(game, "approval/", but=waiting)
    for key, number in waiting.items():
        alerts.report(game, key, "needs-approval", number)

    has_console = game.access.has_console

    def write(uow: UnitOfWork, _: Receipt) -> None:
        alerts.alert_by_pm(uow, has_console=has_console)
        chats.keep(uow)
        reminders.write_due(uow)

    game.commit(write)


def close_if_due(game: Game) -> None:
    """With no forum to read, only the GM knows whether everything is in (V3)."""

    def close(uow: UnitOfWork, receipt: Receipt) -> None:
        if uow.is_due and not uow.service.wait_for_gm and not _is_waiting(uow):
            gm_acts.close(uow, receipt, early=False)

    game.commit(close)
    if game.read().is_due:
        alerts.report(game, "deadline", "phase-is-over")
    else:
        alerts.settle(game, "deadline")


def _is_waiting(uow: UnitOfWork) -> bool:
    """Whether the GM still has time to rule on something that the result hangs on."""
    deadline, grace = uow.state.phase.deadline, uow.rules.grace(uow.state)
    return bool(deadline and grace and uow.now < deadline + grace)


def note_lock(game: Game, thread: str, locked: bool) -> None:
    event = ThreadLocked(locked, thread)
    game.commit(lambda uow, _: (thread in uow.forum_state.locked) == locked or uow.write(event))


def note_accounts(game: Game, seen: Iterable[Account]) -> None:
    game.commit(lambda uow, _: accounts.note_accounts(uow, seen))


def note_conversation(game: Game, to: Address, conversation: Conversation) -> None:
    def note(uow: UnitOfWork, _: Receipt) -> None:
        if uow.forum_state.conversations.get(to) != conversation.id:
            uow.write(ConversationOpened(to, conversation.id))
        accounts.note_accounts(uow, conversation.members)

    game.commit(note)


def note_posted(game: Game, letter: Letter, post: str, url: str) -> None:
    """Of a letter in several parts, the first is the one to link to."""
    if not letter.parts_sent and whereabouts.is_wanted(game.read(), letter):
        game.commit(lambda uow, receipt: whereabouts.note(uow, receipt, letter, post, url))


def note_part_sent(game: Game, letter: Letter) -> None:
    def note(uow: UnitOfWork, _: Receipt) -> None:
        if uow.outbox.letters[letter.reference].parts_sent == letter.parts_sent:
            uow.write(LetterPartSent(letter.reference, letter.parts_sent + 1))

    game.commit(note)


def note_moderated(game: Game, letter: Letter) -> None:
    game.commit(lambda uow, _: uow.write(LetterModerated(letter.reference)))


def drop_stale_letters(game: Game) -> None:
    game.commit(lambda uow, _: reminders.drop_stale(uow))


def ask_which_game(game: Game, post: Post) -> None:
    game.commit(lambda uow, _: reminders.ask_which_game(uow, post))


def put_out_strangers(game: Game, posts: Iterable[Post]) -> None:
    game.commit(lambda uow, _: chats.put_out_strangers(uow, posts))
