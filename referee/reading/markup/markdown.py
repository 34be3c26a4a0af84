"""Markdown to HTML as Discourse has it: a new line is a line break, and some BBCode and HTML are allowed."""

import re
from functools import cache
from typing import TYPE_CHECKING

from referee.reading.markup import bbcode

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_block import StateBlock
    from markdown_it.rules_inline import StateInline

# The parser is slow on long runs of punctuation. Past these limits only a post's BBCode is read.
MAX_LENGTH = 100_000
MAX_MARKS = 5_000
MAX_NESTING = 40  # a quote is one level, and a list two

_MARK = re.compile(r"[\[\]<>*_~`&!\\]")
_BLOCKS = ("quote", "details", "spoiler", "hide", "private", "whisper")


def to_html(text: str) -> str:
    if len(text) > MAX_LENGTH or len(_MARK.findall(text)) > MAX_MARKS:
        return bbcode.to_html(text)
    parser = _parser()
    tokens = parser.parse(text)
    if any(token.level >= MAX_NESTING - 1 for token in tokens):  # the parser drops whatever lies deeper
        return bbcode.to_html(text)
    html: str = parser.renderer.render(tokens, parser.options, {})
    return html


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"breaks": True, "maxNesting": MAX_NESTING}).enable("strikethrough")
    parser.disable("reference")  # or "[b]: Ann" would vanish, as the address of a link
    parser.block.ruler.before("fence", "bbcode", _tag_on_its_own_line, {"alt": ["paragraph", "blockquote", "list"]})
    parser.inline.ruler.before("link", "bbcode", _tag_in_a_line)
    return parser


def _tag_on_its_own_line(state: "StateBlock", line: int, _end: int, silent: bool) -> bool:
    """Such a tag ends the paragraph, list or `>` quote above it."""
    tag = bbcode.TAG.fullmatch(state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]].rstrip())
    if not tag or tag["name"].lower() not in _BLOCKS:
        return False
    if not silent:
        state.push("html_block", "", 0).content = bbcode.element(tag)
        state.line = line + 1
    return True


def _tag_in_a_line(state: "StateInline", silent: bool) -> bool:
    tag = bbcode.TAG.match(state.src, state.pos, state.posMax)
    if not tag or (not tag["end"] and state.src.startswith("(http", tag.end())):
        return False
    if not silent:
        state.push("html_inline", "", 0).content = bbcode.element(tag)
    state.pos = tag.end()
    return True
