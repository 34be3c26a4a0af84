"""The JSON Schemas in `events/`, made from the code, and the check that they only ever grow."""

import json
from importlib import import_module

import msgspec

from referee import bundled
from referee.app.rulesets import installed, ruleset
from referee.log.record import Event, Record, event_types

FOLDER = bundled.folder("events")
_DIALECT = {"$schema": "https://json-schema.org/draft/2020-12/schema"}


def made():
    """By file name: the envelope of every record, and each topic's own fields."""
    import_module("referee.app.referee")  # importing a module declares its events
    for name in installed():
        ruleset(name)
    ours = {topic: kind for topic, kind in event_types().items() if kind.__module__.startswith("referee.")}
    schemas = {
        "record.schema.json": _envelope(),
        **{f"topics/{topic}.schema.json": _own(ours[topic]) for topic in ours},
    }
    return json.loads(json.dumps(schemas))


def published():
    return {
        path.relative_to(FOLDER).as_posix(): json.loads(path.read_bytes()) for path in FOLDER.rglob("*.schema.json")
    }


def publish():
    for name, schema in made().items():
        (FOLDER / name).parent.mkdir(exist_ok=True)
        (FOLDER / name).write_text(json.dumps(schema, indent=1) + "\n", "utf-8")


def shape(schema):
    """A schema without its prose, which can be reworded at any time."""
    if isinstance(schema, dict):
        return {key: shape(value) for key, value in schema.items() if key != "description" or isinstance(value, dict)}
    return [shape(each) for each in schema] if isinstance(schema, list) else schema


def breaks(old, new):
    """Each way in which something stored under the old schemas would not be read, or be read otherwise, by the new."""
    for name, schema in old.items():
        if name not in new:
            yield f"{name} is gone"
        else:
            yield from (f"{name}: {what}" for what in _narrowed(schema, new[name], schema, new[name], "", set()))


def _narrowed(old, new, old_file, new_file, path, seen):
    """Names of classes are not stored, so references are followed and not compared."""
    if (pair := (id(old), id(new))) in seen:
        return
    seen = seen | {pair}
    old, new = _resolved(old, old_file), _resolved(new, new_file)
    if "anyOf" in old or "anyOf" in new:
        for option in old.get("anyOf", [old]):
            if all([*_narrowed(option, each, old_file, new_file, path, seen)] for each in new.get("anyOf", [new])):
                yield f"{path} no longer takes {json.dumps(shape(option))}"
        return
    for key in {*old, *new} - {"title", "description", "$defs", "$schema"}:
        was, now = old.get(key), new.get(key)
        if key == "properties" and now is not None:
            for field, schema in (was or {}).items():
                if field not in now:
                    yield f"{path}.{field} is gone"
                else:
                    yield from _narrowed(schema, now[field], old_file, new_file, f"{path}.{field}", seen)
        elif key == "required":
            yield from (f"{path}.{field} needs a default" for field in now or () if field not in (was or ()))
        elif key == "prefixItems" and was and now and len(was) <= len(now):
            for place, pair in enumerate(zip(was, now, strict=False)):
                yield from _narrowed(*pair, old_file, new_file, f"{path}[{place}]", seen)
        elif isinstance(was, dict) and isinstance(now, dict) and key != "default":
            yield from _narrowed(was, now, old_file, new_file, path, seen)
        elif not _allows(key, was, now, key in old):
            yield f"{path} has changed its {key}"


def _allows(key, was, now, was_there):
    if key == "enum" and was and now:
        return set(was) <= set(now)
    if key == "default" and isinstance(was, dict) and isinstance(now, dict) and was:
        return was.items() <= now.items()  # a struct, which has gained a field
    if key == "maxItems" and was and now:
        return was <= now
    return was == now or (key == "default" and not was_there)


def _resolved(schema, file):
    if "$ref" not in schema:
        return schema
    return file["$defs"][schema["$ref"].rpartition("/")[2]] | {k: v for k, v in schema.items() if k != "$ref"}


def _envelope():
    record = _own(Record[Event])
    record["properties"]["event"] = {"type": "object", "description": "It matches topics/TOPIC.schema.json."}
    return {key: value for key, value in record.items() if key != "$defs"} | {"title": "Record"}


def _own(kind):
    schema = msgspec.json.schema(kind)
    name = schema["$ref"].rpartition("/")[2]
    own, others = schema["$defs"][name], {key: value for key, value in schema["$defs"].items() if key != name}
    return _DIALECT | own | ({"$defs": others} if others else {})
