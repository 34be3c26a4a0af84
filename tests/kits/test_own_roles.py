"""Roles that a GM writes, and a ruleset in a package of its own. The examples are those in the docs."""

import json
import re
from pathlib import Path

import pytest

from referee.app import Referee, RefereeError
from referee.kits.hidden_role.acts import GmAssignedRole
from tests.audit.forgery import audited, rechained, records_of, thread_of
from tests.packages import installed, section, write_package
from tests.table import only

PAGE = (Path(__file__).parents[2] / "docs" / "how-to" / "own-roles.md").read_text("utf-8")
EXAMPLE = re.search(r"(?s)```toml\n(.*?)```", PAGE)[1]
OWN = EXAMPLE[EXAMPLE.index("[role.") :]
CAST = "Ann hexer, Ben doctor, Cat watcher, Dan role-cop, Eve goon, Fay townie, Gus townie, Hal townie"


def game_with(more=OWN, cast=CAST, ruleset="classic"):
    return only(cast, more=more, ruleset=ruleset)


def test_a_composed_role_gets_its_card_its_syntax_and_its_checks():
    game = game_with()
    assert "your role is: Hexer" in game.opening_letters["Ann"]
    assert "[b]hex NAME[/b] – stop that player's action tonight, unseen. Uses left: 2." in game.opening_letters["Ann"]
    night = game.night(
        *("Ann: hex Ann", "Ann: I'll curse Ben tonight", "Ben: protect Fay", "Eve: kill Fay"),
        *("Cat: watch Ben", "Dan: check Ann"),
    )
    assert (night.refused, night.removed, night.told("Cat")) == ([("Ann", "names-self")], ["Fay"], ["saw"])
    assert "Ann's role: Hexer" in night.letters["Dan"]
    game.night("Ann: hex Ben")
    assert game.night("Ann: hex Ben").refused == [("Ann", "no-use-left")]


def test_a_renamed_role_works_as_before_in_the_gms_words():
    game = game_with()
    assert "Field Medic[/b]\n\nYou have seen worse." in game.opening_letters["Ben"]
    assert game.night("Ben: protect Fay", "Eve: kill Fay").removed == []
    assert "Ben's role: [b]Field Medic" in game.night("Eve: kill Ben").report


def test_no_one_learns_of_a_gms_role_or_its_verbs_by_asking():
    own, plain = game_with(), game_with("", CAST.replace("hexer", "goon"))
    for game in (own, plain):
        game.pm("Fay", "hex Ben")
    assert own.send() == plain.send() != {}
    assert own.game.view(own.seat("Fay")) == plain.game.view(plain.seat("Fay"))


def test_an_order_lapses_with_a_word_when_the_gm_takes_away_the_role_that_gave_it():
    more = '[ability.curse]\nlike = "poison"\nverbs = ["curse"]\nabout = "curse a guest."\n'
    more += '[role.hag]\nabilities = ["curse"]'
    game = game_with(more, "Ann hag, Ben changeling, Cat pony, Dan pony, Eve pony", "royal-wedding")
    game.play("Ben: kill Cat", "Ann: curse Dan")
    game.game.act(GmAssignedRole(game.seat("Ann"), "pony"))
    assert "Your order can no longer be carried out" in game.send()["Ann"]


def test_a_gms_words_are_never_markup_or_a_template():
    game = game_with('[role.goon]\ntitle = "{{ 6 * 7 }} [b]@all"', "Ann goon, Ben townie, Cat townie")
    assert "{{ 6 * 7 }} [\u2060b]@\u2060all" in game.opening_letters["Ann"]


def test_editing_the_file_changes_no_game(cli):
    Path("game.toml").write_text(EXAMPLE)
    cli("start", "game.toml")
    Path("game.toml").write_text(EXAMPLE.replace("uses = 2", "uses = 9").replace("Field Medic", "Quack"))
    with Referee(Path("referee.db")) as referee:
        board = referee.game().view("gm").board
    assert (board.abilities["hex"].uses, board.titles["doctor"].text) == (2, "Field Medic")


def test_an_ability_brings_the_bond_or_fuel_that_it_needs():
    more = '[role.drifter]\nabilities = ["lodge", "douse"]\ntraits = ["night-immune"]'
    game = game_with(more, "Ann drifter, Ben doctor, Cat drone, Dan amnesiac, Eve amnesiac", "changeling-mafia")
    assert "No ordinary attack" in game.opening_letters["Ann"]
    assert game.night("Ann: douse Dan", "Cat: kill Ann").announced == ["fuel-smell"]
    assert game.night("Ann: visit Ben").told("Ann") == ["taken-in", "became doctor"]


def test_a_reordered_night_breaks_a_loop_the_other_way_or_runs_strictly():
    steps = ["copy", "hide", "block", "swap", "redirect", "kill", "protect", "other", "recruit", "inspect"]
    cast, order = "Ann bus-driver, Ben roleblocker, Cat doctor, Dan goon, Eve townie", f"night_order = {steps}"
    loop, saved = ("Ann: swap Ann and Eve", "Ben: block Ann", "Dan: kill Eve"), ("Cat: protect Eve", "Dan: kill Eve")
    assert [game_with(more, cast).night(*loop).removed for more in ("", order)] == [["Ann"], ["Eve"]]
    assert game_with(order, cast).night(*saved).removed == []
    with pytest.raises(RefereeError, match='put "protect" before "kill"'):
        game_with(f"{order}\nstrict_night = true", cast)
    cast, orders = "Ann cop, Ben goon, Cat townie, Dan townie", ("Ann: check Ben", "Ben: kill Ann")
    told = [game_with(more, cast).night(*orders).told("Ann") for more in ("", "strict_night = true")]
    assert ["alignment mafia" in each for each in told] == [True, False]


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ("[role.cop]\nshots = 1", "role.cop.shots: a built-in role takes only a title and about"),
        ('[role.x]\nlike = "cob"', "role.x.like: .*cop"),
        ('[role.x]\nabilities = ["blok"]', "role.x.abilities: .*block"),
        ('[role.x]\npowers = ["block"]', "role.x.powers: there is no such setting"),
        ('[role.x]\ntitle = "' + "x" * 61 + '"', "1 to 60 characters"),
        ('[role."a.b"]', "a name is 1 to 40"),
        ('[ability.block]\nlike = "jail"\nabout = "x"', "that name is built in"),
        ('[ability.x]\nlike = "jail"', "ability.x.about: this setting is missing"),
        ('[ability.x]\nlike = "jail"\nabout = "x"\nverbs = ["pass"]', "already means something"),
        ('[ability.x]\nlike = "jail"\nabout = "x"\nverbs = ["lock up"]', "must be one word"),
        ('[ability.x]\nlike = "jail"\nabout = "x"\n[role.y]\nabilities = ["x", "jail"]', "could mean x or jail"),
        ('night_order = ["kill", "block"]', "missing: copy, hide, swap"),
        ('night_order = ["kill", "kill"]', "listed twice"),
    ],
)
def test_a_mistake_names_its_key_and_its_cause(more, cause):
    with pytest.raises(RefereeError, match=cause):
        game_with(more, "Ann goon, Ben townie, Cat townie")


@pytest.fixture
def played():
    game = game_with(cast="Ann hexer, Ben doctor, Cat loved-townie")
    game.night("Ann: kill Cat")
    return game.game


def test_a_gms_own_roles_pass_the_audit(played, tmp_path):
    assert audited(tmp_path, played.lines(), thread_of(played)).verdict == "verified"


@pytest.mark.parametrize(
    ("table", "name", "field", "value"),
    [
        ("roles", "doctor", "reads", "mafia"),
        ("abilities", "protect", "stops_one", False),
        ("modifiers", "loved", "to_lynch", 3),
    ],
)
def test_a_forged_built_in_definition_fails_the_audit(played, tmp_path, table, name, field, value):
    records = records_of(played)
    records[0]["event"]["settings"]["setup"][table][name][field] = value
    assert audited(tmp_path, rechained(records)).fault.event == 1


def test_a_built_in_role_cannot_be_changed_by_passing_it_off_as_the_gms_own(played, tmp_path):
    """The forger's doctor starts with one shot. The rules deal it with no limit, so the deal does not match."""
    records = records_of(played)
    records[0]["event"]["settings"]["setup"]["own"]["roles"]["doctor"]["shots"] = 1
    dealt = next(each for each in records if each["topic"] == "role_taken" and each["event"]["role"] == "doctor")
    dealt["event"]["uses"] = {"protect": 1}
    assert audited(tmp_path, rechained(records)).fault.event == dealt["position"]


@pytest.mark.slow
def test_the_package_in_the_docs_is_found_and_played(tmp_path):
    write_package(tmp_path, section("how-to/own-roles.md", "A ruleset of your own"))
    referee = installed(tmp_path)
    nights = '[[phases]]\nnight = ["Ann: eat Ben"]\n[[phases]]\nnight = ["Ann: bite Cat"]'
    players = 'players = { Ann = "wolf", Ben = "villager", Cat = "villager" }'
    (tmp_path / "if.toml").write_text(f'ruleset = "moonlit"\n{players}\n{nights}')
    result = json.loads(referee("rehearse", "--json", "if.toml"))
    assert "Ben has been eaten." in result["phases"][0]["report"]
    assert result["winners"] == ["Ann"]
    referee("new", "--ruleset", "moonlit")
    simulated = json.loads(referee("simulate", "game.toml", "--players", "5", "--games", "20", "--json"))
    assert simulated["wins"].keys() == {"village", "wolves"}


@pytest.mark.parametrize("role", ["mason", "jester", "innocent-child", "serial-killer"])
def test_a_role_that_depends_on_its_side_cannot_be_made_mafia(role):
    with pytest.raises(RefereeError, match="depends on its own side"):
        game_with("", f"Ann mafia-{role}, Ben townie, Cat townie")


def test_a_mafia_godfather_is_just_a_godfather():
    game = game_with("", "Ann mafia-godfather, Ben cop, Cat townie, Dan townie")
    assert game.night("Ben: check Ann").told("Ben") == ["alignment not-mafia"]
