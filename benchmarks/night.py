"""One night for 13 players, against the `mafia` package. Each side checks five orders, then resolves them."""

from pathlib import Path
from typing import Any

from benchmarks import games
from benchmarks.figures import Figure, require, side_by_side, timed
from referee.app import Referee
from referee.game.ruleset import Turn
from referee.game.state import State
from referee.kits.hidden_role import events, orders
from referee.kits.hidden_role.night.resolver import resolve_night
from referee.rulesets.classic import RULESET

NIGHTS, RUNS = 200, 15
# The swap turns both the kill and the doctor onto Ivy, and the block stops the doctor.
ORDERS = (
    ("Ann", "team-kill", "Hal"),
    ("Dan", "block", "Eve"),
    ("Eve", "protect", "Hal"),
    ("Fay", "check", "Cat"),
    ("Gus", "swap", "Hal", "Ivy"),
)
RESULT = ["Ivy"], ["mafia"]  # who dies, and what the cop learns


def measure(_: Path) -> list[Figure]:
    dusk = _our_dusk()
    require(_our_result(_our_night(dusk)) == RESULT, "referee gives another result.")
    require(_their_result(_their_night(_their_dusk())) == RESULT, "mafia gives another result.")

    def ours() -> float:
        return timed(lambda: [_our_night(dusk) for _ in range(NIGHTS)]) / NIGHTS

    def theirs() -> float:
        dealt = [_their_dusk() for _ in range(NIGHTS)]  # it changes a game in place
        return timed(lambda: [_their_night(game) for game in dealt]) / NIGHTS

    our, their = side_by_side(RUNS, ours, theirs)
    return [Figure(their / our, "at least", 3, "×", f"{our * 1e6:.0f} µs a night; mafia takes {their * 1e6:.0f} µs")]


def _our_dusk() -> State[Any]:
    with Referee(None) as referee:
        game = referee.open(games.settings("night", f'first_phase = "night"\n{games.game_file()}'), start=True)
        return game.read().state


def _our_night(dusk: State[Any]) -> Turn[Any]:
    turn, seat = Turn(RULESET, dusk, games.START, 1, "a secret"), games.PLAYERS.index
    for name, ability, *targets in ORDERS:
        orders.give(turn, RULESET.customs, events.OrderGiven(seat(name), ability, tuple(map(seat, targets))))
    resolve_night(turn, RULESET.customs)
    return turn


def _our_result(turn: Turn[Any]) -> tuple[list[str], list[str]]:
    dead = [name for name, player in zip(games.PLAYERS, turn.board.players, strict=True) if not player.alive]
    told = (fact.event for fact in turn.facts if isinstance(fact.event, events.Told))
    return dead, [word for notice in told if notice.kind == "alignment" for word in notice.words]


def _their_dusk() -> Any:
    import mafia  # only this row needs it

    game = mafia.Game()
    town, family = game.add_faction(mafia.Town()), game.add_faction(mafia.Mafia("family"))
    roles = {"goon": mafia.Goon, "roleblocker": mafia.Roleblocker, "doctor": mafia.Doctor, "cop": mafia.Cop}
    roles |= {"bus-driver": mafia.Busdriver, "townie": mafia.Villager}
    for name, role in games.CAST.items():
        game.add_player(name, roles[role](family if role == "goon" else town))
    game.begin()
    return game


def _their_night(game: Any) -> Any:
    import mafia

    kinds = {"team-kill": mafia.Kill, "block": mafia.Roleblock, "protect": mafia.Protect, "check": mafia.Investigate}
    kinds |= {"swap": mafia.Busdrive}
    night = mafia.Night(1)
    for name, ability, *targets in ORDERS:
        action = kinds[ability](*(game.player_named(each.lower()) for each in (name, *targets)))
        night.add_action(mafia.FactionAction(action.player.faction, action) if ability == "team-kill" else action)
    game.resolve(night)
    return game


def _their_result(game: Any) -> tuple[list[str], list[str]]:
    import mafia

    checks = game.log.type(mafia.events.InvestigationResult)
    learned = ["mafia" if check.alignment == "evil" else "not-mafia" for check in checks]
    return [player.name for player in game.all_players if not player.alive], learned
