"""A short real game, its thread as a forum would hold it, and the tools of someone who would forge its log."""

import json
from hashlib import sha256

from referee.app import Message
from referee.audit.files import model_of, read_log
from referee.audit.integrity import FINGERPRINT
from referee.audit.report import audit
from referee.dice.draws import fingerprint
from referee.game.inputs import MessageReceived
from referee.log.record import GENESIS
from tests.table import Table, game_file

CAST = "Ann drone, Ben doctor, Cat royal-guard, Dan background-pony, Eve background-pony"


def short_game(victim="Dan", **options):
    """The changeling kills, is found out by the guard, and is lynched."""
    game = Table(game_file(CAST).replace('{ role = "background-pony" }', '"random"'), **options)
    game.night(f"Ann: kill {victim}", "Ben: protect Cat", "Cat: check Ann")
    game.post("Cat", "It is Ann, I am sure of it.")
    game.day("Ann: vote Cat", "Cat: vote Ann", "Ben: vote Ann", f"{'Eve' if victim == 'Dan' else 'Dan'}: vote Ann")
    return game


def thread_of(game):
    """The players' posts, and the GM's public letters that went out."""
    model = game.read()
    received = (record.event.message for record in model.history.records if isinstance(record.event, MessageReceived))
    posts = [message for message in received if message.channel == "thread"]
    gm, markup = next(iter(model.state.settings.gms), "Host"), model.state.settings.markup
    sent = [letter for letter in model.outbox.letters.values() if letter.sent]
    posts += [
        Message("thread", gm, each.text, markup, f"r{each.number}", each.sent) for each in sent if each.to == "thread"
    ]
    opening = [each for each in sent if each.to == "opening"][-1]
    return [
        Message("thread", gm, opening.text, markup, "first", model.history[1].at),
        *sorted(posts, key=lambda m: m.time),
    ]


def records_of(game):
    return [json.loads(line) for line in game.lines()]


def find(records, topic, **fields):
    return next(each for each in records if each["topic"] == topic and fields.items() <= each["event"].items())


def encoded(record):
    return json.dumps(record, separators=(",", ":"), ensure_ascii=False).encode()


def rechained(records, footers=True):
    """Every position, hash and printed fingerprint made right again."""
    secret, head, lines = find(records, "secret_drawn")["event"]["secret"], GENESIS, []
    for position, record in enumerate(records, 1):
        event = record["event"]
        if footers and record["topic"] == "letter_queued":
            event = event | {"footer": FINGERPRINT.sub(fingerprint(secret, head), event["footer"])}
        lines.append(encoded(record | {"position": position, "previous": head, "event": event}))
        head = sha256(lines[-1]).hexdigest()
    return lines


def saved(folder, lines):
    path = folder / "game.jsonl"
    path.write_bytes(b"".join(line + b"\n" for line in lines))
    return path


def audited(folder, lines, thread=(), templates=None):
    return audit(read_log(saved(folder, lines)), thread, templates)


def opened(folder, game):
    return model_of(read_log(saved(folder, game.lines())).whole())


def texts(notes):
    return [note.text for note in notes]
