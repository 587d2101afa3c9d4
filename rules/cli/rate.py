"""`srdgen rate`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import click

from ..problems import Document, Mistake, Problem, raise_errors
from .common import Asking, asking_options, report, tell
from .fight import chosen_fight, with_settings

if TYPE_CHECKING:
    from ..ask.rated_bestiary import RatedCreature
    from ..ask.ratings import Rater
    from ..model.game import Game
    from ..model.rating import RatingSpec

_MOST_REASONS = 5


@click.command("rate")
@click.argument("name", nargs=-1, metavar="[NAME]")
@click.option("--tag", "tags", multiple=True, metavar="TAG", help="Only those with this tag.")
@click.option(
    "--party", multiple=True, metavar="GROUP", help='Another party, such as "2 elf, dwarf".'
)
@click.option("--fight", metavar="NAME", help="Another of the game's fights.")
@click.option("--compare-with", metavar="STAT", help="The stat that should foretell a rating.")
@asking_options
def rate_command(
    asking: Asking,
    name: Sequence[str],
    tags: tuple[str, ...],
    party: Sequence[str],
    fight: str | None,
    compare_with: str | None,
) -> None:
    """Show how many of each creature are an easy, a fair and a deadly fight.

    NAME may be part of a name. --set also gives the fight's own inputs.
    """
    from ..ask.rated_bestiary import rated_bestiary
    from ..ask.ratings import Rater
    from .listing import named, with_tags

    game = replace(asking, constants={}).project().game
    spec = _spec(game, party, fight, compare_with)
    game, inputs = with_settings(game, game.fights[spec.fight], asking.constants)
    engine = asking.engine(game)
    raise_errors(engine.definition_problems)
    rater = Rater(engine, replace(spec, inputs={**spec.inputs, **inputs}))
    entries = with_tags(game.creatures, named(game.creatures, " ".join(name)), tags)
    problems: list[Problem] = []
    rated = rated_bestiary(rater, entries, problems)
    raise_errors(problems, strict=asking.strict)
    _report(rater, sorted(rated, key=_weakest_first), asking.style)
    tell(problems)


def _spec(game: Game, party: Sequence[str], name: str | None, level: str | None) -> RatingSpec:
    """The game's own "rating" section, with whatever the options replace."""
    from ..model.names import spelling
    from ..model.rating import RatingSpec, usual_level
    from ..syntax.tree import Excerpt

    fight = chosen_fight(game, name or (game.rating.fight if game.rating else None))
    spec = game.rating or RatingSpec(fight=fight.name, party=(), level=usual_level(game.creatures))
    if fight.name != spec.fight:
        spec = replace(spec, fight=fight.name, inputs={})
    if texts := [group for text in party for group in _groups_in(text, game)]:
        groups = (Excerpt.whole(text, Document("--party", text).place()) for text in texts)
        spec = replace(spec, party=tuple(groups), party_name="")
    if not spec.party:
        example = next((entry.name.lower() for entry in game.creatures), "hero")
        raise Mistake(
            f'Name a party with --party "4 {example}", '
            f'or add "rating: {{party: 4 {example}}}" to a data file.'
        )
    if level and not {level, spelling(level)} & game.creatures.fields.keys():
        raise Mistake(game.creatures.no_such_field(level))
    if level:
        spec = replace(spec, level=level if level in game.creatures.fields else spelling(level))
    return spec


def _groups_in(text: str, game: Game) -> list[str]:
    """Commas separate the groups, unless one is in a creature's name, as in "Dragon, red"."""
    names = (entry.name.casefold() for entry in game.creatures if "," in entry.name)
    groups = [text] if any(name in text.casefold() for name in names) else text.split(",")
    return [each.strip() for each in groups if each.strip()]


def _weakest_first(each: RatedCreature) -> tuple[float, ...]:
    rating = each.rating
    return (-rating.crossing, -rating.fair, -rating.easy) if rating else (1,)


def _report(rater: Rater, rated: Sequence[RatedCreature], style: str) -> None:
    from ..publish.ratings import rating_rows

    field = rater.engine.game.creatures.fields.get(rater.spec.level)
    label = field.label if field else ""
    rows = [list(row) for row in rating_rows(rated, is_plain=style == "csv")]
    header, *body = rows
    if label:
        header.insert(1, label)
        for row, each in zip(body, rated, strict=True):
            row.insert(1, each.level.text if each.level else "")
    if style == "csv" or any(each.outlier for each in rated):
        header.append("Stands out")
        for row, each in zip(body, rated, strict=True):
            row.append(each.stands_out)
    objects = [
        each.as_json()
        | {"level": each.level and each.level.text, "stands_out": each.stands_out or None}
        for each in rated
    ]
    notes = list(_notes(rater, rated, label))
    report(style, rows, lambda: objects, f"Against {rater.party_name}", notes)


def _notes(rater: Rater, rated: Sequence[RatedCreature], label: str) -> Iterator[str]:
    easy, fair, deadly = (f"{float(100 * each):g}%" for each in rater.spec.thresholds)
    yield f"Easy: the most of a creature that the party beats at least {easy} of the time."
    yield f"Fair: the most that it beats at least {fair} of the time."
    yield f"Deadly: the fewest that it beats less than {deadly} of the time."
    if any(each.rating and each.rating.is_estimate for each in rated):
        yield "≈ marks an estimate by simulation."
    for each in rated:
        if each.outlier and each.rating and each.level:
            own = f"deadly from {each.rating.deadly}" if each.rating.deadly else "never deadly"
            yield (
                f"{each.entry.name} is far {each.stands_out} than {label} {each.level.text} "
                f"suggests: {own}, where about {each.outlier.usual} is usual."
            )
    if not label and len(rated) > 1:
        yield "To find those that are strong or weak for their level, add --compare-with STAT."
    reasons = [each.reason for each in rated if each.reason]
    yield from reasons[:_MOST_REASONS]
    if len(reasons) > _MOST_REASONS:
        yield f"{len(reasons) - _MOST_REASONS} more have no rating."
    for field in rater.engine.game.creatures.fields.values():
        if any(f" has no {field.label}," in reason for reason in reasons):
            yield f'To rate those with no {field.label}, give that stat a default: "default: 0".'
