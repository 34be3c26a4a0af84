"""How a set-up fares when it is played many times by chance, and whether it is fit to start."""

from collections import Counter
from collections.abc import Iterator
from math import sqrt
from pathlib import Path
from random import Random
from statistics import fmean, median

import msgspec
from msgspec.structs import replace

from referee.app.rulesets import ruleset
from referee.errors import RefereeError
from referee.game.game_file import MAX_PLAYERS
from referee.game.settings import Settings
from referee.game.state import State, first_state
from referee.kits.hidden_role.board import Board
from referee.kits.hidden_role.roles import Setup
from referee.kits.hidden_role.ruleset import HiddenRoleRuleset
from referee.kits.hidden_role.tools.playout import NO_TIME, Playout
from referee.reports.template_loader import TemplateLoader

MAX_GAMES = 100_000
TRIALS = 20  # before a start
_Z = 1.96


class Rate(msgspec.Struct, frozen=True):
    """A share of games, with its 95% Wilson interval."""

    games: int
    rate: float
    low: float
    high: float

    @classmethod
    def of(cls, games: int, out_of: int) -> "Rate":
        middle = (games + _Z**2 / 2) / (out_of + _Z**2)
        reach = _Z * sqrt(games * (out_of - games) / out_of + _Z**2 / 4) / (out_of + _Z**2)
        return cls(games, games / out_of, max(middle - reach, 0), min(middle + reach, 1))


class Days(msgspec.Struct, frozen=True):
    least: int
    median: float
    mean: float
    most: int


class Simulation(msgspec.Struct, frozen=True):
    title: str
    players: int
    games: int
    seed: int
    wins: dict[str, Rate]  # by side, or by role for a neutral. More than one may win a game.
    no_winner: Rate
    days: Days
    warnings: list[str]


def with_players(settings: Settings, players: int | None) -> Settings:
    """For that many players. A file with open sign-ups does not say how many."""
    if players is None and not settings.players:
        players = settings.setup.get("for_players") or None
    if players is None or players == len(settings.players):
        if not settings.players:
            raise RefereeError("The game file lists no players. Say how many with --players.")
        return settings
    if not 1 <= players <= MAX_PLAYERS:
        raise RefereeError(f"A game has 1 to {MAX_PLAYERS} players.")
    return replace(settings, players=tuple(f"Player {number + 1}" for number in range(players)))


def simulate(settings: Settings, games: int = 2_000, seed: int = 0) -> Simulation:
    if not 1 <= games <= MAX_GAMES:
        raise RefereeError(f"Simulate 1 to {MAX_GAMES:,} games.")
    wins: Counter[str] = Counter()
    days, no_winner = [], 0
    for playout in _playouts(settings, games, seed):
        end, dealt = playout.finish(), playout.dealt.board
        winners = end.ending.winners if end.ending else ()
        wins.update(dict.fromkeys((_side(dealt, seat) for seat in dealt.living), 0))
        wins.update(
            {_side(end.board if _has_changed_sides(dealt, end.board, seat) else dealt, seat) for seat in winners}
        )
        no_winner += not winners
        days.append(_days(end))
    return Simulation(
        title=settings.title,
        players=len(settings.players),
        games=games,
        seed=seed,
        wins={side: Rate.of(won, games) for side, won in sorted(wins.items(), key=lambda pair: (-pair[1], pair[0]))},
        no_winner=Rate.of(no_winner, games),
        days=Days(min(days), median(days), fmean(days), max(days)),
        warnings=warnings(settings, len(settings.players)),
    )


def warnings(settings: Settings, players: int) -> list[str]:
    """What is wrong with starting this set-up with that many players, if anything is."""
    rules = ruleset(settings.ruleset)
    if not isinstance(rules, HiddenRoleRuleset) or not players:
        return []
    setup = rules.first_board(settings).setup
    return [*_uninformed(setup), *(_wrong_number(setup, players) or _unplayable(rules, settings, players))]


def _wrong_number(setup: Setup, players: int) -> list[str]:
    if setup.for_players in (0, players):
        return []
    return [f"This set-up is for {setup.for_players} players, and the game has {players}."]


def _uninformed(setup: Setup) -> list[str]:
    places = (place for cast in (setup.cast, *setup.casts) for place in cast if not place.info)
    return [
        f'The {role} has been told nothing. Write it as {{ role = "{role}", info = "what they know" }}.'
        for role in dict.fromkeys(place.role for place in places if "informed" in setup.roles[place.role].traits)
    ]


def _unplayable(rules: HiddenRoleRuleset, settings: Settings, players: int) -> list[str]:
    playouts = _playouts(with_players(settings, players), TRIALS, 0)
    ends = []
    for playout in playouts:
        if ending := rules.customs.ending(playout.dealt.board, None):
            sides = sorted({_side(playout.dealt.board, seat) for seat in ending.winners})
            decided = f"This set-up is already decided: as dealt, it is a win for {' and '.join(sides) or 'no one'}."
            return [f"{decided} {_no_enemy(playout.dealt.board)}".strip()]
        end = playout.finish()
        ends.append(end)
        if _is_won(end) and _days(end):
            return []  # one proper game is proof enough
    if not any(map(_is_won, ends)):
        return [f"This set-up seems unable to end: no side won in any of {TRIALS} trial games."]
    return [f"This set-up seems decided already: none of {TRIALS} trial games was won after a vote."]


def _no_enemy(board: Board) -> str:
    """What to do about a cast that has no one for the town to find."""
    setup = board.setup
    enemies = {name: role for name, role in setup.roles.items() if role.team and role.side != setup.town}
    if not enemies or any(board.role(seat).side not in (setup.town, "neutral") for seat in board.living):
        return ""
    name, role = next(iter(enemies.items()))
    return (
        f"The cast has no {role.side.capitalize()}, so no side is against the {setup.town}. "
        f"Add a role such as {name.replace('-', ' ').title()}, in the game's settings or its file."
    )


def worded(settings: Settings, simulation: Simulation, templates: Path | None = None) -> str:
    from referee.reports.jinja import fill  # slow to import, and JSON output needs no template
    from referee.reports.markup import finish

    loader = TemplateLoader(ruleset(settings.ruleset).templates, [templates] if templates else [])
    text = fill(loader.source("simulation"), str(loader.files["simulation"]), "plain", {"run": simulation})
    return finish(text, "plain")


def _playouts(settings: Settings, games: int, seed: int) -> Iterator[Playout]:
    rules = ruleset(settings.ruleset)
    if not isinstance(rules, HiddenRoleRuleset):
        raise RefereeError("Only a hidden-role game can be simulated.")
    unstarted, chance = first_state(settings, "", NO_TIME, rules.first_board(settings)), Random(seed)
    return (Playout(rules, unstarted, chance) for _ in range(games))


def _side(board: Board, seat: int) -> str:
    role, player = board.role(seat), board.players[seat]
    if role.side == "neutral":
        return next(
            name
            for name in board.holds(seat)
            if name in board.setup.roles and board.setup.roles[name].side == "neutral"
        )
    is_rival = player.team != role.team or player.team.startswith(f"{role.side}-")
    return f"{role.side} ({player.team})" if is_rival else role.side


def _has_changed_sides(dealt: Board, end: Board, seat: int) -> bool:
    """A recruit wins for the cult, and a lyncher who has lost its target for the town."""
    return end.role(seat).side != dealt.role(seat).side and (end.role(seat).extra or dealt.role(seat).extra)


def _days(state: State[Board]) -> int:
    return state.counts.get(state.board.setup.morning, 0)


def _is_won(state: State[Board]) -> bool:
    return state.ending is not None and not state.board.is_stalemate
