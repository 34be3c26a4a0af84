"""Which game a private message is for, when several share the referee's account.

A GM of one game may be playing in another, so a message is recorded only if it can be for just one.
"""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from referee.app.unattended.routing_keys import RoutingKeys
from referee.forums import Post
from referee.reading.gm_commands import read_gm_commands
from referee.reading.message import INBOX, Message
from referee.reading.names import account


class Route(NamedTuple):
    games: list[str]
    sure: bool = False  # then there is one game, and it records the message
    from_member: bool = True  # if not sure, these games ask their player or GM; or else they tell their GMs


class Router(NamedTuple):
    routing: Mapping[str, RoutingKeys]
    started_by_us: Collection[str]  # conversations
    has_conversations: bool
    blind: bool  # a game cannot be loaded, so any message might be that game's

    def route(self, post: Post) -> Route | None:
        """None if there is no telling yet."""
        assert post.conversation
        # After a restart every message is read again, and must go where it went before.
        if recorded := [name for name, keys in self.routing.items() if post.id in keys.recorded]:
            return Route(recorded, sure=True)
        begun = {name: keys for name, keys in self.routing.items() if keys.since <= post.time}
        running = [name for name, keys in begun.items() if keys.until is None or post.time <= keys.until]
        owners = [name for name, keys in begun.items() if post.conversation.id in keys.conversations]
        if self.has_conversations and (_within(owners, running) or (owners and len(post.conversation.members) > 1)):
            return Route(owners, sure=True)
        if not owners and post.conversation.id in self.started_by_us:
            return None  # it is a game's that is not here, or that has yet to record it
        route = self._by_sender(post, running)
        turned_away = any(post.id in keys.turned_away for keys in self.routing.values())
        return Route([]) if turned_away and route.sure else route

    def _by_sender(self, post: Post, running: list[str]) -> Route:
        sender = {account(post.author.name), f"id {post.author.id}"}
        playing = [name for name in running if sender & self.routing[name].players]
        hosting = [name for name in running if sender & self.routing[name].gms]
        # A game that could make nothing of its GM's message is in question only if it is named, and asks nothing.
        is_command = bool(hosting) and _has_gm_command(post)
        listening = [*playing, *(name for name in hosting if is_command or self.routing[name].takes_gm_commands)]
        named = self._named(post, [*playing, *hosting] if listening else running)
        games = named or listening or hosting or running
        if len(games) == 1 and (named or not self.blind):
            return Route(games, sure=True)
        return Route([name for name in games if name in listening or name not in hosting], from_member=bool(listening))

    def _named(self, post: Post, games: list[str]) -> list[str]:
        """By "[name]" in the subject, or else by title: the longest, since "Mafia II" holds "Mafia I"."""
        subject = account(post.conversation.subject) if post.conversation else ""
        titles = {name: self.routing[name].title for name in games if self.routing[name].title in subject}
        longest = [name for name, title in titles.items() if len(title) == max(map(len, titles.values()))]
        return [name for name in games if f"[{account(name)}]" in subject] or longest


def _has_gm_command(post: Post) -> bool:
    return any(read_gm_commands(Message(INBOX, post.author.name, post.text, post.markup), has_others=True))


def _within(games: Collection[str], others: Collection[str]) -> list[str]:
    return [name for name in games if name in others]
