import re

import pytest

from tests.test_docs import DOCS
from tests.web.tutorial import play


@pytest.mark.slow
def test_the_tutorial_can_be_followed_by_the_labels_that_it_names(tmp_path):
    walk = play(tmp_path)
    text = " ".join((DOCS / "tutorial.md").read_text("utf-8").split())
    labels = re.findall(r"\*\*(.+?)\*\*", text.partition("## 2.")[2])  # the walk starts once it has signed in
    assert [label for label in labels if label not in walk.seen] == []
    assert {picture.name for picture in tmp_path.glob("*.png")} == set(re.findall(r"pictures/([\w.-]+)", text))
    assert walk.complaints == []
