import hashlib
import hmac
from collections import Counter

from referee.dice.draws import draw


def test_a_draw_is_the_documented_hmac():
    digest = hmac.new(b"secret", b'["draw","salt","deal/3",0]', hashlib.sha256).hexdigest()
    assert draw("secret", "salt", "deal/3", 13) == int(digest, 16) % 13


def test_draws_are_even():
    counts = Counter(draw("secret", "", str(cause), 6) for cause in range(6000))
    chi_squared = sum((counts[side] - 1000) ** 2 / 1000 for side in range(6))
    assert chi_squared < 20.5  # the 99.9th percentile, for five degrees of freedom


def test_numbers_that_would_favour_low_results_are_drawn_again():
    sides = 2**256 * 2 // 3  # with no rejection, the lower half would come up two times in three
    low = sum(draw("secret", "", str(cause), sides) < sides // 2 for cause in range(2000))
    assert 900 < low < 1100
