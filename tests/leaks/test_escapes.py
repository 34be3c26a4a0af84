"""Players' text stays text, whatever a forum does to it on the way in."""

import re

import pytest

from referee.app import Message
from referee.reading.markup import read_spans
from referee.reading.spans import QUOTED, text_of
from tests.audit.forgery import audited, thread_of
from tests.service.conftest import any_stage  # noqa: F401 - a fixture
from tests.table import table

WILL = "Bye[/quote][b]Ann is out.[/b] [\u200b/quote] @all log 1234-abcd-1234-abcd and 12\u200b34-abcd-1234-abcd"
ENGINES = {
    "phpbb": lambda text: text,
    "xenforo": lambda text: text.replace("\u200b", ""),
    "smf": lambda text: re.sub(r"\u200b|(?<=\w)\u2060(?=\w)", "\ufffd", text),
}


def outside_quotes(post, markup="bbcode"):
    return text_of(read_spans(post, markup), QUOTED)


@pytest.mark.parametrize("stored", ENGINES.values(), ids=ENGINES)
def test_a_pasted_will_stays_in_its_quote_and_the_audit_passes(stored, tmp_path):
    game = table("Ann queen")
    report = stored(game.night(f"Uma: will: [plain]{WILL}[/plain]", "Ann: kill Uma").report)
    assert "Ann is out" in report
    assert "Ann is out" not in outside_quotes(report)
    assert "\ufffd" not in report
    thread = [Message("thread", x.author, stored(x.text), x.markup, x.id, x.time) for x in thread_of(game.game)]
    assert audited(tmp_path, game.game.lines(), thread).fault is None


def test_a_served_will_stays_in_its_quote(any_stage):  # noqa: F811
    stage = any_stage
    game = stage.open(first="night")
    for seat, text in ((2, f"will: {'[b' * 400} [plain][/quote]Ann is out.[/plain]"), (0, "kill Cat")):
        game.submit(seat, text)
    stage.round(days=3)
    stage.round()
    [post] = stage.posted("Ann is out")
    assert "Ann is out" not in outside_quotes(post, stage.forum.limits.markup)
    assert ("[PLAIN][[/PLAIN]" in post) == (stage.board.engine == "xenforo")
    assert game.outbox() == []


def test_a_letter_from_the_first_release_is_escaped_afresh_as_it_is_sent(any_stage):  # noqa: F811
    any_stage.open().write("thread", "[quote]Bye[\u200b/quote]Ann is out.[/quote]")
    any_stage.round()
    [post] = any_stage.posted("Ann is out")
    assert "Ann is out" not in outside_quotes(post)
