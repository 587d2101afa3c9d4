"""The keys of a table's rows, as people type them: 7, 2-4, 12+, "1, 3" or 96-00."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import replace
from fractions import Fraction
from itertools import zip_longest

from ..dice.bounds import Number, ratio
from ..model.keyed_table import Results
from ..problems import Mistake
from .inline_mappings import has_no_colon
from .reader import Pair
from .tree import Pairs, Text, YamlNode, is_empty

_DASHES = str.maketrans("−–—‑⁄", "----/")
_NUMBER = r"([-+]?[0-9]{1,9}(?:/[1-9][0-9]{0,8}|\.[0-9]{1,9})?)"
_BETWEEN = re.compile(rf"{_NUMBER}(?: ?(?:-|\.\.|to) ?{_NUMBER})?")
_OR_MORE = re.compile(
    rf"{_NUMBER} ?(?:\+|(?:or|and) (?:more|higher|above|over|up))|(?:>=|≥) ?{_NUMBER}"
)
_OR_LESS = re.compile(
    rf"{_NUMBER} ?(?:-|(?:or|and) (?:less|fewer|lower|below|under))|(?:<=|≤|up to) ?{_NUMBER}"
)
_LISTED = re.compile(r"[,;&]\s*(?:(?:or|and)\s)?|\s(?:or|and)\s+(?=[-+−]?[0-9])", re.I)
# A key that leaves out its own number, such as "under 5" or "> 10".
_PAST = re.compile(rf"(?:(<|less than|under|below)|>|more than|over|above) ?{_NUMBER}", re.I)
_LEAST_STEP = Fraction(1, 10**12)  # finer than any key can be typed
# A number with its thousands set apart, such as "1,500". "99,100" is two results.
_GROUPED = re.compile(r"(?<![\d,.])(?!99,100\b)[1-9][0-9]{0,2}(?:[,\s][0-9]{3})+\b")
_DECIMAL_COMMA = re.compile(r"(?<![\d,.])0,(?=5\b|[0-9]{2})")
_THOUSANDS = re.compile(r"\b[1-9][0-9]{0,2},000\b")


def results_of(label: str, *, is_percentile: bool = False) -> tuple[Results, ...]:
    """The results of a row, which may list several: `1, 3-4` or `5 or 6`.

    Raises a Mistake for any other label. With `is_percentile`, "00" alone is 100.
    """
    if thousands := _THOUSANDS.search(label):
        raise Mistake(f'"{thousands[0]}" is not a result. Write {thousands[0].replace(",", "")}.')
    parts = [part for part in _LISTED.split(label) if part.strip()] or [label]
    return tuple(_results(part.strip(), is_percentile=is_percentile) for part in parts)


def lookup_results_of(label: str) -> tuple[Results, ...]:
    """A look-up's keys are amounts rather than a die's faces, so they have some more forms.

    >>> lookup_results_of("1,500-2,999"), lookup_results_of("99,100") == results_of("99-99, 100")
    ((Results(low=1500, high=2999),), True)
    >>> lookup_results_of("0,5") == results_of("1/2")
    True
    """
    plain = _GROUPED.sub(lambda number: re.sub(r"\D", "", number[0]), label)
    plain = _DECIMAL_COMMA.sub("0.", plain)
    if not (found := _PAST.fullmatch(plain.translate(_DASHES))):
        return results_of(plain)
    edge = _number(found[2])
    return (Results(None, edge - _LEAST_STEP) if found[1] else Results(edge + _LEAST_STEP, None),)


def is_results(label: str) -> bool:
    try:
        return bool(results_of(label))
    except Mistake:
        return False


def with_whole_keys(rows: YamlNode | None) -> YamlNode | None:
    """Between { and }, YAML cuts the key of `1, 2: Rain` at its comma. Join it up again."""
    if not isinstance(rows, Pairs) or not rows.is_inline:
        return rows
    pairs: list[Pair] = []
    pieces: list[Text] = []
    for (key, value), following in zip_longest(rows.pairs, rows.pairs[1:]):
        last = pairs[-1][1] if pairs else None
        may_be_text = isinstance(last, Text) and last.value[-1:].isdigit()  # as in "1,200"
        is_piece = following and is_empty(value) and has_no_colon(key) and not may_be_text
        if is_piece and _BETWEEN.fullmatch(key.value.translate(_DASHES)):
            pieces.append(key)
        else:
            whole = ", ".join(each.value for each in (*pieces, key))
            pairs.append((Text(pieces[0].place, whole) if pieces else key, value))
            pieces = []
    return replace(rows, pairs=pairs)


def _results(label: str, *, is_percentile: bool) -> Results:
    """The lowest and highest result of a row.

    >>> _results("96–00", is_percentile=True), _results("-3 or less", is_percentile=False)
    (Results(low=96, high=100), Results(low=None, high=-3))
    """
    spelt_out = re.sub(
        r"(?<!\d)[¼-¾⅐-⅞]", lambda sign: unicodedata.normalize("NFKC", sign[0]), label
    )
    plain = " ".join(spelt_out.translate(_DASHES).lower().split())
    if found := _OR_MORE.fullmatch(plain):
        return Results(_number(found[1] or found[2]), None)
    if found := _OR_LESS.fullmatch(plain):
        return Results(None, _number(found[1] or found[2]))
    if not (found := _BETWEEN.fullmatch(plain)):
        raise Mistake(f'"{label}" is not a result. Write "7", "2-4", "12+" or "3 or less".')
    last = found[2] or found[1]
    low, high = _number(found[1]), _number(last)
    if set(last) == {"0"} and (low > 0 or (is_percentile and len(last) > 1)):
        high = 10 ** len(last)  # the dice show their highest result as noughts
        low = low or high
    if low > high:
        raise Mistake(f'"{label}" runs backwards. Write "{high}-{low}".')
    return Results(low, high)


def _number(text: str) -> Number:
    return ratio(Fraction(text), 1)
