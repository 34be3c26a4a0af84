import io
import re
import shlex

import pytest

from referee.cli import run
from referee.kits.tabletop.tools import campaign
from tests.campaign import Campaign, loaded, party
from tests.rulesets.mouse_guard.patrol import Patrol
from tests.web.visitor import GAME, GM, ME

SYSTEMS = ["freeform", "pony-d20", "wasteland-d100", "mouse-guard"]
NEW = {"title": "The Mill", "gm": "Quill", "players": "Ann\nBen"}


def setup_of(site, name="the-mill"):
    return site.table.referee.game(name).read().state.board.setup


def with_a_character(console, system):
    """Ann makes the one that her page suggests."""
    site = console(Campaign, system)
    site.player("Ann").get(ME).tap("Make the character")
    [name] = site.game.view().board.characters
    return site, name


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_form_left_as_it_is_makes_a_campaign_with_the_usual_rules(console, system):
    site = console(Campaign, system)
    page = site.organiser().get(f"/new/{system}").tap("Create the game", **NEW).tap("Start the game")
    assert "Welcome to The Mill, Ben" in page.text
    assert "The Mill: your role" not in [each.subject for each in site.table.referee.game("the-mill").outbox()]
    assert setup_of(site) == setup_of(site, "game")


def test_house_rules_of_every_kind_are_read_from_the_form(console):
    site = console()
    science = "[conflicts.science]\n" + "\n".join(
        f'{key} = "{value}"'
        for key, value in zip(
            ("disposition", "base", "attack", "defend", "feint", "maneuver"),
            ("cook", "will", "cook", "cook", "baker", "baker"),
            strict=True,
        )
    )
    typed = {"published_rules": "yes", "starting_fate": "2", "absent_script": "feint, feint, defend"}
    typed = {f"house-{key}": value for key, value in typed.items()}
    form = site.organiser().get("/new/mouse-guard")
    form.tap("Create the game", **NEW, **typed, sheets="private", more_rules=science)
    rules = setup_of(site).house_rules
    assert (rules.published_rules, rules.starting_fate, rules.absent_script) == (True, 2, ("feint", "feint", "defend"))
    assert (setup_of(site).sheets, rules.conflicts["science"].feint) == ("private", "baker")


@pytest.mark.parametrize(("more", "cause"), [("max_level = 3", "field of its own"), ("[clases]", "classes")])
def test_a_mistake_in_the_house_rules_is_named_and_loses_nothing(console, more, cause):
    page = console().organiser().get("/new/pony-d20").tap("Create the game", fails=True, **NEW, more_rules=more)
    assert cause in page.failure
    assert page.form("Create the game")[1]["more_rules"] == more


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_quick_form_of_a_system_changes_the_sheet(console, system):
    site, name = with_a_character(console, system)
    site.table.gm("/turn\n/turn\n/turn" if system == "mouse-guard" else "/status")  # rewards have their own time
    gm, path = site.gm(), f"{GM}/sheets/{name}"
    forms = [form for form in gm.get(path).tree.css("form") if "/do/tool-" in form.attributes["action"]]
    assert len(forms) >= 4
    for form in forms:
        names = {each.attributes["name"] for each in form.css("input")}
        thing = form.css_first("[name=thing]")
        typed = {"amount": "1", "reason": "the rescue", "thing": thing and (thing.attributes["value"] or "torch")}
        before = site.table.sheet(name)
        page = gm.get(path).tap(form.css_first("button").text(), **{key: typed[key] for key in names & set(typed)})
        assert site.table.sheet(name) != before or "can hold no more" in page.text, page.text


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_example_sheet_of_a_system_makes_an_npc(console, system):
    site = console(Campaign, system)
    page = site.gm().get(f"{GM}/sheets")
    page.tap("Make the character", text=page.tree.css_first("[name=text]").attributes["placeholder"], kind="npc")
    [made] = site.game.view().board.characters.values()
    assert (made.seat, made.secrecy) == (None, "closed")


@pytest.mark.parametrize("system", ["pony-d20", "wasteland-d100", "mouse-guard"])
def test_the_example_house_rules_of_a_system_are_taken(console, system):
    site = console(Campaign, system)
    page = site.organiser().get(f"/new/{system}")
    page.tap("Create the game", **NEW, more_rules=page.tree.css_first("[name=more_rules]").attributes["placeholder"])
    assert setup_of(site) != setup_of(site, "game")


def test_an_award_goes_to_each_who_is_ticked_with_its_reason(console):
    site = console(party)
    gm = site.gm()
    gm.get(GM).tap("Award XP", characters=["Ember", "Moss Thornback"], amount="50", reason="the rescue, and the rope")
    assert [site.table.sheet(name)["counters"]["xp"] for name in ("Ember", "Moss")] == [50, 50]
    assert "earns 50 XP for the rescue, and the rope" in gm.get(f"{GM}/sheets/Moss Thornback").text


def test_a_reason_cannot_give_a_command(console):
    site = console(party)
    page = site.gm().get(GM).tap("Award XP", fails=True, characters="Ember", reason="fun /damage Ember 5")
    assert "slash" in page.failure
    assert site.table.sheet("Ember")["counters"]["hp"] == 10


def test_uploaded_sheets_make_all_their_characters_or_none(console):
    site = console()
    gm = site.gm()

    def upload(*texts):
        path, fields = gm.get(f"{GM}/sheets").form("Make the character", kind="2")
        fields.setlist("files", [(io.BytesIO(text.encode("utf-16")), f"{n}.toml") for n, text in enumerate(texts)])
        return gm.post(path, fields)

    assert "1.toml: hp" in upload('name = "Ash"', 'name = "Elm"\nhp = "lots"').failure
    assert not site.game.view().board.characters
    upload('name = "Ash"', 'name = "Elm"\r\nhp = 3')
    assert {name: each.seat for name, each in site.game.view().board.characters.items()} == {"Ash": 2, "Elm": 2}


def test_a_sheet_is_shown_as_of_a_post(console):
    site = console(party)
    site.table.gm("/damage Ember 3 for the fall")
    site.table.gm("/damage Ember 2 for the bite")
    for visitor, door in ((site.gm(), GM), (site.player("Ben"), ME), (site.nobody(), GAME)):
        then = visitor.get(f"{door}/sheets/Ember?post=%233").text
        assert ("hp 7/10" in then, "the fall" in then, "the bite" in then) == (True, True, False)
        assert "No post #99" in visitor.get(f"{door}/sheets/Ember?post=99").failure
        assert "had no sheet" in visitor.get(f"{door}/sheets/Moss Thornback?post=1").failure


def test_the_secret_box_keeps_every_command_of_it_from_the_thread(console):
    site = console(party)
    gm = site.gm()
    gm.get(GM).tap("Do it", text="/npc Wraith: wits 2\n/as Wraith /check wits\n/roll 1d6 ambush", secret="yes")
    assert "thread" not in site.table.send()
    site.table.gm("/roll 1d4 weather")
    marks = [("hidden" in line) for line in gm.get(f"{GM}/rolls").all("#rolls li")]
    assert marks == [False, True, True]


def test_a_refused_command_of_the_gms_stays_in_the_box_and_out_of_the_log(console):
    site = console(party)
    before = list(site.game.lines())
    page = site.gm().get(GM).tap("Do it", fails=True, text="/xp Embr 5", secret="yes")
    assert "Ember" in page.failure
    assert [page.form("Do it")[1][name] for name in ("text", "secret")] == ["/xp Embr 5", "yes"]
    assert "Roll any dice" in site.gm().get(GM).tap("Do it", text="/help roll").all(".notice")[0]
    assert list(site.game.lines()) == before


def test_the_overview_says_whose_turn_it_is_and_ends_an_npcs(console):
    site = console(party)
    site.table.gm("/npc Bandit: hp 8\n/order Bandit, Ember")
    stale = site.gm().get(GM)
    page = stale.tap("End the turn of Bandit")
    assert page.all(".order [aria-current]") == ["Ember"]
    assert "Waiting for Ember (Ann)" in page.text
    assert "earlier phase" in stale.tap("End the rounds", fails=True).failure


def test_each_holder_of_a_seat_gets_their_link_in_their_first_letter(console):
    site = console(start=False)
    gm = site.gm()

    def holders():
        links = dict.fromkeys(re.findall(r"https://referee.example/link/\w+", gm.get(f"{GM}/outbox").html))
        site.table.send()
        return [site.nobody().sign_in(link).get(ME).all(".bar .soft")[0].split()[0] for link in links]

    gm.get(GM).tap("Start the game")
    assert holders() == ["Ann", "Ben", "Cat"]
    gm.get(f"{GM}/players").tap("Let them in", names="Dan")
    site.table.post("Quill", "/join Eve")
    assert holders() == ["Dan", "Eve"]
    gm.get(f"{GM}/players/2").tap("Replace Cat", name="Fay")
    assert holders() == ["Fay"]


def test_the_shared_pages_run_a_campaign_to_its_end(console):
    site = console(party)
    gm = site.gm()
    pasted = {"channel": "thread", "author": "Ann", "text": "/roll 1d6 darts", "thread": "tavern"}
    page = gm.get(f"{GM}/paste").tap("Read it", **pasted)
    page.tap(next(label for label in page.all("form button") if label.startswith("Hand in")))
    assert [letter.thread for letter in site.game.outbox() if letter.to == "thread"] == ["tavern"]
    assert "A player has made Ember" in gm.get(f"{GM}/inbox").text
    gm.get(f"{GM}/players/0").tap("Enter it", text="/spend 1 luck")
    assert site.table.sheet("Ember")["counters"]["luck"] == 1
    undo = gm.get(f"{GM}/log").tree.css_first("form[action$='/void'] button")
    gm.get(f"{GM}/log").tap(undo.text())
    assert site.table.sheet("Ember")["counters"]["luck"] == 2
    gm.get(GM).tap("Ask", roll="check might")
    site.table.send()
    gm.get(f"{GM}/clock").tap("Extend")
    page = gm.get(f"{GM}/close")
    page.tap(next(label for label in page.all("form button") if label.startswith("Close")))
    assert len(campaign.rolls(site.game.read(), "gm")) == 3
    gm.get(f"{GM}/clock").tap("End the game").tap("Go ahead")
    assert site.nobody().get(f"{GAME}/replay").status == 404
    site.table.send()
    assert "Ember rolls “darts”" in site.nobody().get(f"{GAME}/replay").text


def test_the_command_beside_a_public_roll_gives_its_dice_once_the_chapter_is_over(console, capsys):
    site = console(Patrol, players=("Ann", "Ben", "Cat O'Hara; ls"))
    site.table.say("Cat O'Hara; ls", "/roll 3d1000+2 luck")
    site.table.say("Ann", "/test fighter ob 2")
    assert "--secret" not in site.nobody().get(f"{GAME}/rolls").text
    site.table.gm("/chapter The far shore")
    site.table.say("Ann", "/roll 1d6")
    shown = [code for code in site.nobody().get(f"{GAME}/rolls").all("#rolls code") if code.startswith("referee")]
    rolled = campaign.rolls(site.game.read(), "everyone")[1::-1]
    for command, line in zip(shown, rolled, strict=True):
        assert run(shlex.split(command)[1:]) == 0
        assert line.event.roll.working in capsys.readouterr().out


def test_a_long_history_of_rolls_comes_in_pages(console):
    site = console(party)
    for start in (0, 30):
        site.table.say("Ann", "\n".join(f"/roll 1d6 try {n}" for n in range(start, start + 30)))
    first = site.nobody().get(f"{GAME}/rolls")
    second = site.nobody().get(first.tree.css_first("#rolls .go").attributes["href"])
    assert [int(n) for n in re.findall(r"“try (\d+)”", first.text + second.text)] == list(range(59, -1, -1))


def test_a_finished_campaign_has_a_page_from_the_command_line(console, tmp_path):
    site = console(party)
    site.table.say("Ann", "/roll 1d6: <b>darts")
    site.table.gm("/session The old mill")
    site.gm().get(f"{GM}/clock").tap("End the game").tap("Go ahead")
    (tmp_path / "log.jsonl").write_bytes(b"\n".join(site.game.lines()))
    assert run(["page", str(tmp_path / "log.jsonl"), str(tmp_path / "page.html")]) == 0
    html = (tmp_path / "page.html").read_text()
    assert all(each in html for each in ("Session 2: The old mill", "Moss Thornback", "&lt;b&gt;darts", "--secret"))


def test_the_gm_rolls_for_those_who_have_not_answered(console):
    site = console(party)
    site.table.gm("/ask everyone /check might")
    with loaded([3, 4]):
        assert "Every roll" in site.gm().get(GM).tap("Roll for the rest").all(".notice")[0]


def test_the_public_page_keeps_the_latest_posts_and_every_sessions_report(console):
    site = console(party)
    site.table.gm("/session The old mill")
    for amount in range(1, 23):
        site.table.gm(f"/xp Ember {amount}")
    *latest, report = site.nobody().get(GAME).all(".letter summary")
    assert [int(re.search(r"Ember earns (\d+)", each)[1]) for each in latest] == list(range(22, 2, -1))
    assert report.startswith("Session 1")


def test_the_box_does_what_it_can_and_names_every_refusal(console):
    site = console(party)
    [notice] = site.gm().get(GM).tap("Do it", text="/xp Embr 5\n/damage Ember 2\n/xp Ember lots").all(".notice")
    assert [each in notice for each in ("Some of that was done", "/xp Embr 5", "/xp Ember lots")] == [True] * 3
    assert site.table.sheet("Ember")["counters"]["hp"] == 8


def test_commas_part_late_joiners(console):
    site = console(party)
    site.gm().get(f"{GM}/players").tap("Let them in", names="Eve, Fay")
    assert list(site.game.read().state.players)[3:] == ["Eve", "Fay"]


def test_one_button_ends_the_turn_of_the_gms_side(console):
    site = console(party)
    site.table.gm("/npc Wolf /npc Rat /order (Wolf, Rat), Ember")
    site.gm().get(GM).tap("End the turn of all your NPCs")
    assert site.game.view().board.waiting_for == ("Ember",)
