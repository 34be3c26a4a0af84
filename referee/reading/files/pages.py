"""A page as a browser saved it, from whichever forum."""

import re

from referee.errors import RefereeError
from referee.reading.files import discourse, mybb, phpbb, xenforo
from referee.reading.files.html import parse
from referee.reading.files.thread import Post
from referee.reading.text import decode

MAX_CHARACTERS = 50_000_000


def is_page(text: str) -> bool:
    return bool(re.match(r"\s*<(?:[!?]|(?:html|head|body|meta|div|article|section|main|table|li|ol)\b)", text, re.I))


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
    posts: list[Post] = []
    # Pages that were joined into one file are read apart, as one can be private and the next public.
    for html in filter(str.strip, re.split(r"(?i)(?<=</html>)(?=\s*<(?:!doctype|html))", text)):
        page = parse(html)
        if re.search(r"(?i)<html\b", html[:5000]) and not re.search(r"(?i)</(?:html|body)>", html):
            raise RefereeError("the page stops short, so its last post may too. Save it again.")
        readers = (phpbb.read_page, xenforo.read_page, mybb.read_page, discourse.read_page)
        found = next((found for read in readers if (found := read(page))), None)
        if found is None and page.css_first("input[type=password]"):
            raise RefereeError("it shows a login form and no posts. Log in, and save the page again.")
        if found is None:
            raise RefereeError(
                "it shows no posts. Save a page of the thread, or one open PM, from phpBB, XenForo, Discourse or MyBB."
            )
        posts += found
    return posts
