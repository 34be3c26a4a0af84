"""The core: seats, inputs, phases, draws and letters. It knows no day, night or role."""

from referee import lazy

# These decide things. Showing a game as it stands needs none of them.
lazy.modules(__name__, "decide", "game_file", "kept_meaning", "likeness", "waiting_lists")
