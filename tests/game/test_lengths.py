import pytest

from referee.app import RefereeError
from referee.game.schedule import Length


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("48", "48h"),
        ("1.5h", "90m"),
        ("9pm", "21:00"),
        ("9 A.M.", "09:00"),
        ("until 9.30 pm", "21:30"),
        ("12am", "00:00"),
        ("12:15pm", "12:15"),
        ("Midnight", "00:00"),
        ("9pm after 36", "21:00 after 36h"),
    ],
)
def test_a_length_is_read_as_people_write_it(typed, meant):
    assert Length.parse(typed).written == meant
    assert Length.parse(meant) == Length.parse(typed)


@pytest.mark.parametrize("typed", ["0", "2100", "0900", "21.00", "13pm", "24:00", "9pm EST", "9 after 36h"])
def test_one_that_could_mean_something_else_is_refused(typed):
    with pytest.raises(RefereeError, match=typed):
        Length.parse(typed)
