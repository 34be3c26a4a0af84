"""The bones of phpBB's prosilver pages."""

import re
from html import escape


def page(body, viewer=None, sid="", moves_on_to=None):
    refresh = f'<meta http-equiv="refresh" content="3; url={escape(moves_on_to)}">' if moves_on_to else ""
    menu = '<a href="./ucp.php?mode=login">Login</a>'
    if viewer:
        menu = f"""<li id="username_logged_in"><span class="username">{escape(viewer.name)}</span>
        <a href="./memberlist.php?mode=viewprofile&amp;u={viewer.id}">Profile</a>
        <a href="./ucp.php?mode=logout&amp;sid={sid}">Logout</a></li>"""
    return f'<!DOCTYPE html><html><head>{refresh}</head><body id="phpbb"><ul>{menu}</ul>{body}</body></html>'


def message(text):
    return f'<div class="panel" id="message"><h2>Information</h2><p>{text}</p></div>'


def form(name, action, hidden, inside="", error=""):
    fields = "".join(f'<input type="hidden" name="{key}" value="{escape(str(v))}">' for key, v in hidden.items())
    complaint = f'<p class="error">{error}</p>' if error else ""
    return f'<form id="{name}" method="post" action="{escape(action)}">{complaint}{inside}{fields}</form>'


def editor(subject, text="", locked=False):
    return f"""<input type="text" name="subject" value="{escape(subject)}">
    <textarea name="message">{escape(text)}</textarea><input type="checkbox" name="disable_bbcode">
    <input type="checkbox" name="lock_topic"{' checked="checked"' if locked else ""}>
    <input type="submit" name="save" value="Save draft"><input type="submit" name="post" value="Submit">"""


def name(user):
    return f'<a href="./memberlist.php?mode=viewprofile&amp;u={user.id}" class="username">{escape(user.name)}</a>'


def content(text):
    html = re.sub(r"(?s)\[b\](.*?)\[/b\]", r'<strong class="text-strong">\1</strong>', escape(text, quote=False))
    html = re.sub(r"\[quote[^\]]*\]", "<blockquote><div>", html).replace("[/quote]", "</div></blockquote>")
    return '<div class="content">{}</div>'.format(html.replace("\n", "<br>\n"))


def post(post):
    notice = '<p class="post-notice unapproved">Post awaiting approval</p>' if post.state == "held" else ""
    return f"""<div id="p{post.id}" class="post has-profile{" deleted" if post.state == "deleted" else ""}">
    <div class="postbody"><p class="author">by <strong>{name(post.author)}</strong> &raquo;
    <time datetime="{post.time.isoformat(timespec="seconds")}">{_minute(post)}</time></p>
    {notice}{content(post.text)}</div></div>"""


def private_message(post, readers):
    return f"""<div id="post-{post.id}" class="post pm"><div class="postbody"><h3>{escape(post.topic.title)}</h3>
    <p class="author"><strong>Sent:</strong> {_minute(post)}<br><strong>From:</strong> {name(post.author)}
    <br><strong>To:</strong> {"&nbsp;".join(map(name, readers))}</p>{content(post.text)}</div></div>"""


def folder(posts, above):
    link = '<li><a href="./ucp.php?i=pm&amp;mode=view&amp;f=0&amp;p={}" class="topictitle">{}</a></li>'
    rows = "".join(link.format(post.id, escape(post.topic.title)) for post in posts)
    return f'<form id="viewfolder"><div class="inner">{above}<ul class="topiclist pmlist">{rows}</ul></div></form>'


def pagination(total, start, size):
    links = f'<li class="active"><span>{start // size + 1}</span></li>'
    if start + size < total:
        links += f'<li><a rel="next" href="./page.php?start={start + size}">Next</a></li>'
    pages = f"<ul>{links}</ul>" if total > size else "&bull; Page <strong>1</strong> of <strong>1</strong>"
    return f'<div class="action-bar"><div class="pagination">{total} posts {pages}</div></div>'


def _minute(post):
    return post.time.strftime("%a %b %d, %Y %I:%M %p").replace("AM", "am").replace("PM", "pm")
