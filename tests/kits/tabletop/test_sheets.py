"""Characters, and all that changes their sheets."""

import pytest

from referee.app import RefereeError
from referee.game.acts import GmDeclaredEnding, GmRenamedPlayer, GmReplacedPlayer, GmSignedUp
from referee.kits.tabletop.tools import campaign
from referee.reading.tables import Table
from tests.campaign import Campaign, party

EMBER = {"stats": {"might": 1, "stealth": 3}, "counters": {"hp": 10, "max hp": 10, "luck": 2}, "inventory": {"rope": 1}}


def enter(game, toml, **options):
    return campaign.enter_sheets(game.game, Table.parse(toml, "ash.toml"), **options)


def test_a_character_is_made_by_a_command(game):
    assert game.sheet("Ember") == EMBER


def test_a_toml_sheet_gives_the_same_character(game):
    tables = "[Stats]\nmight = 1\nstealth = 3\n[counters]\nluck = 2"
    enter(game, f'Name = "Ash"\nplayer = "cat"\nHP = 10\ninventory = ["rope"]\n{tables}')
    assert game.sheet("Ash") == EMBER


@pytest.mark.parametrize(
    ("toml", "message"),
    [
        ('name = "Ash"', "player: name who plays it"),
        ('name = "Ash"\nplayer = "Cta"', 'Did you mean "Cat"?'),
        ('name = "Ash"\nplayer = "Cat"\n[stat]\nx = 1', 'stat: there is no such setting here. Did you mean "stats"?'),
        ('name = "Ash"\nplayer = "Cat"\n[stats]\nx = "high"', "stats.x: expected a whole number"),
        ('name = "Ash"\nplayer = "Cat"\nhp = 3\n[counters]\nHP = 4', "counters.hp: this is given twice"),
        ('name = "Ash"\nplayer = "Cat"\n[inventory]\nrope = -1', "inventory.rope: expected 0 to"),
        ('name = "Ember"\nplayer = "Cat"', 'The name "Ember" cannot be used'),
    ],
)
def test_a_mistake_in_a_sheet_is_named_and_nothing_is_made(game, toml, message):
    before = len(game.log)
    with pytest.raises(RefereeError) as error:
        enter(game, toml)
    assert message in str(error.value)
    assert len(game.log) == before


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("/create", "missing"),
        ("/create ember: hp 3", "name-taken"),
        ("/create Ben: hp 3", "name-taken"),
        ("/create Everyone", "bad-name"),
        ("/create Ash, might 2, hp 3", "missing-colon"),
        ("/create Ash might 2", "missing-colon"),
        ("/create Ash: might 2 stealth 3", "missing-comma"),
        ("/create Ash: might", "needs-a-value"),
        ("/create Ash: might 1, Might 2", "given-twice"),
        ("/create Ash: hp = lots", "not-a-number"),
        ("/create Ash: hp 99999999999", "out-of-range"),
    ],
)
def test_a_character_that_cannot_be_read_is_refused(game, text, reason):
    game.say("Cat", text, refused=reason)
    assert list(game.game.view().board.characters) == ["Ember", "Moss Thornback"]


def test_each_change_has_its_reason_and_a_sheet_can_be_shown_as_of_any_post(game):
    game.gm("/xp everyone 1,000 for the rescue")
    game.say("Ann", "/spend 1 luck: a second try")
    game.gm("/set Ember might 2 because she trained for weeks")
    lines = campaign.history(game.game.read(), "Ember", "everyone")
    assert [(line.post, line.topic, getattr(line.event, "reason", "")) for line in lines] == [
        ("1", "sheet_written", ""),
        ("3", "xp_awarded", "the rescue"),
        ("4", "points_spent", "a second try"),
        ("5", "entry_set", "she trained for weeks"),
    ]
    then = game.game.entry("thread", "3")
    assert campaign.character(game.game.view(as_of=then), "ember").sheet["counters"] == EMBER["counters"] | {"xp": 1000}
    assert campaign.history(game.game.read(), "Ember", "everyone", then) == lines[:2]


@pytest.mark.parametrize(
    "text", ["/xp Ember 5", "/heal Ember 5", "/award Ember 1 luck", "/npc Rat", "/join Dan", "/stop"]
)
def test_a_gms_command_is_refused_from_a_player(game, text):
    game.say("Ann", text, refused="gm-only")


def test_a_player_writes_only_notes_and_only_on_their_own_sheet(game):
    game.say("Ann", '/set note Motto = "One for all, all for one"')
    game.say("Ann", "/set note Age = 20, might 9", refused="gms-to-set")
    game.say("Ann", "/set Moss note Motto = Hm", refused="not-yours")
    game.say("Ann", "/damage Moss 3", refused="not-yours")
    assert game.sheet("Ember") == EMBER | {"notes": {"Motto": "One for all, all for one"}}
    game.say("Ann", "/set motto none")
    assert game.sheet("Ember") == EMBER


def test_hit_points_stay_between_nothing_and_the_maximum(game):
    assert game.gm("/damage Ember, Moss 2d6 +1", dice=[6, 5]).text.splitlines()[1:] == [
        "Ember loses 10 hp (10 → 0), and is down.",
        "Moss Thornback loses 12 hp (14 → 2).",
    ]
    assert game.gm("/heal Ann 50 for the potion").text == "Ember regains 10 hp for the potion (0 → 10)."
    assert game.gm("/heal Ember 1").text == "Ember can hold no more hp."


def test_a_counter_cannot_be_overspent_and_stops_at_its_maximum(game):
    game.say("Ann", "/spend 3 luck", refused="not-enough")
    game.gm("/set Ember counter max luck 3\n/award Ember 5 Luck")
    assert game.sheet("Ember")["counters"]["luck"] == 3


def test_an_award_to_a_counter_that_no_one_has_is_refused_as_a_likely_slip(game):
    assert "luck" in game.gm("/award Ember 1 lcuk", refused="no-such-counter").letters["gm"]
    game.gm("/award everyone 1 luck")
    assert game.sheet("Moss")["counters"]["luck"] == 1


def test_items_are_given_handed_over_and_used_up(game):
    game.gm("/give Ember 3 Healing Potion for the reward")
    game.say("Ann", "/give Moss 2 healing potion\n/use a healing potion")
    game.say("Ann", "/give Moss healing potion", refused="not-enough")
    assert (game.sheet("Ember")["inventory"], game.sheet("Moss")["inventory"]) == ({"rope": 1}, {"Healing Potion": 2})


def test_a_gift_to_several_is_made_whole_or_not_at_all(game):
    game.say("Cat", "/create Ash")
    game.say("Ann", "/give Moss and Ash rope", refused="not-enough")
    assert (game.sheet("Ember"), "inventory" in game.sheet("Moss")) == (EMBER, False)


def test_a_number_in_a_name_is_not_taken_for_an_amount(game):
    game.gm("/npc Rat 1: hp 5 /npc Rat 12: hp 5 /damage Rat 1 2")
    assert [game.sheet(name)["counters"]["hp"] for name in ("Rat 1", "Rat 12")] == [3, 5]
    game.gm("/damage Rat 2", refused="unknown")


def test_a_player_with_several_characters_chooses_between_them(game):
    def rollers(text):
        return [event.roller for event in game.say("Ann", text).all("dice_rolled")]

    game.say("Ann", "/create Ash")
    assert rollers("/roll 1d6 /as Ash /roll 1d6\n/roll 1d6") == ["Ember", "Ash", "Ash"]
    assert rollers("/play Ash /roll 1d6") == ["Ash"]
    assert rollers("/retire Ash /roll 1d6") == ["Ember"]
    game.gm("/return Ash")
    assert rollers("/roll 1d6") == ["Ash"]


def test_nothing_is_done_after_a_wrong_name_in_as(game):
    reply = game.say("Ann", "/as Moss /spend luck", refused=["not-yours", "rest-not-done"])
    assert reply.all("points_spent") == []


def test_a_late_joiner_is_let_in_by_the_gm(game):
    game.say("Dan Dare", "/in\n")
    game.say("Dan Dare", "/roll 1d6", dice=[])
    assert [matter.kind for matter in game.game.inbox()][-2:] == ["sign-ups-closed", "stranger-wrote"]
    game.gm("/join Dan Dare")
    game.gm("/join Ann", refused="cannot-join")
    game.game.act(GmSignedUp("Eve"))
    game.say("Dan Dare", "/create Ash")
    game.gm("/create Birch for Eve: hp 4")
    assert [each.seat for each in game.game.view().board.characters.values()] == [0, 1, 3, 4]


def test_a_character_in_a_sign_up_post_is_not_passed_over_in_silence():
    game = Campaign(players=(), start=False)
    game.say("Ann", "/in\n/create Ember: hp 3")
    assert game.game.view().signups == ("Ann",)
    assert [matter.kind for matter in game.game.inbox()] == ["before-the-start"]


def test_a_replacement_takes_over_the_characters(game):
    game.game.act(GmReplacedPlayer(0, "Dan"))
    assert "stealth 3" in game.send()["Dan"]
    assert game.say("Dan", "/roll 1d6").one("dice_rolled").roller == "Ember"


def test_an_npcs_sheet_is_closed_until_the_gm_opens_it(game):
    assert game.gm("/npc Bandit: hp 87").text == "Enter Bandit."
    reply = game.gm("/damage Bandit 100")
    assert (reply.text, "(87 → 0)" in reply.letters["gm"]) == ("Bandit takes 100 damage.", True)
    game.say("Ann", "/sheet Bandit", refused="sheet-closed")
    assert set(game.gm("/sheet Bandit").letters) == {"gm"}
    assert "hp 0/87" in game.gm("/reveal Bandit sheet").text
    assert campaign.history(game.game.read(), "Bandit", "everyone") == []


@pytest.mark.parametrize(
    "text",
    [
        "/as Dragon /roll 1d6",
        "/as Dragon /damage Ember 1d6",
        "/damage Dragon 3",
        "/order Ember, Dragon",
        "/group Dragon /roll 1d6",
        "/give Dragon gem",
    ],
)
def test_no_slip_brings_an_unseen_npc_into_the_thread(game, text):
    game.whisper("Quill", "/npc Dragon: hp 90")
    with pytest.raises(RefereeError, match="is unseen"):
        campaign.give_command(game.game, text)


def test_players_learn_nothing_of_an_unseen_npc():
    def seen(game):
        replies = [game.say("Ann", "/sheet Dragon", refused="unknown"), game.gm("/initiative 1d1 /report /status")]
        return [reply.letters for reply in replies], game.game.view(0), game.game.view()

    plain, secret = party(), party()
    plain.whisper("Quill", "Only a note.")
    secret.whisper("Quill", "/npc Dragon: hp 90 /as Dragon /roll 1d20 /damage Dragon 4")
    assert seen(plain) == seen(secret)


def test_a_private_sheet_is_for_its_player_and_the_gm():
    game = party('sheets = "private"')
    reply = game.gm("/damage Ember 3")
    assert (reply.text, "(10 → 7)" in reply.letters["Ann"]) == ("Ember takes 3 damage.", True)
    assert set(game.say("Ann", "/sheet").letters) == {"Ann"}
    assert game.game.view(1).board.characters["Ember"].sheet is None
    assert "Ember" not in game.gm("/session").text
    assert set(game.say("Ann", "/spend 3 luck", refused="not-enough").letters) == {"Ann"}


def test_nothing_is_done_once_the_campaign_is_over(game, tmp_path):
    game.game.act(GmDeclaredEnding(()))
    assert "stealth 3" in game.send()["thread"]
    game.say("Ann", "/roll 1d6", refused="game-is-over")
    assert game.audited(tmp_path).finished


@pytest.mark.parametrize(
    "entries",
    [
        "might: 1; stealth: 3; HP: 10; counter luck: 2; item rope",
        "\nmight = 1, stealth +3,\nhp 10, counter luck 2,\nitem rope 1",
    ],
)
def test_a_sheet_as_people_type_it_is_the_same_sheet(game, entries):
    game.say("Cat", f"/create Ash: {entries}")
    assert game.sheet("Ash") == EMBER


def test_a_maximum_belongs_with_its_counter_and_cannot_be_spent(game):
    game.gm("/set Ember max luck 3")
    game.say("Ann", "/spend 5 max hp", refused="gms-to-set")
    game.gm("/set Ember luck +1", refused="set-not-add")
    assert game.say("Ann", "/spend 1 luck to reroll").one("points_spent").reason == "reroll"
    assert game.sheet("Ember")["counters"] == {"hp": 10, "max hp": 10, "luck": 1, "max luck": 3}


def test_several_items_are_given_at_once(game):
    game.gm("/give Ember a torch, 2 rope")
    assert game.sheet("Ember")["inventory"] == {"rope": 3, "torch": 1}


def test_a_new_name_takes_back_no_old_letter_and_counts_a_post_made_under_it(game):
    game.say("Annie", "/roll 1d6")
    receipt = game.game.act(GmRenamedPlayer(0, "Annie"))
    assert (receipt.learned, "Ember[/b] rolls" in game.send()["thread"]) == ([], True)
