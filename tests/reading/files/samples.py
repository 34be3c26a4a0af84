"""One short thread, written out as each forum and each tool gives it."""

import csv
import io
import json
from datetime import UTC, datetime
from html import escape
from typing import NamedTuple
from zoneinfo import ZoneInfo

from referee.reading.files import Defaults, read_messages
from referee.reading.markup import read_spans
from referee.reading.spans import BOLD, QUOTED

GAME = Defaults("thread", zone=ZoneInfo("UTC"))
COUNT = GAME._replace(counting=True, tell_markup=True)


class Said(NamedTuple):
    id: int
    number: int
    author: str
    time: datetime
    bbcode: str

    @property
    def html(self):
        html = self.bbcode.replace("[quote]", "<blockquote>").replace("[/quote]", "</blockquote>")
        return html.replace("[b]", "<b>").replace("[/b]", "</b>").replace("\n", "<br>")

    @property
    def seconds(self):
        return int(self.time.timestamp())


def at(minute, hour=20, day=21):
    return datetime(2027, 3, day, hour, minute, tzinfo=UTC)


POSTS = [
    Said(9041, 1203, "Zoë", at(15), 'Well, "hello"; all.\n[b]Vote: Ben[/b]'),
    Said(9047, 1204, "Ben", at(15), "[quote][b]Vote: Ben[/b][/quote]Why me?"),
    Said(9102, 1205, "[GM] Cat 🐈", at(40), "[b]Vote: Zoë[/b]"),
]
GIST = [("Zoë", at(15), "Vote: Ben"), ("Ben", at(15), ""), ("[GM] Cat 🐈", at(40), "Vote: Zoë")]


def read(text, defaults=GAME, **changes):
    return read_messages(text, "file", defaults._replace(**changes))


def bold(message):
    """What its author put in bold, outside quotes."""
    spans = read_spans(message.text, message.markup)
    return "".join(span.text for span in spans if span.style & BOLD and not span.style & QUOTED).strip()


def gist(messages):
    return [(each.author, each.time, bold(each)) for each in messages]


def page(body, head="", classes=""):
    return f'<!DOCTYPE html>\n<html><head>{head}</head>\n<body class="{classes}">{body}</body></html>'


def phpbb(posts=POSTS):
    return page(
        "".join(
            f"""<div id="p{p.id}" class="post has-profile">
            <dl class="postprofile"><dd>Joined: Fri Jan 01, 2027 1:00 am</dd></dl>
            <div class="postbody"><h3>Re: Day 1</h3><p class="author">by <strong>
            <a href="./memberlist.php?mode=viewprofile&amp;u=7" class="username">{p.author}</a></strong> &raquo;
            <time datetime="{p.time.isoformat()}">some time</time></p><div class="content">{p.html}</div>
            <div class="notice">Last edited by <a class="username">Quill</a></div>
            <div class="signature"><b>Vote: Quill</b></div></div></div>"""
            for p in posts
        ),
        '<link rel="canonical" href="https://forum.example/viewtopic.php?t=2">',
    )


def phpbb_pm(zone='<span title="UTC">UTC</span>'):
    return page(
        f"""<div id="post-9041" class="post pm"><div class="postbody"><p class="author">
        <strong>Sent:</strong> Wed Jul 21, 2027 8:15 pm <br><strong>From:</strong> <a class="username">Ben</a>
        <br><strong>Recipient:</strong> <a class="username">Quill</a></p><div class="content">Kill Zoë</div></div></div>
        <div id="page-footer"><ul><li>All times are {zone}</li></ul></div>"""
    )


def xenforo(posts=POSTS):
    return page(
        "".join(
            f"""<article class="message message--post" data-author="{p.author}" data-content="post-{p.id}">
            <section class="message-user"><time data-time="1700000000">long ago</time></section>
            <header class="message-attribution"><ul class="message-attribution-main"><li>
            <time data-timestamp="{p.seconds}" data-time="8:15 PM">Today</time></li></ul>
            <ul class="message-attribution-opposite"><li><a href="/share">Share</a></li>
            <li><a href="/threads/day.2/post-{p.id}">#{p.number:,}</a></li></ul></header>
            <article class="message-body"><div class="bbWrapper">{p.html}</div></article>
            <aside class="message-signature"><div class="bbWrapper"><b>Vote: Quill</b></div></aside></article>"""
            for p in posts
        )
    )


def xenforo_1():
    return page(
        "".join(
            f"""<li id="post-{p.id}" class="message" data-author="{p.author}"><article>
            <blockquote class="messageText">{p.html}</blockquote></article><div class="messageMeta">
            <span class="DateTime" title="{p.time:%b %d, %Y at %I:%M %p}">{p.time:%b %d, %Y}</span>
            <a class="postNumber" href="posts/{p.id}/">#{p.number}</a></div></li>"""
            for p in POSTS
        )
    )


def xenforo_conversation():
    return page(
        f"""<article class="message message--conversationMessage" data-author="Ben"><span id="convMessage-31"></span>
        <header class="message-attribution"><time data-time="{POSTS[0].seconds}">Today</time></header>
        <article class="message-body"><div class="bbWrapper">Kill Zoë</div></article></article>"""
    )


def xenforo_json(**more):
    posts = [
        {"post_id": p.id, "position": p.number - 1, "username": p.author, "post_date": p.seconds, "message": p.bbcode}
        for p in POSTS
    ]
    posts[-1] |= more
    return json.dumps({"posts": posts, "pagination": {"current_page": 1}})


def mybb_post(key, author, date, html, number="", controls=""):
    return f"""<div class="post" id="post_{key}"><div class="author_information"><span class="largetext">
    <a href="member.php?action=profile&amp;uid=3">{author}</a></span></div><div class="post_head">
    <div class="float_right"><a href="showthread.php?pid={key}">{number}</a></div><span class="post_date">{date}
    <span class="post_edit">(This post was last modified:
    <span title="03-25-2027, 01:00 AM">just now</span>)</span></span>
    </div><div class="post_body">{html}</div><div class="post_controls">{controls}</div></div>"""


def mybb():
    dates = (
        "03-21-2027, 08:15 PM",
        '<span title="03-21-2027">Yesterday</span>, 08:15 PM',
        '<span title="03-21-2027, 08:40 PM">11 hours ago</span>',
    )
    return page(
        "".join(mybb_post(p.id, p.author, d, p.html, f"#{p.number:,}") for p, d in zip(POSTS, dates, strict=True))
    )


def mybb_pm():
    return page(
        mybb_post("", "Ben", "03-21-2027, 08:15 PM", "Kill Zoë", controls='<a href="private.php?pmid=31">Reply</a>')
    )


def discourse_json(archetype="regular", **more):
    posts = [
        {"id": p.id, "topic_id": 12, "post_number": p.number, "username": p.author, "name": "A Full Name"}
        | {"created_at": f"{p.time:%Y-%m-%dT%H:%M:%S}.000Z", "cooked": p.html, "post_type": 1}
        for p in POSTS
    ]
    posts[-1] |= more
    return json.dumps({"archetype": archetype, "post_stream": {"posts": posts}})


def discourse_drawn(archetype="regular"):
    def heading(author):
        return f'<div class="topic-meta-data"><a data-user-card="{author}">A Full Name</a>'

    return page(
        "".join(
            f"""<div class="topic-post"><article id="post_{p.number}" data-post-id="{p.id}" data-topic-id="12">
            <section class="embedded-posts top">{heading("Quill")}</div>
            <div class="cooked"><b>Vote: Ben</b></div></section>
            {heading(p.author)}<a class="post-date"><span data-time="{p.seconds}000">3h</span></a></div>
            <div class="cooked">{p.html}</div></article></div>"""
            for p in POSTS
        ),
        classes=f"archetype-{archetype}",
    )


def discourse_preloaded(archetype="regular"):
    store = json.dumps({"site": "{}", "topic_12": discourse_json(archetype)})
    return page(f'<div id="data-preloaded" data-preloaded="{escape(store)}"></div>')


def discourse_printed():
    return page(
        "".join(
            f"""<div id="post_{p.number}" class="topic-body crawler-post"><div class="crawler-post-meta">
            <span class="creator"><span itemprop="name">{p.author}</span></span>
            <time datetime="{p.time.isoformat()}">then</time></div><div class="post">{p.html}</div></div>"""
            for p in POSTS
        )
        + '<div class="topic-body crawler-post"><a href="?page=2">next page</a></div>',
        '<link rel="canonical" href="https://forum.example/t/day-1/12">',
    )


def misago_json(route="threads"):
    posts = [
        {"id": p.id, "poster_name": p.author, "poster": None, "posted_on": p.time.isoformat(), "content": p.html}
        | {"api": {"index": f"/api/{route}/2/posts/{p.id}/"}}
        for p in POSTS
    ]
    return json.dumps({"post_set": {"results": [*posts, {"id": 9200, "is_event": True}]}})


def rows():
    return [
        {"id": p.id, "number": p.number, "author": p.author, "time": f"{p.time:%Y-%m-%d %H:%M}", "text": p.bbcode}
        for p in POSTS
    ]


def sheet(delimiter=","):
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter, lineterminator="\n").writerows([rows()[0], *(row.values() for row in rows())])
    return file.getvalue()


def archive():
    posts = [
        {"number": p.number, "author": p.author, "time": f"{p.time:%Y-%m-%dT%H:%M}", "html": p.html} for p in POSTS
    ]
    return json.dumps({"players": [["Zoë"], ["Bea", "Ben"]], "posts": posts})


def typed():
    return "".join(f"#{p.id} [{p.time:%Y-%m-%d %H:%M}] {p.author}: {p.bbcode}\n" for p in POSTS)


def copied_phpbb(*posts):
    """Each post is an author and its text."""
    return "Day 1\n3 posts • Page 1 of 1\n" + "".join(
        f"{author}\nPosts: 4\nJoined: Fri Jan 01, 2027 1:00 am\nRe: Day 1\nQuote\n"
        f"Post by {author} » Sun Mar 21, 2027 8:{15 + minute} pm\n\n{text}\nTop\n"
        for minute, (author, text) in enumerate(posts)
    )


FORUMS = {
    "phpbb": phpbb(),
    "xenforo": xenforo(),
    "xenforo-1": xenforo_1(),
    "xenforo-json": xenforo_json(),
    "mybb": mybb(),
    "misago-json": misago_json(),
}
DISCOURSE = {
    "discourse-json": discourse_json(),
    "discourse-drawn": discourse_drawn(),
    "discourse-preloaded": discourse_preloaded(),
    "discourse-printed": discourse_printed(),
}
LISTS = {
    "json": json.dumps(rows(), indent=2, ensure_ascii=False),
    "jsonl": "\n".join(map(json.dumps, rows())),
    "csv": sheet(),
    "tsv": sheet("\t"),
    "typed": typed(),
}
EVERY = FORUMS | DISCOURSE | LISTS | {"archive": archive()}
