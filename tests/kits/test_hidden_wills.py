"""What a player puts in tags that a forum hides is never published with their will or note."""

import pytest
from msgspec.structs import replace

from referee.audit.files import log_of
from referee.audit.report import audit
from tests.table import only, refusals, table


@pytest.fixture
def game():
    return table("Ann queen, Ben doctor")


@pytest.mark.parametrize(
    ("markup", "will"),
    [
        ("bbcode", "Farewell [hide]swordfish[/hide]"),
        ("bbcode", "[private=Cat]swordfish [b]swordfish[/b][/private] Farewell"),
        ("bbcode", "Farewell [quote][hide]swordfish[/quote] swordfish"),
        ("markdown", "Farewell [hide]swordfish[/hide]"),
        ("text", "Farewell [PRIVATE]swordfish[/PRIVATE]"),
        ("html", 'Farewell <div class="hidebox">swordfish</div>'),
    ],
)
def test_a_will_is_printed_without_its_hidden_part_and_its_writer_is_told(game, markup, will):
    game.game.feed([replace(game.message("inbox", "Ben", f"will: {will}"), markup=markup)])
    assert "left out" in game.send()["Ben"]
    report = game.night("Ann: kill Ben").report
    assert ("Farewell" in report, "swordfish" in report) == (True, False)


def test_so_is_a_note(game):
    result = game.night("Ann: kill Ben\nnote: Boo [hide]swordfish[/hide]")
    assert ("Boo" in result.report, "swordfish" in result.report) == (True, False)
    assert "left out" in result.letters["Ann"]
    assert audit(log_of(game.game.lines())).fault is None


@pytest.mark.parametrize("text", ["will: [hide]swordfish[/hide]", "[private]will: swordfish[/private]"])
def test_a_will_that_is_all_hidden_is_refused_and_the_old_one_stands(game, text):
    game.pm("Ben", "will: Farewell")
    assert "left out" not in game.send()["Ben"]
    assert refusals(game.pm("Ben", text)) == ["text-is-hidden"]
    report = game.night("Ann: kill Ben").report
    assert ("Farewell" in report, "swordfish" in report) == (True, False)


def test_a_hidden_label_does_not_put_a_will_into_a_note_and_the_order_is_still_taken(game):
    result = game.night("Ann: kill Ben\nnote: Boo\n[hide]will:[/hide] swordfish")
    assert (result.removed, "swordfish" in result.report) == (["Ben"], False)


@pytest.mark.parametrize("lead_in", ["heres my", "hiya can i check Dan pls? also my", "check Dan oh and my", "btw"])
def test_a_will_is_taken_after_a_few_words_of_talk(lead_in):
    game = only("Ann cop, Ben townie, Cat townie, Dan goon", ruleset="classic")
    game.pm("Ann", f"{lead_in} will: it was Dan all along")
    assert game.card("Ann").texts == {"will": "it was Dan all along"}
    assert len(game.card("Ann").orders) == ("check" in lead_in)
