"""phpBB 3.3's sessions, forms and limits. Nearly every refusal is HTTP 200."""

import re
import secrets
import time
from html import escape
from http.cookies import SimpleCookie

from tests.forums.standins import phpbb_pages as pages
from tests.forums.standins.board import Board
from tests.forums.standins.server import Response

INVALID = "The submitted form was invalid. Try submitting again."
FLOOD = "You cannot make another post so soon after your last."


class PhpBB(Board):
    engine = "phpbb"
    root = "/board"
    per_page, per_list = 10, 25
    folder_limit = 0  # 50 on a new board
    room = 5  # how many a member may send one PM to
    locks_own_topics = False  # whether a member may lock a topic that they started; they can never unlock it
    times_forms = False  # a real board refuses a form that is sent in the second that it was served
    always_reviews = False  # hands every reply back, as when someone else has just posted
    routes = tuple(
        (method, rf"/{script}\.php", f"{script}_php")
        for method in ("GET", "POST")
        for script in ("index", "ucp", "viewtopic", "posting", "mcp")
    )

    def __init__(self, **options):
        self.sessions, self.failed_logins = set(), 0
        self.cleared = set()  # ids of PMs that have been deleted from the referee's folders
        self._sid = ""
        super().__init__(**options)

    def end_sessions(self):
        self.sessions.clear()

    def is_write(self, request):
        return bool(request.field("post") or request.field("confirm"))

    def pm(self, name, text, conversation=None, also=()):
        names = [self.users[int(each)].name for each in conversation.split("+")] if conversation else [name, *also]
        topic = self.topics[int(super().pm(name, text, also=[each for each in names if each != name]))]
        return "+".join(sorted(str(user.id) for user in topic.members if user is not self.referee))

    def admit(self, request):
        cookie = SimpleCookie(request.headers["Cookie"] or "").get("phpbb3_sid")
        self._sid = cookie.value if cookie and cookie.value in self.sessions else ""
        if not self._sid and request.arg("mode") != "login" and not request.path.endswith("viewtopic.php"):
            raise self._login_form()

    def index_php(self, request):
        return self._page("")

    def ucp_php(self, request):
        if request.arg("mode") == "login":
            return self._log_in(request) if request.method == "POST" else self._login_form()
        if request.arg("mode") == "compose":
            return self._compose(request)
        if request.arg("mode") == "view":
            post = self.posts[int(request.arg("p"))]
            return self._page(pages.private_message(post, [u for u in post.topic.members if u is not post.author]))
        if request.field("mark_option") == "delete_marked":
            return self._delete_marked(request)
        return self._folder(request.arg("folder"), int(request.arg("start", 0)))

    def viewtopic_php(self, request):
        topic, moderating = self._topic(request), self._sid and self.referee.moderator
        posts = [post for post in topic.posts if moderating or post.state == "visible"]
        if request.arg("sd") != "a":  # the account's own preference
            posts.reverse()
        start = int(request.arg("start", 0))
        start = start if start < len(posts) else (len(posts) - 1) // self.per_page * self.per_page
        link = f"./mcp.php?t={topic.id}&quickmod=1&action={'unlock' if topic.locked else 'lock'}&sid={self._sid}"
        own_lock = self.locks_own_topics and topic.posts[0].author is self.referee and not topic.locked
        tools = f'<div id="quickmod"><a href="{escape(link)}">Lock</a></div>' if moderating or own_lock else ""
        tools += '<ul id="nav-main">{}</ul>'.format('<a href="./mcp.php?i=main">MCP</a>' if moderating else "")
        shown = "".join(map(pages.post, posts[start : start + self.per_page]))
        return self._page(pages.pagination(len(posts), start, self.per_page) + shown + tools)

    def posting_php(self, request):
        old = self.posts[int(request.arg("p"))] if request.arg("mode") == "edit" else None
        topic = old.topic if old else self._topic(request)
        if not self.referee.moderator and topic.locked:
            raise self._says("This topic is locked, you cannot edit posts or make further replies.")
        if not self.referee.moderator and old and old.author is not self.referee:
            raise self._says("You cannot edit posts in this forum.")
        if old and not self.can_edit(old):
            raise self._says("You can no longer edit or delete that post.")
        hidden = {"topic_cur_post_id": topic.posts[-1].id}
        editor = pages.editor(topic.title, old.text if old else "", topic.locked)
        stale = request.field("topic_cur_post_id", "") not in ("", str(topic.posts[-1].id)) or self.always_reviews
        if not request.field("post") or (stale and not old):
            return self._form(request, "postform", hidden, editor)
        if error := self._fault_in(request, floods=not old):
            return self._form(request, "postform", hidden, editor, error)
        if self.referee.moderator:
            topic.locked = bool(request.field("lock_topic"))
        post = old or self.add(topic, self.referee, "", "held" if self.referee.queued else "visible")
        post.text = request.field("message").strip()
        if post is topic.posts[0]:
            topic.title = request.field("subject", "")
        if post.state == "held":
            return self._says("This message will need to be approved by a moderator.", "./viewforum.php?f=2")
        return Response("", 302, [("Location", f"{self.url}/viewtopic.php?p={post.id}#p{post.id}")])

    def mcp_php(self, request):
        topic = self._topic(request)
        if request.field("confirm") and request.field("sess") == self._sid and request.arg("confirm_key") == "K3Y":
            topic.locked = request.arg("action") == "lock"
            return self._says("The selected topic has been locked.", f"./viewtopic.php?t={topic.id}")
        return self._page(pages.form("confirm", f"{request.target}&confirm_key=K3Y", {"sess": self._sid}))

    def _login_form(self, error=""):
        return self._page(pages.form("login", "./ucp.php?mode=login", self._token(), "", error))

    def _log_in(self, request):
        if not self._is_valid(request):
            return self._login_form(INVALID)
        if self.failed_logins >= 3:
            return self._login_form("You exceeded the maximum allowed number of login attempts.")
        if (request.field("username"), request.field("password")) != (self.account, self.secret):
            self.failed_logins += 1
            return self._login_form("You have specified an incorrect password.")
        self.sessions.add(sid := secrets.token_hex(16))
        headers = [("Set-Cookie", f"phpbb3_sid={sid}; path=/"), ("Location", f"{self.url}/index.php?sid={sid}")]
        return Response("", 302, headers)

    def _compose(self, request):
        if request.arg("action") == "quote":
            old = self.posts[int(request.arg("p"))]
            quote = (
                f'[quote="{old.author.name}" msg_id={old.id} time={old.time.timestamp() // 1:.0f}]{old.text}[/quote]'
            )
            return self._form(request, "postform", {}, pages.editor("Re:", quote))
        ids = [match[1] for field in request.form if (match := re.fullmatch(r"address_list\[u\]\[(\d+)\]", field))]
        named = [self.named(name) for name in request.field("username_list", "").splitlines()]
        users = [user for user in (*(self.users.get(int(each)) for each in ids), *named) if user]
        error = "The requested users to be added do not exist." if named and not any(named) else ""
        if not all(user.takes_pms for user in users):
            error = "Some users couldn’t be added as they do not have permission to read private messages."
        if not self.referee.moderator and len(users) > self.room:
            users, error = users[: self.room], "You tried to send a private message to too many recipients."
        if request.field("post") and not (error := error or self._fault_in(request, floods=True)):
            topic = self.new_topic(request.field("subject"), [self.referee, *users])
            post = self.add(topic, self.referee, request.field("message").strip())
            return self._says("This message has been sent successfully.", f"./ucp.php?i=pm&mode=view&p={post.id}")
        listed = "".join(pages.name(user) for user in users if user.takes_pms)
        return self._form(request, "postform", {}, f'<ul class="recipients">{listed}</ul>{pages.editor("")}', error)

    def _delete_marked(self, request):
        marked = {name: request.field(name) for name in request.form if name.startswith("marked_msg_id[")}
        if request.field("confirm") and request.field("sess") == self._sid and request.arg("confirm_key") == "K3Y":
            self.cleared.update(map(int, marked.values()))
            return self._says("Messages successfully deleted.", "./ucp.php?i=pm&folder=0")
        hidden = {"sess": self._sid, "mark_option": "delete_marked", **marked}
        return self._page(pages.form("confirm", f"{request.target}&confirm_key=K3Y", hidden))

    def _folder(self, name, start):
        posts = [topic.posts[0] for topic in self.conversations() if topic.posts[0].id not in self.cleared]
        sent = [post for post in posts if post.author is self.referee]
        posts = {"inbox": [post for post in posts if post not in sent], "outbox": sent[:1], "sentbox": sent[1:]}[name]
        above, limit = "", self.folder_limit
        if limit and name != "outbox":
            if name == "inbox" and len(posts) > limit:
                above = '<div class="notice"><a href="./ucp.php?i=pm&amp;folder=0&amp;release=1">Release</a></div>'
            posts = posts[-limit:] if name == "inbox" else posts[:limit]
            above += f"<p>Folder is {100 * len(posts) // limit}% full ({len(posts)} out of {limit} messages)</p>"
        if start > len(posts) / 2:  # a late page is read from the other end, which turns round PMs of one second
            posts = [post for n in range(0, len(posts), 6) for post in reversed(posts[n : n + 6])]
        above += pages.pagination(len(posts), start, self.per_list)
        return self._page(pages.folder(posts[start : start + self.per_list], above))

    def _fault_in(self, request, floods):
        if not self._is_valid(request):
            return INVALID
        if not 0 < len(request.field("message", "").strip()) <= 60_000:
            return "Your message contains too few or too many characters."
        return FLOOD if floods and not self.referee.moderator and self.wait_for("post", 1, 15) else ""

    def _topic(self, request):
        topic = self.topics.get(int(request.arg("t")))
        if not topic or topic.members is not None:
            raise self._page(pages.message("The requested topic does not exist."), status=404)
        return topic

    def _token(self):
        now = int(time.time())
        return {"creation_time": now, "form_token": f"token-{now}"}

    def _is_valid(self, request):
        served = request.field("creation_time", "0")
        too_quick = self.times_forms and int(time.time()) == int(served)
        return request.field("form_token") == f"token-{served}" and not too_quick

    def _form(self, request, name, hidden, inside, error=""):
        action = f"{request.target}&sid={self._sid}"
        return self._page(pages.form(name, action, {**hidden, **self._token()}, inside, error))

    def _says(self, text, moves_on_to=None):
        return self._page(pages.message(text), moves_on_to=moves_on_to)

    def _page(self, body, status=200, moves_on_to=None):
        return Response(pages.page(body, self._sid and self.referee, self._sid, moves_on_to), status)
