from html import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser

from referee.reading.markup import read_spans
from referee.reading.spans import BOLD, CODE, QUOTED, SILENT, SPOILER, STRUCK, VOTE_TAG, text_of


def styled(text, markup, style):
    return "".join(span.text for span in read_spans(text, markup) if span.style & style).strip()


@pytest.mark.parametrize(
    ("markup", "text", "style"),
    [
        ("bbcode", "[B]in[/b]", BOLD),
        ("bbcode", "[b:1a2b3c4d]in[/b:1a2b3c4d]", BOLD),
        ("bbcode", "[b][color=#f00][size=150]in[/size][/color][/b]", BOLD),
        ("bbcode", "[quote=Ann post_id=3 time=1798167162 user_id=59]in[/quote]", QUOTED),
        ("bbcode", '[QUOTE="Ann, post: 27, member: 17"]in[/QUOTE]', QUOTED),
        ("bbcode", "[quote='[GM] Ann' pid='3' dateline='17']in[/quote]", QUOTED),
        ("bbcode", "[quote=O'Neil]in[/quote]", QUOTED),
        ("bbcode", "[quote=[x]Ann]in[/quote]", QUOTED),
        ("bbcode", "[quote][quote]in[/quote][/quote]", QUOTED),
        ("bbcode", "[strike]in[/strike]", STRUCK),
        ("bbcode", "[CODE=python]in[/CODE]", CODE),
        ("bbcode", "[ICODE]in[/ICODE]", CODE),
        ("bbcode", '[SPOILER="Case"]in[/SPOILER]', SPOILER),
        ("bbcode", "[ISPOILER]in[/ISPOILER]", SPOILER),
        ("markdown", "**in**", BOLD),
        ("markdown", "__in__", BOLD),
        ("markdown", "[b]in[/b]", BOLD),
        ("markdown", "<b>in</b>", BOLD),
        ("markdown", "~~in~~", STRUCK),
        ("markdown", "`in`", CODE),
        ("markdown", "\n```\nin\n```\n", CODE),
        ("markdown", "\n> in\n\n", QUOTED),
        ("markdown", '\n[quote="_ann_, post:3, topic:12, full:true"]\nin\n[/quote]\n', QUOTED),
        ("markdown", "\n[quote]\n> in\n[/quote]\n", QUOTED),
        ("markdown", "\n[quote]\n- in\n[/quote]\n", QUOTED),
        ("markdown", "[quote=ann]\n\nin[/quote]", QUOTED),
        ("markdown", "[spoiler]in[/spoiler]", SPOILER),
        ("markdown", '\n[details="Case"]\nin\n[/details]\n', SPOILER),
        ("html", '<strong class="text-strong">in</strong>', BOLD),
        ("html", '<span class="noboldsig">in</span>', BOLD),
        ("html", '<span style="font-weight: bold;" class="mycode_b">in</span>', BOLD),
        ("html", "<SPAN STYLE='font-weight:700'>in</SPAN>", BOLD),
        ("html", '<span class="bbvote" title="a > b">in</span>', VOTE_TAG),
        ("html", '<span style="text-decoration: line-through">in</span>', STRUCK),
        ("html", "<blockquote><div><cite><a href='#'>Ann</a> wrote:</cite>in</div></blockquote>", QUOTED),
        ("html", '<blockquote class="mycode_quote"><cite>(1 minute ago) Ann Wrote:</cite>in</blockquote>', QUOTED),
        (
            "html",
            '<aside class="quote"><div class="title">ann:</div><blockquote><p>in</p></blockquote></aside>',
            QUOTED,
        ),
        ("html", '<aside class="quote-block"><div class="quote-heading">Ann:</div><p>in</p></aside>', QUOTED),
        (
            "html",
            '<blockquote class="bbCodeBlock bbCodeBlock--quote"><div class="bbCodeBlock-title">Ann said:</div>'
            '<div>in</div><div class="bbCodeBlock-expandLink"><a>Click to expand...</a></div></blockquote>',
            QUOTED,
        ),
        ("html", '<div class="codebox"><p>Code: <a>Select all</a></p><pre><code>in</code></pre></div>', CODE),
        ("html", '<div class="codeblock"><div class="title">Code:</div><div><code>in</code></div></div>', CODE),
        ("html", '<div class="bbCodeSpoiler"><button>Spoiler</button><div>in</div></div>', SPOILER),
        ("html", "<details><summary>Case</summary><p>in</p></details>", SPOILER),
        (
            "html",
            '<div class="quotetitle"><b>Spoiler</b></div><div><div style="display: none;">in</div></div>',
            SPOILER,
        ),
        ("html", '<span style="color: #000; background: #000">in</span>', SPOILER),
    ],
)
def test_each_engine_styles_only_what_its_tags_hold(markup, text, style):
    post = f"before {text} after"
    assert styled(post, markup, style) == "in"
    assert text_of(read_spans(post, markup)).split() == ["before", "in", "after"]


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("text", "My will:\n1 < 2 & all\n\nBen lies"),
        ("bare", "My will:\n1 < 2 & all\n\nBen lies"),
        ("bbcode", "[b]My will:[/b]\r\n1 < 2 & [i]all[/i]\n\n[USER=4]Ben[/USER] lies"),
        ("markdown", "**My will:**\n1 < 2 & *all*\n\n[Ben](https://example.com) lies\n"),
        ("html", "\n\t\tMy will:<br />\n1 &lt; 2 &amp; all<br>\n<br>\nBen\n lies\n\t"),
        ("html", "<p>My will:<br>1 &lt; 2 &#38; all</p>\n<p><!-- <b> -->Ben lies</p><script>x()</script>"),
    ],
)
def test_text_and_line_breaks_are_the_same_in_every_markup(markup, text):
    assert text_of(read_spans(text, markup)) == "My will:\n1 < 2 & all\n\nBen lies"


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("bbcode", "kill Ben[quote]x[/quote]will: none"),
        ("bbcode", "kill Ben\n[quote]\nx\n[/quote]will: none"),
        ("html", "kill Ben<blockquote>x<br></blockquote>will: none"),
        ("html", "<ul><li>kill Ben<li>will: none</ul>"),
        ("bbcode", "[list][*]kill Ben[*]will: none[/list]"),
    ],
)
def test_a_block_never_joins_the_lines_around_it(markup, text):
    assert text_of(read_spans(text, markup), QUOTED).replace("\n\n", "\n") == "kill Ben\nwill: none"


@pytest.mark.parametrize(
    "text", ["a[/b] c", "[sic] [1] [b is for bee] [vote Ann]", "[\u200bb]no[\u200b/b]", "<b>no</b> &amp;", "  a  b"]
)
def test_what_is_no_bbcode_tag_stays_as_typed(text):
    assert [(span.text, span.style) for span in read_spans(text, "bbcode")] == [(text, 0)]


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("bbcode", "[code][b]x[/b][/code]"),
        ("bbcode", "[PLAIN][b]x[/b][/PLAIN]"),
        ("markdown", "`[b]x[/b]`"),
        ("markdown", r"\[b]x\[/b]"),
    ],
)
def test_tags_are_text_in_code_or_when_escaped(markup, text):
    assert text_of(read_spans(text, markup)) == "[b]x[/b]"


@pytest.mark.parametrize(
    ("markup", "text", "bold"),
    [
        ("bbcode", "a [b]b c", "b c"),
        ("bbcode", "[i]a [b]b[/i] c[/b] d", "b c"),
        ("bbcode", "[quote][b]a[/quote]b", "a"),
        ("html", "<i>a <b>b</i> c</b> d", "b c"),
        ("html", "</div></b>a <b>b</b>", "b"),
    ],
)
def test_broken_tags_show_as_on_a_forum(markup, text, bold):
    assert styled(text, markup, BOLD) == bold


def test_a_smiley_reads_as_what_was_typed_for_it():
    post = 'Hi <img class="smilies" src="a.gif" alt=":)"><img src="cat.png" alt="Image">'
    assert text_of(read_spans(post, "html")) == "Hi :)"


@pytest.mark.parametrize(
    ("markup", "opening", "closing"), [("bbcode", "[quote]", "[/quote]"), ("html", "<blockquote>", "</blockquote>")]
)
def test_quotes_nest_to_any_depth(markup, opening, closing):
    post = f"{opening * 5000}deep{closing * 4999}shallow{closing}mine"
    assert text_of(read_spans(post, markup), QUOTED).strip() == "mine"


@pytest.mark.parametrize("filler", ["> " * 60 + "a", "\n".join("  " * n + "- a" for n in range(30)), "*a" * 6000])
def test_markdown_past_its_limits_loses_no_text(filler):
    assert text_of(read_spans(f"{filler}\n\nthe end", "markdown")).endswith("the end")


STYLES = {"b": BOLD, "strong": BOLD, "s": STRUCK, "blockquote": QUOTED, "code": CODE, "div": 0, "span": 0}
WORDS = st.text("ab <&>\"'", min_size=1, max_size=5).map(escape) | st.just("<br>")
TREES = st.recursive(
    WORDS,
    lambda inner: st.builds(
        lambda name, body: f'<{name} title="a>b">{"".join(body)}</{name}>',
        st.sampled_from(sorted(STYLES)),
        st.lists(inner, max_size=4),
    ),
)


def by_a_real_parser(node, style=0):
    for child in node.iter(include_text=True):
        if child.tag == "-text":
            yield from ((char, style) for char in child.text_content if not char.isspace())
        else:
            yield from by_a_real_parser(child, style | STYLES.get(child.tag, 0))


@given(st.lists(TREES, max_size=4).map("".join))
def test_html_is_read_as_an_html5_parser_reads_it(post):
    ours = [(char, span.style) for span in read_spans(post, "html") for char in span.text if not char.isspace()]
    assert ours == list(by_a_real_parser(LexborHTMLParser(post).body))


PIECES = [
    "[b]",
    "[/b]",
    "[quote]",
    "[/quote]",
    "[code]",
    "<b>",
    "</p>",
    "<p>",
    "<",
    "&#",
    "9" * 5000,
    ";",
    "\n",
    " ",
    "\0",
]


@given(st.lists(st.sampled_from(PIECES)).map("".join), st.sampled_from(["bbcode", "markdown", "html", "text", "bare"]))
def test_whatever_comes_later_a_posts_first_words_are_read(rest, markup):
    assert text_of(read_spans(f"Hello there {rest}", markup), SILENT).startswith("Hello there")
