"""Events and rulesets grow by addition, and any other change is stopped here."""

import copy
import dataclasses
import json
import shutil

import jsonschema
import pytest

from referee.audit.files import log_of
from referee.audit.report import audit
from referee.game.edition import EDITION
from referee.rulesets import classic
from tests.audit.forgery import rechained
from tests.released import edition, schemas
from tests.released.test_upgrades import FROZEN, GAMES, frozen_records, lines_of

RECORD_IT = "Run `python -m tests.released.edition`, so that audits know which games came before the change."


def test_a_change_to_the_readers_is_a_new_edition():
    assert edition.recorded().get(EDITION) == edition.readers_digest(), f"Reading has changed. {RECORD_IT}"
    assert list((GAMES / f"edition-{EDITION}").iterdir())


def test_stored_events_can_still_be_read_and_new_ones_are_published():
    published, made = schemas.published(), schemas.made()
    assert list(schemas.breaks(published, made)) == [], "Events only grow by addition. See events/README.md."
    assert schemas.shape(published) == schemas.shape(made), f"The events have grown. {RECORD_IT}"


@pytest.mark.parametrize(
    ("change", "found"),
    [
        (lambda vote: vote["properties"].update(weight={"type": "integer", "default": 1}), []),
        (lambda vote: vote["properties"]["seat"].update(description="Whose"), []),
        (lambda vote: vote["properties"].update(seat={"anyOf": [{"type": "integer"}, {"type": "null"}]}), []),
        (lambda vote: vote["required"].append("post"), [".post needs a default"]),
        (lambda vote: vote["properties"].pop("url"), [".url is gone"]),
        (lambda vote: vote["properties"]["seat"].update(type="string"), [".seat has changed its type"]),
        (lambda vote: vote["properties"]["target"]["anyOf"].pop(), [".target no longer takes"]),
    ],
)
def test_what_counts_as_growing(change, found):
    old = {"vote": schemas.published()["topics/vote_cast.schema.json"]}
    new = copy.deepcopy(old)
    change(new["vote"])
    breaks = list(schemas.breaks(old, new | {"poison": {}}))
    assert len(breaks) == len(found)
    assert all(words in each for words, each in zip(found, breaks, strict=True))
    assert list(schemas.breaks(old, {})) == ["vote is gone"]


def test_the_lines_of_every_edition_match_the_schemas():
    validators = {name: jsonschema.Draft202012Validator(schema) for name, schema in schemas.published().items()}
    records = (json.loads(line) for path in FROZEN for line in lines_of(path))
    one_of_each = {(record["format"], record["topic"]): record for record in records}.values()
    for record in one_of_each:
        validators["record.schema.json"].validate(record)
        validators[f"topics/{record['topic']}.schema.json"].validate(record["event"])
    assert len(one_of_each) > 200
    assert not validators["topics/vote_cast.schema.json"].is_valid({"seat": 1})


@pytest.fixture
def classic_with(tmp_path, monkeypatch):
    first = classic.RULESET.definitions.with_name("roles-1.toml")  # the frozen games were made from it

    def install(edit, version=1):
        path = tmp_path / "roles.toml"
        path.write_text(edit(first.read_text("utf-8")), "utf-8")
        if version > 1:
            shutil.copy(first, tmp_path / "roles-1.toml")
        monkeypatch.setattr(classic, "RULESET", dataclasses.replace(classic.RULESET, definitions=path, version=version))

    return install


def fault_in(records):
    return audit(log_of(rechained(records))).fault


def test_a_new_role_with_a_new_ability_and_step_disturbs_no_stored_game(classic_with):
    more = '\n[abilities.hex]\neffect = "block"\nstep = "hexing"\nforms = ["hex X"]\n'
    more += '[roles.hexer]\nside = "town"\ngoal = "town"\nreads = "town"\nabilities = ["hex"]\n'
    classic_with(lambda text: text.replace("\nnight = [", '\nnight = ["hexing", ') + more)
    assert classic.RULESET.setup.night[0] == "hexing"
    assert fault_in(frozen_records("night-of-orders")) is None


def test_a_field_that_a_game_did_not_store_has_its_default():
    records = frozen_records("night-of-orders")
    abilities = records[0]["event"]["settings"]["setup"]["abilities"]
    for ability in abilities.values():
        ability.pop("reads_the_dead")
    assert fault_in(records) is None
    abilities["team-kill"].pop("shared")
    assert "abilities.team-kill.shared" in fault_in(records).what


def test_a_changed_role_needs_a_new_version_that_keeps_the_old_file(classic_with):
    def stronger(text):
        return text.replace("[abilities.team-kill]\n", '[abilities.team-kill]\nignores = ["doctor"]\n')

    original = classic.RULESET
    classic_with(stronger)
    assert fault_in(frozen_records("night-of-orders")).event == 1
    classic.RULESET = original
    classic_with(stronger, version=2)
    assert fault_in(frozen_records("night-of-orders")) is None
