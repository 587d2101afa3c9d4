"""The `glossary` section."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ..model.glossary import Term
from ..model.names import folded, spelling
from .keys import TERM, by_spelling
from .reader import Pair, Reader
from .slugs import slug
from .tree import Items, Pairs, Text, YamlNode

_KEYS = by_spelling(TERM)
_WHAT = "the glossary"


def read_glossary(reader: Reader, sections: Iterable[YamlNode]) -> tuple[Term, ...]:
    pairs = [pair for section in sections for pair in _term_pairs(reader, section)]
    terms = tuple(_read_term(reader, pair) for pair in reader.distinct(pairs, _WHAT, folded))
    _check_aliases(reader, terms)
    return terms


def _term_pairs(reader: Reader, section: YamlNode) -> Iterator[Pair]:
    """Each term's name and what is said of it, from "Dazed: …" or from "- term: Dazed"."""
    if not isinstance(section, Items):
        yield from reader.pairs(section, _WHAT)
        return
    for item in section.items:
        pairs = item.pairs if isinstance(item, Pairs) else []
        name = next((node for key, node in pairs if _KEYS.get(spelling(key.value)) == "term"), None)
        if name and len(pairs) > 1:
            yield Text(name.place, reader.text(name, "a term")), item
        else:
            yield from reader.pairs(item, _WHAT)


def _read_term(reader: Reader, pair: Pair) -> Term:
    name = " ".join(pair[0].value.split())
    term = reader.named_record(pair, TERM, "term", bare="definition")
    if not term.get("definition") and not term.slip:
        reader.error(f'Say what "{name}" means, after its colon.', term.place)
    aliases = reader.words(term.get("aliases"), term.what("aliases"))
    return Term(
        name=name,
        slug=slug(name),
        definition=term.loose_label("definition"),
        place=term.place,
        aliases=tuple(alias.value for alias in aliases),
    )


def _check_aliases(reader: Reader, terms: tuple[Term, ...]) -> None:
    owners = {folded(term.name): term for term in terms}
    for term in terms:
        for alias in term.aliases:
            if (owner := owners.setdefault(folded(alias), term)) is not term:
                message = f'"{alias}" already stands for the term "{owner.name}". Remove one.'
                reader.error(message, term.place, owner.place)
