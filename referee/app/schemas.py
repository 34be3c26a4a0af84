"""The JSON Schema of each event's record, made from the code. Run this module to rewrite `events/`."""

import json
from pathlib import Path
from typing import Any, Final

import msgspec

from referee import bundled
from referee.app.rulesets import installed, ruleset
from referee.log.record import FORMAT, Record, event_types

RELEASED: Final = 1  # the latest format that people's games are stored in


def schemas() -> dict[str, dict[str, Any]]:
    """By topic. Each describes a whole stored line, whose `event` is of that topic."""
    for name in installed():
        ruleset(name)  # importing it declares its events
    return {topic: _schema(topic, kind) for topic, kind in event_types().items() if _is_ours(kind)}


def _is_ours(kind: type) -> bool:
    return kind.__module__.startswith("referee.")


def _schema(topic: str, kind: Any) -> dict[str, Any]:
    made = msgspec.json.schema(Record[kind])
    record = made["$defs"].pop(made["$ref"].rpartition("/")[2])
    record["properties"] |= {"topic": {"const": topic}, "format": {"const": FORMAT}}
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **record, "title": topic, "$defs": made["$defs"]}


def published() -> dict[str, Any]:
    """The schemas in `events/` of the format that the code writes."""
    return {path.name.partition(".")[0]: json.loads(path.read_bytes()) for path in _folder().glob("*.schema.json")}


def shape(schema: Any) -> Any:
    """A schema without its prose, which can be reworded at any time."""
    if isinstance(schema, dict):
        return {key: shape(value) for key, value in schema.items() if key != "description" or isinstance(value, dict)}
    return [shape(each) for each in schema] if isinstance(schema, list | tuple) else schema


def write() -> None:
    made = schemas()
    if FORMAT <= RELEASED and shape(made) != shape(published()):
        raise SystemExit(f"Format {FORMAT} is released, so its events cannot change. events/README.md says what to do.")
    _folder().mkdir(parents=True, exist_ok=True)
    for stale in _folder().glob("*.schema.json"):
        stale.unlink()
    for topic, schema in made.items():
        (_folder() / f"{topic}.schema.json").write_text(json.dumps(schema, indent=1) + "\n", "utf-8")


def _folder() -> Path:
    return bundled.folder("events") / f"format-{FORMAT}"


if __name__ == "__main__":
    write()
