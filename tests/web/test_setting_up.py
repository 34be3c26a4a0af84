import pytest

from referee.app import new_game
from referee.app.rulesets import installed, settings_from
from referee.game.acts import GmSignedUp
from referee.reading.tables import Table
from tests.table import game_file
from tests.web.visitor import GM

NAMES = ("Ann", "Ben", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal")
MINE = "/games/mine/gm"
SAVE = "Save the settings"


def opened(site, toml):
    game = site.table.referee.open(settings_from(Table.parse(toml, "mine"), "mine"))
    return game, site.gm(game)


def test_a_game_with_more_roles_than_sign_ups_is_mended_and_started(site):
    gm = site.organiser()
    typed = {"role-goon": "2", "role-mason": "7", "phase-day": "48", "phase-night": "9pm"}
    page = gm.get("/new/classic").tap("Create the game", title="Mine", gm="Sage", **typed)
    assert "Day: 48 hours. Night: until 21:00. Vengeance: 4 hours. Times are in UTC." in page.all(".notice")[0]
    page = page.tap("Add", names="\n".join(f"{number}. {name}" for number, name in enumerate(NAMES, 1)))
    assert "needs at least 9 players, and 8 have signed up" in page.text
    page = gm.get(f"{MINE}/settings").tap(SAVE, title="Ours", time_zone="Asia/Tokyo", **{"role-mason": "2"})
    assert "time zone from “UTC” to “Asia/Tokyo”" in page.text
    assert "Goon × 2" in page.text
    page.tap("Start the game")
    view = site.table.referee.game("mine").view("gm")
    assert (view.title, tuple(seat.name for seat in view.seats)) == ("Ours", NAMES)
    assert [card.role for card in view.board.cards.values()].count("mason") == 2


@pytest.mark.parametrize("rules", installed())
def test_the_settings_page_shows_a_games_own_settings_so_that_saving_it_changes_nothing(site, rules):
    toml = new_game.game_file(
        rules, "Mine", "Sage", [*NAMES, "Ivy", "Jo", "Kit", "Lou", "Mo"], "Asia/Tokyo", "markdown"
    )
    for usual, own in [("= false", "= true"), ('"24h"', '["90m", "9pm after 2 days"]'), ('"open"', '"private"')]:
        toml = toml.replace(usual, own)
    toml = toml.replace("nightless = true", "nightless = false")  # these casts act at night
    game, gm = opened(site, toml.replace("# [house_rules.weapons]\n# Hooves", "[house_rules.weapons]\nHooves"))
    head = game.read().head
    assert "nothing was changed" in gm.get(f"{MINE}/settings").tap(SAVE).text
    assert game.read().head == head


def test_a_cast_that_the_form_cannot_show_is_kept_until_a_file_changes_it(site):
    game, gm = opened(site, game_file("Ann queen, Ben orphan parent=Cat, Cat doctor"))
    cast = game.read().state.board.setup.cast
    gm.get(f"{MINE}/settings").tap(SAVE, title="Ours", prod_after="12")
    setup = game.read().state.board.setup
    assert (setup.cast, setup.house.prod_after) == (cast, "12h")
    gm.get(f"{MINE}/settings").tap("Take the file's settings", file='roles = ["drone"]')
    assert ([place.role for place in game.read().state.board.setup.cast], game.settings.title) == (["drone"], "Ours")


@pytest.mark.parametrize("file", ['gm = "Zoe"', '[service]\nforum = "home"\nthread = 1', 'ruleset = "classic"'])
def test_a_pasted_file_cannot_change_the_gms_the_forum_or_the_ruleset(site, file):
    game, gm = opened(site, game_file("Ann queen"))
    head = game.read().head
    gm.get(f"{MINE}/settings").tap("Take the file's settings", fails=True, file=file)
    assert game.read().head == head


def test_a_settings_page_that_was_left_open_loses_no_sign_up_and_changes_no_game_in_play(site):
    game, gm = opened(site, 'ruleset = "classic"\ngm = "Sage"\nroles = "usual"')
    page = gm.get(f"{MINE}/settings")
    assert "must stay open" in page.tap(SAVE, fails=True, open_signups="").failure
    game.act(*map(GmSignedUp, NAMES))
    page.tap(SAVE, open_signups="")
    assert (game.view().signups, game.view().open_signups) == (NAMES, False)
    game.start()
    assert "can no longer be changed" in page.tap(SAVE, fails=True, title="Too Late").failure


@pytest.mark.parametrize("rules", ["changeling-mafia", "classic", "royal-wedding"])
def test_each_role_box_says_what_the_role_does(site, rules):
    page = site.organiser().get(f"/new/{rules}")
    assert len(page.all(".cast .field small")) == len(page.all(".cast .field")) > 5


@pytest.mark.parametrize("rules", ["royal-wedding", "pony-d20"])
def test_all_that_was_typed_survives_an_error_and_the_phone_leaves_the_zone_alone(site, rules):
    fresh = site.organiser().get(f"/new/{rules}")
    boxes = [node.attributes["name"] for node in fresh.tree.css("form [type=text], form [type=number], form textarea")]
    ticks = {node.attributes["name"]: "checked" in node.attributes for node in fresh.tree.css("[type=checkbox]")}
    typed = {name: f"7{name}" for name in boxes} | {name: "yes" for name, on in ticks.items() if not on}
    typed |= {"markup": "markdown", "time_zone": "UTC"}
    page = fresh.tap("Create the game", True, **typed, **{name: [] for name, on in ticks.items() if on})
    fields = page.form("Create the game")[1]
    assert {name: fields[name] for name in (*boxes, *ticks, "markup") if name in fields} == typed
    assert (len(fresh.all("[data-own-zone]")), page.all("[data-own-zone]")) == (1, [])


def test_a_player_who_is_already_called_1_ann_can_be_taken_off(site):
    game, gm = opened(site, 'ruleset = "freeform"\ngm = "Sage"\nplayers = ["1. Ann"]')
    gm.get(MINE).tap("Take off").tap("Add", names="Ann, Ben")
    assert game.view().signups == ("Ann", "Ben")


def test_a_game_that_is_put_away_leaves_the_front_page_until_its_gm_brings_it_back(site):
    gm = site.gm()
    asked = gm.get(GM).tap("Put it away")
    assert "still being played" in asked.text
    assert asked.tap("Go ahead").all(".games h2") == []
    assert site.nobody().get("/?put-away=yes").all(".games h2") == []
    assert gm.get("/?put-away=yes").all(".games h2") == ["game"]
    gm.get(GM).tap("Bring it back")
    assert site.nobody().get("/").all(".games h2") == ["game"]
