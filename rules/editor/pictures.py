"""A picture that is dropped on the editor: checked, and given a place among the pages."""

from __future__ import annotations

from base64 import b64encode
from pathlib import Path, PurePosixPath

from ..importers.pictures import FOLDER
from ..model.names import numbered
from ..problems import Mistake
from ..read.files import MAX_MEGABYTES
from ..read.slugs import slug
from .files import Files, Write


def picture_write(files: Files, name: str, content: bytes, budget: int) -> Write:
    """To a file named after `name`, which is either unused or has this very picture."""
    from ..publish.content.pictures import picture_at  # only a picture needs the publisher

    if len(content) > MAX_MEGABYTES * 2**20:
        raise Mistake(f"This picture is over the limit of {MAX_MEGABYTES} MB. Save a smaller copy.")
    picture = picture_at(Path(), f"data:;base64,{b64encode(content).decode()}", None, budget)
    start = f"{files.allowed.pages_folder}/{FOLDER}/{slug(name)}"
    suffix = PurePosixPath(picture.name).suffix
    tried = (files.read(stem + suffix) for stem in numbered(start))
    file = next(each for each in tried if each.content in (None, content))
    return Write(file.path, content, file.version)
