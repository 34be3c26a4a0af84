"""The one grammar of private orders: declared forms, read as people type them."""

from referee.reading.orders.forms import Misread, Speaker, Spoken, Wording, first_words
from referee.reading.orders.labels import split_labels
from referee.reading.orders.lexicon import is_everyday
from referee.reading.orders.public import is_nomination, loud_text, read_nominations
from referee.reading.orders.sense import read_orders

__all__ = [
    "Misread", "Speaker", "Spoken", "Wording", "first_words", "is_everyday", "is_nomination", "loud_text",
    "read_nominations", "read_orders", "split_labels",
]  # fmt: skip
