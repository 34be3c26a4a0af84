import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.forums import Refused, split
from referee.reading.markup import read_spans

WORDS = st.lists(st.sampled_from(["vote", "Ann", "🦄", "x" * 30, "\n", "\n\n"]), min_size=1, max_size=12).map(" ".join)
TAGS = [("[b]", "[/b]"), ('[quote="Ann Lee, post: 3"]', "[/quote]"), ("[url=https://a.example/b]", "[/url]")]
BBCODE = st.recursive(
    WORDS,
    lambda inner: st.one_of(
        st.tuples(st.sampled_from(TAGS), inner).map(lambda pair: pair[1].join(pair[0])),
        st.lists(inner, min_size=2, max_size=5).map(" ".join),
    ),
    max_leaves=10,
)


def look(text, markup):
    return [(char, span.style) for span in read_spans(text, markup) for char in span.text if not char.isspace()]


@given(BBCODE, st.integers(300, 500))
def test_the_parts_fit_and_show_what_the_whole_would(text, limit):
    text = " ".join([text] * 4)
    parts = split(text, limit)
    assert max(map(len, parts)) <= limit
    assert [each for part in parts for each in look(part, "bbcode")] == look(text, "bbcode")


def test_a_text_that_fits_is_left_alone():
    assert split("[b]Day 1[/b]\n\nIt begins.", 24) == ["[b]Day 1[/b]\n\nIt begins."]


def test_a_paragraph_break_is_preferred_unless_it_wastes_half_the_post():
    assert split("one two three\n\nfour five\nsix seven", 25) == ["one two three", "four five\nsix seven"]
    assert split("one\n\ntwo three four five\nsix seven", 25) == ["one\n\ntwo three four five", "six seven"]


@pytest.mark.parametrize(
    "block",
    [
        "[quote=Ann]one two\n\nthree four[/quote]",
        "[list]\n[*]one two\n[*]three four\n[/list]",
        "[b]one two three four five six[/b]",
        "> one two\n>\n> three four five six",
        "- one two\n- three four\n- five six",
        "1. one two\n2. three four\n   five six",
        "**one two three four five six**",
        "[one two three](https://a.example/b)",
        "```\none two\n\nthree four five\n```",
    ],
)
def test_a_block_that_fits_in_a_post_is_never_cut(block):
    assert split(f"The count so far:\n{block}", 42) == ["The count so far:", block]


def test_a_list_longer_than_a_post_is_closed_and_opened_again_between_items():
    items = [f"[*]Player number {n}" for n in range(30)]
    parts = split("\n".join(["[list]", *items, "[/list]"]), 200)
    assert all(re.fullmatch(r"\[list\](\n\[\*\]Player number \d+)+\n?\[/list\]", part) for part in parts)
    assert re.findall(r"\[\*\][\w ]+", "".join(parts)) == items


def test_a_markdown_quote_longer_than_a_post_stays_quoted():
    text = "> " + "my last will " * 40
    assert [each for part in split(text, 100) for each in look(part, "markdown")] == look(text, "markdown")


def test_one_long_word_is_cut_but_not_inside_an_escape():
    assert split("\\*" * 10, 9) == ["\\*" * 4, "\\*" * 4, "\\*" * 2]


@pytest.mark.parametrize(
    ("text", "limit"), [("[quote]" * 9000 + "x" + "[/quote]" * 9000, 60_000), ("one two", 0)], ids=["nested", "no room"]
)
def test_what_cannot_be_cut_is_refused(text, limit):
    with pytest.raises(Refused, match="cannot be cut"):
        split(text, limit)
