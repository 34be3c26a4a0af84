"""Empties a game's outbox. Nothing is sent again without proof that it is absent."""

import logging
import threading
from datetime import datetime, timedelta

from referee.app import Game
from referee.app.desk import Desk
from referee.forums import Forum, ForumError, HeldForApproval, Presence, Refused, ResultUnknown, TryLater
from referee.game.outbox import Address, Letter, LetterModerated, LetterPartSent
from referee.game.service import Service
from referee.service import matters, notices
from referee.service.courier import Courier, Part

log = logging.getLogger("referee.service")
REST = timedelta(minutes=5)  # before trying again what needs a human
PATIENCE = timedelta(minutes=15)  # how long a passing fault may last before the GM is told


class Sender:
    def __init__(self, game: Game, forum: Forum, service: Service, name: str) -> None:
        self._game = game
        self._courier = Courier(game, forum, service)
        self._name = name
        self._lease = timedelta(seconds=forum.pace.longest_write + 1)  # the log keeps whole seconds
        self._resting: dict[Address, datetime] = {}
        self._failing: dict[Address, datetime] = {}  # since when

    @property
    def wake(self) -> datetime | None:
        """When it next has something to try."""
        leases = (letter.lease for letter in self._game.outbox() if letter.lease)
        return min((at for at in (*self._resting.values(), *leases) if at > self._game.now()), default=None)

    def send(self, stopping: threading.Event, only: Address | None = None) -> None:
        def skipped() -> list[Address]:
            others = [] if only is None else [letter.to for letter in self._game.outbox() if letter.to != only]
            return [*self._at_rest(), *others]

        for letter in self._game.outbox():
            if letter.lease and letter.to not in skipped():
                self._look_into(letter)
        while not stopping.is_set() and (claimed := self._game.claim(self._name, self._lease, skipped())):
            self._try(claimed)
        # The GM may have dealt with a letter by hand.
        matters.settle_all(
            self._game, matters.LETTERS, but={matters.of_letters(letter.to) for letter in self._game.outbox()}
        )

    def _try(self, letter: Letter) -> None:
        def renew() -> None:
            nonlocal letter
            if (renewed := self._game.renew(letter, self._name, self._lease)) is None:
                raise TryLater("Another sender has taken the letter over.", 0)
            letter = renewed

        try:
            part = self._courier.next_part(letter)
            self._courier.deliver(letter, part, renew)
        except HeldForApproval as error:
            matters.note(self._game, LetterModerated(letter.reference))
            self._ask_the_gm(letter, str(error))
        except ResultUnknown as error:
            log.warning("%s: letter %d may have gone out: %s", self._game.name, letter.number, error)
            self._look_into(letter)
        except (TryLater, Refused) as error:
            self._game.release(letter.reference, letter.lease)
            self._failed(letter, error)
        else:
            self._done(letter, part)

    def _look_into(self, letter: Letter) -> None:
        """Absence is proof only once the lease is over: until then, the request may still be on its way."""
        lease_is_over = letter.lease is not None and letter.lease <= self._game.now()
        try:
            part = self._courier.next_part(letter)
            search = self._courier.look_for(letter, part)
        except ForumError as error:
            self._failed(letter, error)
            return
        if search.presence == Presence.FOUND:
            self._done(letter, part)
        elif search.presence == Presence.ABSENT and lease_is_over and not letter.moderated:
            self._game.release(letter.reference, letter.lease)
            self._game.commit(lambda desk, _: notices.drop_stale(desk))
            self._note_failure(letter, "The forum keeps failing to take it.")
        elif lease_is_over:
            self._ask_the_gm(letter, search.why)

    def _ask_the_gm(self, letter: Letter, why: str) -> None:
        """The alert leaves the reference out, or it would itself be found in the next search."""
        self._resting[letter.to] = self._game.now() + REST
        matters.report(
            self._game, matters.of_letters(letter.to), "in-doubt", f"Letter {letter.number} may have gone out. {why}"
        )

    def _done(self, letter: Letter, part: Part) -> None:
        def part_sent(desk: Desk, _: object) -> None:
            if desk.outbox.letters[letter.reference].parts_sent == letter.parts_sent:
                desk.write(LetterPartSent(letter.reference, letter.parts_sent + 1))

        if part.is_last:
            self._game.mark_sent(letter.reference)
        else:
            self._game.commit(part_sent)
        # Who gets a letter at night is a secret, so the log line does not say.
        log.info("%s: sent letter %s", self._game.name, part.reference)
        self._failing.pop(letter.to, None)
        matters.settle(self._game, matters.of_letters(letter.to))

    def _failed(self, letter: Letter, error: ForumError) -> None:
        wait = timedelta(seconds=error.wait) if isinstance(error, TryLater) else REST
        self._resting[letter.to] = self._game.now() + wait
        self._note_failure(letter, str(error), at_once=not isinstance(error, TryLater))

    def _note_failure(self, letter: Letter, why: str, *, at_once: bool = False) -> None:
        if self._game.now() - self._failing.setdefault(letter.to, self._game.now()) > PATIENCE or at_once:
            reader = self._game.desk().address(letter.to)
            detail = f"Letter {letter.number} to {reader} cannot be sent. {why} `referee edit` can reword it."
            matters.report(self._game, matters.of_letters(letter.to), "failure", detail)

    def _at_rest(self) -> list[Address]:
        return [to for to, until in self._resting.items() if until > self._game.now()]
