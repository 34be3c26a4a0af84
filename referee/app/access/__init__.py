"""Who may open what in the console."""

from referee import lazy

# A command that only looks at a game needs none of these.
lazy.modules(__name__, "leaked_links")
