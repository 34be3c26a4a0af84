import msgspec
import pytest
from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser

from referee.dice.notation import BadDice
from referee.dice.roller import Roll, RolledDie, roll
from referee.reports.markup import escape


def rolled(expression, *faces):
    """Rolls with these faces, and must use them all."""
    left = list(faces)
    result = roll(expression, lambda sides: left.pop(0))
    assert not left
    assert [die.face for die in result.dice] == list(faces)
    return result


WORKED = [
    ("d20+6", [14], "1d20 (14) + 6", 20),
    ("d%", [100], "1d100 (100)", 100),
    ("0d8", [], "0d8 ()", 0),
    ("4d6kh3", [5, 1, 4, 3], "4d6kh3 (5, 1 dropped, 4, 3)", 12),
    ("4d6k3", [3, 6, 3, 5], "4d6k3 (3, 6 dropped, 3, 5 dropped)", 6),
    ("3d8p<=2p8", [2, 3, 8], "3d8p<=2p8 (2 dropped, 3, 8 dropped)", 3),
    ("3d8ph1pl1", [7, 7, 7], "3d8ph1pl1 (7 dropped, 7, 7 dropped)", 7),
    ("2d6ro<3", [1, 5, 2], "2d6ro<3 (1 rerolled, 2, 5)", 7),
    ("2d6rr<3", [1, 2, 2, 6, 4], "2d6rr<3 (1 rerolled, 2 rerolled, 4, 2 rerolled, 6)", 10),
    ("2d6roh2", [1, 5, 2, 3], "2d6roh2 (1 rerolled, 2, 5 rerolled, 3)", 5),
    ("2d6ra6", [6, 6, 6], "2d6ra6 (6 exploded, 6, 6)", 18),
    ("2d6e6", [6, 2, 6, 1], "2d6e6 (6 exploded, 2, 6 exploded, 1)", 15),
    ("2d6eh1", [2, 4, 5, 5], "2d6eh1 (2, 4 exploded, 5 exploded, 5)", 16),
    ("3d6mi2ma5", [1, 3, 6], "3d6mi2ma5 (1 raised to 2, 3, 6 lowered to 5)", 10),
    ("2d6kh1ro1", [1, 1, 4], "2d6kh1ro1 (1 rerolled, 4, 1 dropped)", 4),
    ("3d6cs>=4", [4, 3, 6], "3d6cs>=4 (4 success, 3, 6 success)", 2),
    ("2d6e6cs>=4+1", [6, 1, 5], "2d6e6cs>=4 (6 exploded success, 1, 5 success) + 1", 3),
    ("3d6>=4", [4, 3, 6], "3d6 (4, 3, 6) >= 4", 1),
    ("(3d6[a])kl1", [4, 3, 6], '(3d6 (4 dropped, 3, 6 dropped) "a")kl1', 3),
    ("(2d4+1, 1d8)kh1", [1, 2, 7], "(2d4 (1, 2) + 1 = 4 dropped, 1d8 (7))kh1", 7),
    ("(d20+5, 3)cs>=15", [10], "(1d20 (10) + 5 = 15 success, 3)cs>=15", 1),
    ("-1d4*2[Cold]", [3], '-1d4 (3) × 2 "Cold"', -6),
]


@pytest.mark.parametrize(("expression", "faces", "working", "total"), WORKED)
def test_the_working_shows_every_die_and_what_became_of_it(expression, faces, working, total):
    result = rolled(expression, *faces)
    assert (result.working, result.total) == (working, total)


@pytest.mark.parametrize("working", [working for _, _, working, _ in WORKED])
def test_the_working_reads_the_same_on_a_forum(working):
    assert escape(working, "bbcode") == working
    assert LexborHTMLParser(MarkdownIt().render(escape(working, "markdown"))).text().strip() == working


@pytest.mark.parametrize(
    ("expression", "total"),
    [
        ("2+3*4", 14),
        ("(2+3)*4", 20),
        ("20-5-3", 12),
        ("7/2", 3),
        ("-7/2", -3),
        ("-7//2", -4),
        ("-7%3", 2),
        ("7/2+7/2", 7),
        ("1/49*49", 1),
        ("0.1+0.2==0.3", 1),
        ("4.35*100", 435),
        ("3+4>6", 1),
        ("3>2>1", 0),
        ("(4!=4)+(4<=4)+(4<4)", 1),
        ("()", 0),
    ],
)
def test_arithmetic_is_exact_and_cut_toward_zero_only_at_the_end(expression, total):
    assert rolled(expression).total == total


def test_dice_are_drawn_from_left_to_right_and_a_modifier_changes_none():
    faces = (1, 3, 4, 8, 2, 9)
    dice = rolled("2d4ro1+1d8e8+1d10", *faces).dice
    assert [die.sides for die in dice] == [4, 4, 4, 8, 8, 10]
    assert rolled("3+2d4ro1+2*1d8e8+1d10-7", *faces).dice == dice


def test_a_die_is_kept_unless_it_or_its_member_of_a_set_was_dropped_or_rerolled():
    dice = rolled("(2d4, 2d6ro1kh1mi6)kh1", 1, 2, 1, 3, 5).dice
    assert [die.kept for die in dice] == [False, False, False, False, True]
    assert dice[-1] == RolledDie(sides=6, face=5, kept=True)


def test_a_roll_comes_back_whole_from_json():
    result = rolled("2d6kh1/2[é]", 5, 2)
    assert msgspec.json.decode(msgspec.json.encode(result), type=Roll) == result


@pytest.mark.parametrize("expression", ["1d6e6", "1d6rr6", "600d6ro6"])
def test_rerolls_and_explosions_stop_at_a_thousand_dice(expression):
    asked = []
    with pytest.raises(BadDice, match="1,000"):
        roll(expression, lambda sides: asked.append(sides) or 6)
    assert len(asked) == 1000


@pytest.mark.parametrize("sign", ["/", "//", "%"])
def test_dividing_by_zero_is_refused(sign):
    with pytest.raises(BadDice, match="divides by zero"):
        rolled(f"9{sign}(1d4-1)", 1)


@pytest.mark.parametrize("sign", ["", "-"])
def test_a_total_stays_within_what_json_holds_exactly(sign):
    assert abs(rolled(f"{sign}(1000000000*1000000)").total) == 10**15 < 2**53
    with pytest.raises(BadDice, match="limit"):
        rolled(f"{sign}(1000000000*1000000+1)")


@pytest.mark.parametrize("face", [0, 7])
def test_a_face_that_the_die_does_not_have_is_refused(face):
    with pytest.raises(BadDice, match=f"cannot show {face}"):
        rolled("1d6", face)
