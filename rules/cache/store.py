"""Bytes by key, a file for each.

A file is written whole under another name and then renamed, and is never changed or held open.
So any number of processes can share the folder with no locks, even on a network or synced disk,
and it can be deleted at any moment. A database would allow neither.

Each file starts with a signature of its key and content, the project's folder and the version of
the code. A file that is damaged, outdated or somebody else's fails that check, and is not there.
"""

from __future__ import annotations

import hmac
import os
import re
import time
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from .. import disk
from ..problems import Mistake
from .signing import code_version, user_secret

MOST_BYTES = 250_000_000
SWITCH = "SRDGEN_CACHE"
"""The environment variable that turns the cache off when it is 0."""

_SIGNATURE_BYTES = 32
_BLOCK_BYTES = 4096  # the least room that a file takes
_STALE_SECONDS = 600  # a file's time of use may be this far out, to spare a synced folder uploads
_OUR_NAMES = re.compile(r"[0-9a-f]{32}(\.part)?")


class Store:
    """The cache of the project at `root`. No failure of the disk is ever raised.

    One that is `read_only` leaves no trace, and one with no `root` is always empty.
    """

    def __init__(
        self, root: Path | None, *, read_only: bool = False, most_bytes: int = MOST_BYTES
    ) -> None:
        self.root = None if root is None or os.environ.get(SWITCH) == "0" else root.resolve()
        self.read_only = read_only or self.root is None
        self._most_bytes = most_bytes
        self._room = 0  # how much may be written before the folder is measured again

    def get(self, key: str) -> bytes | None:
        """What was put under `key`, if it is still there."""
        if not (path := self._path(key)):
            return None
        try:
            with path.open("rb") as file:
                signature, content = file.read(_SIGNATURE_BYTES), file.read()
        except OSError:
            return None
        if not hmac.compare_digest(signature, self._signature(path, content)):
            return None
        with suppress(OSError):
            if not self.read_only and path.stat().st_mtime < time.time() - _STALE_SECONDS:
                os.utime(path)
        return content

    def put(self, key: str, content: bytes) -> None:
        """Keep `content`. The key must say all that it rests on, besides our code and theme."""
        if self.read_only or len(content) > self._most_bytes // 2 or not (path := self._path(key)):
            return
        draft = path.with_name(f"{os.urandom(16).hex()}.part")
        try:
            if not path.parent.is_dir():
                disk.work_folder(path.parents[2])
                path.parent.mkdir(exist_ok=True)
            with draft.open("xb") as file:
                file.writelines([self._signature(path, content), content])
            draft.replace(path)
            self._room -= max(len(content), _BLOCK_BYTES)
            if self._room < 0:
                self._room = _make_room(path.parent, self._most_bytes)
        except (OSError, Mistake):
            with suppress(OSError):
                draft.unlink()

    def _path(self, key: str) -> Path | None:
        """The name rests on the secret, so two people who share a folder never write one file."""
        if not (self._folder and self._secret):
            return None
        name = hmac.digest(self._secret, key.encode(errors="surrogatepass"), "sha256")
        return self._folder / name.hex()[:32]

    def _signature(self, path: Path, content: bytes) -> bytes:
        signer = hmac.new((self._secret or b"") + code_version(), bytes(path) + b"\0", "sha256")
        signer.update(content)
        return signer.digest()

    @cached_property
    def _folder(self) -> Path | None:
        """None if a link would lead out of the project, as a stranger's might."""
        folder = self.root and self.root / disk.WORK_FOLDER / "cache"
        return folder if folder and Path(os.path.realpath(folder)) == folder else None

    @cached_property
    def _secret(self) -> bytes | None:
        return user_secret(may_create=not self.read_only)


def _make_room(folder: Path, most_bytes: int) -> int:
    """If `folder` is too full, delete the files that were used longest ago. Gives the room left."""
    files = []
    with os.scandir(folder) as listing:
        for file in listing:
            with suppress(OSError):
                if _OUR_NAMES.fullmatch(file.name):
                    status = file.stat(follow_symlinks=False)
                    files.append((status.st_mtime_ns, max(status.st_size, _BLOCK_BYTES), file.name))
    room = most_bytes - sum(size for _, size, _ in files)
    if room < 0:
        for _, size, name in sorted(files):
            if room >= most_bytes // 4:
                break
            with suppress(OSError):
                (folder / name).unlink()
                room += size
    return min(room, most_bytes // 4)  # other processes may be writing too
