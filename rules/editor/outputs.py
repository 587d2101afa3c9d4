"""What a game can be published as, and the making of each, which is for a worker."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path

from .. import disk, progress
from ..book.blocks import deck_name
from ..book.model import EBOOK
from ..model.game import Game
from ..model.names import readable
from ..problems import Mistake, Place, Problem
from ..project import OpenProject
from ..read.site_settings import read_site_settings
from ..read.words import read_words
from ..shipped import SHIPPED

SITE, ZIP = "site", "zip"

_FOLDER = "published"


@dataclass(frozen=True)
class Output:
    """`name` is `SITE`, `ZIP` or that of a file, such as "rulebook.pdf"."""

    name: str
    title: str
    about: str


@dataclass(frozen=True)
class Made:
    """`path` is a file, or the site's folder."""

    path: Path
    warnings: Sequence[Problem]


def outputs_of(game: Game) -> Iterator[Output]:
    words = read_words(SHIPPED, "en", [])

    def pdf(name: str) -> Output:
        return Output(f"{name}.pdf", words[f"pdf_{name}"], words[f"pdf_{name}_about"])

    yield Output(SITE, "Website", "Every page, with the PDFs and the e-book, in one folder.")
    yield Output(ZIP, "Website in a zip", "The same as one file, to send or to put on itch.io.")
    yield from map(pdf, ("rulebook", "booklet"))
    for each in game.collections.values():
        if each.cards and each.published:
            about = f"A card for each {each.noun}, with marks to cut along."
            yield Output(f"{deck_name(each.folder)}.pdf", f"{readable(each.singular)} cards", about)
    has_tables = game.keyed_tables or any(not each.for_each for each in game.tables.values())
    needs = {"tables": has_tables, "screen": game.screens, "sheets": game.sheets}
    yield from (pdf(name) for name, content in needs.items() if content)
    yield Output(EBOOK, words["ebook"], words["ebook_about"])


def make(root: Path, budget: int, name: str) -> Made:
    from ..printer import Printer  # these are slow to import, and only the worker needs them
    from ..publish.epub import ebook

    progress.report("Reading the game")
    if name in (SITE, ZIP):
        return _site(root, budget, is_zipped=name == ZIP)
    project = OpenProject(root, budget=budget, writes_cache=True)
    if name != EBOOK:
        return _kept(root, name, *Printer(project).document(name.removesuffix(".pdf")))
    book = project.book()
    progress.report("Making the e-book")
    content, warnings = ebook(book, root, budget=budget, store=project.store)
    return _kept(root, name, content, [*book.problems, *warnings])


def make_card(root: Path, budget: int, collection: str, name: str) -> tuple[Made, bytes]:
    """The PDF, and a PNG to show it by."""
    from ..printer import Printer
    from ..publish.cards import deck_of

    project = OpenProject(root, budget=budget, writes_cache=True)
    deck = deck_of(project.game, [f"{collection}/{name}"])
    pdf, warnings = Printer(project).cards(deck)
    [(owner, _)] = deck.cards
    return _kept(root, f"{owner.folder}/{deck.name}.pdf", pdf, warnings), _picture_of(pdf)


def _picture_of(pdf: bytes) -> bytes:
    """Its first page, without the blank paper round what is printed."""
    from PIL import ImageOps
    from pypdfium2 import PdfDocument  # type: ignore[import-untyped]

    page = PdfDocument(pdf)[0].render(scale=2).to_pil().convert("RGB")
    printed = page.crop(ImageOps.invert(page).getbbox())
    ImageOps.expand(printed, border=12, fill="white").save(picture := BytesIO(), "PNG")
    return picture.getvalue()


def _site(root: Path, budget: int, *, is_zipped: bool) -> Made:
    from ..build import archive_of, build
    from ..publish.site.running import read_config

    settings = read_site_settings(root / "mkdocs.yml", is_trusted=True)
    site = Path(read_config(settings, []).site_dir)
    for path in (site, archive_of(site)) if is_zipped else (site,):
        _check_inside(root, path, settings.place("site_dir"))
    site, warnings = build(root, budget=budget, zipped=is_zipped)
    return Made(archive_of(site) if is_zipped else site, warnings)


def _kept(root: Path, name: str, content: bytes, warnings: Sequence[Problem]) -> Made:
    """In srdgen's own folder, where it cannot take the place of a file of the user's."""
    _check_inside(root, path := root / disk.WORK_FOLDER / _FOLDER / name)
    disk.work_folder(root)
    path.parent.mkdir(parents=True, exist_ok=True)
    disk.write_file(path, content)
    return Made(path, warnings)


def _check_inside(root: Path, path: Path, place: Place | None = None) -> None:
    if root not in path.resolve().parents:
        raise Mistake(
            f'This would go to "{path.resolve()}", and the editor writes only inside the '
            'project. Choose a folder in it, or run "srdgen build" in a terminal.',
            place,
        )
