"""Who may know a script, and who may spend what."""

import msgspec

from referee.audit.export import public_lines
from referee.kits.tabletop.tools import campaign
from tests.rulesets.mouse_guard.patrol import Patrol, hits, pool

PRIVATE = 'sheets = "private"'


def all_known_to(game, viewer):
    return msgspec.json.encode(game.scene(viewer)).decode()


def test_a_script_is_seen_by_its_own_team_and_the_gm_alone():
    game = Patrol().fight("Ember, Moss vs Owl")
    reply = game.whisper("Ann", "/script feint gear rope, feint, feint")
    assert set(reply.letters) == {"Ann", "Ben", "thread"}
    assert reply.text.startswith("The script of Team Ember is in.")
    assert ["rope" in all_known_to(game, each) for each in ("Ann", "Ben", "gm", "Cat", "everyone")] == [1, 1, 1, 0, 0]
    assert "rope" not in game.say("Ann", "/status").text
    assert "rope" in game.whisper("Ben", "/script").letters["Ben"]
    game.whisper("Cat", "/script", refused="no-team")


def test_players_on_opposite_sides_cannot_read_each_other():
    game = Patrol().fight("Ember vs Moss")
    assert set(game.whisper("Ann", "/script feint gear rope, feint, feint").letters) == {"Ann", "thread"}
    assert game.scene("Ben").conflict.teams["Ember"].script is None
    game.whisper("Ben", "/as Ember /script", refused=["not-yours", "rest-not-done"])


def test_a_script_in_the_thread_is_refused_and_not_repeated():
    game = Patrol().fight()
    assert "feint" not in game.say("Ann", "/scirpt feint, feint, feint", refused="unknown").text
    posts = ("Ann", "/script"), ("Ann", "/secret /script"), ("Ann", "/secret script"), ("Quill", "/secret /script")
    for author, words in posts:
        reply = game.say(author, f"{words} feint, feint, feint", refused="script-in-thread")
        assert "feint" not in reply.text
    assert game.waiting == ("Ember", "Owl")


def test_a_script_from_the_command_line_counts_as_a_pm():
    game = Patrol().fight()
    campaign.give_command(game.game, "/script feint, feint, feint")
    assert "eint" not in game.send()["thread"]
    assert game.waiting == ("Ember",)


def test_actions_that_were_never_reached_stay_secret():
    game = Patrol().fight(Owl=1)
    game.clash("attack, maneuver gear rope, maneuver", "attack, feint, feint", hits(1, 4) + hits(1, 5))
    public = b"".join(line for line in public_lines(game.game.read().history) if b"script_" in line)
    assert b"attack" in public
    assert b"feint" not in public
    assert game.scene("Ann").conflict.teams["Owl"].script is None


def test_no_view_holds_the_cause_of_any_dice():
    game = Patrol(gm="/award Ember fate").fight()
    game.clash("AAA", "AAA", [6, 1, 1, 1, *hits(0, 5)])
    assert "cause" not in all_known_to(game, "Ann")
    assert b'"cause"' not in b"".join(public_lines(game.game.read().history))


def test_the_dice_of_an_action_do_not_depend_on_who_scripts_last_or_when():
    def dice(*order):
        game = Patrol().fight()
        replies = [game.whisper(each, "/script AAA") for each in order]
        return replies[-1].all("pool_rolled")[0].roll.dice

    assert dice("Ann", "Quill") == dice("Quill", "Quill", "Ann")


def spending_for_moss(more=""):
    game = Patrol(more, gm="/set Moss persona 2, fate 1").fight("Moss, Ember vs Owl")
    game.whisper("Quill", "/script feint, defend, feint")
    game.whisper("Ann", "/script attack by Moss gear staff persona 1 fate, defend, attack", [])
    return game


def test_another_players_spends_wait_for_their_word():
    game = spending_for_moss()
    assert (game.waiting, game.scene("Ben").conflict.scripting[0].asks_you) == (("Moss", "Ember"), True)
    game.whisper("Ann", "/agree", refused="nothing-to-agree")
    assert pool(game.whisper("Ben", "/agree")) == 4
    assert game.points("Moss", "persona") == 1


def test_spends_that_no_one_agreed_to_are_left_out_at_the_deadline():
    game = spending_for_moss()
    reply = game.deadline([6, 1, 1])
    assert "not agreed to" in reply.letters["Ben"]
    assert (game.points("Moss", "persona"), game.points("Moss", "fate"), game.waiting) == (2, 1, ("Moss",))


def test_no_one_agrees_to_a_draft_that_they_have_not_seen():
    game = spending_for_moss()
    game.whisper("Ann", "/script 1 attack by Moss persona 2")
    game.whisper("Ben", "/agree /agree 1 /agree 7", refused=["script-changed"] * 3)
    game.whisper("Ben", "/agree 2")
    assert game.points("Moss", "persona") == 0


def test_a_refusal_tells_nothing_of_a_private_sheet():
    game = Patrol(PRIVATE).fight("Ember, Moss vs Owl")
    for helper in ("Moss with healer", "Moss with cook", "Owl"):
        game.say("Ann", f"/test scout ob 1 help {helper}", refused="help-not-offered")
    game.say("Ann", "/recover Moss tired resources", refused="sheet-closed")
    game.whisper("Ann", "/script 2 attack by Moss gear axe persona 3")
    game.whisper("Ben", "/agree", refused="not-on-sheet")
    assert game.scene("Ann").conflict.scripting[0].members[1].gear == ()


def test_the_choices_of_a_private_sheet_go_to_its_player():
    game = Patrol(PRIVATE, gm="/award Ember fate")
    reply = game.say("Ann", "/test scout ob 2", [6, 1, 1])
    assert "/fate" in reply.letters["Ann"]
    assert "/fate" not in reply.text + game.say("Ben", "/status").text


def test_disarming_an_npc_tells_nothing_of_its_sheet_and_a_miss_goes_to_the_gm():
    def disarm(thing):
        game = Patrol(gm="/give Owl talons").fight()
        dice = hits(3, 4) + hits(0, 5 + 9 + 9)
        return game.clash(f"maneuver effect disarm {thing}, attack, attack", "AAA", dice)

    real, unreal = disarm("talons"), disarm("beak")
    assert real.text.replace("talons", "beak") == unreal.text
    assert (len(real.all("gm_alerted")), len(unreal.all("gm_alerted"))) == (0, 1)


def test_the_view_has_all_that_a_form_needs_to_offer_a_script():
    game = Patrol(gm="/award Ember 2 persona").fight("Ember, Moss vs Owl")
    [form] = game.scene("Ann").conflict.scripting
    ember, moss = form.members
    assert (form.team, form.targets, form.rollers) == ("Ember", ("Owl",), ("Ember", "Moss", "Ember"))
    assert (ember.gear, ember.traits, ember.wises) == (("sword", "rope"), {"bold": 1, "keen": 2}, ("owl-wise",))
    assert (ember.persona, ember.yours, moss.yours) == (2, True, False)
    assert game.scene("Cat").conflict.scripting == ()


def test_a_player_cannot_earn_checks_or_marks_out_of_the_gms_sight():
    game = Patrol(PRIVATE)
    game.whisper("Ann", "/test scout ob 0 impede bold", [], refused="needs-a-witness")
    assert "Scout" in game.whisper("Ann", "/secret /test scout ob 0 impede bold").letters["gm"]


def test_what_the_gm_writes_in_private_is_not_posted():
    plans = "/mission a trap /obstacle nature: a trap /twist partial: a trap /muster Owl: a trap"
    assert list(Patrol().whisper("Quill", plans, refused=["in-the-thread"] * 4).letters) == ["gm"]


def test_the_gm_agrees_for_an_npc_and_not_for_the_players_beside_it():
    game = Patrol(gm="/npc Rat: health 3, fighter 3, persona 1 /award Moss persona").fight("Rat, Moss, Ember vs Owl")
    assert "gm" in game.whisper("Ann", "/script attack persona 1, attack persona 1, attack").letters
    game.whisper("Quill", "/as Rat /agree")
    assert [step.agreed for step in game.scene().conflict.teams["Rat"].script] == [True, False, True]


def test_the_gms_status_shows_no_script_until_it_is_asked_for():
    game = Patrol().fight()
    game.whisper("Ann", "/script feint gear rope, feint, feint")
    assert "rope" in game.whisper("Ann", "/status").letters["Ann"]
    assert "rope" not in game.whisper("Quill", "/status").letters["gm"]
    assert "rope" in game.whisper("Quill", "/as Ember /script").letters["gm"]
