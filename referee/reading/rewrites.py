"""Tells the changes that Discourse makes to a post's text by itself from its author's edits.

It points images at its own copies, puts a renamed member's new name in mentions and quotes, and takes out a full
quote of the post just above.
"""

import re

from referee.reading.message import Message

_NAME = r"\w(?:[\w.-]{0,58}\w)?"
_REWRITABLE = re.compile(
    r"("
    r"!\[[^\[\]\n]{0,500}\]\([^()\n]{0,2000}\)|\[img\][^\[\]]{0,2000}\[/img\]|<img [^<>\n]{0,2000}>"  # an image
    r"|(?<=\])\([^()\n]{0,2000}\)|^https?://\S+(?=\s?$)"  # an address that may be an image's
    rf"""|(?:(?<=@)|(?<=\[quote=")|(?<=\[quote=)|(?<=username:)){_NAME}"""
    r")",
    re.IGNORECASE | re.MULTILINE,
)
_FULL_QUOTE = re.compile(r"\A\s*\[quote=[^\[\]\n]{0,200}full:true[^\[\]\n]{0,200}\].*?\[/quote\]", re.DOTALL)
_OWN_COPY = re.compile(r"""[("']upload://""")


def renames_in(before: Message, after: Message) -> list[tuple[str, str]] | None:
    """None if Discourse cannot have made this change. Else each old and new name that it may have swapped."""
    if not (before.markup == after.markup == "markdown" and "/" in (before.id or "")):
        return None
    unquoted = before.text if _FULL_QUOTE.match(after.text) else _FULL_QUOTE.sub("", before.text)
    old, new = _REWRITABLE.split(unquoted), _REWRITABLE.split(after.text)
    if [each.strip() for each in old[::2]] != [each.strip() for each in new[::2]]:
        return None
    changed = [(was, now) for was, now in zip(old[1::2], new[1::2], strict=True) if was != now]
    names = [(was, now) for was, now in changed if not _OWN_COPY.search(now)]
    return names if all(re.fullmatch(_NAME, name) for pair in names for name in pair) else None
