"""Pages of phpBB 3, in prosilver and the styles that are made from it."""

from typing import TYPE_CHECKING

from referee.reading.files.html import address, attribute, body, found, outermost, shown_number, words
from referee.reading.files.thread import Post
from referee.reading.message import INBOX, THREAD

if TYPE_CHECKING:
    from selectolax.lexbor import LexborHTMLParser as Page
    from selectolax.lexbor import LexborNode as Node

_NAME = ".username, .username-coloured"


def read_page(page: "Page") -> list[Post]:
    """The posts of a topic page, or the message of a PM page."""
    nodes = outermost(page, "div.post[id]:has(.postbody)")
    zone = _zone(page)
    if message := next((node for node in nodes if "pm" in attribute(node, "class").split()), None):
        return [_private(message, zone)]  # the history below it repeats other messages, with less about them
    return [_public(page, node, key, zone) for node in nodes if (key := found(r"^p(\d+)$", attribute(node, "id")))]


def _public(page: "Page", node: "Node", key: str, zone: str) -> Post:
    line = node.css_first(".postbody .author")
    author, account = _author(node)
    return Post(
        channel=THREAD,
        id=key,
        number=shown_number(words(line).replace(author, "")),
        author=author,
        account=account,
        time=attribute(line and line.css_first("time"), "datetime") or _zoned(zone, words(line).rpartition("»")[2]),
        text=body(node.css_first(".postbody .content"), key),
        markup="html",
        url=address(page, f"viewtopic.php?p={key}#p{key}"),
        deleted=bool({"deleted", "disapproved"} & set(attribute(node, "class").split())),
    )


def _private(node: "Node", zone: str) -> Post:
    key = found(r"(\d+)$", attribute(node, "id"))
    author, account = _author(node)
    label = node.css_first(".postbody .author strong")  # "Sent:", in the board's language
    return Post(
        channel=INBOX,
        id=key,
        author=author,
        account=account,
        time=attribute(node.css_first(".author time"), "datetime") or _zoned(zone, words(label and label.next)),
        text=body(node.css_first(".postbody .content"), key),
        markup="html",
    )


def _author(node: "Node") -> tuple[str, str | None]:
    line = node.css_first(".postbody .author")
    name = line and (line.css_first(_NAME) or line.css_first("a[href*=viewprofile]"))
    name = name or node.css_first(f".postprofile dt :is({_NAME})")
    name = name or node.css_first(".postbody .author strong")
    return words(name), found(r"[?&]u=(\d+)", attribute(name, "href"))


def _zone(page: "Page") -> str:
    """The zone that the page's footer names, if it does."""
    for span in page.css("#page-footer span[title], #nav-footer span[title]"):
        if offset := found(r"^(UTC(?:[+-]\d\d:\d\d)?)$", words(span)):
            # The footer's offset is today's. The place, in its title, is right on any date.
            return found(r"^([A-Za-z]+/[A-Za-z_/-]+)$", attribute(span, "title").replace(" ", "_")) or offset
    return ""


def _zoned(zone: str, shown: str) -> str | None:
    shown = shown.strip()
    return f"{shown} {zone}".strip() if ":" in shown else shown or None
