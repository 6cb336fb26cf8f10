"""OpenFst's binary files as arrays: pywrapfst opens neither of Vosk's types, and walks slowly."""

import struct
from typing import Any, NamedTuple

import numpy as np

from giati.base.kernel import Array, Records
from giati.model.openfst import openfst

STATE = np.dtype(
    [
        ("final", "<f4"),
        ("first", "<u4"),
        ("count", "<u4"),
        ("no_input", "<u4"),
        ("no_output", "<u4"),
    ]
)
ARC = np.dtype([("input", "<i4"), ("output", "<i4"), ("cost", "<f4"), ("next", "<i4")])

_MAGIC = struct.pack("<i", 2125659606)
_HEADER = "<iiQqqq"  # version, flags, properties, start, states, arcs
_HAS_SYMBOLS = (1, 2)  # the flags of an input and an output table
_IS_ALIGNED, _ALIGNMENT = 4, 16
_EXPANDED = 1  # the one property that every stored machine has


class Cursor:
    """Reads binary data from front to back; what is cut short raises ValueError or struct.error."""

    def __init__(self, data: bytes, offset: int = 0) -> None:
        self.data, self.offset = data, offset

    def unpack(self, layout: str) -> tuple[Any, ...]:
        values = struct.unpack_from(layout, self.data, self.offset)
        self.offset += struct.calcsize(layout)
        return values

    def string(self) -> bytes:
        return bytes(self.unpack(f"{self.unpack('<I')[0]}s")[0])

    def array(self, dtype: Any, count: int) -> Array:
        values = np.frombuffer(self.data, dtype, count, self.offset)
        self.offset += values.nbytes
        return values


class Machine(NamedTuple):
    """An FST whose arcs are in the order of the states that they leave."""

    start: int
    finals: Array
    sources: Array
    arcs: Records


class FstFile:
    """A file's header and symbol tables, with a cursor at what follows them."""

    def __init__(self, data: bytes, offset: int = 0) -> None:
        if not data.startswith(_MAGIC, offset):
            raise ValueError("not an OpenFst file")
        cursor = Cursor(data, offset + len(_MAGIC))
        self.kind = cursor.string().decode()
        if cursor.string() != b"standard":
            raise ValueError("its weights are not tropical")
        _, self._flags, _, self._start, self._states, self._arcs = cursor.unpack(_HEADER)
        self.input_symbols, self.output_symbols = (
            _symbols(cursor) if self._flags & flag else {} for flag in _HAS_SYMBOLS
        )
        self._body = data, cursor.offset

    def body(self) -> Cursor:
        return Cursor(*self._body)

    def machine(self) -> Machine:
        body = self.body()
        if self.kind.endswith("lookahead"):  # a magic number of its own, then an ordinary FST
            return FstFile(body.data, body.offset + len(_MAGIC)).machine()
        if self.kind not in ("const", "vector"):
            raise ValueError(f"its type is {self.kind[:40]!r}, not const or vector")
        finals, counts, arcs = self._const(body) if self.kind == "const" else self._vector(body)
        if counts.sum() != len(arcs) or (arcs["next"].view("<u4") >= len(finals)).any():
            raise ValueError("its arcs do not match its states")
        if len(finals) and not 0 <= self._start < len(finals):
            raise ValueError("it has no start state")
        return Machine(self._start, finals, np.repeat(np.arange(len(finals)), counts), arcs)

    def _const(self, body: Cursor) -> tuple[Array, Array, Records]:
        alignment = _ALIGNMENT if self._flags & _IS_ALIGNED else 1
        body.offset += -body.offset % alignment
        states: Records = body.array(STATE, self._states)
        body.offset += -body.offset % alignment
        return states["final"], states["count"], body.array(ARC, self._arcs)

    def _vector(self, body: Cursor) -> tuple[Array, Array, Records]:
        """Each state is followed by its arcs. OpenFst's own reader aborts on a damaged one."""
        finals, counts, arcs = [], [], []
        for _ in range(self._states):
            final, count = body.unpack("<fQ")
            finals.append(final)
            counts.append(count)
            arcs.append(body.unpack(f"{count * ARC.itemsize}s")[0])
        return np.array(finals, "<f4"), np.array(counts, int), np.frombuffer(b"".join(arcs), ARC)


def from_fst(fst: Any) -> Machine:
    return FstFile(openfst().convert(fst, "const").write_to_string()).machine()


def to_fst(machine: Machine) -> Any:
    """A mutable pywrapfst machine."""
    start, finals, sources, arcs = machine
    states: Records = np.zeros(len(finals), STATE)
    states["final"] = finals
    states["count"] = np.bincount(sources, minlength=len(finals))
    states["first"] = states["count"].cumsum() - states["count"]
    for count, side in ("no_input", "input"), ("no_output", "output"):
        states[count] = np.bincount(sources[arcs[side] == 0], minlength=len(finals))
    kinds = struct.pack("<i5si8s", 5, b"const", 8, b"standard")
    header = struct.pack(_HEADER, 2, 0, _EXPANDED, start, len(states), len(arcs))
    data = b"".join([_MAGIC, kinds, header, states.data, arcs.data])
    return openfst().convert(openfst().Fst.read_from_string(data), "vector")


def _symbols(cursor: Cursor) -> dict[str, int]:
    cursor.unpack("<i")  # the table's magic number
    cursor.string()  # and its name
    _, size = cursor.unpack("<qq")
    data, end, symbols = cursor.data, cursor.offset, {}
    number = struct.Struct("<I").unpack_from  # inlined, as a table has some 100,000 words
    for _ in range(size):
        start = end + 4
        stop = start + number(data, end)[0]
        symbols[data[start:stop].decode(errors="replace")] = number(data, stop)[0]
        end = stop + 8
    cursor.offset = end
    return symbols
