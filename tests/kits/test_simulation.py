from fractions import Fraction
from pathlib import Path

import pytest

from referee.app.rulesets import ruleset, settings_from
from referee.kits.hidden_role.tools.simulation import Rate, simulate, warnings, with_players
from referee.reading.tables import Table
from tests.properties.play import RULESETS


def settings(roles, players, more="", rules="classic"):
    return with_players(
        settings_from(Table.parse(f'ruleset = "{rules}"\nroles = {roles}\n{more}', "game"), "game"), players
    )


def towns_odds(goons, players):
    """At the start of a day, with a random lynch and then a townie killed."""
    if goons == 0 or 2 * goons >= players:
        return Fraction(goons == 0)
    hit = Fraction(goons, players)
    return hit * towns_odds(goons - 1, players - 2) + (1 - hit) * towns_odds(goons, players - 2)


def test_the_recursion_gives_the_known_odds():
    assert towns_odds(1, 3) == Fraction(1, 3)
    assert round(float(towns_odds(2, 9)), 3) == 0.298


@pytest.mark.slow
@pytest.mark.parametrize(("goons", "players", "games"), [(1, 3, 2_000), (2, 9, 1_500)])
def test_plain_townies_and_goons_win_as_often_as_the_exact_odds_say(goons, players, games):
    result = simulate(settings(["goon"] * goons, players), games)
    town = result.wins["town"]
    assert town.low < towns_odds(goons, players) < town.high
    assert town.high - town.low < 0.05
    assert town.games + result.wins["mafia"].games == games
    assert (result.days.most, result.warnings) == (players // 2, [])


def test_the_interval_is_wilsons():
    assert (Rate.of(20, 100).low, Rate.of(20, 100).high) == pytest.approx((0.1334, 0.2888), abs=1e-4)
    assert (Rate.of(0, 10).low, Rate.of(0, 10).high) == pytest.approx((0, 0.2775), abs=1e-4)


@pytest.mark.slow
@pytest.mark.parametrize("rules", RULESETS)
def test_every_role_can_be_simulated_and_a_seed_repeats(rules):
    roles = ruleset(rules).setup.roles
    everyone = settings(list(roles), len(roles) + 2, rules=rules)
    result = simulate(everyone, 15)
    assert result == simulate(everyone, 15) != simulate(everyone, 15, seed=1)
    assert result.wins.keys() == {name if role.side == "neutral" else role.side for name, role in roles.items()}
    assert result.no_winner.games < 15


NO_LYNCH = "[house_rules]\nmajority = false\n"


@pytest.mark.parametrize(
    ("roles", "players", "more", "warning"),
    [
        (["goon", "goon"], 4, "", "already decided: as dealt, it is a win for mafia"),
        (["cop"], 5, "", "already decided: as dealt, it is a win for town"),
        (["cop", "doctor"], 5, "", "The cast has no Mafia, so no side is against the town. Add a role such as Goon"),
        (["goon"], 3, 'first_phase = "night"', "seems decided already"),
        (["goon", *["bulletproof townie"] * 2], 3, NO_LYNCH, "unable to end"),
        (["goon", *["bulletproof townie"] * 2], 3, NO_LYNCH + "stalemate_cycles = 0", "unable to end"),
    ],
)
def test_a_set_up_that_is_decided_or_cannot_end_gets_a_warning(roles, players, more, warning):
    [given] = warnings(settings(roles, players, more), players)
    assert warning in given


def test_the_command_shows_rates_lengths_and_strategies(cli):
    cli("new", "--ruleset", "royal-wedding")
    assert "--players" in cli("simulate", "game.toml", fails=True).err
    assert "1 to 100,000" in cli("simulate", "game.toml", "--players", 8, "--games", 10**9, fails=True).err
    result = cli("simulate", "game.toml", "--players", 8, "--games", 50, "--json").json
    text = cli("simulate", "game.toml", "--players", 8, "--games", 50).out
    assert f"{result['wins']['ponies']['rate']:.1%}" in text
    assert f"{result['days']['mean']:.1f} days" in text
    assert "picked at random" in text
    assert not Path("referee.db").exists()


def test_a_start_stops_at_a_warning_unless_the_gm_insists(cli):
    Path("game.toml").write_text('ruleset = "classic"\nroles = ["goon", "goon"]')
    cli("open", "game.toml")
    cli("signup", "Ann", "Ben", "Cat", "Dan")
    assert "already decided" in cli("start", fails=True).err
    assert "Sign-ups" in cli("status").out
    cli("start", "--anyway")
    assert "Day 1" in cli("status").out


def test_a_file_that_gets_a_warning_makes_no_game(cli):
    Path("game.toml").write_text('ruleset = "classic"\nroles = ["cop"]\nplayers = ["Ann", "Ben"]')
    assert "--anyway" in cli("start", "game.toml", fails=True).err
    assert not Path("referee.db").exists()
