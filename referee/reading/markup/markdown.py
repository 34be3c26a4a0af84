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

_MARK = re.compile(r"[\[\]<>*_~`&!|\\]")
# Discourse drops other tags, and every `style`, so their words show as ordinary text.
_ALLOWED = """a abbr aside b big blockquote br code dd del details div dl dt em h1 h2 h3 h4 h5 h6 hr i img ins kbd li
    mark ol p pre s script small span strike strong sub summary sup table tbody td th thead tr ul"""
_OTHER_TAG = re.compile(rf"</?(?!(?:{'|'.join(_ALLOWED.split())})[\s/>])[a-z][^<>]*+>", re.IGNORECASE)
_STYLE = re.compile(r"(?<=[\s\"'/])(?=(?:style|color)\s*=)", re.IGNORECASE)
_ANY_TAG = re.compile(r"""<[a-z](?:[^<>"']++|"[^"<]*+"|'[^'<]*+')*+>""", re.IGNORECASE)
_SPOILER = re.compile(r"\|\|(?=[^\s|])([^|\n]{1,2000}+)\|\||>!([^\n]{1,2000}?)!<")  # Discord's and Reddit's
_BLOCKS = ("quote", "details", "spoiler", "hide", "private", "whisper")


def to_html(text: str) -> str:
    if len(text) > MAX_LENGTH or len(_MARK.findall(text)) > MAX_MARKS:
        return bbcode.to_html(text)
    parser = _parser()
    tokens = parser.parse(_SPOILER.sub(r"[spoiler]\1\2[/spoiler]", text))
    if any(token.level >= MAX_NESTING - 1 for token in tokens):  # the parser drops whatever lies deeper
        return bbcode.to_html(text)
    html: str = parser.renderer.render(tokens, parser.options, {})
    return html


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"breaks": True, "maxNesting": MAX_NESTING})
    parser.enable(["strikethrough", "table"])
    parser.add_render_rule("bbcode", lambda _renderer, tokens, place, *_: tokens[place].content)
    for kind in ("html_inline", "html_block"):
        parser.add_render_rule(kind, lambda _renderer, tokens, place, *_: _as_allowed(tokens[place].content))
    parser.block.ruler.before("fence", "bbcode", _tag_on_its_own_line, {"alt": ["paragraph", "blockquote", "list"]})
    parser.inline.ruler.before("link", "bbcode", _tag_in_a_line)
    return parser


def _as_allowed(html: str) -> str:
    return _ANY_TAG.sub(lambda tag: _STYLE.sub("data-", tag[0]), _OTHER_TAG.sub("", html))


def _tag_on_its_own_line(state: "StateBlock", line: int, _end: int, silent: bool) -> bool:
    """Such a tag ends the paragraph, list or `>` quote above it."""
    tag = bbcode.TAG.fullmatch(state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]].rstrip())
    if not tag or tag["name"].lower() not in _BLOCKS:
        return False
    if not silent:
        state.push("bbcode", "", 0).content = bbcode.element(tag)
        state.line = line + 1
    return True


def _tag_in_a_line(state: "StateInline", silent: bool) -> bool:
    tag = bbcode.TAG.match(state.src, state.pos, state.posMax)
    if not tag or (not tag["end"] and state.src.startswith("(http", tag.end())):
        return False
    if not silent:
        state.push("bbcode", "", 0).content = bbcode.element(tag)
    state.pos = tag.end()
    return True
