"""One run of Typst, as a program. It reads a Request as JSON, and writes a Reply as JSON.

Typst never frees memory and cannot be interrupted, so each run has a process of its own.
This file imports nothing of srdgen's, so that it starts quickly.
"""

from __future__ import annotations

import json
import sys
from typing import TypedDict

import typst


class Request(TypedDict):
    source: str
    root: str
    font_folders: list[str]
    inputs: dict[str, str]
    output: str
    tagged: bool
    question: str  # Typst code to evaluate once the pages are laid out, or nothing


class Failure(TypedDict):
    message: str
    hints: list[str]
    diagnostic: str  # Typst's full report, with file names and lines


class Reply(TypedDict):
    failure: Failure | None
    answer: object


def run(request: Request) -> Reply:
    try:
        compiler = typst.Compiler(
            request["source"],
            root=request["root"],
            font_paths=typst.Fonts(include_system_fonts=False, font_paths=request["font_folders"]),
            sys_inputs=request["inputs"],
            # A file is named where Typst expects a folder, so it finds no installed package.
            package_path=request["source"],
            package_cache_path=request["source"],
        )
        compiler.compile(
            output=request["output"], format="pdf", timestamp=0, pdf_tags=request["tagged"]
        )
        answer = json.loads(compiler.eval(request["question"])) if request["question"] else None
    except typst.TypstError as error:
        failure = Failure(message=error.message, hints=error.hints, diagnostic=error.diagnostic)
        return Reply(failure=failure, answer=None)
    return Reply(failure=None, answer=answer)


if __name__ == "__main__":
    json.dump(run(json.load(sys.stdin)), sys.stdout)
