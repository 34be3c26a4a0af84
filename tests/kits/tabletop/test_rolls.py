"""Dice in posts."""

import pytest
from msgspec.structs import replace

from referee.app import RefereeError, campaign
from referee.dice.draws import commitment
from tests.campaign import Campaign, Reply, party


def faces(reply):
    return [[die.face for die in event.roll.dice] for event in reply.all("dice_rolled")]


def test_each_roll_of_a_post_is_answered_with_every_die(game):
    reply = game.say("Ann", "I leap. /roll 1d20+6 dex save\n[roll]4d6kh3[/roll]", dice=[11, 5, 1, 4, 3])
    assert reply.text.splitlines() == [
        "Ember rolls “dex save”: 1d20 (11) + 6 = 17",
        "Ember rolls: 4d6kh3 (5, 1 dropped, 4, 3) = 12",
    ]


def test_a_player_with_no_character_and_the_gm_can_roll(game):
    assert game.say("Cat", "/r 1d6", dice=[4]).text == "Cat rolls: 1d6 (4) = 4"
    assert game.gm("/roll 1d6", dice=[2]).text == "Quill rolls: 1d6 (2) = 2"


def test_a_roll_can_use_the_sheet(game):
    assert game.say("Ben", "/roll 1d20+{Stealth}+{might}", dice=[10]).one("dice_rolled").roll.total == 12
    assert 'Did you mean "might"?' in game.say("Ben", "/roll 1d20+{mihgt}", refused="unknown").text


def test_a_check_adds_the_stat_and_must_reach_the_target(game):
    assert game.say("Ann", "/check stealth+2 vs 15", dice=[10]).text.endswith("= 15 against 15: success.")
    assert game.say("Ann", "/check Stealth vs 15 - 1: in 2 hops", dice=[12]).text.endswith("= 14 against 15: failure.")


def test_a_check_can_roll_under_the_stat():
    game = party('[house_rules]\ncheck = "d%"\nstats = "roll-under"')
    assert [game.say("Ann", "/check stealth +40", dice=[face]).one("stat_checked").passed for face in (43, 44)] == [
        True,
        False,
    ]


def test_an_edit_never_rerolls(game):
    post = game.message("thread", "Ann", "/roll 1d1000")
    game.game.feed([post])
    game.send()
    edited = Reply(game.game.feed([replace(post, text="/roll 1d1000+500")]), game.send())
    assert (edited.events, edited.letters) == ([], {})
    assert "edited" in [matter.kind for matter in game.game.inbox()]


def test_dice_depend_on_the_post_and_not_on_its_words_or_on_other_rolls():
    plain, busy = party(), party()
    plain.say("Ben", "Just talk.")
    busy.say("Ben", "/roll 9d1000")
    first = faces(plain.say("Ann", "/roll 3d1000 /roll 3d1000"))
    assert first == faces(busy.say("Ann", "Other words. /roll 3d1000+7 luck\n/roll 3d1000kh1"))
    assert first[0] != first[1]


def test_a_bad_command_is_refused_and_the_others_are_done(game):
    reply = game.say("Ann", "/roll 1d20+\n/roll 1d6", dice=[3], refused="bad-dice")
    assert reply.text.startswith('Ann: "/roll 1d20+" was not done.')
    assert faces(reply) == [[3]]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("/roll 1000000d6", "bad-dice"),
        ("/roll 1d1e1", "bad-dice"),
        (f"/roll {'(' * 200}1{')' * 200}", "bad-dice"),
        ("/roll 1d6\n" * 51, "too-many-commands"),
        ("/roll 1000d6\n" * 5, "too-many-dice"),
        (f"/roll {'1+' * 50_000}1", "text-too-long"),
        ("/roll", "missing"),
        ("/rol 1d6", "unknown"),
    ],
    ids=lambda value: value[:20],
)
def test_absurd_input_is_refused(game, text, reason):
    game.say("Ann", text, refused=reason)


@pytest.mark.parametrize("text", ["/secret 1d20 listen", "/gmroll 1d20 listen", "/secret /roll 1d20 listen"])
def test_a_hidden_roll_reaches_only_the_gm(game, text):
    reply = game.say("Ann", f"{text}\n/roll 1d6", dice=[17, 2])
    assert set(reply.letters) == {"thread", "gm"}
    assert "1d20 (17)" in reply.letters["gm"]
    assert reply.text == "Ann rolls in secret. The result has gone to Quill.\nEmber rolls: 1d6 (2) = 2"
    totals = {each: [line.event.roll.total for line in campaign.rolls(game.game.desk(), each)] for each in ("gm", 0)}
    assert totals == {"gm": [17, 2], 0: [2]}


def test_a_roll_by_pm_is_answered_by_pm(game):
    assert set(game.whisper("Ann", "/roll 1d20").letters) == {"Ann"}
    assert set(game.whisper("Quill", "/roll 1d20").letters) == {"gm"}


def test_a_slip_of_the_gms_is_answered_in_private(game):
    game.whisper("Quill", "/npc Dragon: hp 90")
    reply = game.gm("/damage Dragn 5", refused="unknown")
    assert set(reply.letters) == {"gm"}


@pytest.mark.parametrize("whom", ["Ann", "Ember", "#3"])
def test_the_gm_corrects_a_modifier_from_the_thread_with_the_same_dice(game, whom, tmp_path):
    [first] = game.say("Ann", "/spend luck\n/check stealth vs 2000").all("stat_checked")
    reply = game.gm(f"/correct {whom} /check stealth +2000 vs 2000")
    second = reply.one("stat_checked")
    assert (second.roll.dice, second.roll.total, second.passed) == (first.roll.dice, first.roll.total + 2000, True)
    assert "Please disregard" in reply.text
    assert game.sheet("Ember")["counters"]["luck"] == 1
    assert game.audited(tmp_path).doubts == []


def test_a_correction_must_say_which_of_several_rolls(game):
    before = faces(game.say("Ann", "/roll 1d1000 /roll 1d1000"))
    game.gm("/correct Ann /roll 1d1000+1", refused="which-command")
    game.gm("/correct Ben /roll 1d1000+1", refused="nothing-to-correct")
    for modifier in (1, 2):
        reply = game.gm(f"/correct Ann 2 /roll 1d1000+{modifier}")
        assert [each.roll.total for each in reply.all("dice_rolled")] == [before[0][0], before[1][0] + modifier]


def test_a_roll_from_a_form_or_the_command_line_can_be_corrected_too(game):
    game.game.submit(0, "/roll 1d1000")
    campaign.give_command(game.game, "/roll 1d1000")
    before = [line.event.roll.total for line in campaign.rolls(game.game.desk(), "everyone")]
    game.gm("/correct Ann /roll 1d1000+5\n/correct me /roll 1d1000+7")
    after = campaign.rolls(game.game.desk(), "everyone")
    assert [line.event.roll.total for line in after] == [before[0] + 5, before[1] + 7]
    assert {(line.on_gms_word, line.cause) for line in after} == {(True, "")}


def test_voiding_a_post_leaves_later_dice_as_they_fell(game):
    game.say("Ann", "/roll 3d1000")
    later = faces(game.say("Ben", "/roll 3d1000"))
    assert faces(Reply(game.game.void(game.game.entry("thread", "3"), anyway=True), {})) == later


def test_a_chapters_secret_checks_its_own_dice_and_not_the_next_ones(cli):
    game = Campaign()
    promised = game.game.view().chapter.commitment
    game.say("Ann", "/roll 3d1000")
    closed = game.gm("/chapter Two").one("chapter_closed")
    game.say("Ann", "/roll 3d1000")
    assert commitment(closed.secret) == promised
    checks = [
        cli("roll", "3d1000", "--json", "--secret", closed.secret, "--cause", line.cause).json["total"]
        == line.event.roll.total
        for line in campaign.rolls(game.game.desk(), "everyone")
    ]
    assert checks == [True, False]


def test_a_chapter_whose_secret_is_out_cannot_be_opened_again(game):
    game.gm("/chapter")
    with pytest.raises(RefereeError, match="never rerolls"):
        game.game.void(game.game.entry("thread", "3"), anyway=True)


def test_a_players_words_in_a_letter_that_the_gm_posts_are_never_done(game):
    game.post("Ann", "/help /xp Ember 999")
    game.post("Ann", "/roll 1d6 [b]bold[/b] [url=x]y[/url] @everyone")
    for letter in game.game.outbox():
        assert "@everyone" not in letter.text
        assert game.post("Quill", letter.text).steps[0][1:] == []
    assert game.gm(f"{letter.text}\n/xp Ember 5").one("xp_awarded").now == 5
