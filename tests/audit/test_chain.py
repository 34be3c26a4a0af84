"""A log that is changed, with no thought for its hashes."""

import json

import pytest

from referee.audit.files import read_log
from tests.audit.forgery import audited, encoded, saved


def changed(lines, index):
    return [*lines[:index], lines[index].replace(b'"recorded":"2027', b'"recorded":"2028'), *lines[index + 1 :]]


def relinked(lines, index):
    return [*lines[:index], encoded(json.loads(lines[index]) | {"previous": "f" * 64}), *lines[index + 1 :]]


def dropped(lines, index):
    return [*lines[:index], *lines[index + 1 :]]


def reordered(lines, index):
    return [*lines[:index], lines[index + 1], lines[index], *lines[index + 2 :]]


def repeated(lines, index):
    return [*lines[:index], lines[max(index - 1, 0) if index else 5], *lines[index:]]


def inserted(lines, index):
    """A new event that is properly chained to the one before it."""
    forged = json.loads(lines[index]) | {"topic": "gm_set_note", "event": {"text": "I was always here"}}
    return [*lines[:index], encoded(forged), *lines[index:]]


def torn(lines, index):
    return [*lines[:index], lines[index][:-9], *lines[index + 1 :]]


DAMAGE = [changed, relinked, dropped, reordered, repeated, inserted, torn]


@pytest.mark.parametrize("damage", DAMAGE)
def test_damage_anywhere_in_a_log_is_found_at_its_place(damage, finished, tmp_path):
    lines = list(finished.lines())
    for index in range(len(lines) - 1):
        assert read_log(saved(tmp_path, damage(lines, index))).broken.event == index + 1


@pytest.mark.parametrize("damage", DAMAGE)
def test_the_audit_calls_a_broken_chain_tampering_and_names_the_event(damage, finished, tmp_path):
    lines = list(finished.lines())
    for index in (0, 1, 2, 3, *range(10, len(lines) - 1, 23)):
        report = audited(tmp_path, damage(lines, index))
        assert (report.verdict, report.fault.event) == ("tampered", index + 1)
        assert f"Event {index + 1}: {report.fault.what}." in report.text()


def test_a_failed_audit_says_why_and_exits_non_zero(cli, finished, tmp_path):
    path = saved(tmp_path, dropped(list(finished.lines()), 39))
    ran = cli("audit", path, fails=True)
    assert "TAMPERED" in ran.out
    assert ran.err == "referee: Tampered. Event 40: event 41 stands in its place.\n"
    assert cli("audit", path, "--json", fails=True).json["fault"]["event"] == 40


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.strip().encode(),
        lambda text: f"{text}\n\n".encode(),
    ],
)
def test_a_log_is_the_same_log_however_it_was_saved(save, demo, tmp_path):
    (tmp_path / "mailed.jsonl").write_bytes(save(demo.read_text("utf-8")))
    assert read_log(tmp_path / "mailed.jsonl") == read_log(demo)


@pytest.mark.parametrize("content", [b"", b"Ann: hello\n", b"SQLite format 3\0\xff\xfe", b"[" * 100_000, b"{}\n"])
def test_a_file_that_is_no_log_is_refused_and_no_one_is_accused(content, cli, tmp_path):
    (tmp_path / "other").write_bytes(content)
    assert "other is not a game's log" in cli("audit", "other", fails=True).err


def test_a_file_past_the_limit_is_refused_unread(cli, tmp_path):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(600_000_000)
    assert "limit of 500 MB" in cli("audit", "huge", fails=True).err
