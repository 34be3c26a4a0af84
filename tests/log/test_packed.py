import os
import pickle
import random

import pytest

from referee.app.rulesets import installed, ruleset
from referee.game.acts import GmSetNote
from referee.log import packed
from referee.log.packed import packed_dict, packed_list
from referee.log.packing import pack, unpack
from referee.log.record import event_types


@pytest.fixture(autouse=True)
def small_pages(monkeypatch):
    monkeypatch.setattr(packed, "PAGE", 3)


@pytest.mark.parametrize("seed", range(5))
def test_a_packed_list_behaves_as_a_list(seed):
    chance, plain = random.Random(seed), list(range(seed * 3))
    ours = packed_list(plain)
    for item in range(200):
        at = chance.randint(0, len(plain))
        move, arguments = chance.choice([("append", [item]), ("insert", [at, item]), ("pop", [])][: 2 + bool(plain)])
        assert getattr(ours, move)(*arguments) == getattr(plain, move)(*arguments)
        ours = unpack(pack(packed_list(ours))) if chance.random() < 0.2 else ours
        assert (list(ours), list(reversed(ours)), ours[at:], ours[-2:]) == (plain, plain[::-1], plain[at:], plain[-2:])


@pytest.mark.parametrize("seed", range(5))
def test_a_packed_dict_behaves_as_a_dict(seed):
    chance, plain, ours = random.Random(seed), {}, packed_dict({})
    for item in range(300):
        key = chance.choice("ab"), chance.randrange(30)
        if chance.random() < 0.3:
            assert ours.pop(key, None) == plain.pop(key, None)
        else:
            ours.setdefault(key, []).append(item)
            plain.setdefault(key, []).append(item)
        ours = unpack(pack(packed_dict(ours))) if chance.random() < 0.1 else ours
        assert (dict(ours), len(ours)) == (plain, len(plain))


class MakesAFolder:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return os.mkdir, (str(self.path),)


def test_what_is_not_plain_data_is_neither_packed_nor_run(tmp_path):
    with pytest.raises(pickle.PicklingError, match="not plain data"):
        pack(MakesAFolder(tmp_path / "made"))
    with pytest.raises(pickle.UnpicklingError, match="not plain data"):
        unpack(pickle.dumps(MakesAFolder(tmp_path / "made")))
    assert not (tmp_path / "made").exists()


def test_every_kind_of_event_can_be_packed():
    for name in installed():
        ruleset(name)
    kinds, by_keywords = list(event_types().values()), GmSetNote("Back on Monday", by="Quill")
    assert unpack(pack([kinds, by_keywords])) == [kinds, by_keywords]
