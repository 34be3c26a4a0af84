"""The ruleset as a whole: its rules are all tested and worded, and no run of commands breaks it."""

import random
import re
from pathlib import Path

import pytest

from referee.app.demo import play
from referee.kits.tabletop.events import SheetChange
from referee.log.record import event_types
from referee.reports.shelf import Shelf
from referee.rulesets.wasteland_d100 import RULESET
from tests.rulesets.wasteland_d100.wasteland import party

WHO = ["Ember", "Moss", "Raider", "Rat", "Ghost"]
ROLLS = ["sneak", "guns +10%", "per easy", "will moderate", "40 2 degrees", "medicine or int simple", "agi easy jump"]
LENGTHS = ["1 round", "10 minutes", "1 hour", "3 hours", "8 hours", "2 days"]
ENTRIES = [
    *("agi 0", "agi 7", "luck 0", "luck 60", "fumble faces 50", "mana 0", "int 2", "dt 2", "dr 50", "hp 9", "hp none"),
    *("sats = 1 ap", "bonus Odd = -50% mana", "bonus Odd none", "immobile", "immobile none", "knocked out none"),
    *("weapon Pistol none", "skill guns none", "pegasus", "max mana 3", "max ap none", "caster none", "friend Moss 4"),
]
FOR_PLAYERS = [
    *("/check {roll}", "/check {roll}", "/save {roll}", "/attack {who}", "/attack {who} with {roll} 1 ap", "/answer"),
    *(
        "/walk 2",
        "/canter 4",
        "/run 20 hooves",
        "/crouch 1 ap",
        "/tumble",
        "/stand 0 ap",
        "/unjam 1 ap",
        "/sats",
        "/sats off",
    ),
    *(
        "/task digging 9 ap",
        "/work quarters",
        "/work halves 2 ap",
        "/resume {roll}",
        "/abandon",
        "/done",
        "/hint {who}",
    ),
    *(
        "/knack Dig minor renew",
        "/knack Dig off",
        "/cast Light 1 ap",
        "/cast Bolt 9 mana",
        "/echoes",
        "/rescue",
        "/sheet",
    ),
    *("/rest", "/sleep 3", "/wake", "/wake", "/status", "/attributes", "/secret /check {roll}", "/default /walk 1"),
]
FOR_THE_GM = [
    *(
        "/time {length}",
        "/time {length}",
        "/set {who} {entry}",
        "/set {who} {entry}",
        "/mishap {who}",
        "/next",
        "/stop",
    ),
    *("/mishap {who} {face}", "/stray {who} at Moss", "/stray {who} none", "/order Ember, Rat, Moss", "/round"),
    *("/injure {who} knocked out {length}", "/injure {who} sprain -1 ap {length}", "/recover {who} knocked out"),
    *("/ease {who} sprain -2", "/interrupt {who}", "/task {who} aid 8 ap heals Moss 10", "/deed {who} saving"),
    *("/mixture {who} x2 {length}", "/award {who} 3 mana", "/recharge {who} {length}", "/heal {who} 9", "/report"),
    *(
        "/ask everyone /check {roll}",
        "/group everyone /save {roll}",
        "/hint {who} {roll}",
        "/correct Ann /check {roll}",
    ),
]
NONSENSE = [
    "+",
    "-5%",
    "99999999999",
    "or",
    "for",
    ":",
    "with",
    '"',
    "0 ap",
    "beside",
    "\u017fec",
    "1e9",
    "[b]",
    "{str}",
    "Rat",
]


def test_every_numbered_rule_has_a_test_and_a_row_in_the_manual():
    here, rules = Path(__file__).parent, set(range(1, 28))
    tests = "".join(path.read_text("utf-8") for path in here.glob("test_*.py"))
    assert set(map(int, re.findall(r"^def test_w(\d+)_", tests, re.MULTILINE))) == rules
    manual = (here.parents[2] / "docs" / "wasteland-d100.md").read_text("utf-8")
    assert set(map(int, re.findall(r"^\| W(\d+) ", manual, re.MULTILINE))) == rules


def test_every_citation_is_of_a_real_outcome_or_refusal():
    words = Shelf(RULESET.templates).words
    unknown = {point for point in RULESET.citations if point not in event_types() and f"refusals.{point}" not in words}
    assert unknown == {"attribute", "save", "degrees", "lucky-band", "fumble-band", "luck-limit"}  # kinds of roll


def test_the_demo_in_markdown_has_no_bbcode_left():
    letters = [each.text for each in play("markdown", ruleset="wasteland-d100") if not each.author]
    assert any("**success**" in text for text in letters)
    assert [text for text in letters if re.search(r"\[/?(b|i|list|\*)\]", text)] == []


def command(chance, is_gm):
    acts = is_gm and chance.random() < 0.3
    text = chance.choice(FOR_THE_GM if is_gm and not acts else FOR_PLAYERS)
    kinds = {"who": WHO, "roll": ROLLS, "length": LENGTHS, "entry": ENTRIES, "face": range(1, 31)}
    words = text.format(**{name: chance.choice(options) for name, options in kinds.items()}).split()
    if chance.random() < 0.2:
        words.insert(chance.randint(1, len(words)), chance.choice(NONSENSE))
    return f"/as {chance.choice(WHO)}\n" * acts + " ".join(words)


@pytest.mark.parametrize(
    ("seed", "rules", "more"), [(1, "", ""), (2, 'armour = "percent"', 'sheets = "private"\nmarkup = "markdown"')]
)
def test_no_run_of_commands_breaks_a_campaign(seed, rules, more, tmp_path):
    chance, game = random.Random(seed), party(rules, more)
    game.gm("/npc Rat")
    game.whisper("Quill", "/npc Ghost: hp 5, mana 6, agi 3")
    for _ in range(300):
        author = chance.choice(["Ann", "Ben", "Quill", "Quill"])
        text = command(chance, author == "Quill")
        (game.pm if chance.random() < 0.15 else game.post)(author, text)
        if game.game.view().phase.deadline and chance.random() < 0.1:
            game.close()
        for to, letter in game.send().items():
            assert to == "gm" or "Ghost" not in letter or (author != "Quill" and "Ghost" in text), letter
        for character in game.game.view("gm").board.characters.values():
            counters = character.sheet.get("counters", {})
            for pool in ("ap", "mana", "friendship"):
                held = counters.get(pool, 0)
                assert 0 <= held <= counters.get(f"max {pool}", held), text
    assert len({record.topic for record in game.log if isinstance(record.event, SheetChange)}) > 5
    report = game.audited(tmp_path)
    assert (report.verdict, report.doubts) == ("consistent, not anchored", [])
