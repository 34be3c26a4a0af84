"""Quick tests that spare most posts a full reading, and change no result."""

import re

from referee.reading.message import Markup
from referee.reading.names import Roster
from referee.reading.spans import BOLD, VOTE_TAG
from referee.reading.votes.lines import CONTEXT, Stretch
from referee.reading.votes.words import VoteWords

_STYLING_TAG = re.compile(r"<(?!/|br>|a |img )")
_BOLD_TAG = re.compile(r"<(?:b[\s/>]|strong)")
_LOUD = (
    r"""<(span(?= class="(?:bbvote|noboldsig)"(?: title="[^"<>]*")?>)|b(?=>)|strong(?=>| class="text-strong">))[^>]*>"""
)
_PLAIN_BOLD = re.compile(rf"{_LOUD}((?:[^<]++|<br>)*+)</\1>")
_LONE_VOTE = re.compile(
    r"""(<span class="(?:bbvote|noboldsig)"(?: title="[^"<>]*")?>|<b>|<strong>)"""
    r"((?i:unvote(?::[\w ]*)?|(?:unvote[,;]? )?vote:? \w[\w .-]*))</(?:span|b|strong)>(?=<br>|\Z)"
)
_ENDS_A_THOUGHT = ("<br>", ". ", "! ", "? ")
_ODD = re.compile(r":.|&|[^\0-\x7f]")
_MARKUP = re.compile(r"[\[<*_&\\]")
_NEXT_WORDS = re.compile(r"[ ,>-]*+([^\W_]*+)(?: ([^\W_]++))?(?: ([^\W_]++))?")


def hints(text: str, words: VoteWords, roster: Roster) -> bool:
    """Whether text with no bold may be a try at voting."""
    return _hints(">" + text.lower().replace("\n", ">"), words, roster)


def _hints(lowered: str, words: VoteWords, roster: Roster) -> bool:
    """A ">" starts each line."""
    for stem in words.stem.finditer(lowered):
        if _may_cast(lowered, *stem.span(), words, roster):
            return True
    return "v]" in lowered or "v&" in lowered or words.line_start.search(lowered) is not None


def _may_cast(text: str, start: int, end: int, words: VoteWords, roster: Roster) -> bool:
    """Most uses of the word "vote" follow a word of talk, or lead to no name."""
    if text[end : end + 1].isalpha() and text[end] < "\x80":
        return False
    lead = text[max(start - 16, 0) : start]
    is_unvote = lead.endswith("un")
    lead = lead[:-2] if is_unvote else lead
    if not (lead[-1:] == " " and lead[-2:-1].isalpha()) or text.startswith((":", " :"), end):
        return True
    *earlier, last = lead.split()
    if last in words.talk:
        return False
    if is_unvote or last in words.undoing or (earlier and earlier[-1] in words.undoing):
        return True
    following = _NEXT_WORDS.match(text, end)
    assert following
    for word in following.groups():
        if not word:
            return last in words.mine or text.startswith(("<", "&", "@", " @"), following.end())
        if word not in words.links:
            return word[:3] in roster.beginnings or word[:3] in words.beginnings or not word.isascii()
    return True


def glance(text: str, markup: Markup, words: VoteWords, roster: Roster) -> str:
    """What is worth reading of a post: nothing, if it can hold no vote."""
    if markup != "html":
        return text if markup in ("bare", "text") or _MARKUP.search(text) or hints(text, words, roster) else ""
    if "<blockquote" in text:
        text = _without_quotes(text)
    lowered = ">" + text.lower()
    if _hints(lowered, words, roster) or ("&" in text and "&#" in text):
        return text
    if not _may_be_bold(lowered):
        return ""
    # Most bold is a heading or a stressed word.
    pieces = _PLAIN_BOLD.split(lowered)
    bold, rest = " ".join(pieces[2::3]), "".join(pieces[::3])
    is_all = len(rest) < 30
    is_like = words.verb.search(bold) or words.abstain.search(bold) or words.no_lynch.search(bold) or _ODD.search(bold)
    return text if is_all or is_like or words.verb.search("".join(pieces[2::3])) or _may_be_bold(rest) else ""


def _may_be_bold(html: str) -> bool:
    return bool(
        _STYLING_TAG.search(html)
        and ("bold" in html or _BOLD_TAG.search(html) or "font-weight" in html or "code" in html or "bbc" in html)
    )


def lone_votes(html: str, words: VoteWords, roster: Roster) -> list[Stretch]:
    """Each bold or tagged vote, if it stands alone, and the post has no other styling and no other word of voting.

    That is most posts that vote, and they need no parsing.
    """
    pieces = _LONE_VOTE.split(html)
    around, last = pieces[::3], pieces[-1]
    rest = ">" + "<br>".join(around).lower()
    if len(pieces) == 1 or _STYLING_TAG.search(rest) or "&#" in rest or _hints(rest, words, roster):
        return []
    if not all(not each or each.endswith(_ENDS_A_THOUGHT) for each in around[:-1]):
        return []
    if last and words.second_thought.search(last, 0, 4 * CONTEXT):
        return []
    tagged = zip(pieces[1::3], pieces[2::3], strict=True)
    return [Stretch(text.strip(), VOTE_TAG if "bbvote" in tag else BOLD) for tag, text in tagged]


def _without_quotes(html: str) -> str:
    """Half of a thread is quotes, and they never vote. Each gives way to a line break."""
    *pieces, last = html.split("blockquote")
    kept, depth = [], 0
    for piece in pieces:
        opens = piece[-1:] == "<"
        if not depth:
            kept.append(piece if opens else piece + "blockquote")
        if opens:
            depth += 1
        elif depth and piece[-2:] == "</":
            depth -= 1
            if not depth:
                kept.append("br")
    return html if depth else "".join([*kept, last])
