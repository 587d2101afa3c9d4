"""A long book of prose: 300 Markdown pages of about 500 words each, in ten parts.

That is a little over 300 pages of A4. Each has two sections, with emphasis and terms of the
glossary, and two of these: a list, a note, a small table and a link to another page.
"""

from __future__ import annotations

from pathlib import Path
from random import Random

import yaml

PARTS = 10
SECTIONS = 2
TERMS = [f"{first}{last}" for first in ("Ash", "Bog", "Fen", "Salt") for last in ("ward", "mark")]
WORDS = """
the a of and to in is that it for when with as on each they not but if or by from at may must
referee player character creature lantern marsh bridge journey weather treasure danger shelter
rolls chooses carries follows remembers discovers bargains travels listens describes returns
quiet ancient crooked dangerous forgotten ordinary careful hungry distant narrow unexpected
""".split()  # noqa: SIM905


def make_prose_book(root: Path, pages: int = 300) -> Path:
    random = Random(3)
    names = [f"chapter-{number}.md" for number in range(pages)]
    per_part = -(-pages // PARTS)
    nav = [
        {f"Part {at // per_part + 1}": names[at : at + per_part]}
        for at in range(0, pages, per_part)
    ]
    config = {"site_name": "Prose", "docs_dir": "templates/pages", "theme": {"name": "material"}}
    files = {
        "mkdocs.yml": yaml.safe_dump(config | {"plugins": ["srdgen"], "nav": ["index.md", *nav]}),
        "data/game.yaml": yaml.safe_dump({"glossary": {term: _sentence(random) for term in TERMS}}),
        "templates/pages/index.md": f"# Welcome\n\n{_sentence(random)}\n",
    }
    files |= {f"templates/pages/{name}": _page(random, names) for name in names}
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, encoding="utf-8")
    return root


def _words(random: Random, count: int) -> str:
    return " ".join(random.choices(WORDS, k=count))


def _sentence(random: Random) -> str:
    return _words(random, random.randint(8, 22)).capitalize() + "."


def _paragraph(random: Random, ending: str) -> str:
    return " ".join([*(_sentence(random) for _ in range(4)), ending])


def _page(random: Random, names: list[str]) -> str:
    rows = (f"| {roll} | {_words(random, 2)} | {_words(random, 5)} |" for roll in range(1, 7))
    extras = [
        "\n".join(f"- {_sentence(random)}" for _ in range(4)),
        f"!!! example\n    {_paragraph(random, '')}",
        "\n".join(["| d6 | Find | Detail |", "|---|---|---|", *rows]),
        _paragraph(random, f"See [{_words(random, 2)}]({random.choice(names)})."),
    ]
    blocks = [f"# {_words(random, 3).capitalize()}"]
    for extra in random.sample(extras, SECTIONS):
        blocks += [
            f"## {_words(random, 3).capitalize()}",
            _paragraph(random, f"It is **{_words(random, 2)}**."),
            _paragraph(random, f"It is *{_words(random, 2)}*."),
            _paragraph(random, f"Mind the [[{random.choice(TERMS)}]]."),
            extra,
        ]
    return "\n\n".join(blocks) + "\n"
