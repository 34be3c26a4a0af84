"""Takes in what the players wrote: posts, PMs, pastes and forms."""

from referee import lazy

# A command that only looks at a game needs none of these.
lazy.modules(__name__, "feeding", "submitting")
