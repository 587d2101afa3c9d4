"""What a cached file's signature rests on: this user's secret, and this version of the code."""

from __future__ import annotations

import hashlib
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

from ..shipped import SHIPPED, THEME_FOLDER

SECRET_FOLDER = "SRDGEN_SECRET_FOLDER"
"""The environment variable by which tests keep the secret out of the user's own folders."""

_SECRET_BYTES = 32


def user_secret(*, may_create: bool) -> bytes | None:
    """Random bytes that are kept outside every project, so whoever sends one cannot know them."""
    with suppress(OSError, RuntimeError):  # the second is for a user with no home folder
        path = _user_folder() / "cache-secret"
        if may_create and not (path.exists() and path.stat().st_size == _SECRET_BYTES):
            path.parent.mkdir(parents=True, exist_ok=True)
            draft = path.with_name(os.urandom(6).hex())
            draft.touch(mode=0o600)
            draft.write_bytes(os.urandom(_SECRET_BYTES))
            draft.replace(path)
        if len(secret := path.read_bytes()) == _SECRET_BYTES:
            return secret
    return None


def _user_folder() -> Path:
    if chosen := os.environ.get(SECRET_FOLDER):
        return Path(chosen)
    if chosen := os.environ.get("LOCALAPPDATA" if os.name == "nt" else "XDG_CACHE_HOME"):
        return Path(chosen) / "srdgen"
    return Path.home() / ("Library/Caches" if sys.platform == "darwin" else ".cache") / "srdgen"


@cache
def code_version() -> bytes:
    """A digest that changes with Python, any installed library, or a file of our code or theme.

    It reads only folders' listings, and so takes a few milliseconds.
    """
    ours = [*_stamps(Path(__file__).parents[1], ".py"), *_stamps(SHIPPED / THEME_FOLDER, "")]
    facts = [sys.version, *sorted(ours), *sorted(set(_libraries()))]
    return hashlib.sha256(ascii(facts).encode()).digest()


def _stamps(folder: Path | str, suffix: str) -> Iterator[str]:
    with os.scandir(folder) as files:
        for file in files:
            if file.is_dir():
                yield from _stamps(file.path, suffix) if file.name != "__pycache__" else ()
            elif file.name.endswith(suffix):
                status = file.stat()
                yield f"{file.path} {status.st_size} {status.st_mtime_ns}"


def _libraries() -> Iterator[str]:
    """Each installed library's name and version, as in `typst-0.15.2.dist-info`."""
    for folder in sys.path:
        with suppress(OSError), os.scandir(folder) as files:
            yield from (file.name for file in files if file.name.endswith(".dist-info"))
