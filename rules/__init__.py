"""A rules engine for tabletop games that publishes its own rulebook, with exact odds."""

from typing import TYPE_CHECKING

from .problems import ProblemError

if TYPE_CHECKING:
    from .api import Bounds, Project, Table, load

__all__ = ["Bounds", "ProblemError", "Project", "Table", "load"]


def __getattr__(name: str) -> object:
    # Late, because every command imports this file and most need little of the rest.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from . import api

    return getattr(api, name)
