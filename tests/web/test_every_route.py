"""Tries every route in the application's own table, so that a new one is tried without anyone thinking to."""

import re
from itertools import product

import pytest

from referee.game.acts import GmReplacedPlayer
from referee.web.auth import GuardedRoutes
from tests.table import game_file
from tests.web.visitor import GAME, GM, ME

SECRETS = ("Queen", "Royal Guard", "Doctor", "sealed-will", "kill Vic", "a secret", "private-note", "unsent-story")
ANYONES = {"entrance", "public", "public_records", "reading_back"}  # the only doors that need no sign-in


@pytest.fixture
def site(site_of):
    site = site_of()
    site.game.submit(0, "kill Vic\nwill: sealed-will")
    site.game.submit(2, "protect Uma")
    site.game.write(0, "private-note")
    site.game.write("thread", "unsent-story")
    site.table.pm("Ann", "is sealed-will still mine?")
    return site


def requests(site):
    """Each method of each route, with values that name real things of Ann's. A new kind of value must be added."""
    values = {
        "game": ["game"],
        "seat": [0],
        "entry": [max(site.game.read().history.places)],
        "reference": [letter.reference for letter in site.game.outbox()[:1]],
        "name": ["hive-kill", "changeling-mafia", "console.css"],
        "token": ["rfk" + "a" * 32],
    }
    addresses = site.app.url_map.bind("")
    for rule in site.app.url_map.iter_rules():
        for method, *chosen in product(rule.methods, *(values[name] for name in rule.arguments)):
            path = addresses.build(rule.endpoint, dict(zip(rule.arguments, chosen, strict=True)), method)
            yield site.app.blueprints[rule.endpoint.partition(".")[0]], method, path


def fields(site, visitor):
    """A form that any route could act on, with the visitor's own good seal."""
    seal = visitor.get(site.link_for("Yul")).form("Sign in on this device")[1]["seal"]
    named = {"seat": 0, "voter": 0, "target": 1, "to": 0, "name": "Zoe", "names": "Zoe", "text": "pass", "length": "1h"}
    return {"seal": seal, "phase": 1, "early": "yes", "anyway": "yes", "title": "Mine", "gm": "Zoe", **named}


def send(visitor, method, path, form):
    return visitor.client.open(
        path, method=method, data=form, base_url="https://referee.example", follow_redirects=True
    )


def replaced(site):
    visitor = site.player("Wes")
    site.game.act(GmReplacedPlayer(site.game.seat("Wes"), "Will"))
    return visitor


def revoked(site):
    gm = site.gm()
    visitor = site.nobody().sign_in(gm.get(f"{GM}/gms").tap("Add and make their link", name="Sage").link)
    gm.get(f"{GM}/gms").tap("Revoke")
    return visitor


def elsewhere(site):
    """A game with the same GM's name and the same first seat, and none of the same roles."""
    return site.open(game_file("Ann goon, Ben cop, Cat townie, Dan townie", ruleset="classic"), "other")


OUTSIDERS = {
    "nobody": (lambda site: site.nobody(), set()),
    "another player": (lambda site: site.player("Uma"), {"player"}),
    "another game's GM": (lambda site: site.gm(elsewhere(site)), set()),
    "another game's player": (lambda site: site.player("Ann", elsewhere(site)), set()),
    "an organiser": (lambda site: site.organiser(), {"organiser"}),
    "a replaced player": (replaced, set()),
    "a revoked co-GM": (revoked, set()),
}


def test_every_route_is_behind_a_door(site):
    for rule in site.app.url_map.iter_rules():
        door = site.app.blueprints.get(rule.endpoint.partition(".")[0])
        assert isinstance(door, GuardedRoutes), rule
        assert (door.who in ("anyone", "onlooker")) == (door.name in ANYONES), rule


@pytest.mark.slow
@pytest.mark.parametrize("closed", [False, True], ids=["at night", "with the report unsent"])
@pytest.mark.parametrize("who", OUTSIDERS)
def test_no_route_gives_an_outsider_a_secret_or_a_say(site, who, closed):
    make, doors = OUTSIDERS[who]
    visitor = make(site)
    form = fields(site, visitor)
    if closed:
        site.table.close()
    # Signing out comes last, or all after it would be tried as nobody.
    for door, method, path in sorted(requests(site), key=lambda each: each[2] == "/sign-out"):
        before = list(site.game.lines())
        answer = send(visitor, method, path, form)
        if door.who not in {"anyone", "onlooker", *doors}:
            assert answer.status_code == 403, (method, path)
        if door.who != "player" or "player" not in doors:
            assert list(site.game.lines()) == before, (method, path)
        assert answer.status_code < 500, (method, path)
        if path == f"{GAME}/rules":  # it names every role, whatever the cast: see below
            continue
        if door.who != "organiser" or "organiser" not in doors:  # that form lists the roles of every ruleset
            text = answer.get_data(as_text=True)
            assert not [secret for secret in (*SECRETS, "morning after", "Day 1") if secret in text], (method, path)
    assert site.table.card("Ann").texts == {"will": "sealed-will"}


def test_the_page_of_rules_is_the_same_whatever_the_cast_and_the_orders(site, site_of):
    other = site_of("Ann arsonist, Ben luna, Cat orphan, Dan detective", first="day")
    assert site.nobody().get(f"{GAME}/rules").html == other.nobody().get(f"{GAME}/rules").html


def test_the_gm_is_shown_the_secrets_that_are_looked_for(site):
    gm = site.gm()
    shown = "".join(gm.get(path).html for _, method, path in requests(site) if method == "GET")
    assert [secret for secret in SECRETS if secret not in shown] == ["a secret"]


@pytest.mark.parametrize("forgery", ["no seal", "another's seal", "another site"])
def test_no_route_takes_a_form_from_another_site(site, forgery):
    visitor = site.organiser().sign_in(site.link_for("Ann"))
    visitor.sign_in(site.gm().get("/").tap("Sign in on another device").link)
    form = fields(site, site.nobody() if forgery == "another's seal" else visitor)
    if forgery == "no seal":
        del form["seal"]
    headers = {"Sec-Fetch-Site": "cross-site"} if forgery == "another site" else {}
    for _, method, path in requests(site):
        if method not in ("GET", "HEAD"):
            assert "That form was not taken" in visitor.post(path, form, headers=headers).text, path


@pytest.mark.slow
def test_no_route_fails_on_a_form_that_is_empty_or_nonsense(site):
    visitor = site.gm().sign_in(site.link_for("Ann"))
    good = fields(site, visitor)
    names = [*good, "until", "at", "letter", "entry", "winner", "packed", "victim", "ruling", "role", "bond", "other"]
    for junk in ("", "-1", "999999999", "²", "\0<["):
        for door, method, path in requests(site):
            if method == "POST" and door.name != "entrance" and not path.endswith("/end"):
                form = dict.fromkeys(names, junk) | {"seal": good["seal"], "phase": 1}
                assert visitor.post(path, form).status < 500, (path, junk)


def test_every_answer_forbids_other_sites_caching_and_referrers(site):
    visitor = site.gm()
    for _, method, path in requests(site):
        answer = send(visitor, method, path, {})
        assert answer.headers["Content-Security-Policy"].startswith("default-src 'none'"), path
        assert answer.headers["Referrer-Policy"] == "no-referrer", path
        assert answer.headers["Cache-Control"] in ("no-store", "no-cache"), path
        assert not re.search(r"""(?:src|href|action)=["']?(?:https?:)?//""", answer.get_data(as_text=True)), path


def test_no_page_tells_the_gm_to_type_a_command(site):
    site.table.post("Uma", "@mod please replace me")
    site.table.pm("Zoe", "hello")
    gm = site.gm()
    for _, method, path in requests(site):
        assert method != "GET" or "`referee" not in gm.get(path).html, path


def test_pages_look_the_same_however_many_have_acted(site_of):
    quiet, busy = site_of(), site_of()
    for seat, order in enumerate(("kill Uma", "check Ann", "protect Vic")):
        busy.game.submit(seat, order)

    def pages(site):
        visitor = site.player("Uma")
        found = [visitor.get(path).html for path in ("/", GAME, ME)]
        return [re.sub(r'name="(seal|once)" value="\w+"', "", html) for html in found]

    assert pages(quiet) == pages(busy)
