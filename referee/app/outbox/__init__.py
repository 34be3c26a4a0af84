"""Letters: drafting them from outcomes, queueing, sending and taking them back."""

from referee import lazy

# A command that only looks at a game needs none of these.
lazy.modules(__name__, "corrections", "deadlines", "letters", "postscripts", "quota_letters")
lazy.modules(__name__, "retracting", "rewording", "stale", "whereabouts")
