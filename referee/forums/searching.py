"""After an unknown result: is the message there?"""

from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import chain

from referee.forums.engine import Engine, ListedConversation, Page
from referee.forums.errors import Refused, TryLater
from referee.forums.following import listings
from referee.forums.posts import Presence, Search, ThreadId

_CLOCKS = timedelta(minutes=10)  # the caller's clock is not the forum's


def search_thread(engine: Engine, thread: ThreadId, reference: str, since: datetime | None) -> Search:
    try:
        return _search(reference, engine.thread_pages(thread, 1), since) or Search(Presence.ABSENT)
    except Refused as error:
        return Search(Presence.CANNOT_TELL, why=str(error))


def search_sent(engine: Engine, reference: str, since: datetime | None) -> Search:
    try:
        found = (_search_folder(engine, folder, reference, since) for folder in engine.sent_folders)
        return next(filter(None, found), Search(Presence.ABSENT))
    except Refused as error:
        return Search(Presence.CANNOT_TELL, why=str(error))


def _search_folder(engine: Engine, folder: str, reference: str, since: datetime | None) -> Search | None:
    def is_old(entry: ListedConversation) -> bool:
        return _is_before(entry.active, since)

    searched = set()
    for entry in (entry for listing in listings(engine, folder, is_old) for entry in listing.entries):
        if entry.key in searched or is_old(entry):
            continue
        searched.add(entry.key)
        pages = engine.private_pages(entry.key, 1)
        last = next(pages)
        if found := _search(reference, chain([last], pages), since):
            return found
        if entry.active is None and last.posts and _is_before(last.posts[-1].time, since):
            return None  # the list gives no times, but all that follow are older still
    if engine.is_pruned(folder):
        return Search(Presence.CANNOT_TELL, why="The folder of sent messages is full, so it may have been thrown away.")
    return None


def _search(reference: str, pages: Iterator[Page], since: datetime | None) -> Search | None:
    if not reference.strip():
        raise ValueError("An empty reference is in every post.")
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
