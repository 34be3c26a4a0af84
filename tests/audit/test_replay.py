import msgspec
import pytest

from referee.app import Message
from referee.audit.replay import as_text, replay
from referee.game.acts import GmReplacedPlayer
from tests.audit.forgery import saved
from tests.properties.play import play
from tests.table import table


def test_the_public_sees_the_count_as_of_any_post(cli, demo):
    shown = cli("replay", demo, "--post", "20").out
    assert "Lantern (2): Marigold (#19), Juniper (#20)" in shown
    assert "#21" not in shown
    assert "Doctor" not in shown


def test_a_player_sees_their_own_secrets_and_nothing_that_came_later(cli, demo):
    night = cli("replay", demo, "--as", "Bramble", "--phase", "night 2").out
    assert "Bramble: Royal Guard" in night
    assert "order: check Hazel" in night
    assert "Hazel is a changeling" not in night
    assert "Queen" not in night
    assert "Hazel is a changeling" in cli("replay", demo, "--as", "Bramble", "--phase", "D3").out


def test_the_gm_sees_everything_up_to_then(cli, demo):
    shown = cli("replay", demo, "--gm", "--phase", "day 2").out
    assert "Juniper goes for Bramble, who is saved by a doctor." in shown
    assert "Night 2" not in shown


def test_a_replay_is_the_same_whatever_its_viewer_did_not_know():
    def seen(cast, orders):
        game = table(f"Eve royal-guard, {cast}")
        sent = enumerate(["Eve: check Vic", *orders])
        game.game.feed([Message("inbox", *text.split(": "), id=str(n), time=game.clock.now) for n, text in sent])
        game.close()
        game.send()
        model = game.game.read()
        replays = [replay(model, viewer, phase=phase) for viewer in (0, "everyone") for phase in ("night 1", None)]
        return [(as_text(model, each), msgspec.json.encode(each)) for each in replays]

    quiet = seen("Ann queen, Ben doctor", ["Ann: kill Uma"])
    assert quiet == seen("Ann detective, Ben queen", ["Ann: follow Eve", "Ben: kill Vic", "Ben: kill Uma", "Wes: hi"])


@pytest.mark.slow
@pytest.mark.parametrize("seed", [320, 321])
def test_a_replay_of_a_phase_shows_the_view_that_each_player_had_then(seed):
    views = {}

    def remember(game):
        views[game.phase] = [game.game.view(viewer) for viewer in ("everyone", "gm", 0, 1)]

    model = play(seed, gm=False, after_each_phase=remember).game.read()
    assert len(views) > 1
    for phase, seen in views.items():
        assert [replay(model, view.viewer, phase=phase).view for view in seen] == seen


def test_a_letter_is_known_only_once_it_has_gone_out():
    game = table("Ann drone, Cat royal-guard")
    game.pm("Cat", "check Ann")
    game.close()
    game.post("Cat", "Is it morning yet?")
    game.clock.wait(hours=1)
    model = game.game.read()
    assert "is a changeling" not in as_text(model, replay(model, 1))
    game.send()
    assert "is a changeling" not in as_text(model, replay(game.game.read(), 1, entry=game.game.entry("thread", "2")))
    assert "is a changeling" in as_text(model, replay(game.game.read(), 1))


def test_what_a_player_learned_before_an_undo_stays_in_their_replay():
    game = table("Ann drone, Cat royal-guard")
    game.night("Cat: check Ann")
    game.game.void(game.game.entry("inbox", "1"), anyway=True)
    [taken_back] = [each for each in replay(game.game.read(), 1).story if "is a changeling" in each.body]
    assert taken_back.text.endswith("(later taken back)")


def test_one_who_left_a_seat_is_not_shown_what_it_learned_afterwards(cli, tmp_path):
    game = table("Ann drone, Cat royal-guard")
    game.night()
    game.game.act(GmReplacedPlayer(1, "Kit"))
    path = saved(tmp_path, game.game.lines())
    assert "Kit had replaced Cat" in cli("replay", path, "--as", "Cat", fails=True).err
    assert "Cat: Royal Guard" in cli("replay", path, "--as", "Cat", "--phase", "night 1").out


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (("--phase", "nigth 2"), 'Did you mean "Night 2"?'),
        (("--post", "999"), "no post #999"),
        (("--as", "Brambel"), 'Did you mean "Bramble"?'),
        (("--as", "Fern", "--gm"), "not both"),
        (("--as", "Fern", "--post", "3"), "had not started"),
    ],
)
def test_a_slip_gets_a_hint_and_no_guess(arguments, said, cli, demo):
    assert said in cli("replay", demo, *arguments, fails=True).err
