"""The JSON Schema of each event's record, made from the code. Run this module to rewrite `events/`."""

import json
from typing import Any

import msgspec

from referee import bundled
from referee.app.rulesets import installed, ruleset
from referee.log.record import FORMAT, Record, event_types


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


def write() -> None:
    folder = bundled.folder("events") / f"format-{FORMAT}"
    folder.mkdir(parents=True, exist_ok=True)
    for stale in folder.glob("*.schema.json"):
        stale.unlink()
    for topic, schema in schemas().items():
        (folder / f"{topic}.schema.json").write_text(json.dumps(schema, indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    write()
