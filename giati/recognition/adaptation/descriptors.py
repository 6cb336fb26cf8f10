"""nnet3's descriptors, which say what each node reads and when, and the frames that this needs."""

import ast
import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple, TypeAlias

SUBSAMPLING = 3  # a chain model gives one output in three frames

# A node's name, or a function's name and its arguments.
Descriptor: TypeAlias = str | tuple[Any, ...]

_NAME = re.compile(r"(?<![\w.])[A-Za-z_][\w.-]*+(?!\()")
_FUNCTIONS = {"Append", "Sum", "Offset", "Scale", "Const", "ReplaceIndex", "Round"}


class Frames(NamedTuple):
    """Every `step`th frame, from `first` after the first output's to `last` after the last's."""

    first: int
    last: int
    step: int

    def shifted(self, offset: int) -> "Frames":
        return Frames(self.first + offset, self.last + offset, self.step)

    def union(self, other: "Frames") -> "Frames":
        is_sparse = self.step == other.step and (self.first - other.first) % self.step == 0
        first, last = min(self.first, other.first), max(self.last, other.last)
        return Frames(first, last, self.step if is_sparse else 1)

    def size(self, outputs: int) -> int:
        return (SUBSAMPLING * (outputs - 1) + self.last - self.first) // self.step + 1


def parse(text: str) -> Descriptor:
    def convert(tree: ast.expr) -> Any:
        if not isinstance(tree, ast.Call):
            return ast.literal_eval(tree)
        if (function := ast.unparse(tree.func)) not in _FUNCTIONS:
            raise ValueError(f"it uses {function}, as a recurrent network does")
        return (function, *map(convert, tree.args))

    descriptor: Descriptor = convert(ast.parse(_NAME.sub(r"'\g<0>'", text), mode="eval").body)
    return descriptor


def reads(descriptor: Descriptor, offset: int = 0) -> Iterator[tuple[str, int]]:
    """Each node that it reads, with the offset in time."""
    match descriptor:
        case str():
            yield descriptor, offset
        case ("Offset", inner, shift, *_):
            yield from reads(inner, offset + shift)
        case ("Scale", _, inner) | ("ReplaceIndex" | "Round", inner, *_):
            yield from reads(inner, offset)
        case ("Append" | "Sum", *parts):
            for part in parts:
                yield from reads(part, offset)


def needed_frames(inputs: Mapping[str, Descriptor], order: list[str]) -> dict[str, Frames]:
    """What each node must compute, for the last in `order` to give its outputs."""
    needed = {order[-1]: Frames(0, 0, SUBSAMPLING)}
    for name in reversed(order):
        for other, offset in reads(inputs[name]) if name in inputs else ():
            frames = needed[name].shifted(offset)
            needed[other] = frames.union(needed.get(other, frames))
    return needed
