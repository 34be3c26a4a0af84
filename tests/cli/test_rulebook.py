"""Every rule that a log can cite can be looked up by its number."""

import pytest

from referee.app.rulesets import ruleset

VOTING = {"V": 15}
NUMBERED = {
    "changeling-mafia": {"C": 46, **VOTING},
    "classic": {"M": 9, "N": 17, **VOTING},
    "royal-wedding": {"R": 13, **VOTING},
    "mouse-guard": {"M": 26},
    "pony-d20": {"D": 26},
    "wasteland-d100": {"W": 27},
}


@pytest.mark.parametrize("name", NUMBERED)
def test_a_rulebook_has_every_number_in_order_and_all_that_can_be_cited(cli, name):
    rules = cli("rulebook", name, "--json").json
    numbers = [rule["number"] for rule in rules]
    assert numbers == [f"{letter}{n}" for letter, last in NUMBERED[name].items() for n in range(1, last + 1)]
    assert set(ruleset(name).citations.values()) <= set(numbers)
    assert [text for rule in rules for text in rule["paragraphs"] if not text.endswith((".", '."'))] == []


def test_one_rule_is_given_with_its_finer_points_and_in_its_own_ruleset(cli):
    said = " ".join(cli("rulebook", "classic", "m4").out.split())
    assert said.startswith("M4 Blocks and swaps An action that could change another")
    assert "Xylthixlm" in said
    assert "M5" not in said
    assert cli("rulebook", "mouse-guard", "M4").out.startswith("M4 Before rolling\n")


@pytest.mark.parametrize(
    ("words", "error"),
    [
        (["classic", "W12"], '"classic" has no rule W12'),
        (["freeform"], '"freeform" has no numbered rules'),
        (["clasic"], 'Did you mean "classic"?'),
    ],
)
def test_what_is_not_there_is_refused_by_name(cli, words, error):
    assert error in cli("rulebook", *words, fails=True).err
