import re

import pytest
from srdgen.read.slugs import slug


@pytest.mark.parametrize(
    ("name", "address"),
    [
        ("Angry  DOG", "angry-dog"),
        ("Леший", "леший"),
        ("גמד", "גמד"),
        ("河童", "河童"),
        ("राक्षस", "राक्षस"),
        ("Ge\u0301ant", "géant"),
    ],
)
def test_plain_name_is_its_own_address(name, address):
    assert slug(name) == address


def test_like_names_differ_and_can_be_stored():
    names = ["Ant, Giant", "Ant (Giant)", "Ant Giant", "Ant-Giant", "Troll", "Troll*", "Troll**"]
    names += ["Index", "Con", "COM1", "README", "../..", "???", "🐉", "龍" * 99, "龍" * 100]
    slugs = [slug(name) for name in names]
    assert len(set(slugs)) == len(names)
    assert not {"index", "con", "com1", "readme"} & set(slugs)
    assert all(re.fullmatch(r"\w[\w-]*", each) and len(each.encode()) < 90 for each in slugs)


def test_published_addresses_never_move():
    assert slug("Troll*") == "troll-4307d5"
