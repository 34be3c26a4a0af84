import sys
import time
from pathlib import Path

import pytest

from referee.cli.reading import QUIET_SECONDS, progress
from tests.reading.files import samples

GAME_FILE = """Ruleset = “changeling-mafia”
Time Zone = “london”
first_phase = “day”
[players]
Zoë = “queen”
Ben = “doctor”
“[GM] Cat 🐈” = “background-pony”
Dee = “background-pony”
Eve = “background-pony”
"""


@pytest.fixture
def feed(cli):
    """Feeds texts as files to a game on its first day."""
    Path("game.toml").write_text(GAME_FILE, "utf-16")
    cli("start", "game.toml", "--at", "2027-03-21 19:00")
    cli("sent", "--all", "--at", "2027-03-21 19:00")

    def run(*texts, options=(), fails=False):
        for index, text in enumerate(texts):
            Path(f"{index}.saved").write_text(text, "utf-8")
        files = [f"{index}.saved" for index in range(len(texts))]
        return cli("feed", *files, *options, "--at", "2027-03-21 22:00", fails=fails)

    return run


def test_overlapping_pages_in_any_order_give_each_vote_once(cli, feed):
    feed(samples.xenforo(samples.POSTS[1:]), samples.xenforo(samples.POSTS[:2]))
    count = cli("count").out
    assert "[b]Ben[/b] (1): Zoë (#9041)" in count
    assert "[b]Zoë[/b] (1)" in count
    assert cli("log").out.count("Zoë votes") == 1


@pytest.mark.parametrize("again", ["xenforo-json", "csv", "typed"])
def test_the_same_thread_in_another_format_changes_nothing(cli, feed, again):
    feed(samples.xenforo())
    before = cli("log").out
    feed(samples.EVERY[again], options=["--thread"])
    assert cli("log").out == before


def test_one_bad_file_stops_them_all(cli, feed):
    before = cli("log").out
    assert "1.saved: it shows no posts" in feed(samples.xenforo(), samples.page(""), fails=True).err
    assert cli("log").out == before


def test_the_option_that_an_error_names_settles_it(cli, feed):
    sheet = "author,time,text\nBen,Today at 8:15 PM,[b]Vote: Eve[/b]"
    assert "--saved" in feed(sheet, options=["--thread"], fails=True).err
    feed(sheet, options=["--thread", "--saved", "21 March 2027 21:00"])
    assert "[b]Eve[/b] (1): Ben" in cli("count").out


@pytest.mark.parametrize(("terminal", "seconds", "shown"), [(True, 2, True), (True, 0, False), (False, 2, False)])
def test_progress_is_shown_only_for_long_work_on_a_terminal(capsys, monkeypatch, terminal, seconds, shown):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)
    now = time.monotonic()
    monkeypatch.setattr(time, "monotonic", lambda: now)
    with progress("Reading", time.monotonic() - seconds * QUIET_SECONDS):
        pass
    out, err = capsys.readouterr()
    assert (out, "Reading" in err, err.endswith(" \r")) == ("", shown, shown)


def test_a_guess_at_an_old_encoding_is_told_and_can_be_overruled(cli):
    Path("game.toml").write_text(GAME_FILE.replace("Zoë", "Paweł").replace(" 🐈", ""), "cp1250")
    cli("start", "game.toml", "--encoding", "windows-1250")
    posts = "Paweł: [b]Vote: Ben[/b]\nBen: hello".encode("cp1250")
    assert "--encoding" in cli("tally", stdin=posts).err
    assert cli("feed", "--thread", "--encoding", "windows-1250", stdin=posts).err == ""
    assert "[b]Ben[/b] (1): Paweł" in cli("count").out


def test_a_skipped_message_is_taken_by_the_number_that_the_receipt_gives(cli, feed):
    posts = "[2027-03-21 20:15] Eve: hello\n[2027-03-21 20:15] Ben: [b]Vote: Eve[/b]"
    assert "read in the game's own, Europe/London" in feed(posts, options=["--thread"]).out
    assert "Already seen (2): Ben" in feed(posts, options=["--thread"]).out
    assert "Read 1: 1 new" in feed(posts, options=["--thread", "--new", "2"]).out
    assert cli("log").out.count("from Ben") == 2
    assert "from 1 to 2" in feed(posts, options=["--thread", "--new", "3"], fails=True).err


def test_the_column_that_an_error_names_settles_it(cli):
    sheet = b"Voter,Pick,Comment\nAnn,Ben,odd\nBen,Ann,no"
    assert '--column "text=Pick"' in cli("tally", stdin=sheet, fails=True).err
    assert cli("tally", "--json", "--column", "vote=pick", stdin=sheet).json["votes"] == {"Ann": "Ben", "Ben": "Ann"}
    assert 'Did you mean "Pick"?' in cli("tally", "--column", "vote=Pik", stdin=sheet, fails=True).err
