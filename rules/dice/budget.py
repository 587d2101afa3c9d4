"""The work budget, which refuses the impossible quickly, and the same way on every machine.

Work is counted in units and charged before it is done. A unit is about a tenth of a microsecond,
or ten bytes kept. There are three limits, and `--budget` multiplies them all:

- A *part* is a result that the cache can keep, such as one pool's distribution. Each part may
  take the standard budget, and so may whatever a question does outside its parts.
- A *question* is one `chance(…)` or `average(…)`, or the rest of a formula. It pays once for each
  part that it uses, even if the cache had it. So what was asked earlier never changes what is
  refused.
- A *project* may take only so much real work in all.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from dataclasses import dataclass, field
from heapq import nlargest
from typing import Protocol, TypeVar

from ..problems import Mistake, Place, Problem, shortened

STANDARD_BUDGET = 22_000_000
QUESTION_BUDGET = 3 * STANDARD_BUDGET
PROJECT_BUDGET = 25 * STANDARD_BUDGET
ENTRY_BUDGET = 1_000_000
"""What each of a project's entries adds to its budget, so that a large book is not refused."""

_TRIAL = 3 * STANDARD_BUDGET  # of a long task, before its pace is judged

_Result = TypeVar("_Result")
_Item = TypeVar("_Item")


class Origin(Protocol):
    """The part of the user's text that some work is for."""

    @property
    def text(self) -> str: ...

    @property
    def place(self) -> Place: ...


class TooMuchWork(Mistake):
    advice = "is too much work. Use fewer dice or smaller numbers, or allow more with --budget 10."

    def __init__(self) -> None:
        super().__init__(f"This {self.advice}")

    def point_at(self, origin: Origin) -> None:
        """Reword the message to quote the user's text at `origin`, and give it that place."""
        part = shortened(origin.text, 60)
        self.problems = (Problem(f'"{part}" {self.advice}', origin.place),)


class TooMuchWorkInAll(TooMuchWork):
    advice = (
        "is too much work in all. Use shorter ranges or fewer dice, or allow more with --budget 10."
    )


def blame(mistake: Mistake, origin: Origin | None) -> Mistake:
    """Point `mistake` at `origin`, unless it already has a more exact place."""
    if origin is not None and mistake.problem.place is None:
        if isinstance(mistake, TooMuchWork):
            mistake.point_at(origin)
        else:
            mistake.locate(origin.place)
    return mistake


@dataclass(slots=True, eq=False)
class Receipt:
    """What a part cost: its own units, and the receipts of the parts that it used."""

    units: int
    parts: Collection[Receipt]
    size: int  # about how many bytes its result takes
    questions: Collection[Receipt] = ()  # those asked inside it, which had budgets of their own


class Meter:
    """Counts work as if the cache had been empty at the start, so it is the same in any order."""

    def __init__(self) -> None:
        self.units = 0
        self._counted: set[Receipt] = set()

    def count(self, receipt: Receipt) -> None:
        pending = [receipt]
        while pending:
            if (each := pending.pop()) not in self._counted:
                self._counted.add(each)
                self.units += each.units
                pending += (*each.parts, *each.questions)


class Budget:
    """A project's allowance: `times` the standard limits. `spent` is its real work so far."""

    def __init__(self, times: int = 1, entries: int = 0) -> None:
        self.times = times
        self.limit = times * (PROJECT_BUDGET + entries * ENTRY_BUDGET)
        self.spent = 0
        self.recharged = 0  # the part of `spent` that other runs did
        self.has_run_out = False
        self.may_be_overcharged = False  # it might not have run out if it had done all the work
        self._meter: Meter | None = None

    def extend(self, units: int) -> None:
        """Allow the project more, for a task that grows with its size."""
        self.limit += self.times * units

    def renew(self) -> None:
        """Start the count of real work again, for a caller who asks without end."""
        self.spent = self.recharged = 0
        self.has_run_out = self.may_be_overcharged = False

    def recharge(self, units: int) -> None:
        """Count the work of an answer that another run computed.

        Several such answers may each have paid for the same parts, so this can count too much.
        """
        self._refuse_if_over(self.spent, self.recharged)
        self.spent += units
        self.recharged += units

    @contextmanager
    def metered(self) -> Iterator[Meter]:
        """A meter for the questions that are asked inside."""
        self._meter = Meter()
        try:
            yield self._meter
        finally:
            self._meter = None

    @contextmanager
    def question(self, *, is_metered: bool = True) -> Iterator[None]:
        """Count the work inside as one question."""
        self._refuse_if_over(self.spent, self.recharged)
        allowed = self.times * STANDARD_BUDGET
        account = _Account(_Question(self, self.times * QUESTION_BUDGET, set()), allowed, set())
        token = _account.set(account)
        try:
            yield
        finally:
            _account.reset(token)
            units = allowed - max(0, account.remaining)
            self.spent += units
            receipt = Receipt(units, tuple(account.parts), 0, account.questions)
            if outer := _account.get():
                if is_metered:
                    outer.questions.append(receipt)
            elif self._meter:
                self._meter.count(receipt)

    def paced(self, items: Collection[_Item]) -> Iterator[_Item]:
        """Each of `items`, unless the work on them is on course to pass the project's limit."""
        trial_ends, costs = self.spent + self.times * _TRIAL, list[int]()
        recharged_before = self.recharged
        for item in items:
            if self.spent > trial_ends and len(costs) > 2:
                to_come = _likely_cost(costs) * (len(items) - len(costs))
                doubtful = self.recharged + (to_come if self.recharged > recharged_before else 0)
                self._refuse_if_over(self.spent + to_come, doubtful)
                trial_ends = self.spent + self.times * STANDARD_BUDGET
            before = self.spent
            yield item
            costs.append(self.spent - before)

    def _refuse_if_over(self, units: int, doubtful: int) -> None:
        """Raise if `units` pass the limit. `doubtful` is how many may have been counted twice."""
        if units > self.limit:
            self.has_run_out = True
            self.may_be_overcharged = units - doubtful <= self.limit
            raise TooMuchWorkInAll


def _likely_cost(costs: list[int]) -> int:
    """What the next item is likely to cost: the average so far, or more if costs are rising.

    The two costliest are no guide, since they may have filled the cache for the rest.
    """
    average = (sum(costs) - sum(nlargest(2, costs))) // (len(costs) - 2)
    return max(average, min(costs[-3:]))


@dataclass(slots=True)
class _Question:
    budget: Budget
    remaining: int  # for its parts
    paid: set[Receipt]

    def pay(self, receipt: Receipt) -> None:
        """Pay for a part that has not been paid for, and for those that it used."""
        for part in receipt.parts:
            if part not in self.paid:
                self.pay(part)
        self.remaining -= receipt.units
        if self.remaining < 0:
            raise TooMuchWork
        self.paid.add(receipt)


@dataclass(slots=True)
class _Account:
    """What the part that is being computed may still spend, and the parts that it has used."""

    question: _Question
    remaining: int
    parts: set[Receipt]
    questions: list[Receipt] = field(default_factory=list)


_account: ContextVar[_Account | None] = ContextVar("account", default=None)


def spend(units: int, bits: int = 0) -> None:
    """Charge for `units` of work on integers of `bits` bits."""
    if account := _account.get():
        account.remaining -= units + units * bits // 1000
        if account.remaining < 0:
            raise TooMuchWork


def can_afford(units: int) -> bool:
    """Whether this much more work would be allowed."""
    account = _account.get()
    return account is None or units <= account.remaining


def work_in_parts() -> int:
    """A count that rises by what the current question pays for its parts."""
    account = _account.get()
    return -account.question.remaining if account else 0


def multiplication_cost(long: int, short: int) -> int:
    """The work of multiplying integers with this many bits, by Karatsuba's method."""
    return int(long / 30 * (short / 30) ** 0.585 / 12)


def new_question(*, is_metered: bool = True) -> AbstractContextManager[None]:
    """Count the work inside as a question of its own, within the current budget.

    Turn off `is_metered` for work that is kept outside the cache. It is done only for the first to
    ask, so counting it would make a `Meter` depend on the order of questions.
    """
    account = _account.get()
    return account.question.budget.question(is_metered=is_metered) if account else nullcontext()


def paced(items: Collection[_Item]) -> Iterable[_Item]:
    """`Budget.paced`, for the current budget."""
    account = _account.get()
    return account.question.budget.paced(items) if account else items


def run_part(
    compute: Callable[[], _Result], size_of: Callable[[_Result], int | None]
) -> tuple[_Result, Receipt | None]:
    """Call `compute` with a part's own budget, and give its result and its receipt.

    If `size_of` gives None, the result will not be kept. It then has no receipt, and its work is
    charged to the caller.
    """
    if (outer := _account.get()) is None:
        return compute(), None
    question = outer.question
    allowed = min(question.budget.times * STANDARD_BUDGET, question.remaining)
    token = _account.set(inner := _Account(question, allowed, set()))
    receipt = None
    try:
        result = compute()
        if (size := size_of(result)) is not None:
            receipt = Receipt(allowed - inner.remaining, tuple(inner.parts), size, inner.questions)
            question.budget.spent += receipt.units
    finally:
        _account.reset(token)
        if receipt is None:
            outer.remaining -= allowed - max(0, inner.remaining)
            outer.parts |= inner.parts
            outer.questions += inner.questions
    if outer.remaining < 0:
        raise TooMuchWork
    return result, receipt


def pay_for(receipt: Receipt) -> None:
    """Charge the current question for a part, unless it has paid for that part already."""
    if account := _account.get():
        account.parts.add(receipt)
        if receipt not in account.question.paid:
            account.question.pay(receipt)


@contextmanager
def portion(percent: int = 70) -> Iterator[None]:
    """Allow the work inside only part of what remains, so that some is left if it fails.

    Outside any budget, it is a part of the standard one.
    """
    outer = _account.get() or _Account(
        _Question(Budget(), QUESTION_BUDGET, set()), STANDARD_BUDGET, set()
    )
    question = outer.question
    allowed = max(0, outer.remaining) * percent // 100
    held_back = max(0, question.remaining - allowed)
    question.remaining -= held_back
    token = _account.set(inner := _Account(question, allowed, outer.parts, outer.questions))
    try:
        yield
    finally:
        _account.reset(token)
        outer.remaining -= allowed - max(0, inner.remaining)
        question.remaining = max(0, question.remaining) + held_back
