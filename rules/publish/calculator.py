"""The calculator's answers as text for a terminal, or as rows for CSV and Markdown."""

from __future__ import annotations

from collections.abc import Sequence

from ..ask.cells import Cell, fraction_text
from ..ask.odds import Answer, Spread, outcome_rows
from ..problems import shortened, width
from .text import Rows, aligned, one_line

_LONGEST_BAR = 30
_SHORTEST_BAR = 6
_LONGEST_FRACTION = 60
_HEADINGS = ("Exactly", "At least", "At most")


def as_text(results: Sequence[Answer | Spread], columns: int, bar: str) -> str:
    """Answers and bar charts for a terminal that is `columns` wide. `bar` is a bar's character."""
    spreads = [each for each in results if isinstance(each, Spread)]
    numeric = [spread for spread in spreads if not spread.named]
    parts = ["\n".join(dict.fromkeys(line for spread in spreads for line in spread.readings))]
    parts.append("\n".join(_answer(each) for each in results if isinstance(each, Answer)))
    if numeric:
        summaries = (f"{one_line(spread.formula)}: {summary(spread)}" for spread in numeric)
        parts += [_side_by_side(numeric, columns, bar), "\n".join(summaries)]
    for spread in spreads:
        if spread.named:
            parts += [_named(spread, bar), unlisted_note(spread).strip()]
    return "\n\n".join(filter(None, parts))


def as_rows(results: Sequence[Answer | Spread]) -> Rows:
    """A row for each outcome, with none grouped."""
    rows = [["Formula", "Result", *_HEADINGS]]
    for result in results:
        if isinstance(result, Answer):
            rows.append([result.formula, result.value.text, "", "", ""])
        elif result.named:
            rows += [[result.formula, c.label, c.chance.text, "", ""] for c in result.chances()]
        else:
            for number in result.odds.numbers:
                figures = [cell.text for cell in result.figures(number, number)]
                rows.append([result.formula, fraction_text(number), *figures])
    return rows


def _answer(answer: Answer) -> str:
    line = f"{one_line(answer.formula)} = {answer.value.text}"
    note = exactness(answer.value, if_too_long="--format json gives the exact fraction")
    return f"{line}  ({note})" if note else line


def exactness(value: Cell, if_too_long: str = "") -> str:
    """What lies behind a rounded figure: its fraction, its bounds or its interval."""
    if value.is_estimate:
        interval = f"; its 95% interval is {value.interval}" if value.interval else ""
        return f"an estimate by simulation{interval}"
    if value.low is not None:
        return f"{value.value:.12g}, proven to within 1e-20"
    if value.exact is None or (value.exact.denominator == 1 and not value.is_chance):
        return ""
    exact = fraction_text(value.exact)
    return if_too_long if len(exact) > _LONGEST_FRACTION else f"exactly {exact}"


def _side_by_side(spreads: Sequence[Spread], columns: int, bar: str) -> str:
    rows = outcome_rows(spreads)
    labels = aligned([["Result"], *([row.label] for row in rows)], right=[0]).splitlines()
    figures = [[spread.figures(row.low, row.high) for row in rows] for spread in spreads]
    tallest = max((cells[0].value or 0 for each in figures for cells in each), default=0)
    room = (columns - 1 - len(labels[0])) // len(spreads) - sum(len(h) + 2 for h in _HEADINGS) - 3
    length = max(_SHORTEST_BAR, min(_LONGEST_BAR, room))
    blocks = [["", *labels]]
    for spread, each in zip(spreads, figures, strict=True):
        body = [[*(c.text for c in cells), _bar(cells[0], tallest, length, bar)] for cells in each]
        lines = aligned([[*_HEADINGS, ""], *body]).splitlines()
        most = max(map(width, lines))
        title = one_line(spread.formula)
        blocks.append([title if len(spreads) == 1 else shortened(title, most), *lines])
    widths = [max(map(width, block)) for block in blocks]
    return "\n".join(
        "   ".join(t + " " * (w - width(t)) for t, w in zip(line, widths, strict=True)).rstrip()
        for line in zip(*blocks, strict=True)
    )


def _named(spread: Spread, bar: str) -> str:
    chances = list(spread.chances())
    tallest = max((each.chance.value or 0 for each in chances), default=0)
    body = [[c.label, c.chance.text, _bar(c.chance, tallest, _LONGEST_BAR, bar)] for c in chances]
    intervals = [f"{c.label} {c.chance.interval}" for c in chances if c.chance.interval]
    note = f"\n≈ marks an estimate. The 95% intervals: {', '.join(intervals)}." if intervals else ""
    return f"{one_line(spread.formula)}\n{aligned([['Result', 'Chance', ''], *body])}{note}"


def _bar(chance: Cell, tallest: float, length: int, bar: str) -> str:
    return bar * round(length * (chance.value or 0) / (tallest or 1))


def summary(spread: Spread) -> str:
    average, deviation = spread.average, spread.deviation
    figures = (
        f"average {average.text}" if average else "no average could be proven within the budget"
    )
    figures += f", spread (standard deviation) {deviation.text}" if deviation else ""
    if average and average.interval:
        figures += f". ≈ marks an estimate; the average's 95% interval is {average.interval}"
    unlisted = "" if spread.odds.has_rare_tails else unlisted_note(spread)
    return f"{figures}.{unlisted}"


def unlisted_note(spread: Spread) -> str:
    unlisted = spread.unlisted
    if unlisted.exact == 0:
        return ""
    if spread.odds.has_rare_tails:
        return f" Not listed: {unlisted.text}."
    return (
        f" Some rolls go on too long to follow, so chances are ranges. Not listed: {unlisted.text}."
    )
