"""Builds with PDFs, beside plain MkDocs: python benchmarks/paper.py [CREATURES]

The books are scale.py's, with 3,000 creatures, and prose_book.py's. Each is built cold, again with
no edit, and again after one edit to a sentence. Memory is given for the largest process, and for
all the build's processes at once. It needs Linux.
"""

from __future__ import annotations

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from prose_book import make_prose_book
from scale import SRDGEN, make_book, measured
from timing import print_table


def rows(title: str, root: Path, edited: str) -> Iterator[list[str]]:
    print(f"Building {title}...", file=sys.stderr)
    runs = {"Cold": measured(root, *SRDGEN, "build")}
    runs["No edit"] = measured(root, *SRDGEN, "build", cold=False)
    text = (root / edited).read_text(encoding="utf-8")
    middle = text.index(" the ", len(text) // 2)
    (root / edited).write_text(f"{text[:middle]} just{text[middle:]}", encoding="utf-8")
    runs["One edit"] = measured(root, *SRDGEN, "build", cold=False)
    measured(root, *SRDGEN, "build", "--no-pdf", "--pages", "plain", cold=False)
    plain = measured(root / "plain", sys.executable, "-m", "mkdocs", "build")
    for name, run in {"Plain MkDocs": plain, **runs}.items():
        times = f"{run.seconds:.1f} {run.cpu_seconds:.1f} {run.seconds / plain.seconds:.2f}"
        yield [title, name, *times.split(), f"{run.peak_mb:.0f}", f"{run.all_mb:.0f}"]


def main() -> None:
    size = int(sys.argv[1]) if sys.argv[1:] else 3000
    head = ["Book", "Build", "Seconds", "CPU seconds", "To plain", "Largest, MB", "All, MB"]
    with tempfile.TemporaryDirectory() as scratch:
        bestiary = make_book(Path(scratch, "bestiary"), size)
        prose = make_prose_book(Path(scratch, "prose"))
        print_table(
            [
                head,
                *rows(f"{size:,} creatures", bestiary, "data/creatures/more.yaml"),
                *rows("300 pages of prose", prose, "templates/pages/chapter-150.md"),
            ]
        )


if __name__ == "__main__":
    main()
