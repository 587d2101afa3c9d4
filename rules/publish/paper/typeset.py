"""One run of Typst, as a program: an order in JSON comes in, and a report in JSON goes out.

Typst keeps all the memory that it has ever used and cannot be interrupted, so each run has a
process of its own. This file imports nothing of srdgen's, to start quickly.
"""

from __future__ import annotations

import json
import sys
from typing import Any

import typst


def typeset(order: dict[str, Any]) -> dict[str, Any]:
    try:
        compiler = typst.Compiler(
            order["source"],
            root=order["root"],
            font_paths=typst.Fonts(include_system_fonts=False, font_paths=order["fonts"]),
            sys_inputs=order["inputs"],
            # This is a file and no folder, so no package can be found or kept in it.
            package_path=order["source"],
            package_cache_path=order["source"],
        )
        compiler.compile(output=order["output"], format="pdf", timestamp=0, pdf_tags=order["tags"])
        notices = compiler.query("<notice>", field="value") if order["notices"] else "[]"
    except typst.TypstError as error:
        return {"error": error.message, "hints": error.hints, "diagnostic": error.diagnostic}
    return {"notices": json.loads(notices)}


if __name__ == "__main__":
    json.dump(typeset(json.load(sys.stdin)), sys.stdout)
