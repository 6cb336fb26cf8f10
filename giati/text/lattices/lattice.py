"""Word lattices: a recogniser's alternatives, in the one shape that the search takes."""

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import islice, pairwise
from typing import NamedTuple

from giati.base.errors import InputError
from giati.text.lattices.scores import checked_score

EPSILON = ""
# What other programs write for it.
EPSILON_NAMES = frozenset({"<eps>", "<epsilon>", "*EPS*"})
MAX_EDGES = 500_000

# The best score of each word that leaves a node, by where it leads. `None` is the final node.
_Exits = dict[tuple[int | None, str], float]


class Edge(NamedTuple):
    """`score` is a natural log; higher is better."""

    start: int
    end: int
    word: str
    score: float


@dataclass(frozen=True)
class Lattice:
    """Edges run forward, are sorted by start and hold no epsilon. There may be none.

    Every node lies on a path from node 0 to the one final node, which is the highest.
    """

    edges: tuple[Edge, ...]

    def __post_init__(self) -> None:
        starts, ends = [e.start for e in self.edges], {e.end for e in self.edges}
        if not (
            all(e.start < e.end and e.word and math.isfinite(e.score) for e in self.edges)
            and all(before <= after for before, after in pairwise(starts))
            and set(starts) == {end - 1 for end in ends} == set(range(len(ends)))
        ):
            raise InputError("these edges are not in a lattice's form; use Lattice.of")

    @classmethod
    def of(cls, edges: Iterable[Edge], start: int, finals: Mapping[int, float]) -> "Lattice":
        """The sentences of any acyclic graph, each with its best score.

        `finals` gives the score of stopping at a node. A score of minus infinity forbids.
        The path without words is left out; if it beats all others, the lattice is empty.
        """
        edges = list(islice(edges, MAX_EDGES + 1))
        if len(edges) > MAX_EDGES:
            raise InputError(f"the lattice has more than the limit of {MAX_EDGES:,} edges")
        for score in (*(edge.score for edge in edges), *finals.values()):
            checked_score(score)
        leaving = defaultdict(list)
        for edge in edges:
            leaving[edge.start].append(edge)
        order = _topological_order({start, *finals, *leaving}, leaving)
        exits, stops = _remove_epsilons(order, leaving, finals)
        lattice = cls(_renumber(order, exits, start))
        silent = stops[start] > -math.inf and stops[start] > lattice.best_path()[1]
        return cls(()) if silent else lattice

    def best_path(self) -> tuple[list[str], float]:
        """The recogniser's own choice of words, and its score."""
        best: dict[int, tuple[float, Edge]] = {}
        for edge in self.edges:
            score = edge.score + (best[edge.start][0] if edge.start else 0.0)
            if edge.end not in best or score > best[edge.end][0]:
                best[edge.end] = score, edge
        words, node = [], len(best)
        while node:
            node, _, word, _ = best[node][1]
            words.append(word)
        return words[::-1], best[len(best)][0] if best else 0.0


def _topological_order(nodes: set[int], leaving: Mapping[int, list[Edge]]) -> list[int]:
    """The lowest free node goes first, so an order that the graph already has is kept."""
    waiting = Counter(edge.end for edges in leaving.values() for edge in edges)
    free, order = sorted(nodes - waiting.keys()), []
    while free:
        order.append(heapq.heappop(free))
        for edge in leaving.get(order[-1], ()):
            waiting[edge.end] -= 1
            if not waiting[edge.end]:
                heapq.heappush(free, edge.end)
    if waiting.total():
        raise InputError("the lattice has a cycle")
    return order


def _remove_epsilons(
    order: list[int], leaving: Mapping[int, list[Edge]], finals: Mapping[int, float]
) -> tuple[dict[int, _Exits], dict[int, float]]:
    """Each node's exits that can reach the end, and its score for ending with no more words."""
    exits: dict[int, _Exits] = {}
    stops: dict[int, float] = {}
    inherited = 0
    for node in reversed(order):
        own = exits[node] = {}
        stops[node] = finals.get(node, -math.inf)
        for _, end, word, score in leaving.get(node, ()):
            if word == EPSILON:
                stops[node] = max(stops[node], score + stops[end])
                onward = exits[end]
                if (inherited := inherited + len(onward)) > MAX_EDGES:
                    raise InputError(
                        f"without epsilons, the lattice is past the limit of {MAX_EDGES:,} edges"
                    )
            else:
                onward = {(end, word): 0.0 if exits[end] else -math.inf, (None, word): stops[end]}
            for way, rest in onward.items():
                if score + rest > own.get(way, -math.inf):
                    own[way] = score + rest
    return exits, stops


def _renumber(order: list[int], exits: dict[int, _Exits], start: int) -> tuple[Edge, ...]:
    """The edges of the nodes that `start` reaches, numbered from 0 without gaps."""
    reached: set[int | None] = {start}
    for node in order:
        if node in reached:
            reached.update(end for end, _ in exits[node])
    kept = [node for node in order if node in reached]
    numbers = {node: number for number, node in enumerate([*kept, None])}
    return tuple(
        Edge(numbers[node], numbers[end], word, score)
        for node in kept
        for (end, word), score in exits[node].items()
    )
