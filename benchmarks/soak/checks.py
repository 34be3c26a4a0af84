"""What must hold of a finished game, however often its service was killed."""

from collections import Counter
from collections.abc import Iterable, Iterator

import msgspec

from benchmarks.soak.players import ANYONE, Players, Secret
from referee.app import Game, Message
from referee.app.read_model import ReadModel
from referee.game.inputs import MessageReceived
from tests.forums.standins.board import Topic
from tests.service import deliveries

KINDS = ("lost", "doubled", "leaked", "unsound")
# A kill may change when a phase opens and where an event stands in the log, and nothing else.
_OF_THE_CLOCK = ("clock_started", "input_decided", "deadline_passed")
_OF_THE_LOG = ("step", "input", "url")


def faults(players: Players, game: Game) -> Iterator[tuple[str, str]]:
    """Each is one of `KINDS`, and a sentence."""
    model = game.read()
    found = (_lost(players, model), _doubled(players, model), _leaked(players, model), _unsound(players, game))
    for kind, sentences in zip(KINDS, found, strict=True):
        yield from ((kind, f"{players.name}: {sentence}") for sentence in sentences)


def _lost(players: Players, model: ReadModel) -> Iterator[str]:
    twin = players.twin.read()
    yield from (f"The log lacks {each}." for each in _counted(players.written) - _received(model))
    yield from (f"Only the run without kills has {each}." for each in _results(twin) - _results(model))
    yield from deliveries.lost(players.forum, model)


def _doubled(players: Players, model: ReadModel) -> Iterator[str]:
    twin = players.twin.read()
    yield from (f"The log has one too many of {each}." for each in _received(model) - _counted(players.written))
    yield from (f"Only the run with kills has {each}." for each in _results(model) - _results(twin))
    yield from deliveries.doubled(players.forum, model)


def _leaked(players: Players, model: ReadModel) -> Iterator[str]:
    forum = players.forum
    yield from deliveries.misdelivered(forum, model, players.chats)
    for moment, (topic, text) in enumerate(forum.shown):
        for secret in players.secrets:
            if secret.words in text and not _may_be_shown(players, secret, topic, moment):
                yield f'"{secret.words}" was shown to {deliveries.audience(forum, topic)} before its time.'


def _unsound(players: Players, game: Game) -> Iterator[str]:
    yield from deliveries.out_of_order(players.forum, game.read())
    yield from deliveries.audit_findings(game)
    if players.forum.is_locked(players.thread):
        yield "Its thread was left locked."


def _may_be_shown(players: Players, secret: Secret, topic: Topic, moment: int) -> bool:
    if secret.public_from is not None and moment >= secret.public_from:
        return True
    if topic.members is None:
        return False
    return secret.owner == ANYONE or deliveries.readers(players.forum, topic) <= {secret.owner, players.gm}


def _counted(messages: Iterable[Message]) -> Counter[str]:
    return Counter(f"{each.author}'s message {each.id}, {each.text!r}" for each in messages)


def _received(model: ReadModel) -> Counter[str]:
    return _counted(record.event.message for record in model.history.every(MessageReceived))


def _results(model: ReadModel) -> Counter[str]:
    """Every outcome, with who may know it, and every letter that tells of one."""
    outcomes = (record for record in model.history.standing if record.topic not in _OF_THE_CLOCK)
    told = (letter for letter in model.outbox.letters.values() if letter.step)
    return Counter(
        [
            *(f"{each.topic} {_timeless(msgspec.to_builtins(each.event))} for {each.audience}" for each in outcomes),
            *(f'a letter "{each.subject}" to {model.address(each.to)}' for each in told),
        ]
    )


def _timeless(value: object) -> object:
    if isinstance(value, dict):
        return {key: _timeless(each) for key, each in value.items() if key not in _OF_THE_LOG}
    return [_timeless(each) for each in value] if isinstance(value, list | tuple) else value
