"""What marks a private message as one game's, when several share the referee's account."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import NamedTuple

from referee.app.read_model import ReadModel
from referee.app.unattended.reminders import WHICH_GAME
from referee.reading.names import account


class RoutingKeys(NamedTuple):
    title: str
    threads: Mapping[str, datetime]  # since when it has had each
    since: datetime
    until: datetime | None
    players: frozenset[str]  # names, and the ids of their accounts
    gms: frozenset[str]  # likewise
    takes_gm_commands: bool
    conversations: frozenset[str]
    recorded: frozenset[str]
    turned_away: frozenset[str]

    @classmethod
    def of(cls, model: ReadModel) -> "RoutingKeys":
        state, forum_state = model.state, model.forum_state
        asked = (each.removeprefix(WHICH_GAME) for each in model.outbox.occasions if each.startswith(WHICH_GAME))
        return cls(
            title=account(state.settings.title),
            threads=dict(forum_state.threads),
            since=model.created.replace(second=0),
            until=state.phase.opened if state.ending or model.is_put_away else None,
            players=_accounts(model, state.accounts),
            gms=_accounts(model, state.settings.gms),
            takes_gm_commands=model.rules.takes_gm_commands,
            conversations=frozenset(forum_state.addresses),
            recorded=frozenset(model.keys.private_ids),
            turned_away=frozenset(asked),
        )


def _accounts(model: ReadModel, names: Iterable[str]) -> frozenset[str]:
    ids, known = model.forum_state.ids, set(map(account, names))
    return frozenset(known | {f"id {ids[name]}" for name in known if name in ids})
