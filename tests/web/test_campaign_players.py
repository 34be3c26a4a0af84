import pytest

from referee.app import Message
from referee.kits.tabletop.tools import campaign
from tests.campaign import Campaign, loaded, party
from tests.rulesets.mouse_guard.patrol import Patrol, hits
from tests.web.visitor import GAME, GM, ME


def rolls(site):
    return [line.event for line in campaign.rolls(site.game.read(), "gm")]


def script(site, team="Ember"):
    return site.table.scene().conflict.teams[team].script


@pytest.mark.parametrize(
    ("system", "button", "typed"),
    [
        ("freeform", "Roll the check", {"more": "+2 vs 15"}),
        ("pony-d20", "Roll the check", {"more": "vs 15"}),
        ("pony-d20", "Roll the check", {"entry": "strength"}),
        ("wasteland-d100", "Roll the check", {}),
        ("wasteland-d100", "Roll the check", {"entry": "agility", "difficulty": "moderate"}),
        ("mouse-guard", "Roll the test", {"obstacle": "2", "gear": "sword", "trait": "bold", "wise": "owl-wise"}),
    ],
)
def test_a_player_makes_a_character_and_rolls_from_its_sheet(console, system, button, typed):
    site = console(Campaign, system)
    page = site.player("Ann").get(ME).tap("Make the character").tap(button, reason="the gate", **typed)
    assert "the gate" in page.all("#result .post")[0]
    assert rolls(site)[0].roller in site.nobody().get(f"{GAME}/rolls").all("#rolls li")[0]


@pytest.mark.parametrize("markup", ["bbcode", "markdown"])
def test_pasting_a_result_does_nothing_again(console, markup):
    site = console(party, f'markup = "{markup}"')
    page = site.player("Ann").get(ME).tap("Do it", text="/roll 1d20 leap\n/spend 1 luck\n/help ask")
    pasted = page.tree.css_first("#result-0").text()
    assert "leap" in pasted
    site.table.clock.wait(minutes=1)
    receipt = site.game.feed(
        [Message("thread", "Ann", f"Hup!\n\n{pasted}", markup, id="90", time=site.table.clock.now)]
    )
    assert (receipt.queued, len(rolls(site)), site.table.sheet("Ember")["counters"]["luck"]) == ([], 1, 1)


@pytest.mark.parametrize("text", ["/roll 1d20", "/roll 1d20\n/spend 9 luck"], ids=["done", "partly refused"])
def test_a_double_tap_or_a_reload_rolls_once_and_still_shows_the_result(console, text):
    site = console(party)
    ann = site.player("Ann")
    form = ann.get(ME).form("Do it", text=text)
    with loaded([17]):
        pages = [ann.post(*form), ann.post(*form), ann.get(ME)]
    assert len(rolls(site)) == 1
    assert all("= 17" in page.all("#result .post")[0] for page in pages)


@pytest.mark.parametrize("sheets", ["open", "private"])
def test_a_refusal_is_shown_once_with_what_was_typed(console, sheets):
    site = console(party, f'sheets = "{sheets}"')
    page = site.player("Ann").get(ME).tap("Spend it", fails=True, amount="3", reason="a miracle")
    assert "Ember does not have 3 luck" in page.failure
    assert len(page.all(".notice")) == 1
    assert (page.form("Spend it")[1]["reason"], page.all("#result")) == ("a miracle", [])


def test_a_secret_roll_is_shown_to_the_gm_and_not_to_its_roller(console):
    site = console(party)
    ann = site.player("Ann")
    with loaded([777]):
        page = ann.get(ME).tap("Roll the dice", dice="1d1000", secret="yes")
    assert "acts in secret" in page.text
    assert "777" not in page.text + ann.get(f"{ME}/rolls").all("#rolls")[0]
    assert "777" in site.gm().get(f"{GM}/rolls").text


def test_a_player_answers_and_ends_the_turn_of_whichever_character_is_awaited(console):
    site = console(party)
    site.table.say("Ann", "/create Ash: might 5")
    site.table.gm("/order Ash, Ember\n/ask Ash /check might vs 10")
    with loaded([4]):
        page = site.player("Ann").get(ME).tap("Make the roll", more="+1")
    assert (rolls(site)[0].roller, rolls(site)[0].roll.total) == ("Ash", 10)
    assert page.tap("End the turn").all(".order [aria-current]") == ["Ember"]


def test_a_player_rolls_as_the_character_that_they_switch_to(console):
    site = console(party)
    site.table.say("Ann", "/create Ash: might 5")
    site.player("Ann").get(f"{ME}?as=Ash").tap("Roll the check").tap("Roll the dice", dice="1d6")
    assert [roll.roller for roll in rolls(site)] == ["Ash", "Ash"]


def test_a_player_confirms_from_their_page(console):
    site = console(more="confirmations = 3")
    site.player("Ben").get(ME).tap("Confirm that I am here")
    assert [seat.confirmed for seat in site.game.view().seats] == [False, True, False]


def test_an_open_roll_offers_its_choices_to_its_roller_alone(console):
    site = console(Patrol, gm="/award Ember 1 fate\n/set Ember trait brave 3")
    with loaded([6, 1, 1]):
        page = site.player("Ann").get(ME).tap("Roll the test", skill="scout", obstacle="3")
    assert page.all(".choice button") == ["Reroll the cowards: brave", "Spend 1 Fate", "Let it stand"]
    assert "Ember tests Scout at Ob 3" in page.all(".choice")[0]
    assert not site.player("Ben").get(ME).all(".choice")
    with loaded([4, 1, 5]):
        page = page.tap("Reroll the cowards: brave").tap("Spend 1 Fate")
    assert (page.all(".choice"), site.table.points("Ember", "fate")) == ([], 0)


def test_a_versus_test_is_answered_and_a_tie_conceded_from_the_pages(console):
    site = console(Patrol, gm="/turn")
    site.table.say("Ben", "/test scout vs Ember")
    with loaded(hits(1, 2) + hits(1, 3)):
        page = site.player("Ann").get(ME).tap("Roll against Moss", skill="scout")
    page.tap("Concede for 2 checks: bold")
    assert site.table.points("Ember", "checks") == 2


def test_the_script_form_offers_only_what_is_the_teams_own(console):
    site = console(Patrol, gm="/npc Snake: nature 4, gear fang")
    site.table.fight("Ember vs Owl plus Snake")
    form = site.player("Ann").get(ME).tree.css_first(".script")

    def offered(name):
        found = form.css(f'select[name="{name}"] option, input[name="{name}"]')
        return [value for each in found if (value := each.attributes["value"])]

    assert [offered(name) for name in ("by1", "at1", "gear1-Ember", "trait1-Ember", "persona1-Ember")] == [
        ["Ember"],
        ["Owl", "Snake"],
        ["sword", "rope"],
        ["bold", "keen"],
        [],
    ]
    assert not site.player("Ben").get(ME).all(".script")


def test_teammates_write_their_own_actions_and_agree_to_what_is_spent(console):
    site = console(Patrol, gm='/give Ember "help at hand"')
    site.table.fight("Ember, Moss vs Owl")
    ann, ben = site.player("Ann"), site.player("Ben")
    assert "action" in ben.get(ME).tap("Send the script", fails=True).failure
    first = {"action1": "attack", "gear1-Ember": "help at hand", "trait1-Ember": "keen", "help1-Ember-Moss": "healer"}
    ben.get(ME).tap("Send the script", **first, action2="defend", **{"gear2-Ember": "sword", "more2-Moss": "+1D"})
    attack, defend, third = script(site)
    assert (attack.plan.gear, attack.plan.helpers[0].skill, attack.agreed) == ("help at hand", "healer", False)
    assert (defend.plan.roller, defend.plan.gear, defend.plan.dice, third) == ("Moss", "", 1, None)
    ann.get(ME).tap("Agree to draft 1").tap("Send the script", action3="maneuver", effect3="position")
    assert [(step.agreed, step.draft) for step in script(site)] == [(True, 1), (True, 1), (True, 2)]
    assert script(site)[2].effect.kind == "position"


def test_the_gms_own_script_form_keeps_the_players_script_folded(console):
    site = console(Patrol)
    site.table.fight()
    site.table.whisper("Ann", "/script 1 feint gear rope")
    page = site.gm().get(GM)
    assert "gear rope" in page.all("details:not([open]) .standing")[0]
    assert page.all(".script .standing") == []


def test_a_maneuver_a_lost_weapon_and_the_terms_are_chosen_from_the_pages(console):
    site = console(Patrol, gm="/give Moss sling")
    site.table.fight("Ember vs Moss", Ember=3, Moss=2)
    site.table.whisper("Ann", "/script maneuver, attack, attack")
    site.table.whisper("Ben", "/script attack, attack gear staff, attack", dice=hits(4, 4) + hits(1, 2))
    ann, ben = site.player("Ann"), site.player("Ben")
    ann.get(ME).tap("Disarm", thing="staff")
    assert ben.get(ME).all(".choice option") == ["Nothing", "sling"]
    with loaded(hits(4, 4) + hits(0, 3)):
        ben.get(ME).tap("Fight on", gear="sling").tap("Offer these terms", terms="A truce").tap("Accept the terms")
    assert "A truce" in ann.get(ME).tap("Accept the terms").all("#result .post")[0]
    assert site.table.scene().conflict is None


def test_the_button_accepts_only_the_terms_that_its_page_showed(console):
    site = console(Patrol)
    site.table.fight(Ember=7, Owl=0).gm("/terms It keeps a feather")
    ann = site.player("Ann")
    stale = ann.get(ME)
    site.table.gm("/terms It keeps the mail /accept")
    assert "It keeps the mail" in stale.tap("Accept the terms", fails=True).failure
    ann.get(ME).tap("Accept the terms")
    assert site.table.scene().conflict is None


def test_a_players_page_shows_the_latest_reveal_and_no_script_before_it(console):
    site = console(Patrol)
    site.table.fight().whisper("Quill", "/script feint, feint, feint")
    assert site.player("Ann").get(ME).all("#reveal") == []
    site.table.whisper("Ann", "/script attack, attack, attack", hits(1, 4) * 3)
    [shown] = site.player("Ben").get(ME).all("#reveal")
    assert [each in shown for each in ("Action 1", "Action 3", "Owl: Feint", "loses 1 disposition")] == [True] * 4
    site.table.gm("/conflict off")
    assert site.player("Ann").get(ME).all("#reveal") == []
