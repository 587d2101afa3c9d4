"""What a form does to a file: it changes one entry's own lines, and reads back as typed."""

import re
from random import Random
from textwrap import dedent
from types import SimpleNamespace

import pytest
from srdgen.editor.entries import saving
from srdgen.editor.entries.changing import with_copy, with_new_entry, without
from srdgen.editor.entries.saving import Change, edited, entry_now, save_fields
from srdgen.editor.files import Files
from srdgen.problems import Mistake
from srdgen.read.project import read_game

PATH = "data/beasts.yaml"
FIELDS = """\
collections: {omens: {}}
stats:
  hd: {label: Hit dice, type: hit dice, default: 1}
  lair: {type: text}
  attacks: {type: list, fields: {damage: d4, blast: false, effect: {type: text}}}
"""
STYLES = """\
# The beasts. Café.
x-shared:
  - &rat {hd: 1/2, tags: [vermin], lair: drains}  # note 1
  - &claws [Claw (d6), Bite]

creatures:
  # note 2
  - name: Block
    Hit dice: '3'   # note 3
    lair: "a cave"
    tags:
      - big  # note 4
      - slow
    attacks:
      - Claw (d6)  # note 5
      - Bite: d8
      - name: Tail
        damage: d4  # note 6
      - Roar: {blast: true}
    description: >  # note 7
      It sleeps
      all day.
    notes:
      Smell: strong  # note 8
      Diet: [nuts, honey]

  - {name: Flow, hd: 2, tags: [a, b], attacks: [Peck, Kick: d6], notes: {Eggs: blue}}  # note 9
  - {<<: *rat, name: Merged, attacks: *claws}
  - name: Merged block
    <<: *rat
    tags: x, y
    attacks:
      Gnaw: d4
      Squeal: {effect: loud}
    notes: Plain.
  - Headed:
      hd: 4
      attacks: bite (d8) or claws (d6)
  - Bare
  # note 10
---
creatures:
  Keyed:
    description: |
      One
      Two
  Empty:
  Short: {lair: pit}
---
creatures: [{name: First, hd: 1}, {name: Last,
  lair: 'far'}]  # note 11"""
TEXTS = [
    *("no", "1/2", "a: b", "# x", "a #b", "*bold*", "&c", "!x", "[[Wolf]]", "{x}", "- y", "~"),
    *("null", "1:30", "it's", '"so"', "a, b", "\\n", "é ½ 龍 🐉", "<<", "?", ">", "|", "---", "%"),
    *("one\ntwo", "one\n\n# Two\n\n- a\n  - b", "a\tb", "a\xa0b", "line  \nbreak", "name", "d6"),
    "word " * 40 + "end",
    "x:\n...\n---\ny",
]
ENCODINGS = [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-8", "\r\n")]


@pytest.fixture
def project(tmp_path):
    """It opens a data file, as a session that starts no preview."""

    def open_with(content):
        (tmp_path / "data").mkdir(exist_ok=True)
        (tmp_path / "data/fields.yaml").write_text(FIELDS, encoding="utf-8")
        (tmp_path / PATH).write_bytes(content if isinstance(content, bytes) else content.encode())
        return SimpleNamespace(
            root=tmp_path.resolve(),
            budget=1,
            revision=0,
            files=Files(tmp_path.resolve(), lambda paths: None),
            reading=lambda: read_game(tmp_path),
        )

    return open_with


def type_in(session, name, collection="creatures", **values):
    seen = entry_now(session, collection, name).values
    changes = {key: Change(value, seen.get(key)) for key, value in values.items()}
    return save_fields(session, collection, name, changes)


def text_of(session):
    return session.files.read(PATH).document.text


def as_read(entry):
    """What the game makes of an entry, with no help from the editor."""
    items = entry.values["attacks"].items if "attacks" in entry.values else ()
    return {
        **{key: value.text for key, value in entry.values.items()},
        "attacks": [{key: value.text for key, value in each.values.items()} for each in items],
        "tags": list(entry.tags),
        "description": entry.description,
        "notes": [{"name": heading, "text": text} for heading, text in entry.notes.items()],
    }


def changed_list(random, old, make):
    new = list(old) if isinstance(old, list) else []
    for _ in range(random.randint(1, 2)):
        at, way = random.randint(0, len(new)), random.choice(["add", "remove", "change", "move"])
        if way == "add" or at == len(new):
            new.insert(at, make(None))
        elif way == "change":
            new[at] = make(new[at])
        elif way == "move":
            new.insert(random.randrange(len(new)), new.pop(at))
        elif new[1:]:
            del new[at]
    return new


def new_value(random, key, old):
    def text():
        return random.choice(TEXTS)

    def attack(was):
        parts = {"name": text(), "damage": "2d6", "blast": "true", "effect": text()}
        return {**(was or {}), **dict(random.sample(sorted(parts.items()), random.randint(1, 2)))}

    def note(was):
        heading = was["name"] if was and random.random() < 0.5 else f"a: {random.random():.6f}"
        return {"name": heading, "text": text()}

    if key == "tags":
        return list(dict.fromkeys(changed_list(random, old, lambda was: text())))
    if key in ("attacks", "notes"):
        return changed_list(random, old, attack if key == "attacks" else note)
    return text()


@pytest.mark.parametrize("seed", range(4))
def test_an_edit_reads_back_as_typed_and_changes_only_its_own_lines(project, seed):
    random = Random(seed)
    encoding, line_end = ENCODINGS[seed % len(ENCODINGS)]
    session = project(STYLES.replace("\n", line_end).encode(encoding))
    for _ in range(25):
        creatures = session.reading().game.creatures
        before, old = {each.name: as_read(each) for each in creatures}, text_of(session)
        at = random.randrange(len(creatures))
        entry = creatures.entries[at]
        key = random.choice(["hd", "lair", "tags", "attacks", "description", "notes"])
        seen = entry_now(session, "creatures", entry.name).values.get(key)
        value = new_value(random, key, seen) if random.random() < 0.85 else None
        saved = type_in(session, entry.name, **{key: value})
        assert (saved.clashes, saved.refusals, saved.values) == ([], {}, {key: value})

        after = {each.name: as_read(each) for each in session.reading().game.creatures}
        was, now = before[entry.name].pop(key, None), after[entry.name].pop(key, None)
        if value is not None:
            assert now == value
        elif seen and not entry.name.startswith("Merged"):
            assert was and not now
        assert list(after.items()) == list(before.items())

        new, lines = text_of(session), old.split("\n")
        following = [each.place.line for each in creatures.entries[at + 1 :]]
        assert new.startswith("\n".join(lines[: entry.place.line - 2]))
        assert new.endswith("\n".join(lines[following[0] :]) if following else "")
        assert sorted(re.findall(r"# note \d+", new)) == sorted(re.findall(r"# note \d+", STYLES))
        content = (session.root / PATH).read_bytes()
        assert content == new.replace("\n", line_end).encode(encoding)


LONG = "It is a long line, which its author has chosen not to wrap, though it runs on and on."


@pytest.mark.parametrize(
    ("name", "values", "old", "new"),
    [
        ("Block", {"hd": "4"}, "'3'   # note 3", "'4'   # note 3"),
        ("Block", {"lair": "no"}, '"a cave"', '"no"'),
        ("Block", {"tags": ["big", "sly", "slow"]}, "- slow", "- sly\n      - slow"),
        ("Keyed", {"description": "Three"}, "|\n      One\n      Two", "|-\n      Three"),
        ("Flow", {"lair": "a, b"}, "Flow, hd: 2,", "Flow, hd: 2, lair: 'a, b',"),
        ("Flow", {"tags": []}, "tags: [a, b]", "tags: []"),
        ("Flow", {"hd": None}, "Flow, hd: 2,", "Flow,"),
        ("Merged", {"hd": "2"}, "*claws}", "*claws, hd: 2}"),
        ("Merged", {"attacks": [{"name": "Nip"}]}, "attacks: *claws", "attacks: [Nip]"),
        ("Merged block", {"tags": ["x", "z"]}, "tags: x, y", "tags: x, z"),
        ("Headed", {"attacks": "bite (d4)"}, "bite (d8) or claws (d6)", "bite (d4)"),
        ("Bare", {"hd": "2"}, "- Bare", "- {name: Bare, hd: 2}"),
        ("Short", {"lair": "a\x00b\r\nc"}, "lair: pit", 'lair: "ab\\nc"'),
    ],
)
def test_an_edit_keeps_to_the_style_that_it_finds(project, name, values, old, new):
    session = project(STYLES)
    type_in(session, name, **values)
    assert text_of(session) == STYLES.replace(old, new)


def test_each_item_keeps_its_own_form(project):
    session = project(STYLES)
    items = entry_now(session, "creatures", "Block").values["attacks"]
    type_in(session, "Block", attacks=[{**each, "damage": "d12"} for each in items])
    expected = re.sub(r"(- Claw \(|Bite: |damage: )d\d", r"\1d12", STYLES)
    assert text_of(session) == expected.replace("{blast: true}", "{damage: d12, blast: true}")


def test_a_long_line_is_not_wrapped_and_a_bare_description_stays_bare(project):
    session = project(f"omens:\n  Crows: {LONG}\n")
    type_in(session, "Crows", "omens", description=f"{LONG} Caw.")
    assert text_of(session) == f"omens:\n  Crows: {LONG} Caw.\n"
    type_in(session, "Crows", "omens", published="false")
    [crows] = session.reading().game.collections["omens"]
    assert (crows.description, crows.published) == (f"{LONG} Caw.", False)


def test_what_others_copy_and_what_a_form_cannot_show_are_left_alone(project):
    text = dedent("""\
        creatures:
          - &orc {name: Orc, hd: 1}
          - {<<: *orc, name: Chief, lair: &den a den, tags: [a], description: [odd]}
          - {name: Cub, lair: *den}
        """)
    session = project(text)
    chief = entry_now(session, "creatures", "Chief")
    assert chief.locked == {"lair": "shared", "description": "shape"}
    assert chief.inherited == {"hd": "1"}
    assert list(type_in(session, "Orc", hd="2").refusals) == ["hd"]
    assert list(type_in(session, "Chief", lair="x", description="y").refusals) == [
        "lair",
        "description",
    ]
    with pytest.raises(Mistake, match="is copied from this"):
        without(entry_now(session, "creatures", "Orc"))
    assert text_of(session) == text
    type_in(session, "Cub", lair="a hole")
    assert text_of(session) == text.replace("*den", "a hole")


def test_only_a_field_that_both_have_changed_is_a_clash(project):
    session = project("creatures:\n  - {name: Orc, hd: 3, lair: hill}\n")
    sent = {"hd": Change("2", "1"), "lair": Change("pit", "hill"), "tags": Change(["a"], None)}
    saved = save_fields(session, "creatures", "Orc", sent)
    assert (saved.clashes, saved.values["hd"]) == (["hd"], "3")
    assert text_of(session) == "creatures:\n  - {name: Orc, hd: 3, lair: pit, tags: [a]}\n"


def test_a_change_that_the_session_has_not_yet_heard_of_is_kept(project):
    session = project("creatures:\n  - {name: Orc, hd: 1}\n")
    earlier = session.reading()
    session.reading = lambda: earlier
    (session.root / PATH).write_bytes(b"creatures:\n  - Elf\n  - {name: Orc, hd: 5}\n")
    save_fields(session, "creatures", "Orc", {"lair": Change("pit", None)})
    assert text_of(session) == "creatures:\n  - Elf\n  - {name: Orc, hd: 5, lair: pit}\n"


@pytest.mark.parametrize("text", ["creatures:\n  - name: Orc\n    lair: a: b\n", "creatures: [\n"])
def test_nothing_is_written_to_a_file_that_is_not_yaml(project, text):
    session = project(text)
    with pytest.raises(Mistake, match=r"(?i)mend"):
        type_in(session, "Orc", hd="2")
    assert text_of(session) == text


def write(session, file, edits):
    session.files.write("", [edited(session, file, edits)])


def test_any_entry_can_be_copied_and_removed(project):
    for original in project(STYLES).reading().game.creatures:
        session = project(STYLES)
        entry = entry_now(session, "creatures", original.name)
        write(session, entry.file, with_copy(entry, "No: #1"))
        entry = entry_now(session, "creatures", original.name)
        write(session, entry.file, without(entry))
        reading = session.reading()
        assert as_read(reading.game.creatures.entry("No: #1")) == as_read(original)
        assert not reading.game.creatures.find(original.name)
        assert text_of(session).count("# note") == STYLES.count("# note")


@pytest.mark.parametrize(
    "text", [None, "", "# Soon.", "omens:\n", "omens: []  # none\n", "```yaml\nomens: [Owl]\n```\n"]
)
def test_a_first_entry_finds_a_place(project, text):
    session = project("")
    if text is not None:
        (session.root / "data/omens.yaml").write_text(text, encoding="utf-8")
    omens = session.reading().game.collections["omens"]
    file = saving.file_for_new_entries(session, omens)
    write(session, file, with_new_entry(file, omens, "Crows", {"description": "Rain."}))
    reading = session.reading()
    assert reading.game.collections["omens"].entry("Crows").description == "Rain."
    assert not reading.problems
