"""Every route of the application, against a campaign that has a secret of each kind."""

import re
from itertools import product

import pytest

from tests.rulesets.mouse_guard.patrol import Patrol
from tests.web.visitor import GAME, GM, ME

pytestmark = pytest.mark.slow

SECRETS = {
    "a private sheet": "fears-the-dark",
    "a change to one": "heirloom",
    "a closed sheet": "lame-wing",
    "an unseen NPC": "Weasel",
    "the GM's hidden roll": "ambush-odds",
    "a player's secret roll": "eavesdrop",
    "a roll by PM": "private-doubt",
    "a default": "keep-watch",
    "a player's script": "+7D",
    "the GM's script": "+9D",
}
NAMES = ["Ember", "Owl", "Weasel", "script", "tap", "agree", "roll", "mouse-guard", "console.css"]


def in_a_fight(console):
    site = console(Patrol, 'sheets = "private"')
    site.table.fight()
    return site


def keep_secrets(site):
    """None of this is in the thread, and nothing that anyone else may know changes."""
    table = site.table
    table.whisper("Ann", "/set note Fear = fears-the-dark\n/roll 1d6 private-doubt\n/default /roll 1d6 keep-watch")
    table.whisper("Ann", "/secret 1d6 eavesdrop\n/script 1 feint +7D")
    table.whisper("Quill", "/give Ember heirloom\n/set Owl note Hurt = lame-wing\n/npc Weasel: nature 5")
    table.whisper("Quill", "/as Weasel /roll 1d6 ambush-odds\n/as Owl /script 2 defend +9D")


@pytest.fixture
def site(console):
    site = in_a_fight(console)
    keep_secrets(site)
    site.table.say("Ben", "/roll 1d6 in-the-open")
    return site


def requests(site):
    values = {
        "game": ["game"],
        "seat": [0],
        "entry": [max(site.game.read().history.places)],
        "reference": [next(iter(site.game.read().outbox.letters))],
        "name": NAMES,
        "token": ["rfk" + "a" * 32],
    }
    last_post = site.table.message("thread", "", "").id
    addresses = site.app.url_map.bind("")
    for rule in sorted(site.app.url_map.iter_rules(), key=lambda rule: rule.rule == "/sign-out"):
        for method, *chosen in product(rule.methods - {"HEAD"}, *(values[name] for name in rule.arguments)):
            path = addresses.build(rule.endpoint, dict(zip(rule.arguments, chosen, strict=True)), method)
            door = site.app.blueprints[rule.endpoint.partition(".")[0]]
            yield door, method, path
            if method == "GET" and "records" in door.name:
                yield door, method, f"{path}?post={int(last_post) - 1}&before=99"
    yield site.app.blueprints["player"], "GET", f"{ME}?as=Ember"


def leaked(html):
    return [kind for kind, words in SECRETS.items() if words in html]


def elsewhere(site):
    return site.open('ruleset = "mouse-guard"\ngm = "Quill"\nplayers = ["Ann", "Ben"]', "other")


OUTSIDERS = {
    "nobody": lambda site: site.nobody(),
    "another player": lambda site: site.player("Ben"),
    "another game's GM": lambda site: site.gm(elsewhere(site)),
}


@pytest.mark.parametrize("over", [False, True], ids=["in play", "once it is over"])
@pytest.mark.parametrize("who", OUTSIDERS)
def test_no_route_gives_an_outsider_a_secret_or_a_say(site, who, over):
    visitor = OUTSIDERS[who](site)
    if over:
        site.gm().get(f"{GM}/clock").tap("End the game").tap("Go ahead")
        site.table.send()
        assert "in-the-open" in visitor.get(f"{GAME}/replay").text
    form = {
        "seal": visitor.get(site.link_for("Cat")).form("Sign in on this device")[1]["seal"],
        "phase": site.game.view().phase.number,
        "back": ME if who == "another player" else GAME,
        "text": "/sheet Ember\n/sheet Owl\n/sheet Weazel\n/script\n/as Ember /script",
        "verb": "sheet",
        "what": "Owl",
        "exchange": 1,
        "action1": "attack",
        "draft": 1,
        "dice": "1d6+{fighter}",
    }
    board = site.game.view("gm").board
    for door, method, path in requests(site):
        for more in ({}, {"as": "Ember"}) if method == "POST" else ({},):
            page = visitor.post(path, form | more) if method == "POST" else visitor.get(path)
            if door.who not in ("anyone", "onlooker", "player" if who == "another player" else ""):
                assert page.status == 403, (method, path)
            assert page.status < 500, (method, path)
            assert not leaked(page.html.replace(path, "")), (method, path)
    after = site.game.view("gm").board
    assert (after.characters, after.scene.conflict) == (board.characters, board.scene.conflict)


def test_the_gm_is_shown_the_secrets_that_are_looked_for_and_a_player_their_own(site):
    def shown(visitor):
        return leaked("".join(visitor.get(path).html for _, method, path in requests(site) if method == "GET"))

    assert shown(site.gm()) == list(SECRETS)
    own = ["a private sheet", "a change to one", "a roll by PM", "a default", "a player's script"]
    assert shown(site.player("Ann")) == own


@pytest.mark.parametrize("over", [False, True], ids=["in play", "once it is over"])
def test_pages_look_the_same_however_much_is_hidden(console, over):
    quiet, busy = in_a_fight(console), in_a_fight(console)
    keep_secrets(busy)
    quiet.table.clock.now = busy.table.clock.now

    def pages(site):
        site.game.submit(1, "/roll 1d1")  # its cause holds its place in the log
        if over:
            site.gm().get(f"{GM}/clock").tap("End the game").tap("Go ahead")
            site.table.send()
        visitor = site.player("Ben")
        ends = ["", "/replay", "/rolls", "/rolls?before=2", *(f"/sheets/{name}" for name in ("Owl", "Weasel", "Moss"))]
        found = [visitor.get(path).html for path in ("/", *(door + end for door in (GAME, ME) for end in ends))]
        return [re.sub(r'name="(seal|once)" value="\w+"', "", html) for html in found]

    assert pages(quiet) == pages(busy)


def test_what_a_deadline_rolled_is_not_shown_until_its_report_is_out(console):
    site = console(Patrol)
    site.table.gm("/ask Ember /test scout ob 9 for the-ford")
    site.table.close()
    site.table.post("Quill", "/give Ember lantern")
    ann, paths = site.player("Ann"), [door + end for door in (GAME, ME) for end in ("", "/rolls", "/sheets/Ember")]

    def shown():
        text = " ".join(ann.get(path).text for path in (*paths, f"{GAME}/sheets/Ember?post=5"))
        return [words for words in ("success", "lantern") if words in text]

    assert shown() == []
    site.table.send()
    assert shown() == ["success", "lantern"]


def test_no_route_fails_on_a_form_that_is_empty_or_nonsense(console):
    site = in_a_fight(console)
    visitor = site.gm().sign_in(site.link_for("Ann"))
    seal = visitor.get(GM).form("Do it")[1]["seal"]
    names = ["text", "as", "kind", "verb", "what", "exchange", "action1", "by1", "draft", "dice", "secret", "timely"]
    for junk in ("", "-1", '"', "\0<["):
        for door, method, path in requests(site):
            if method == "POST" and door.name.endswith(("_commands", "_records")):
                form = dict.fromkeys(names, junk) | {"seal": seal, "phase": site.game.view().phase.number}
                assert visitor.post(path, form).status < 500, (path, junk)


def test_a_chapters_secret_is_not_shown_until_its_post_is_out(console):
    site = console(Patrol)
    site.gm().get(GM).tap("Do it", text="/chapter The far shore")
    secret = re.search(r'secret was "(\w+)"', site.game.outbox()[0].body)[1]
    assert secret not in site.nobody().get(f"{GAME}/rolls").html
    site.table.send()
    assert secret in site.nobody().get(f"{GAME}/rolls").html
