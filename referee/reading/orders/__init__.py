"""The one grammar of private orders: declared forms, read as people type them."""

from referee.reading.intentions import Talk
from referee.reading.orders.forms import first_words
from referee.reading.orders.labels import split_labels
from referee.reading.orders.model import Misread, Reading, Speaker, Spoken, Wording
from referee.reading.orders.public import is_nomination, loud_text, read_nominations
from referee.reading.orders.quoting import own_words
from referee.reading.orders.sense import read_orders
from referee.reading.orders.verbs import order_labels

__all__ = [
    "Misread", "Reading", "Speaker", "Spoken", "Talk", "Wording", "first_words", "is_nomination", "loud_text",
    "order_labels", "own_words", "read_nominations", "read_orders", "split_labels",
]  # fmt: skip
