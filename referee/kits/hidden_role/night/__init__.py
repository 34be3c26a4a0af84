"""The one night resolver."""

from referee import lazy

# Effects import the state of a night, and most commands resolve none.
lazy.modules(__name__, "resolver")
