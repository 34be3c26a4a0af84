"""XenForo 2's routes, limits and errors. Where its manual is silent, this takes the harder case."""

from math import ceil

from tests.forums.standins.board import Board
from tests.forums.standins.server import Response

SCOPES = ("thread:read", "thread:write", "conversation:read", "conversation:write", "user:read")
STATES = {"visible": "visible", "held": "moderated", "deleted": "deleted"}


def error(status, code, message, **params):
    return Response({"errors": [{"code": code, "message": message, "params": params or []}]}, status)


def forbidden():
    return error(403, "no_permission", "You do not have permission to view this page or perform this action.")


class XenForo(Board):
    engine = "xenforo"
    root = "/community"
    per_page = 20
    scopes = SCOPES
    manages_threads = True  # whether a moderator has "Manage any thread"
    room = 5  # how many others a member may have in a conversation
    routes = (
        ("GET", "/api/index/", "index"),
        ("GET", "/api/me/", "me"),
        ("GET", "/api/users/find-name", "find_name"),
        ("GET", r"/api/threads/(\d+)/", "thread"),
        ("GET", r"/api/threads/(\d+)/posts", "thread_posts"),
        ("POST", r"/api/threads/(\d+)/", "update_thread"),
        ("POST", "/api/posts/", "reply"),
        ("POST", r"/api/posts/(\d+)/", "update_post"),
        ("GET", "/api/conversations/", "list_conversations"),
        ("POST", "/api/conversations/", "start_conversation"),
        ("GET", r"/api/conversations/(\d+)/", "conversation"),
        ("GET", r"/api/conversations/(\d+)/messages", "messages"),
        ("POST", r"/api/conversations/(\d+)/invite", "add_members"),
        ("POST", "/api/conversation-messages/", "add_message"),
    )

    def __init__(self, **options):
        self.left = {}  # by name and conversation: the id of the last message that they were shown
        super().__init__(**options)

    def leave(self, name, conversation):
        """With "Ignore future messages". They stay among its recipients."""
        self.left[name, int(conversation)] = self.topics[int(conversation)].posts[-1].id

    def inbox(self, name):
        missed = {
            post.text
            for (leaver, topic), last in self.left.items()
            for post in self.topics[topic].posts
            if leaver == name and post.id > last
        }
        return [text for text in super().inbox(name) if text not in missed]

    def admit(self, request):
        if request.headers["XF-Api-Key"] != self.secret:
            raise error(401, "api_key_not_found", "API key provided in request was not found.")
        if request.method == "POST" and request.headers["Content-Type"] != "application/x-www-form-urlencoded":
            raise error(400, "required_input_missing", "Required input missing.")
        if "/conversation" in request.path and "conversation:read" not in self.scopes:
            raise error(403, "missing_scope", "This request requires access to the scope conversation:read.")

    def index(self, request):
        key = {"type": "user", "allow_all_scopes": False, "scopes": dict.fromkeys(self.scopes, True)}
        return Response({"version_id": 2030470, "key": key})

    def me(self, request):
        return Response({"me": self._user(self.referee)})

    def find_name(self, request):
        user = self.named(request.arg("username"))
        return Response({"exact": user and self._user(user), "recommendations": []})

    def thread(self, request, topic_id):
        topic = self._topic(topic_id, private=False)
        first = {"first_post": self._post(topic.posts[0])} if request.arg("with_first_post") else {}
        return Response({"thread": self._thread(topic), **first})

    def thread_posts(self, request, topic_id):
        # Pages go by position, which only a visible post moves on.
        placed, position = [], -1
        for post in self._topic(topic_id, private=False).posts:
            position += post.state == "visible"
            if post.state == "visible" or self.referee.moderator:
                placed.append((position, self._post(post)))
        return self._paged(request, "posts", placed, position + 1)

    def update_thread(self, request, topic_id):
        topic = self._topic(topic_id, private=False)
        if not self._thread(topic)["can_edit"]:
            raise forbidden()
        if self.referee.moderator:  # a field that the account may not set is ignored
            topic.locked = request.field("discussion_open") == "0"
        return Response({"success": True, "thread": self._thread(topic)})

    def reply(self, request):
        topic = self._topic(request.field("thread_id"), private=False)
        if topic.locked and not self.referee.moderator:
            raise forbidden()
        post = self.add(topic, self.referee, self._text(request), "held" if self.referee.queued else "visible")
        return Response({"success": True, "post": self._post(post)})

    def update_post(self, request, post_id):
        post = self.posts[int(post_id)]
        if not self._post(post)["can_edit"]:
            raise forbidden()
        post.text = self._text(request, floods=False)
        return Response({"success": True, "post": self._post(post)})

    def list_conversations(self, request):
        lines = [self._conversation(topic) for topic in self.conversations()]
        return self._paged(request, "conversations", list(enumerate(lines)), len(lines))

    def start_conversation(self, request):
        members = [self.referee, *self._recipients(request)]
        if not self._has_room(len(members) - 1):
            raise error(400, "you_have_exceeded_allowed_number_of_recipients", "You have too many recipients.")
        text = self._text(request)
        topic = self.add(self.new_topic(request.field("title"), members), self.referee, text).topic
        return Response({"success": True, "conversation": self._conversation(topic)})

    def conversation(self, request, topic_id):
        return Response({"conversation": self._conversation(self._topic(topic_id, private=True))})

    def messages(self, request, topic_id):
        posts = self._topic(topic_id, private=True).posts
        return self._paged(request, "messages", list(enumerate(map(self._message, posts))), len(posts))

    def add_members(self, request, topic_id):
        self._topic(topic_id, private=True).members += self._recipients(request)
        return Response({"success": True})

    def add_message(self, request):
        topic = self._topic(request.field("conversation_id"), private=True)
        if topic.locked:
            raise forbidden()
        return Response({"success": True, "message": self._message(self.add(topic, self.referee, self._text(request)))})

    def _recipients(self, request):
        users = [self.users[int(each)] for each in request.form["recipient_ids[]"]]
        if shut := [user.name for user in users if not user.takes_pms]:
            raise error(400, "you_may_not_start_a_conversation", f"You may not start a conversation with {shut[0]}.")
        return users

    def _has_room(self, others):
        return self.referee.moderator or others <= self.room

    def _text(self, request, floods=True):
        text = request.field("message", "").replace("\u200b", "").strip()  # as its input filter does
        if not 0 < len(text) <= 10_000:
            raise error(400, "please_enter_message_with_no_more_than_x_characters", "Please enter a valid message.")
        if floods and not self.referee.moderator and (wait := ceil(self.wait_for("post", 1, 30))):
            code = "must_wait_x_seconds_before_performing_this_action"
            raise error(400, code, f"You must wait at least {wait} seconds.", count=wait)
        return text

    def _topic(self, topic_id, private):
        topic = self.topics.get(int(topic_id))
        if not topic or (topic.members is not None) != private or (private and self.referee not in topic.members):
            raise error(404, "requested_page_not_found", "The requested page could not be found.")
        return topic

    def _paged(self, request, name, placed, total):
        page, last = int(request.arg("page", 1)), max(1, ceil(total / self.per_page))
        if page > last:
            raise error(400, "invalid_page", "Invalid page requested.", max=last)
        shown = [item for position, item in placed if position // self.per_page == page - 1]
        sizes = {"per_page": self.per_page, "shown": len(shown), "total": total}
        return Response({name: shown, "pagination": {"current_page": page, "last_page": last, **sizes}})

    def _user(self, user):
        return {"user_id": user.id, "username": user.name, "is_moderator": user.moderator}

    def _thread(self, topic):
        can_reply = self.referee.moderator or not topic.locked
        can_edit = (self.referee.moderator and self.manages_threads) or topic.posts[0].author is self.referee
        return {
            "thread_id": topic.id,
            "discussion_open": not topic.locked,
            "can_reply": can_reply,
            "can_edit": can_edit,
        }

    def _written(self, post):
        user = self._user(post.author)
        return {"user_id": user["user_id"], "username": user["username"], "User": user, "message": post.text}

    def _post(self, post):
        return {
            **self._written(post),
            "post_id": post.id,
            "post_date": int(post.time.timestamp()),
            "message_state": STATES[post.state],
            "last_edit_date": 0,
            "can_edit": self.can_edit(post),
        }

    def _message(self, post):
        return {**self._written(post), "message_id": post.id, "message_date": int(post.time.timestamp())}

    def _conversation(self, topic):
        starter = topic.posts[0].author
        return {
            "conversation_id": topic.id,
            "title": topic.title,
            "user_id": starter.id,
            "username": starter.name,
            "recipients": {user.id: user.name for user in topic.members if user is not starter} or [],
            "reply_count": len(topic.posts) - 1,
            "last_message_id": topic.posts[-1].id,
            "last_message_date": int(topic.posts[-1].time.timestamp()),
            "can_reply": not topic.locked,
            "can_invite": self._has_room(len(topic.members)),
        }
