"""A recipe as JSON, for the browser to roll. It walks this as `dice.roller` walks the graph."""

from __future__ import annotations

from collections.abc import Collection
from weakref import WeakKeyDictionary

from ..dice.bounds import Bounds
from ..dice.graph import (
    Apply,
    Choose,
    Draw,
    Fail,
    Input,
    Join,
    Listed,
    Node,
    Part,
    Pick,
    Read,
    Shape,
    Term,
    Value,
    nodes_under,
)
from ..dice.rounds.graphs import Rounds
from ..dice.rounds.questions import RoundQuestion
from ..dice.rounds.source import Repeating
from ..dice.rows import RowKeys
from ..dice.tables.source import ROLL, TableSource, as_table_call, columns_reached
from ..dice.text import RichText
from .browser_pools import exported_making
from .cells import fraction_text
from .open_inputs import OpenInput
from .questions_ahead import answer_key, why_unanswered
from .recipes import Recipe
from .results import Json
from .rounds import values_reached

MOST_NODES = 2000
MOST_NODES_IN_TABLES = 50_000


# The sources of a `Draw` that the site's scripts can run.
_IN_BROWSERS = (TableSource, Repeating, RoundQuestion)

# Recipes that use the same columns of a table share one graph, so the book works on it only once.
_table_graphs: WeakKeyDictionary[TableSource, dict[frozenset[str], Json]] = WeakKeyDictionary()


def exported(recipe: Recipe, numbers: Collection[str] = ()) -> Json | None:
    """The recipe as JSON, or None if it has an `obstacle`.

    `numbers` are the inputs that say "type: number". A value is written as `{"node": position}`,
    `{"number": "7/2"}`, `{"truth": true}` or `{"text": "…"}`.
    """
    if obstacle(recipe):
        return None
    graph = _Graph(*(each.node for each in recipe.inputs), *recipe.values)
    return {
        "nodes": graph.nodes(),
        "inputs": [
            _input(each, graph) | _flags(expectsNoDice=each.node.name in numbers)
            for each in recipe.inputs
        ],
        "steps": [
            {"name": name, "label": step.label, "value": graph.value(step.value)}
            | {"extra": step.is_extra}
            | _flags(hidden=step.hidden, eachUse=step.each_use)
            for name, step in recipe.steps.items()
        ],
        "result": graph.value(recipe.result),
        "outcome": graph.value(recipe.outcome),
        **({"text": graph.value(recipe.text)} if recipe.text is not None else {}),
        **({"tables": tables} if (tables := _tables(recipe)) else {}),
        **({"resultLabel": recipe.result_label} if recipe.result_label else {}),
        **_flags(hidesResult=recipe.hides_result),
    }


def obstacle(recipe: Recipe) -> str:
    """Why the browser cannot roll this. Empty if it can."""
    own = nodes_under(*recipe.values)
    nodes = nodes_under(*values_reached(*recipe.values))
    if any(isinstance(node, Draw) and not isinstance(node.source, _IN_BROWSERS) for node in nodes):
        return 'A browser cannot run a fight or a Troll program, though "srdgen roll" can.'
    operands = (value for node in nodes for value in node.inputs)
    if any(isinstance(value, Bounds) for value in (*recipe.values, *operands)):
        return "It uses odds that are known only within bounds, and a roll needs exact numbers."
    if len(nodes) > MOST_NODES_IN_TABLES:
        return f"Its tables have over {MOST_NODES_IN_TABLES:,} rolls, which is a browser's limit."
    if len(own) > MOST_NODES:
        return f"It has over {MOST_NODES:,} dice terms and operations, which is a browser's limit."
    return why_unanswered(*recipe.values)


def _input(each: OpenInput, graph: _Graph) -> Json:
    """One input and its control. Each choice is a small recipe of its own, as it may be dice."""
    choices = []
    for text, value in each.choices.items():
        own = _Graph(value)
        is_default = value == each.default or text == each.default_text
        recipe = {"nodes": own.nodes(), "result": own.value(value)}
        choices.append({"text": text, "recipe": recipe, "isDefault": is_default})
    return {
        "name": each.node.name,
        "label": each.label,
        "kind": each.node.kind,
        "type": each.type,
        "default": graph.value(each.default),
        "defaultText": each.default_text,
        "min": graph.value(each.min),
        "max": graph.value(each.max),
        "choices": choices,
        "takesOther": each.takes_other,
    }


def _tables(recipe: Recipe) -> Json:
    """The graph of each table that the recipe can reach, by the table's id."""
    tables: Json = {}
    for table, used in columns_reached(*values_reached(*recipe.values)).items():
        # With its roll, it is the same for more of its callers. In order, it is the same whichever
        # of them came first, which a cached answer may change.
        columns = {ROLL: table.key} | {name: used[name] for name in sorted(used)}
        known, names = _table_graphs.setdefault(table, {}), frozenset(columns)
        if names not in known:
            graph = _Graph(*columns.values())
            known[names] = {
                "nodes": graph.nodes(),
                "key": graph.value(table.key),
                "columns": {name: graph.value(column) for name, column in columns.items()},
            }
        tables[table.name] = known[names]
    return tables


def _rounds(rounds: Rounds) -> Json:
    graph = _Graph(*rounds.values)
    steps, state = (
        [
            {"name": name, "label": label, "value": graph.value(value)} | _flags(extra=is_extra)
            for name, label, value, is_extra in shown
        ]
        for shown in (rounds.shown_steps, rounds.shown_state)
    )
    return {
        "name": rounds.name,
        "nodes": graph.nodes(),
        "carried": [node.name for node in rounds.carried],
        "variables": [
            {"name": name, "start": graph.value(each.start), "next": graph.value(each.next)}
            for name, each in rounds.variables.items()
        ],
        "until": graph.value(rounds.until),
        "steps": steps,
        "state": state,
    }


def _keys(keys: RowKeys) -> Json:
    """How `Pick` finds a row. Empty if the keys are just 1, 2, 3 and so on. An open end is null."""
    if keys.is_numbered:
        return {}
    ranges = [
        [*(None if isinstance(end, float) else str(end) for end in (low, high)), position]
        for low, high, position in keys.ranges
    ]
    return {"ranges": ranges, "texts": list(map(list, keys.texts.items()))}


def _flags(**flags: bool) -> Json:
    """Those that are true. A bestiary's page holds thousands of recipes, so they are kept short."""
    return {name: True for name, is_set in flags.items() if is_set}


class _Graph:
    """The nodes under some values, each known by its position."""

    def __init__(self, *values: Value) -> None:
        self._positions = {node: at for at, node in enumerate(nodes_under(*values))}

    def nodes(self) -> list[Json]:
        return [
            self._action(node) | {"kind": node.kind, "inputs": list(map(self.value, node.inputs))}
            for node in self._positions
        ]

    def value(self, value: Value | None) -> Json | None:
        match value:
            case Node():
                return {"node": self._positions[value]}
            case bool():
                return {"truth": value}
            case RichText() if value.markdown != value or "\n" in value:
                return {"text": str(value), "markdown": value.markdown}
            case str():
                return {"text": value}
            case Bounds() | None:
                return None
        return {"number": fraction_text(value)}

    def _action(self, node: Node) -> Json:
        """What the browser must do for a node: "do" names it, and the other keys are details."""
        match node:
            case Apply():
                return {"do": "apply", "operation": node.operation}
            case Listed():
                return {"do": "listed", "labels": {str(k): v for k, v in node.labels.items()}}
            case Term(shape=shape):
                text = node.label or (node.origin.text if node.origin else "")
                if isinstance(shape, Shape):
                    return {"do": "throw", "text": text, **shape._asdict()}
                making = exported_making(shape, self._positions)
                return {"do": "make", "text": text, "pools": list(shape.pools), **making}
            case Read():
                terms = [self._positions[term] for term in node.terms]
                return {"do": "read", "feature": node.feature, "terms": terms}
            case Pick():
                return {"do": "pick", **_keys(node.keys)}
            case Join(template=template):
                marked_up = template.markdowns != template.readings
                markdowns = {"markdowns": list(template.markdowns)} if marked_up else {}
                return {"do": "join", "around": list(template.readings), **markdowns}
            case Draw(source=TableSource() as table):
                return {"do": "draw", "source": "table", "table": table.name}
            case Draw(source=Repeating(rounds=rounds)):
                return {"do": "draw", "source": "rounds", "rounds": _rounds(rounds)}
            case Draw(source=RoundQuestion(answers=answers)):
                known = {answer_key(key): self.value(each) for key, each in answers.items()}
                return {"do": "draw", "source": "question", "answers": known}
            case Part():
                call = as_table_call(node)
                return {
                    "do": "part",
                    "name": call.table.column_of(node.name) if call else node.name,
                }
            case Input():
                return {"do": "input", "name": node.name}
            case Fail():
                return {"do": "fail", "message": node.mistake.problem.message}
        assert isinstance(node, Choose)
        return {"do": "choose"}
