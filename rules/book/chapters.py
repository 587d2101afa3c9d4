"""The manuscript's pages, each filled in and then converted."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from .. import progress
from ..ask.checks import gathering
from ..model.manuscript import Manuscript, site_path
from ..problems import Document, Mistake, Problem
from .allowance import Allowance
from .blocks import (
    BLOCK,
    Block,
    Catalogue,
    Downloads,
    EncounterBuilder,
    Glossary,
    StatBlock,
    block_mark,
    has_glossary,
)
from .converter import SNIPPETS, Converter, page_title
from .front_matter import has_broken_boost, has_broken_settings, split_front_matter
from .lines import without_comments
from .links import place_after
from .model import ENCOUNTER_BUILDER, GLOSSARY, PRINT, Draft, Page
from .nav import nav_targets
from .pages import PageWriter
from .snippets import Snippets
from .wikilinks import WikiLinks

_BROKEN_SETTINGS = (
    'The settings between the "---" lines cannot be read, so they show as part of the page. '
    'Put quotes round any value with a colon in it, as in title: "Part 1: The Marsh".'
)
_BROKEN_BOOST = 'The search "boost" must be a number, such as 2 or 0.5. It is ignored.'


class Chapters:
    """Makes the pages in two steps, `drafts` and then `converted`. Mistakes join `problems`."""

    def __init__(
        self,
        manuscript: Manuscript,
        writer: PageWriter,
        converter: Converter,
        wikilinks: WikiLinks,
        allowance: Allowance,
        problems: list[Problem],
    ) -> None:
        self._manuscript, self._writer, self._converter = manuscript, writer, converter
        self._wikilinks, self._allowance, self._problems = wikilinks, allowance, problems
        options = manuscript.settings.extensions.get(SNIPPETS)
        self._snippets = (
            None if options is None else Snippets(manuscript, options, allowance.charge, problems)
        )

    @property
    def untried(self) -> list[str]:
        return self._snippets.untried if self._snippets else []

    def drafts(
        self, catalogues: Mapping[str, Catalogue], glossary: Glossary, *, has_builder: bool
    ) -> list[Draft]:
        """The project's own pages, and the theme's wherever the book lacks one.

        All are filled in before any is converted, so that a book past a limit is refused quickly.
        """
        drafts = list(self._fill(self._own(catalogues.values())))
        blocks = [block for each in drafts for block in each.blocks]
        lacks_terms = bool(glossary.terms) and not has_glossary(blocks)
        drafts += self._fill(self._stock(blocks, catalogues.values(), lacks_terms, has_builder))
        return [
            _ending_with(glossary, each) if lacks_terms and _is_for_terms(each.path) else each
            for each in drafts
        ]

    def converted(self, drafts: Sequence[Draft]) -> dict[str, Page]:
        pages = {}
        for each in () if self._allowance.is_exceeded else progress.counted("Converting", drafts):
            with gathering(self._problems):
                pages[each.path] = self._converted(each)
        return pages

    def _own(self, catalogues: Iterable[Catalogue]) -> Iterator[tuple[str, Document]]:
        """The project's pages, except any that would overwrite an entry's."""
        taken = {site_path(entry.path): entry for each in catalogues for entry in each.entries}
        for path, document in progress.counted("Pages", self._manuscript.pages.items()):
            if entry := taken.get(site_path(path).casefold()):
                message = (
                    f'This page has the address that "{entry.name}" has in {entry.collection}. '
                    "Rename the file, or move its text to that entry's description."
                )
                self._problems.append(Problem(message, document.place(), also=(entry.place,)))
            else:
                yield path, document

    def _stock(
        self,
        blocks: Sequence[Block],
        catalogues: Iterable[Catalogue],
        lacks_terms: bool,
        has_builder: bool,
    ) -> Iterator[tuple[str, Document]]:
        """The theme's pages that the book needs, given the `blocks` on the project's own."""
        manuscript = self._manuscript
        named = set(nav_targets(manuscript.settings.nav))
        needed = {
            "index.md": "index.md" not in named,
            GLOSSARY: (GLOSSARY in named or lacks_terms)
            and not any(map(_is_for_terms, manuscript.pages)),
            ENCOUNTER_BUILDER: ENCOUNTER_BUILDER in named
            or (has_builder and EncounterBuilder() not in blocks),
            PRINT: PRINT in named or Downloads() not in blocks,
        }
        lists = (block for block in blocks if isinstance(block, Catalogue))
        listed = {entry.path for each in lists for entry in each.entries}
        shown = {block.path for block in blocks if isinstance(block, StatBlock)}
        for each in catalogues:
            self._warn_of_unprinted(each, listed | shown)
            is_listed = all(entry.path in listed for entry in each.entries)
            needed[each.path] = each.path in named or not is_listed
        taken = set(map(site_path, manuscript.pages))
        for path, document in manuscript.stock_pages.items():
            if needed[path] and site_path(path) not in taken:
                yield path, document

    def _warn_of_unprinted(self, catalogue: Catalogue, printed: set[str]) -> None:
        """Warn if a project's page replaces a collection's list, and so an entry is not `printed`.

        The bestiary is exempt, since projects for release 1.0 may rely on that.
        """
        document = self._manuscript.pages.get(catalogue.path)
        missing = next((each for each in catalogue.entries if each.path not in printed), None)
        if document and missing and not catalogue.is_bestiary:
            message = (
                f'This page takes the place of the list, so "{missing.name}" is in no list and is '
                f'not printed. Add {{{{ catalogue("{catalogue.name}") }}}} to it.'
            )
            self._problems.append(Problem(message, document.place(), "warning"))

    def _fill(self, documents: Iterator[tuple[str, Document]]) -> Iterator[Draft]:
        for path, document in documents:
            if self._allowance.is_exceeded:
                return
            with gathering(self._problems):
                yield self._filled(path, document)

    def _filled(self, path: str, document: Document) -> Draft:
        try:
            text, blocks = self._writer.write(path)
            if has_broken_settings(text):
                self._problems.append(Problem(_BROKEN_SETTINGS, document.place(), "warning"))
            front_matter, markdown = split_front_matter(text)
            if has_broken_boost(front_matter):
                place = place_after("boost", document.place())
                self._problems.append(Problem(_BROKEN_BOOST, place, "warning"))
            if self._snippets:
                markdown = self._snippets.expanded(markdown, path, document)
        except Mistake as mistake:
            mistake.locate(document.place())
            raise
        return Draft(path, document, front_matter, *_uncommented(markdown, blocks))

    def _converted(self, draft: Draft) -> Page:
        path, place = draft.path, draft.document.place()
        markdown = draft.markdown
        if "wikilinks" not in self._converter.extensions:  # else the project has its own kind
            markdown = self._wikilinks.on_page(markdown, path, place)
        converted = self._converter.convert(markdown, place)
        return Page(
            path=path,
            title=page_title(path, draft.front_matter, converted),
            markdown=converted.markdown,
            html=converted.html,
            blocks=draft.blocks,
            place=place,
            source=self._manuscript.sources.get(path, ""),
            front_matter=draft.front_matter,
            headings=converted.headings,
            ids=converted.ids,
            links=converted.links,
        )


def _is_for_terms(path: str) -> bool:
    return site_path(path).casefold() == site_path(GLOSSARY)


def _ending_with(block: Block, draft: Draft) -> Draft:
    markdown = f"{draft.markdown}\n\n{block_mark(len(draft.blocks))}\n"
    return draft._replace(markdown=markdown, blocks=(*draft.blocks, block))


def _uncommented(markdown: str, blocks: Sequence[Block]) -> tuple[str, tuple[Block, ...]]:
    """A page without its `%%` comments, and the blocks that were outside them, renumbered."""
    numbered = dict(enumerate(blocks))
    kept: list[Block] = []

    def renumbered(place: re.Match[str]) -> str:
        if int(place[1]) not in numbered:  # not our mark: the writer typed it
            return ""
        kept.append(numbered[int(place[1])])
        return place[0].replace(place[1], str(len(kept) - 1))

    return BLOCK.sub(renumbered, without_comments(markdown)), tuple(kept)
