"""The store, its shelves and its codec."""

import os
import shutil
from fractions import Fraction
from pathlib import Path

import pytest
from srdgen.cache import shelf, store
from srdgen.cache.codec import Codec, digest
from srdgen.cache.shelf import Shelf
from srdgen.cache.signing import SECRET_FOLDER
from srdgen.cache.store import Store
from srdgen.problems import Document, Problem


def files(root):
    return sorted((root / ".srdgen/cache").iterdir())


def become_another_user(monkeypatch, home):
    monkeypatch.setenv(SECRET_FOLDER, str(home))


def test_another_run_finds_what_was_put(tmp_path):
    Store(tmp_path).put("a", b"one")
    assert [Store(tmp_path, read_only=True).get(key) for key in "ab"] == [b"one", None]


def test_a_reader_leaves_no_trace(tmp_path, monkeypatch):
    become_another_user(monkeypatch, tmp_path / "home")
    reader = Store(tmp_path, read_only=True)
    reader.put("a", b"one")
    assert reader.get("a") is None
    assert not list(tmp_path.iterdir())


def test_it_can_be_turned_off(tmp_path, monkeypatch):
    Store(tmp_path).put("a", b"one")
    monkeypatch.setenv("SRDGEN_CACHE", "0")
    assert Store(tmp_path).get("a") is None


@pytest.mark.parametrize("damage", [lambda old: b"", lambda old: old[:-1], bytes.swapcase])
def test_a_damaged_file_is_not_there(tmp_path, damage):
    Store(tmp_path).put("a", b"one")
    [file] = files(tmp_path)
    file.write_bytes(damage(file.read_bytes()))
    assert Store(tmp_path).get("a") is None


def test_one_keys_file_does_not_pass_for_anothers(tmp_path):
    for key in "ab":
        Store(tmp_path).put(key, key.encode())
    shutil.copy(*files(tmp_path))
    assert [Store(tmp_path).get(key) for key in "ab"] in ([b"a", None], [None, b"b"])


def test_another_version_or_user_finds_nothing(tmp_path, monkeypatch):
    Store(tmp_path).put("a", b"one")
    with monkeypatch.context() as patch:
        patch.setattr(store, "code_version", lambda: b"next")
        assert Store(tmp_path).get("a") is None
    become_another_user(monkeypatch, tmp_path / "home")
    assert Store(tmp_path).get("a") is None


def test_it_can_be_deleted_or_blocked_at_any_moment(tmp_path):
    cache = Store(tmp_path)
    cache.put("a", b"one")
    shutil.rmtree(tmp_path / ".srdgen")
    cache.put("b", b"two")
    assert [cache.get(key) for key in "ab"] == [None, b"two"]
    shutil.rmtree(tmp_path / ".srdgen")
    (tmp_path / ".srdgen").touch()
    cache.put("a", b"one")
    assert cache.get("a") is None


@pytest.mark.skipif(os.name == "nt", reason="making a link needs a privilege")
def test_a_link_out_of_the_project_is_not_followed(tmp_path):
    for name in ("game", "elsewhere"):
        (tmp_path / name).mkdir()
    (tmp_path / "game/.srdgen").symlink_to(tmp_path / "elsewhere")
    Store(tmp_path / "game").put("a", b"one")
    assert not list((tmp_path / "elsewhere").iterdir())


def test_what_was_used_longest_ago_goes_first(tmp_path):
    cache = Store(tmp_path, most_bytes=100_000)
    for key in "abcd":
        cache.put(key, bytes(20_000))
    (tmp_path / ".srdgen/cache/notes.txt").touch()
    (backup := tmp_path / ".srdgen/before-update").mkdir()
    (backup / ("0" * 32)).write_bytes(bytes(200_000))
    for file in files(tmp_path):
        os.utime(file, (0, 0))
    cache.get("a")
    for key in "ef":
        cache.put(key, bytes(20_000))
    assert [key for key in "aef" if cache.get(key)] == ["a", "e", "f"]
    assert len([key for key in "bcd" if cache.get(key)]) == 1
    assert files(tmp_path)[-1].name == "notes.txt"
    assert len(list(backup.iterdir())) == 1


def test_two_runs_add_to_one_shelf_and_old_records_drop_off(tmp_path, monkeypatch):
    monkeypatch.setattr(shelf, "SPARE_BYTES", 10)
    runs = [Shelf(Store(tmp_path), "tables") for _ in range(4)]
    for key, run in zip("abcd", runs, strict=True):
        run.put(key, key.encode() * 3 + b"\n")
    for run in runs:
        run.save()
    later = Shelf(Store(tmp_path), "tables")
    assert [later.get(key) for key in "abcd"] == [None, b"bbb\n", b"ccc\n", b"ddd\n"]


def test_values_come_back_with_their_types():
    place = Document("a.yaml", "hd: 3\n").place(4, 5)
    value = (
        [Problem("Too big.", place, also=(place,), context="In a table.")],
        {(1, True): Fraction(1, 7**9000), "tuple": {1.0, "é\udc80"}},
        frozenset([None, b"\xff", Path("a/b"), -(2**70), float("inf")]),
    )
    codec = Codec(tuple[list[Problem], object, object])
    again = codec.decode(codec.encode(value))
    assert again == value
    assert digest(again) == digest(value)
    assert str(again[0][0]) == str(value[0][0])


def test_only_the_expected_types_are_made():
    with pytest.raises(TypeError):
        Codec(Document).encode(Problem("No."))
    with pytest.raises(ValueError, match="not expected"):
        Codec(Document).decode(Codec(Problem).encode(Problem("No.")))


def test_digests_tell_equal_values_apart():
    values = [1, 1.0, True, Fraction(1), "1", b"1", (1,), [1], {1}, None]
    assert len(set(map(digest, values))) == len(values)
