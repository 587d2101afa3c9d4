"""The recipes on one page. Many of them may call a table, and only the first carries it."""

from __future__ import annotations

import json
import re
from dataclasses import replace
from hashlib import blake2b
from typing import cast

from ...ask.results import Json, Table
from ...book.blocks import BLOCK, Block, Roller
from ...book.model import Page
from ...book.rewriting import Rewriter
from .addresses import address, readdressed

_COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)


def with_page_recipes(page: Page) -> list[Block]:
    """The page's blocks, with their recipes made small and their links made for this page.

    A roll table is written out in the first recipe that calls it. Later ones give only its digest.
    """
    shown = {int(number) for number in BLOCK.findall(_COMMENT.sub("", page.html))}
    carried: set[str] = set()
    digests: dict[int, str] = {}  # by the identity of a graph, since recipes share them

    def for_page(recipe: Json, is_shown: bool) -> Json:
        tables: Json = {}
        for name, graph in cast(dict[str, Json], recipe.get("tables", {})).items():
            digest = digests[id(graph)] = digests.get(id(graph)) or _digest(graph)
            tables[name] = (
                digest if digest in carried else _with_rows_once(graph) | {"digest": digest}
            )
            if is_shown:
                carried.add(digest)
        recipe = _with_rows_once(recipe)
        return _addressed(recipe | {"tables": tables} if tables else recipe, page.path)

    blocks = list(page.blocks)
    for number, block in enumerate(blocks):
        if isinstance(block, Roller) and block.script:
            blocks[number] = replace(block, script=for_page(block.script, number in shown))
        elif isinstance(block, Table) and block.roller:
            blocks[number] = replace(block, roller=for_page(block.roller, number in shown))
    return blocks


def _with_rows_once(graph: Json) -> Json:
    """Each card of a draw picks from the same rows. All but the first say whose rows they share."""
    nodes = list(cast(list[Json], graph["nodes"]))
    firsts: dict[str, int] = {}
    for position, node in enumerate(nodes):
        if node["do"] == "pick":
            key, *rows = cast(list[Json], node["inputs"])
            first = firsts.setdefault(json.dumps(node | {"inputs": rows}), position)
            if first != position:
                nodes[position] = {"like": first, "inputs": [key]}
    return graph | {"nodes": nodes}


def _digest(graph: Json) -> str:
    return blake2b(json.dumps(graph, sort_keys=True).encode(), digest_size=6).hexdigest()


def _addressed(recipe: Json, path: str) -> Json:
    url = address(path)
    return Rewriter(lambda text: readdressed(text, path, url, only_top=True))(recipe)
