import json

import pytest

from referee.errors import RefereeError
from referee.reading.markup import read_spans
from referee.reading.spans import BOLD, CODE, QUOTED, SPOILER, STRUCK
from tests.reading.files.samples import at, gist, read

ANN = {"id": "7", "name": "ann", "discriminator": "0000", "nickname": "Ben"}


def message(content, **more):
    return {
        "id": "1350000000000000001",
        "timestamp": "2027-03-21T21:15:00+01:00",
        "content": content,
        "author": ANN,
    } | more


def export(*messages, kind="GuildTextChat"):
    return json.dumps({"guild": {"id": "1"}, "channel": {"id": "2", "type": kind}, "messages": messages})


def test_a_message_is_from_its_username_and_has_its_id_time_and_link():
    pinned = message("Pinned a message.", id="1350000000000000002", type="ChannelPinnedMessage")
    [post] = read(export(message("**Vote: Cat**"), pinned))
    assert gist([post]) == [("ann", at(15), "Vote: Cat")]
    assert (post.id, post.url) == ("1350000000000000001", "https://discord.com/channels/1/2/1350000000000000001")


@pytest.mark.parametrize(
    ("content", "style"),
    [
        ("> Why?\n**Cat**", BOLD),
        ("** Cat **", BOLD),
        ("***Cat***", BOLD),
        ("    **Cat**", BOLD),
        ("> **Cat**", BOLD | QUOTED),
        (">>> Why?\n\n**Cat**", BOLD | QUOTED),
        ("||**Cat**||", BOLD | SPOILER),
        ("~~**Cat**~~", BOLD | STRUCK),
        ("```\n> **Cat**\n```", CODE),
        ("`**Cat**`", CODE),
        ("__Cat__", 0),
        ("<b>Cat</b>", 0),
        (r"\*\*Cat\*\*", 0),
        ("**Cat", 0),
    ],
)
def test_its_markdown_is_read_as_discord_shows_it(content, style):
    [post] = read(export(message(content)))
    assert [span.style for span in read_spans(post.text, post.markup) if "Cat" in span.text] == [style]


@pytest.mark.parametrize("mention", ["@Queen Cat", "<@9>"])
def test_a_mention_is_given_as_the_username(mention):
    cat = {"id": "9", "name": "__cat__", "nickname": "Queen Cat"}
    assert gist(read(export(message(f"**Vote: {mention}**", mentions=[cat]))))[0][2] == "Vote: @__cat__"


def test_two_accounts_with_one_name_are_kept_apart():
    other = message("Hello", id="1350000000000000002", author=ANN | {"id": "8", "discriminator": "4242"})
    assert [each.author for each in read(export(message("Hello"), other))] == ["ann#0000", "ann#4242"]


def test_direct_messages_are_private_and_a_servers_channel_must_be_called_one_or_the_other():
    assert read(export(message("Kill Cat"), kind="DirectTextChat"), channel="thread")[0].channel == "inbox"
    with pytest.raises(RefereeError, match="--thread or --pm"):
        read(export(message("Kill Cat")), channel=None)
