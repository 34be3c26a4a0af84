"""Ways of deciding that the reader asks for in a message's meaning. Where one is absent, the old way holds."""

from typing import Final, Literal, get_args

Way = Literal[
    "blocks", "turns", "targets", "friends", "joiners", "unmarked", "fate-dice", "faults", "advice", "arrivals", "slips"
]
ALL_WAYS: Final[tuple[Way, ...]] = get_args(Way)

BLOCKS: Final = "blocks"  # neighbours in the order can share a turn, and the NPCs have one in /round
TURNS: Final = "turns"  # what is done out of turn, or at 0 hp, is refused or marked
TARGETS: Final = "targets"  # an asked roll that is typed out keeps the GM's target
FRIENDS: Final = "friends"  # a roll beside a friend says when that adds nothing
JOINERS: Final = "joiners"  # /join takes several names
FAULTS: Final = "faults"  # the refusal of a sheet tells all that is wrong with it
ADVICE: Final = "advice"  # a refusal suggests only what is close, and /help and a new order say more
UNMARKED: Final = "unmarked"  # an obstacle says when it keeps a test from counting toward advancement
FATE_DICE: Final = "fate-dice"  # 4dF is rolled, and not refused, even inside /group or as a default
ARRIVALS: Final = "arrivals"  # characters can be added to rounds that are under way, and the rest keep their places
SLIPS: Final = "slips"  # a slip costs no turn, makes no second roll for an /ask, and seats no NPC as a player
