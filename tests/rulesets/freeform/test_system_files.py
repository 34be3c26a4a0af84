"""Writing a system file: its formulas, its mistakes, and the ways to start from one."""

import pytest

from referee.errors import RefereeError
from referee.rulesets.freeform.formulas import worked_out
from tests.campaign import Campaign
from tests.test_docs import blocks, commands

START = '[system]\nname = "Mine"\n[system.sheet.stats]\nnames = ["might", "wits"]\n'
ROLL = '[system.rolls.try]\nof = ["stats"]\ndice = "2d6 + {stat}"\n'


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("2 + 3 * 4 - 1", 13),
        ("(Might - 10) / 2", -1),
        ("-might / 2", -5),
        ("fate points + fate_points", 6),
        ("if(might >= 9 and missing == 0, max(1, 2, 3), 7)", 3),
        ("might < 9 or abs(-2) == 2", 1),
        ("might / missing", 0),
        ("999999999 * 999999999 * 999999999", 1_000_000_000),
        ("+".join("1" * 150), 150),
    ],
)
def test_formulas(formula, value):
    assert worked_out(formula, {"might": 9, "fate points": 3}) == value


@pytest.mark.parametrize(
    ("toml", "said"),
    [
        ('[system.derived]\nx = "mihgt + 1"', 'system.derived.x: "mihgt" is no number .* Did you mean "might"'),
        ('[system.derived]\nx = "y"\ny = "x"', 'derived.x: "y" is no number'),
        ('[system.derived]\nmight = "might"\nx = "might"', 'Write "stats.might" or "derived.might"'),
        ("[system.derived]\nx = \"__import__('os')\"", "derived.x: there is no function"),
        ('[system.derived]\nx = "9 ** 9"', r'has "\*" where it needs a number'),
        ('[system.derived]\nx = "1d6 + might"', "A formula rolls nothing"),
        ('[system.derived]\nx = "might * 1.5"', "Numbers are whole"),
        ('[system.derived]\nx = "might / 0"', "divides by zero"),
        ('[system.derived]\nx = "(might"', r'ends where it needs a sign or a "\)"'),
        (f'[system.derived]\nx = "{"(" * 11}1{")" * 11}"', "at most 10 deep"),
        (f'[system.derived]\nx = "{"1+" * 150}1"', "at most 300 characters"),
        ('[system.derived]\nx = "count(6)"', "only in a band"),
        ("[system.derived]\nx = 1.5", "expected a whole number, or a formula"),
        ("least = 3\nmost = 2", "sheet.stats.most: expected 3 to"),
        ('aliases = { m = "mite" }', 'aliases.m: this system has no entry "mite"'),
        ('[system.sheet.notes]\nkind = "text"', 'sheet.notes: every sheet has a use for "notes"'),
        ("[system.pools]\nwits = {}", 'system.pools: "wits" is in sheet.stats too'),
        ("[system.pools]\nhp = { max = 3 }", "pools.hp.max: there is no such setting"),
        ('[system.rolls.roll]\ndice = "1d6"', 'rolls.roll: "/roll" is a command already'),
        ('[system.rolls."go on"]\ndice = "1d6"', "one word"),
        ('[system.rolls.try]\ndice = "2d6 + might"', r"try.dice: .* goes in braces, as in \"1d20 \+ \{might\}"),
        ('[system.rolls.try]\ndice = "2d6 + {stat}"', 'try.dice: "stat" is no number'),
        ('[system.rolls.try]\ndice = "1d20 >= 10"', "leave the comparison out"),
        (f'{ROLL}bands = {{ "6-" = "a", "6-9" = "b" }}', 'bands.6-9: this overlaps "6-"'),
        (f'{ROLL}bands = {{ "6-" = "a", "10+" = "b" }}', "nothing holds 7"),
        (f'{ROLL}bands = {{ "6-" = {{ says = "a", changes = {{ xp = 1 }} }} }}', 'changes.xp: .* no pool "xp"'),
        (f'{ROLL}bands = {{ "6-" = "now /retire Ember" }}', "a slash before a word"),
        (f'{ROLL}[system.conditions]\nsick = {{ gives = "disadvantage" }}', "sick.gives: this would change nothing"),
        (f'{ROLL}[system.conditions]\nsick = {{ on = ["tyr"] }}', 'sick.on: .* Did you mean "try"'),
    ],
)
def test_a_mistake_names_its_key_and_its_cure(toml, said):
    with pytest.raises(RefereeError, match=said):
        Campaign(more=START + toml)


def test_an_example_that_is_no_legal_character_is_a_mistake():
    with pytest.raises(RefereeError, match=r'system\.example: .* Did you mean "wits"'):
        Campaign(more=START.replace('"Mine"', '"Mine"\nexample = "Ash: wist 2"'))


def test_only_freeform_takes_a_system():
    with pytest.raises(RefereeError, match='set ruleset = "freeform"'):
        Campaign("pony-d20", more=START)


def test_a_campaign_with_no_system_stores_and_answers_what_it_did():
    game = Campaign()
    assert list(game.game.settings.setup) == ["sheets", "absent", "house_rules"]
    assert '"/mark' not in game.gm("/help").text


def test_a_named_roll_can_be_the_default_for_the_absent():
    game = Campaign(more=f'absent = "/try wits"\n{START}{ROLL}')
    game.say("Ann", "/create Ash: wits 2")
    game.gm("/round")
    assert game.deadline([3, 3]).one("named_roll_made").roll.total == 8


def test_the_gms_words_are_never_markup_or_a_template():
    game = Campaign(more=f'{START}{ROLL}bands = {{ "2+" = "[url]{{{{ 7 * 7 }}}}" }}')
    game.say("Ann", "/create Ash: wits 2")
    game.post("Ann", "/try wits")
    posted = game.send()["thread"]
    assert "7 * 7" in posted
    assert "[url]" not in posted


def test_the_manuals_system_plays_as_it_says():
    game = Campaign(more="\n".join(blocks("how-to/own-systems.md", "toml")))
    game.say("Ann", "/create Moth: nerve 2, wits 1")
    assert "the dark closes in" in game.say("Ann", "/delve nerve", [1, 1]).text
    assert game.say("Ann", "/delve nerve flare", [3, 4]).one("named_roll_made").roll.total == 10
    assert (game.sheet("Moth")["counters"]["oil"], game.sheet("Moth")["defences"]) == (0, {"dodge": 11, "resolve": 4})


def test_the_manuals_first_game_can_be_played_as_it_is_written(cli):
    for command in commands(blocks("how-to/own-systems.md", "sh")[0]):
        cli(*command)
    board = cli("view", "--json").json["board"]
    assert (board["clocks"][0]["filled"], board["characters"]["Vesper"]["sheet"]["counters"]["stress"]) == (1, 2)


def test_a_game_keeps_the_rules_that_it_started_with(cli, tmp_path):
    (tmp_path / "mine.toml").write_text(START + ROLL)
    cli("new", "--system", "mine.toml", "--gm", "Quill", "--players", "Ann")
    cli("start", "game.toml")
    for name in ("mine.toml", "game.toml"):
        (tmp_path / name).unlink()
    cli("post", "Ann", "/create Ash: wits 2 /try wits")
    assert "rolls try (wits)" in str(cli("outbox", "--json").json)
