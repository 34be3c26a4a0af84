"""The console and the replay say in words what the command line says by numbers and flags."""

import ast
import re
from pathlib import Path

import pytest

from referee.app import new_game
from referee.app.console_words import without_commands
from referee.app.rule_text import rule_text
from referee.app.rulesets import installed, ruleset
from referee.game.acts import GmDeclaredEnding
from tests.table import Table
from tests.web.visitor import GAME, GM

CODE = re.compile(r"\b[VCMRDW]\d+\b|\b(?:[Ee]ntry|[Ee]vent) \d+|anchored|(?<![\w-])--[a-z]+")
SOURCE = Path(__file__).parents[2] / "referee"


@pytest.mark.parametrize("rules", installed())
def test_every_rule_that_can_be_cited_has_a_title_and_a_text(rules):
    model = Table(new_game.game_file(rules, "Mine", "Sage", [], "UTC", "bbcode"), start=False).game.read()
    page = model.page(model.view("gm"), "plain")
    for number in set(ruleset(rules).citations.values()):
        title, text = rule_text(page, number)
        assert not CODE.search(f"{title} {text}"), number
        assert text.endswith(".")
    assert rule_text(page, "X9").title == "Rule X9"


def test_the_log_and_the_replay_have_no_codes_and_each_rule_is_a_tap_away(day):
    day.table.vote("Ann", "Ben")
    day.table.vote("Cat", "Ben")
    day.game.void(day.game.entry("thread", "2"), why="a slip")
    day.game.act(GmDeclaredEnding((0,)))
    day.table.send()
    for page in (day.gm().get(f"{GM}/log"), day.nobody().get(f"{GAME}/replay")):
        assert CODE.findall(page.text) == []
        assert "Quill voided post #2 from Cat" in page.text
        [vote] = [each for each in page.all("details.ruled") if each.startswith("Ann votes: Ben. Voting")]
        assert vote.endswith("Your latest vote stands.")


def test_no_error_about_a_paste_or_an_undo_tells_the_console_to_use_a_flag():
    files = [*SOURCE.glob("reading/**/*.py"), *SOURCE.glob("game/*.py"), SOURCE / "app/undo.py"]
    nodes = (node for file in files for node in ast.walk(ast.parse(file.read_text("utf-8"))))
    texts = [node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)]
    flagged = [text for text in texts if re.search(r" --[a-z]", text)]
    assert len(flagged) > 10
    assert [text for text in map(without_commands, flagged) if re.search(r" --[a-z]", text)] == []


def test_anyone_can_read_the_rules_in_full_from_the_public_page(day):
    assert "The rules in full" in day.nobody().get(GAME).text
    text = day.nobody().get(f"{GAME}/rules").text
    assert "Superkills C24" in text
    assert "is used up even on a corpse or an ally" in text
