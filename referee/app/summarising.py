"""Sums up a game that has been loaded."""

import msgspec

from referee.app import log_text, published
from referee.app.read_model import ReadModel
from referee.app.summary import Summary, Wording
from referee.app.unattended import alerts, owing
from referee.app.unattended.routing_keys import RoutingKeys
from referee.errors import RefereeError
from referee.game.view import View
from referee.log.record import EVERYONE


def summarise(name: str, model: ReadModel, templates: str) -> Summary:
    settings, told = model.state.settings, published.view(model, EVERYONE)
    return Summary(
        title=settings.title,
        ruleset=settings.ruleset,
        gms=settings.gms,
        phase=model.view(EVERYONE).phase,
        has_ended=model.state.ending is not None,
        ending_is_told=told.ending is not None,
        is_put_away=model.is_put_away,
        forum=model.service.forum,
        is_done=owing.is_done(model),
        has_webhook_news=not model.is_put_away and bool(alerts.not_yet_told(model, "webhook")),
        routing=msgspec.Raw(msgspec.json.encode(RoutingKeys.of(model) if model.service.forum else None)),
        wording=_wording(name, model, told),
        templates=templates,
    )


def _wording(name: str, model: ReadModel, told: View) -> Wording | None:
    try:
        public = model.page(told, "plain")
        line = log_text.gm_page(model).line("gm.game", game=name)
        return Wording(line, public.line("terms.phase"), public.line("terms.gm"))
    except RefereeError:
        return None
