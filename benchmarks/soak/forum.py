"""The stand-in forum on which the soak's games are played."""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from tests.forums.standins.board import Topic
from tests.forums.standins.discourse import Discourse


class Shown(NamedTuple):
    topic: Topic
    text: str


class Forum(Discourse):
    """It remembers every word that the referee has shown, even if an edit has since taken it away."""

    def __init__(self) -> None:
        self.shown: list[Shown] = []
        self.watchers: dict[Topic, Callable[[str], None]] = {}  # each hears the referee's new posts in its thread
        super().__init__()
        self.requests = deque(maxlen=0)
        self.in_turn = True  # a dead service's last write is stored before the next one's search for it is answered

    def add(self, topic, author, text, state="visible"):
        post = super().add(topic, author, text, state)
        if author is self.referee and state == "visible":
            self.shown.append(Shown(topic, text))
            if watcher := self.watchers.get(topic):
                watcher(text)
        return post

    def update(self, request, post_id):
        response = super().update(request, post_id)
        post = self.posts[int(post_id)]
        self.shown.append(Shown(post.topic, post.text))
        return response
