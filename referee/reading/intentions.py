"""What a message can be found to ask or say. These are stored, so they stand apart from the readers that find them."""

from typing import Literal

Signup = Literal["", "in", "out"]
Wants = Literal["", "seat", "watch", "reserve"]  # "reserve": only to be a replacement
Confirms = Literal["", "only", "also"]  # "also": the message has more to say, such as a will or a question
Talk = Literal["", "thanks", "remarks", "question"]
