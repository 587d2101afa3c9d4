"""`srdgen roll`."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random

import click

from .. import progress
from ..ask.engine import Budget
from ..ask.rolls import Rolled, roll_entry, roll_formula, roll_on_table, roll_table_called
from ..problems import Document, Mistake
from ..publish.chat import roll_line
from ..publish.generated import generated_text
from ..read.data_folder import read_data_folder
from ..read.limits import DataSize
from ..read.locate import find_project
from ..syntax.parser import parse, parsed
from ..syntax.tree import has_names
from ..syntax.wikilinks import without_links
from .common import Asking, asking_options, report, say, seed_option
from .formulas import engine_for, read_troll, troll_option

MOST_DICE = 1_000_000
"""In all the rolls of one command, unless `--budget` allows more."""

Roll = Callable[[Random], Rolled]


@click.command("roll")
@click.argument("words", nargs=-1, metavar="FORMULA")
@troll_option
@seed_option
@click.option("--times", type=click.IntRange(1, 100_000), metavar="N", help="Roll N times.")
@click.option("--dice", "shows_dice", is_flag=True, help="Show the dice of a generator too.")
@asking_options
def roll_command(
    asking: Asking,
    words: Sequence[str],
    troll: Path | None,
    seed: int | None,
    times: int | None,
    shows_dice: bool,
) -> None:
    """Roll a formula, entry, roll table or generator, and show the dice in a line for chat.

    A die that does not count is ~~struck out~~, and one that exploded has a "!". A generator, or a
    table that calls others, shows its finished text instead.
    """
    if bool(words) == bool(troll):
        raise click.UsageError('Give a formula or a --troll file, as in: srdgen roll "2d6 + 1"')
    roll, budget = _troll_roll(troll, asking) if troll else _roll(" ".join(words), asking)
    rolls = _repeated(roll, times or 1, Random(seed), budget)
    if asking.style in ("text", "md"):
        texts = [_as_text(each, asking.style == "md", shows_dice) for each in rolls]
        has_paragraphs = rolls[0].text is not None and any("\n" in text for text in texts)
        say(("\n\n---\n\n" if has_paragraphs else "\n").join(texts))
        return
    rows = [
        [each.result.text if each.result else "", without_links(each.outcome), roll_line(each)]
        for each in rolls
    ]
    report(
        asking.style,
        [["Result", "Outcome", "Roll"], *rows],
        lambda: [each.as_json() for each in rolls] if times else rolls[0].as_json(),
    )


def _as_text(rolled: Rolled, as_markdown: bool, shows_dice: bool) -> str:
    if rolled.text is None:
        return roll_line(rolled)
    text = generated_text(rolled, as_markdown=as_markdown)
    if not shows_dice:
        return text
    dice = roll_line(replace(rolled, result=None, outcome=""))
    return f"{text}\n\n{dice}"


def _repeated(roll: Roll, times: int, random: Random, budget: Budget) -> list[Rolled]:
    rolls, dice, most = [], 0, MOST_DICE * budget.times
    for done in budget.paced(range(times)):
        progress.report("Rolling", done, times)
        rolls.append(rolled := roll(random))
        dice += sum(len(throw.faces) for throw in rolled.throws)
        if dice > most / 20 and dice / len(rolls) * times > most:  # on course to pass it
            raise Mistake(
                f"These rolls would show over {most:,} dice. Use a smaller --times, or allow more "
                f"with --budget {10 * budget.times}."
            )
    return rolls


def _roll(text: str, asking: Asking) -> tuple[Roll, Budget]:
    # Names such as "night-weather" or "angry dog" are no formulas, so look for those first.
    formula = parsed(text)
    root = find_project(asking.folder or Path.cwd())
    is_plain_dice = formula and not (has_names(formula) or asking.folder or asking.constants)
    if root and (not is_plain_dice or _is_also_a_name(root, text, asking)):
        engine = asking.project(formula.names if formula else ()).engine
    else:
        engine = engine_for([formula or parse(text)], asking)
    game = engine.game
    if table := roll_table_called(engine, text):
        return partial(roll_on_table, engine, table), engine.budget
    if text not in (*game.mechanics, *game.constants):
        for collection in game.collections.values():
            if collection.find(text):
                place = Document("formula", text).place(0, len(text))
                return partial(roll_entry, engine, collection, text, place), engine.budget
    return partial(roll_formula, engine, formula or parse(text)), engine.budget


def _is_also_a_name(root: Path, dice: str, asking: Asking) -> bool:
    """Whether plain dice, such as "d20", are what a table or a creature is called.

    Reading a large game takes seconds, so its text is first searched for that name, or for
    that key over a list or a mapping.
    """
    as_a_key = rf"""(?:^|[-{{,])[ "']*{re.escape(dice)}[ "']*: *(?:$|[\[{{&*#])"""
    as_a_name = rf"""name[ "']*:[\s"'>|+-]*{re.escape(dice)}"""
    either = re.compile(f"{as_a_key}|{as_a_name}", re.IGNORECASE | re.MULTILINE)
    documents, _ = read_data_folder(root, {}, DataSize(asking.budget))
    if not any(either.search(document.text) for document in documents):
        return False
    from ..read.project import read_game  # slow to import

    game = read_game(root, budget=asking.budget).game
    return dice in game.keyed_tables or bool(game.creatures.find(dice))


def _troll_roll(path: Path, asking: Asking) -> tuple[Roll, Budget]:
    from ..ask.troll import troll_roll

    budget = Budget(asking.budget)
    return partial(troll_roll, path.name, *read_troll(path, asking.constants), budget), budget
