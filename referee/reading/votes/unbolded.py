"""Votes in plain text. A command counts, and any other try at voting is asked about."""

import re
from collections.abc import Iterator

from referee.reading.message import Markup
from referee.reading.votes.ballot import Doubt
from referee.reading.votes.hints import LONGEST_LEAD
from referee.reading.votes.leads import Lead, Voice, is_in_quotes, read_lead
from referee.reading.votes.lines import Stretch
from referee.reading.votes.phrases import MAX_NAMED, MAX_VERBS, Phrase, Strength, casts, is_weak, name_in, says_no_more
from referee.reading.votes.words import VoteWords, words_of

_BROKEN_TAG = re.compile(
    r"\[/?(?:un)?vote\b|\[u?v\]|(?:[\[<{]b[\]>\[}]|\[b(?=\w+:)|\*\*|__) ?(?:un)?vote\b(?! ?count)"
    r"|(?<![\"“\w])(?-i:(?:UN)?VOTE:)(?![^\"”]{0,99}[\"”])",  # as a vote tag reads once it is copied off a page
    re.IGNORECASE,
)
_TAG_AS_TEXT = re.compile(
    r"^\[/?(?P<name>(?:un)?vote|u?v)\b[\]=]?|[\[{<]/?\w{0,9}(?:[\]}>\[]|$)|\*\*|__", re.IGNORECASE
)
_SENTENCE_END = re.compile(r"[.!?] ")
_QUESTION = re.compile(r"[^.!?]*+\?")


def in_plain_text(stretch: Stretch, markup: Markup, words: VoteWords) -> Iterator[Phrase]:
    text = stretch.text.strip()
    doubt: Doubt = "lost-bold" if markup == "text" else "not-bold"
    if words.command.match(text) and not stretch.before.strip():
        rest, _, later = stretch.later.partition("\n")
        for phrase, _ in casts((stretch.text + rest).strip(), words):
            yield phrase._replace(strength=Strength.PLAIN, later=f"\n{later}")
    elif (broken := _BROKEN_TAG.search(text)) and not (stretch.bold_after and broken.end() == len(text)):
        written = text[broken.start() :][: 2 * MAX_NAMED]
        mended = _TAG_AS_TEXT.sub(lambda tag: _as_a_word(tag["name"]), written).strip()
        last = [Phrase(False, "", Strength.PLAIN, ""), *(phrase for phrase, _ in casts(mended, words))][-1]
        yield last._replace(strength=Strength.PLAIN, written=written, doubt=doubt)
    else:
        yield from _tries(stretch, doubt, words)


def _as_a_word(tag: str | None) -> str:
    """A tag that opens a vote says which kind, and any other ends the name."""
    return "; " if tag is None else "unvote: " if tag[0] in "uU" else "vote: "


def _tries(stretch: Stretch, doubt: Doubt, words: VoteWords) -> Iterator[Phrase]:
    line = stretch.before + stretch.text + stretch.later.partition("\n")[0]
    start, end = len(stretch.before), len(stretch.before) + len(stretch.text)
    previous = None
    for verb in [verb for verb in words.verb.finditer(line, start) if verb.start() < end][-MAX_VERBS:]:
        # In "unvote vote Ann", the one word does not lead up to the other.
        since = previous.end() if previous and previous["unvote"] else 0
        phrase = _try(line[max(since, verb.start() - MAX_NAMED) : verb.start()], verb, doubt == "lost-bold", words)
        if phrase and previous and since:
            phrase = phrase._replace(written=line[previous.start() : previous.start() + MAX_NAMED].strip())
        previous = verb if phrase else None
        if phrase is None:
            continue
        if verb["colon"] and not (phrase.name or phrase.unvote or phrase.lead.sentence):  # the name is on the next line
            phrase = phrase._replace(name=name_in(stretch.later.strip().partition("\n")[0]))
        is_own = phrase.lead.voice == Voice.OWN and not phrase.unvote
        if is_own and stretch.bold_after and words.links.issuperset(words_of(line[verb.end() : end][:MAX_NAMED])):
            # Only the name is in bold, as in "Vote: [b]Ann[/b]".
            name = name_in(stretch.bold_after) if verb["colon"] else phrase.name
            yield from () if words.verb.match(name) else [phrase._replace(name=name, later=stretch.later)]
        else:
            yield phrase._replace(doubt=doubt)


def _try(leading: str, verb: re.Match[str], may_be_bold: bool, words: VoteWords) -> Phrase | None:
    """Talk of voting is common, so only the writer's own words are taken for a try at it."""
    rest = verb.string[verb.end() : verb.end() + MAX_NAMED]
    colon = bool(verb["colon"])
    if is_in_quotes(leading) or (leading.endswith("/") and leading != "/"):
        return None
    if verb["out"] and not (colon or may_be_bold) and _SENTENCE_END.search(leading):
        return None
    lead = read_lead(leading, words)
    opens = not lead.clause and not lead.others
    asks_the_gm = lead.is_request and not words.mine.isdisjoint(lead.clause)  # "Can you move my vote to Ann?"
    if (verb["out"] and lead.others not in ((), ("'ll",))) or (
        _QUESTION.match(rest) and not (asks_the_gm or (opens and colon))
    ):
        return None
    if says_no_more(verb, lead, rest, words):
        return Phrase(True, "", Strength.PLAIN, " ".join([*lead.clause, verb[0] + rest]))
    # Where the bold has been lost it may have begun at any word, and only the word before says anything.
    may_begin = may_be_bold or colon or (verb["unvote"] and verb[0].istitle())
    begins = (
        may_begin
        and not lead.is_request
        and not verb["out"]
        and not any(x in words.talk or (x in words.links and x not in words.padding) for x in lead.clause[-1:])
    )
    if not (_is_own(lead, verb, rest, words) or begins):
        return None
    written = (verb[0] + rest)[:MAX_NAMED].strip()
    if verb["unvote"]:
        return Phrase(
            True, name_in(rest), Strength.PLAIN if colon or may_be_bold else Strength.WEAK, written, lead=lead
        )
    if verb["vote"] and lead.undoes:
        return Phrase(True, name_in(rest), Strength.WEAK, " ".join([*lead.clause, written]), lead=lead)
    is_sure = colon and opens and verb["vote"] and name_in(rest)
    return Phrase(False, name_in(rest), Strength.PLAIN if is_sure else Strength.WEAK, written, lead=lead)


def _is_own(lead: Lead, verb: re.Match[str], rest: str, words: VoteWords) -> bool:
    if lead.voice != Voice.OTHER:
        return lead.voice == Voice.OWN
    if words.mine.intersection(lead.clause[-1:]) and (
        words.padding.issuperset(words_of(rest)) or rest.startswith((".", "!"))
    ):
        return lead.undoes or not words.gets.isdisjoint(lead.clause[-2:])  # "Ann gets my vote."
    first = next((word for word in lead.clause if word in words.mine or word in lead.others), "")
    return first in words.mine and len(lead.clause) <= LONGEST_LEAD and not is_weak(verb)
