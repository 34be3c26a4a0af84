"""Empties a game's outbox. Nothing is sent again without proof that it is absent."""

import logging
import threading
from datetime import datetime, timedelta
from math import ceil

from referee.app import Game
from referee.app.unattended import alerts, operations
from referee.forums import Forum, ForumError, HeldForApproval, Presence, Refused, ResultUnknown, TryLater
from referee.forums.engines.ordinary import CapReached, ChatTooLarge, FloodLimit
from referee.game.outbox import OPENING, PUBLIC, Address, Letter, is_chat
from referee.game.service import Service
from referee.log.record import GM
from referee.service.backoff import PATIENCE, REST, Backoff
from referee.service.delivery import Delivery, EditRefused, Part
from referee.service.newcomers import Newcomers
from referee.service.pacing import LONGEST_FLOOD, Pacing

log = logging.getLogger("referee.service")
_WAITING = "waiting/"


class Sender:
    def __init__(self, game: Game, forum: Forum, service: Service, name: str) -> None:
        self._game = game
        self._delivery = Delivery(game, forum, service)
        self._name = name
        self.newcomers = Newcomers(game, forum)
        self._lease = timedelta(seconds=forum.pace.longest_write + 1)  # the log keeps whole seconds
        self._backoff = Backoff[Address](game.now)
        self._pacing = Pacing(game.now)
        self._kept_waiting: set[Address] = set()  # the readers whose wait the GM has been told of
        self._holders: dict[int, tuple[str, ...]] = {}  # of each seat, as its letters were last tried

    @property
    def wake(self) -> datetime | None:
        """When it next has something to try."""
        leases = (letter.lease for letter in self._game.outbox() if letter.lease)
        times = (self._pacing.until, *self._backoff.resting.values(), *leases)
        return min((at for at in times if at > self._game.now()), default=None)

    def send(self, stopping: threading.Event, only: Address | None = None) -> None:
        def skipped() -> list[Address]:
            others = [] if only is None else [letter.to for letter in self._game.outbox() if letter.to != only]
            if self.newcomers.unchecked():  # any letter but the GM's may name one
                others += [letter.to for letter in self._game.outbox() if letter.to != GM]
            return [*self._backoff.resting, *others]

        self._follow_holders()
        self._settle_trouble()
        for letter in self._game.outbox():
            if letter.lease and letter.to not in skipped():
                self._look_into(letter)
        while not (stopping.is_set() or self._pacing.is_paused):
            alerts.leave_out_settled(self._game)
            if not (claimed := self._game.claim(self._name, self._lease, skipped())):
                self._pacing.note_idle()
                break
            self._try(claimed)
        self._settle_trouble()
        alerts.settle_all(self._game, _WAITING, but=set(map(_of_waiting, self._kept_waiting)))

    def _follow_holders(self) -> None:
        """After a rename or a replacement, a seat's letters are tried at once."""
        before, self._holders = self._holders, dict(enumerate(each.holders for each in self._game.read().state.seats))
        for seat, holders in before.items():
            if self._holders.get(seat) != holders:
                self._backoff.forget(seat)

    def _settle_trouble(self) -> None:
        """The GM may have dealt with a letter by hand."""
        unsent = {letter.to for letter in self._game.outbox()}
        self._kept_waiting &= unsent
        for to in self._backoff.failing.keys() - unsent:
            self._backoff.note_success(to)
        alerts.settle_all(self._game, alerts.LETTERS, but=set(map(alerts.of_letters, unsent)))

    def _try(self, letter: Letter) -> None:
        def renew() -> None:
            nonlocal letter
            if (renewed := self._game.renew(letter, self._name, self._lease)) is None:
                raise TryLater("Another sender has taken the letter over.", 0)
            letter = renewed

        try:
            part = self._delivery.next_part(letter)
            self._delivery.deliver(letter, part, renew)
        except HeldForApproval as error:
            operations.note_moderated(self._game, letter)
            self._ask_the_gm(letter, str(error))
        except ResultUnknown as error:
            log.warning("%s: letter %d may have gone out: %s", self._game.name, letter.number, error)
            self._look_into(letter)
        except TryLater as error:
            self._game.release(letter.reference, letter.lease)
            self._wait(letter, error)
        except Refused as error:
            self._game.release(letter.reference, letter.lease)
            self._refused(letter, error)
        else:
            self._done(letter, part)
            if letter.to != OPENING:  # an edit does not count against a flood limit
                self._pacing.note_sent()

    def _wait(self, letter: Letter, error: TryLater) -> None:
        wait = timedelta(seconds=error.wait)
        if isinstance(error, FloodLimit):
            self._pacing.note_flood(wait)
            if self._backoff.note_failure(letter.to):
                self._tell_of_wait(letter, str(error))
        elif isinstance(error, CapReached):
            self._backoff.rest(letter.to, wait)
            self._tell_of_wait(letter, str(error))
        elif wait > LONGEST_FLOOD:
            self._backoff.rest(letter.to, wait)
            if self._backoff.note_failure(letter.to) or wait > PATIENCE:
                self._tell_of_wait(letter, _asks_for(wait))
        else:
            self._failed(letter, error)
            self._pause_all(letter, wait)

    def _pause_all(self, letter: Letter, wait: timedelta) -> None:
        """The next letter would only meet the same. But one that keeps failing must let the others have their turn."""
        self._pacing.pause(wait)
        if self._game.now() - self._backoff.failing[letter.to] > LONGEST_FLOOD:
            self._backoff.rest(letter.to, wait + LONGEST_FLOOD)

    def _tell_of_wait(self, letter: Letter, why: str) -> None:
        if letter.to != OPENING:  # no one is waiting for that
            self._kept_waiting.add(letter.to)
            alerts.report(self._game, _of_waiting(letter.to), "waiting", why)

    def _refused(self, letter: Letter, error: Refused) -> None:
        """A letter that the game can do without is dropped, and the GM is told of the first of its kind."""
        if isinstance(error, EditRefused):
            self._game.drop(letter.reference)
            alerts.report(self._game, "opening-frozen", "opening-frozen", str(error), lasting=False)
        elif isinstance(error, ChatTooLarge) and is_chat(letter.to) and letter.queued.occasion:
            self._game.drop(letter.reference)
            chat = f'"{letter.subject}"'
            alerts.report(self._game, f"too-large/{letter.to}", "chat-too-large", chat, lasting=False)
        else:
            self._failed(letter, error)

    def _look_into(self, letter: Letter) -> None:
        """Absence is proof only once the lease is over: until then, the request may still be on its way."""
        lease_is_over = letter.lease is not None and letter.lease <= self._game.now()
        try:
            part = self._delivery.next_part(letter)
            search = self._delivery.look_for(letter, part)
        except ForumError as error:
            self._failed(letter, error)
            return
        if search.presence == Presence.FOUND:
            self._done(letter, part)
        elif search.presence == Presence.ABSENT and lease_is_over and not letter.moderated:
            self._game.release(letter.reference, letter.lease)
            operations.drop_stale_letters(self._game)
            self._note_failure(letter, "The forum keeps failing to take it.")
        elif lease_is_over:
            self._ask_the_gm(letter, search.why)

    def _ask_the_gm(self, letter: Letter, why: str) -> None:
        """The alert leaves the reference out, or it would itself be found in the next search."""
        self._backoff.rest(letter.to, REST)
        alerts.report(
            self._game, alerts.of_letters(letter.to), "in-doubt", f"Letter {letter.number} may have gone out. {why}"
        )

    def _done(self, letter: Letter, part: Part) -> None:
        if part.is_last:
            self._game.mark_sent(letter.reference)
        else:
            operations.note_part_sent(self._game, letter)
        # Who gets a letter at night is a secret, so the log line does not say.
        log.info("%s: sent letter %s", self._game.name, part.reference)
        self._backoff.note_success(letter.to)
        self._kept_waiting.discard(letter.to)
        alerts.settle(self._game, alerts.of_letters(letter.to))

    def _failed(self, letter: Letter, error: ForumError) -> None:
        wait = timedelta(seconds=error.wait) if isinstance(error, TryLater) else REST
        self._backoff.rest(letter.to, wait)
        self._note_failure(letter, str(error), at_once=not isinstance(error, TryLater))

    def _note_failure(self, letter: Letter, why: str, *, at_once: bool = False) -> None:
        if self._backoff.note_failure(letter.to) or at_once:
            reader = self._game.read().address(letter.to)
            detail = f"Letter {letter.number} to {reader} cannot be sent. {why} `referee edit` can reword it."
            alerts.report(self._game, alerts.of_letters(letter.to), "failure", detail)


def _of_waiting(to: Address) -> str:
    """One key for all readers of PMs, so that a daily cap makes one alert."""
    return f"{_WAITING}{'posts' if to in PUBLIC else 'private'}"


def _asks_for(wait: timedelta) -> str:
    minutes = ceil(wait.total_seconds() / 60)
    length = f"{minutes} minutes" if minutes < 120 else f"{round(minutes / 60)} hours"
    return f"It asks for a wait of about {length}, most likely because the account has sent as much as it may."
