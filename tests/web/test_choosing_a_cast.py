"""Ready set-ups and pasted casts, in the console and in a first game file."""

from collections import Counter

import pytest
from click.testing import CliRunner

from referee.app import Referee, RefereeError, new_game
from referee.app.rulesets import ruleset, settings_from
from referee.cli.starting import new
from referee.kits.hidden_role.tools import pasted_cast, ready_setups
from referee.kits.hidden_role.tools.cast_words import CastWords
from referee.reading.tables import Table

CLASSIC = ruleset("classic")
READY = ready_setups.offered(CLASSIC)
MINE = "/games/mine/gm"
CREATE, LOOK, SAVE = "Create the game", "See how it is read", "Save the settings"


def names(count):
    return [f"Player {chr(65 + number)}" for number in range(count)]


def from_a_file(name, players):
    text = new_game.game_file("classic", "Mine", "Sage", names(players), "UTC", "bbcode", name)
    return settings_from(Table.parse(text, "mine"), "mine")


def create(site, players=9, **typed):
    gm = site.organiser()
    return gm, gm.get("/new/classic").tap(CREATE, title="Mine", gm="Sage", players="\n".join(names(players)), **typed)


def settings(site):
    return site.table.referee.game("mine").read().state.settings


@pytest.mark.parametrize("name", READY)
def test_each_ready_set_up_starts_with_no_warning_and_two_to_four_mafia(name):
    with Referee(None) as referee:
        game = referee.open(from_a_file(name, READY[name].players))
        assert game.warnings() == []
        game.start()
        board = game.read().state.board
    assert len(board.side("mafia")) == {"mountainous-15": 3, "nightless-vanilla": 4}.get(name, 2)
    assert all(sum("Mafia" in role for role in cast) == (name != "c9") for cast in READY[name].casts)


@pytest.mark.parametrize("name", ["matrix6", "lovers-mafia"])
def test_the_console_and_the_file_make_the_same_set_up(site, name):
    create(site, READY[name].players, ready_setup=name)
    assert settings(site).setup == from_a_file(name, READY[name].players).setup


def test_new_takes_a_set_up_by_name_and_lists_them_after_a_slip():
    assert "for_players = 9" in CliRunner().invoke(new, ["-", "--setup", "Matrix 6"]).output
    with pytest.raises(RefereeError, match=r"Choose from: mountainous \(11 players\)"):
        from_a_file("matrix7", 9)
    for other in ("freeform", "changeling-mafia"):
        with pytest.raises(RefereeError, match="has no ready set-ups"):
            new_game.game_file(other, "Mine", "Sage", [], "UTC", "bbcode", "c9")


@pytest.mark.parametrize("players", [8, 10])
def test_the_gm_is_warned_of_the_wrong_number_of_players(site, players):
    _, page = create(site, players, ready_setup="matrix6")
    assert f"This set-up is for 9 players, and {players} have signed up" in page.text
    assert "Mafia Roleblocker, Cop, Doctor" in page.all(".casts li")
    assert site.table.referee.game("mine").warnings() == [f"This set-up is for 9 players, and the game has {players}."]


def test_the_settings_keep_a_ready_set_up_until_another_cast_is_chosen(site):
    gm, _ = create(site, ready_setup="newd3")
    before, page = settings(site).setup, gm.get(f"{MINE}/settings")
    assert len(page.all(".casts li")) == 9
    page.tap(SAVE, title="Ours")
    assert settings(site).setup == before
    gm.get(f"{MINE}/settings").tap(SAVE, more_roles="Mafia Goon")
    assert [settings(site).setup[key] for key in ("casts", "for_players")] == [[], 0]


def test_a_ready_set_up_and_typed_roles_are_not_mixed(site):
    _, page = create(site, ready_setup="c9", more_roles="Jester", fails=True)
    assert "also given roles" in page.failure
    assert page.form(CREATE)[1]["more_roles"].strip() == "Jester"


@pytest.mark.parametrize(
    ("text", "roles"),
    [
        ("1. Town Cop\n2) Mafia Goon x2\n\n- 3x Vanilla Townie", {"cop": 1, "goon": 2, "townie": 3}),
        ("[list][*][color=red][b]Mafia Goon[/b][/color] (x2)[*]**Doctor**[/list]", {"goon": 2, "doctor": 1}),
        ("1 Cop\n2 Mafia Goons\n3 Masons\n4 VTs", {"cop": 1, "goon": 2, "mason": 3, "townie": 4}),
        ("1 Cop\n2 Goon\n3 Doctor\n4 Goon", {"cop": 1, "goon": 2, "doctor": 1}),
        ("2 Shot Cop\n1-Shot Cop\n* 2 x 2-shot cop", {"2-shot-cop": 3, "1-shot-cop": 1}),
        ("JOAT (Tracker, Doctor), cop", {"jack-of-all-trades-(tracker,doctor)": 1, "cop": 1}),
    ],
)
def test_a_list_is_read_as_moderators_write_one(text, roles):
    assert Counter(pasted_cast.roles(pasted_cast.read(CLASSIC.setup, text))) == roles


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Mafia:\nRoleblocker", "This is a heading"),
        ("Masons", 'Did you mean "mason"'),
        ("0x Cop", "1 to 100 times"),
        ("60x Cop\n60x Goon", "at most 100 players"),
        pytest.param("9" * 5000 + "x Cop", "at most 300 characters", id="long"),
        ("-", "is not a role"),
    ],
)
def test_a_line_that_cannot_be_read_is_refused_with_its_reason(text, reason):
    with pytest.raises(RefereeError, match=reason):
        pasted_cast.roles(pasted_cast.read(CLASSIC.setup, text))


def test_every_role_reads_back_from_the_words_that_the_form_shows():
    written = [*CLASSIC.setup.roles, "Mafia B Goon", "Night 2 Cop", "Mafia JOAT (2-Shot Cop, Ninja)", "Cop Enabler"]
    for each in written:
        roles = pasted_cast.roles(pasted_cast.read(CLASSIC.setup, f"2x {each}"))
        assert pasted_cast.roles(pasted_cast.read(CLASSIC.setup, CastWords(CLASSIC).as_pasted(roles))) == roles


def test_a_paste_is_explained_before_the_game_is_made_and_nothing_typed_is_lost(site):
    cast = "Mafia Rolecop\n3x VT\nTown <b>Wizard</b>"
    page = site.organiser().get("/new/classic").tap(LOOK, gm="Sage", more_roles=cast, flips="none")
    first, second, third = page.all(".pasted-cast p")
    assert (first, second) == ("Mafia Role Cop · Mafia · Orders: rolecop X, kill X", "Townie × 3 · Town · No orders")
    assert third.startswith("Refused.")
    assert page.tree.css(".pasted-cast b") == []
    page = page.tap(CREATE, title="Mine", fails=True)
    fields = page.form(CREATE)[1]
    assert [fields[key].strip() for key in ("title", "gm", "more_roles", "flips")] == ["Mine", "Sage", cast, "none"]
    assert "mine" not in site.table.referee.games()


def test_a_pasted_cast_with_its_townies_is_for_that_many_and_can_be_changed(site):
    gm, page = create(site, more_roles="Mafia Goon x2\nTown JOAT (Tracker, Doctor)\n4x VT")
    assert "This set-up is for 7 players, and 9 have signed up" in page.text
    before, page = settings(site).setup["cast"], gm.get(f"{MINE}/settings")
    page.tap(SAVE, more_roles=page.form(SAVE)[1]["more_roles"].replace("4x", "6x"))
    assert settings(site).setup["for_players"] == 9
    assert settings(site).setup["cast"][:7] == before
