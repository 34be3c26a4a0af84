"""One post in each layout. Its quote and its signature hold votes too, and other dates stand around it."""

from tests.reading.files.samples import page

VOTE = "<b>Vote: Ben</b>"
OTHER = "<b>Vote: Cat</b>"
TEXT = f"<blockquote>{OTHER}</blockquote>{VOTE}"
PROFILE = "memberlist.php?mode=viewprofile&amp;u=7"
JOINED = "Joined: Fri Jan 01, 2027 1:00 am"


def prosilver(time="Sun Mar 21, 2027 8:15 pm", footer="", text=TEXT, above=""):
    return page(
        f"""{above}<div id="p9041" class="post"><dl class="postprofile"><dd>{JOINED}</dd></dl><div class="postbody">
        <h3>Day 1 ends 22 March 2027, 9:00 UTC+5</h3><p class="author">by <strong><a href="{PROFILE}">May</a></strong>
        &raquo; {time} </p><div class="content">{text}</div><div class="signature">{OTHER} All times are GMT+9</div>
        </div></div><ul><li>{footer}</li></ul>"""
    )


def vbulletin_3(key="9041"):
    return page(
        f"""<div id="posts"><table id="post{key}" class="tborder"><tr><td class="thead"><a name="post{key}"></a>
        03-21-2027, 03:15 PM</td><td class="thead">#<a id="postcount{key}" name="12"><strong>12</strong></a></td></tr>
        <tr><td class="alt2"><div id="postmenu_{key}"><a class="bigusername" href="member.php?u=7">May</a></div>
        {JOINED}</td><td class="alt1"><div id="post_message_{key}"><div><div class="smallfont">Quote:</div><table><tr>
        <td class="alt2"><div>Originally Posted by <strong>Dan</strong></div>{OTHER}</td></tr></table></div>{VOTE}</div>
        <div>__________________<br>{OTHER}</div></td></tr></table></div>
        <div class="smallfont">All times are GMT -5. The time now is <span class="time">04:08 PM</span>.</div>"""
    )


def vbulletin_4(key="9041", more=""):
    return page(
        f"""<ol><li class="postbitlegacy postcontainer" id="post_{key}"><div class="posthead"><span class="postdate">
        <span class="date">21.03.2027,&nbsp;<span class="time">21:15</span></span></span></div>
        <a class="username" href="member.php/7-May"><strong>May</strong></a><div id="post_message_{key}">
        <blockquote class="postcontent"><div class="bbcode_quote">{OTHER}</div>{VOTE}</blockquote></div>
        <blockquote class="signature">{OTHER}</blockquote></li>{more}</ol>
        <div id="footer_time">Alle Zeitangaben in WEZ +1. Es ist jetzt <span class="time">22:00</span> Uhr.</div>"""
    )


def vbulletin_5(shown="03-21-2027, 03:15 PM", rough="2027-03-21T13:15:09"):
    return page(
        f"""<li class="b-post" data-node-id="9041"><div class="author"><strong><a href="/member/7-may">May</a></strong>
        </div><a class="b-post__count" href="?p=9041">#12</a><div class="b-post__timestamp"><time datetime="{rough}">
        {shown}</time></div><div class="js-post__content-text"><div class="bbcode_quote">{OTHER}</div>{VOTE}</div>
        <div class="post-signature">{OTHER}</div></li><div>All times are GMT-5. This page was made at 4 PM.</div>"""
    )


def smf(time="March 21, 2027, 08:15:00 PM", around="forumposts", above=""):
    return page(
        f"""{above}<div id="{around}"><div class="post_wrapper"><div class="poster"><h4>
        <a href="index.php?action=profile;u=7">May</a></h4></div><div class="postarea"><div class="keyinfo">
        <h5 id="subject_9041">Re: Day 1</h5><div class="smalltext">&#171; <strong>Reply #11 on:</strong> {time} &#187;
        </div></div><div class="post"><div class="inner" id="msg_9041">{TEXT}</div></div></div>
        <div class="smalltext modified">Last Edit: March 22, 2027, 01:00:00 AM</div>
        <div class="signature">{OTHER}</div></div></div>"""
    )


def invision(kind='data-pagecontroller="topic"'):
    return page(
        f"""<main {kind}><article id="elComment_9041"><aside><h3 class="cAuthorPane_author"><strong><button>OP</button>
        May</strong></h3></aside><div data-quotedata='{{"userid": 7, "username": "May"}}'><div class="ipsComment_meta">
        <a href="?comment=9041">Posted <time datetime="2027-03-21T20:15:00Z">March 21</time></a></div>
        <div data-role="commentContent">{TEXT}<span data-excludequote><strong>Edited by May</strong></span></div>
        <div data-role="memberSignature">{OTHER}</div></div></article></main>"""
    )


def xenforo_1(heading='<span class="DateTime" title="Mar 21, 2027 at 8:15 PM">Mar 21, 2027</span>', script=""):
    return page(
        f"""<ol><li id="post-9041" class="message" data-author="May"><div class="extraUserInfo">{JOINED}</div>{heading}
        <blockquote class="messageText">{TEXT}</blockquote><div class="editDate"><span class="DateTime"
        title="Mar 22, 2027 at 1:00 AM">Mar 22</span></div><div class="signature">{OTHER}</div></li></ol>
        <script>{script}</script>"""
    )


def xenforo_2(key=9041, author="May", text=TEXT, replies=""):
    return f"""<article class="js-post" data-author="{author}" data-content="post-{key}"><header>
        <meta itemprop="datePublished" content="2027-03-21T21:15:00+01:00"></header><div class="bbWrapper">{text}</div>
        <aside class="message-signature"><div class="bbWrapper">{OTHER}</div></aside>{replies}</article>"""


THREADS = {
    "prosilver": prosilver(),
    "prosilver-id-on-an-anchor": page(
        f"""<div class="post"><a id="p9041"></a><dl class="postprofile"><dt><a class="username">May</a></dt>
        <dd><span class="timestamp">{JOINED}</span></dd></dl><div class="postbody"><p class="author">
        <span class="timestamp">Sun Mar 21, 2027 8:15 pm</span></p><div class="content">{TEXT}</div></div></div>"""
    ),
    "prosilver-on-bootstrap": page(
        f"""<div id="page-body"><article id="p9041" class="panel"><div id="profile9041"><a href="{PROFILE}">May</a>
        {JOINED}</div><small>Posted: 21 Mar 2027, 20:15</small><div class="content">{TEXT}</div></article></div>"""
    ),
    "subsilver2": page(
        f"""<table><tr><td><table class="tablebg"><tr class="row1"><td><a name="p9041"></a><b class="postauthor">May</b>
        </td><td><table><tr><td class="gensmall"><div><b>Post subject:</b> Ends Mar 22, 2027 9:00 am</div><div>
        <a href="viewtopic.php?p=9041#p9041"></a><b>Posted:</b> Sun Mar 21, 2027 9:15 pm&nbsp;</div></td></tr></table>
        </td></tr><tr class="row1"><td class="profile"><span class="postdetails">{JOINED}</span></td><td>
        <div class="postbody"><div class="quotecontent">{OTHER}</div>{VOTE}</div>
        <div class="postbody"><br>_________________<br>{OTHER}</div></td></tr></table></td></tr></table>
        <p class="datetime">All times are UTC [ <abbr title="Daylight Saving Time">DST</abbr> ]</p>"""
    ),
    "phpbb-2": page(
        f"""<table class="forumline"><tr><td><span class="name"><a name="9041"></a><b>May</b></span><br>
        <span class="postdetails">{JOINED}</span></td><td><table><tr><td><span class="postdetails">Posted: Sun Mar 21,
        2027 9:15 pm<span class="gen">&nbsp;</span>&nbsp; &nbsp;Post subject: Ends 9:00</span></td></tr><tr><td>
        <span class="postbody"></span><table><tr><td><b>Dan wrote:</b></td></tr><tr><td class="quote">{OTHER}</td></tr>
        </table><span class="postbody">{VOTE}<br />_________________<br />{OTHER}</span>
        <span class="gensmall"><b>Last edited</b></span></td></tr></table></td></tr></table>
        <span class="gensmall">All times are GMT + 1 Hour</span>"""
    ),
    "xenforo-1": xenforo_1(),
    "xenforo-1-time-under-the-name": xenforo_1("<h3>May <small>21.03.2027, 20:15</small></h3>"),
    "xenforo-2": page(xenforo_2()),
    "xenforo-2-as-xhtml": page(f'<iframe src="counter"/>{xenforo_2()}'),
    "vbulletin-3": vbulletin_3(),
    "vbulletin-4": vbulletin_4(),
    "vbulletin-5": vbulletin_5(),
    "smf-1": page(
        f"""<form id="quickModForm"><table><tr><td rowspan="2"><b><a href="?action=profile;u=7">May</a></b></td><td>
        <table><tr><td><div id="subject_9041">Re: Day 1</div><div class="smalltext">&#171; <b>Reply #11 on:</b>
        March 21, 2027, 08:15:00 PM &#187;</div></td></tr></table><div class="post"><div class="quote">{OTHER}</div>
        {VOTE}</div></td></tr><tr><td><div class="signature">{OTHER}</div></td></tr></table></form>"""
    ),
    "smf-2.0": smf(),
    "smf-2.1": page(
        f"""<div id="forumposts"><div id="msg9041"><div class="post_wrapper"><div class="poster"><h4>
        <a href="?action=pm;sa=send;u=7"></a><a href="?action=profile;u=7">May</a></h4></div><div class="postarea">
        <div class="keyinfo"><div id="subject_9041">Re: Day 1</div><div class="postinfo"><a class="smalltext"
        title="Reply #11 - Ends Mar 22, 2027, 09:00 AM" href="?msg=9041">Mar 21, 2027, 08:15 PM</a></div></div>
        <div class="post"><div class="inner" id="msg_9041">{TEXT}</div></div></div>
        <div class="signature">{OTHER}</div></div></div></div>"""
    ),
    "invision-3": page(
        f"""<div class="post_block hentry" id="post_id_9041"><h3><span class="author vcard"><a class="fn">May</a></span>
        </h3><p class="posted_info">Posted <abbr class="published" title="2027-03-21T20:15:00+00:00">Today</abbr></p>
        <div class="post entry-content">{TEXT}<p class="edit"><strong>Edited by May</strong></p></div>
        <div class="signature">{OTHER}</div></div>"""
    ),
    "invision-4": invision(),
    "vanilla": page(
        f"""<li class="Item ItemComment" id="Comment_9041"><span class="Author"><a class="Username">May</a></span>
        <span class="DateCreated"><time datetime="2027-03-21T20:15:00+00:00">March 21</time></span>
        <div class="Message"><div class="UserQuote">{OTHER}</div>{VOTE}</div>
        <div class="Signature">{OTHER}</div></li>"""
    ),
    "nodebb": page(
        f"""<li component="post" data-pid="9041" data-username="May" data-timestamp="1805660100000">
        <div component="post/content">{TEXT}</div><div component="post/signature">{OTHER}</div></li>"""
    ),
    "woltlab": page(
        f"""<article class="wbbPost" data-post-id="9041"><meta itemprop="dateCreated" content="2027-03-21T21:15+01:00">
        <span class="username">May</span><div class="messageText">{TEXT}</div>
        <div class="messageSignature">{OTHER}</div></article>"""
    ),
    "fluxbb": page(
        f"""<div id="punviewtopic"><div id="p9041" class="blockpost"><h2><span class="conr">#12</span>
        <a href="viewtopic.php?pid=9041#p9041">2027-03-21 20:15:00</a></h2><div class="postleft"><dl><dt>May</dt></dl>
        </div><div class="postmsg">{TEXT}</div><div class="postsignature postmsg">{OTHER}</div></div></div>"""
    ),
}
PRIVATE = {
    "vbulletin-3": vbulletin_3(key=""),
    "vbulletin-4": vbulletin_4(key=""),
    "smf": smf(around="personal_messages"),
    "invision": invision('data-pagemodule="messaging"'),
    "phpbb-control-panel": prosilver(above='<div id="cp-main"></div>'),
}
