"""What a post does to its author's vote."""

from typing import Final, Literal

import msgspec

NO_LYNCH: Final = "no-lynch"
UNVOTE: Final = "unvote"
Target = int | Literal["no-lynch"]
Doubt = Literal["", "name", "wording", "not-bold", "lost-bold", "faint", "open-tag"]
Guess = int | Literal["no-lynch", "unvote"]

MAX_QUOTED = 80  # of an unclear vote's characters


class Ballot(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What one post does to its author's vote. It is stored, so a new field needs a default."""

    unvote: bool = False
    target: Target | None = None
    unclear: str | None = None  # what was written, if the last vote names no one clearly or is not made properly
    doubt: Doubt = ""  # why it is unclear. With none, no one is asked what it meant.
    likeliest: Guess | None = None  # what an unclear vote may have meant
    answers: bool = False  # it says what the writer's unclear vote meant: with no target and no unvote, nothing

    @classmethod
    def of(cls, meant: Guess | None, *, answers: bool = False) -> "Ballot":
        return cls(unvote=True, answers=answers) if meant == UNVOTE else cls(target=meant, answers=answers)

    @property
    def meant(self) -> Guess | None:
        """What it does, or would most likely do."""
        if self.unclear is not None:
            return self.likeliest
        return UNVOTE if self.unvote and self.target is None else self.target
