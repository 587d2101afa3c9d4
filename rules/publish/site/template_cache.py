"""Compiled templates, kept in memory. Compiling them again would be half the work of a preview."""

from __future__ import annotations

from jinja2.bccache import Bucket, BytecodeCache


class _InMemory(BytecodeCache):
    """Jinja checks the code against the template's text, so an edit is never missed."""

    def __init__(self) -> None:
        self._code: dict[str, bytes] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        if bucket.key in self._code:
            bucket.bytecode_from_string(self._code[bucket.key])

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._code[bucket.key] = bucket.bytecode_to_string()


# Apart, since the sandbox's checks and charges are compiled into the code.
OUR_TEMPLATES, METERED_TEMPLATES, MATERIAL_TEMPLATES = _InMemory(), _InMemory(), _InMemory()
