"""Quick tests that spare most posts a full reading, and change no result."""

import re
from functools import lru_cache

from referee.reading.message import Markup
from referee.reading.names import Roster
from referee.reading.spans import BOLD, visible
from referee.reading.votes.bold import in_bold, is_nameless, may_be_a_verb
from referee.reading.votes.hints import LONG_POST, hints, in_lines, may_name
from referee.reading.votes.leads import OPENING_QUOTES
from referee.reading.votes.lines import CONTEXT, Stretch
from referee.reading.votes.phrases import MAX_NAMED, Phrase, Strength, name_in
from referee.reading.votes.words import VoteWords

_STYLING_TAG = re.compile(r"<(?!/|br>|a |img |!--)")
_BOLD_TAG = re.compile(
    r"<(?:b[\s/>]|strong|(?!a |img |br>|/)\w+ [^<>]*?(?:bold|font-weight|code[-_]b|bbc[-_]b|vote\b))"
)
_LOUD = (
    r"""<(span(?= class="(?:bbvote|noboldsig)"(?: title="[^"<>]*")?>)|b(?=>)|strong(?=>| class="text-strong">))[^>]*>"""
)
_PLAIN_BOLD = re.compile(rf"{_LOUD}((?:[^<]++|<br>)*+)</\1>")
_LONE_VOTE = re.compile(
    r"""<(?:span class="(bbvote|noboldsig)"(?: title="[^"<>]*")?|(b)|(strong))> ?"""
    r"((?i:unvote(?::[\w ]*)?|(?:unvote(?:[,;]? |(?::[\w ]*|[,;.])?(?:<br>)+))?vote(?:: ?| )\w[\w .-]*))"
    r"</(?(1)span|(?(2)b|strong))>(?! *<(?!br>))"
)
_STRESS = re.compile(r'<span style="(?:font-style: italic|text-decoration: underline)">([^<]*)</span>')
_TWO_WORDS = re.compile(r"(?:^|>)[^\w<>]*+([^\W_]{1,20})(?: ?[:\uff1a] ?| )\W?([^\W_]{1,3})[^<,]{0,60}(?:<|$)")
_ONE_WORD = re.compile(r"(?:^|>)[^\w<>]*+(\w++)[^\w<>]*+(?:<|$)")
_MARKUP = re.compile(r"[\[<*_&\\]")
_NUMBERED_LETTER = re.compile(r"&#(?!0?39;)")


def glance(text: str, markup: Markup, words: VoteWords, roster: Roster) -> str:
    """What is worth reading of a post: nothing, if it can hold no vote."""
    if markup != "html":
        return text if markup in ("bare", "text") or _MARKUP.search(text) or hints(text, words, roster, False) else ""
    if "<blockquote" in text:
        text = _without_quotes(text)
    lowered = ">" + text.lower()
    if in_lines(lowered, words, roster, _is_surely_long(text)) or ("&" in text and _NUMBERED_LETTER.search(text)):
        return text
    if "<" not in text or not _BOLD_TAG.search(lowered):
        return ""
    # Most bold is a heading or a stressed word.
    pieces = _PLAIN_BOLD.split(lowered)
    bold, rest = visible("<>".join(pieces[2::3])), "".join(pieces[::3])
    is_all = len(rest) < 12 and roster.spelt(bold) is not None
    is_word = any(word in words.undoing or words.no_one.fullmatch(word) for word in _ONE_WORD.findall(bold))
    is_labelled = any(may_name(name, roster) and may_be_a_verb(word, words) for word, name in _TWO_WORDS.findall(bold))
    is_like = words.in_bold.search(bold.replace("&gt;", ">")) or words.verb.search(bold.replace("<>", ""))
    is_tagged = "bbvote" in lowered or 'class="vote"' in lowered
    return text if is_tagged or is_all or is_word or is_labelled or is_like or _BOLD_TAG.search(rest) else ""


def lone_votes(html: str, words: VoteWords, roster: Roster) -> list[Phrase]:
    """Each bold or tagged vote, if it stands alone, and the post has no other styling and no other word of voting.

    That is most posts that vote, and they need no parsing.
    """
    pieces = _LONE_VOTE.split(html)
    if len(pieces) == 1:
        return []
    *befores, last = pieces[::5]
    rest = "<br>".join([*befores, last])
    if "<span" in rest:
        rest = _STRESS.sub(r"\1", rest)
    if _STYLING_TAG.search(rest) or "&#" in rest or in_lines(">" + rest.lower(), words, roster, _is_surely_long(rest)):
        return []
    if not all(map(_ends_a_thought, befores, pieces[1::5])) or (last and _has_afterthought(last, words, roster)):
        return []
    found = [phrase for vote in pieces[4::5] for phrase in _phrases(vote, words)]
    return found if all(each.unvote or not is_nameless(each, words) for each in found) else []


@lru_cache(maxsize=4096)
def _phrases(vote: str, words: VoteWords) -> list[Phrase]:
    verb = words.verb.match(vote)
    if verb and verb["vote"] and verb["colon"] and "<" not in vote and not words.verb.search(vote, verb.end()):
        return [Phrase(False, name_in(vote[verb.end() :]), Strength.PLAIN, vote.strip()[:MAX_NAMED])]  # the usual one
    lines = (Stretch(line.strip(), BOLD) for line in vote.split("<br>") if line)
    return [phrase for line in lines for phrase in in_bold(line, "html", words)]


def _is_surely_long(html: str) -> bool:
    """It allows for what line breaks, entities and each attribute are likely to take up."""
    spare = len(html) - LONG_POST - 100
    return spare > 0 and spare > 60 * html.count("=")


def _ends_a_thought(html: str, kind: str | None) -> bool:
    if kind == "bbvote" and html.endswith(" ") and html[-2:-1].isalnum():
        return True  # a vote tag is never only stress
    end = html.rstrip(" :")
    if end.endswith("<br>"):
        return not end[:-4].rstrip(" ").endswith(":")
    return not end or not (end[-1].isalnum() or end.endswith((*OPENING_QUOTES, ";", ">", "e.g.")))


def _has_afterthought(html: str, words: VoteWords, roster: Roster) -> bool:
    thoughts = words.afterthought.finditer(html[: 2 * CONTEXT].lower())
    return any(not each["correction"] or may_name(each["next"], roster) for each in thoughts)


def _without_quotes(html: str) -> str:
    """Half of a thread is quotes, and they never vote. Each gives way to a line break."""
    *pieces, last = html.split("blockquote")
    if len(pieces) == 2 and pieces[0].endswith("<") and pieces[1].endswith("</"):
        return f"{pieces[0]}br{last}"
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
