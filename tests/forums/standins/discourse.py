"""Discourse's routes, limits and errors, at its factory defaults."""

import json
import re
from datetime import timedelta
from html import escape
from urllib.parse import unquote

from tests.forums.standins.board import Board
from tests.forums.standins.server import Response, too_many

DAY = 86_400
EMOJI = re.compile(r"[\u2600-\u27bf\U0001f300-\U0001faff]|:[a-z_]+:")


def error(status, message, kind=None):
    return Response({"errors": [message], **({"error_type": kind} if kind else {"action": "create_post"})}, status)


def not_found():
    return error(404, "The requested URL or resource could not be found.", "not_found")


def forbidden():
    return error(403, "You are not permitted to view the requested resource.", "invalid_access")


class Discourse(Board):
    engine = "discourse"
    precision = timedelta(milliseconds=1)
    edit_window = timedelta(days=1)
    chunk, per_list, longest_conversation = 20, 30, 500
    routes = (
        ("GET", r"/u/([^/]+)\.json", "profile"),
        ("GET", r"/t/(\d+)\.json", "show"),
        ("GET", r"/t/(\d+)/posts\.json", "some_posts"),
        ("GET", r"/topics/private-messages(|-sent|-archive)/([^/]+)\.json", "list_messages"),
        ("POST", r"/posts\.json", "create"),
        ("PUT", r"/posts/(\d+)\.json", "update"),
        ("PUT", r"/t/(\d+)/status\.json", "set_status"),
        ("POST", r"/t/(\d+)/invite\.json", "add_user"),
        ("PUT", r"/t/(\d+)/remove-allowed-user\.json", "remove_user"),
        ("PUT", r"/t/(\d+)/remove-allowed-group\.json", "remove_group"),
    )

    def __init__(self, **options):
        self.groups = {}  # by topic id: the names of groups that can read a PM
        super().__init__(**options)

    def key(self, post):
        return f"{post.topic.id}/{post.number}"

    def rename(self, old, new):
        """Every mention and quote follows, with no mark of an edit."""
        super().rename(old, new)
        for post in self.posts.values():
            post.text = re.sub(rf'(@|\[quote="){old}\b', rf"\g<1>{new}", post.text)

    def copy_images(self):
        """As it does some minutes after a post is made."""
        for post in self.posts.values():
            post.text = re.sub(r"(?m)^https://\S+/(\w+)\.png\s?$", r"![\1](upload://c0py.png)", post.text)
            post.text = re.sub(r"\[img\]https://\S+\[/img\]", "![](upload://c0py.png)", post.text)
            post.text = re.sub(r"\]\(https://\S+\.png\)", "](upload://c0py.png)", post.text)

    def another_key_asks(self):
        """Whether another of the site's integrations is served. They all share one allowance."""
        return not self.wait_for("request", 60, 60)

    def admit(self, request):
        if (request.headers["Api-Key"], request.headers["Api-Username"]) != (self.secret, self.account):
            raise forbidden()
        if wait := self.wait_for("request", 60, 60):
            raise too_many(wait)

    def profile(self, request, name):
        if not (user := self.named(unquote(name))):
            raise not_found()
        rights = {"trust_level": 1, "moderator": user.moderator, "admin": False, "can_send_private_messages": True}
        return Response({"user": {**self._user(user), **rights}})

    def show(self, request, topic_id):
        topic, staff = self._topic(topic_id), self.referee.moderator
        stream = self._stream(topic)
        details = {"can_create_post": staff or not topic.locked, "can_close_topic": staff}
        details = {name: True for name, allowed in details.items() if allowed}
        if topic.members is not None:
            details["allowed_users"] = [self._user(user) for user in topic.members]
            details["allowed_groups"] = [{"id": 3, "name": name} for name in self.groups.get(topic.id, ())]
        pending = [post for post in topic.posts if post.state == "held" and post.author is self.referee]
        posts = [self._post(post, "include_raw" in request.query) for post in stream[: self.chunk]]
        return Response(
            {
                **self._line(topic),
                "post_stream": {"posts": posts, "stream": [post.id for post in stream]},
                "details": details,
                "chunk_size": self.chunk,
                "pending_posts": [{"id": post.number, "raw": post.text} for post in pending],
            }
        )

    def some_posts(self, request, topic_id):
        posts = [post for post in self._stream(self._topic(topic_id)) if str(post.id) in request.query["post_ids[]"]]
        shown = [self._post(post, "include_raw" in request.query) for post in posts[: self.chunk]]
        return Response({"id": int(topic_id), "post_stream": {"posts": shown}})

    def list_messages(self, request, folder, name):
        def belongs(topic):
            own = {post.author is self.referee for post in topic.posts}
            return {"": False in own, "-sent": True in own, "-archive": False}[folder]

        topics = [self._line(topic) for topic in self.conversations() if belongs(topic)]
        start = int(request.arg("page", 0)) * self.per_list
        return Response({"topic_list": {"per_page": self.per_list, "topics": topics[start : start + self.per_list]}})

    def create(self, request):
        fields = json.loads(request.body)
        text = fields["raw"].strip()
        topic = self._topic(fields["topic_id"]) if "topic_id" in fields else None
        private = topic.members is not None if topic else fields.get("archetype") == "private_message"
        assert topic or private, "The referee never starts a public topic."
        self._check_text(text, 10 if private else 20)
        if topic and topic.locked and not self.referee.moderator:
            raise error(422, "Something has gone wrong. Perhaps this topic was closed or deleted.")
        members = topic.members if topic else self._recipients(fields)
        if not self.referee.moderator:
            self._limit(topic, text)
        topic = topic or self.new_topic(fields["title"], members)
        if self.referee.queued and not private:
            self.add(topic, self.referee, text, "held")
            return Response({"action": "enqueued", "success": True, "pending_count": 1})
        post = self.add(topic, self.referee, text)
        topic.locked = topic.locked or (private and len(topic.posts) >= self.longest_conversation)
        return Response(self._post(post, raw=True))

    def update(self, request, post_id):
        if not (post := self.posts.get(int(post_id))) or post.state != "visible":
            raise not_found()
        if not self.can_edit(post):
            raise forbidden()
        text = json.loads(request.body)["post"]["raw"].strip()
        self._check_text(text, 20)
        if not self.referee.moderator and (wait := self.wait_for("edit", 30, DAY)):
            raise too_many(wait)
        post.text = text
        return Response({"post": self._post(post, raw=True)})

    def set_status(self, request, topic_id):
        topic, fields = self._topic(topic_id), json.loads(request.body)
        if not self.referee.moderator:
            raise forbidden()
        assert fields["status"] == "closed"
        topic.locked = fields["enabled"] == "true"
        self.add(topic, self.referee, "", "notice")
        return Response({"success": "OK", "topic_status_update": None})

    def add_user(self, request, topic_id):
        topic, user = self._topic(topic_id), self.named(json.loads(request.body)["user"])
        if not user or user in topic.members:
            raise error(422, "Sorry, that user cannot be invited.")
        topic.members.append(user)
        self.add(topic, self.referee, "", "notice")
        return Response({"user": self._user(user)})

    def remove_user(self, request, topic_id):
        topic = self._topic(topic_id)
        if not self.referee.moderator:  # or its author, from trust level 2
            raise forbidden()
        topic.former.append(self.named(json.loads(request.body)["username"]))
        topic.members.remove(topic.former[-1])
        self.add(topic, self.referee, "", "notice")
        return Response({"success": "OK"})

    def remove_group(self, request, topic_id):
        self.groups[int(topic_id)].remove(json.loads(request.body)["name"])
        return Response({"success": "OK"})

    def _recipients(self, fields):
        users = [self.named(name) for name in fields["target_recipients"].split(",")]
        if not 2 <= len(fields.get("title", "")) <= 255:
            raise error(422, "Title is too short (minimum is 2 characters)")
        if len(EMOJI.findall(fields["title"])) > 1:
            raise error(422, "Title can't have more than 1 emoji")
        if None in users or len(users) > 30:
            raise error(422, "One of the users you are sending this message to could not be found.")
        if shut := [user.name for user in users if not user.takes_pms]:
            raise error(422, f"Sorry, {shut[0]} is not accepting messages at the moment.")
        return [self.referee, *users]

    def _check_text(self, text, shortest):
        if len(text) < shortest:
            raise error(422, f"Body is too short (minimum is {shortest} characters)")
        if len(text) > 32_000:
            raise error(422, f"Body is limited to 32000 characters; you entered {len(text)}.")
        if len(set(text.encode())) < 7 or text.isupper():
            raise error(422, "Body seems unclear, is it a complete sentence?")

    def _limit(self, topic, text):
        """Staff are free of all of these."""
        if len(set(re.findall(r"@(\w+)", text))) > 10:
            raise error(422, "Sorry, you can only mention 10 users in a post.")
        authors = [post.author for post in topic.posts] if topic and topic.members is None else [None]
        if authors[0] is not self.referee and authors[-3:] == [self.referee] * 3 and self.can_edit(topic.posts[-1]):
            raise error(422, "No more than 3 consecutive replies are allowed.")
        if wait := self.wait_for("post", 1, 5) or (not topic and self.wait_for("conversation", 20, DAY)):
            raise too_many(wait)
        if self.wait_for(text, 1, 300):
            raise error(422, "Body is too similar to what you recently posted")

    def _topic(self, topic_id):
        topic = self.topics.get(int(topic_id))
        if not topic or self.referee not in (topic.members or [self.referee]):
            raise not_found()
        return topic

    def _stream(self, topic):
        return [post for post in topic.posts if post.state in ("visible", "notice")]

    def _user(self, user):
        return {"id": user.id, "username": user.name, "name": None}

    def _line(self, topic):
        stream = self._stream(topic)
        return {
            "id": topic.id,
            "title": topic.title,
            "archetype": "regular" if topic.members is None else "private_message",
            "closed": topic.locked,
            "posts_count": len(stream),
            "highest_post_number": stream[-1].number,
            "last_posted_at": _stamp(stream[-1].time),
        }

    def _post(self, post, raw):
        return {
            "id": post.id,
            "topic_id": post.topic.id,
            "post_number": post.number,
            "post_type": 3 if post.state == "notice" else 1,
            "user_id": post.author.id,
            "username": post.author.name,
            "created_at": _stamp(post.time),
            "updated_at": _stamp(post.time),
            "version": 1,
            "cooked": f"<p>{escape(post.text)}</p>",
            "hidden": False,
            "user_deleted": False,
            "deleted_at": None,
            "can_edit": self.can_edit(post),
            **({"raw": post.text} if raw else {}),
        }


def _stamp(moment):
    return moment.isoformat(timespec="milliseconds").replace("+00:00", "Z")
