"""Lattices as OpenFst prints them, with words as labels and blank lines between them."""

import re
from collections.abc import Iterator
from itertools import groupby, islice

from giati.base.errors import InputError
from giati.text.lattices.lattice import EPSILON, EPSILON_NAMES, MAX_EDGES, Edge, Lattice
from giati.text.lattices.scores import NUMBER, checked_score
from giati.text.places import located, refusal
from giati.text.reading import PathLike, read_lines

_STATE = re.compile("[0-9]{1,18}")
# OpenFst prints NaN as BadNumber. It is a cost, if a wrong one, and never a word.
_COST = re.compile(f"{NUMBER}|-?nan|BadNumber")
_KALDI_COSTS = re.compile(f"{NUMBER},{NUMBER},[0-9_]*")

# A line's number and fields.
_Row = tuple[int, list[str]]


def read_fst_text(path: PathLike, encoding: str = "utf-8") -> Iterator[Lattice]:
    """Each acceptor's words, or each transducer's output words. Costs become scores."""
    rows = enumerate(map(str.split, read_lines(path, encoding)), 1)
    for filled, block in groupby(rows, lambda row: bool(row[1])):
        if filled:
            yield _parse(path, list(islice(block, MAX_EDGES + 1)))


def _parse(path: PathLike, rows: list[_Row]) -> Lattice:
    first_line, first_fields = rows[0]
    if len(rows) > MAX_EDGES:
        raise refusal(path, first_line, f"the lattice is past the limit of {MAX_EDGES:,} lines")
    if len(first_fields) == 1 and not _STATE.fullmatch(first_fields[0]):
        rows = rows[1:]  # an utterance's name, as in Kaldi's archives
    word_field = 3 if _is_transducer([fields for _, fields in rows]) else 2
    edges, finals = [], {}
    for number, fields in rows:
        with located(path, number):
            if len(fields) <= 2:
                finals[_state(fields[0])] = _score(fields[1:])
            else:
                edges.append(_edge(fields, word_field))
    with located(path, first_line):
        if not finals:
            raise InputError("the lattice that starts here has no final state")
        return Lattice.of(edges, _state(rows[0][1][0]), finals)


def _is_transducer(rows: list[list[str]]) -> bool:
    """An arc's fourth field is a transducer's output or an acceptor's cost."""
    arcs = [fields for fields in rows if len(fields) > 2]
    if any(len(fields) == 3 for fields in arcs):
        return False
    return all(fields[2] == fields[3] for fields in arcs) or any(
        len(fields) > 4 or not (_COST.fullmatch(fields[3]) or _KALDI_COSTS.fullmatch(fields[3]))
        for fields in arcs
    )


def _edge(fields: list[str], word_field: int) -> Edge:
    if len(fields) > word_field + 2:
        kind = "an acceptor" if word_field == 2 else "a transducer"
        raise InputError(f"{len(fields)} fields, but an arc of {kind} has at most {word_field + 2}")
    word = EPSILON if fields[word_field] in EPSILON_NAMES else fields[word_field]
    return Edge(_state(fields[0]), _state(fields[1]), word, _score(fields[word_field + 1 :]))


def _state(field: str) -> int:
    if not _STATE.fullmatch(field):
        raise InputError(f"{field[:40]!r} is not the number of a state")
    return int(field)


def _score(fields: list[str]) -> float:
    """The score for a cost, which is left out when it is 0."""
    cost = fields[0] if fields else "0"
    if re.fullmatch(NUMBER, cost):
        return checked_score(0.0 - float(cost))
    hint = "; add Kaldi's two costs into one" if _KALDI_COSTS.fullmatch(cost) else ""
    raise InputError(f"{cost[:40]!r} is not a cost{hint}")
