import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.reading.names import Roster
from referee.reading.vocabulary import USUAL
from referee.reading.votes import NO_LYNCH, Ballot, read_ballot
from referee.reading.votes.posts import read_in_full
from referee.reading.votes.targets import Names
from referee.reading.votes.words import vote_words

ANN, BEN, TEACUP, DAN, SPARROW, ALLY = range(6)
ROSTER = Roster([["Ann"], ["Ben"], ["Dr. Teacup, Esq."], ["Dan"], ["Iron Sparrow"], ["Allison"]])
LIVING = (ANN, BEN, TEACUP, SPARROW, ALLY)


def read(text, markup="bbcode"):
    return read_ballot(text, markup, ROSTER, LIVING, voter=BEN)


@pytest.mark.parametrize(
    "post",
    [
        "[b]Vote: Ann[/b]",
        "Fine, [b]vote ann[/b] for lurking.",
        "[b]Lynch Ann[/b]",
        "[b]Eliminate: Ann[/b]",
        "[b]VOTE:@Ann!![/b]",
        "[b]Vote for Ann[/b]",
        "[b]Vote - Ann[/b]",
        "[b]Vtoe: Ann[/b]",
        "[b]##Vote Ann[/b]",
        "[b]Confirm vote: Ann[/b]",
        "[b]Enough talk. Vote Ann[/b]",
        "[b]Vote:[/b] Ann",
        "[b]Vote[/b] Ann",
        "[b]Vote:[/b] [b]Ann[/b]",
        "[b]Vote:\nAnn[/b]",
        "[b][color=red]V[/color][color=blue]ote[/color]: Ann[/b]",
        "[b]Vote: Ann (L-1), because Ben is town[/b]",
        "[b]Vote: Ann--that is the hammer[/b]",
        "[b]Vote Ann because Ben is town[/b]",
        "[b]Vote: Ann\nBen is next[/b]",
        "[b]Vote: Ann",
        "[vote]Ann[/vote]",
        "[v]Vote: Ann[/v]",
        "[vote=Ann]",
        "[vote]Ann[vote]",
        "[b]Sorry, [vote]Ann[/vote] Ben is next[/b]",
        "Hm.\n/vote Ann\nThat is all.",
        "##vote: Ann",
        "[b]Vote: Ben[/b] No, wait. [b]Vote: Ann[/b]",
        "[vote]Ben[/vote][vote]Ann[/vote]",
        "[s][b]Vote: Ben[/b][/s] [b]Vote: Ann[/b] [quote][b]Vote: Ben[/b][/quote]",
        "[b]Vote: Ann[/b]\n[b]Vote count, please[/b]",
        "[b]Vote: Ann[/b]\nVote: Ben is what I nearly wrote",
    ],
)
def test_these_vote_for_ann(post):
    assert read(post) == Ballot(target=ANN)


@pytest.mark.parametrize(
    "post",
    [
        "[b]Unvote, vote Ann[/b]",
        "[b]unvote vote: ann[/b]",
        "[b]Unvote: Ben; Vote: Ann[/b]",
        "[b]Unvote Ben and vote Ann[/b]",
        "[b]Unvote (if I need to) vote Ann[/b]",
        "[b]Unovte\nVote Ann[/b]",
        "[unvote][/unvote][vote]Ann[/vote]",
        "[vote]Ann[/vote] [unvote]Ben[/unvote]",
    ],
)
def test_an_unvote_and_a_vote_may_share_a_post(post):
    assert read(post) == Ballot(unvote=True, target=ANN)


@pytest.mark.parametrize(
    "post",
    [
        "[b]Unvote[/b]",
        "[b]un-vote for now[/b]",
        "[b]Unvote: whoever it was[/b]",
        "[uv][/uv]",
        "[vote]unvote[/vote]",
        "/unvote",
        "[b]Vote: Ann[/b] Only joking. [b]Unvote[/b]",
        "[vote]Ann[/vote] [unvote]Ann[/unvote]",
    ],
)
def test_these_only_unvote(post):
    assert read(post) == Ballot(unvote=True)


@pytest.mark.parametrize(
    ("post", "target"),
    [
        ("[b]Vote: No Lynch[/b]", NO_LYNCH),
        ("[b]vote no-lynch today[/b]", NO_LYNCH),
        ("[b]No lynch[/b]", NO_LYNCH),
        ("[vote]nobody.[/vote]", NO_LYNCH),
        ("[b]Vote: NL[/b]", NO_LYNCH),
        ("[b]Vote: myself[/b]", BEN),
        ("[b]Vote: Dr. Teacup, Esq.[/b]", TEACUP),
        ("[b]Vote: Dr. Teacup[/b]", TEACUP),
        ("[b]vote IS[/b]", SPARROW),
        ("[b]Vote: Dan[/b]", DAN),
    ],
)
def test_a_target_may_be_no_one_oneself_or_someone_who_is_out(post, target):
    assert read(post) == Ballot(target=target)


@pytest.mark.parametrize(
    "post",
    [
        "I might vote Ann later.",
        "Vote Ann, everyone!",
        "I hate your vote: Ann is town",
        'You said "Ha. Vote: Ann"',
        "Here is the reason for my vote:",
        "You wrote /vote Ann, did you not?",
        "[quote=Ann][b]Vote: Ben[/b][/quote] Why?",
        "[quote][quote]a[/quote]\n/vote Ben\n[/quote]",
        "[b][s]Vote: Ann[/s][/b]",
        "[code][b]Vote: Ann[/b][/code]",
        "[spoiler][vote]Ann[/vote][/spoiler]",
        "[b]Vote count, please[/b]",
        "[b]Votecount 1.2[/b]",
        "[b]Mod: my vote is on Ann[/b]",
        "[b]Why would I vote Ann?[/b]",
        "[b]Ben, vote Ann[/b]",
        "[b]Intent to vote Ann[/b]",
        "[b]Did not vote Ann:[/b]",
        "[b]Vote with me, people[/b]",
        "[b]Someone needs to unvote[/b]",
        "[b]Do not lynch Ann[/b]",
        "[b]Lynch all liars[/b]",
        "[b]Lynch. All. Liars.[/b]",
        "[b]Lynch me[/b]",
        "The worst outcome is [b]no lynch[/b].",
        "Use your [b]vote[/b] Ann.",
        '[b]He said "vote: Ann"[/b]',
    ],
)
def test_talk_of_voting_is_no_vote(post):
    assert read(post) is None


@pytest.mark.parametrize(
    ("post", "markup", "text"),
    [
        ("[b]Vote: moosey[/b]", "bbcode", "moosey"),
        ("[b]vote moosey[/b]", "bbcode", "moosey"),
        ("[b]Vote: Ann or Ben[/b]", "bbcode", "Ann or Ben"),
        ("[b]Vote: Ann, Ben[/b]", "bbcode", "Ann, Ben"),
        ("[b]Vote Ann tomorrow[/b]", "bbcode", "Ann tomorrow"),
        ("[b]Vote: Ann[/b] [b]Vote: moosey[/b]", "bbcode", "moosey"),
        ("[vote][/vote]", "bbcode", "VOTE:"),
        ("So be it.\nVote: Ann", "bbcode", "Vote: Ann"),
        ("That was a lie. VOTE: Ann", "text", "VOTE: Ann"),
        ("Unvote, vote Ann.", "text", "Unvote, vote Ann."),
        ("so I UNVOTE: Ann", "text", "UNVOTE: Ann"),
        ("[b]I am going to vote: Ann[/b]", "bbcode", "I am going to vote: Ann"),
        ("[b]I think I will unvote[/b]", "bbcode", "I think I will unvote"),
        ("vote Ann", "text", "vote Ann"),
        ("Unvote", "html", "Unvote"),
        ("*Vote: Ann*", "markdown", "Vote: Ann"),
        ("**Vote: Ann **", "markdown", "**Vote: Ann **"),
        ("[b]Vote: Ann[b]", "html", "[b]Vote: Ann[b]"),
        ("Fine. [v]Ann[/b]", "html", "[v]Ann[/b]"),
        ("[quote]Why me?[quote] Because. [b]Vote: Ann[/b]", "bbcode", "Vote: Ann"),
        ("The liar[s] must go. [b]Vote: Ann[/b]", "bbcode", "Vote: Ann"),
    ],
)
def test_a_try_at_voting_is_never_dropped_in_silence(post, markup, text):
    ballot = read(post, markup)
    assert (ballot.unvote, ballot.target, ballot.unclear) == (False, None, text)


@pytest.mark.parametrize(
    ("post", "ballot"), [("Vote: Count", Ballot(target=0)), ("vote Count Olaf", Ballot(target=0)), ("Vote count", None)]
)
def test_a_player_may_be_called_count(post, ballot):
    assert read_ballot(f"[b]{post}[/b]", "bbcode", Roster([["Count Olaf"]]), [0]) == ballot


def test_an_unvote_stands_though_the_vote_after_it_is_unclear():
    assert read("[b]Unvote, vote: moosey[/b]") == Ballot(unvote=True, unclear="moosey", doubt="name")


@pytest.mark.parametrize(
    ("text", "ballot"),
    [
        ("vote Ann", Ballot(target=ANN)),
        ("lynch Ann", Ballot(target=ANN)),
        ("[b]Vote: Ann[/b]", Ballot(target=ANN)),
        ("/vote Ann", Ballot(target=ANN)),
        ("unvote", Ballot(unvote=True)),
        ("no lynch", Ballot(target=NO_LYNCH)),
        ("vote no lynch", Ballot(target=NO_LYNCH)),
        ("vote moosey", Ballot(unclear="moosey", doubt="name")),
        ("kill Ben", None),
        ("no kill", None),
        ("eliminate Ben", None),
        ("I order Ben to kill Dan", None),
        ("will: vote Ann", None),
        ("will: I am the cop. Vote: Ann", None),
    ],
)
def test_with_no_bold_needed_a_vote_is_still_told_from_an_order(text, ballot):
    assert read(text, "bare") == ballot


WORDS = ["vote", "Vote:", "unvote", "VOTE: Ann", "lynch", "Ben", "I", " ", " ", ", ", ". ", "/", "##", "[v]", "[vote"]
ODD = ["v", "ote", "&#118;ote: Ann", "v&rsqb;", "&nbsp;", "\u200b", "\n", "<br>", "blockquote", "**", "[b]", "\\"]
TAGS = ["b", "STRONG", "i", "s", "p", "a href=x", "blockquote", "blockquote class=x", "span class=bbvote"]
TAGS += ["span class=noboldsig", "span class=mycode_b", 'div style="FONT-WEIGHT:700"']
ODD += ["<b>Vote for</b> Ann", "<b>vtoe Ann</b>", "<b>l</b><b>ynch Ann</b>", "<b>Ben<br>no lynch</b>", "<b>Hm</b>"]
ODD += ["<b>vote Ann</b>", "<b>Vote: Iron</b>", "<b>Unvote</b>", '<span class="bbvote" title="A vote">VOTE: Ben</span>']
POSTS = st.recursive(
    st.lists(st.sampled_from(WORDS + ODD), max_size=5).map("".join),
    lambda inner: (
        st.builds(lambda tag, body: f"<{tag}>{body}</{tag.split()[0]}>", st.sampled_from(TAGS), inner)
        | st.lists(inner, max_size=3).map("".join)
    ),
    max_leaves=8,
)


@settings(max_examples=1000)
@given(POSTS)
def test_the_quick_test_changes_no_result(post):
    for markup in ("html", "bbcode", "markdown", "text", "bare"):
        assert read(post, markup) == read_in_full(post, markup, Names(ROSTER, LIVING, BEN, vote_words(USUAL))), markup


@pytest.mark.parametrize(
    "tag", [each for each in TAGS if each not in ("i", "s", "p") and "q" not in each and "href" not in each]
)
def test_the_quick_test_knows_every_kind_of_bold(tag):
    assert read(f"So <{tag}>lynch Ann</{tag.split()[0]}>", "html") == Ballot(target=ANN)
