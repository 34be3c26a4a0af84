"""Pages of MyBB 1.8."""

from typing import TYPE_CHECKING

from referee.reading.files.html import address, attribute, body, found, outermost, shown_number, words
from referee.reading.files.thread import Post
from referee.reading.message import INBOX, THREAD

if TYPE_CHECKING:
    from selectolax.lexbor import LexborHTMLParser as Page
    from selectolax.lexbor import LexborNode as Node


def read_page(page: "Page") -> list[Post]:
    """The posts of a thread page, or the message of a PM page."""
    return [_post(page, node) for node in outermost(page, "div.post[id^=post_]:has(.post_head, .post_body)")]


def _post(page: "Page", node: "Node") -> Post:
    key = found(r"^post_(\d+)$", attribute(node, "id"))
    # A PM is laid out as a post with no id, and only its buttons name it.
    private = found(r"pmid=(\d+)", attribute(node.css_first(".post_controls a[href*='pmid=']"), "href"))
    public = key and not private
    name = node.css_first(".author_information .largetext")
    return Post(
        channel=THREAD if public else INBOX,
        id=private or key,
        number=shown_number(words(node.css_first(".post_head .float_right a"))) if public else None,
        author=words(name),
        account=found(r"(?:uid=|user-)(\d+)", attribute(name and name.css_first("a"), "href")),
        time=_time(node.css_first(".post_date")),
        text=body(node.css_first(".post_body"), private or key),
        markup="html",
        url=address(page, attribute(node.css_first(".post_head .float_right a"), "href")) if public else None,
        deleted=bool({"deleted_post", "unapproved_post"} & set(attribute(node, "class").split())),
    )


def _time(node: "Node | None") -> str | None:
    """The `title` of "3 hours ago" holds the whole time, and that of "Yesterday" holds the date."""
    if node is None:
        return None
    for edit in node.css(".post_edit"):
        edit.decompose()
    relative = node.css_first("span[title]")
    return words(node).replace(words(relative), attribute(relative, "title"), 1)
