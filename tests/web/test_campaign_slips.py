"""What a hurried GM types and taps in a campaign's console."""

import pytest

from referee.app.intake import pastes
from referee.reading.files import read_messages
from tests.campaign import loaded, party
from tests.web.visitor import GM, ME


@pytest.fixture
def site(console):
    return console(party)


def authors(game, text):
    return [each.author for each in read_messages(text, "paste", pastes.defaults(game.game.read(), "thread"))]


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Cat: mine!\n/create Fern\nMight: 1\nHP: 9\n\nBackstory: a long one\nAnn: nice", ["Cat", "Ann"]),
        ("Cat: /create Fern: might 1\nHP: 9\nAge: 12\nQuill: Welcome.", ["Cat", "Quill"]),
        ("Cat: /create Fern\nWits: 1\nDan: me too /create Ash\nWits: 2", ["Cat", "Dan"]),
        ("Cat: /create Fern: might 1\nDan: can I join?", ["Cat", "Dan"]),
        ("Ann: Ember creeps up.\nStealth: /roll 1d20+3\nDamage: /roll 1d6", ["Ann"]),
        ("Ann: hello\nLuck: /create Ash", ["Ann", "Luck"]),
        ("Ann: hello\nLuck: room for me? /in", ["Ann", "Luck"]),
    ],
)
def test_a_field_of_a_sheet_or_the_label_of_a_roll_starts_no_message(text, wanted):
    assert authors(party(), text) == wanted


@pytest.mark.parametrize(
    ("typed", "asked"),
    [
        ("stealth dc 12", "/check stealth dc 12"),
        ("d20 notice", "/roll d20 notice"),
        ("check might", "/check might"),
        ("/roll 2d6", "/roll 2d6"),
    ],
)
def test_a_roll_can_be_asked_without_its_verb(site, typed, asked):
    site.gm().get(GM).tap("Ask", roll=typed)
    assert site.game.view().board.request.command == asked


def test_a_refusal_is_not_folded_away_with_all_that_was_done(site):
    page = site.gm().get(GM).tap("Do it", text="/npc Wolf: hp 3\n/damage Wlof 1\n/initiative")
    assert any("was not done" in each.text() for each in page.tree.css(".notice > p"))


@pytest.mark.parametrize(("dice", "faces", "place"), [("", [], 2), ("1d20+2", [10], 1)])
def test_reinforcements_are_added_in_a_few_taps(site, dice, faces, place):
    site.table.gm("/initiative 1d20 one by one", dice=[15, 5])
    site.table.gm("/npc Wolf")
    site.table.whisper("Quill", "/npc Ghost")
    with loaded(faces):
        site.gm().get(GM).tap("Add them", characters="Wolf", dice=dice)
    assert site.game.view().board.round.order.index("Wolf") == place


def test_an_old_result_makes_way_for_a_roll_that_is_asked(site):
    ann = site.player("Ann")
    assert "Your result" in ann.get(ME).tap("Roll the dice", dice="1d6").text
    site.table.gm("/ask Moss /check might")
    assert "Your result" in ann.get(ME).text
    site.table.gm("/collect\n/ask Ember /check might")
    assert "Your result" not in ann.get(ME).text


def test_a_waiting_name_with_a_comma_is_let_in_as_one_player(site):
    site.table.say("Fay, the 2nd", "/in")
    site.gm().get(f"{GM}/players").tap("Let Fay, the 2nd in")
    assert list(site.game.read().state.players)[3:] == ["Fay, the 2nd"]


def test_one_who_asked_to_join_is_let_in_with_a_tap(site):
    site.table.say("Dan", "/in\n/create Ash: hp 3")
    site.gm().get(f"{GM}/players").tap("Let Dan in")
    assert "Ash" in site.game.view().board.characters


def test_the_form_heals_in_full(site):
    site.table.gm("/damage Ember 7")
    site.gm().get(GM).tap("Heal", characters="Ember", amount="Full")
    assert site.table.sheet("Ember")["counters"]["hp"] == 10


def test_the_inbox_links_to_a_sheet_from_the_form_and_does_not_quote_what_the_form_sent(site):
    site.player("Cat").get(ME).tap("Make this character", name="Fern")
    matter = site.gm().get(f"{GM}/inbox").all(".matter")[-1]
    assert ("made Fern" in matter, "Read the sheet" in matter, "/create" in matter) == (True, True, False)


def test_newcomers_are_listed_as_waiting_to_play(site):
    site.table.say("Dan", "/in")
    headings = site.gm().get(f"{GM}/players").all("h2")
    assert "Waiting to play, in order 1" in headings
