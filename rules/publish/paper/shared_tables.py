"""In a large collection, each small table is printed once and then placed as a picture.

Typst takes half a megabyte for each table that it lays out, and many entries have the same tables.
The theme knows such a picture as a table of the kind "plate".
"""

from __future__ import annotations

from collections.abc import Sequence

from ..content.data import Data
from ..typesetting.compiler import Compiler
from ..typesetting.memory import batches
from ..typesetting.sizes import Paper
from .jobs import Job

MANY_CREATURES = 200
_MOST_SHARED_CELLS = 50


def with_shared_tables(job: Job, compiler: Compiler, paper: Paper) -> Sequence[Data]:
    """The job's creatures, with pictures for their tables if they are many."""
    if len(job.creatures) <= MANY_CREATURES:
        return job.creatures
    shared = {id(table): table for creature in job.creatures for table in creature["tables"]}
    placed: dict[int, Data] = {}
    for tables in batches(list(filter(_is_small, shared.values()))):
        data = {"tables": tables, "cards": job.is_deck}
        file = compiler.compile("shared-tables", data, paper).as_pages()["file"]
        for page, table in enumerate(tables, 1):
            read_aloud = "; ".join(
                map(", ".join, [[table["title"]], table["head"], *table["rows"]])
            )
            placed[id(table)] = {"kind": "plate", "file": file, "page": page, "alt": read_aloud}
    return [
        creature | {"tables": [placed.get(id(table), table) for table in creature["tables"]]}
        for creature in job.creatures
    ]


def _is_small(table: Data) -> bool:
    """Whether it surely fits on a card, since a picture cannot run on to the next."""
    rows, columns = len(table["rows"]), table["columns"]
    has_little_text = all(len(text) <= 24 for column in columns for text in column["cells"])
    is_plain = has_little_text and len(table["note"]) < 200 and not table["plot"]
    return is_plain and rows <= 12 and rows * len(columns) <= _MOST_SHARED_CELLS
