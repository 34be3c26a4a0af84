"""Phones and pastes leave marks that no one can see. In each text here, ~ stands for one."""

import pytest

from referee.reading.commands import Said, Verbs, read_commands
from referee.reading.markup import read_spans
from referee.reading.message import Message
from referee.reading.names import Roster
from referee.reading.orders import Speaker, Spoken, Wording, loud_text, read_nominations, read_orders, split_labels
from referee.reading.passages import passages
from referee.reading.votes import Ballot, read_ballot

ROSTER, LIVING = Roster([["Ann"], ["Ben"], ["Cat"]]), range(3)


@pytest.fixture(params="\u00ad\u200b\u200c\u200d\u200e\u200f\u202a\u2060\u2066\ufeff", ids=ascii)
def marked(request):
    return lambda text: text.replace("~", request.param)


@pytest.mark.parametrize("text", ["[b]Vo~te: Ben[/b]", "~/vote Ben", "[b]~Vote~:~~ Ben~[/b]"])
def test_a_mark_hides_no_vote(marked, text):
    assert read_ballot(marked(text), "bbcode", ROSTER, LIVING) == Ballot(target=1)


def test_a_mark_hides_no_nomination(marked):
    assert read_nominations(marked("[b]Nomi~nate: Ben[/b]"), "bbcode", ROSTER, LIVING, 0) == [1]


def test_a_mark_hides_no_order(marked):
    assert read_orders(marked("ki~ll Ben"), [Wording("kill", ("kill X",))], Speaker(0, ROSTER)).orders == (
        Spoken("kill", (1,)),
    )
    assert loud_text(read_spans(marked("~/kill Ben"), "bbcode")) == "/kill Ben"


def test_a_mark_hides_no_command(marked):
    [(spoken, _)] = passages(Message("thread", "Ann", marked("~/ro~ll 1d6")))
    assert [found.said for found in read_commands(spoken, Verbs(["roll"]))] == [Said("roll", "1d6")]


@pytest.mark.parametrize("text", ["~will: I will kill Ben", "will~: I will kill Ben"])
def test_a_mark_does_not_turn_a_will_into_an_order(marked, text):
    assert split_labels(read_spans(marked(text), "bbcode"), ["will"]) == ("", {"will": "I will kill Ben"})


@pytest.mark.parametrize("will", ["👩\u200d🚀", "می\u200cروم"])
def test_a_joiner_stays_in_an_emoji_or_a_word_that_needs_it(will):
    assert split_labels(read_spans(f"will: {will}", "bbcode"), ["will"]) == ("", {"will": will})
