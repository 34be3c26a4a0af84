"""What the console says of a paste that repeats another, or that leaves something to be assumed."""

import io

from referee.audit.export import public_lines
from tests.web.visitor import GM

POST = "Post by Ann » Mon Mar 01, 2027 8:15 pm\n{}"


def paste(site, channel="thread", **fields):
    return site.gm().get(f"{GM}/paste").tap("Read it", channel=channel, **fields)


def test_what_was_skipped_is_not_shown_in_green_and_one_tap_counts_it(day):
    paste(day, text="Ann: [b]Vote: Ben[/b]\nCat: hello\nAnn: [b]Vote: Cat[/b]").tap("Hand in these 3")
    page = paste(day, text="Ann: [b]Vote: Ben[/b]\nCat: hello").tap("Hand in these 2")
    assert (page.all(".notice.fine"), day.table.wagons) == ([], {"Cat": ["Ann"]})
    page = page.tap("It is new")
    assert (day.table.wagons, page.all("button[name=new]")) == ({"Ben": ["Ann"]}, ["It is new"])


def test_a_message_can_be_called_new_in_the_preview(day):
    paste(day, text="Ann: [b]Vote: Ben[/b]\nAnn: [b]Vote: Cat[/b]").tap("Hand in these 2")
    page = paste(day, text="Ann: [b]Vote: Ben[/b]").tap("It is new")
    assert (len(page.all(".notice.fine")), day.table.wagons) == (1, {"Ben": ["Ann"]})


def test_a_likely_edit_is_counted_from_the_inbox(day):
    for name in ("Ben", "Cat"):
        paste(day, text=POST.format(f"Vote: {name}")).tap("Hand in this message")
    assert day.table.wagons == {"Ben": ["Ann"]}
    assert "Nothing needs you" in day.gm().get(f"{GM}/inbox").tap("It is new").text
    assert day.table.wagons == {"Cat": ["Ann"]}


def test_the_words_after_a_quote_with_no_end_are_given_in_the_inbox(day):
    html = "<p>Post by <b>Ann</b> » Mon Mar 01, 2027 8:15 pm</p><p>Cat wrote:</p><b>Vote: Ann</b><p>No, you.</p>"
    paste(day, text="its plain text", html=html).tap("Hand in this message")
    assert day.table.wagons == {}
    day.gm().get(f"{GM}/inbox").tap("Count it so", text="vote Cat")
    assert (day.table.wagons, day.game.inbox()) == ({"Cat": ["Ann"]}, [])


def test_an_assumed_zone_is_named(day):
    assert "the game's own, UTC" in paste(day, text=POST.format("hi")).text
    assert "the game's own" not in paste(day, text=POST.format("hi"), zone="UTC").text


def test_an_upload_in_a_guessed_encoding_is_previewed_and_the_gm_can_name_another(day):
    csv = "id,time,author,text\n7,2027-03-01T20:30:15Z,Paweł,[b]Hello[/b]\n".encode("cp1250")
    assert "was read as" in paste(day, files=(io.BytesIO(csv), "posts.csv")).text
    paste(day, files=(io.BytesIO(csv), "posts.csv"), encoding="windows-1250")
    assert "Paweł" in day.gm().get(f"{GM}/log").text


def test_hidden_text_in_a_rich_paste_stays_hidden(day):
    html = '<b>Hello</b> <div class="hidebox">I am the queen</div>'
    paste(day, text="its plain text", html=html, author="Ann").tap("Hand in this message")
    assert b"I am the queen" not in b"".join(public_lines(day.game.read().history))


def test_a_sheets_columns_can_be_chosen(day):
    page = day.gm().get(f"{GM}/paste").tap("Read it", True, channel="thread", text="Voter,Pick,Comment\nAnn,Ben,odd")
    assert page.failure.endswith('"Pick", "Comment". Say which under “Columns”.')
    page.tap("Read it", vote_column="Pick").tap("Hand in this message")
    assert day.table.wagons == {"Ben": ["Ann"]}
