"""The GM's commands in a post or a PM.

Each becomes the same act that the console would log, in the commit that takes its message in. So it is done once, and
is undone and audited like any other act. To the rules, the message itself is only talk.
"""

from referee import lazy

# It reads commands, which is needed only when messages are taken in.
lazy.modules(__name__, "running")
