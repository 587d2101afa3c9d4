"""`srdgen fight`."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import TYPE_CHECKING

import click

from ..problems import Document, Mistake, suggest
from .common import Asking, asking_options, report, say, seed_option

if TYPE_CHECKING:
    from ..ask.cells import Cell
    from ..ask.fights import FightQuestion, Figures
    from ..model.fights import Fight
    from ..model.game import Game
    from ..model.mechanics import Input
    from ..syntax.tree import Formula


@click.command("fight")
@click.argument("words", nargs=-1, metavar="SIDE... vs SIDE...")
@click.option(
    "--fight", "name", metavar="NAME", help="Which of the game's fights. By default, the first."
)
@click.option("--fair", is_flag=True, help="Find how many of the foe make it closest to even.")
@click.option("--play", is_flag=True, help="Play one fight, blow by blow.")
@seed_option
@asking_options
def fight_command(
    asking: Asking, words: Sequence[str], name: str | None, fair: bool, play: bool, seed: int | None
) -> None:
    """Show who wins. --set also gives the fight's own inputs.

    \b
    srdgen fight "2 human" puma vs "6 goblin"
    srdgen fight "human strength=14" vs troll --set die=20
    """
    from ..ask.fights import FightQuestion, groups_in

    splits = [at for at, word in enumerate(words) if word.lower() in ("vs", "vs.", "versus")]
    if len(splits) != 1 or splits[0] in (0, len(words) - 1):
        raise click.UsageError('Name two sides with "vs" between: srdgen fight "2 wolf" vs bear')
    if play and asking.style not in ("text", "md"):
        raise click.UsageError("--play tells a story, so its --format is text or md.")
    game = replace(asking, constants={}).project().game
    fight = chosen_fight(game, name)
    game, inputs = with_settings(game, fight, asking.constants)
    engine = asking.engine(game)
    ours, theirs = (
        list(groups_in(engine, side)) for side in (words[: splits[0]], words[splits[0] + 1 :])
    )
    question = FightQuestion(engine, fight, (ours, theirs), inputs)
    number = None
    if fair:
        number, even = question.fair()
        if even is None:
            raise Mistake(f"No number of this foe makes it even: it would take {number.text}.")
        question = even
    if play:
        from ..publish.story import story_text

        sides = [", ".join(side) for side in question.sides]
        say(story_text(question.title, sides, question.play(Random(seed))))
    else:
        _report(question, asking.style, number)


def _report(question: FightQuestion, style: str, fair: Cell | None) -> None:
    """Print the odds. A CSV file has no notes, so it gets rows for what they would say."""
    first, second = question.figures(starts=1), question.figures(starts=2)
    columns = {"Going first": first, "Going second": second}
    figures = {**first.as_json(), "going_second": second.as_json()}
    if question.call.fight.starts:
        overall = question.figures()
        columns = {"Overall": overall, **columns}
        figures |= {**overall.as_json(), "going_first": first.as_json()}
    shown = _by_label(list(columns.values()), question.track_labels)
    rows, notes = [[", ".join(question.sides[0]), *columns]], []
    rows += [[label, *(cell.text for cell in cells)] for label, cells in shown.items()]
    if fair:
        figures["fair"] = fair.as_json()
        notes.append(f"Closest to even: {', '.join(question.sides[1])}.")
        if style == "csv":
            rows.append(["Fair number", fair.text, *[""] * (len(columns) - 1)])
    left = " and ".join(f"0 {label}" for label in question.track_labels)
    notes.append(f"All but the chances are averages. A side that loses has {left} left.")
    if any(cell.is_estimate for cells in shown.values() for cell in cells):
        notes += ["≈ marks an estimate by simulation.", *_interval_notes(shown, list(columns))]
        if style == "csv":
            rows += [
                [f"{label} (95% interval)", *(cell.interval for cell in cells)]
                for label, cells in shown.items()
                if any(cell.interval for cell in cells)
            ]
    report(style, rows, lambda: figures, question.title, notes)


def _by_label(columns: Sequence[Figures], tracks: Sequence[str]) -> dict[str, list[Cell]]:
    """The table's rows. Stalemate and flight are left out where they cannot happen."""
    rows: dict[str, list[Cell]] = {}
    for each in columns:
        left = zip(tracks, each.left.values(), strict=True)
        cells = {
            "Wins": each.win,
            "Loses": each.loss,
            "Stalemate": each.stalemate,
            "Rounds": each.rounds,
            **{f"{label} left": cell for label, cell in left},
            "Fallen": each.fallen,
            "Nobody falls": each.none_fallen,
            "Fled": each.fled,
        }
        for label, cell in cells.items():
            rows.setdefault(label, []).append(cell)
    return {
        label: cells
        for label, cells in rows.items()
        if label not in ("Stalemate", "Fled") or any(cell.value for cell in cells)
    }


def _interval_notes(shown: Mapping[str, Sequence[Cell]], columns: Sequence[str]) -> Iterator[str]:
    for at, column in enumerate(columns):
        intervals = [
            f"{label} {row[at].interval}" for label, row in shown.items() if row[at].interval
        ]
        if intervals:
            yield f"95% intervals, {column.lower()}: {', '.join(intervals)}."


def _input_value(game: Game, declared: Input, text: str) -> Formula:
    """An input's value. A choice or a target needs no quotes, which a shell would remove."""
    from ..model.fights import TARGETS
    from ..syntax.parser import parse

    if text in declared.choices:
        return declared.choices[text]
    is_target = text in TARGETS and text not in game.constants
    typed = f'"{text}"' if is_target else text
    return parse(typed, Document("--set", typed).place())


def with_settings(
    game: Game, fight: Fight, settings: Mapping[str, str]
) -> tuple[Game, dict[str, Formula]]:
    """What `--set` gives: the game with other constants, and inputs for the fight."""
    from ..model.constants import with_constants

    inputs = {
        name: _input_value(game, fight.inputs[name], text)
        for name, text in settings.items()
        if name in fight.inputs
    }
    constants = {name: text for name, text in settings.items() if name not in inputs}
    return with_constants(game, constants), inputs


def chosen_fight(game: Game, name: str | None) -> Fight:
    if not game.fights:
        raise Mistake('This game has no "fights" section. Add one, with hit_points and damage.')
    if name and name not in game.fights:
        raise Mistake(f'There is no fight "{name}".{suggest(name, game.fights)}')
    return game.fights[name or next(iter(game.fights))]
