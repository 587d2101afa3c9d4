"""Stats that are written in prose, read by their labels.

| Form                      | Example                                             |
|---------------------------|-----------------------------------------------------|
| A run, number first       | `6 HP, 1 Armor, 12 STR, bite (d8)`                  |
| A run, label first        | `AC 14, HD 3+1`                                     |
| Marked labels             | `**Armor Class** 15 (natural armor)`, `Range: 30'`  |
| A table of one entry      | `STR` and `DEX` over their values, or beside them   |
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from ...book.lines import FENCE, fence_end, is_table
from ..vocabulary import STAT_LABELS, plain
from .gaps import is_spacing, without_lines
from .stat_tables import stats_in_table
from .tables import cells_of, table_end

ATTACKS, SPECIAL = "Attacks", "Special"
"""The labels for the parts of a run that have none."""

KIND = "Kind"
"""The label for a line such as "*Large fey, evil*", just above the stats."""

_LONGEST_LINE = 600
_SHORT_VALUE = 80
_PART_OF_A_RUN = 6  # A line with more stats than this is taken to be the whole stat block.

_NUMBER = r"[-+−]?(?:\d|d\d|[½¼])[\w+\-−–/*½'’%.]*"
_WORD = r"[^\W\d_][\w']{0,19}"
_NUMBER_FIRST = re.compile(rf"({_NUMBER}) ?(?<=[\d *½])({_WORD}(?: {_WORD})?)( ?\(.*\))?")
_LABEL_FIRST = re.compile(rf"({_WORD}(?: {_WORD})?):? ({_NUMBER}.*)")
_LEAD = re.compile(r"\s*(?:> ?)*(?:[-*+] +)?")
_END = re.compile(r"(?:<br ?/?>|\\)$")
_BOLD_LABEL = re.compile(r"(?<![*\w])(\*\*|__)([^\W\d_][^*_\n]{0,29}?)(?::\1|\1:?)(?![*\w])")
_COLON_LABEL = re.compile(r"([^\W\d_][\w .'/%]{0,29}?)::?\s+(\S.*)")
_PART = re.compile(r"(?:\([^()]*\)|\[[^\[\]]*\]|(?<=\d),(?=\d{3}\b)|[^,;|•·])+")
_DICE = re.compile(r"(?<![a-z])\d*d\d", re.I)
_KIND = re.compile(
    r"([*_])(?!Source\b)([^*_]{2,80}(?<![.!?]))\1"
    r"|((?:Tiny|Small|Medium|Large|Huge|Gargantuan) [^.!?]{3,60}, [^.!?]{3,30})"
)
_LINK_OR_CODE = re.compile(r"\[([^\[\]]+)\]\([^()]*\)|`([^`]+)`")


@dataclass(frozen=True)
class Stat:
    """A label and its value. A run is a line of several, as in "AC 14, HD 3+1"."""

    label: str
    value: str
    number_first: bool = False
    is_in_a_run: bool = False


class Labels:
    """The labels that count: the game's `own`, the usual ones, and those a source keeps using."""

    def __init__(self, own: Iterable[str], learnt: Iterable[str] = ()) -> None:
        self._own = tuple(own)
        self._sure = {plain(label) for label in (*self._own, *learnt)}
        spellings = sorted({*STAT_LABELS, *self._own, *learnt}, key=lambda x: (-len(x), x))
        self._known = set(map(plain, spellings))
        either = "|".join(map(re.escape, spellings))
        self._opening = re.compile(rf"({either})(?:\.?:\s*|\.?\s+|(?=[-+]?\d))(\S.*)", re.I)
        self._next = re.compile(rf"(?<=[\d)\]'’*.]) +(?=(?:{either}):? [-+]?d?\d)", re.I)

    def __contains__(self, label: object) -> bool:
        return plain(str(label)) in self._known

    def learn(self, texts: Sequence[str]) -> Labels:
        """These labels, and any that stands by a short value in at least half of `texts`."""
        seen = Counter(label for text in texts for label in dict.fromkeys(_candidates(text)))
        least = max(2, len(texts) / 2)
        return Labels(self._own, [label for label, count in seen.items() if count >= least])

    def are_in(self, text: str) -> bool:
        """Whether `text` has at least two stats."""
        return len(self.read(text)[0]) > 1

    def read(self, text: str, *, with_kind: bool = False) -> tuple[list[Stat], str]:
        """The stats in `text`, and the text without their lines.

        >>> stats, rest = Labels([]).read("6 HP, 12 STR, bite (d8)\\n\\nIt has 2 HP to spare.")
        >>> [(stat.label, stat.value) for stat in stats], rest
        ([('HP', '6'), ('STR', '12'), ('Attacks', 'bite (d8)')], 'It has 2 HP to spare.')
        """
        lines = text.split("\n")
        unquoted = [line.lstrip("> ") for line in lines]
        stats: dict[str, Stat] = {}
        taken: set[int] = set()
        at, follows_a_whole_run = 0, False
        while at < len(lines):
            end, found = at + 1, list[Stat]()
            if FENCE.match(lines[at]):
                end = fence_end(lines, at) or len(lines)
            elif is_table(unquoted, at):
                end = table_end(unquoted, at)
                rows = [cells_of(line) for line in unquoted[at:end]]
                found = [Stat(*pair) for pair in stats_in_table(rows, self)]
            elif line := _bare(lines[at]):
                goes_on = bool(taken & {at - 1, at - 2}) and not follows_a_whole_run
                found = self._marked(line, goes_on=goes_on) or self._run(line)
                found = [replace(stat, is_in_a_run=len(found) > 1) for stat in found]
            # A label that comes again is some other creature's, such as its leader's.
            new = {plain(stat.label): stat for stat in found if plain(stat.label) not in stats}
            if found and len(new) == len(found):
                stats |= {label: _as_a_number(stat) for label, stat in new.items()}
                follows_a_whole_run = end == at + 1 and len(found) > _PART_OF_A_RUN
                taken.update(range(at, end))
            at = end
        if not taken:
            return [], text
        above = next((n for n in reversed(range(min(taken))) if not is_spacing(lines[n])), None)
        may_have_kind = with_kind and plain(KIND) not in stats
        if may_have_kind and above is not None and (kind := _KIND.fullmatch(_bare(lines[above]))):
            stats = {plain(KIND): Stat(KIND, kind[2] or kind[3]), **stats}
            taken.add(above)
        return list(stats.values()), without_lines(lines, taken)

    def _marked(self, line: str, *, goes_on: bool) -> list[Stat]:
        """The stats whose labels are in bold or end in a colon.

        If the line `goes_on` from stats just above it, an unknown label is likely a stat too.
        """
        stats = _marked_pairs(line)
        if len(stats) == 1 and len(self._run(line)) > 1 and _is_a_run(stats[0].value, self):
            return []
        known = [stat.label in self for stat in stats]
        if any(known) and not (known[0] and _is_prose(stats[0].value) and not goes_on):
            return stats
        is_sure = any(plain(stat.label) in self._sure for stat in stats)
        is_likely = goes_on and line.startswith(("**", "__"))
        return stats if is_sure or (is_likely and all(_is_short(s.value) for s in stats)) else []

    def _run(self, line: str) -> list[Stat]:
        """The stats of a line such as "6 HP, 12 STR, bite (d8)"."""
        line = re.sub(r"^([*_])([^*_]+)\1$", r"\2", _BOLD_LABEL.sub(r"\2", line))
        line = re.sub(r"(?<!\w)\*\*(\S[^*]*)\*\*", r"\1", line)
        if re.search(r"[a-z)]{3}\. [A-Z][a-z]+ [a-z]", line):  # it goes on in sentences
            return []
        parts = [part.strip() for part in _PART.findall(line.removesuffix("."))]
        if parts and not self._number_first(parts[0]):
            parts = [piece for part in parts for piece in self._pieces(part)]
        stats: list[Stat] = []
        unlabelled: dict[str, list[str]] = {}
        for part in filter(None, parts):
            if stat := self.labelled(part) or (len(stats) > 1 and _in_capitals(part)):
                stats.append(stat)
            elif not stats:
                return []
            elif not stats[-1].number_first and not re.fullmatch(_NUMBER, stats[-1].value):
                last = stats.pop()  # as in "Att 2 claws (1d4), 1 bite (1d8)"
                stats.append(Stat(last.label, f"{last.value}, {part}"))
            else:
                unlabelled.setdefault(ATTACKS if _DICE.search(part) else SPECIAL, []).append(part)
        numbers = [stat for stat in stats if re.match(_NUMBER, stat.value)]
        is_alone = len(parts) == 1 and numbers and re.fullmatch(_NUMBER, numbers[0].value)
        if len(numbers) < 2 and not (is_alone and plain(numbers[0].label) in self._sure):
            return []
        return stats + [Stat(label, ", ".join(texts)) for label, texts in unlabelled.items()]

    def _pieces(self, part: str) -> list[str]:
        """`part`, cut where a label follows a value with no comma between them."""
        cuts = [
            found
            for found in self._next.finditer(part)
            if part.count("(", 0, found.start()) == part.count(")", 0, found.start())
        ]
        starts, ends = [0, *(cut.end() for cut in cuts)], [*(cut.start() for cut in cuts), None]
        return [part[start:end] for start, end in zip(starts, ends, strict=True)]

    def labelled(self, part: str) -> Stat | None:
        if stat := self._number_first(part):
            return stat
        found = self._opening.fullmatch(part)
        if found and (found[1][0].isupper() or re.match(_NUMBER, found[2])):
            return Stat(found[1], found[2])
        return None

    def _number_first(self, part: str) -> Stat | None:
        found = _NUMBER_FIRST.fullmatch(part)
        if found and found[2] in self:
            return Stat(found[2], found[1] + (found[3] or ""), number_first=True)
        return None


def _as_a_number(stat: Stat) -> Stat:
    """The remark after a number loses its links and code marks, so that it is read as a roll."""
    if not re.match(rf"{_NUMBER} \(", stat.value):
        return stat
    return replace(stat, value=_LINK_OR_CODE.sub(r"\1\2", stat.value))


def _is_a_run(value: str, labels: Labels) -> bool:
    """Whether labelled parts follow the first, as in "AC: 14, HD: 3" but not "Saves: Con +6"."""
    first, *others = (part.strip() for part in _PART.findall(value) or [""])
    return not labels.labelled(first) and (not others or any(map(labels.labelled, others)))


def _candidates(text: str) -> Iterable[str]:
    for line in filter(None, map(_bare, text.split("\n"))):
        yield from (stat.label for stat in _marked_pairs(line) if _is_short(stat.value))
        parts = [part.strip() for part in _PART.findall(line.removesuffix("."))]
        labels = [found[2] for part in parts if (found := _NUMBER_FIRST.fullmatch(part))]
        labels += [found[1] for part in parts if (found := _LABEL_FIRST.fullmatch(part))]
        if len(labels) > 1 and 2 * len(labels) > len(parts):
            yield from (label for label in labels if label[0].isupper())


def _marked_pairs(line: str) -> list[Stat]:
    if _BOLD_LABEL.match(line):
        _, *pieces = _BOLD_LABEL.split(line)
        values = [value.strip(" \t,;|•·") for value in pieces[2::3]]
        pairs = list(zip(pieces[1::3], values, strict=True))
        is_whole = all(value and not label.endswith(".") for label, value in pairs)
        return [Stat(label.strip(), value) for label, value in pairs] if is_whole else []
    found = _COLON_LABEL.fullmatch(line)
    return [Stat(found[1].strip(), found[2])] if found else []


def _in_capitals(part: str) -> Stat | None:
    """A stat whose label is new, but is written as the short labels of a stat line are."""
    if (found := _NUMBER_FIRST.fullmatch(part)) and found[2].isupper():
        return Stat(found[2], found[1] + (found[3] or ""), number_first=True)
    found = _LABEL_FIRST.fullmatch(part)
    return Stat(found[1], found[2]) if found and found[1].isupper() else None


def _bare(line: str) -> str:
    """`line` without the marks of a list, a quotation or a line break."""
    if len(line) > _LONGEST_LINE or not (lead := _LEAD.match(line)):
        return ""
    return " ".join(_END.sub("", line[lead.end() :].rstrip()).split())


def _is_short(value: str) -> bool:
    return len(value) <= _SHORT_VALUE and not _is_prose(value)


def _is_prose(value: str) -> bool:
    return bool(re.search(r"[a-z]{3}[.!?]$", value)) and value.count(" ") > 1
