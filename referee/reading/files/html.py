"""What the readers of saved pages share."""

import re
from collections.abc import Container
from datetime import UTC, datetime
from typing import TYPE_CHECKING
from urllib.parse import urljoin

from referee.errors import RefereeError

if TYPE_CHECKING:
    from selectolax.lexbor import LexborHTMLParser as Page
    from selectolax.lexbor import LexborNode as Node

MAX_DEPTH = 1_000
_UNCLOSED = 200  # how many elements an end tag may close for a careless page
_TAG = re.compile(r"<(/?)([a-zA-Z][\w-]{0,30})")
_EMPTY = re.compile(
    "area|base|br|col|embed|hr|img|input|link|meta|param|source|track|wbr|path|use|circle|rect|line|polygon|stop"
)
# To an HTML parser, XHTML's <iframe/> is still open, and it swallows the posts that follow.
_SELF_CLOSED = re.compile(r"""<(iframe|script|textarea|title|div|span|a|i|b)(\s[^<>]*["'\s]|\s?)/>""")
_END_IS_OPTIONAL = frozenset(("p", "li", "dt", "dd", "tr", "td", "th", "tbody", "thead", "option"))


def parse(html: str) -> "Page":
    from selectolax.lexbor import LexborHTMLParser

    html = _SELF_CLOSED.sub(r"<\1\2></\1>", html)
    _check_depth(html)
    return LexborHTMLParser(html)


def outermost(page: "Page", selector: str) -> list["Node"]:
    """A post can embed another, which is no post of this thread."""
    found = {node.mem_id: node for node in page.css(selector)}
    return [node for node in found.values() if not is_inside(node.parent, found)]


def words(node: "Node | None") -> str:
    return " ".join(node.text().split()) if node else ""


def attribute(node: "Node | None", name: str) -> str:
    return (node.attributes.get(name) or "") if node else ""


def found(pattern: str, text: str) -> str | None:
    match = re.search(pattern, text)
    return match[1] if match else None


def shown_number(text: str) -> int | None:
    """The 1204 of "#1,204"."""
    digits = found(r"# ?(\d{1,3}(?:[,. ]\d{3}){1,2}(?!\d)|\d{1,10})", text)
    return int(re.sub(r"\D", "", digits)) if digits else None


def body(node: "Node | None", post: str | None) -> str:
    if node is None:
        raise RefereeError(f"post {post}: its text is not where this forum's standard style puts it.")
    for script in node.css("script, style"):
        script.decompose()
    return (node.inner_html or "").strip()


def stamp(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)


def address(page: "Page", link: str) -> str | None:
    """A link made absolute, if the page says where it came from."""
    try:
        url = urljoin(attribute(page.head and page.head.css_first("link[rel=canonical]"), "href"), link)
    except ValueError:
        return None
    return url if url.startswith(("http://", "https://")) else None


def is_inside(node: "Node | None", parts: Container[int]) -> bool:
    """Whether it is one of these parts of the page, or within one. They are given by their `mem_id`."""
    while node is not None and node.mem_id not in parts:
        node = node.parent
    return node is not None


def _check_depth(html: str) -> None:
    """Parsing takes time by the square of the depth, so that is measured first."""
    opened: list[str] = []
    for tag in _TAG.finditer(html):
        name = tag[2].lower()
        if not tag[1]:
            if not _EMPTY.fullmatch(name) and not (name in _END_IS_OPTIONAL and opened[-1:] == [name]):
                opened.append(name)
        elif name in opened[-_UNCLOSED:]:
            while opened.pop() != name:
                continue
        if len(opened) > MAX_DEPTH:
            raise RefereeError(f"its HTML is nested deeper than the limit of {MAX_DEPTH:,}.")
