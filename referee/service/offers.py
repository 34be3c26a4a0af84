"""What this service tells the others that it can do for each forum."""

from collections.abc import Callable, Collection, Mapping
from datetime import UTC, datetime

from referee.app.connecting.forum_list import ForumConfig
from referee.service.duty import NO_FORUM, Offer
from referee.service.game_runner import GameRunner

_POLLS_IN_VAIN = 2


def offers(
    forums: Mapping[str, ForumConfig], runners: Collection[GameRunner], has_webhook: Callable[[str], bool]
) -> dict[str, Offer]:
    return {NO_FORUM: Offer(has_webhook=has_webhook(NO_FORUM))} | {
        name: Offer(bool(config.account), has_webhook(name), _is_failing(name, config, runners))
        for name, config in forums.items()
    }


def _is_failing(forum: str, config: ForumConfig, runners: Collection[GameRunner]) -> bool:
    """A wrong key or a lost route fails every game's reading. One game's deleted thread does not."""
    theirs = [each for each in runners if each.forum == forum]
    if not (failures := [since for each in theirs if (since := each.unreadable_since)]):
        return False
    since = max([min(failures), *(each.read_at for each in theirs if each.read_at)])
    return datetime.now(UTC) - since > _POLLS_IN_VAIN * config.poll
