"""Explains deaths, results and refusals in a hidden-role game."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from referee.audit.steps import PlayedStep
from referee.audit.why import Chain, Records, Why, of_kind
from referee.game import outcomes as o
from referee.kits.hidden_role import events as e
from referee.kits.hidden_role.effect import effects_of
from referee.kits.hidden_role.effects.douse import PlayerDoused
from referee.kits.hidden_role.effects.inspect import role_as_read
from referee.kits.hidden_role.effects.swap import BedsSwapped
from referee.log.record import Record

# For these refusals, the earlier event that the rule went by.
_GROUNDS = {"day-is-over": e.MajorityReached, "you-are-out": e.PlayerFell, "no-use-left": e.UseSpent}


class HiddenRoleWhy(Why):
    def refusals(self, seat: int, phase: str | None = None) -> list[Chain]:
        return self._about(seat, o.MessageRefused | e.OrderLapsed, phase)

    def _is_worth_explaining(self, record: Record[Any]) -> bool:
        return not (isinstance(record.event, e.Told) and record.event.kind == "removed")

    def _effects(self, played: PlayedStep) -> Iterator[Record[Any]]:
        """What an order did at night, or the later order that took its place."""
        yield from super()._effects(played)
        for order in of_kind(played.outcomes, e.OrderGiven):
            yield from of_kind(
                self._in_phase(played, after=order.position), e.OrderGiven | e.OrderLapsed, order.event.seat
            )

    def _cited(self, cause: int, by: PlayedStep | None) -> Records:
        """The night cites the step in which an order was given, which stands for the order."""
        given = self._steps.get(cause)
        orders = list(of_kind(given.outcomes, e.OrderGiven)) if given and given is not by else []
        return orders or super()._cited(cause, by)

    def death(self, seat: int) -> list[Chain]:
        return self._about(seat, e.PlayerFell, None)

    def results(self, seat: int, phase: str | None = None) -> list[Chain]:
        """Each notice that the player got, and each order of theirs that came to nothing."""
        return self._about(seat, e.Told | e.ActionLost, phase)

    def _despite(self, position: int) -> tuple[int, ...]:
        fall = self._history[position].event
        if not isinstance(fall, e.PlayerFell) or fall.by is None:
            return ()
        defences = of_kind(self._by_outcome[position].outcomes, self._defences, fall.seat)
        return tuple(each.position for each in defences if each.position < position)

    def _grounds(self, record: Record[Any], played: PlayedStep) -> Records:
        """What the rules read from the state, and so do not cite: votes, lots, roles and the GM's word."""
        match event := record.event:
            case e.DayDecided(target, _, count):
                leading = [vote for wagon in count.wagons if target in (None, wagon.target) for vote in wagon.votes]
                today = self._in_phase(played, before=record.position)
                cast = {each.event: each for each in of_kind(today, e.VoteCast) if each.event in leading}
                weights = [each for vote in leading for each in self._latest(record, e.VoteWeighted, vote.seat)]
                rulings = self._rulings_on(record, played)
                return [*cast.values(), *weights, *of_kind(today, e.MajorityReached), *self._lot(record), *rulings]
            case e.PlayerFell() | e.AttackStopped():
                return self._circumstances(record, played)
            case e.RoleTaken() | e.BondTied() | e.FuelChosen():
                return self._lot(record)
            case e.Told(seat, "became" | "disabled") if played.before.seats and (
                lost := self._succeeds(record, played)
            ):
                return lost
            case e.Told(seat, "became") if played.before.seats:
                return self._change(seat, played)
            case o.MessageRefused(seat, reason) if reason in _GROUNDS:
                return self._latest(record, _GROUNDS[reason], None if reason == "day-is-over" else seat)
            case e.Told(seat, "alignment" | "role" | "no-result", about=about) if about is not None:
                moved = any(about in swap.event.seats for swap in of_kind(played.outcomes, BedsSwapped))
                found = e.PlayerFell if event.kind == "no-result" else e.RoleTaken
                return [] if moved else self._latest(record, found, about)
        return []

    def _rulings_on(self, day: Record[Any], played: PlayedStep) -> list[Record[Any]]:
        """They may date from the nominations, which are a phase of their own."""
        rulings = played.before.board.today.overrulings if day.event.how == "gm" else ()
        return [each for ruling in rulings for each in self._latest(day, e.DayOverruled, ruling.seat)]

    def _circumstances(self, record: Record[Any], played: PlayedStep) -> Iterator[Record[Any]]:
        seat, tonight = record.event.seat, [each for each in played.outcomes if each.position < record.position]
        yield from of_kind(self._in_phase(played, before=record.position), e.NightOverruled, seat)
        yield from self._command(record.event.by, played)
        if not isinstance(record.event, e.PlayerFell) or record.event.by is None:
            return
        # A defence that did not hold, or never came, is part of the answer.
        yield from map(self._history.__getitem__, self._despite(record.position))
        for order in self._defences_ordered(seat, played) if played.step.input is None else ():
            yield from self._what_became_of(order, seat, tonight)
        yield from (each for each in of_kind(self._records, PlayerDoused) if each.event.step in record.causes)

    def _command(self, attacker: int | None, played: PlayedStep) -> Iterator[Record[Any]]:
        """The order of a leader who left the deed to this attacker."""
        for lost in of_kind(played.outcomes, e.ActionLost):
            order = played.before.board.order_of(lost.event.seat)
            if lost.event.why == "delegated" and order and order.targets[0] == attacker:
                yield lost

    def _defences_ordered(self, seat: int, played: PlayedStep) -> Iterator[e.OrderGiven]:
        board, effects = played.before.board, effects_of(self._history.rules)
        for order in board.orders:
            ability = board.setup.abilities.get(order.ability)
            effect = ability and effects.get(ability.effect)
            if effect and effect.defence and seat in (order.targets or (order.seat,)):
                yield order

    def _what_became_of(self, order: e.OrderGiven, seat: int, tonight: list[Record[Any]]) -> Iterator[Record[Any]]:
        """A defence that was meant for this seat may have been lost, or a swap may have sent it to someone else."""
        if lost := [each for each in of_kind(tonight, e.ActionLost, order.seat) if each.event.ability == order.ability]:
            yield from lost
            return
        given = [each for each in of_kind(tonight, self._defences) if order.step in each.causes]
        swaps = [each for each in of_kind(tonight, BedsSwapped) if seat in each.event.seats]
        if swaps and not any(of_kind(given, self._defences, seat)):
            yield from (*of_kind(self._steps[order.step].outcomes, e.OrderGiven), *swaps, *given)

    @cached_property
    def _defences(self) -> tuple[type[o.Outcome], ...]:
        return tuple(each.defence for each in effects_of(self._history.rules).values() if each.defence)

    def _text(self, record: Record[Any]) -> str:
        """A defence that reached someone other than the one named says whom it was meant for."""
        text = super()._text(record)
        if not isinstance(record.event, self._defences):
            return text
        played = self._by_outcome[record.position]
        meant = [
            order.targets[0] for order in played.before.board.orders if order.step in record.causes and order.targets
        ]
        is_swapped = any(swap.position in record.causes for swap in of_kind(played.outcomes, BedsSwapped))
        if not (is_swapped and meant) or meant[0] == self._seat(record):
            return text
        return f"{text} {self.holders.page_at(record.position).line('why.diverted', seat=meant[0])}"

    def _change(self, seat: int, played: PlayedStep) -> Records:
        """A role changes by its holder's own order, or because the team has lost someone."""
        board = played.before.board
        order, team = board.order_of(seat), board.team(board.players[seat].team)
        ability = order and board.setup.abilities.get(order.ability)
        effect = ability and effects_of(self._history.rules).get(ability.effect)
        if played.step.input is None and effect and effect.changes_role:
            return of_kind(self._steps[order.step].outcomes, e.OrderGiven)
        return (fall for fall in of_kind(played.outcomes, e.PlayerFell) if fall.event.seat in team)

    def _succeeds(self, record: Record[Any], played: PlayedStep) -> list[Record[Any]]:
        """The removals that a backup, a lyncher or one who was enabled depended on, or the order that recruited it."""
        before, after, seat = played.before.board, played.after.board, record.event.seat
        role, words = before.role(seat), record.event.words
        recruiters = (
            x.event.seat
            for x in of_kind(played.outcomes, e.Told)
            if (x.event.kind, x.event.seats) == ("recruited", (seat,))
        )
        if order := next(map(before.order_of, recruiters), None):
            return list(of_kind(self._steps[order.step].outcomes, e.OrderGiven))
        gone = [
            other
            for other in after.removed
            if other == before.players[seat].bonds.get(role.wins_by_lynch_of)
            or (words[0] in after.role(other).enables and record.event.kind == "disabled")
            or not role.backs_up.keys().isdisjoint(after.holds(other))
            or ("universal-backup" in role.traits and tuple(role_as_read(after, other)) == words)
        ]
        return [fall for other in gone[:1] for fall in self._latest(record, e.PlayerFell, other)]

    def _lot(self, record: Record[Any]) -> list[Record[Any]]:
        """A lot is drawn just before what it settles, except at the deal, where they all come first."""
        dealt = isinstance(record.event, e.RoleTaken) and not self._latest(record, e.RoleTaken, record.event.seat)
        lots = of_kind(self._by_outcome[record.position].outcomes, o.LotDrawn)
        if dealt:
            return [lot for lot in lots if lot.event.cause == f"deal/{record.event.seat}"]
        return [lot for lot in lots if lot.position == record.position - 1]
