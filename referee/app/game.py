"""A handle on one game. Each method that changes it is one commit: all of it is stored, or none."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from copy import copy
from datetime import UTC, datetime, timedelta
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from referee.app import configuring, counts, gm_acts, inbox, thread_news, undo
from referee.app.access import leaked_links
from referee.app.access.grants import Access
from referee.app.gm_commands import running
from referee.app.intake import feeding, submitting
from referee.app.loading import GameLoader
from referee.app.outbox import deadlines, letters, whereabouts
from referee.app.outbox.dispatch import dispatch
from referee.app.read_model import ReadModel
from referee.app.receipt import Receipt
from referee.app.status import Status, status
from referee.app.unit_of_work import UnitOfWork
from referee.errors import RefereeError
from referee.game import acts
from referee.game.edition import EDITION, NewerEdition, Upgraded
from referee.game.outbox import Address, Letter
from referee.game.put_away import GamePutAway
from referee.game.replay_choice import ReplayChosen
from referee.game.settings import Settings
from referee.game.thread_link import ThreadLinkGiven
from referee.game.view import View
from referee.log.record import EVERYONE, Overtaken, StoredRecord, Viewer
from referee.log.tokens import Grant
from referee.reading.message import THREAD, Channel, Message

if TYPE_CHECKING:
    from referee.log.store import Store

Work = Callable[[UnitOfWork, Receipt], object]
_TRIES = 25


class Game:
    def __init__(
        self, name: str, store: "Store", clock: Callable[[], datetime], overrides: Sequence[Path], access: Access
    ) -> None:
        self.name = name
        self.access = access
        self._store = store
        self._clock = clock
        self._overrides = overrides
        self._at: datetime | None = None
        self._checks: tuple[Callable[[ReadModel], None], ...] = ()
        self._loader = GameLoader(store, name)

    def at(self, moment: datetime | None) -> "Game":
        """The same game, for acts that took place at another time than now."""
        handle = copy(self)
        handle._at = moment and moment.astimezone(UTC)
        return handle

    def provided(self, check: Callable[[ReadModel], None]) -> "Game":
        """The same game, with a check inside each commit, so that no other writer can come between the two."""
        handle = copy(self)
        handle._checks = (*self._checks, check)
        return handle

    # Looking

    def now(self) -> datetime:
        return self._clock().astimezone(UTC)

    def read(self, *, from_start: bool = False) -> ReadModel:
        """The game as it stands in the store. With `from_start`, no snapshot is used and every record is checked."""
        projections = self._loader.from_start() if from_start else self._loader.caught_up()
        return ReadModel(projections, self._overrides, self.now().replace(microsecond=0), self._at)

    def looking_once(self) -> AbstractContextManager[None]:
        """For a run of small steps: ask the store for news now, and again only if a commit loses to another writer."""
        return self._loader.looking_once()

    def holding_records(self) -> AbstractContextManager[None]:
        """For a long change that is then told in full: the snapshot waits, since it lets go of the new records."""
        return self._loader.holding_records()

    @property
    def settings(self) -> Settings:
        return self.read().state.settings

    def seat(self, name: str) -> int:
        return self.read().seat(name)

    def entry(self, channel: Channel, message_id: str) -> int:
        """The position in the log of the post or PM with this id."""
        return self.read().entry(channel, message_id)

    def view(self, viewer: Viewer = EVERYONE, as_of: int | None = None) -> View:
        """What a viewer may know: now, or just after the entry `as_of`."""
        model = _having_decided(self.read(), as_of)
        return model.view(viewer, None if as_of is None else model.history.state_after(model.history.places[as_of]))

    def count(self, as_of: int | None = None) -> str:
        """The vote count, ready to post (V9)."""
        return counts.text(_having_decided(self.read(), as_of), as_of)

    def entries(self) -> Iterator[StoredRecord]:
        return self._store.read(self.name)

    def lines(self) -> Iterator[bytes]:
        """The whole log, exactly as it is stored. It holds every secret."""
        return (entry.line for entry in self.entries())

    def outbox(self) -> list[Letter]:
        return self.read().outbox.unsent()

    def status(self) -> Status:
        return status(self.read())

    def warnings(self) -> list[str]:
        """What is wrong with starting the game as it stands, if it has not started."""
        model = self.read()
        return [] if model.state.seats else model.kit.warnings(model.state.settings, len(model.state.signups))

    def inbox(self) -> "list[inbox.InboxItem]":
        return inbox.items(self.read())

    def preview(self) -> Receipt:
        """What closing the phase now would do. Nothing is stored."""
        return self.commit(lambda uow, receipt: gm_acts.close(uow, receipt, early=True, all_in=True), store=False)

    # What the players wrote

    def feed(
        self,
        *pastes: Sequence[Message],
        again: bool = False,
        new: Collection[int] = (),
        polled: Mapping[Channel, datetime] | None = None,
    ) -> Receipt:
        """Take in posts and PMs. Pastes may overlap. `new` numbers those that only look like repeats, from 1.

        A connector says in `polled` how far it has read each channel, which may close a phase. A paste never does.
        """
        exposed: dict[Grant, Message] = {}

        def work(uow: UnitOfWork, receipt: Receipt) -> None:
            nonlocal exposed
            for paste in pastes:
                feeding.feed(uow, receipt, paste, again=again, new=new)
            exposed = leaked_links.exposed(uow, self.access, chain(*pastes))
            for grant, message in exposed.items():
                leaked_links.tell(uow, receipt, grant.seat, message)
            if polled is None:
                feeding.stop_waiting(uow)
            commands = running.run(uow, receipt, polled)
            if polled is not None and feeding.is_waiting(uow, polled):
                feeding.mark_read(uow, polled, polled=True)
            dispatch(uow, receipt)
            running.answer(uow, receipt, commands)
            whereabouts.note_those_in(uow, receipt, chain(*pastes))
            if read_to := polled.get(THREAD) if polled else feeding.last_post(receipt):
                feeding.prod_inactive(uow, min(read_to, uow.now))

        receipt = self.commit(work)
        for grant in exposed:  # last, so that after a crash the next reading finds the link again
            self.access.revoke(grant)
        return receipt

    def submit(self, seat: int, text: str, *, phase: int | None = None) -> Receipt:
        """A bare order from the player's own page, decided at once. `phase` is the number of the one it is for."""
        return self.commit(lambda uow, _: submitting.submit(uow, seat, text, phase))

    def prod(self) -> Receipt:
        """The GM's word that the thread is in up to now: prod whoever has been silent (V10)."""
        return self.commit(lambda uow, _: feeding.prod_inactive(uow, uow.now))

    def clear_inbox(self, *only: int) -> Receipt:
        return self.commit(lambda uow, _: inbox.clear(uow, only))

    # What the GM does

    def act(self, *given: acts.GmAct) -> Receipt:
        def work(uow: UnitOfWork, receipt: Receipt) -> None:
            for each in given:
                backdated = isinstance(each, acts.GmRenamedPlayer) and not self._at and gm_acts.earliest_for(uow, each)
                gm_acts.act(uow, receipt, each, backdated or None)

        return self.commit(work)

    def start(self, *, by: str = "") -> Receipt:
        return self.act(acts.GmStartedGame(by=by))

    def close(self, *, early: bool = False, all_in: bool = False, by: str = "", why: str = "") -> Receipt:
        return self.commit(lambda uow, receipt: gm_acts.close(uow, receipt, early=early, all_in=all_in, by=by, why=why))

    # Undo. Each raises `AlreadyLearned` if it takes back a letter that has gone out, unless `anyway` is set.

    def void(self, *entries: int, anyway: bool = False, by: str = "", why: str = "") -> Receipt:
        return self._undo(lambda uow, _: undo.void(uow, entries, by, why), anyway)

    def admit(self, *entries: int, anyway: bool = False, by: str = "", why: str = "") -> Receipt:
        return self._undo(lambda uow, _: undo.admit(uow, entries, by, why), anyway)

    def rule(
        self, entry: int, text: str, *also: acts.GmAct, anyway: bool = False, by: str = "", why: str = ""
    ) -> Receipt:
        """Count a message as if it had said `text`. `also` is done in the same commit, such as keeping an alias."""

        def work(uow: UnitOfWork, receipt: Receipt) -> None:
            undo.rule(uow, receipt, acts.GmRuledOnMessage(entry, text, by=by, why=why))
            for each in also:
                gm_acts.act(uow, receipt, each)

        return self._undo(work, anyway)

    def reopen(self, *, until: datetime | None = None, anyway: bool = False, by: str = "", why: str = "") -> Receipt:
        return self._undo(lambda uow, receipt: undo.reopen(uow, receipt, until, by, why), anyway)

    # The outbox

    def write(self, to: Address, text: str, thread: str | None = None) -> Receipt:
        return self.commit(lambda uow, receipt: receipt.queued.append(letters.write(uow, to, text, thread)))

    def edit(self, letter: int | str, text: str, *, by: str = "", named: datetime | None = None) -> Receipt:
        return self.commit(lambda uow, _: letters.edit(uow, letter, text, by, named))

    def update_deadlines(self) -> list[Letter]:
        """Call it before showing letters to be posted. Returns the reports whose deadlines had gone stale."""
        if stale := deadlines.outdated(self.read()):
            self.commit(lambda uow, _: deadlines.bring_up_to_date(uow))
        return [letter for letter in self.outbox() if letter.reference in stale]

    def drop(self, letter: int | str, *, told: bool = False) -> Receipt:
        """`told` says that players have its news in another way. It can also be said of a letter already dropped."""
        return self.commit(lambda uow, _: letters.drop(uow, letter, told=told))

    def mark_sent(self, *sent: int | str, named: datetime | None = None) -> Receipt:
        """`named` is the deadline in a report as it was posted, if that may not be its latest version."""
        return self.commit(lambda uow, _: letters.mark_sent(uow, sent, named))

    def approve(self, *, by: str = "") -> Receipt:
        """Let the service send the reports that it is holding."""
        return self.commit(lambda uow, _: letters.approve(uow, by))

    def claim(self, sender: str, lease: timedelta, skip: Collection[Address] = ()) -> Letter | None:
        """Take a letter to send. Follow with `mark_sent`, or with `release` once it is known not to have arrived."""
        return self.commit(lambda uow, receipt: letters.claim(uow, receipt, sender, lease, skip)).claimed

    def renew(self, claimed: Letter, sender: str, lease: timedelta) -> Letter | None:
        """A fresh lease on a letter, unless the one that `claimed` holds has been ended meanwhile."""
        return self.commit(lambda uow, receipt: letters.renew(uow, receipt, claimed, sender, lease)).claimed

    def release(self, letter: int | str, lease: datetime | None = None) -> Receipt:
        """A sender gives the lease that it knows of, so that it never ends a later one of someone else's."""
        return self.commit(lambda uow, _: letters.release(uow, letter, lease))

    def configure(self, settings: Settings, *, by: str = "") -> Receipt:
        """Take all of these settings but the name. Once the game has started, take only the GMs and the service."""
        return self.commit(lambda uow, receipt: configuring.configure(uow, receipt, settings, by))

    def put_away(self, away: bool = True, *, by: str = "") -> Receipt:
        """Take the game off the front page and out of the service's hands, or bring it back. Nothing is deleted."""
        return self.commit(
            lambda uow, _: uow.is_put_away == away or uow.write(GamePutAway(away, gm_acts.acting_gm(uow, by)))
        )

    def link_thread(self, url: str, *, by: str = "") -> Receipt:
        """Say where the game is played, for the players' pages to link to. With no address, take that back."""
        url = thread_news.checked_link(url)
        return self.commit(lambda uow, _: uow.write(ThreadLinkGiven(url, gm_acts.acting_gm(uow, by))))

    def choose_replay(self, choice: ReplayChosen) -> Receipt:
        """Withhold the finished game's page, or say what it shows beside the game itself."""
        return self.commit(lambda uow, _: uow.write(choice))

    def _undo(self, work: Work, anyway: bool) -> Receipt:
        def checked(uow: UnitOfWork, receipt: Receipt) -> None:
            before = uow.state
            work(uow, receipt)
            dispatch(uow, receipt)
            uow.kit.check_undo(before, uow.state, receipt)
            if not anyway:
                undo.require_unread(uow, receipt)

        return self.commit(checked)

    def commit(self, work: Work, *, store: bool = True) -> Receipt:
        """Do some work, settle the game and store it all. The work is run again if another writer won."""
        for _ in range(_TRIES):
            try:
                return self._try(work, store)
            except Overtaken:
                continue  # start again from what the other writer stored
        return self._try(work, store)

    def _try(self, work: Work, store: bool) -> Receipt:
        projections = self._loader.caught_up()
        uow = UnitOfWork(projections, self._overrides, self.now().replace(microsecond=0), self._at)
        receipt = Receipt()
        for check in self._checks:
            check(uow)
        self._loader.forget()
        _upgrade(uow)
        uow.seating = uow.state
        work(uow, receipt)
        dispatch(uow, receipt)
        if store:
            if uow.history.unsaved:
                self._store.append(self.name, uow.history.unsaved)
            uow.history.unsaved.clear()
            for moves in receipt.reseated:
                self.access.reseat(self.name, moves)
            self._loader.keep(projections)
        return receipt


def _having_decided(model: ReadModel, entry: int | None) -> ReadModel:
    if entry is not None and model.history.step_of(entry) is None:
        raise RefereeError("That message has not been decided: it is void, held, or waiting for the next phase.")
    return model


def _upgrade(uow: UnitOfWork) -> None:
    """The first change that this edition makes to a game says so, with no step for the GM."""
    if uow.history.edition > EDITION:
        raise NewerEdition(uow.history.edition)
    if uow.history.edition < EDITION:
        uow.write(Upgraded(EDITION))
