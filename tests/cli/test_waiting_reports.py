import pytest

from tests.table import game_file

LONG_AGO = "2020-03-02 20:00"
ITS_DEADLINE = "Wed 4 Mar 2020, 20:00 UTC"


@pytest.fixture
def started(cli, tmp_path):
    """The post that opens Day 1 has waited for years."""
    (tmp_path / "game.toml").write_text(
        game_file("Ann goon, Ben cop, Cat townie, Dan townie", "day", ruleset="classic")
    )
    cli("open", "game.toml", "--at", LONG_AGO)
    cli("start", "--at", LONG_AGO)
    return cli


def test_a_report_is_not_printed_with_a_stale_deadline(started):
    shown = started("outbox")
    assert ITS_DEADLINE not in shown.out
    assert "its deadline has been brought up to date" in shown.err
    assert started("outbox").err == ""


def test_a_report_that_went_out_earlier_is_recorded_as_it_then_was(started):
    started("outbox")
    started("sent", "--all", "--at", LONG_AGO)
    [post] = (each for each in started("outbox", "--all", "--json").json if each["to"] == "thread")
    assert ITS_DEADLINE in post["text"]
