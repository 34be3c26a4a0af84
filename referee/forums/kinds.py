"""The kinds of forum that can be followed: how to know one by its front page, and how its threads are addressed."""

import re
from typing import Final, Literal, NamedTuple


class Kind(NamedTuple):
    title: str
    markup: Literal["bbcode", "markdown"]
    sign: str  # a pattern in each of its pages
    link: str  # a pattern that finds the thread's number in a link to it
    thread: str  # the thread's address
    page: str = ""  # that of a later page, by its `number` or by the `offset` of its first post


KINDS: Final = {
    "discourse": Kind(
        "Discourse",
        "markdown",
        r'content="Discourse|data-discourse-setup',
        r"/t/(?:[^/]*[^/\d][^/]*/)?(\d+)",
        "t/{thread}",
    ),
    "misago": Kind(
        "Misago", "markdown", r"misago\.init\(", r"/t/[^/]+/(\d+)", "t/thread/{thread}/", "t/thread/{thread}/{number}/"
    ),
    "xenforo": Kind(
        "XenForo",
        "bbcode",
        r'<html[^>]+id="(?:XF|XenForo)"',
        r"threads/(?:[^/]*\.)?(\d+)",
        "index.php?threads/{thread}/",
        "index.php?threads/{thread}/page-{number}",
    ),
    "invision": Kind(
        "Invision",
        "bbcode",
        r"ipsApp\b|ipsSettings",
        r"(?:topic/|showtopic=|controller=topic&id=)(\d+)",
        "index.php?app=forums&module=forums&controller=topic&id={thread}",
        "index.php?app=forums&module=forums&controller=topic&id={thread}&page={number}",
    ),
    "smf": Kind(
        "SMF",
        "bbcode",
        r"smf_scripturl",
        r"topic[=,](\d+)",
        "index.php?topic={thread}.0",
        "index.php?topic={thread}.{offset}",
    ),
    "mybb": Kind(
        "MyBB",
        "bbcode",
        r"my_post_key|MyBB\.",
        r"tid=(\d+)|thread-(\d+)",
        "showthread.php?tid={thread}",
        "showthread.php?tid={thread}&page={number}",
    ),
    "vbulletin": Kind(
        "vBulletin 3 or 4",
        "bbcode",
        r'content="vBulletin [34]|vbulletin_global\.js|vbulletin-core\.js',
        r"[?&]t=(\d+)|(?:showthread\.php[?/]|threads/)(\d+)",
        "showthread.php?t={thread}",
        "showthread.php?t={thread}&page={number}",
    ),
    "phpbb": Kind(
        "phpBB",
        "bbcode",
        r'id="phpbb"|viewforum\.php|phpBB',
        r"viewtopic\.php\?(?:\S*&)?t=(\d+)",
        "viewtopic.php?t={thread}&st=0&sk=t&sd=a",  # oldest first, whatever the board's own order
        "viewtopic.php?t={thread}&st=0&sk=t&sd=a&start={offset}",
    ),
}


def kind_of(front_page: str) -> str | None:
    return next((name for name, kind in KINDS.items() if re.search(kind.sign, front_page)), None)


def thread_in(link: str, engine: str) -> str | None:
    found = re.search(KINDS[engine].link, link, re.ASCII)
    return found and str(int(next(filter(None, found.groups()))[:18]))
