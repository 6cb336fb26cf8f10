"""Putting a line's layout on its edges, as the constraints that the search keeps."""

from bisect import bisect_left, bisect_right
from itertools import pairwise
from typing import TypeAlias

from giati.base.kernel import Array, Records
from giati.base.ragged import Ragged
from giati.decoding.layout import Layout
from giati.model.transducer import (
    ADDS_SENTENCE_END,
    ENDS_SENTENCE,
    GLUES_COPY,
    ONLY_COPIES,
    REWRITES_HOUR,
    WRITES,
)
from giati.text.vocabulary import NAME, NUMBER, Role

ZoneRow: TypeAlias = tuple[int, int, int, int, bool, bool]


def require_traits(lattices: Ragged, roles: Array, forbidden: int) -> None:
    """Set what each token asks by itself, and keep each line's closing mark for last."""
    edges, lasts = lattices.values, lattices.offsets[1:][lattices.lengths > 0] - 1
    is_unknown_mark = (edges["word"] == NAME) & (roles & (Role.MARK | Role.PAIRED) > 0)
    edges["required"] = ONLY_COPIES * is_unknown_mark
    edges["forbidden"] = forbidden | GLUES_COPY * (roles & Role.APART > 0)
    edges["forbidden"][(edges["word"] == NUMBER) & (roles & Role.HOUR == 0)] |= REWRITES_HOUR
    edges["is_final"][lasts] = roles[lasts] & Role.TERMINAL


def constrain_order(layout: Layout, edges: Records, zones: list[ZoneRow]) -> None:
    """Set a line's walls and the order of its placeholders, and add its zones to `zones`."""
    for start, end in pairwise([0, *layout.ends]):
        if len(layout.ends) > 1:
            edges["wall"][start:end] = start
            edges["forbidden"][start:end] |= ADDS_SENTENCE_END
        if layout.tokens[end - 1].role & Role.TERMINAL:
            edges["is_final"][end - 1] = True
            edges["required"][end - 1] |= ENDS_SENTENCE * (end < len(edges))
    for earlier, later in pairwise(layout.ordered):
        edges["after"][later] = earlier + 1

    for start, end, is_marked, _ in layout.zones:
        first = bisect_left(layout.ordered, start)
        has_ordered = first < len(layout.ordered) and layout.ordered[first] < end
        after = edges["after"][layout.ordered[first]] if has_ordered else 0
        has_wall = layout.ends[bisect_right(layout.ends, start)] < end or edges["is_final"][end - 1]
        zones.append((start, end, edges["zone"][start], after, is_marked, has_wall))
        edges["required"][max(end - 1 - is_marked, start)] |= WRITES  # so that it is never empty
        edges["zone"][start:end] = len(zones) - 1
