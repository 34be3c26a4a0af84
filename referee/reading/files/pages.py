"""A page as a browser saved it, from whichever forum."""

import re
from typing import TYPE_CHECKING, NoReturn

from referee.errors import RefereeError
from referee.reading.files import discourse
from referee.reading.files.html import outermost, parse, words
from referee.reading.files.thread import Post
from referee.reading.text import decode

if TYPE_CHECKING:
    from selectolax.lexbor import LexborHTMLParser as Page

MAX_CHARACTERS = 50_000_000
_START = re.compile(r"\s*<(?:[!?]|(?:html|head|body|meta|div|article|section|main|table|li|ol)\b)", re.IGNORECASE)
# The pages on which each forum asks for a login. A box for one in a corner of any other page says nothing.
_LOGIN = "#page-body form#login, [data-template=login], form.pageContent#pageLogin, .standard_error, #frmLogin"


def is_page(text: str) -> bool:
    if _START.match(text):
        return True
    # A forum can print a warning or a script above its page.
    return text[-200:].rstrip().lower().endswith("</html>") and bool(re.search(r"(?im)^<!doctype html", text[:5000]))


def unpacked(text: str) -> str:
    """The page inside a browser's "single file" (MHTML). Other text comes back as it is."""
    if not re.search(r"(?im)^Content-Type: multipart/related", text[:2000]):
        return text
    from email import message_from_bytes

    parts = (part for part in message_from_bytes(text.encode()).walk() if part.get_content_type() == "text/html")
    page = next((part.get_payload(decode=True) for part in parts), None)
    return decode(page, "Its page") if isinstance(page, bytes) else text


def read_page(text: str) -> list[Post]:
    if len(text) > MAX_CHARACTERS:
        raise RefereeError(f"it is larger than the limit of {MAX_CHARACTERS // 1_000_000} MB for a page.")
    from referee.reading.files import layouts  # only pages need it

    posts: list[Post] = []
    # Pages that were joined into one file are read apart, as one can be private and the next public.
    for html in filter(str.strip, re.split(r"(?i)(?<=</html>)(?=\s*<(?:!doctype|html))", text)):
        page = parse(html)
        if re.search(r"(?i)<html\b", html[:5000]) and not re.search(r"(?i)</(?:html|body)>", html):
            raise RefereeError("the page stops short, so its last post may too. Save it again.")
        posts += layouts.read_page(page) or discourse.read_page(page) or _no_posts(page, layouts.forums())
    return posts


def _no_posts(page: "Page", forums: list[str]) -> NoReturn:
    if _asks_for_login(page):
        raise RefereeError("it shows a login form and no posts. Log in, and save the page again.")
    raise RefereeError(
        "it shows no posts in a layout that referee knows. If it is a page of the thread, or one open PM, switch to "
        "the forum's standard style and save it again, or give the posts as a spreadsheet or as typed text. "
        f"The known layouts are those of {', '.join(forums)} and Discourse."
    )


def _asks_for_login(page: "Page") -> bool:
    if not page.css_first("input[type=password]"):
        return False
    if page.css_first(_LOGIN) or re.search(r"(?i)\b(?:log|sign) ?in\b", words(page.css_first("title"))):
        return True
    for form in outermost(page, "form:has(input[type=password])"):
        form.decompose()
    return not words(page.body)
