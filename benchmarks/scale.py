"""Whole builds of large bestiaries, beside plain MkDocs: python benchmarks/scale.py [SIZE...]

Each book is ours with more creatures: hit dice from 1/2 to 36, most of them low, one in four with
a bonus or a penalty, and one in five with its own hit dice for a stat. The baseline is MkDocs with
Material building the same pages from finished Markdown, which "srdgen build --pages" wrote
beforehand; it keeps the creatures out of the nav, and computes nothing. Each build is one cold run
in a process of its own. The last two builds have as many entries in three collections: a third
each of creatures, spells with cards, and gear. It needs Linux or macOS.
"""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from typing import NamedTuple

import yaml
from memory import MemoryWatch
from timing import print_table

REPOSITORY = Path(__file__).resolve().parents[1]
SIZES = (30, 300, 3000)
SRDGEN = (sys.executable, "-m", "srdgen")

KINDS = ("ant", "bear", "crab", "drake", "eel", "fiend", "gnoll", "hag", "imp", "moth", "ooze")
TRAITS = ("Ash", "Bog", "Cave", "Dire", "Frost", "Grave", "Iron", "Moon", "Reed", "Salt")
TAGS = ("town", "marsh", "hills", "undead", "beast", "spirit", "ruins", "coast")
WORDS = "it waits under the old bridge and hunts by night for whatever shines or sings".split()  # noqa: SIM905
COLLECTIONS = """
collections:
  spells:
    line: Tier {tier} {school}
    cards: true
    fields:
      tier: {default: 1, filter: true}
      school: {type: text, filter: true}
      harm: 0
      needs: {type: entry, of: gear, many: true}
  gear: {singular: item, fields: {cost: 0}}
"""


class Run(NamedTuple):
    seconds: float
    cpu_seconds: float
    peak_mb: float  # of the largest process
    all_mb: float  # of all the processes at once
    site_mb: float


def creature(number: int, random: Random) -> dict[str, object]:
    def dice() -> int:
        return min(36, 1 + int(random.expovariate(1 / 6)))

    hd = f"{dice()}{random.choice(('+1', '+2', '-1')) if random.random() < 0.25 else ''}"
    fields: dict[str, object] = {
        "name": f"{random.choice(TRAITS)} {random.choice(KINDS)} {number}",
        "hd": "36" if number == 1 else "1/2" if number % 25 == 0 else hd,
        "tags": random.sample(TAGS, random.randint(1, 3)),
        "description": " ".join(random.choices(WORDS, k=30)).capitalize() + ".",
        "notes": {"Lair": " ".join(random.choices(WORDS, k=4))},
    }
    if random.random() < 0.2:
        fields[random.choice(("strength", "speed"))] = f"{dice()} HD"
    return fields


def spell(number: int, random: Random) -> dict[str, object]:
    paragraphs = (" ".join(random.choices(WORDS, k=20)).capitalize() + "." for _ in range(2))
    return {
        "name": f"{random.choice(TRAITS)} word {number}",
        "tier": random.randint(1, 9),
        "school": random.choice(TRAITS),
        "harm": f"{random.randint(1, 8)}d6",
        "needs": [f"Thing {random.randint(0, number)}"],
        "tags": random.sample(TAGS, 2),
        "description": "\n\n".join(paragraphs),
    }


def item(number: int, random: Random) -> dict[str, object]:
    return {
        "name": f"Thing {number}",
        "cost": random.randint(1, 500),
        "tags": random.sample(TAGS, 1),
        "description": " ".join(random.choices(WORDS, k=12)).capitalize() + ".",
    }


def make_whole_game(root: Path, size: int) -> Path:
    third, random = size // 3, Random(2)
    make_book(root, size - 2 * third)
    data = yaml.safe_load(COLLECTIONS) | {
        "spells": [spell(number, random) for number in range(third)],
        "gear": [item(number, random) for number in range(third)],
    }
    (root / "data/more.yaml").write_text(yaml.safe_dump(data, sort_keys=False), encoding="utf-8")
    return root


def make_book(root: Path, size: int) -> Path:
    for folder in ("data", "templates/pages"):
        shutil.copytree(REPOSITORY / folder, root / folder)
    shutil.copy(REPOSITORY / "mkdocs.yml", root)
    files = (path.read_text(encoding="utf-8") for path in (root / "data/creatures").iterdir())
    ours, random = sum(len(yaml.safe_load(text)["creatures"]) for text in files), Random(1)
    more = {"creatures": [creature(number, random) for number in range(size - ours)]}
    text = yaml.safe_dump(more, sort_keys=False)
    (root / "data/creatures/more.yaml").write_text(text, encoding="utf-8")
    return root


def measured(folder: Path, *command: str, cold: bool = True) -> Run:
    for made in ("site", ".srdgen") if cold else ():
        shutil.rmtree(folder / made, ignore_errors=True)
    with tempfile.TemporaryFile() as output:
        start = time.monotonic()
        process = subprocess.Popen(command, cwd=folder, stdout=output, stderr=output)
        watch = MemoryWatch(process.pid)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.monotonic() - start
        all_at_once = watch.peak_bytes()
        if status:
            output.seek(0)
            sys.exit(output.read().decode(errors="replace"))
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    size = sum(path.stat().st_size for path in (folder / "site").rglob("*") if path.is_file())
    return Run(seconds, usage.ru_utime + usage.ru_stime, peak / 1e6, all_at_once / 1e6, size / 1e6)


def plain_mkdocs(root: Path) -> Run:
    measured(root, *SRDGEN, "build", "--no-pdf", "--pages", "plain")
    return measured(root / "plain", sys.executable, "-m", "mkdocs", "build")


def builds(root: Path) -> dict[str, Run]:
    return {
        "Plain MkDocs": plain_mkdocs(root),
        "srdgen check": measured(root, *SRDGEN, "check"),
        "srdgen check, blank game": bare_check(root),
        "srdgen, no PDFs": measured(root, *SRDGEN, "build", "--no-pdf"),
        "srdgen": measured(root, *SRDGEN, "build"),
    }


def bare_check(book: Path) -> Run:
    """`check` on the same creatures, in a game that computes no odds for them."""
    root = shutil.copytree(REPOSITORY / "examples/blank", book.with_name("bare"))
    shutil.copytree(book / "data/creatures", root / "data/creatures")
    stats = {"hd": {"type": "hit dice"}} | dict.fromkeys(("strength", "speed"), "hit_dice(hd, 6)")
    (root / "data/stats.yaml").write_text(yaml.safe_dump({"stats": stats}), encoding="utf-8")
    run = measured(root, *SRDGEN, "check")
    shutil.rmtree(root)
    return run


def main() -> None:
    rows = [["Entries", "Build", "Seconds", "CPU seconds", "To plain", "Peak MB", "Site MB"]]
    with tempfile.TemporaryDirectory() as scratch:
        for size in map(int, sys.argv[1:] or SIZES):
            print(f"Building {size:,} creatures...", file=sys.stderr)
            root = make_book(Path(scratch, str(size)), size)
            runs = builds(root)
            game = make_whole_game(Path(scratch, f"{size}-mixed"), size)
            runs["Three collections, no PDFs"] = measured(game, *SRDGEN, "build", "--no-pdf")
            runs["Three collections"] = measured(game, *SRDGEN, "build")
            for name, run in runs.items():
                ratio = run.seconds / runs["Plain MkDocs"].seconds
                figures = f"{run.seconds:.1f} {run.cpu_seconds:.1f} {ratio:.2f} {run.peak_mb:.0f}"
                rows.append([f"{size:,}", name, *figures.split(), f"{run.site_mb:.1f}"])
    print_table(rows)


if __name__ == "__main__":
    main()
