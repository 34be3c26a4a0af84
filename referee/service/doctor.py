"""Checks that a game could run on its forum, before it starts."""

from collections.abc import Iterator, Sequence

from referee.errors import nearest
from referee.forums import Finding, Forum, ForumError, ThreadId
from referee.game.service import Service
from referee.game.settings import Settings
from referee.reading.names import account
from referee.service.config import Config

_CUT_SHORT = (("login", "failed"), ("permissions", "failed"))


def examine(settings: Settings, service: Service, players: Sequence[str], config: Config) -> Iterator[Finding]:
    """It posts nothing."""
    if service.forum not in config.forums:
        missing = f'The forums file has no forum "{service.forum}". {nearest(service.forum, config.forums)}'
        yield Finding("forum", "failed", missing if service.forum else "Give the game file a [service] table.")
        return
    with config.forums[service.forum].connect() as forum:
        if (markup := forum.limits.markup) != settings.markup:
            yield Finding("markup", "failed", f'This forum takes {markup}. Create the game with markup = "{markup}".')
        findings = forum.checkup(ThreadId(service.thread))
        yield from findings
        if not any(each.topic == "login" and each.verdict == "failed" for each in findings):
            for thread in service.threads:
                yield from _check_side_thread(forum, thread)
            yield from _check_accounts(forum, settings, players)


def _check_side_thread(forum: Forum, thread: str) -> Iterator[Finding]:
    """It has no opening post to edit, and the rest is the same for the whole forum."""
    for finding in forum.checkup(ThreadId(thread)):
        if finding.topic in ("reading", "posting", "locking") or finding[:2] in _CUT_SHORT:
            yield finding._replace(topic=f"{finding.topic} in thread {thread}")


def _check_accounts(forum: Forum, settings: Settings, players: Sequence[str]) -> Iterator[Finding]:
    if not settings.gms:
        yield Finding("gm", "warning", "No alert can reach you by private message. Set `gm` to your forum name.")
    for name in (*settings.gms, *players):
        try:
            if account(forum.account(name).name) == account(forum.me().name):
                yield Finding(f"account {name}", "failed", "That is the referee's own account. Give it one to itself.")
            else:
                yield Finding(f"account {name}", "ok")
        except ForumError as error:
            yield Finding(f"account {name}", "failed", str(error))
