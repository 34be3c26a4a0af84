"""The cache of referee's own templates and wording changes nothing but speed."""

import sys

import pytest

from referee.app import Referee
from referee.app.rulesets import settings_from
from referee.reading.tables import Table
from referee.reports.disk_cache import cached
from referee.reports.jinja import fill

GAME = 'ruleset = "classic"\ngm = "Gail"\nplayers = ["Ann", "Ben", "Cat"]\nroles = ["townie", "townie", "goon"]'


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return tmp_path / "cache/referee"


def test_an_entry_is_used_until_what_it_was_made_from_changes(folder):
    assert cached("words", [b"old"], lambda: 1) == 1
    assert cached("words", [b"old"], lambda: 2) == 1
    assert cached("words", [b"new"], lambda: 3) == 3
    assert len(list(folder.iterdir())) == 1


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data[:-1], lambda data: data[:-1] + b"?"])
def test_a_damaged_entry_is_made_again(folder, damage):
    cached("words", [], lambda: "first")
    (entry,) = folder.iterdir()
    entry.write_bytes(damage(entry.read_bytes()))
    assert cached("words", [], lambda: "second") == "second"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such permissions")
def test_a_folder_that_others_can_write_to_is_not_used(folder):
    folder.parent.mkdir(mode=0o700)
    folder.mkdir()
    folder.chmod(0o777)
    assert [cached("words", [], lambda each=each: each) for each in (1, 2)] == [1, 2]


def test_it_does_without_a_folder_that_cannot_be_made(folder):
    folder.parent.write_text("a file in the way")
    assert [cached("words", [], lambda each=each: each) for each in (1, 2)] == [1, 2]


def test_a_kept_template_is_escaped_for_each_style():
    texts = [fill('{{ "*" }} kept', "a test", style, {}, built_in=True) for style in ("markdown", "plain")]
    assert texts == ["\\* kept", "* kept"]


def test_a_gms_own_words_are_never_kept(folder, tmp_path):
    (tmp_path / "count.txt").write_text('Spoiler {{ say("my.line") }}')
    (tmp_path / "words.toml").write_text('my.line = "Spoiler {{ 1 + 1 }}"')
    with Referee(None, templates=tmp_path) as referee:
        game = referee.open(settings_from(Table.parse(GAME, "game.toml"), "game"), start=True)
        assert game.count() == "Spoiler Spoiler 2"
    assert not [entry for entry in folder.glob("*") if b"Spoiler" in entry.read_bytes()]
