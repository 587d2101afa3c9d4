"""Ratings in the book: a line in each creature's stat block, and three columns of the bestiary."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from html import escape
from typing import cast

from ..ask.cells import cell
from ..ask.encounters import exported_fight
from ..ask.engine import Engine
from ..ask.rated_bestiary import RatedCreature
from ..ask.ratings import MOST_RATED, Rater, Rating
from ..model.rating import RatingSpec
from ..problems import Problem
from .blocks import Catalogue, StatBlock, StatLine
from .exports import by_name
from .layout import Column, Fact
from .model import Ratings

_COLUMNS = {"easy": "easy_up_to", "fair": "fair_up_to", "deadly": "deadly_from"}  # and their words


def book_ratings(engine: Engine, spec: RatingSpec, problems: list[Problem]) -> Ratings:
    rater, words = Rater(engine, spec), engine.words
    entries = by_name(engine.game.creatures.published) if spec.in_bestiary else []
    found = rater.rate_all(entries, problems)
    rated = tuple(
        RatedCreature(entry, None, each if isinstance(each, Rating) else None)
        for entry, each in found.items()
    )
    parts = {
        name: cell(chance, "percent", int((100 * chance).denominator > 1), words).text
        for name, chance in spec.thresholds._asdict().items()
    }
    parts |= {"most": str(MOST_RATED), "party": rater.party_name}
    fight = exported_fight(rater, problems)
    playable = cast("list[list[str]]", fight["creatures"]) if fight else []
    return Ratings(
        label=_filled(words["rating_against"], parts),
        about=_filled(words["rating_about"], parts),
        key=_filled(words["rating_key"], parts),
        creatures=rated,
        fight=fight,
        playable=frozenset(slug for _, slug, _ in playable),
    )


def with_ratings(bestiary: Catalogue, ratings: Ratings, words: Mapping[str, str]) -> Catalogue:
    by_slug = {each.entry.slug: each.rating for each in ratings.creatures if each.rating}
    if not by_slug:
        return bestiary
    entries = (
        _rated(entry, by_slug[entry.slug], ratings.label, words) if entry.slug in by_slug else entry
        for entry in bestiary.entries
    )
    columns = (
        Column(f"rating-{name}", words[word], has_filter=name != "easy")
        for name, word in _COLUMNS.items()
    )
    estimates = [words["estimate"]] if any(each.is_estimate for each in by_slug.values()) else []
    return replace(
        bestiary,
        entries=tuple(entries),
        columns=(*bestiary.columns, *columns),
        note=" ".join([ratings.about, ratings.key, *estimates]),
    )


def _rated(entry: StatBlock, rating: Rating, label: str, words: Mapping[str, str]) -> StatBlock:
    """`entry` with its rating as a line and as three stats. No field can have their names."""
    numbers = rating.easy, rating.fair, rating.deadly or MOST_RATED + 1
    stats = (
        StatLine(f"rating-{name}", words[_COLUMNS[name]], text, number=number)
        for (name, text), number in zip(rating.cells().items(), numbers, strict=True)
    )
    bands = (f"{words[f'rating_{band}']}\xa0{span}" for band, span in rating.bands().items())
    line = ", ".join(bands) + (f" ({words['estimated']})" if rating.is_estimate else "")
    fact = Fact(label, escape(line, quote=False))
    return replace(
        entry,
        all_stats=(*entry.all_stats, *stats),
        layout=replace(entry.layout, details=(*entry.layout.details, fact)),
        rating=rating,
    )


def _filled(words: str, parts: Mapping[str, str]) -> str:
    for name, text in parts.items():
        words = words.replace(f"{{{name}}}", text)
    return words
