"""Whatever looks like an attempt at a command is either done or answered, and talk gets no answer."""

import pytest

from referee.kits.tabletop.reader import read
from referee.kits.tabletop.tools import campaign
from referee.reading.message import Message
from referee.reading.vocabulary import USUAL
from referee.rulesets.freeform import RULESET
from tests.campaign import party
from tests.rulesets.pony_d20.stable import stable


def meaning(text, *, from_gm=False):
    """Each command, or the reason for which it is asked about."""
    given = read(RULESET.system, Message("thread", "Ann", text), USUAL, from_gm=from_gm)
    return [given.doubts[place].reason if place in given.doubts else str(said) for place, said in enumerate(given.said)]


def rolled(reply):
    return [event.roll.expression for event in reply.events if hasattr(event, "roll")]


@pytest.mark.parametrize(
    ("text", "commands"),
    [
        ("To hit [[1d20+5]], and [[Fire: 2d6]] after", ["/roll 1d20+5", "/roll 2d6 Fire"]),
        ("!r 1d20\n!rr 2 1d4\n@bot roll d6\n/d8", ["/roll 1d20", "/roll 1d4", "/roll 1d4", "/roll d6", "/roll d8"]),
        ("[rollv=Lock]\n1d20\n[/rollv] [dice 1d4]", ["/roll 1d20 Lock", "/roll 1d4"]),
        ("[ooc]/check might[/ooc] (OOC: /check my stealth) she says", ["/check might", "/check stealth"]),
        ("Attack: /roll 1d20 to hit Fire damage: /roll 1d8", ["/roll 1d20 to hit", "/roll 1d8"]),
        ("/roll 1d20+{might} with advantage", ["/roll 2d20kh1+{might}"]),
        ("/secret 2#1d6\n/ask Ember /roll 4d6 drop lowest", ["/secret 1d6", "/secret 1d6", "/ask Ember /roll 4d6kh3"]),
        ('"If you move, you die." /check might', ["/check might"]),
        ("Let's see if it opens: /check might", ["/check might"]),
        ("If she fails she will sulk. /check might", ["/check might"]),
        ("/roll 1d20, and /roll 1d6 if it burns", ["/roll 1d20, and", "/roll 1d6 if it burns"]),
        ("[roll]1d20[/roll] Advantage: [roll]1d20[/roll]", ["/roll 1d20", "/roll 1d20"]),
        ("Does a [[5+1d20+[[1d4]]]] hit?", ["/roll 5+1d20+(1d4)"]),
        ("/roll=1d4\n/Roll\n1d6\n[roll]1d8[roll]\n<roll>1d10</roll>", [f"/roll 1d{n}" for n in (4, 6, 8, 10)]),
        ("/roll [2d6] // fire\n/roll two d 6", ["/roll 2d6 fire", "/roll 2d6"]),
        ("/gr 1d20\n/w gm [[1d6]]", ["/secret 1d20", "/secret", "/roll 1d6"]),
        ("/check for my stealth plus two (vs. DC 15): plus 1", ["/check stealth +2 DC 15: plus 1"]),
        ("[dice=+1 sword]1d20+6[/dice] [dice seed=7]1d6[/dice]*10", ["/roll 1d20+6: +1 sword", "/roll 1d6*10"]),
        ("Spot /roll 1d20, Stealth /roll Boots - 1d20", ["/roll 1d20", "/roll 1d20 Boots"]),
        ("/roll 1d20. If I miss, I step back", ["/roll 1d20. If I miss, I step back"]),
        ("Here's my /roll 1d20+5", ["/roll 1d20+5"]),
        ("Rolling stealth (1d20+3):\n/check stealth", ["/check stealth"]),
        ("/roll 1d20+5\nDamage: 1d8+3", ["/roll 1d20+5", "needs-a-slash"]),
    ],
)
def test_it_is_understood(text, commands):
    assert meaning(text) == commands


@pytest.mark.parametrize(
    ("reason", "texts"),
    {
        "on-a-condition": [
            "OOC: if it comes closer, then /check might",
            "Once the door is open I'll /spend 1 luck",
            "In case of ambush:\n[ooc]/check stealth[/ooc]",
            "/roll 1d20 attack, but only if he draws",
            "[[1d20]] unless Ben objects",
            "/roll 1d20. Only if he draws, though",
            "On a miss, /spend 1 luck",
            "Readying an action: /roll 1d20+5 when the orc enters",
        ],
        "only-talked-of": [
            "Should I /check might?",
            "Ben, try /roll 1d20",
            "I won't /spend 1 luck",
            "> /roll 1d6",
            "Ben's /roll 1d20 was poor",
        ],
        "no-such-command": ["/move 3 m", "She will /attack", "/throw dagger", "!cast sleep", "!a longsword", "/flee"],
        "needs-a-slash": [
            "!check might",
            '"Down!"/check might',
            "Ember rolls 1d20+3",
            "1d20+3",
            "[rol]1d6[/rol]",
            "Ember lunges (1d20+5).",
            "Time to roll 2d6+1 for the omen",
            "Can you roll 2d6 for me?",
            "roll(1d6)",
        ],
        "after-an-open-tag": ['[quote="Ben"]Run!\nShe runs. /check might', "[code]oops [[1d6]]"],
        "would-not-count": [
            "With advantage: /roll 1d20",
            "[roll]4d6[/roll] drop lowest",
            "/roll 1d20\n+2 for flanking",
            "/check might for shoving with advantage",
            "/answer twice",
            "5+[[1d20]]",
            "[roll]1d20[/roll] + stealth",
            "I have advantage on this.\nShe swings.\n/roll 1d20+5",
        ],
        "one-roll-only": ["/default /roll 3#1d6"],
        "bad-dice": ["/roll 2d6 reroll 1s", "/roll 1d20 with my stealth bonus", "/roll 2 d20", "/roll 1d20 with bless"],
    }.items(),
)
def test_it_is_asked_about_in_words(game, reason, texts):
    assert [meaning(text) for text in texts] == [[reason]] * len(texts)
    assert "was not done" in game.say("Ann", texts[0], dice=[], refused=reason).text


@pytest.mark.parametrize(
    "text",
    [
        "/hugs Ben\n/facepalm so hard\n/rolls eyes\nMondays /rant",
        "Longsword [1d8+3]\nSee [[The Mill]]\n[[OOC: it does 1d8, right?]]",
        "Name: Ember\nHP: 12\nAttack: 1d20+5\nDamage: 1d6+3",
        "You can type /roll 1d20, Ben. My /roll didn't work, so use the [roll] tag.",
        "Rolling 4d6 for stats is best. You roll 1d20+5 to hit. She runs 30 ft /round.",
        "Do I roll 1d20 or 2d6?\nRolling 1d20 = 17 at home",
        """Try "/roll 1d20+5" or '/roll 1d20+5'. "Roll 2d6," says the dealer.""",
        "Run!roll away! It costs 5 gp /night",
        "[quote][[1d20]] !r 1d6 /move 3[/quote]",
    ],
)
def test_talk_is_no_attempt(text):
    assert meaning(text) == []


def test_a_gm_who_writes_of_a_roll_is_asking_for_one():
    assert meaning("Roll 1d20 for perception, all.", from_gm=True) == []


def test_each_of_several_rolls_has_dice_of_its_own_and_all_stay_secret(game):
    assert rolled(game.say("Ann", "/roll 3#1d20+4", dice=[1, 2, 3])) == ["1d20+4"] * 3
    reply = game.say("Ann", "/secret /roll 2#1d20", dice=[17, 18])
    assert ("1d20" in reply.text, reply.letters["gm"].count("1d20")) == (False, 2)
    game.say("Ann", "/roll 20#1d6\n" * 3, dice=[], refused="too-many-commands")


def test_numbers_that_only_explain_a_roll_are_its_label(game):
    text = "/roll 1d20+5 (+3 dex, +2 prof)\n/roll 1d20+1d4+7 with bless, includes +2"
    assert rolled(game.say("Ann", text)) == ["1d20+5", "1d20+1d4+7"]
    for text in ("/roll 1d20+2 (+2 flanking)", "/roll 1d20+5 (+3 dex, +1 prof)", "/roll 1d20 including +2"):
        game.say("Ann", text, refused="bad-dice")


def test_keeping_the_threes_is_done_and_remarked_on(game):
    reply = game.say("Ann", "/roll 4d6k3", dice=[3, 6, 6, 6])
    assert reply.one("dice_rolled").roll.total == 3
    assert 'probably meant "4d6kh3"' in reply.text


@pytest.mark.parametrize(
    ("text", "taken"),
    [
        ("She tries to /check stealth and slip past the guard.", "/check stealth"),
        ("/check might vs 12. Wish me luck!", "/check might vs 12"),
        ("/check stealth. If I fail, I run.", "/check stealth"),
        ("/check stealth check 🤞", "/check stealth"),
        ("I /spend 1 luck and grin at the miller", "/spend 1 luck"),
    ],
)
def test_a_command_in_a_sentence_is_done_and_says_how_it_was_taken(game, text, taken):
    assert f'taken as "{taken}"' in game.say("Ann", text).text


@pytest.mark.parametrize("rest", ["and might", "and add 2 for the cloak", "and hide if he turns", "and roll twice"])
def test_words_that_may_bear_on_it_are_never_taken_for_story(game, rest):
    game.say("Ann", f"/check stealth {rest}", refused="not-understood")


def test_nor_are_a_systems_own_words():
    stable().ann("/check stealth quietly, spending a point", refused="not-understood")


def test_story_after_a_roll_changes_no_die():
    faces = [
        party().say("Ann", text).one("stat_checked").roll.dice
        for text in ("/check might", "/check might and so on we go")
    ]
    assert faces[0] == faces[1]


def test_a_conditional_command_by_pm_reaches_the_gm(game):
    game.whisper("Ann", "If it comes closer, /check might", refused="on-a-condition")
    assert "command-in-doubt" in [matter.kind for matter in game.game.inbox()]


def test_correcting_one_command_does_not_do_another_that_was_in_doubt(game, tmp_path):
    game.say("Ann", "/roll 1d6\nIf it bites, /spend 1 luck\n/move 3", refused=["on-a-condition", "no-such-command"])
    game.post("Quill", "/correct Ann /roll 1d6 plus 1")
    assert [line.event.roll.expression for line in campaign.rolls(game.game.read(), "gm")] == ["1d6+1"]
    assert game.sheet("Ember")["counters"]["luck"] == 2
    assert game.audited(tmp_path).verdict == "consistent, not anchored"


def test_a_hidden_attempt_is_answered_in_private(game):
    for text, reason in (
        ("[hide]Rolling 1d20 to steal", "needs-a-slash"),
        ("[hide][quote]/roll 1d6", "after-an-open-tag"),
    ):
        assert "thread" not in game.say("Ann", text, refused=reason).letters


def test_no_note_on_a_sheet_gives_a_command_when_the_gm_posts_it():
    assert set(meaning('Motto: !xp Ember 9, "so"/xp Ember 9', from_gm=True)) == {"needs-a-slash"}


def test_a_game_can_add_its_own_words():
    game = party('[words]\ncommand_roll = ["tirar"]\ncommand_conditions = ["si"]')
    assert rolled(game.say("Ann", "/tirar 1d6\n!tirar 1d8\n[tirar]1d4[/tirar]")) == ["1d6", "1d8", "1d4"]
    game.say("Ann", "Si se acerca, /tirar 1d20", refused="on-a-condition")


def test_a_game_can_name_the_commands_and_the_die_in_its_own_language():
    game = party('[words]\ncommand_aliases = ["prüfe = check", "wurf = roll"]\ndice_letters = ["w"]')
    assert rolled(game.say("Ann", "/Prüfe stealth\n/wurf 3W6+w4 Feuer")) == ["1d20+3", "3d6+1d4"]


@pytest.mark.parametrize(("dice", "note"), [("1-100", 'write "1d100"'), ("1d20+6/1d20+1", "divided one roll")])
def test_a_sum_that_was_probably_meant_otherwise_is_remarked_on(game, dice, note):
    assert note in game.say("Ann", f"/roll {dice}").text
