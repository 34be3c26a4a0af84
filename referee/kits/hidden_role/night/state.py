"""A night while it is being resolved: who sleeps where, and what has been done so far."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from referee.game.outcomes import Outcome
from referee.game.ruleset import Turn
from referee.kits.hidden_role import events as e
from referee.kits.hidden_role import removal
from referee.kits.hidden_role.board import Board
from referee.kits.hidden_role.roles import ATTACKS, Ability


class Action(msgspec.Struct, eq=False):
    order: e.OrderGiven
    ability: Ability
    step: str
    causes: list[int]  # the order, and whatever turned it aside
    reached: list[int] = []  # the player found, then any host that it spread to
    spent: bool = False
    redirected: int | None = None
    failed: bool = False  # it made its visit, to no effect (N6)

    @property
    def seat(self) -> int:
        return self.order.seat

    @property
    def house(self) -> int:
        """The one that was named, which a result carries."""
        return self.order.targets[0]

    @property
    def aim(self) -> int:
        return self.house if self.redirected is None else self.redirected

    @property
    def is_unstoppable(self) -> bool:
        return self.ability.effect in ATTACKS and "doctor" in self.ability.ignores


class Visit(NamedTuple):
    seat: int
    house: int
    seen_as: int
    position: int
    action: Action


class Protection(NamedTuple):
    """One action's hold on one player: a protection, a rolestop or the like."""

    action: Action
    position: int


class Body(NamedTuple):
    fall: int
    announcement: e.RemovalAnnounced
    note: str
    killed: bool  # as opposed to sent away


class Night:
    def __init__(self, turn: Turn[Board], actions: list[Action]) -> None:
        self.turn = turn
        self.actions = actions
        self.natural = turn.board.setup.natural
        self.beds = list(range(len(turn.board.players)))  # who is in each house
        self.kill_beds = list(self.beds)  # the same for a team's kill, which a personal swap does not turn aside
        self.at_nightfall = turn.board
        self.done: list[Action] = []  # those that were neither lost nor stopped at the door
        self.visits: list[Visit] = []
        self.callers: list[tuple[Action, int]] = []  # every visit, seen or not
        self.slain: set[int] = set()  # by an attack
        self.bodies: dict[int, Body] = {}
        self.announcements: list[tuple[e.Announced | e.NoteFound, int]] = []
        # Each of these keeps the position of the event behind it, so that what follows can cite it.
        self.rides: dict[int, list[int]] = defaultdict(list)  # by house
        self.blocks: dict[int, dict[int, int]] = defaultdict(dict)  # by the one blocked, then the blocker
        self.protections: dict[int, list[Protection]] = defaultdict(list)  # by patient
        self.holds: dict[tuple[str, int], list[Protection]] = defaultdict(list)  # by effect, and the player held
        self.locks: dict[int, int] = {}
        self.hosts: dict[int, int] = {}  # by orphan
        self.lodgings: dict[int, int] = {}
        self.saved: dict[int, int] = {}
        self.defiled: set[int] = set()
        self.locks_returned: set[int] = set()
        self._told: set[e.Told] = set()

    @property
    def board(self) -> Board:
        return self.turn.state.board

    def record(self, action: Action, event: Outcome, *causes: int) -> int:
        return self.turn.emit(event, because=[*action.causes, *causes])

    def tell(self, notice: e.Told, because: Sequence[int], *, once: bool = True) -> None:
        """A notice comes once however often it was earned, or it would count the attackers."""
        if not (once and notice in self._told) and not self.overruled(notice.seat, "silence"):
            self._told.add(notice)
            self.turn.emit(notice, (notice.seat,), because)

    def hint(self, notice: e.Told, because: Sequence[int]) -> None:
        """A notice that only some rulesets give, each under a name of its own."""
        if kind := self.board.setup.notices.get(notice.kind):
            self.tell(replace(notice, kind=kind), because)

    def rumour(self, action: Action, announcement: e.Announced) -> None:
        """The same, for the morning report."""
        if kind := self.board.setup.notices.get(announcement.kind):
            self.announce(action, replace(announcement, kind=kind))

    def announce(self, action: Action, announcement: e.Announced | e.NoteFound) -> None:
        self.announcements.append((announcement, action.causes[0]))

    def overruled(self, seat: int, ruling: str) -> bool:
        return e.NightOverruled(seat, ruling) in self.board.overrulings

    def spend(self, action: Action) -> None:
        if action.ability.uses is not None and not action.spent:
            action.spent = True
            self.record(action, e.UseSpent(action.seat, action.order.ability))

    def action_of(self, seat: int, effect: str) -> Action | None:
        return next((each for each in self.actions if each.seat == seat and each.ability.effect == effect), None)

    def done_with(self, *effects: str) -> list[Action]:
        return [action for action in self.done if action.ability.effect in effects and not action.failed]

    def hold(self, action: Action, effect: str, seat: int, event: Outcome) -> None:
        self.holds[effect, seat].append(Protection(action, self.record(action, event)))

    def held(self, effect: str, seat: int, against: Action | None = None) -> list[Protection]:
        if not (holds := self.holds.get((effect, seat))):
            return []
        return [each for each in holds if against is None or not self.escapes(against, each.action.seat)]

    def escapes(self, action: Action, seat: int) -> bool:
        """Whether it is a team's kill, and that player's action is personal and so passes it by (N11)."""
        theirs = (each for each in self.actions if each.seat == seat)
        return action.ability.is_factional and any("personal" in each.ability.modifiers for each in theirs)

    def has_trait(self, seat: int, trait: str) -> bool:
        role = self.board.role(seat)
        return trait in role.traits or (trait in role.activated and bool(self.held("activate", seat)))

    def found_by(self, action: Action) -> int:
        """Who is in the house that it is aimed at."""
        return (self.kill_beds if action.ability.is_factional else self.beds)[action.aim]

    def hindrance(self, action: Action) -> tuple[str, Sequence[int]] | None:
        """Why an action would be lost if it came now (C6, C8), and the events behind that."""
        seat = action.seat
        if seat in self.bodies and not self.natural:
            return "removed", [self.bodies[seat].fall]
        if self.blocks[seat] and "block" not in action.ability.ignores:
            blocks = [position for by, position in self.blocks[seat].items() if not self.escapes(action, by)]
            if blocks:
                return "blocked", blocks
        return ("saved", [self.saved[seat]]) if seat in self.saved and not self.natural else None

    def visit(self, action: Action, house: int, seen_as: int | None = None) -> None:
        if action.ability.by_day:
            return  # nothing sees it (N14)
        self.callers.append((action, house))
        if not action.ability.unseen:
            position = self.turn.emit(e.HouseVisited(action.seat, house), because=action.causes[:1])
            self.visits.append(Visit(action.seat, house, action.seat if seen_as is None else seen_as, position, action))

    def door(self, action: Action) -> int:
        """Where it is seen to go. A natural night has no houses, so a swap sends it to the other player."""
        return self.found_by(action) if self.natural else action.aim

    def arrive(self, action: Action) -> list[int]:
        """Go to the house named. The action reaches whoever is in the bed, and their host (C14, C31)."""
        self.visit(action, self.door(action))
        found = self.found_by(action)
        action.causes += self.rides[action.aim]
        action.reached = [found]
        host = self.host_of(found)
        if host is not None and host != action.seat:
            action.reached.append(host)
            action.causes.append(self.lodgings[found])
        return action.reached

    def host_of(self, orphan: int) -> int | None:
        """The host that things spread to."""
        return None if self.has_met(orphan) else self.hosts.get(orphan)

    def has_met(self, orphan: int) -> bool:
        """An orphan is lodged with a doctor who is protecting it, so nothing spreads (C33)."""
        protection = self.action_of(self.hosts[orphan], "protect") if orphan in self.hosts else None
        return protection is not None and self.beds[protection.house] == orphan and not self.blocks[protection.seat]

    def notice_stranger(self, action: Action) -> None:
        if action.reached[0] != action.house:
            self.hint(e.Told(action.seat, "stranger", about=action.house), action.causes)

    def leave_note(self, action: Action) -> None:
        if "note" in action.ability.takes and (note := self.board.players[action.seat].texts.get("note")):
            self.announce(action, e.NoteFound(note))

    def burns(self, action: Action) -> bool:
        """Whether it is reported as a fire, whose note is left in the open and not by a body (C35)."""
        fires = (each.cause for each in self.board.setup.abilities.values() if each.effect == "ignite")
        return (action.order.style or action.ability.cause) in fires

    def remove(self, action: Action, seat: int, *causes: int, killed: bool = True) -> bool:
        """Says whether the seat fell, which it does unless the GM has spared it."""
        if self.overruled(seat, "spare"):
            self.record(action, e.AttackStopped(seat, action.seat, "gm"))
            return False
        ability = action.ability
        texts = {kind: self.board.players[action.seat].texts.get(kind, "") for kind in ability.takes}
        fall = removal.fell(self.turn, seat, ability.cause, action.seat, [*action.causes, *causes])
        announcement = e.RemovalAnnounced(seat, action.order.style or ability.cause, texts.get("story", ""))
        self.bodies[seat] = Body(fall, announcement, "" if self.burns(action) else texts.get("note", ""), killed)
        return True

    def succumb(self, seat: int, cause: str, *because: int) -> None:
        """A death that is no attack, such as by an earlier night's poison."""
        if self.board.players[seat].alive and not self.overruled(seat, "spare"):
            fall = removal.fell(self.turn, seat, cause, because=because)
            self.bodies[seat] = Body(fall, e.RemovalAnnounced(seat, cause), "", True)
