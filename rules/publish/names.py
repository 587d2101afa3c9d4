"""File names are UTF-8 on disk whatever the locale, since that is how a browser asks for them."""

from __future__ import annotations

import os


def on_disk(name: str) -> str:
    return os.fsdecode(name.encode(errors="surrogateescape"))


def from_disk(name: str) -> str:
    return os.fsencode(name).decode(errors="surrogateescape")
