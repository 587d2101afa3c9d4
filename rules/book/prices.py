"""Prices in several coins, put in the order of their worth."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from ..ask.entries import StatLine

COINS = {"cp": 1, "sp": 10, "ep": 50, "gp": 100, "pp": 1000}
"""What each is usually worth, in coppers."""

_PRICE = re.compile(rf"(\d{{1,3}}(?:,\d{{3}})+|\d+(?:\.\d\d?)?) ?({'|'.join(COINS)})\b", re.I)


def is_price(text: str) -> bool:
    return bool(_PRICE.match(text))


def by_worth(column: Sequence[StatLine | None]) -> list[StatLine | None]:
    """`column` with each price's `number` in one unit, so that "5 sp" sorts before "1 gp".

    The unit is gold, unless only one coin is used. A column that is not mostly prices is unchanged.
    """
    prices = [_PRICE.match(stat.text) if stat else None for stat in column]
    if 2 * sum(map(bool, prices)) <= sum(map(bool, column)):
        return list(column)
    coins = {price[2].lower() for price in prices if price}
    unit = COINS[coins.pop() if len(coins) == 1 else "gp"]
    return [
        replace(stat, number=_coppers(price) / unit) if stat and price else stat
        for stat, price in zip(column, prices, strict=True)
    ]


def _coppers(price: re.Match[str]) -> float:
    return float(price[1].replace(",", "")) * COINS[price[2].lower()]
