"""What Discourse and XenForo do by themselves, in a running game."""

import pytest

from tests.forums.standins.phpbb import PhpBB
from tests.forums.standins.xenforo import XenForo
from tests.service.stage import Stage

pytestmark = pytest.mark.slow

PICTURE = "https://example.org/bee.png"


def edits(game):
    return [item.edited.text for item in game.inbox() if item.kind == "edited"]


def test_one_who_has_left_a_xenforo_conversation_still_gets_their_letters_and_can_answer_any(tmp_path):
    with XenForo() as board:
        stage = Stage(board, tmp_path / "referee.db")
        with stage.referee, stage.forum:
            game = stage.open(first="night")
            anns, cats = (game.read().forum_state.conversations[seat] for seat in (0, 2))
            board.leave("Cat", cats)
            for seat in (0, 2):
                game.write(seat, "Here is some news")
            stage.round()
            board.pm("Ann", "kill Gus", anns)
            stage.round()
            assert len(stage.told("Cat", "Here is some news")) == 1
            assert (len(stage.told("Ann", "Gus")), game.inbox()) == (1, [])


@pytest.mark.parametrize("restart", [pytest.param(False, marks=pytest.mark.slow), True])
def test_discourses_own_copies_of_images_are_no_edit(stage, restart):
    game = stage.open()
    stage.post("Ann", f"Look:\n{PICTURE}\n\nAnd [img]{PICTURE}[/img], and ![a bee]({PICTURE}) or [this]({PICTURE})")
    stage.round()
    stage.board.copy_images()
    if restart:
        stage.restart()
    stage.round()
    assert game.inbox() == []


def test_a_rename_in_mentions_and_quotes_is_no_edit(stage):
    game = stage.open()
    stage.post("Ben", "Good morning, everyone.")
    for number in range(25):
        stage.post("Cat", f"Some talk, number {number}")
    stage.post("Ann", '[quote="Ben, post:2, topic:1"]\nGood morning\n[/quote]\nHello, @Ben. And hello, @Onlooker.')
    stage.round()
    stage.board.rename("Ben", "Benedict")
    stage.board.rename("Onlooker", "Watcher")
    stage.round()  # the new name is in a mention before it is seen on a post of Ben's
    assert edits(game) == []
    stage.restart()
    stage.round(hours=3)
    assert edits(game) == []


def test_a_full_quote_that_discourse_takes_out_is_no_edit(stage):
    game = stage.open()
    post = stage.post("Ann", '[quote="Ben, post:2, topic:1, full:true"]\nGood morning\n[/quote]\n\nThe same to you.')
    stage.round()
    stage.board.edit(post, "The same to you.")
    stage.round()
    assert edits(game) == []


@pytest.mark.parametrize(
    "edited",
    [
        f"I suspect @Cat\n{PICTURE}",
        f"I suspect @Nobody\n{PICTURE}",
        "I trust @Ben\n![bee](upload://c0py.png)",
        "I suspect @Ben\nhttps://example.org/my-role.png",
    ],
)
def test_an_authors_edit_that_looks_like_the_forums_still_alerts_and_only_once(stage, edited):
    game = stage.open()
    post = stage.post("Ann", f"I suspect @Ben\n{PICTURE}")
    stage.round()
    stage.board.edit(post, edited)
    stage.round()
    stage.board.copy_images()
    stage.round(hours=3)
    assert edits(game) == [edited]


@pytest.mark.parametrize("clears", [True, False])
def test_a_phpbb_inbox_is_kept_from_filling_if_the_gm_asks_and_loses_only_what_is_recorded(tmp_path, clears):
    with PhpBB() as board:
        stage = Stage(board, tmp_path / "referee.db")
        with stage.referee, stage.forum:
            game = stage.open(first="night", service=f"clear_inbox = {str(clears).lower()}")
            stage.open("other", cast="Hal queen, Ivy mayor, Jon mayor", first="night")
            board.folder_limit = 3
            board.pm("Hal", "kill Ivy")
            for target in ("Ann", "Ben", "Dan", "Eve"):
                board.pm("Cat", f"protect {target}")
                stage.round()
            assert any("inbox is full" in item.detail for item in game.inbox()) != clears
            assert bool(stage.told("Cat", "protect Eve")) == clears
            assert [board.posts[each].author.name for each in board.cleared] == ["Cat"] * 4 * clears
