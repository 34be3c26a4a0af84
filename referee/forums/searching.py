"""After an unknown result: is the message there?"""

from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta

from referee.forums.engine import Engine, Entry, Page
from referee.forums.errors import Refused, TryLater
from referee.forums.following import list_entries
from referee.forums.posts import Presence, Search

_CLOCKS = timedelta(minutes=10)  # the caller's clock is not the forum's


def search(reference: str, places: Iterable[Iterator[Page]], since: datetime | None) -> Search:
    """Absent only if every place was read to its start, or to before `since`."""
    if not reference.strip():
        raise ValueError("An empty reference is in every post.")
    try:
        found = (_search(reference, pages, since) for pages in places)
        return next((each for each in found if each), Search(Presence.ABSENT))
    except Refused as error:
        return Search(Presence.CANNOT_TELL, why=str(error))


def sent_pages(engine: Engine, since: datetime | None) -> Iterator[Iterator[Page]]:
    def is_old(entry: Entry) -> bool:
        return _is_before(entry.active, since)

    entries, _ = list_entries(engine, engine.sent_folders, is_old)
    yield from (engine.private_pages(entry.key, 0) for entry in entries if not is_old(entry))
    if not any(map(is_old, entries)) and engine.prunes_sent():
        raise Refused("The folder of sent messages is full, so the forum may have thrown it away.")


def _search(reference: str, pages: Iterator[Page], since: datetime | None) -> Search | None:
    totals = set()
    for page in pages:
        if post := next((post for post in page.posts if post.own and reference in post.text), None):
            return Search(Presence.FOUND, post)
        if any(post.own and reference in post.text for post in page.held):
            return Search(Presence.CANNOT_TELL, why="It is waiting for a moderator's approval.")
        totals.add(page.total)
        if page.posts and _is_before(page.posts[0].time, since):
            break
    if len(totals) > 1:
        raise TryLater("The thread changed while it was searched.", 1)  # a post may have moved between two pages
    return None


def _is_before(moment: datetime | None, since: datetime | None) -> bool:
    return bool(moment and since and moment < since - _CLOCKS)
