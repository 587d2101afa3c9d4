"""The files that MkDocs is to build: the book's, in place of those that it found by itself."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel

from ...book.model import Page
from ...model.manuscript import book_path, site_path
from ..names import on_disk
from .website import Website


class _EntryPage(File):
    """A page that chapters can link to, and that MkDocs does not write."""

    def is_documentation_page(self) -> bool:
        return False

    def copy_file(self, dirty: bool = False) -> None:
        pass


def site_files(
    found: Files,
    website: Website,
    chapters: Mapping[str, Page],
    frames: Iterable[str],
    config: MkDocsConfig,
) -> Files:
    """What the book uses of the files that MkDocs `found`, and all that the book adds.

    `chapters` are the book's pages, by the path that MkDocs is to know each by. `frames` are the
    paths of the frames for the entries' pages.
    """
    pictures = {each for each in website.files.values() if isinstance(each, Path)}

    def is_wanted(file: File) -> bool:
        path = file.src_uri
        if file.src_dir != config.docs_dir:
            return not path.endswith(".map")  # Material's source maps are a third of a small site
        if path in chapters or "/." in f"/{path}":  # dot files are for MkDocs to judge
            return True
        return path == book_path(path) and Path(config.docs_dir, path) in pictures

    def add(path: str, source: Path, content: bytes | None = None, kind: type[File] = File) -> None:
        file = files[path] = kind(path, None, config.site_dir, False, dest_uri=site_path(path))
        file.generated_by, file.inclusion = "srdgen", InclusionLevel.INCLUDED
        if content is not None:
            file.content_bytes = content
        file.abs_src_path = str(source)  # some plugins need one, even if nothing is there
        file.abs_dest_path = str(Path(config.site_dir, on_disk(file.dest_uri)))

    files: dict[str, File] = {}
    for path in frames:  # first, since a plugin may keep the last page's address
        add(path, Path(config.docs_dir, path), b"")
    files |= {file.src_uri: file for file in found if is_wanted(file)}
    copied = {Path(config.docs_dir, path) for path in files}
    for path, page in chapters.items():
        if path not in files:
            add(path, Path(config.docs_dir, page.source or path))
        give_text(files[path], page.whole_markdown)
    for path, content in {**website.data_files, **website.files}.items():
        if isinstance(content, bytes):
            add(path, Path(config.site_dir, path), content)
        elif content not in copied:
            add(path, content)
    for path in website.entry_pages:
        add(path, Path(config.site_dir, path), kind=_EntryPage)
    return Files(files.values())


def give_text(file: File, text: str) -> None:
    source = file.abs_src_path
    file.content_string = text  # this forgets the source
    file.abs_src_path = source
