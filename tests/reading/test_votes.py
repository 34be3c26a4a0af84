import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.reading.names import Roster
from referee.reading.vocabulary import USUAL, Vocabulary
from referee.reading.votes import NO_LYNCH, UNVOTE, Ballot, read_ballot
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
        "Vote: [b]Ann[/b]",
        "[b]Hammer: Ann[/b]",
        "[b]Elim Ann[/b]",
        "[b]OK, I am voting for Ann now[/b]",
        "[b]Changing my vote to Ann[/b]",
        "[b]Moving my vote from Ben to Ann[/b]",
        "[b]Vote: Ben -> Ann[/b]",
        "[b]Vote: Ben[/b] [b]Vote: Ann[/b]",
        "[b]Vote: the quiet one (Ann)[/b]",
        "!vote Ann",
        "[b]Vote: Ann[/b]\nI mean, look at her posts. Sorry, Ben.",
        "[color=red][size=150][b]Vote: Ann[/b][/size][/color]",
        "[b]Vote for[/b] Ann",
        "I [b]vote[/b] for [b]Ann[/b].",
        "[b]Day 2 vote: Ann[/b]",
        "[b]My vote for today: Ann[/b]",
        "[b]Vote Ann instead of Allison[/b]",
        "[b]Vot[/b]e: Ann",
        "I can't believe you did that [b]Vote: Ann[/b]",
        "That said [b]vote Ann[/b]",
        "[b]Vote: Ann[/b]\nI changed my mind.",
        "/lynch Ann",
        "Changing my vote to: [b]Ann[/b]",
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
        "[b]Unvoting Allison and voting Ann[/b]",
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
        "[b]Vote: Ann[/b] [b]Unvote[/b]",
        "[b]Retract my vote[/b]",
        "[b]Taking my vote off Ann[/b]",
        "[b]Vote withdrawn[/b]",
        "[b]Please remove my vote[/b]",
        "[b]Scratch my last vote[/b]",
        "[b]Unvote: whoever I am voting[/b]",
        "UN[b]VOTE: Ann[/b]",
        "No time until later, but [b]unvote[/b] if I have one down",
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
        "[b]Kit switched her vote to Ann[/b]",
        "[b]Voting patterns[/b]",
        "[b]Pseudo-vote: Ann[/b]",
        "[b]FoS: Ann[/b]",
        "[b]V/LA until Monday[/b]",
        "[b]Iron Sparrow[/b]\nQuiet all day.",
        "Voting Ann without a case is lazy.",
        "If she lies again I will vote Ann.",
        "Ben is voting [b]Ann[/b] for no reason.",
        "Ben, please unvote.",
        "[x] buy milk",
        "[hide][b]Vote: Ann[/b][/hide]",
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
        "[b]Voting closes at nine[/b]",
        "[b]Townread: Ann[/b]",
        "[b]N1: Ann[/b]",
        "[b]Odd: Ann[/b]\n[b]Calm: Allison[/b]",
        "[b]Allison voted Ann[/b]",
        "[b]Go with Ann's plan[/b]",
        "[b]Pass[/b] the popcorn",
        "Remember that [b]unvote[/b] has to be in bold.",
        "I asked Allison to vote Ann.",
        "Ann ignored my vote.",
        "Unvoting now would look bad.",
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
    ("post", "markup", "doubt", "likeliest"),
    [
        ("[b]Vote: Alsion Wonderland or so[/b]", "bbcode", "name", ALLY),
        ("[b]Vote: zzz[/b]", "bbcode", "name", None),
        ("[b]Voting her.[/b]", "bbcode", "name", None),
        ("[b]Vote: Ann, no wait, Allison[/b]", "bbcode", "wording", ALLY),
        ("[b]Vote: Ann[/b]\nHm. Allison instead.", "bbcode", "wording", ALLY),
        ("<b>Vote: Ann</b><br><br>Ignore that.", "html", "wording", UNVOTE),
        ("[b]Vote: Ann[/b] just kidding :P", "bbcode", "wording", UNVOTE),
        ("[b]Vote: Ann[/b] if she does not claim", "bbcode", "wording", ANN),
        ('Dan wrote "[b]Vote: Ann[/b]" and left', "bbcode", "wording", ANN),
        ("[b]Symbolic vote: Ann[/b]", "bbcode", "wording", ANN),
        ("[b]Mod: my vote is on Ann[/b]", "bbcode", "wording", ANN),
        ("[b]Yeet Ann[/b]", "bbcode", "wording", ANN),
        ("[b]Ann[/b]", "bbcode", "wording", ANN),
        ("[b]Abstain[/b]", "bbcode", "wording", NO_LYNCH),
        ("[b]I am not voting Ann any more[/b]", "bbcode", "wording", UNVOTE),
        ("[b]Ann it is[/b]", "bbcode", "wording", ANN),
        ("[b]Ben votes for Ann[/b]", "bbcode", "wording", ANN),
        ("[b]Joining the Ann wagon[/b]", "bbcode", "wording", ANN),
        ("[b]Take me off Ann[/b]", "bbcode", "wording", UNVOTE),
        ("[b]Dropping my vote[/b]", "bbcode", "wording", UNVOTE),
        ("[b]My megahammer: Ann[/b]", "bbcode", "wording", ANN),
        ("[b]Vote swap: Allison to Ann[/b]", "bbcode", "name", ANN),
        ("[b]Vote: Ann, unless she claims[/b]", "bbcode", "wording", ANN),
        ("[b]Vote: Ann[/b] is what Dan posted", "bbcode", "wording", ANN),
        ("Dan wrote:\n[b]Vote: Ann[/b]", "bbcode", "wording", ANN),
        ("[b]No lynch[/b] would be a waste", "bbcode", "wording", NO_LYNCH),
        ("[b]Vote: Ann's partner[/b]", "bbcode", "name", ANN),
        ("[b]Vote: sparrowhawk of doom or so[/b]", "bbcode", "name", SPARROW),
        ("Ann, I am voting for you.", "bbcode", "not-bold", ANN),
        ("Can you move my vote to Ann?", "bbcode", "not-bold", ANN),
        ("Vote:\n[b]Ann[/b]", "bbcode", "not-bold", ANN),
        ("vtoe ann", "bbcode", "not-bold", ANN),
        ("Removing my vote for now.", "bbcode", "not-bold", UNVOTE),
        ("I'd like to withdraw my vote", "bbcode", "not-bold", UNVOTE),
        ("<b>Allison =&gt; Ann</b>", "html", "wording", ANN),
        ("I vote to lynch Ann", "bbcode", "not-bold", ANN),
        ("[b]Vote: Allison[/b] (typo, should be Ann)", "bbcode", "wording", ANN),
        ("[b]Vote: Ann (or Allison, whoever has more)[/b]", "bbcode", "name", ANN),
        ("[X] Ann", "bbcode", "not-bold", ANN),
        ("cant bold on my phone but i vote ann", "bbcode", "not-bold", ANN),
        ("ok im switching to ann", "html", "not-bold", ANN),
        ("Ann gets my vote.", "bbcode", "not-bold", ANN),
        ("I am taking my vote off Ann.", "bbcode", "not-bold", UNVOTE),
        ("that post was awful vote Ann", "text", "lost-bold", ANN),
        ("I believe her now unvote and I will look again tomorrow", "text", "lost-bold", UNVOTE),
        ("[color=transparent][b]Vote: Ann[/b][/color]", "bbcode", "faint", ANN),
        ("[b]Vote: Ann[/b] [size=1][b]Unvote[/b][/size]", "bbcode", "faint", UNVOTE),
        ('<b style="font-size: 2px">Vote: Ann</b>', "html", "faint", ANN),
        ('<font color="#FFFFFF"><b>Vote: Ann</b></font>', "html", "faint", ANN),
        ("[spoiler]Hm. [b]Vote: Ann[/b]", "bbcode", "open-tag", ANN),
    ],
)
def test_an_unclear_vote_says_why_and_what_it_most_likely_meant(post, markup, doubt, likeliest):
    ballot = read(post, markup)
    assert (ballot.target, ballot.doubt, ballot.likeliest) == (None, doubt, likeliest)


@pytest.mark.parametrize(
    "post",
    [
        "[hide][b]Vote: Ann[/b]",
        "[private][quote]x [b]Vote: Ann[/b][/private]",
        "[hide]Vote: Ann[/hide] Vote: zzz",
        "[hide]\n/vote Ann\n[/hide]",
        "[list][*][hide]x[/list][b]Vote: Ann[/b]",
        "[b]Vote: [hide]Ann[/b]",
    ],
)
@pytest.mark.parametrize("markup", ["bbcode", "markdown", "text", "html"])
def test_hidden_words_are_never_repeated(post, markup):
    ballot = read(post, markup) or Ballot()
    assert ballot.meant is None
    assert "Ann" not in (ballot.unclear or "")


@pytest.mark.parametrize(
    ("post", "is_seen"),
    [
        ("[//]: # (**Vote: Ann**)", False),
        ("| a |\n|---|\n| b | **Vote: Ann** |", False),
        ("| a |\n|---|\n| **Vote: Ann** |", True),
        ("||**Vote: Ann**||", False),
        ("<q>**Vote: Ann**</q>", True),
        ("<cite>**Vote: Ann**</cite>", True),
        ('<span style="display: none">**Vote: Ann**</span>', True),
    ],
)
def test_in_markdown_a_vote_counts_if_and_only_if_discourse_shows_it(post, is_seen):
    assert read(post, "markdown") == (Ballot(target=ANN) if is_seen else None)


@pytest.mark.parametrize(
    ("post", "meant", "counts"),
    [
        ("[X] Ann", ANN, True),
        ("[b]Yeet Ann[/b]", ANN, True),
        ("[b]Голос: Ann[/b]", ANN, True),
        ("[b]投票Ann[/b]", ANN, True),
        ("[b]Ich stimme für Ann[/b]", ANN, True),
        ("[b]Rückzug[/b]", UNVOTE, True),
        ("[b]Stimme: niemand[/b]", NO_LYNCH, True),
        ("Ich stimme für Ann", ANN, False),
        ("[b]Warum stimme für Ann[/b]", None, False),
    ],
)
@pytest.mark.parametrize("markup", ["bbcode", "html"])
def test_a_game_can_add_its_own_words(post, meant, counts, markup):
    added = {"vote": ["[X]", "голос", "投票", "stimme"], "vote_out": ["yeet"], "unvote": ["Rückzug"]}
    added |= {"vote_mine": ["ich"], "vote_links": ["für"], "vote_no_one": ["niemand"], "vote_talk": ["warum"]}
    post = post.replace("[b]", "<b>").replace("[/b]", "</b>") if markup == "html" else post
    ballot = read_ballot(post, markup, ROSTER, LIVING, BEN, Vocabulary.adding(added))
    assert (ballot and ballot.meant, bool(ballot) and ballot.unclear is None) == (meant, counts)


@pytest.mark.parametrize(("attribute", "is_seen"), [("hidden", False), ('title="a hidden gem"', True)])
def test_html_that_no_browser_shows_casts_no_vote(attribute, is_seen):
    assert read(f"<span {attribute}><b>Vote: Ann</b></span>", "html") == (Ballot(target=ANN) if is_seen else None)


def test_two_capitals_may_be_initials_as_well_as_a_start():
    assert [Roster([["moose"], ["mapleoak"]]).find(text) for text in ("mo", "MO")] == [0, None]


@pytest.mark.parametrize(
    ("words", "is_asked"),
    [
        ("{0}\nI am voting Ann. {0}", True),
        ("{0} So, vote: Ann. {0}", True),
        ("{0} So I vote Ann.\n{0}", True),
        ("{0} So my vote is on Ann, as it has been all day long and will be. {0}", False),
    ],
)
@pytest.mark.parametrize("markup", ["bbcode", "html"])
def test_in_a_long_post_a_vote_with_no_bold_must_stand_out(words, is_asked, markup):
    post = words.format("It has been a strange day. " * 12)
    ballot = read(post.replace("\n", "<br>") if markup == "html" else post, markup)
    assert (ballot and ballot.likeliest) == (ANN if is_asked else None)


def test_a_player_may_be_called_by_a_word_that_takes_a_vote_back():
    assert read_ballot("[b]Vote: Undo[/b]", "bbcode", Roster([["undo"]]), [0]) == Ballot(target=0)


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


@pytest.mark.slow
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
