"""Plots as SVG. Lines differ by dash and marker as well as colour, so they read in grey.

Text and axes use the current colour, and the series' colours show on light and dark alike.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from typing import Literal, NamedTuple

from ..problems import printable, shortened, width
from .cells import ENGLISH, localised
from .results import Table

_WIDTH, _HEIGHT = 560, 280
_LEFT, _RIGHT, _TOP = 62, 14, 12
_FONT_SIZE = 15
_LETTER_WIDTH = 8.2  # on average
_COLOURS = ("#1f7fd0", "#d55e00", "#009e73", "#c0609c", "#a87c00", "#808080")
_DASHES = ("none", "7 3", "2 3", "10 3 2 3", "4 4", "12 4")
_MARKERS = (
    "m-3.4 0a3.4 3.4 0 1 0 6.8 0a3.4 3.4 0 1 0-6.8 0",
    "m-3-3h6v6h-6z",
    "m0-4 4 7h-8z",
    "m0-4 4 4-4 4-4-4z",
    "m0 4 4-7h-8z",
    "m-1-4h2v3h3v2h-3v3h-2v-3h-3v-2h3z",
)
_HATCHES = ("", "M0 6 6 0", "M0 3h6", "M0 0 6 6", "M3 0v6", "M0 6 6 0M0 0 6 6")
_MOST_MARKERS = 45
_MOST_SERIES = 12


class Series(NamedTuple):
    name: str
    values: Sequence[float | None]


class Axes(NamedTuple):
    """`positions` are the numbers behind the `labels`, if these should not be evenly spaced."""

    labels: Sequence[str]
    x_title: str
    y_title: str
    is_percent: bool
    positions: Sequence[float] = ()


def table_plot(
    table: Table, style: Literal["line", "bar"], words: Mapping[str, str] = ENGLISH
) -> str:
    """The rows along the bottom, and a series for each column. With any chances, only those."""
    columns = list(zip(table.columns, zip(*table.cells, strict=True), strict=False))
    chances = [(name, cells) for name, cells in columns if any(each.is_chance for each in cells)]
    prefix = f"{table.column_title} " if table.kind == "grid" else ""
    series = [Series(prefix + name, [c.value for c in cells]) for name, cells in chances or columns]
    y_title = series[0].name if len(series) == 1 else ""
    axes = Axes(table.rows, table.row_title, y_title, bool(chances), table.row_values)
    return plot(table.title, axes, series, style, words)


def plot(
    title: str,
    axes: Axes,
    series: Sequence[Series],
    style: Literal["line", "bar"],
    words: Mapping[str, str] = ENGLISH,
) -> str:
    """An SVG picture of `series`. Empty if none of them has a number."""
    series = [each for each in series if any(v is not None for v in each.values)][:_MOST_SERIES]
    if not series:
        return ""
    scale = 100 if axes.is_percent else 1
    ticks = _ticks([scale * v for each in series for v in each.values if v is not None])
    xs = _x_positions(axes, style)

    def y(value: float) -> float:
        return round(_HEIGHT - (_HEIGHT - _TOP) * (value - ticks[0]) / (ticks[-1] - ticks[0]), 1)

    marks = []
    for number, each in enumerate(series):
        points = [(x, y(scale * v)) for x, v in zip(xs, each.values, strict=True) if v is not None]
        if style == "line":
            marks.append(_line(number, points))
        else:
            marks.append(_bars(number, len(series), len(xs), points, y(0)))
    legend, height = _legend(series, style)
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {height}" role="img" '
            f'aria-label="{_text(title)}" font-family="sans-serif" font-size="{_FONT_SIZE}" '
            f'fill="currentColor"><title>{_text(title)}</title>',
            *_grid(ticks, [y(tick) for tick in ticks], "%" if axes.is_percent else "", words),
            *_x_labels(axes, xs),
            f'<text transform="translate({_FONT_SIZE} {_HEIGHT // 2}) rotate(-90)" '
            f'text-anchor="middle">{_text(axes.y_title, 32)}</text>',
            *marks,
            *legend,
            "</svg>",
        ]
    )


def _text(text: str, most: int = 200) -> str:
    return escape(printable(shortened(text, most)))


def _ticks(values: Sequence[float]) -> list[float]:
    """About five round steps for the vertical axis, which cover `values` and 0."""
    low, high = min(0, *values), max(0, *values)
    rough = (high - low or 1) / 5
    unit = 10.0 ** math.floor(math.log10(rough))
    step = next(unit * times for times in (1, 2, 5, 10) if unit * times >= rough * 0.999)
    first, last = math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9)
    return [step * count for count in range(first, max(last, first + 1) + 1)]


def _x_positions(axes: Axes, style: str) -> list[float]:
    positions: Sequence[float] = range(len(axes.labels))
    if style == "line" and list(axes.positions) == sorted(set(axes.positions)):
        positions = axes.positions or positions
    room = _WIDTH - _LEFT - _RIGHT
    margin = room / len(positions) / 2
    stretch = (room - 2 * margin) / (positions[-1] - positions[0] or 1)
    return [round(_LEFT + margin + (each - positions[0]) * stretch, 1) for each in positions]


def _grid(
    ticks: Sequence[float], ys: Sequence[float], unit: str, words: Mapping[str, str]
) -> Iterator[str]:
    for tick, y in zip(ticks, ys, strict=True):
        label = _text(localised(f"{tick:g}{unit}", words))
        strength = 0.7 if tick == 0 else 0.18
        yield (
            f'<path d="M{_LEFT} {y}H{_WIDTH - _RIGHT}" stroke="currentColor" '
            f'stroke-opacity="{strength}"/>'
            f'<text x="{_LEFT - 6}" y="{y + 5:g}" text-anchor="end">{label}</text>'
        )


def _x_labels(axes: Axes, xs: Sequence[float]) -> Iterator[str]:
    widest = min(16, max(map(width, axes.labels))) * _LETTER_WIDTH + 10
    needed = widest * len(xs) / (_WIDTH - _LEFT - _RIGHT)
    every = next((n for n in (1, 2, 5, 10, 20, 25, 50, 100) if n >= needed), math.ceil(needed))
    # Where the labels count up, show the round ones.
    start = next((at for at, n in enumerate(axes.positions[:every]) if n % every == 0), 0)
    for label, x in list(zip(axes.labels, xs, strict=True))[start::every]:
        half = min(16, width(label)) * _LETTER_WIDTH / 2
        yield f'<path d="M{x} {_HEIGHT}v5" stroke="currentColor"/>'
        yield _centred(min(x, _WIDTH - half), _HEIGHT + 20, _text(label, 16))
    yield _centred((_WIDTH + _LEFT - _RIGHT) // 2, _HEIGHT + 40, _text(axes.x_title, 55))


def _centred(x: float, y: float, text: str) -> str:
    return f'<text x="{x:g}" y="{y:g}" text-anchor="middle">{text}</text>'


def _line(number: int, points: Sequence[tuple[float, float]], marked: slice = slice(None)) -> str:
    """The line and markers of the series with this `number`."""
    colour, dash = _COLOURS[number % 6], _DASHES[number % 6]
    marker = _MARKERS[(number + number // 6) % 6]
    every = math.ceil(len(points) / _MOST_MARKERS)
    path = " ".join(f"{x:g} {y:g}" for x, y in points)
    markers = "".join(f"M{x:g} {y:g}{marker}" for x, y in points[marked][::every])
    return (
        f'<path d="M{path}" fill="none" stroke="{colour}" stroke-width="{1.6 if number else 2.6}" '
        f'stroke-dasharray="{dash}" stroke-linejoin="round"/><path d="{markers}" fill="{colour}"/>'
    )


def _bars(
    number: int, count: int, slots: int, tops: Sequence[tuple[float, float]], base: float
) -> str:
    """The bars of series `number` out of `count`, which share each of the `slots` on the axis."""
    bar = (_WIDTH - _LEFT - _RIGHT) / slots * 0.8 / count
    shift = (number - count / 2) * bar
    path = "".join(f"M{x + shift:.1f} {base}V{y}h{bar:.2f}V{base}z" for x, y in tops)
    return _pattern(number) + _filled(number, path)


def _hatch(number: int) -> str:
    return _HATCHES[(number + number // 6) % 6]


def _pattern(number: int) -> str:
    """A series' bars and its key share this, since an id may be given only once."""
    if not (hatch := _hatch(number)):
        return ""
    return (
        f'<pattern id="hatch-{number}" width="6" height="6" patternUnits="userSpaceOnUse">'
        f'<path d="{hatch}" stroke="{_COLOURS[number % 6]}" stroke-width="1.6"/></pattern>'
    )


def _filled(number: int, path: str) -> str:
    colour = _COLOURS[number % 6]
    if not _hatch(number):
        return f'<path d="{path}" fill="{colour}"/>'
    return f'<path d="{path}" fill="url(#hatch-{number})" stroke="{colour}"/>'


def _legend(series: Sequence[Series], style: str) -> tuple[list[str], int]:
    """The key, in as many lines as it needs, and the height of the whole plot."""
    entries: list[str] = []
    x, y = 14, _HEIGHT + 64
    if len(series) == 1:
        return entries, y - 16
    for number, each in enumerate(series):
        room = round(min(55, width(each.name)) * _LETTER_WIDTH) + 60
        if x + room > _WIDTH and x > 14:
            x, y = 14, y + 22
        if style == "line":
            key = _line(number, [(x, y), (x + 17, y), (x + 34, y)], slice(1, 2))
        else:
            key = _filled(number, f"M{x + 10} {y - 7}h24v14h-24z")
        entries.append(f'{key}<text x="{x + 40}" y="{y + 5}">{_text(each.name, 55)}</text>')
        x += room
    return entries, y + 14
