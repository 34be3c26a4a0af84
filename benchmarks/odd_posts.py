"""The time to read posts that are built to be slow, at the largest size a post may have.

Run `python -m benchmarks.odd_posts`. Doubling the size should no more than double each time.
"""

import time

from referee.reading.markup.markdown import MAX_LENGTH, MAX_MARKS
from referee.reading.message import MAX_MESSAGE
from referee.reading.names import Roster
from referee.reading.votes import read_ballot

ROSTER = Roster([[f"Player Number{number}"] for number in range(20)])
RUNS = [
    *(
        "[quote]",
        "[/quote]",
        "[b]",
        "[b][i][/b]",
        '[quote="',
        "[quote=[a]",
        "[code]",
        "[vote]a",
        "[",
        "[b]vote a[/b]\n",
    ),
    *("<div>", "<b><i></b>", "<b>", "</b><i>", "<blockquote>", '<a ="<a " ', "<!--", "<", "<p> ", "&#1", "&", "<a = "),
    *("*", "**a", "_a", "`", "> ", "- ", "![", "[a](", "~~a", "\\", "a\n", "> a\n", "- a\n  ", "#\n"),
    *(" ", "\n", ".", "vote ", "unvote, ", "vote: a\n", "/vote a\n", "vo", "o", "ok ", "é\u200b"),
]
LEADS = {"html": "<b>vote: ", "bbcode": "[b]vote: ", "markdown": "**vote: x** ", "bare": "vote "}


def seconds(text: str, markup: str) -> float:
    began = time.process_time()
    read_ballot(text, markup, ROSTER, range(20))
    return time.process_time() - began


def main() -> None:
    for markup, lead in LEADS.items():
        # Markdown is at its slowest just inside its own limits.
        sizes = (MAX_MARKS - 20, MAX_LENGTH - 20, MAX_MESSAGE) if markup == "markdown" else (MAX_MESSAGE,)
        trials = [(run, size) for run in RUNS for size in sizes]
        times = {(run, size): seconds(lead + run * (size // len(run)), markup) for run, size in trials}
        for run, size in sorted(times, key=times.__getitem__, reverse=True)[:3]:
            half = seconds(lead + run * (size // 2 // len(run)), markup)
            print(
                f"{markup:<9} {run!r:<22} {size:>7,} characters: {times[run, size]:.2f} s; half as many: {half:.2f} s"
            )


if __name__ == "__main__":
    main()
