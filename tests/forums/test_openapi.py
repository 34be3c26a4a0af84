"""Requests against the makers' own OpenAPI files, in the folder that REFEREE_TEST_OPENAPI names."""

import json
import os
import re
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from tests.forums.contract import chatter, letter, secret
from tests.forums.standins.discourse import Discourse
from tests.forums.standins.xenforo import XenForo

# What the connector uses and the file leaves out.
UNLISTED = {
    "discourse": {
        "GET /t/{id}.json ?include_raw",
        "GET /t/{id}/posts.json ?include_raw",
        "GET /t/{id}/posts.json ?post_ids[]",  # the file has it in the body of a GET
        "GET /topics/private-messages/{username}.json ?page",
        "GET /topics/private-messages-sent/{username}.json ?page",
        "GET /topics/private-messages-archive/referee.json",
        "PUT /t/N/remove-allowed-user.json",
        "PUT /t/N/remove-allowed-group.json",
    },
    "xenforo": set(),
}


def use_every_route(board, forum):
    board.join("Ann", "Ben", "Cat")
    board.per_list = 1
    thread = board.new_thread()
    chatter(board, thread, 25)
    board.pm("Ann", "kill Ben")
    forum.reply(thread, letter("report"))
    forum.edit(thread, forum.first_post(thread), letter("opening"))
    forum.lock(thread, True)
    chat = forum.send_private(["Ann", "Ben"], "The hive", secret("role"))
    forum.send_private(["Ann", "Ben"], "The hive", secret("result"), chat.id)
    board.groups = {int(chat.id): ["players"]}
    forum.set_members(chat.id, ["Ann", "Cat"] if forum.limits.removes_members else ["Ann", "Ben", "Cat"])
    forum.read_thread(thread)
    forum.read_conversations()
    forum.find_private("never")
    forum.checkup(thread)


def typed(values, schema):
    """A form's text, as PHP reads it into the type that the file gives."""
    if schema.get("type") == "array":
        return [typed([value], schema["items"]) for value in values]
    [value] = values
    return {"integer": int, "boolean": {"0": False, "1": True}.__getitem__}.get(schema.get("type"), str)(value)


def body_of(request, schema):
    if request.headers["Content-Type"] == "application/json":
        return json.loads(request.body)
    properties = schema["properties"]
    assert all(name.endswith("[]") == (properties[name.strip("[]")]["type"] == "array") for name in request.form)
    return {name.strip("[]"): typed(values, properties[name.strip("[]")]) for name, values in request.form.items()}


def unlisted_in(request, path, spec):
    """Checks all that the file does list."""
    routes = [route for route in spec["paths"] if re.fullmatch(re.sub(r"\\\{\w+\\\}", "[^/]+", re.escape(route)), path)]
    route = min(routes, key=lambda route: route.count("{"), default=None)
    if not (operation := route and spec["paths"][route].get(request.method.lower())):
        return {f"{request.method} {re.sub('[0-9]+', 'N', path)}"}
    parameters = {each["name"]: each for each in operation.get("parameters", [])}
    for name, parameter in parameters.items():
        if parameter["in"] == "query" and name in request.query:
            Draft202012Validator(parameter["schema"]).validate(typed(request.query[name], parameter["schema"]))
        elif parameter["in"] != "path":
            assert not parameter.get("required") or name in request.headers
    if request.body:
        schema = operation["requestBody"]["content"][request.headers["Content-Type"]]["schema"]
        Draft202012Validator({**schema, "additionalProperties": False}).validate(body_of(request, schema))
    return {f"{request.method} {route} ?{name}" for name in request.query if name not in parameters}


@pytest.mark.parametrize(("kind", "prefix"), [(Discourse, ""), (XenForo, "/community/api")], ids=UNLISTED)
def test_every_request_is_as_the_makers_describe_it(kind, prefix):
    folder = os.environ.get("REFEREE_TEST_OPENAPI") or pytest.skip("Needs the makers' OpenAPI files.")
    spec = json.loads(Path(folder, f"{kind.engine}-openapi.json").read_text(encoding="utf-8"))
    with kind() as board, board.connect() as forum:
        use_every_route(board, forum)
    unlisted = set().union(*(unlisted_in(each, each.path.removeprefix(prefix), spec) for each in board.requests))
    assert unlisted == UNLISTED[kind.engine]
    for method, pattern, _ in board.routes:
        assert any(each.method == method and re.fullmatch(board.root + pattern, each.path) for each in board.requests)
