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
    if message := next((node for node in nodes if "pm" in attribute(node, "class").split()), None):
        return [_private(page, message)]  # the history below it repeats other messages, with less about them
    return [_public(page, node, key) for node in nodes if (key := found(r"^p(\d+)$", attribute(node, "id")))]


def _public(page: "Page", node: "Node", key: str) -> Post:
    line = node.css_first(".postbody .author")
    author, account = _author(node)
    return Post(
        channel=THREAD,
        id=key,
        number=shown_number(words(line).replace(author, "")),
        author=author,
        account=account,
        time=attribute(line and line.css_first("time"), "datetime") or _zoned(page, words(line).rpartition("»")[2]),
        text=body(node.css_first(".postbody .content"), key),
        markup="html",
        url=address(page, f"viewtopic.php?p={key}#p{key}"),
        deleted=bool({"deleted", "disapproved"} & set(attribute(node, "class").split())),
    )


def _private(page: "Page", node: "Node") -> Post:
    key = found(r"(\d+)$", attribute(node, "id"))
    author, account = _author(node)
    label = node.css_first(".postbody .author strong")  # "Sent:", in the board's language
    return Post(
        channel=INBOX,
        id=key,
        author=author,
        account=account,
        time=attribute(node.css_first(".author time"), "datetime") or _zoned(page, words(label and label.next)),
        text=body(node.css_first(".postbody .content"), key),
        markup="html",
    )


def _author(node: "Node") -> tuple[str, str | None]:
    line = node.css_first(".postbody .author")
    name = line and (line.css_first(_NAME) or line.css_first("a[href*=viewprofile]"))
    name = name or node.css_first(".postprofile dt :is(.username, .username-coloured)")
    name = name or node.css_first(".postbody .author strong")
    return words(name), found(r"[?&]u=(\d+)", attribute(name, "href"))


def _zoned(page: "Page", shown: str) -> str | None:
    """A time as the page shows it, in the zone that its footer names."""
    if not shown.strip():
        return None
    for span in page.css("#page-footer span[title], #nav-footer span[title]"):
        if offset := found(r"^(UTC(?:[+-]\d\d:\d\d)?)$", words(span)):
            # The footer's offset is today's. The place, in its title, is right on any date.
            title = attribute(span, "title")
            zone = found(r"^([A-Za-z]+/[A-Za-z_/ -]+)$", title) or offset
            return shown.strip() if shown.endswith("ago") else f"{shown.strip()} {zone.replace(' ', '_')}"
    return shown.strip()
