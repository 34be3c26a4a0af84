"""Who may open what in the console: links, the sign-ins that they lead to, and when each stops working."""

from collections.abc import Callable, Mapping
from datetime import datetime, timedelta
from ipaddress import ip_address
from urllib.parse import quote, urlsplit

from referee.app.read_model import ReadModel
from referee.errors import RefereeError, nearest
from referee.game import outcomes as o
from referee.game.holders import Change, changes_ahead
from referee.log.tokens import Grant, Tokens, new_token
from referee.reading.names import account

ORGANISER = Grant("organiser")
USUAL_PORT = 8765
LINK_LIFE = timedelta(days=3)  # of a GM's link, which also works only once
SESSION_LIFE = timedelta(days=90)  # from its last use
_PLAYER_LINK_LIFE = timedelta(days=36_500)


class Access:
    def __init__(self, tokens: Tokens, clock: Callable[[], datetime]) -> None:
        self._tokens = tokens
        self._clock = clock

    @property
    def address(self) -> str:
        """Where the console was last served."""
        return self._tokens.address() or f"http://127.0.0.1:{USUAL_PORT}"

    @property
    def has_console(self) -> bool:
        """Whether one has ever been served."""
        return bool(self._tokens.address())

    @property
    def reaches_players(self) -> bool:
        return not is_loopback(urlsplit(self.address).hostname or "")

    def public_page(self, game: str) -> str:
        """Its address, or nothing if only this computer could open it."""
        return f"{self.address}/games/{quote(game)}" if self.reaches_players else ""

    def serve_at(self, url: str) -> None:
        self._tokens.set_address(url)
        self._tokens.sweep(self._in())

    def link(self, *grants: Grant) -> str:
        """A new link each time: an old one cannot be shown again, as only its hash is kept."""
        token = new_token()
        for grant in grants:
            self._tokens.add(token, "link", self._in(_PLAYER_LINK_LIFE if grant.role == "player" else LINK_LIFE), grant)
        return f"{self.address}/link/{token}"

    def opened_by(self, token: str) -> list[Grant]:
        return self._tokens.find(token, "link", self._in())

    def sign_in(self, token: str, old: str) -> str | None:
        """A new session, with what the link opens and what the browser's old session had. None for a spent link."""
        session, now, expires = new_token(), self._in(), self._in(SESSION_LIFE)
        if players := [grant for grant in self.opened_by(token) if grant.role == "player"]:
            self.add(session, players[0])
        else:
            self._tokens.move(token, "link", session, now, expires)
        if not (gained := self.grants(session)):
            return None
        for grant in gained:
            self._tokens.remove(old, grant)
        self._tokens.move(old, "session", session, now, expires)
        return session

    def grants(self, session: str) -> list[Grant]:
        """Each must still be checked against its game, with `holds`."""
        self._tokens.renew(session, self._in(), self._in(SESSION_LIFE - timedelta(days=1)), self._in(SESSION_LIFE))
        return self._tokens.find(session, "session", self._in())

    def add(self, session: str, grant: Grant) -> None:
        self._tokens.add(session, "session", self._in(SESSION_LIFE), grant)

    def sign_out(self, session: str) -> None:
        self._tokens.remove(session)

    def revoke(self, grant: Grant) -> None:
        """End every link and sign-in of this GM, of this seat, or of the organisers."""
        self._tokens.revoke(grant)

    def reseat(self, game: str, moves: Mapping[int, int | None]) -> None:
        """By way of numbers that no seat has, since one player may move to where another was."""
        for seat, to in moves.items():
            self._tokens.reseat(game, seat, None if to is None else -1 - to)
        for to in moves.values():
            if to is not None:
                self._tokens.reseat(game, -1 - to, to)

    def seats_with_links(self, game: str) -> list[int]:
        return self._tokens.seats_with_links(game)

    def signed_in(self) -> set[Grant]:
        return self._tokens.signed_in(self._in())

    def _in(self, length: timedelta = timedelta()) -> int:
        return int((self._clock() + length).timestamp())


def as_gm(model: ReadModel, name: str | None = None) -> Grant:
    """With no name, the game's first GM."""
    settings = model.state.settings
    if name is None:
        return Grant("gm", settings.name, account(next(iter(settings.gms), "")))
    if not settings.is_gm(name):
        raise RefereeError(f'"{name}" is not a GM of this game. {nearest(name, settings.gms)}')
    return Grant("gm", settings.name, account(name))


def as_player(model: ReadModel, seat: int) -> Grant:
    """For whoever holds the seat now. It outlasts a new name, and ends with a replacement."""
    history = model.history
    decided = history.every_standing(o.SeatAdded, o.SeatHandedOver)
    changes = [Change(history.step_at(record.position).input or 0, record.event) for record in decided]
    tenures = [0] * len(model.state.signups)
    for entry, event in (*changes, *changes_ahead(history)):
        if isinstance(event, o.SeatAdded):
            tenures.append(entry)
        elif isinstance(event, o.SeatHandedOver):
            tenures[event.seat] = entry
    return Grant("player", model.state.settings.name, seat=seat, tenure=tenures[seat])


def holds(model: ReadModel, grant: Grant) -> bool:
    """Whether a grant opens this game as it stands now."""
    settings = model.state.settings
    if grant.game != settings.name:
        return False
    if grant.role == "player":
        return 0 <= grant.seat < len(model.state.seats) and grant == as_player(model, grant.seat)
    return grant.role == "gm" and (not grant.name or settings.is_gm(grant.name))


def gm_name(model: ReadModel, grant: Grant) -> str:
    return next((name for name in model.state.settings.gms if account(name) == grant.name), "GM")


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
