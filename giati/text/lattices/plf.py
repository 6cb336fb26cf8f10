"""PLF: a lattice a line, as a tuple of nodes, each a tuple of `(word, score, jump)` edges."""

import math
import re
from collections.abc import Iterator

from giati.base.errors import InputError
from giati.text.lattices.lattice import EPSILON, EPSILON_NAMES, Edge, Lattice
from giati.text.lattices.scores import NUMBER
from giati.text.places import located
from giati.text.reading import PathLike, read_lines

_WORD = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_CLOSE = r"\)\s*+,?+\s*+"
_EDGE = re.compile(rf"\(\s*({_WORD})\s*,\s*({NUMBER})\s*,\s*([0-9]{{1,9}})\s*+,?+\s*+{_CLOSE}")
_OPENING = re.compile(r"\s*+\(\s*+")
_CLOSING = re.compile(_CLOSE)
_ESCAPE = re.compile(r"""\\(['"\\])""")


def read_plf(path: PathLike, encoding: str = "utf-8") -> Iterator[Lattice]:
    """The lattice of each line. A blank line is an empty lattice."""
    for number, line in enumerate(read_lines(path, encoding), 1):
        with located(path, number):
            lattice = _parse(line) if line.strip() else Lattice(())
        yield lattice


def _parse(line: str) -> Lattice:
    edges, node = [], 0
    position = _past(_OPENING, line, 0, "the ( that opens a PLF lattice")
    while opening := _OPENING.match(line, position):
        position = opening.end()
        while found := _EDGE.match(line, position):
            edges.append(Edge(node, node + int(found[3]), _unquote(found[1]), float(found[2])))
            position = found.end()
        position = _past(_CLOSING, line, position, "an edge such as ('word', -0.5, 1), or )")
        node += 1
    position = _past(_CLOSING, line, position, "( or )")
    if position < len(line):
        raise InputError(f"text follows the lattice at column {position + 1}")
    for edge in edges:
        if not edge.start < edge.end <= node:
            raise InputError(
                f"{edge.word[:40]!r} jumps from node {edge.start} to {edge.end}; "
                f"it must go forward, and no further than node {node}"
            )
    return Lattice.of(_with_log_scores(edges), 0, {node: 0.0})


def _past(pattern: re.Pattern[str], line: str, position: int, expected: str) -> int:
    if not (match := pattern.match(line, position)):
        found = repr(line[position : position + 30]) if line[position:] else "the end of the line"
        raise InputError(f"expected {expected} at column {position + 1}, but found {found}")
    return match.end()


def _unquote(quoted: str) -> str:
    word = (_ESCAPE.sub(r"\1", quoted[1:-1]) if "\\" in quoted else quoted[1:-1]).strip()
    return EPSILON if word in EPSILON_NAMES else word


def _with_log_scores(edges: list[Edge]) -> list[Edge]:
    """Moses writes probabilities; other programs write logs, which may round to just above 0."""
    if not all(0 <= edge.score <= 1 for edge in edges):
        return edges
    if {edge.start for edge in edges if edge.score} != {edge.start for edge in edges}:
        return edges
    return [edge._replace(score=math.log(edge.score)) for edge in edges if edge.score]
