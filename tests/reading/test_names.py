import pytest

from referee.errors import RefereeError
from referee.reading.names import Roster, account, valid_name

OTHERS = [["Zed"], ["Yolanda Quist"], ["wxyz"]]


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Renée Ångström", "@renee angstrom"),
        ("[GM] 🦊", "[gm] 🦊"),
        ("🦊", "🦊"),
        ("Пётр Великий", "пётр"),
        # a prefix or a part
        ("Marigold", "mari"),
        ("Marigold", "Ma"),
        ("Marigold", "M"),
        ("Marigold", "gold"),
        ("TheOtter42", "otter"),
        ("Captain Teacup", "teac"),
        ("TVstar", "star"),
        ("old1984timer", "oldtimer"),
        ("honeybadger7", "bad"),
        ("Marigold", "Marigold's slot"),
        # a short form that is also a word
        ("Onestar", "one"),
        ("GuyOfGisborne", "Guy"),
        ("Iron Sparrow", "IS"),
        ("Mad Elk", "ME"),
        # initials and abbreviations
        ("Lady of the Lake", "LotL"),
        ("Lady of the Lake", "LL"),
        ("ReDFoX", "rf"),
        ("Winter's Bone", "WB"),
        ("tawnyowlets", "TO"),
        ("honeybadger7", "HB7"),
        ("Big Old Grey Wolf", "BGOW"),
        ("KingofSwords", "KoS"),
        ("Honey Badger", "HoBad"),
        ("Honey Badger", "HBadger"),
        ("DoctorTeacup", "Dr. Teacup"),
        ("honeybadger", "hnybadgr"),
        # misspellings
        ("Marigold", "Marigodl"),
        ("Marigold", "Merigould"),
        ("Marigold", "Maaaaarigooold"),
        ("Marigold", "mair"),
        ("Srcambledeggs", "scramble"),
        ("Marigold88", "Marigold77"),
        ("Sun Moon Star", "SunStarMoon"),
        ("T0ad5tool", "toadstool"),
        # nicknames, and a name among other words
        ("Fox_Hunter", "foxy"),
        ("CatapultCrumpets", "whatevercrumpets"),
        ("xchalk9", "chalky"),
        ("Marigold", "marigoldilocks"),
        ("Marigold", "that liar Marigold"),
        ("Marigold", "Marygold you liar"),
        ("Not_Scum", "Obvious_Scum"),
    ],
)
def test_a_vote_may_name_a_player_loosely(name, typed):
    assert Roster([*OTHERS, [name]]).find(typed) == 3


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "?!",
        "Mari",
        "Marigold or Bertram",
        "Marigold and Bertram",
        "anyone but Bertram",
        "not Bertram",
        "Marion",
        "the mod",
        "him",
        "The",
        "that scum player",
        "Gertrude",
        "number 123",
    ],
)
def test_what_fits_no_one_or_two_is_never_guessed(typed):
    roster = Roster([["Marigold"], ["Marian"], ["Marlon"], ["Bertram"], ["The Scum Hunter"], ["Himalaya123"]])
    assert roster.find(typed) is None


def test_a_whole_name_beats_the_start_of_a_longer_one():
    assert Roster([["Annabel"], ["Ann"]]).find("ann") == 1


def test_two_words_settle_what_one_leaves_open():
    roster = Roster([["Tom Thumb"], ["Peripatetic Tom"]])
    assert [roster.find(typed) for typed in ("Tom", "Peripathetic old Tom", "PeTom")] == [None, 1, 1]


def test_of_equal_fits_the_living_win_but_a_better_fit_for_the_dead_stands():
    roster = Roster([["Annabel"], ["Annette"]])
    assert roster.find("Ann", living=[1]) == 1
    assert roster.find("Annab", living=[1]) == 0


def test_an_earlier_holder_names_the_seat_but_yields_a_tie_to_a_present_one():
    roster = Roster([["Dot", "Red Crow"], ["Rose Cottage"]])
    assert (roster.find("Crow"), roster.find("RC")) == (0, 1)


@pytest.mark.parametrize(("typed", "seat"), [("Mar", 0), ("Marigodl", 0), ("Ma", None), ("gold", None), ("YQ", None)])
def test_an_order_allows_only_a_prefix_or_one_slip(typed, seat):
    assert Roster([["Marigold"], *OTHERS]).near(typed) == seat


def test_accounts_differ_by_punctuation_but_not_by_case_or_spacing():
    assert account(" ANN \u200b Lee") == account("ann lee") != account("ann_lee")
    assert Roster([["ann lee"], ["ann_lee"]]).find("Ann_Lee") == 1


@pytest.mark.parametrize("name", [" ", "\u200b", "x" * 61])
def test_a_name_is_neither_blank_nor_endless(name):
    with pytest.raises(RefereeError, match="1 to 60"):
        valid_name(name)


@pytest.mark.parametrize(
    ("typed", "name"),
    [("retto", "xOtterx"), ("2F", "TwoFeet"), ("bobo", "Bo_Peep"), ("teebs", "TinBadger"), ("KTB", "kittybye")],
)
def test_a_name_may_be_played_with(typed, name):
    assert Roster([["Marigold"], [name], ["Hazel"]]).find(typed) == 1


def test_a_name_too_loose_to_count_may_still_be_offered():
    roster = Roster([["Marigold"], ["Hazel"]])
    assert roster.find("Marzipan") is None
    assert [roster.likeliest(text, [0, 1]) for text in ("Marzipan", "moosey")] == [0, None]
