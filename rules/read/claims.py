"""The `claims` section."""

from __future__ import annotations

from ..model.game import Claim
from . import keys
from .reader import Reader
from .tree import Pairs, Text, YamlNode


def read_claims(reader: Reader, sections: list[YamlNode]) -> tuple[Claim, ...]:
    claims, ids = [], []
    for node in (item for section in sections for item in reader.items(section, "the claims")):
        if not isinstance(node, Pairs):
            reader.error('A claim has two parts, "says:" and "holds:".', node.place)
            continue
        claim = reader.record(reader.pairs(node, "a claim"), keys.CLAIM, "this claim", node.place)
        if not claim.get("says"):
            claim.missing("says")
        if name := claim.text("id"):
            ids.append((Text(claim.nodes["id"].place, name), node))
        says, holds = claim.text("says"), claim.formula("holds")
        place = claim.nodes.get("says", node).place
        claims.append(Claim(says, holds, place, name, claim.text("group"), claim.label("exactly")))
    reader.distinct(ids, "the ids of claims")
    return tuple(claims)
