"""What lists of games, and the service, need to know of a game that is over."""

from typing import Any

import msgspec


class Wording(msgspec.Struct, frozen=True, array_like=True, gc=False):
    line: str  # in `referee games`
    phase: str  # as players have been told of it
    gms: str


class Summary(msgspec.Struct, frozen=True, array_like=True, gc=False):
    title: str
    ruleset: str
    gms: tuple[str, ...]
    phase: Any  # as JSON gives it
    has_ended: bool
    ending_is_told: bool  # only this may show on a public page
    is_put_away: bool
    forum: str
    is_done: bool  # the service has nothing left to do for it, unless to call a webhook
    has_webhook_news: bool
    routing: msgspec.Raw  # its `RoutingKeys`, which are large, and wanted only when that forum's inbox is read
    wording: Wording | None  # None if the GM's templates have a fault
    templates: str  # a digest of those templates
