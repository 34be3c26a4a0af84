"""Holds a game's letters against what a stand-in forum has. Each check yields a sentence for each fault."""

from collections import defaultdict

from referee.audit.files import log_of
from referee.audit.report import audit
from referee.game.outbox import OPENING, PUBLIC, is_chat


def lost(board, model):
    for letter, posts in _copies(board, model):
        if _is_owed(model, letter) and not any(letter.body in post.text for post in posts):
            yield f"{_named(model, letter)} never arrived."


def doubled(board, model):
    for letter, posts in _copies(board, model):
        if len(posts) > 1:
            yield f"{_named(model, letter)} arrived {len(posts)} times."


def misdelivered(board, model, chats=None):
    """`chats` has the seats that may read each chat."""
    gms = set(model.state.settings.gms)

    def holders(*seats):
        return {name for seat in seats for name in model.state.seats[seat].holders}

    def is_in_place(to, topic):
        if to in PUBLIC or topic.members is None:
            return to in PUBLIC and str(topic.id) in model.service.all_threads
        if is_chat(to):
            return readers(board, topic) <= gms | holders(*(chats or {}).get(to, ()))
        return readers(board, topic) == (holders(to) if isinstance(to, int) else gms)

    for letter, posts in _copies(board, model):
        for post in posts:
            if not is_in_place(letter.to, post.topic):
                yield f"{_named(model, letter)} reached {audience(board, post.topic)}."


def out_of_order(board, model):
    arrivals = defaultdict(list)
    for letter, posts in _copies(board, model):
        arrivals[letter.to] += [post.id for post in posts[:1] if letter.to != OPENING]
    for to, ids in arrivals.items():
        if ids != sorted(ids):
            yield f"The letters to {model.address(to)} arrived out of order."


def audit_findings(game):
    report = audit(log_of(list(game.lines())))
    if (report.verdict, report.doubts) != ("consistent, not anchored", []):
        yield f"The audit says {report.verdict}: {report.fault or report.doubts}"


def readers(board, conversation):
    """All who could read it at any time."""
    return {member.name for member in (*conversation.members, *conversation.former)} - {board.account}


def audience(board, topic):
    return f"thread {topic.id}" if topic.members is None else " and ".join(sorted(readers(board, topic)))


def _copies(board, model):
    """Each letter, with the referee's posts and PMs that bear its reference."""
    posts = [post for post in list(board.posts.values()) if post.author is board.referee and post.state == "visible"]
    for letter in model.outbox.letters.values():
        yield letter, [post for post in posts if letter.reference in post.text]


def _is_owed(model, letter):
    """Each version of the opening post is written over the last."""
    return not letter.withdrawn and (letter.to != OPENING or letter.reference == model.outbox.latest[OPENING])


def _named(model, letter):
    return f"Letter {letter.number} to {model.address(letter.to)}"
