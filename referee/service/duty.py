"""Which of several services runs a forum's games. Each works out the same answer from the same list.

A forum is not split between two, since all of its games share the account's inbox and its rate limit.
"""

from collections.abc import Mapping
from typing import NamedTuple

import msgspec

NO_FORUM = ""  # stands for the games that have none, and for those whose forum no service knows


class Offer(msgspec.Struct, frozen=True):
    """What a service can do for the games of one forum."""

    has_account: bool = False
    has_webhook: bool = False
    is_failing: bool = False  # it has tried to read the forum for a while, in vain


class Duty(NamedTuple):
    """One service's share."""

    offered: frozenset[str]  # the forums that any service knows
    left_to_others: frozenset[str]

    def covers(self, forum: str) -> bool:
        return (forum if forum in self.offered else NO_FORUM) not in self.left_to_others


ALONE = Duty(frozenset(), frozenset())


def duty_of(service: str, offers: Mapping[str, Mapping[str, Offer]]) -> Duty:
    """`offers` are by service, the longest running first, and then by forum."""
    offered = frozenset(forum for each in offers.values() for forum in each)
    return Duty(offered, frozenset(forum for forum in offered if service not in _chosen(forum, offers)))


def _chosen(forum: str, offers: Mapping[str, Mapping[str, Offer]]) -> list[str]:
    """Just one, unless all are failing: then there is no telling which will get through first."""
    knowing = {service: each[forum] for service, each in offers.items() if forum in each}
    able = {service: offer for service, offer in knowing.items() if offer.has_account} or knowing
    coping = [service for service, offer in able.items() if not offer.is_failing]
    return [max(coping, key=lambda service: able[service].has_webhook)] if coping else list(able)
