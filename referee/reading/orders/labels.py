"""Free text that travels with an order, such as `will: ...`."""

import re
from collections.abc import Sequence

from referee.reading.spans import QUOTED, STRUCK, Span, text_of, visible

_LEAD_IN = r"(?:(?:oh|and|also|btw|ps|ok|anyway|here['’]?s|here is|this is),? ){1,3}"


def split_labels(spans: Sequence[Span], labels: Sequence[str]) -> tuple[str, dict[str, str]]:
    """What the sender says before the first label, and each label's own text.

    A text runs to the next label that starts a line. But `labels[0]` runs to the end of the message, so that
    no line of a will can be published as something else. A quote is no part of an order, but is part of a text.
    """
    spans = [Span(visible(span.text), span.style) for span in spans]
    whole = text_of(spans)
    said = "".join("\n" * len(span.text) if span.style & (QUOTED | STRUCK) else span.text for span in spans)
    names = "|".join(labels)
    label = rf"(?:(?:set |update |change )?(?:my |new ){{0,2}}(?:last |killer's |kill )?({names})(?: is| to)? ?:"
    label += rf"|/({names})\b:?)"
    opening = rf"(?:(?:^|(?<=[.,;!?(]))(?: {{0,3}}{_LEAD_IN})?|\bwith (?:a |the )?|\b{_LEAD_IN}(?=my ))"
    mark = re.search(rf"{opening} {{0,3}}{label}", said, re.I | re.M)
    spoken = re.sub(r"\n+", "\n", said[: mark.start() if mark else None])
    texts: dict[str, str] = {}
    while mark:
        name, start = (mark[1] or mark[2]).lower(), mark.end()
        later = re.compile(rf"^ {{0,3}}{label}", re.I | re.M).finditer(said, start) if name != labels[0] else ()
        mark = next((each for each in later if (each[1] or each[2]).lower() not in (*texts, name)), None)
        texts[name] = re.sub(r"\n\s*\n", "\n\n", whole[start : mark.start() if mark else None]).strip()
    return spoken, texts
