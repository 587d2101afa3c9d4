"""Which entries are new to the project, and a name of its own for each."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from itertools import count

from ..model.collection import Collection
from ..model.names import folded
from .drafts import Draft
from .report import Report
from .vocabulary import short_form

# The stats that can tell two entries of one name apart, the best first, each with its wording.
_DISTINGUISHING = {
    "variant": "{}",
    "form": "{}",
    "age": "{}",
    "hd": "{} HD",
    "level": "level {}",
    "tier": "tier {}",
    "cr": "CR {}",
    "size": "{}",
    "source": "{}",
    "type": "{}",
    "hp": "{} HP",
}
_LONGEST = 24


def new_entries(drafts: list[Draft], collection: Collection, report: Report) -> list[Draft]:
    """The drafts that the collection lacks. A name that is taken gets a number."""
    existing = {folded(entry.name): entry for entry in collection}
    _tell_apart(drafts, collection, report)
    own_names = {folded(draft.name) for draft in drafts}
    tried: Counter[str] = Counter()
    taken: set[str] = set()
    unknown = []
    for draft in drafts:
        name = folded(draft.name)
        if name in existing and name not in taken and draft.matches(existing[name], collection):
            taken.add(name)
        else:
            unknown.append(draft)
    new = []
    for draft in unknown:
        typed = draft.name
        for number in count(tried[folded(typed)] + 1):
            draft.name = typed if number == 1 else f"{typed} ({number})"
            name = folded(draft.name)
            if name in taken or (number > 1 and name in own_names):
                continue
            if name not in existing or draft.matches(existing[name], collection):
                break
        tried[folded(typed)] = number
        taken.add(name)
        if name in existing:
            continue
        new.append(draft)
        if number > 1:
            where = "the project" if folded(typed) in existing else "this source"
            message = f'"{typed}" is in {where} already, so this is "{draft.name}".'
            report.warn(message, draft.place, ("taken", where))
    return new


def _tell_apart(drafts: list[Draft], collection: Collection, report: Report) -> None:
    """Where one name has several entries, put what differs after it: "Hydra (6 HD)"."""
    by_name = defaultdict(list)
    for draft in drafts:
        by_name[folded(draft.name)].append(draft)
    for name, (first, *others) in by_name.items():
        if not others or collection.find(f"{name} (2)"):  # they are numbered here already
            continue
        if (known := collection.find(name)) and not first.matches(known, collection):
            continue  # the name is some other entry's, so all of these are newcomers
        facts = [_facts(draft, collection) for draft in (first, *others)]
        for key, form in _DISTINGUISHING.items():
            values = [each.get(key, "") for each in facts]
            if all(values) and len(set(map(folded, values))) == len(values):
                for draft, value in zip(others, values[1:], strict=True):
                    typed, draft.name = draft.name, f"{draft.name} ({form.format(value)})"
                    message = f'"{typed}" is in this source already, so this is "{draft.name}".'
                    if not collection.find(draft.name):
                        report.warn(message, draft.place, ("taken", "this source"))
                break


def _facts(draft: Draft, collection: Collection) -> dict[str, str]:
    labelled = {collection.fields[name].label: value for name, value in draft.values.items()}
    facts = {
        short_form(label): re.sub(r"\([^()]*\)|\*", "", text).strip()
        for label, text in (draft.notes | draft.values | labelled).items()
        if isinstance(text, str)
    }
    return {key: text for key, text in facts.items() if len(text) <= _LONGEST and "\n" not in text}
