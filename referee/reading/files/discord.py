"""A Discord channel, as DiscordChatExporter writes it in JSON."""

import re
from collections import Counter
from html import escape
from typing import Any

import msgspec

from referee.reading.files.thread import Post
from referee.reading.message import INBOX

_NOTICES = frozenset((
    "RecipientAdd", "RecipientRemove", "Call", "ChannelNameChange", "ChannelIconChange", "ChannelPinnedMessage",
    "GuildMemberJoin", "ThreadCreated", "PollResult",
))  # fmt: skip
_TAGS = {
    "**": ("<b>", "</b>"),
    "__": ("<u>", "</u>"),
    "~~": ("<s>", "</s>"),
    "||": ('<span class="spoiler">', "</span>"),
}
_LITERAL = re.compile(r"```(?s:(.+?))```|``(.+?)``|`([^`]+)`|\\([^\w\s]|_)")
_MARK = re.compile(r"(\*\*|__|~~|\|\|)")


class _User(msgspec.Struct):
    id: str
    name: str
    nickname: str | None = None
    discriminator: str = ""


class _Message(msgspec.Struct):
    id: str
    timestamp: str
    content: str
    author: _User
    type: str = "Default"
    mentions: list[_User] = []


def read_json(export: dict[str, Any]) -> list[Post]:
    """A server's channel may be open to all or to a few, and the export does not say which."""
    messages = [each for each in msgspec.convert(export["messages"], list[_Message]) if each.type not in _NOTICES]
    private = str(export["channel"].get("type")).startswith("Direct")
    # Authors go by their usernames, since anyone can take another's nickname. Old usernames were not unique either.
    namesakes = Counter({each.author.id: each.author.name for each in messages}.values())
    return [
        Post(
            channel=INBOX if private else None,
            id=each.id,
            author=each.author.name + (f"#{each.author.discriminator}" if namesakes[each.author.name] > 1 else ""),
            account=each.author.id,
            time=each.timestamp,
            text=_to_html(_with_usernames(each)),
            markup="html",
            url=_link(export, each.id),
        )
        for each in messages
    ]


def _link(export: dict[str, Any], key: str) -> str:
    server = export["guild"]["id"]
    return f"https://discord.com/channels/{'@me' if server == '0' else server}/{export['channel']['id']}/{key}"


def _with_usernames(message: _Message) -> str:
    """The export spells a mention with the nickname, or leaves it as Discord's code."""
    names = {
        spelling: "@" + user.name.replace("_", r"\_")
        for user in message.mentions
        for spelling in (f"<@{user.id}>", f"<@!{user.id}>", f"@{user.nickname or user.name}")
    }
    pattern = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.sub(pattern, lambda mention: names[mention[0]], message.content) if names else message.content


def _to_html(text: str) -> str:
    """Discord's Markdown is its own: `__` underlines, `||` hides, a quote ends with its line, and HTML is text."""
    pieces = _MARK.split(_LITERAL.sub(_inert, escape(text, quote=False)))
    opened: dict[str, int] = {}
    for index in range(1, len(pieces), 2):
        mark = pieces[index]
        if mark in opened:
            pieces[opened.pop(mark)], pieces[index] = _TAGS[mark]
        else:
            opened[mark] = index
    html = re.sub(r"(?ms)^&gt;&gt;&gt; (.*)", r"<blockquote>\1</blockquote>", "".join(pieces))
    html = re.sub(r"(?m)^&gt; (.*)", r"<blockquote>\1</blockquote>", html)
    return re.sub(r"(?m)^#{1,3} (.*)", r"<b>\1</b>", html).replace("\n", "<br>")


def _inert(literal: re.Match[str]) -> str:
    """Code, or a character after a backslash, in a form that no later step takes for markup."""
    text = re.sub(r"[*_~|#]", lambda mark: f"&#{ord(mark[0])};", literal[literal.lastindex or 0])
    return text if literal[4] else f"<code>{text}</code>".replace("\n", "<br>")
