"""What a forum hides, what follows /secret, and what is typed in a PM, reaches no public letter, event or view."""

import re

import msgspec
import pytest

from referee.game.outcomes import Outcome
from referee.kits.tabletop.running import listed
from referee.kits.tabletop.tools import campaign
from referee.reading.message import Message
from referee.reading.passages import passages
from tests.campaign import party
from tests.rulesets.mouse_guard.patrol import Patrol
from tests.rulesets.pony_d20.stable import stable, with_moss
from tests.rulesets.wasteland_d100 import wasteland

WORD = "zanzibar"


def public(game):
    events = [
        record.event for record in game.log if record.audience == "everyone" and isinstance(record.event, Outcome)
    ]
    letters = [each.queued.body for each in game.game.read().outbox.letters.values() if each.to == "thread"]
    return msgspec.json.encode([events, letters, game.game.view("everyone")]).decode().lower()


def test_a_hidden_roll_goes_to_its_author_and_the_gm_alone(game):
    reply = game.say(
        "Ann", "/roll 1d6 wave [private=Quill]I pocket it. /check stealth for Flint's gem[/private]", [2, 9]
    )
    assert "wave" in reply.text
    assert "stealth" not in reply.text.lower()
    assert "secret" not in reply.text
    assert set(reply.letters) == {"thread", "Ann", "gm"}
    assert all("Flint" in reply.letters[to] for to in ("Ann", "gm"))
    assert [len(campaign.rolls(game.game.read(), viewer)) for viewer in ("everyone", 1, 0, "gm")] == [1, 1, 2, 2]


def test_an_npc_made_in_hidden_text_is_unseen(game):
    assert set(game.gm("Night falls. [hide]/npc Assassin: hp 30[/hide]").letters) == {"gm"}
    assert "assassin" not in public(game)


@pytest.mark.parametrize(
    ("text", "markup"),
    [
        ("open [hide]shut", "bbcode"),
        ("open [center][hide]a[/center] shut[/hide]", "bbcode"),
        ("open [hide][hide]a[/hide] shut[/hide]", "bbcode"),
        ("open [hide][spoiler]shut[/spoiler][/hide]", "bbcode"),
        ("[code][hide][/code] open [pm=Quill]shut[/pm]", "bbcode"),
        ("open\n\n- [private]a\n\nshut[/private]", "markdown"),
        ("[pm](https://example.com) open\n> a\n[hide]\nshut\n[/hide]", "markdown"),
        ('open <div class="bbCodeBlock--hide">shut</div>', "html"),
        ("[private]shut[/private] open", "text"),
        ("[private]shut[/private] open", "bare"),
    ],
)
def test_hidden_text_is_found_however_it_is_marked(text, markup):
    found = passages(Message("thread", "Ann", text, markup))
    assert [(word, each.hidden) for word in ("open", "shut") for each in found if word in each.text] == [
        ("open", False),
        ("shut", True),
    ]


@pytest.mark.parametrize("form", ["[hide]{}[/hide]", "/secret {}"])
def test_an_open_sheet_changes_without_the_reason(game, form):
    reply = game.say("Ann", form.format(f"/spend 1 luck for {WORD}"))
    assert "Ember spends 1 luck (2 → 1)" in reply.text
    assert WORD not in public(game)


@pytest.mark.parametrize(("author", "command"), [("Ann", "/spend 1 luck"), ("Quill", "/damage Ember 1")])
def test_a_pm_changes_an_open_sheet_without_the_reason(game, author, command):
    assert "Ember" in game.whisper(author, f"{command} for {WORD}").text
    assert WORD not in public(game)


@pytest.mark.parametrize(
    ("author", "command"), [("Ann", f"/set note Plan = go to {WORD}"), ("Quill", f"/give Ember ring of {WORD}")]
)
def test_a_pm_whose_own_words_would_be_posted_is_refused_in_private(game, author, command):
    assert "thread" not in game.whisper(author, command, refused="would-post-a-pm").letters


@pytest.mark.parametrize(
    ("author", "command", "told"),
    [
        ("Ann", "/retire Ember", "Ember"),
        ("Quill", "/order Moss Thornback, Ember", "Moss Thornback"),
        ("Quill", "/initiative 1d20", "1d20"),
        ("Quill", "/session The Mill", "The Mill"),
        ("Cat", "/create Flint: hp 3", "Flint"),
    ],
)
def test_a_pm_may_post_the_games_own_names_and_what_is_meant_for_the_table(game, author, command, told):
    assert told in game.whisper(author, command).text


def test_a_private_sheet_keeps_its_own_players_reason_and_takes_new_entries():
    game = party('sheets = "private"')
    reply = game.say("Ann", f"[hide]/spend 1 luck for {WORD} /set note Plan = run[/hide]")
    assert WORD in reply.letters["Ann"]
    assert WORD not in game.gm(f"[hide]/damage Ember 1 for {WORD}[/hide]").letters["Ann"]


@pytest.mark.parametrize(
    ("author", "command", "reason"),
    [
        ("Cat", f"/create {WORD}: hp 3", "would-tell-everyone"),
        ("Ann", f"/set note Plan = {WORD}", "would-tell-everyone"),
        ("Ann", f"/default /roll 1d6 {WORD}", "would-tell-everyone"),
        ("Ann", "/retire Ember", "would-tell-everyone"),
        ("Ann", f"/roll 1d0 {WORD}", "bad-dice"),
        ("Ann", f"/check {WORD}", "unknown"),
        ("Quill", f"/give Ember {WORD}", "would-tell-everyone"),
        ("Quill", f"/session Orders of {WORD}", "would-tell-everyone"),
        ("Quill", f"/session default {WORD}", "would-tell-everyone"),
        ("Quill", "/initiative 1d20", "would-tell-everyone"),
        ("Quill", f"/ask everyone /roll 1d6 {WORD}", "ask-in-public"),
    ],
)
@pytest.mark.parametrize("form", ["[hide]{}", "/secret {}"])
def test_a_refusal_is_private(game, form, author, command, reason):
    assert "thread" not in game.say(author, form.format(command), refused=reason).letters


def test_too_many_hidden_commands_are_refused_in_private(game):
    assert set(game.say("Ann", "[hide]" + "/roll 1d6 " * 51, refused="too-many-commands").letters) == {"Ann"}


def test_a_hidden_roll_answers_no_request(game):
    game.gm("/ask everyone /check stealth")
    reply = game.say("Ann", "[hide]/check stealth /answer[/hide]", refused="answer-in-public")
    assert "thread" not in reply.letters
    assert game.game.view().board.request.waiting == ("Ember", "Moss Thornback")


def test_what_is_done_for_the_character_of_a_hidden_as_is_hidden(game):
    reply = game.gm("[hide]/as Ember[/hide] /roll 1d6 one\n/as Moss /roll 1d6 two")
    assert ("Ember" in reply.text, "Moss" in reply.text) == (False, True)


def test_a_correction_or_a_ruling_keeps_it_hidden(game, tmp_path):
    game.say("Ann", f"/check might [hide]/roll 1d6 {WORD}[/hide]")
    entry = game.game.read().state.board.heard[-1].input
    assert "1d6" not in game.gm("/correct Ann /check might +1").text
    assert "harbour" in game.gm("[hide]/correct Ann /roll 1d6+2 harbour[/hide]").letters["Ann"]
    assert "harbour" in game.whisper("Quill", "/correct Ann /roll 1d6+3 harbour").letters["Ann"]
    game.gm(f"[hide]/correct Ann /check might for {WORD}[/hide]", refused="would-tell-everyone")
    game.game.rule(entry, f"/roll 1d8 {WORD}", anyway=True)
    assert WORD in game.send()["Ann"]
    assert not re.search(f"{WORD}|harbour", public(game))
    assert game.audited(tmp_path).verdict == "consistent, not anchored"


def test_a_hidden_test_in_mouse_guard_is_rolled_and_marks_no_open_sheet():
    game = Patrol()
    before = game.sheet("Ember")
    assert set(game.say("Ann", "[hide]/test scout ob 2[/hide]").letters) == {"Ann", "gm"}
    assert game.sheet("Ember") == before
    game.say("Ann", f"[hide]/test {WORD} ob 2 using will[/hide]", refused="would-tell-everyone")


def test_a_reason_that_the_rules_give_is_posted_for_a_pm_and_is_not_missed_for_a_hidden_command():
    game = Patrol()
    game.gm("/turn /turn /turn")
    assert "earns 1 Fate for" in game.whisper("Quill", "/reward Ember belief").text
    assert "earns 1 Persona (" in game.gm("[hide]/reward Ember goal[/hide]").text


def test_a_hidden_fumble_in_the_wasteland_marks_no_open_sheet():
    reply = wasteland.party().say("Ann", "[hide]/attack Raider with Pistol[/hide]", [100, 100])
    assert reply.one("mishap_withheld").character == "Ember"
    assert "Raider" not in reply.text


def pony():
    game = with_moss(stable())
    game.gm("/npc Timberwolf: hp 20, reflex 14")
    return game


@pytest.mark.slow
@pytest.mark.parametrize("make", [party, pony, wasteland.party, Patrol])
def test_no_command_of_any_system_tells_a_hidden_word(make):
    game = make()
    model = game.game.read()
    page = model.page(model.view("gm"), "plain")
    examples = [page.line(f"commands.{each.verb}.example") for each in listed(model.rules.system)]
    forms = ("{0} for {1}", "{0} {1}", "{2} {1}", "{0}: {1}")
    for example in examples:
        hidden = "\n".join(form.format(example, WORD, example.rpartition(" ")[0] or example) for form in forms)
        game.post("Ann", f"[hide]{hidden}[/hide]")
        game.post("Quill", f"[hide]{hidden}[/hide]")
    game.post("Quill", "/report /status /sheet Moss /session")
    assert WORD not in public(game)
