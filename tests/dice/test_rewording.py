import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.dice.notation import BadDice, split
from referee.dice.rewording import reword
from referee.reading.vocabulary import USUAL, Vocabulary


def read(text, words=USUAL):
    reworded = reword(text, words)
    expression, label = split(reworded.text)
    return str(expression), label, reworded.times


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("3#1d20+4 claws", ("1d20+4", "claws", 3)),
        ("Stats: 6 # 4d6 drop the lowest die", ("4d6kh3", "Stats", 6)),
        ("4d6, drop-lowest, six times", ("4d6kh3", "", 6)),
        ("1d8 (twice)", ("1d8", "", 2)),
        ("d20+1d4 to climb with advantage", ("2d20kh1+1d4", "to climb", 1)),
        ("1d20-1 stealth DIS", ("2d20kl1-1", "stealth", 1)),
        ("adv 2d20", ("2d20kh1", "", 1)),
        ("5d10+1 keep the two lowest", ("5d10kl2+1", "", 1)),
        ("3d6 drop highest", ("3d6kl2", "", 1)),
        ("5d6 best 3", ("5d6kh3", "", 1)),
        ("1d20 plus 1d4 minus two to hide", ("1d20+1d4-2", "to hide", 1)),
        ("for initiative, a d20", ("1d20", "for initiative", 1)),
        ("1d20+5! Take that", ("1d20+5", "Take that", 1)),
        ("1d20+5 - perception", ("1d20+5", "perception", 1)),
    ],
)
def test_words_that_change_a_roll_are_put_into_the_notation(typed, meant):
    assert read(typed) == meant


@pytest.mark.parametrize(
    "typed",
    [
        *("1d20 advantage if he is prone", "1d20 adv and disadv", "2d6 with advantage", "1d20 advatange", "1d20 and 4"),
        *("2d6 reroll 1s", "3d6 exploding", "6d10 t7", "7d10 difficulty 8", "8d6 5s and 6s", "2d6 half", "1d8 hit x2"),
        *(
            "4d6 drop lowest and highest",
            "4d6 keep 5",
            "2d6+2d8 drop lowest",
            "1d20 keep highest",
            "4d6 top two dice now",
        ),
        *("1d20 with a bonus of 2", "1d20 plus my stealth", "1d20 and a d4", "1d20>=10 plus 2", "1d20 - stealth"),
        *("21#1d6", "0#1d6", "3: 1d6", "two d20", "2d20kl1 advantage"),
    ],
)
def test_words_that_cannot_be_put_into_it_are_asked_about(typed):
    with pytest.raises(BadDice):
        read(typed)


@pytest.mark.parametrize(
    ("dice", "label"),
    [
        ("1d20", "take advantage of the smoke"),
        ("1d20", "search each room"),
        ("1d20+1", "half-orc lore, no advantage"),
        ("2d6", "take the high ground"),
        ("2d6", "climb to the top"),
        ("8d6", "fireball, DC 15"),
        ("2d20kh1", "with advantage"),
        ("4d6pl1", "drop lowest"),
        ("2d6ro1", "rerolling 1s"),
    ],
)
def test_talk_and_words_that_the_dice_already_say_are_a_label(dice, label):
    assert reword(f"{dice} {label}", USUAL) == (f"{dice} {label}", 1, "")


@pytest.mark.parametrize(
    ("typed", "advice"),
    [("4d6k3", '"4d6kh3"'), ("8d10>=7", '"8d10cs>=7"'), ("20", '"1d20"'), ("1d20: advantage", "did not change")],
)
def test_documented_notation_keeps_its_meaning_and_gets_a_remark(typed, advice):
    reworded = reword(typed, USUAL)
    assert reworded.text == typed
    assert advice in reworded.remark


def test_a_game_can_add_its_own_words():
    words = Vocabulary.adding(
        {"dice_advantage": ["ventaja"], "dice_fillers": ["con"], "dice_repeats": ["bis = 2", "?"]}
    )
    assert read("1d20+2 con ventaja, bis", words) == ("2d20kh1+2", "", 2)


WORDS = "1d20 4d6 d% 3# {a} [x] + 2 ( ) , : # ! - with adv drop keep lowest twice times plus two k3 İ ٣"
PIECES = WORDS.split()


@settings(max_examples=200)
@given(st.lists(st.sampled_from([*PIECES, *(f" {each}" for each in PIECES)]), max_size=7).map("".join))
def test_any_words_are_refused_or_read_without_a_crash_and_within_the_limit(text):
    with contextlib.suppress(BadDice):
        assert 1 <= read(text)[2] <= 20
