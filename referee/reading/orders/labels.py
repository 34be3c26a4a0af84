"""Free text that travels with an order, such as `will: ...`."""

import re
from collections.abc import Collection


def split_labels(text: str, labels: Collection[str]) -> tuple[str, dict[str, str]]:
    """The text before the first label, and each label's own text, which runs to the next label.

    The first label may follow an order on the same line. Later ones must start a line, so that
    "take note: ..." inside a will stays in the will.
    """
    label = rf"(?:(?:set |update |change )?(?:my |new )*(?:last |killer's |kill )?({'|'.join(labels)})"
    label += r"(?: is| to)?[ \t]*:|/(" + "|".join(labels) + r")\b:?)"
    first = re.search(rf"(?:^[ \t]*|(?<=[.,;!(])[ \t]*|\bwith (?:a |the )?){label}", text, re.I | re.M)
    if first is None:
        return text, {}
    marks = [first, *re.compile(rf"^[ \t]*{label}", re.I | re.M).finditer(text, first.end())]
    ends = [mark.start() for mark in marks[1:]] + [len(text)]
    texts: dict[str, str] = {}
    for mark, end in zip(marks, ends, strict=True):
        name = (mark[1] or mark[2]).lower()
        texts[name] = f"{texts[name]}{text[mark.start() : end]}" if name in texts else text[mark.end() : end]
    return text[: first.start()], {name: body.strip() for name, body in texts.items()}
