"""What the connector needs from phpBB's pages besides their posts. It goes by structure, not by English words."""

import re
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser as Html
from selectolax.lexbor import LexborNode as Node

from referee.forums.posts import Account
from referee.forums.wire import Reply
from referee.reading.files.html import attribute, found, words


class Form(NamedTuple):
    action: str
    fields: dict[str, str]


class Screen:
    def __init__(self, reply: Reply) -> None:
        self.reply = reply
        # Links may carry the session's id, and a post's text must not take it into the log.
        self.html = Html(re.sub(r"(?:\?|&amp;)sid=[0-9a-f]{32}", _without_session, reply.text))

    def has(self, selector: str) -> bool:
        return self.html.css_first(selector) is not None

    def link(self, selector: str) -> str:
        return attribute(self.html.css_first(selector), "href")

    @property
    def is_phpbb(self) -> bool:
        return self.has("body#phpbb")

    @property
    def is_logged_in(self) -> bool:
        return self.has("#username_logged_in")

    @property
    def viewer(self) -> Account:
        profile = self.link("#username_logged_in a[href*=viewprofile]")
        name = words(self.html.css_first("#username_logged_in :is(.username, .username-coloured)"))
        return Account(found(r"[?&]u=(\d+)", profile) or "", name)

    @property
    def may_lock_and_unlock(self) -> bool:
        """Of a topic. Its starter may be allowed to lock it, but only a moderator can ever unlock it again."""
        plain_member = self.has("#nav-main") and not self.has("#nav-main a[href*='mcp.php']")
        return self.has("#quickmod :is(a[href*='action=lock'], a[href*='action=unlock'])") and not plain_member

    @property
    def complaint(self) -> str:
        """A refusal comes as HTTP 200, with its reason above the form or on a page of its own."""
        return words(self.html.css_first("form .error") or self.html.css_first("#message p"))

    @property
    def moves_on_to(self) -> str:
        """Only a page that reports success sends the browser on by itself."""
        return attribute(self.html.css_first("meta[http-equiv=refresh]"), "content").partition("url=")[2]

    @property
    def total(self) -> int:
        """The 6 of "6 posts"."""
        return int(found(r"(\d+)", self._pagination.text(deep=False)) or "")

    @property
    def page_number(self) -> int:
        return int(words(self._pagination.css_first("li.active")) or 1)

    @property
    def percent_full(self) -> int | None:
        """Of a folder of PMs, unless it has no limit."""
        shares = (found(r"(\d+)\s?%", words(line)) for line in self.html.css("#viewfolder .inner > p"))
        return next((int(share) for share in shares if share), None)

    def form(self, name: str) -> Form | None:
        """As a browser would send it. A box left out would count as cleared, and one of them unlocks the topic."""
        form = self.html.css_first(f"form#{name}")
        if form is None:
            return None
        controls = form.css("input[name], textarea[name], select[name]")
        values = ((attribute(node, "name"), _value(node)) for node in controls)
        return Form(attribute(form, "action"), {name: value for name, value in values if value is not None})

    def accounts(self, selector: str) -> list[Account]:
        """The members and groups that are linked to there."""
        links = [(attribute(link, "href"), words(link)) for link in self.html.css(f"{selector} a[href*=memberlist]")]
        users = [Account(user, name) for href, name in links if (user := found(r"[?&]u=(\d+)", href))]
        groups = [Account(f"group-{key}", name) for href, name in links if (key := found(r"[?&]g=(\d+)", href))]
        return users + groups

    @property
    def _pagination(self) -> Node:
        node = self.html.css_first(".action-bar .pagination")
        if node is None:
            raise self.reply.puzzling()
        return node


def _without_session(match: re.Match[str]) -> str:
    return "?" if match[0][0] == "?" else ""


def _value(node: Node) -> str | None:
    if node.tag == "textarea":
        return node.text()
    if node.tag == "select":
        return attribute(node.css_first("option[selected]"), "value") or None
    kind = attribute(node, "type")
    if kind in ("submit", "button", "reset", "file") or (
        kind in ("checkbox", "radio") and "checked" not in node.attributes
    ):
        return None
    return attribute(node, "value") or ("on" if kind == "checkbox" else "")
