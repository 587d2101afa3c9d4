"""A small project that uses most features, and random edits to it.

Each `$blank` in FILES is filled in with one of its CHOICES, and most edits choose another. To cover
a new feature, use it in FILES and give it a blank.
"""

import io
import json
import os
from functools import partial
from string import Template
from textwrap import dedent

from PIL import Image
from srdgen.shipped import THEME_FOLDER
from support import ROOT

FILES = {
    "mkdocs.yml": """
        site_name: $site_name
        docs_dir: templates/pages
        theme: {name: material}
        plugins: [srdgen]
        markdown_extensions: [pymdownx.snippets$extension]
        nav: [index.md, $nav, bestiary/index.md]
        $mkdocs_setting
        """,
    "data/game.yaml": """
        game:
          title: $title
          language: $language
          colour: $colour
          paper: $paper
          logo: logo.png
          licence: $licence
          versus: first.might > second.might
        print: {columns: $print_columns}
        screens:
          At the table: [hits, $on_screen]
        glossary:
          Guard: $guard_meaning
          $term: A roll of d{sides} against [[Guard]].
        rulings:
          ties: {says: $ruling}
        """,
    "data/rules.yaml": """
        constants:
          sides: $sides
          edge: $edge
          unused: $unused
        mechanics:
          strike:
            title: $mechanic_title
            inputs: {bonus: {default: 1, min: 0, max: 4}}
            result: $strike
          hit: {inputs: [bonus, guard], result: strike(bonus) >= guard}
          meeting:
            steps: {foe: foes(), mood: moods()}
            text: "**{foe}**, $meeting {mood}. {foe.description}"
        lookups:
          reward: {rows: {1: 5, 2: $reward, 3+: 40}}
        roll_tables:
          moods: [sleepy, $mood, "{finds}"]
          finds: [a key, $find]
          hoard: [{what: a purse, worth: "{average(pay())}"}, "{coins} in {chest}"]
          pay: ["{d(sides)}", 1]
          coins: [{what: a penny, worth: 1}]
          chest: ["a box of {gems}"]
          gems: [{what: jet, $gem_column: 9}]
          foes: {from: c in creatures if c.level <= $foe_level}
        tables:
          hits:
            title: $table_title
            rows: bonus in 0..$last_row
            columns: {Hits: "chance(hit(bonus, 4 + edge))"}
            plot: $plot
          levels:
            rows: c in creatures
            columns: {Might: average(c.might), XP: c.xp}
          blows:
            for_each: creature
            rows: guard in 3..4
            columns: {Hits: "chance(hit(creature.level, guard + $penalty))"}
          kills:
            for_each: spell
            rows: foe in creatures
            columns: {Kills: chance(spell.harm >= foe.hp)}
        fights:
          scrap:
            tracks: {hp: creature.hp}
            damage: $damage
            harm: {hp: damage}
            out: defender.hp_left <= 0
        rating: {party: $party Guardsman}
        claims:
          - says: A blow often lands.
            exactly: It does {chance(hit(1, 4))} of the time.
            holds: chance(hit(1, 4)) > $claimed
        sheets:
          notes: {rows: [[Name, $box]]}
        """,
    "data/collections.yaml": """
        collections:
          spells:
            line: $line {tier}
            cards: $has_cards
            fields: {tier: {default: $default_tier, filter: true}, harm: 0}
        stats:
          level: {filter: true}
          hp: $hp
          might: level + d4
          xp: {label: $label, default: reward(level)}
          knows: {type: entry, of: spells, many: true}
          attacks: {type: list, fields: {damage: d4}}
        creatures:
          - {name: Guardsman, level: $guard_level, image: face.png, knows: [Ember]}
          - {name: Hound, level: 1, attacks: $attacks}
        spells:
          - {name: Ember, harm: $harm, description: "It burns a [[Guardsman]]."}
        """,
    "templates/pages/index.md": """
        # {{ game.title }}

        $welcome See [[rules]], [[$linked]] and [the odds](rules.md#table-hits).

        There are {{ creatures | length }} creatures. A {{ link("Guardsman") }} has
        {{ stat("Guardsman", "hp") }} hit points.

        ![$caption](map.png)

        --8<-- "notice.txt"
        """,
    "templates/pages/rules.md": """
        # $page_title

        Roll a d{{ sides }} against [[Guard]]. You hit {{ value("chance(hit(1, $asked))") }}.
        A hoard is worth {{ value("average(hoard().worth)") }}.

        ## $heading

        {{ mechanic("strike") }}

        {{ table("hits") }}

        {% include "_part.md" %}

        {{ claims() }}

        {{ rulings() }}
        """,
    "templates/pages/marsh.md": """
        # The marsh

        {{ mechanic("meeting") }}

        {{ table("$shown") }}

        {{ entry("Ember") }}

        {{ catalogue("spells") }}

        $builder
        """,
    "templates/pages/bestiary/index.md": "# Bestiary\n\n$foreword\n\n{{ bestiary() }}\n",
    "templates/pages/_part.md": "$part\n",
    "templates/pages/handout.txt": "$handout\n",
    "notice.txt": "$snippet\n",
}


def picture(colour, size=(24, 16)):
    """A PNG whose length rests only on its size."""
    content = io.BytesIO()
    Image.new("RGB", size, colour).save(content, "PNG", compress_level=0)
    return content.getvalue()


def ours(name, addition):
    return (ROOT / THEME_FOLDER / name).read_text(encoding="utf-8") + addition


def our_style(size):
    style = ours("paper/style.typ", "")
    assert "size: 11pt" in style
    return style.replace("size: 11pt", f"size: {size}")


# The first of each is what the project starts with. A name with a "/" is a whole file, or None.
CHOICES = {
    "rules": {
        "sides": [6, 8, 4],
        "edge": [0, 1],
        "unused": [1, 2],
        "strike": ["d(sides) + bonus", "d(sides) - bonus", "highest(2d(sides)) + bonus"],
        "mechanic_title": ["Strike", "Attack"],
        "meeting": ["who is", "and now"],
        "reward": [15, 20],
        "mood": ["angry", "merry", '"hunting a [[Guardsman]]"'],
        "find": ["a map", "a cat"],
        "gem_column": ["size", "worth"],
        "foe_level": [2, 3],
        "table_title": ["Hits", "Odds"],
        "last_row": [2, 3],
        "plot": ["line", "bar"],
        "penalty": [0, 1],
        "damage": ["d4", "d6", "d4 + edge"],
        "party": [1, 2],
        "claimed": ["10%", "99%"],
        "box": ["Home", "Debt"],
        "ruling": ["Ties miss.", "Ties land."],
        "guard_meaning": ["What a blow must reach.", "What a [[Guardsman]] has."],
        "term": ["Blow", "Stab"],
    },
    "collections": {
        "line": ["Tier", "Rank"],
        "has_cards": ["true", "false"],
        "default_tier": [1, 2],
        "hp": ["2 * level", "3 * level", "level + edge"],
        "label": ["XP", "EP"],
        "guard_level": [2, 1],
        "harm": ["d6", "d8"],
        "attacks": ['"bite (d6), claw (d4)"', "bite (d6) and claw (d4)", "[bite: d6, claw: d4]"],
    },
    "pages": {
        "welcome": ["Hello.", "Howdy."],
        "linked": ["Guardsman", "Ember", "Guard", "Newt", "Nobody"],
        "caption": ["A map", "A bog"],
        "page_title": ["Rules", "Lores"],
        "asked": [4, 5],
        "heading": ["Blows", "Harms"],
        "shown": ["levels", "moods", "foes", "reward"],
        "builder": ["", "{{ encounter_builder() }}"],
        "foreword": ["Beware.", "Behold."],
        "part": ["A part.", "A bite.", "{{ edge }} for a [[Guardsman]]."],
        "handout": ["One", "Two"],
        "snippet": ["Take care.", "Take **it**.", "Take cake."],
        "templates/pages/extra.md": [None, "# Extra\n\n[[Guardsman]]\n", "# Newt\n"],
    },
    "settings": {
        "title": ["Marsh", "Heath"],
        "language": ["en", "fr", "de"],
        "colour": ["teal", "pink"],
        "paper": ["a4", "a5", "letter"],
        "licence": ["Free.", "Mine."],
        "print_columns": [1, 2],
        "on_screen": ["moods", "finds"],
        "site_name": ["Rulebook", "Our book"],
        "extension": ["", ", smarty", ", {toc: {permalink: true}}"],
        "nav": ["rules.md, marsh.md", "marsh.md, rules.md", "{Play: [rules.md, marsh.md]}"],
        "mkdocs_setting": ["", "copyright: Ours", "site_url: https://example.org/game/"],
    },
    "pictures": {
        f"templates/pages/{name}.png": [picture("red"), picture("blue"), picture("red", (16, 30))]
        for name in ("map", "face", "logo")
    },
    "theme": {
        f"{THEME_FOLDER}/words.yaml": [None, "bestiary: Beasts\n", "bestiary: Brutes\n"],
        f"{THEME_FOLDER}/site/styles/zz.css": [None, "p { color: red }", "p { color: tan }"],
        f"{THEME_FOLDER}/site/scripts/own.js": [None, "window.own = 1;", "window.own = 2;"],
        f"{THEME_FOLDER}/site/table.html": [None, *(ours("site/table.html", x) for x in "AB")],
        f"{THEME_FOLDER}/site/entry.html": [None, *(ours("site/entry.html", x) for x in "AB")],
        f"{THEME_FOLDER}/paper/style.typ": [None, our_style("10pt"), our_style("12pt")],
        f"{THEME_FOLDER}/epub/book.css": [None, "p { color: red }", "p { color: tan }"],
    },
}

# Each of these lasts for one step.
FAULTS = [
    ("sides", "[6"),
    ("strike", "d(sidez)"),
    ("penalty", "1 / (creature.level - 1)"),
    ("harm", "d6 +"),
    ("shown", "nothing"),
    ("welcome", "Hello, \u6f22."),  # no font has it, so only the PDFs fail
    ("part", "{{ value('1 / 0') }}"),
    ("nav", "rules.md, gone.md"),
    ("language", "[en]"),
    ("templates/pages/map.png", None),
    ("templates/pages/face.png", picture("red")[:60]),
    (f"{THEME_FOLDER}/site/table.html", "{% if %}"),
    (f"{THEME_FOLDER}/paper/style.typ", "#let"),
]

NAMES = ["Newt", "Toad", "Adder", "Wisp", "Heron", "Leech", "\u00c9ft", "Bog hag"]
DESCRIPTIONS = ["It waits.", "It bites.", "It fears [[Ember]].", "See [[Newt]] and [[Guard]]."]
ENTRY_FILES = {"data/beasts.yaml": "creatures", "data/spells.yaml": "spells"}


class EditedProject:
    def __init__(self, root, random):
        self.root, self.random = root, random
        self.choices = {name: each for kind in CHOICES.values() for name, each in kind.items()}
        self.chosen = {name: each[0] for name, each in self.choices.items()}
        self.fault = {}
        self.comments = {}  # how many lines are above each file's first
        self.entries = {file: [] for file in ENTRY_FILES}
        for file in ["data/beasts.yaml", "data/beasts.yaml", "data/spells.yaml"]:
            self._add(file)
        self._save()

    def edits(self):
        """Every edit, by its kind. Each is a function that says what it did."""
        of_entries = (self._change, self._add, self._delete, self._rename, self._reorder)
        with_lines = [name for name in (*FILES, *ENTRY_FILES) if name.endswith((".yaml", ".md"))]
        return {
            **{kind: [partial(self._choose, name) for name in CHOICES[kind]] for kind in CHOICES},
            "entries": [partial(edit, file) for edit in of_entries for file in ENTRY_FILES],
            "lines": [partial(self._shift_lines, name) for name in with_lines],
            "faults": [partial(self._break, *fault) for fault in FAULTS],
        }

    def make(self, edit):
        """Mend the last fault, if there is one, make the edit, and save."""
        self.fault = {}
        said = edit()
        self._save()
        return said

    def _choose(self, name):
        others = [each for each in self.choices[name] if each != self.chosen[name]]
        self.chosen[name] = self.random.choice(others)
        return f"set {name} to {self.chosen[name]!r:.40}"

    def _break(self, name, value):
        self.fault = {name: value}
        return f"break {name} with {value!r:.40}"

    def _shift_lines(self, name):
        self.comments[name] = self.comments.get(name, 0) + 1
        return f"shift the lines of {name}"

    def _fields(self, file):
        number = "level" if ENTRY_FILES[file] == "creatures" else "harm"
        return {
            number: self.random.randint(1, 3),
            "tags": self.random.choice(["marsh", "heath"]),
            "description": self.random.choice(DESCRIPTIONS),
        }

    def _new_name(self):
        taken = {entry["name"] for entries in self.entries.values() for entry in entries}
        free = [name for name in NAMES if name not in taken]
        return self.random.choice(free or [f"Thing {self.random.randrange(10**6)}"])

    def _add(self, file):
        entry = {"name": self._new_name(), **self._fields(file)}
        self.entries[file].insert(self.random.randint(0, len(self.entries[file])), entry)
        return f"add {entry} to {file}"

    def _change(self, file):
        entry = self.random.choice(self.entries[file])
        before = dict(entry)
        while entry == before:
            entry.update([self.random.choice(list(self._fields(file).items()))])
        return f"change an entry to {entry}"

    def _delete(self, file):
        if len(self.entries[file]) == 1:
            return self._add(file)
        entry = self.entries[file].pop(self.random.randrange(len(self.entries[file])))
        return f"delete {entry['name']}"

    def _rename(self, file):
        entry = self.random.choice(self.entries[file])
        old, entry["name"] = entry["name"], self._new_name()
        return f"rename {old} as {entry['name']}"

    def _reorder(self, file):
        self.entries[file].reverse()
        return f"reverse {file}"

    def _files(self):
        chosen = self.chosen | self.fault
        files = {
            name: Template(dedent(text).lstrip()).substitute(chosen) for name, text in FILES.items()
        }
        for name, section in ENTRY_FILES.items():
            lines = (f"  - {json.dumps(entry)}\n" for entry in self.entries[name])
            files[name] = f"{section}:\n{''.join(lines)}"
        for name, count in self.comments.items():
            files[name] = ("\n" if name.endswith(".md") else "# A note\n") * count + files[name]
        return files | {name: content for name, content in chosen.items() if "/" in name}

    def _save(self):
        for name, content in self._files().items():
            path = self.root / name
            if content is None:
                path.unlink(missing_ok=True)
            else:
                _write(path, content.encode() if isinstance(content, str) else content)


def _write(path, content):
    """A file that keeps its size keeps its time too, as on a disk with a coarse clock."""
    before = path.stat() if path.exists() else None
    if before and path.read_bytes() == content:
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    if before and before.st_size == len(content):
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
