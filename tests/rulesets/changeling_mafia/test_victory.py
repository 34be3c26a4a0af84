import pytest

from tests.table import only


@pytest.mark.parametrize(
    ("cast", "winners"),
    [
        ("Ann doctor, Ben orphan, Cat hybrid, Dan luna, Eve amnesiac", ["Ann", "Ben", "Cat", "Dan"]),
        ("Ann orphan, Ben amnesiac", ["Ann"]),
        ("Ann queen, Ben drone, Cat doctor, Dan hybrid", ["Ann", "Ben", "Dan"]),
        ("Ann queen, Ben luna", ["Ann", "Ben"]),
        ("Ann mad-mare, Ben luna", ["Ann", "Ben"]),
        ("Ann arsonist", ["Ann"]),
        ("Ann celestia", []),
        ("Ann hybrid, Ben amnesiac, Cat luna", ["Cat"]),
        ("Ann arsonist, Ben luna", None),
        ("Ann mad-mare, Ben celestia", None),
        ("Ann mad-mare, Ben mad-mare", None),
        ("Ann queen, Ben drone, Cat arsonist", None),
        ("Ann queen, Ben drone, Cat queen hive=ember", None),
        ("Ann doctor, Ben mayor, Cat celestia", None),
    ],
)
def test_c40_who_has_won_with_these_alive(cast, winners):
    game = only(cast)
    game.night()
    assert game.winners == winners


def test_c40_a_side_wins_living_and_dead_but_a_hybrid_must_live():
    game = only("Ann queen, Ben drone, Cat mare-do-well, Dan hybrid, Eve assassin, Fay doctor")
    game.night("Cat: kill Ben", "Eve: superkill Dan")
    assert game.winners == ["Ann", "Ben", "Eve"]


def test_c40_a_revealed_mayor_holds_off_the_hive():
    game = only("Ann queen, Ben drone, Cat mayor")
    game.night("Cat: reveal")
    assert game.winners is None


@pytest.mark.parametrize(("lynched", "text"), [("Ann", "chose the ponies"), ("Ben", "chose the hive")])
def test_c40_in_a_standoff_the_night_does_nothing_and_the_hybrid_chooses(lynched, text):
    game = only("Ann queen, Ben mare-do-well, Cat hybrid")
    night = game.night("Ann: kill Ben")
    assert (night.removed, night.refused, night.told("Ann")) == ([], [], [])
    other = "Ben" if lynched == "Ann" else "Ann"
    assert text in game.day(f"Cat: vote {lynched}", f"{other}: vote {lynched}").report
    assert game.winners == [other, "Cat"]


@pytest.mark.parametrize(("cycles", "phases"), [(3, 6), (1, 2)])
def test_c40_quiet_days_and_nights_end_in_a_stalemate(cycles, phases):
    game = only(
        "Ann queen, Ben doctor, Cat mayor, Dan luna, Eve mayor", more=f"[house_rules]\nstalemate_cycles = {cycles}"
    )
    game.night("Ann: kill Eve")
    for _ in range(phases):
        assert game.winners is None
        game.close()
        game.send()
    assert game.winners == ["Dan"]


def test_the_ending_shows_every_role_even_a_defiled_one():
    game = only("Ann queen, Ben defiler, Cat doctor, Dan mayor, Eve detective")
    report = game.night("Ann: kill Cat", "Ben: defile Cat").report
    assert all(line in report for line in ("Cat: Doctor. Drained on Night 1.", "Ben: Changeling Defiler. Survived."))
    assert "a secret" in report
