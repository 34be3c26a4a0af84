"""The ruleset as a whole: its rules are all tested and worded."""

import re
from pathlib import Path

from referee.app.demo import play
from referee.log.record import event_types
from referee.reports.template_loader import TemplateLoader
from referee.rulesets.wasteland_d100 import RULESET


def test_every_numbered_rule_has_a_test():
    here, rules = Path(__file__).parent, set(range(1, 28))
    tests = "".join(path.read_text("utf-8") for path in here.glob("test_*.py"))
    assert set(map(int, re.findall(r"^def test_w(\d+)_", tests, re.MULTILINE))) == rules


def test_every_citation_is_of_a_real_outcome_or_refusal():
    words = TemplateLoader(RULESET.templates).words
    unknown = {point for point in RULESET.citations if point not in event_types() and f"refusals.{point}" not in words}
    assert unknown == {"attribute", "save", "degrees", "lucky-band", "fumble-band", "luck-limit"}  # kinds of roll


def test_the_demo_in_markdown_has_no_bbcode_left():
    letters = [each.text for each in play("markdown", ruleset="wasteland-d100") if not each.author]
    assert any("**success**" in text for text in letters)
    assert [text for text in letters if re.search(r"\[/?(b|i|list|\*)\]", text)] == []
