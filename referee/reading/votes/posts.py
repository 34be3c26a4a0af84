"""Reads a post for its vote. A vote counts if and only if the forum's readers can see it."""

from collections.abc import Collection

from referee.reading.hidden import without_hidden_tags
from referee.reading.markup import bbcode, read_spans
from referee.reading.message import Markup
from referee.reading.names import Roster
from referee.reading.spans import BOLD, FAINT, SILENT, Span, text_of
from referee.reading.vocabulary import USUAL, Vocabulary
from referee.reading.votes.ballot import MAX_QUOTED, Ballot, Doubt
from referee.reading.votes.bold import in_bold
from referee.reading.votes.glance import glance, lone_votes
from referee.reading.votes.hints import LONG_POST, hints
from referee.reading.votes.lines import stretches
from referee.reading.votes.phrases import Phrase
from referee.reading.votes.targets import Names
from referee.reading.votes.unbolded import in_plain_text
from referee.reading.votes.weighing import weigh
from referee.reading.votes.words import vote_words


def read_ballot(
    text: str,
    markup: Markup,
    roster: Roster,
    living: Collection[int],
    voter: int | None = None,
    vocabulary: Vocabulary = USUAL,
) -> Ballot | None:
    """The post's last word on voting, if it has one. The target may be a seat that is not living."""
    return read_post(text, markup, Names(roster, living, voter, vote_words(vocabulary)))


def read_post(text: str, markup: Markup, names: Names) -> Ballot | None:
    if not (worth := glance(text, markup, names.words, names.roster)):
        return None
    ballot = _read(worth, markup, names)
    if ballot is None or "[" not in text or (shown := without_hidden_tags(text)) == text:
        return ballot
    # What its writer meant to hide is neither counted nor repeated, whatever the forum made of the tags.
    seen = read_in_full(shown, markup, names)
    return seen if seen == ballot or markup == "text" else Ballot(unclear="", doubt="open-tag")


def _read(text: str, markup: Markup, names: Names) -> Ballot | None:
    if markup == "html" and (found := lone_votes(text, names.words, names.roster)):
        return weigh(found, names)
    return read_in_full(text, markup, names)


def read_in_full(text: str, markup: Markup, names: Names) -> Ballot | None:
    """The same, with no short cuts."""
    spans = read_spans(text, markup)
    ballot = weigh(_phrases(spans, markup, names, SILENT | FAINT), names) or _bare_name(spans, markup, names)
    if any(span.style & FAINT for span in spans):
        ballot = _half_seen(ballot, _phrases(spans, markup, names, SILENT), "faint", names)
    if markup in ("bbcode", "markdown") and (opened := bbcode.without_unclosed(text, hiding=True)) != text:
        doubted = _half_seen(ballot, _phrases(read_spans(opened, markup), markup, names, SILENT), "open-tag", names)
        # What its writer meant to hide is not repeated.
        was_hiding = doubted != ballot and opened != bbcode.without_unclosed(text)
        ballot = Ballot(unclear="", doubt="open-tag") if was_hiding else doubted
    return ballot


def _phrases(spans: list[Span], markup: Markup, names: Names, without: int) -> list[Phrase]:
    words, roster = names.words, names.roster
    is_long = len(text_of(spans, SILENT)) > LONG_POST
    found = stretches(
        spans, without, words.verb.search if markup == "text" else lambda x: hints(x, words, roster, is_long)
    )
    return [phrase for each in found for phrase in (in_bold if each.style else in_plain_text)(each, markup, words)]


def _bare_name(spans: list[Span], markup: Markup, names: Names) -> Ballot | None:
    """A post that is only a name in bold."""
    if markup == "bare" or len(spans) > 9 or text_of(spans, SILENT | BOLD).strip(" .!\n"):
        return None
    name = text_of(spans, SILENT).strip()
    seat = names.spelt(name) if len(name) < MAX_QUOTED and not name.startswith("@") and "?" not in name else None
    return None if seat is None else Ballot(unclear=name, doubt="wording", likeliest=seat)


def _half_seen(seen: Ballot | None, found: list[Phrase], doubt: Doubt, names: Names) -> Ballot | None:
    """If the text that only some readers see would change the vote, its writer is asked."""
    whole = weigh(found, names)
    if whole is None or (seen and seen.meant == whole.meant):
        return seen
    written = found[-1].written[:MAX_QUOTED] if whole.unclear is None else whole.unclear
    return Ballot(unclear=written, doubt=doubt, likeliest=whole.meant)
