"""How soon an edit shows, and how long a second build takes: python benchmarks/edits.py [PART...]

The parts are "previews" and "rebuilds". The books are those of scale.py, with nearly all their
creatures in one file, and that of prose_book.py.

A preview is timed from saving a file until the changed page has been served, so the time includes
noticing the change. Its peer is a plain MkDocs build of the book with 300 creatures. A rebuild is
"build --no-pdf" in a process of its own, and its peer is the same with no site and no cache. Each
figure is the median of several edits. It needs Linux or macOS.
"""

from __future__ import annotations

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from statistics import median
from typing import NamedTuple
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import yaml
from prose_book import make_prose_book
from scale import SRDGEN, make_book, measured, plain_mkdocs
from timing import print_table

PREVIEWED_SIZES, REBUILT_SIZE = (300, 3000), 1000
PREVIEW_TRIES, REBUILD_TRIES = 5, 3
SERVERS = {"serve": ("serve",), "edit": ("edit", "--no-browser")}

_open = build_opener(ProxyHandler({})).open
_numbers = count(1)


class Change(NamedTuple):
    page: str
    text: str  # which the page will have


Edit = Callable[[Path], Change]


def first_creature(field: str, value: Callable[[int], str]) -> Edit:
    def edit(root: Path) -> Change:
        path, new = root / "data/creatures/more.yaml", value(next(_numbers))
        text = re.sub(f"{field}: .*", f"{field}: {new}", path.read_text(encoding="utf-8"), count=1)
        slug = yaml.safe_load(re.search("name: .*", text)[0])["name"].lower().replace(" ", "-")
        path.write_text(text, encoding="utf-8")
        return Change(f"bestiary/{slug}.html", new)

    return edit


def end_of_page(name: str) -> Edit:
    def edit(root: Path) -> Change:
        new = f"This is draft {next(_numbers)} of the page."
        with (root / f"templates/pages/{name}.md").open("a", encoding="utf-8") as file:
            file.write(f"\n{new}\n")
        return Change(f"{name}.html", new)

    return edit


EDITS = {
    "An entry's text": first_creature("description", "This is draft {} of it".format),
    "An entry's hit dice": first_creature("hd", "7+{}".format),  # it needs new tables and claims
    "A page": end_of_page("gothic/rules"),
}
PROSE_EDITS = {"A page": end_of_page("chapter-7")}


@contextmanager
def serving(root: Path, command: str) -> Iterator[str]:
    """Gives the address of the book."""
    with subprocess.Popen(
        [*SRDGEN, *SERVERS[command], "--port", "0"],
        cwd=root,
        env=os.environ | {"TMPDIR": str(root.parent)},
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        encoding="utf-8",
    ) as server:
        try:
            address = re.search(r"http://\S+/", server.stdout.readline())[0]
            if command == "edit":
                address = json.load(_open(f"{address}api/project/state"))["project"]["book"]
            yield address
        finally:
            server.terminate()


def wait_for(change: Change, address: str) -> None:
    while True:
        with suppress(HTTPError):
            if change.text.encode() in _open(address + change.page).read():
                return
        time.sleep(0.02)


def seconds_to_show(edit: Edit, root: Path, address: str) -> float:
    time.sleep(0.5)
    change, start = edit(root), time.monotonic()
    wait_for(change, address)
    return time.monotonic() - start


def previews(scratch: Path) -> None:
    books = {
        f"{size:,} creatures": (make_book(scratch / str(size), size), EDITS)
        for size in PREVIEWED_SIZES
    }
    books["300 pages"] = make_prose_book(scratch / "prose"), PROSE_EDITS
    plain = plain_mkdocs(make_book(scratch / "plain", PREVIEWED_SIZES[0])).seconds
    rows = [["Book", "Edit", "Command", "Seconds", "To plain"]]
    for book, (root, edits) in books.items():
        for command in SERVERS:
            print(f"Editing {book} under {command}...", file=sys.stderr)
            with serving(root, command) as address:
                wait_for(Change("index.html", "<h1"), address)
                for name, edit in edits.items():
                    took = median(
                        seconds_to_show(edit, root, address) for _ in range(PREVIEW_TRIES)
                    )
                    rows.append([book, name, command, f"{took:.2f}", f"{took / plain:.3f}"])
    print_table(rows)
    print(f"\nPlain MkDocs builds {PREVIEWED_SIZES[0]} creatures in {plain:.1f} s.\n")


def rebuilds(scratch: Path) -> None:
    books = {
        f"{REBUILT_SIZE:,} creatures": (make_book(scratch / "creatures", REBUILT_SIZE), EDITS),
        "300 pages": (make_prose_book(scratch / "prose"), PROSE_EDITS),
    }
    build = (*SRDGEN, "build", "--no-pdf")
    rows = [["Book", "Edit", "Seconds", "CPU seconds", "To cold", "CPU to cold"]]
    for book, (root, edits) in books.items():
        print(f"Rebuilding {book}...", file=sys.stderr)
        runs = {"None: a cold build": [measured(root, *build) for _ in range(REBUILD_TRIES)]}
        for name, edit in edits.items():
            for _ in range(REBUILD_TRIES):
                change = edit(root)
                runs.setdefault(name, []).append(measured(root, *build, cold=False))
                if change.text not in (root / "site" / change.page).read_text(encoding="utf-8"):
                    sys.exit(f"{change.page} lacks the edit.")
        times = {
            name: (median(run.seconds for run in each), median(run.cpu_seconds for run in each))
            for name, each in runs.items()
        }
        cold, cold_cpu = next(iter(times.values()))
        for name, (seconds, cpu) in times.items():
            figures = (seconds, cpu, seconds / cold, cpu / cold_cpu)
            rows.append([book, name, *(f"{each:.2f}" for each in figures)])
    print_table(rows)


def main() -> None:
    parts = {"previews": previews, "rebuilds": rebuilds}
    for name in sys.argv[1:] or parts:
        with tempfile.TemporaryDirectory() as scratch:
            parts[name](Path(scratch))


if __name__ == "__main__":
    main()
