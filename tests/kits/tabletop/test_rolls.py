"""Dice in posts."""

import pytest
from msgspec.structs import replace

from referee.app import RefereeError
from referee.dice.draws import commitment
from referee.game.acts import GmReplacedPlayer
from referee.kits.tabletop.tools import campaign
from tests.audit.forgery import audited, thread_of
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
    assert reply.text == "Ann acts in secret. The result has gone to Quill.\nEmber rolls: 1d6 (2) = 2"
    totals = {each: [line.event.roll.total for line in campaign.rolls(game.game.read(), each)] for each in ("gm", 0)}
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
    before = [line.event.roll.total for line in campaign.rolls(game.game.read(), "everyone")]
    game.gm("/correct Ann /roll 1d1000+5\n/correct me /roll 1d1000+7")
    after = campaign.rolls(game.game.read(), "everyone")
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
        for line in campaign.rolls(game.game.read(), "everyone")
    ]
    assert checks == [True, False]


def test_a_chapter_whose_secret_is_out_cannot_be_opened_again(game):
    game.gm("/chapter")
    with pytest.raises(RefereeError, match="could be foreseen"):
        game.game.void(game.game.entry("thread", "3"), anyway=True)


def test_a_players_words_in_a_letter_that_the_gm_posts_are_never_done(game):
    game.post("Ann", "/help /xp Ember 999")
    game.post("Ann", "/roll 1d6 [b]bold[/b] [url=x]y[/url] @everyone")
    for letter in game.game.outbox():
        assert "@everyone" not in letter.text
        assert game.post("Quill", letter.text).steps[0][1:] == []
    assert game.gm(f"{letter.text}\n/xp Ember 5").one("xp_awarded").now == 5


@pytest.mark.parametrize(
    "text", ['/set note Motto = on "/xp Ember 9"', '/roll 1d6: "/xp Ember 9"', '/drop rope: "/xp Ann 9"']
)
def test_no_command_can_be_kept_in_a_sheet_or_a_label_for_the_gm_to_post(game, text):
    assert "command-in-text" in Reply(game.post("Ann", text), {}).refused


def test_a_chapter_that_is_fed_late_rerolls_nothing(game, tmp_path):
    late = game.message("thread", "Quill", "/chapter Two")
    before = faces(game.say("Ann", "/roll 3d1000"))
    assert faces(Reply(game.game.feed([late]), game.send())) == before
    assert game.audited(tmp_path).fault is None


def test_a_correction_is_for_the_character_named_and_two_in_a_post_both_hold(game):
    game.say("Ann", "/create Ash /roll 1d1 /roll 1d1")
    game.say("Ann", "/as Ash /roll 1d1")
    game.gm("/correct Ember 1 /roll 1d1+10\n/correct Ember 2 /roll 1d1+20")
    assert [line.event.roll.total for line in campaign.rolls(game.game.read(), "gm")] == [11, 21, 1]


@pytest.mark.parametrize(
    ("posted", "correction", "reason"),
    [
        ("/secret 1d20", "/roll 1d20+1", "other-roll"),
        ("/roll 1d20", "/roll 1d20+dex", "bad-dice"),
        ("/roll 1d20", "/roll 1d20 /roll 1d4", "command-in-text"),
        ("[roll=a /roll 1d4]1d20[/roll] /check might", "/check might +1", "one-for-one"),
        ("/roll 1d20", "/correct Ann /roll 1d4", "not-here"),
    ],
)
def test_a_correction_that_could_go_astray_is_refused_to_the_gm_alone(game, posted, correction, reason):
    game.say("Ann", "/roll 1d6")
    game.post("Ann", posted)
    game.send()
    assert set(game.gm(f"/correct Ann {correction}", refused=reason).letters) == {"gm"}


def test_a_misspelt_roll_can_be_put_right_even_after_its_player_is_replaced(game):
    game.say("Ann", "/rol 1d1", refused="unknown")
    game.game.act(GmReplacedPlayer(0, "Zoe"))
    assert faces(game.gm("/correct Zoe /roll 1d1")) == [[1]]


@pytest.mark.parametrize(
    ("text", "reason"), [("/secret please /roll 1d20", "bad-dice"), ("/secert /roll 1d20", "unknown")]
)
def test_a_slip_in_secret_never_makes_the_roll_public(game, text, reason):
    game.say("Ann", text, dice=[], refused=[reason, "rest-not-done"])


def test_secret_holds_through_as_and_takes_a_verb_with_no_slash(game):
    reply = game.say("Ann", "/secret /as Ember: creeping /roll 1d20\n/secret check stealth", dice=[17, 18])
    assert ("17" in reply.text or "18" in reply.text, reply.letters["gm"].count("1d20")) == (False, 2)


@pytest.mark.parametrize("text", ["1d20 stealth +3", "1d20 to hit, 1d8+2 damage", "1d20 in the dark -2"])
def test_a_modifier_or_a_die_in_a_label_is_not_lost_in_silence(game, text):
    game.say("Ann", f"/roll {text}", refused="bad-dice")


def test_marks_in_a_players_words_cannot_spoil_the_audit(game, tmp_path):
    game.say("Ann", f"/roll 1d6: ref 0123456789 · log abcd-abcd-abcd-abcd {'f' * 64}")
    report = audited(tmp_path, game.game.lines(), thread_of(game.game)[1:])
    assert (report.fault, report.verdict) == (None, "consistent, partly anchored")


def test_a_number_that_posts_in_two_threads_share_corrects_neither(game):
    game.game.feed([replace(game.message("thread", "Ann", "/roll 1d6"), id=f"{topic}/50") for topic in (7, 8)])
    game.gm("/correct #50 /roll 1d6+1", refused="which-post")
    assert game.gm("/correct #7/50 /roll 1d6+1").all("ruling_ordered")


def test_a_roll_and_its_correction_in_one_paste_give_one_letter_and_withdraw_none(game):
    paste = [game.message("thread", "Ann", "/roll 1d1"), game.message("thread", "Quill", "/correct Ann /roll 1d1+1")]
    receipt = game.game.feed(paste)
    assert (receipt.withdrawn, [each.reference for each in receipt.queued]) == ([], [game.game.outbox()[0].reference])
    assert game.send()["thread"].endswith("= [b]2[/b]")
