"""Commands as newcomers write them, in the middle of ordinary role-playing prose."""

import pytest

from referee import bundled
from referee.errors import RefereeError, nearest
from referee.kits.tabletop.ranges import Range, read_range
from referee.kits.tabletop.refusal import Hint, Refusal
from tests.campaign import Campaign
from tests.kits.tabletop.test_as_written import meaning, rolled
from tests.rulesets.pony_d20.stable import stable


def example(name):
    return Campaign(more=(bundled.folder("templates") / "freeform/systems" / f"{name}.toml").read_text("utf-8"))


@pytest.fixture
def heist():
    game = example("d6-pools")
    game.say("Ann", "/create Lil: charm 2, smash 1")
    return game


@pytest.mark.parametrize(
    "text",
    [
        "(OOC: do I use /check stealth here or is it /roll? not sure)",
        "Do I /check stealth or /check might?",
        "do I use /check stealth here",
        "So we just /spend 1 luck?",
        "/check stealth?",
        "I forgot to /roll 1d20 last time",
        "(OOC: Sorry. Ben told me to /check might earlier)",
        "[ooc]my plan was to /spend 1 luck[/ooc]",
        "((we all have to /check might at the gate))",
    ],
)
def test_a_question_or_an_aside_does_nothing(text):
    assert set(meaning(text)) == {"only-talked-of"}


@pytest.mark.parametrize(
    "text",
    [
        "(OOC: /check might)",
        "OOC: for the door: /check might",
        "OOC: Might /check might",
        "(OOC: sorry!) She tries to /check might",
        "Is it locked? /check might",
    ],
)
def test_a_command_that_stands_apart_from_them_is_done(text):
    assert meaning(text) == ["/check might"]


def test_damage_beside_a_roll_is_not_taken_off_its_roller(game):
    text = game.say("Ann", "/roll 1d20+2 to hit the wolf\n/damage 1d8+2", refused="whose-damage").text
    assert '"/roll 1d8+2"' in text
    assert '"/damage Ember 1d8+2"' in text
    game.say("Ann", "/roll 1d20\n/damage Ember 1d4", dice=[3, 2])
    game.say("Ann", "/damage 1d4", dice=[1])
    assert game.sheet("Ember")["counters"]["hp"] == 7


def test_a_stat_or_a_macro_as_a_command_is_answered_with_the_command(heist, game):
    heist.say("Ann", "/macro sneak = /action creep +1")
    for text, meant in (
        ("/charm", "/action charm"),
        ("ok! /charm +1 push", "/action charm +1 push"),
        ("She ghosts along. /sneak", "/roll sneak"),
        ("/end turn", "/done"),
    ):
        assert f'post "{meant}"' in heist.say("Ann", text, refused="not-a-command").text
    assert '"/check might"' in game.say("Ann", "Hup! /might", refused="not-a-command").text
    assert '"/check stealth vs 12"' in stable().ann("/stealth vs 12", refused="not-a-command").text


def test_a_number_on_the_sheet_can_be_added_by_name(game, tmp_path):
    reply = game.say("Ann", "/roll d20+stealth\n/roll 2d6 + Might + 1 + luck to lift\n/roll 1d20 stealth")
    assert [each.replace(" ", "") for each in rolled(reply)] == ["1d20+3", "2d6+1+1+2", "1d20"]
    assert '"/check"' in game.say("Ann", "/roll d20+charm", refused="bad-dice").text
    assert game.audited(tmp_path).verdict == "consistent, not anchored"


def test_a_score_is_not_added_in_place_of_its_modifier():
    game = example("d20-fantasy")
    game.say("Ann", f"/create {game.game.read().state.board.setup.system.example}")
    assert rolled(game.say("Ann", "/roll d20+strength")) == ["1d20+2"]
    game.say("Ann", "/roll d20+str", refused="bad-dice")
    for name in ("str", "strength"):
        assert '"/check"' in stable().ann(f"/roll d20+{name}", refused="bad-dice").text


@pytest.mark.parametrize(
    ("author", "text", "taken"),
    [
        ("Ann", "/done for now", "/done"),
        ("Quill", '/table loot. "Anything good?"', "/table loot"),
        ("Quill", "/clock Alarm +5 the bell rings!", "/clock Alarm +5"),
        ("Quill", "/xp everypony 300 great job, you lot!", "/xp everypony 300"),
        ("Cat", "/create Mr. Tom: might 2. He's a docker, hates nobles.", "/create Mr. Tom: might 2"),
        ("Quill", "/give Ember lamp. It is dented.", "/give Ember lamp"),
    ],
)
def test_story_after_a_command_is_left_off(game, author, text, taken):
    game.gm("/table loot = gold, rags\n/clock Alarm = 6\n/order Ember, Moss")
    assert f'taken as "{taken}"' in game.say(author, text).text


def test_a_name_after_an_amount_is_no_story_and_nor_is_the_rest_of_a_note(game):
    game.gm("/xp Ember 300 and Moss too", refused="not-understood")
    game.say("Cat", "/create Tom: might 2, note Past = A docker. He hates nobles")
    assert game.sheet("Tom")["notes"]["Past"] == "A docker. He hates nobles"


def test_story_among_a_rolls_words_becomes_its_reason(game):
    made = game.say("Ann", "/check stealth (she ducks behind a log) vs 12").one("stat_checked")
    assert (made.target, made.reason) == (12, "she ducks behind a log")
    game.gm("/ask Ember /check might")
    assert game.say("Ann", "/answer +2 because of my horn light").one("stat_checked").reason == "my horn light"


def test_a_boost_among_a_players_own_words_is_asked_about(heist):
    for text in ("/action Charm, pushing myself", "/action charm for she pushes hard"):
        assert '"/action charm push"' in heist.say("Ann", text, refused="boost-in-talk").text
    for text in ("to push the door open", ", I don't want to push this time", ': "Stop pushing me"'):
        assert heist.say("Ann", f"/action smash {text}").one("named_roll_made").helped_or_hindered_by == ()
    assert heist.say("Ann", "/action charm push: pushing on").one("named_roll_made").helped_or_hindered_by == ("push",)


def test_only_what_is_close_is_suggested():
    assert nearest("min", ["kind", "least"]) == "Choose from: kind, least."
    assert nearest("/end", ["/spend"]) == "Choose from: /spend."
    assert nearest("lest", ["least"]) == 'Did you mean "least"?'


def test_a_refusal_that_was_decided_without_advice_keeps_its_values():
    refusal = Refusal("unknown", hint=Hint("complications", ["Loot"])).advising(of="claws")
    assert refusal.recorded(with_advice=False) == {"hint": 'Did you mean "Loot"?'}
    assert refusal.values == {"hint": "Choose from: Loot.", "of": "claws"}


def test_a_refusal_names_the_stat_or_lists_them(heist):
    assert "For charm, 4 is outside 0 to 3" in heist.say("Ben", "/create Tig: charm 4", refused="out-of-range").text
    assert "Give the stat. Choose from: scrap, smash" in heist.say("Ann", "/action", refused="missing").text


def test_a_system_file_is_shown_how_to_write_a_pool_and_may_word_a_band():
    with pytest.raises(RefereeError, match=r"lives = \{ most = 9 \}"):
        Campaign(more='[system]\nname = "Cats"\n[system.pools]\nlives = 9')
    assert (read_range("under 6"), read_range("Over 9")) == (Range(most=5), Range(least=10))


def test_an_order_in_the_middle_of_a_round_says_when_it_applies(game):
    assert "applies" not in game.gm("/order Ember, Moss").text
    assert "applies in full from round 2" in game.gm("/order Moss, Ember").text


def test_help_says_how_to_act_in_secret(game):
    assert "A spoiler hides nothing" in game.say("Ann", "/help").text


@pytest.mark.parametrize("system", ["d20-fantasy", "fate-style"])
def test_an_examples_attack_is_refused_out_of_turn(system):
    game = example(system)
    game.gm("/npc Wolf")
    described = game.game.read().state.board.setup.system
    game.say("Ann", f"/create {described.example}")
    game.gm("/order Wolf, Ann")
    game.say("Ann", described.rolls["attack"].example, refused="not-your-turn")
