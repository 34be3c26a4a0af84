"""HTML to spans, in one pass.

No tree is built. An HTML5 parser takes quadratic time on deep nesting, and walking its tree costs several times as
much as this on an ordinary post.
"""

import re
from html import unescape

from referee.reading.markup.elements import CHROME, VERBATIM, Tag, read_tag
from referee.reading.spans import Span

REACH = 100  # a closing tag looks back past at most this many tags that were left open

# Whatever starts like a tag matches, to the end of the text if need be, so nothing is scanned twice.
_TAG = re.compile(r"""(<(?:!--.*?(?:-->|\Z)|[a-zA-Z/!?](?:[^>=]++|=\s*+"[^"]*+"|=\s*+'[^']*+'|=)*+>?))""", re.DOTALL)
_BREAK = "\0"  # stands for <br>, which is most of a post's tags
_SPACES = re.compile(r"[ \t\r\n]+")
_HUGE_NUMBER = re.compile(r"&#(?=\d{12})")


def read(source: str) -> list[Span]:
    page = _Page()
    pieces = iter(_TAG.split(source.replace(_BREAK, "\ufffd").replace("<br>", _BREAK)))
    page.write(next(pieces))
    for tag, text in zip(pieces, pieces, strict=True):
        if not tag.startswith(("<a ", "</a>")):  # a link has no style, and no two are alike
            page.take(read_tag(tag))
        if text:
            page.write(text)
    return page.finished()


class _Page:
    __slots__ = ("ended", "gap", "names", "open", "spans", "style")

    def __init__(self) -> None:
        self.spans: list[Span] = []
        self.style = 0
        self.names: list[str] = []  # of the open tags
        self.open: list[tuple[Tag, int]] = []  # each with the style outside it
        self.ended = 2  # how many line breaks the text ends with; at the top of the page, no more are needed
        self.gap = 0  # how many of those a block put there, rather than the author

    def write(self, text: str) -> None:
        style = self.style
        if style & CHROME:
            return
        if "\n" in text and not style & VERBATIM:
            text = _SPACES.sub(" ", text).replace(f"{_BREAK} ", _BREAK)
            text = text.lstrip(" ") if self.ended else text
        if self.gap and text.startswith(_BREAK):
            text, self.gap = text[1:], 0  # the author's own break after a block is not a second one
        if "&" in text:
            text = unescape(_HUGE_NUMBER.sub("&amp;#", text))
        if text:
            text = text.replace(_BREAK, "\n")
            self.spans.append(Span(text, style & ~VERBATIM))
            self.ended, self.gap = text[-1] == "\n", 0

    def take(self, tag: Tag) -> None:
        if tag.closes:
            self._close(tag)
        # A block's breaks take the style outside it, so that leaving out a quote joins no lines.
        if tag.breaks > self.ended and not self.style & CHROME:
            self._end_line(tag.breaks - self.ended)
        if tag.opens:
            self._open(tag)
        elif tag.text:
            self.write(tag.text)
        elif tag.name == "br":
            self.write(_BREAK)

    def finished(self) -> list[Span]:
        while self.gap > 0:
            self.gap -= len(self.spans.pop().text)
        self._trim()
        return self.spans

    def _end_line(self, breaks: int) -> None:
        self._trim()
        self.spans.append(Span("\n" * breaks, self.style & ~VERBATIM))
        self.ended += breaks
        self.gap += breaks

    def _trim(self) -> None:
        if self.spans and self.spans[-1].text[-1] == " ":
            last = self.spans.pop()
            self.spans += [Span(last.text.rstrip(" "), last.style)] if last.text.strip(" ") else []

    def _open(self, tag: Tag) -> None:
        self.names.append(tag.name)
        self.open.append((tag, self.style))
        self.style = self.style & tag.keeps | tag.adds

    def _close(self, tag: Tag) -> None:
        names = self.names
        if names and names[-1] == tag.name:
            names.pop()
            self.style = self.open.pop()[1]
        elif tag.name in names[-REACH:]:
            place = len(names) - 1 - names[-REACH:][::-1].index(tag.name)
            (_, self.style), *inside = self.open[place:]
            del names[place:], self.open[place:]
            # The end of a block ends all that is in it. Crossed styles, as in <b><i></b></i>, each run to their own.
            for each, _ in () if tag.breaks else inside:
                self._open(each)
