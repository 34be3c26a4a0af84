"""What every stand-in keeps, and the handles by which a test plays the forum's members."""

import itertools
import re
import threading
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from tests.forums.standins.server import Response, Server


@dataclass(eq=False)
class User:
    id: int
    name: str
    moderator: bool = False
    queued: bool = False  # their posts wait for approval
    takes_pms: bool = True  # if not, their inbox is full or shut


@dataclass(eq=False)
class Post:
    id: int
    topic: "Topic"
    number: int
    author: User
    text: str
    time: datetime
    state: str = "visible"  # or "held", "deleted", or "notice" for one that the forum writes itself


@dataclass(eq=False)
class Topic:
    id: int
    title: str
    members: list | None = None  # None if it is public
    posts: list = field(default_factory=list)
    locked: bool = False
    former: list = field(default_factory=list)  # members who have been put out


class Board(Server):
    """`moderator` says whether the referee's account is one. `scale` multiplies every wait that the forum imposes.

    Any name is an account once a handle has used it, or `join` has.
    """

    account = "referee"
    secret = "s3cret-0f-the-referee"
    precision = timedelta(seconds=1)  # a post's time is kept as the forum tells it, since that is what counts (V3)
    tick = timedelta()  # how far each post moves the clock on
    edit_window = None  # for how long a member may edit a post of their own, if not for good

    def __init__(self, *, moderator=True, scale=0.0):
        self.scale = scale
        self.users, self.topics, self.posts = {}, {}, {}
        self.guard = threading.RLock()
        self._ids = itertools.count(1001)
        self._acts = {}
        self.referee = self.user(self.account)
        self.referee.moderator = moderator
        super().__init__()

    def user(self, name):
        with self.guard:
            if not self.named(name):
                number = 58 + len(self.users)
                self.users[number] = User(number, name)
            return self.named(name)

    def join(self, *names):
        for name in names:
            self.user(name)

    def rename(self, old, new):
        self.user(old).name = new

    def new_thread(self, text="The opening post will be here soon.", by=None):
        return str(self.add(self.new_topic("A game of Mafia"), self.user(by or self.account), text).topic.id)

    def post(self, name, thread, text, held=False):
        """Returns the post's id."""
        topic = self.topics[int(thread)]
        if topic.locked and not self.user(name).moderator:
            raise PermissionError("The thread is locked.")
        return self.key(self.add(topic, self.user(name), text, "held" if held else "visible"))

    def pm(self, name, text, conversation=None, also=()):
        """Writes to the referee, and `also` to others, or replies in a conversation. Returns the conversation's id."""
        with self.guard:
            members = [self.user(each) for each in (name, self.account, *also)]
            topic = self.topics[int(conversation)] if conversation else self.new_topic("A message", members)
            if self.user(name) not in topic.members:
                raise PermissionError(f"{name} is not in that conversation.")
            return str(self.add(topic, self.user(name), text).topic.id)

    def invite(self, conversation, name):
        """As one of its players would, behind the referee's back."""
        self.topics[int(conversation)].members.append(self.user(name))

    def edit(self, post, text):
        """It leaves no mark."""
        self.by_key(post).text = text

    def delete(self, post):
        self.by_key(post).state = "deleted"

    def approve(self, post):
        self.by_key(post).state = "visible"

    def texts(self, thread, by=None):
        """What a player sees there, oldest first."""
        posts = list(self.topics[int(thread)].posts)
        return [post.text for post in posts if post.state == "visible" and by in (None, post.author.name)]

    def inbox(self, name):
        """Every private message of the referee's that this account can read, oldest first."""
        with self.guard:
            reader = self.user(name)
            sent = [post for post in self.posts.values() if post.author is self.referee and post.state == "visible"]
            return [post.text for post in sent if reader in (post.topic.members or ())]

    def is_locked(self, thread):
        return self.topics[int(thread)].locked

    def connect_as_member(self):
        """With no moderator's rights, and under the real flood limits."""
        self.referee.moderator, self.scale = False, 1
        return self.connect()

    def connect_as_newcomer(self):
        """Its posts wait for approval."""
        self.referee.moderator, self.referee.queued = False, True
        return self.connect()

    def hermit(self):
        """The name of an account that takes no PMs."""
        self.user("Hermit").takes_pms = False
        return "Hermit"

    # The rest is for the engines.

    def key(self, post):
        return str(post.id)

    def by_key(self, key):
        return next(post for post in list(self.posts.values()) if self.key(post) == key)

    routes = ()  # method, pattern, and the name of the method that answers

    def answer(self, request):
        with self.guard:
            self.admit(request)
            for method, pattern, name in self.routes:
                if method == request.method and (match := re.fullmatch(self.root + pattern, request.path)):
                    return getattr(self, name)(request, *match.groups())
            return Response("Not found", 404)

    def admit(self, request):
        pass

    def can_edit(self, post):
        in_time = self.edit_window is None or self.now() - post.time < self.edit_window
        return self.referee.moderator or (post.author is self.referee and in_time and not post.topic.locked)

    def named(self, name):
        return next((user for user in self.users.values() if user.name.lower() == name.lower()), None)

    def new_topic(self, title, members=None):
        with self.guard:
            topic = Topic(next(self._ids), title, members)
            self.topics[topic.id] = topic
            return topic

    def add(self, topic, author, text, state="visible"):
        with self.guard:
            now = self.now()
            told = now - timedelta(microseconds=now.microsecond) % self.precision
            post = Post(next(self._ids), topic, len(topic.posts) + 1, author, text, told, state)
            self.skew += self.tick
            self.posts[post.id] = post
            topic.posts.append(post)
            return post

    def conversations(self):
        """The referee's, the latest active first."""
        mine = [topic for topic in self.topics.values() if self.referee in (topic.members or ()) and topic.posts]
        return sorted(mine, key=lambda topic: -topic.posts[-1].id)

    def wait_for(self, act, most, seconds):
        """How long until the act is allowed, at `most` so many in that time. If it is allowed now, it is counted.

        Only `skew` makes this time pass.
        """
        now, window = self.skew.total_seconds(), seconds * self.scale
        recent = self._acts[act] = [at for at in self._acts.get(act, []) if at > now - window]
        if len(recent) >= most:
            return recent[0] + window - now
        recent.append(now)
        return 0
