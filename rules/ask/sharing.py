"""Answers that are kept for as long as everything that they rest on stays the same.

That lets entries which are alike share one table, and lets a later build skip what an edit did not
touch. An answer's dependencies are recorded while it is computed: see `formula.dependencies`.

An answer that drew a warning is shared, but is not kept for later. Its message rests on more than
it does, such as the line that it is on and the names that could have been meant.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable
from functools import cached_property
from typing import Any, Generic, TypeVar

from ..cache.codec import digest
from ..cache.store import Store
from ..dice.budget import Budget
from ..formula.dependencies import SUBJECT, Dependency, FieldRead, Warned
from ..model.collection import Entry
from ..model.game import Game
from .facts import Facts, essence, field_as_read, listing
from .kept import Kept, KeptAnswers

_Answer = TypeVar("_Answer")
_Fields = tuple[str, ...]
_Values = tuple[str, ...]
_Recording = Callable[[Callable[[], Any]], tuple[Any, set[Dependency]]]


class SharedAnswers:
    """Every shared answer about one game. They all rest on the `settings` too.

    `recorded` computes an answer, and gives it with all that it rests on.
    """

    def __init__(
        self, game: Game, recorded: _Recording, budget: Budget, store: Store, settings: object
    ) -> None:
        self.recorded, self.budget, self._settings = recorded, budget, settings
        self.facts = Facts(game)
        self.kept = KeptAnswers(store)
        self.may_reuse = True  # answers that were kept from an earlier version of the game
        self.is_computing = False
        self._questions: dict[Hashable, Shared[Any]] = {}

    def to(self, question: Hashable, kind: type[_Answer]) -> Shared[_Answer]:
        """The shared answers to `question`, which are of the type `kind`.

        `question` must say all that its answers rest on, besides what formulas read. An answer must
        have no place in it, since it may be used after its lines have moved.
        """
        if (shared := self._questions.get((kind.__name__, question))) is None:
            key = digest(self._settings_key, kind.__name__, essence(question))
            shared = self._questions[kind.__name__, question] = Shared(self, key, kind)
        return shared

    @cached_property
    def _settings_key(self) -> str:
        return digest(self._settings)


class Shared(Generic[_Answer]):
    """The answers to one question, which may be about any entry: its subject."""

    def __init__(self, all_answers: SharedAnswers, key: str, kind: type[_Answer]) -> None:
        self._all, self._key, self._kind = all_answers, key, kind
        # By the subject's fields that were read, and then by their values.
        self._known: dict[_Fields, dict[_Values, _Answer]] = {}

    def get(
        self,
        subject: Entry | None,
        compute: Callable[[], _Answer],
        is_shared: Callable[[_Answer], bool] = lambda answer: True,
    ) -> _Answer:
        """The answer for `subject`: that of an entry which is alike, a kept one, or a new one.

        Entries are alike if they agree in the fields that `compute` read. A new answer is
        remembered only if it passes `is_shared`.
        """
        if self._all.is_computing:  # it is part of another answer, which must see what it reads
            return compute()
        for fields, answers in self._known.items():
            if (values := _values(subject, fields)) in answers:
                return answers[values]
        for fields in self._kept_fields() if subject else [()]:
            if kept := self._reused(subject, fields):
                self._known.setdefault(fields, {})[_values(subject, fields)] = kept.answer
                return kept.answer
        return self._computed(subject, compute, is_shared)

    def _reused(self, subject: Entry | None, fields: _Fields) -> Kept[_Answer] | None:
        """An answer from an earlier version of the game, if it still holds. It is paid for."""
        shared = self._all
        kept = shared.may_reuse and shared.kept.get(self._key_of(subject, fields), self._kind)
        if not kept or shared.facts.of(kept.dependencies) != kept.facts:
            return None
        shared.budget.recharge(kept.work)
        return kept

    def _computed(
        self,
        subject: Entry | None,
        compute: Callable[[], _Answer],
        is_shared: Callable[[_Answer], bool],
    ) -> _Answer:
        shared, spent_before = self._all, self._all.budget.spent
        shared.is_computing = True
        answer: _Answer
        try:
            answer, read = shared.recorded(compute)
        finally:
            shared.is_computing = False
        if not is_shared(answer):
            return answer
        own = {each for each in read if type(each) is FieldRead and each.slug == SUBJECT}
        fields = tuple(sorted(each.field for each in own))
        self._known.setdefault(fields, {})[_values(subject, fields)] = answer
        if not shared.budget.has_run_out and Warned not in map(type, read):
            listed, work = listing(read - own), shared.budget.spent - spent_before
            kept = Kept(answer, listed, shared.facts.of(listed), work)
            shared.kept.put(self._key_of(subject, fields), self._kind, kept)
            if subject and fields not in (others := self._kept_fields()):
                shared.kept.put(digest(self._key), list, Kept([fields, *others]))
        return answer

    def _kept_fields(self) -> list[_Fields]:
        """Each set of a subject's fields that a kept answer has read."""
        found = self._all.kept.get(digest(self._key), list)
        return found.answer if found else []

    def _key_of(self, subject: Entry | None, fields: _Fields) -> str:
        if subject is None:
            return self._key
        return digest(self._key, self._all.facts.fields, fields, _values(subject, fields))


def _values(subject: Entry | None, fields: _Fields) -> _Values:
    return tuple([field_as_read(subject, each) for each in fields]) if subject else ()
