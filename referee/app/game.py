"""A handle on one game. Each method that changes it is one commit: all of it is stored, or none."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from copy import copy
from datetime import UTC, datetime, timedelta
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from referee.app import exposure, feeding, inbox, letters, rulings, submitting
from referee.app.access import Access
from referee.app.desk import Desk, Ledger
from referee.app.post_office import dispatch
from referee.app.receipt import Receipt
from referee.app.rulesets import load
from referee.errors import RefereeError
from referee.game import acts
from referee.game.edition import EDITION, NewerEdition, Upgraded
from referee.game.history import NO_GAME
from referee.game.outbox import Address, Letter
from referee.game.settings import Settings
from referee.game.view import View
from referee.log.record import EVERYONE, DamagedLog, Entry, Overtaken, Viewer
from referee.log.tokens import Grant
from referee.reading.message import THREAD, Channel, Message

if TYPE_CHECKING:
    from referee.log.store import Store

Work = Callable[[Desk, Receipt], object]
_TRIES = 25


class _Kept:
    """The ledger between commands. One that is taken out is put back only if all that it holds has been stored."""

    ledger: Ledger | None = None

    def take(self) -> Ledger | None:
        ledger, self.ledger = self.ledger, None
        return ledger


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
        self._checks: tuple[Callable[[Desk], None], ...] = ()
        self._kept = _Kept()

    def at(self, moment: datetime | None) -> "Game":
        """The same game, for acts that took place at another time than now."""
        handle = copy(self)
        handle._at = moment and moment.astimezone(UTC)
        return handle

    def provided(self, check: Callable[[Desk], None]) -> "Game":
        """The same game, with a check inside each commit, so that no other writer can come between the two."""
        handle = copy(self)
        handle._checks = (*self._checks, check)
        return handle

    # Looking

    def now(self) -> datetime:
        return self._clock().astimezone(UTC)

    def desk(self) -> Desk:
        """The game as it stands in the store, to read from."""
        try:
            ledger = self._kept.take() or Ledger(load(self._store.read(self.name)))
            ledger.history.take(self._store.read(self.name, len(ledger.history.records)))
            _ = ledger.history.state
        except DamagedLog as damage:
            raise DamagedLog(damage.position, damage.fault, self.name) from damage
        except NO_GAME as error:
            raise RefereeError(f'The log of "{self.name}" is damaged: its events do not add up to a game.') from error
        self._kept.ledger = ledger
        return Desk(ledger, self._overrides, self.now().replace(microsecond=0), self._at)

    def seat(self, name: str) -> int:
        return self.desk().seat(name)

    def entry(self, channel: Channel, message_id: str) -> int:
        """The position in the log of the post or PM with this id."""
        if (position := self.desk().keys.position_of(channel, message_id)) is None:
            raise RefereeError(f"No {'post' if channel == THREAD else 'PM'} #{message_id} has been fed in.")
        return position

    def view(self, viewer: Viewer = EVERYONE, as_of: int | None = None) -> View:
        """What a viewer may know: now, or just after the entry `as_of`."""
        desk = self.desk()
        if as_of is not None and desk.history.step_of(as_of) is None:
            raise RefereeError("That message has not been decided: it is void, held, or waiting for the next phase.")
        return desk.view(viewer, None if as_of is None else desk.history.state_after(desk.history.places[as_of]))

    def count(self, as_of: int | None = None) -> str:
        """The vote count, ready to post (V9)."""
        seen, desk = self.view(EVERYONE, as_of), self.desk()
        return desk.page(seen).render("count", now=desk.now if as_of is None else desk.history[as_of].at)

    def entries(self) -> Iterator[Entry]:
        return self._store.read(self.name)

    def lines(self) -> Iterator[bytes]:
        """The whole log, exactly as it is stored. It holds every secret."""
        return (entry.line for entry in self.entries())

    def outbox(self) -> list[Letter]:
        return self.desk().outbox.unsent()

    def inbox(self) -> list[inbox.Matter]:
        return inbox.matters(self.desk())

    def preview(self) -> Receipt:
        """What closing the phase now would do. Nothing is stored."""
        return self.commit(lambda desk, receipt: rulings.close(desk, receipt, early=True, all_in=True), store=False)

    # What the players wrote

    def feed(
        self,
        *pastes: Sequence[Message],
        again: bool = False,
        polled: Mapping[Channel, datetime] | None = None,
    ) -> Receipt:
        """Take in posts and PMs. Pastes may overlap.

        A connector says in `polled` how far it has read each channel, which may close a phase. A paste never does.
        """
        exposed: dict[Grant, Message] = {}

        def work(desk: Desk, receipt: Receipt) -> None:
            nonlocal exposed
            for paste in pastes:
                feeding.feed(desk, receipt, paste, again=again)
            exposed = exposure.exposed(desk, self.access, chain(*pastes))
            for grant, message in exposed.items():
                exposure.tell(desk, receipt, grant.seat, message)
            if polled is None:
                feeding.stop_waiting(desk)
            elif feeding.is_waiting(desk, polled):
                feeding.mark_read(desk, polled, polled=True)
            dispatch(desk, receipt)
            if read_to := polled.get(THREAD) if polled else feeding.last_post(receipt):
                feeding.call_roll(desk, min(read_to, desk.now))

        receipt = self.commit(work)
        for grant in exposed:  # last, so that after a crash the next reading finds the link again
            self.access.revoke(grant)
        return receipt

    def submit(self, seat: int, text: str, *, phase: int | None = None) -> Receipt:
        """A bare order from the player's own page, decided at once. `phase` is the number of the one it is for."""
        return self.commit(lambda desk, _: submitting.submit(desk, seat, text, phase))

    def prod(self) -> Receipt:
        """The GM's word that the thread is in up to now: prod whoever has been silent (V10)."""
        return self.commit(lambda desk, _: feeding.call_roll(desk, desk.now))

    def clear_inbox(self, *only: int) -> Receipt:
        return self.commit(lambda desk, _: inbox.clear(desk, only))

    # What the GM does

    def act(self, *given: acts.GmAct) -> Receipt:
        def work(desk: Desk, receipt: Receipt) -> None:
            for each in given:
                backdated = isinstance(each, acts.GmRenamedPlayer) and not self._at and rulings.earliest_for(desk, each)
                rulings.act(desk, receipt, each, backdated or None)

        return self.commit(work)

    def start(self, *, by: str = "") -> Receipt:
        return self.act(acts.GmStartedGame(by=by))

    def close(self, *, early: bool = False, all_in: bool = False, by: str = "", why: str = "") -> Receipt:
        return self.commit(
            lambda desk, receipt: rulings.close(desk, receipt, early=early, all_in=all_in, by=by, why=why)
        )

    # Undo. Each raises `AlreadyLearned` if it takes back a letter that has gone out, unless `anyway` is set.

    def void(self, *entries: int, anyway: bool = False, by: str = "", why: str = "") -> Receipt:
        return self._undo(lambda desk, _: rulings.void(desk, entries, by, why), anyway)

    def admit(self, *entries: int, anyway: bool = False, by: str = "", why: str = "") -> Receipt:
        return self._undo(lambda desk, _: rulings.admit(desk, entries, by, why), anyway)

    def rule(
        self, entry: int, text: str, *also: acts.GmAct, anyway: bool = False, by: str = "", why: str = ""
    ) -> Receipt:
        """Count a message as if it had said `text`. `also` is done in the same commit, such as keeping an alias."""

        def work(desk: Desk, receipt: Receipt) -> None:
            rulings.rule(desk, receipt, acts.GmRuledOnMessage(entry, text, by=by, why=why))
            for each in also:
                rulings.act(desk, receipt, each)

        return self._undo(work, anyway)

    def reopen(self, *, until: datetime | None = None, anyway: bool = False, by: str = "", why: str = "") -> Receipt:
        return self._undo(lambda desk, receipt: rulings.reopen(desk, receipt, until, by, why), anyway)

    # The outbox

    def write(self, to: Address, text: str, thread: str | None = None) -> Receipt:
        return self.commit(lambda desk, receipt: receipt.queued.append(letters.write(desk, to, text, thread)))

    def edit(self, letter: int | str, text: str, *, by: str = "") -> Receipt:
        return self.commit(lambda desk, _: letters.edit(desk, letter, text, by))

    def drop(self, letter: int | str) -> Receipt:
        return self.commit(lambda desk, _: letters.drop(desk, letter))

    def mark_sent(self, *sent: int | str) -> Receipt:
        return self.commit(lambda desk, _: letters.mark_sent(desk, sent))

    def approve(self, *, by: str = "") -> Receipt:
        """Let the service send the reports that it is holding."""
        return self.commit(lambda desk, _: letters.approve(desk, by))

    def claim(self, sender: str, lease: timedelta, skip: Collection[Address] = ()) -> Letter | None:
        """Take a letter to send. Follow with `mark_sent`, or with `release` once it is known not to have arrived."""
        return self.commit(lambda desk, receipt: letters.claim(desk, receipt, sender, lease, skip)).claimed

    def renew(self, claimed: Letter, sender: str, lease: timedelta) -> Letter | None:
        """A fresh lease on a letter, unless the one that `claimed` holds has been ended meanwhile."""
        return self.commit(lambda desk, receipt: letters.renew(desk, receipt, claimed, sender, lease)).claimed

    def release(self, letter: int | str, lease: datetime | None = None) -> Receipt:
        """A sender gives the lease that it knows of, so that it never ends a later one of someone else's."""
        return self.commit(lambda desk, _: letters.release(desk, letter, lease))

    def configure(self, settings: Settings, *, by: str = "") -> Receipt:
        """Take the GMs and the service from these settings. The rest cannot change."""
        return self.commit(lambda desk, receipt: rulings.configure(desk, receipt, settings, by))

    def _undo(self, work: Work, anyway: bool) -> Receipt:
        def checked(desk: Desk, receipt: Receipt) -> None:
            chapter = desk.state.chapter
            work(desk, receipt)
            dispatch(desk, receipt)
            rulings.require_same_chapter(desk, receipt, chapter)
            if not anyway:
                rulings.require_unread(desk, receipt)

        return self.commit(checked)

    def commit(self, work: Work, *, store: bool = True) -> Receipt:
        """Do some work at the desk, settle the game and store it all. The work is run again if another writer won."""
        for _ in range(_TRIES):
            try:
                return self._try(work, store)
            except Overtaken:
                continue  # start again from what the other writer stored
        return self._try(work, store)

    def _try(self, work: Work, store: bool) -> Receipt:
        desk, receipt = self.desk(), Receipt()
        for check in self._checks:
            check(desk)
        ledger = self._kept.take()
        _upgrade(desk)
        desk.seating = desk.state
        work(desk, receipt)
        dispatch(desk, receipt)
        if store:
            if desk.history.unsaved:
                self._store.append(self.name, desk.history.unsaved)
            desk.history.unsaved.clear()
            self._kept.ledger = ledger
            for moves in receipt.reseated:
                self.access.reseat(self.name, moves)
        return receipt


def _upgrade(desk: Desk) -> None:
    """The first change that this edition makes to a game says so, with no step for the GM."""
    if desk.history.edition > EDITION:
        raise NewerEdition(desk.history.edition)
    if desk.history.edition < EDITION:
        desk.write(Upgraded(EDITION))
