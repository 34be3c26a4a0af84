import pytest
from msgspec.structs import replace

from referee.app import RefereeError, log_text
from referee.app.rulesets import settings_from
from referee.audit.files import Log
from referee.audit.report import audit
from referee.game.acts import GmChangedSettings, GmSignedUp
from referee.reading.tables import Table as TomlTable
from tests.table import Table

NAMES = ["Ann", "Ben", "Cat", "Dan", "Eve"]
TOO_MANY = '["goon", "cop", "doctor", "tracker", "watcher", "jester"]'


def toml(roles='["goon", "cop"]', more=""):
    return f'ruleset = "classic"\ngm = "Quill"\nroles = {roles}\n{more}'


def settings(*given, **more):
    return settings_from(TomlTable.parse(toml(*given, **more), "game.toml"), "game")


def audited(game):
    return audit(Log(list(game.entries()), None))


@pytest.fixture
def table():
    """Five have signed up for six roles, under an opening post that has gone out."""
    table = Table(toml(TOO_MANY), start=False)
    for name in NAMES:
        table.post(name, "/in")
    table.send()
    return table


def test_a_cast_that_is_too_large_is_mended_and_the_audit_shows_the_change(table):
    game, stored, commitment = table.game, list(table.game.lines()), table.game.view().commitment
    with pytest.raises(RefereeError, match="6 roles, and only 5"):
        game.start()
    game.configure(settings(more='title = "Second Try"\n[phases]\nday = "21:00"\n[house_rules]\nmajority = false'))
    opening = table.send()["opening"]
    assert "Second Try" in opening
    assert commitment in opening
    game.start()
    table.send()
    assert sorted(table.card(name).role for name in NAMES) == ["cop", "goon", "townie", "townie", "townie"]
    assert game.view().phase.deadline.hour == 21
    assert list(game.lines())[: len(stored)] == stored
    report = audited(game)
    assert (report.fault, report.doubts, report.title) == (None, [], "Second Try")
    assert report.interventions[0].text == (
        "Quill changed the settings: title from “game” to “Second Try”; day from “48 hours” to “until 21:00”; "
        "roles from “cop, doctor, goon, jester, tracker, watcher” to “cop, goon”; majority from “on” to “off”."
    )


def test_the_sign_up_posts_are_still_part_of_every_draw(table):
    other = Table(toml(), start=False)
    for name in NAMES:
        other.post(name, "/in")
    table.game.configure(settings())
    for each in (table, other):
        each.game.start()
    assert table.game.read().state.salt == other.game.read().state.salt != ""


def test_only_a_change_to_the_list_of_players_moves_anyone(table):
    game = table.game
    game.configure(settings(more='players = ["ann", "Fay", "Gus", "Hal"]'))
    game.act(GmSignedUp("Hal", joins=False))
    assert (game.view().signups, game.view().open_signups) == ((*NAMES, "Fay", "Gus"), False)
    game.configure(settings(more='players = ["Ann", "Gus", "Hal"]'))
    assert game.view().signups == (*NAMES, "Gus")
    game.configure(settings())
    table.post("Ivy", "/in")
    assert game.view().signups == (*NAMES, "Gus", "Ivy")
    game.start()
    assert audited(game).fault is None


def test_a_sign_up_that_is_read_late_keeps_its_place_and_the_change(table):
    late = table.message("thread", "Fay", "/in")
    table.clock.wait(minutes=5)
    table.game.configure(settings(more='title = "Second Try"'))
    table.game.feed([late])
    assert (table.game.view().signups[-1], table.game.view().title) == ("Fay", "Second Try")
    assert audited(table.game).fault is None


def test_a_waiting_opening_post_is_written_again_in_the_new_markup():
    game = Table(toml(), start=False).game
    game.configure(replace(game.settings, markup="markdown", title="Second Try"))
    [letter] = game.outbox()
    assert "**Second Try**" in letter.text
    assert "[/" not in letter.text
    assert "Second Try" in letter.subject
    assert audited(game).doubts == []


def test_the_same_settings_write_nothing_and_a_change_can_be_made_void(table):
    game, head = table.game, table.game.read().head
    game.configure(replace(settings(TOO_MANY), name="other"))
    assert game.read().head == head
    game.configure(settings(TOO_MANY, 'time_zone = "Asia/Tokyo"'))
    game.void(log_text.entries(game.read())[-1].entry)
    assert game.settings.time_zone == "UTC"
    assert "time zone from “UTC” to “Asia/Tokyo”, since made void" in audited(game).interventions[0].text


def test_the_ruleset_never_changes_and_after_the_start_only_the_gms_and_the_service_do(table):
    game = table.game
    with pytest.raises(RefereeError, match="keeps its ruleset"):
        game.configure(replace(game.settings, ruleset="freeform"))
    game.configure(settings())
    game.start()
    game.configure(replace(game.settings, title="Too Late", gms=("Quill", "Sage")))
    assert (game.settings.title, game.settings.gms) == ("game", ("Quill", "Sage"))
    with pytest.raises(RefereeError, match="already started"):
        game.act(GmChangedSettings(settings(TOO_MANY)))


@pytest.mark.unaudited
def test_a_change_that_rewrites_one_of_the_rulesets_roles_fails_the_audit(table):
    forged = settings()
    forged.setup["roles"]["cop"]["traits"] = ["night-immune"]
    table.game.configure(forged)
    assert "definitions are not the ruleset's" in audited(table.game).fault.what


def test_a_game_is_put_away_and_brought_back_as_it_was(table):
    game, before = table.game, table.game.view()
    game.put_away()
    assert game.read().is_put_away
    game.put_away(False)
    assert (game.read().is_put_away, game.view(), audited(game).fault) == (False, before, None)
