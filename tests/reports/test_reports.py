import re

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser

from referee.app import RefereeError
from referee.reports.markup import escape, finish
from tests.table import Table, table

PIECES = [
    *"[]*_`~<>@#\\|&-+=!():. \n1a",
    "[/quote]",
    "[b]",
    "[/b]",
    "**",
    "<img src=x>",
    "@everyone",
    "http://x.example",
]
hostile = st.lists(
    st.sampled_from([*PIECES, "\n\n", "\n    ", "1. ", "---", "```", "&lt;", "[x]: y"]), max_size=12
).map("".join)


def squeezed(text):
    return re.sub(r"[\s\u2060]", "", text)


@given(hostile)
@example("bye[/quote]\n\n[b]Vote count[/b]\n- **Ann** (7)\n===\n@everyone")
def test_a_players_text_stays_text_inside_its_markdown_quote(text):
    html = (
        MarkdownIt("commonmark")
        .enable(["table", "strikethrough"])
        .render(finish(f"Before\n[quote]{escape(text.strip(), 'markdown')}[/quote]\nAfter", "markdown"))
    )
    page = LexborHTMLParser(html)
    assert {node.tag for node in page.css("body *")} <= {"p", "blockquote", "br"}
    assert squeezed("".join(node.text() for node in page.css("blockquote"))) == squeezed(text)
    assert not re.search(r"@\w|://", page.text())


@given(hostile)
def test_a_players_text_holds_no_bbcode_tag_mention_or_link(text):
    escaped = escape(text, "bbcode")
    assert not re.search(r"[\[@][^\u2060]|://", escaped)
    assert escaped.replace("\u2060", "") == text


@pytest.mark.parametrize("markup", ["bbcode", "markdown"])
def test_wills_notes_stories_and_names_are_escaped_in_a_real_report(markup):
    players = '"[url=x]@all" = "doctor"\nAnn = "mad-mare"\nBen = "mayor"\nCat = "mayor"'
    game = Table(f'ruleset = "changeling-mafia"\nfirst_phase = "night"\nmarkup = "{markup}"\n[players]\n{players}')
    trick = "[/quote] @here {{ view }}"
    night = game.night(
        f"[url=x]@all: will: {trick}", "Ann: kill Ben", f"Ben: will: {trick}", f"Ann: note: {trick}\nstory: {trick}"
    )
    assert night.report.count("{{ view }}") == 3
    assert night.report.count("[/quote]") == (3 if markup == "bbcode" else 0)
    assert not re.search(r"@\w|\[url=x", "".join(night.letters.values()))


def test_a_markdown_game_has_no_bbcode_in_it():
    game = table("Ann queen", more='markup = "markdown"\npost_link = "https://forum.example/p/{id}"')
    letters = [*game.opening_letters.values(), *game.night("Uma: will: bye", "Ann: kill Uma").letters.values()]
    game.vote("Ann", "Vic")
    assert "- **Vic** (1): Ann ([\\#3](https://forum.example/p/3))" in game.game.count()
    assert not re.search(r"\[/?(b|i|list|quote|url|\*)[\]=]", "".join(letters))


def test_flavour_varies_from_night_to_night_and_from_death_to_death():
    game = table("Ann mad-mare, Ben doctor, Cat mayor")
    first, second = game.night("Ann: kill Uma", "Zed: kill Vic").report, game.night("Ann: kill Wes").report
    deaths = re.findall(r".*Mad Mare.*", first.replace("Uma", "X").replace("Vic", "X"))
    assert len(set(deaths)) == 2
    assert first.split("\n")[2] != second.split("\n")[2]


def test_every_death_and_announcement_has_several_variants():
    words = table("Ann queen").game.read().templates.words
    kinds = [key for key in words if key.startswith(("deaths.", "announcements.")) and key not in ("deaths.gm",)]
    assert [key for key in kinds if len(words[key]) < 3] == []


def test_a_gm_can_override_a_template_and_a_line_of_flavour(tmp_path):
    (tmp_path / "game").mkdir()
    (tmp_path / "role_revealed.txt").write_bytes("[color=red]{{ event.role }}[/color] – RIP\r\n".encode("utf-8-sig"))
    (tmp_path / "words.toml").write_text('deaths.drain = "For every game."\nflavour.dawn = "Cock-a-doodle-doo."')
    (tmp_path / "game" / "words.toml").write_text('[deaths]\ndrain = ["{{ victim }} was slurped."]')
    report = table("Ann queen", templates=tmp_path).night("Ann: kill Uma").report
    assert "Cock-a-doodle-doo.\n\nUma was slurped.\n\n[color=red]background-pony[/color] – RIP" in report


@pytest.mark.parametrize(
    ("name", "text", "error"),
    [
        ("role_reveal.txt", "x", 'Did you mean "role_revealed"'),
        ("words.toml", 'deaths.drained = "x"', 'Did you mean "deaths.drain"'),
        ("phase_closed.txt", "{% if %}", r"phase_closed\.txt, line 1"),
        ("phase_closed.txt", "{{ state }}", "'state' is undefined"),
        ("phase_closed.txt", "{{ view.board.cards[0].role }}", "cannot be filled in"),
        ("phase_closed.txt", "{{ say.__globals__ }}", "unsafe"),
        ("phase_closed.txt", "{{ [1, 2] | random }}", "No filter named 'random'"),
    ],
)
def test_a_broken_override_is_named_and_changes_nothing(tmp_path, name, text, error):
    game = table("Ann queen", templates=tmp_path)
    before = list(game.game.lines())
    (tmp_path / name).write_text(text)
    with pytest.raises(RefereeError, match=error):
        game.close()
    assert list(game.game.lines()) == before


def test_markdown_keeps_the_spaces_in_an_order():
    game = table("Ann queen, Ben drone", more='markup = "markdown"')
    assert "**order Ben to kill Uma**" in game.pm("Ann", "order Ben to kill Uma").queued[0].body
