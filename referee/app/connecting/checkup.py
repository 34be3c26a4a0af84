"""Checks that a game could run on its forum, and asks only for what the game's settings need. It posts nothing."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing

from referee.app.connecting.forum_list import ForumConfig
from referee.app.kit import kit_of
from referee.app.rulesets import ruleset
from referee.errors import nearest
from referee.forums import Finding, Forum, ForumError, LoginRefused, Refused, ThreadId
from referee.forums.kinds import KINDS
from referee.game.service import Service
from referee.game.settings import Settings
from referee.reading.names import account

_CUT_SHORT = (("login", "failed"), ("permissions", "failed"))
_CAN_DO_WITHOUT = "The game runs all the same, since votes after a deadline do not count. Turn locking off for it."
_NEEDED_BY_NIGHT = "The game bans night talk. To run it with the thread left open, turn locking off."
_LEFT_OPEN = "The game bans night talk, and the thread will not be locked. You are told of anyone who posts at night."


def examine(
    settings: Settings, service: Service, players: Sequence[str], forums: Mapping[str, ForumConfig]
) -> Iterator[Finding]:
    if service.forum not in forums:
        missing = f'There is no forum "{service.forum}" in the file or the console. {nearest(service.forum, forums)}'
        yield Finding("forum", "failed", missing if service.forum else "Give the game file a [service] table.")
        return
    config = forums[service.forum]
    if (markup := KINDS[config.engine].markup) != settings.markup:
        advice = f'This forum takes {markup}. Create the game with markup = "{markup}".'
        yield Finding("markup", "failed" if config.account else "warning", advice)
    bans_talk = kit_of(ruleset(settings.ruleset)).ever_bans_talk(settings)
    if bans_talk and not (config.account and service.lock):
        yield Finding("locking", "warning", _LEFT_OPEN)
    if not config.account:
        yield from _check_as_guest(config, service)
        return
    with config.connect() as forum:
        findings = forum.checkup(ThreadId(service.thread))
        yield from _needed(findings, service, bans_talk)
        if not any(each.topic == "login" and each.verdict == "failed" for each in findings):
            for thread in service.threads:
                yield from _check_side_thread(forum, service, thread, bans_talk)
            yield from _check_accounts(forum, settings, players)


def unreachable(config: ForumConfig, players: Sequence[str]) -> dict[str, str]:
    """Why each of these could get no letter. Trouble with the forum itself says nothing of a name, and is raised."""
    found = {}
    with config.connect() as forum:
        for name in players:
            try:
                if forum.account(name).id == forum.me().id:
                    found[name] = "That is the referee's own account."
            except LoginRefused:
                raise
            except Refused as error:
                found[name] = str(error)
    return found


def _needed(findings: Sequence[Finding], service: Service, bans_talk: bool) -> Iterator[Finding]:
    unused = {"locking": not service.lock, "group chats": not service.chats, "inbox": service.clear_inbox}
    for each in findings:
        if each[:2] == ("locking", "failed") and bans_talk:
            each = each._replace(advice=f"{each.advice} {_NEEDED_BY_NIGHT}")
        elif each[:2] == ("locking", "failed"):
            each = each._replace(verdict="warning", advice=f"{each.advice} {_CAN_DO_WITHOUT}")
        if not unused.get(each.topic):
            yield each


def _check_as_guest(config: ForumConfig, service: Service) -> Iterator[Finding]:
    with closing(config.visit()) as forum:
        for thread in service.all_threads:
            topic = "reading" if thread == service.thread else f"reading in thread {thread}"
            try:
                forum.first_post(ThreadId(thread))
                yield Finding(topic, "ok")
            except ForumError as error:
                yield Finding(topic, "failed", str(error))


def _check_side_thread(forum: Forum, service: Service, thread: str, bans_talk: bool) -> Iterator[Finding]:
    """It has no opening post to edit, and the rest is the same for the whole forum."""
    for finding in _needed(forum.checkup(ThreadId(thread)), service, bans_talk):
        if finding.topic in ("reading", "posting", "locking") or finding[:2] in _CUT_SHORT:
            yield finding._replace(topic=f"{finding.topic} in thread {thread}")


def _check_accounts(forum: Forum, settings: Settings, players: Sequence[str]) -> Iterator[Finding]:
    if not settings.gms:
        yield Finding("gm", "warning", "No alert can reach you by private message. Set `gm` to your forum name.")
    for name in (*settings.gms, *players):
        yield check_account(forum, name)


def check_account(forum: Forum, name: str) -> Finding:
    try:
        if account(forum.account(name).name) == account(forum.me().name):
            return Finding(f"account {name}", "failed", "That is the referee's own account. Give it one to itself.")
    except ForumError as error:
        return Finding(f"account {name}", "failed", str(error))
    return Finding(f"account {name}", "ok")
