"""What a player or a GM hides in a hidden-role game is not repeated in public, nor passed over in silence."""

import pytest

from referee.app import Message, RefereeError
from referee.game.acts import GmSetNote
from tests.table import table

HIDDEN_VOTES = {
    "bbcode": "Morning. [private=GM][b]Vote: Ann[/b][/private]",
    "markdown": "Morning. [hide]**Vote: Ann**[/hide]",
    "html": 'Morning. <div class="hidebox"><b>Vote: Ann</b></div>',
    "text": "Morning.\n[hide]\nVote: Ann\n[/hide]",
}


def letters_after(text, markup):
    game = table("Ann queen", first="day")
    receipt = game.game.feed([Message("thread", "Uma", text, markup, "900", game.clock.now)])
    assert not game.game.read().state.board.votes
    assert not game.game.read().state.board.unclear
    return receipt.queued


@pytest.mark.parametrize(("markup", "text"), HIDDEN_VOTES.items())
def test_only_its_writer_is_told_that_a_hidden_vote_did_not_count(markup, text):
    [letter] = letters_after(text, markup)
    assert isinstance(letter.to, int)
    assert "hidden part of your post" in letter.text


def test_hidden_talk_of_voting_is_left_alone():
    assert letters_after("[private=GM]I may vote for Ann tomorrow.[/private]", "bbcode") == []


def test_a_standing_note_with_a_hidden_part_is_refused():
    game = table("Ann queen").game
    with pytest.raises(RefereeError, match="Everyone can read the note"):
        game.act(GmSetNote("Be kind. [hide]Ann is on her last warning.[/hide]"))
    assert game.read().state.note == ""
