"""Kaldi's binary `final.mdl`: a transition model, then an nnet3 network."""

import re
import struct
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from giati.base.errors import InputError
from giati.base.kernel import Array
from giati.recognition.acoustics.fst_file import Cursor

_TOKEN = re.compile(rb"(\S+) ")
_ARRAY = re.compile(rb"([FD])([VM]) ")
_FIELD = re.compile(r"([\w-]+)=(.*?)(?= [\w-]+=|$)")
_HALF = float(np.log(0.5))


@dataclass
class Component:
    """`fields` hold each value's bytes, so what we do not understand is written back as it was."""

    kind: str
    fields: dict[str, bytes]

    def number(self, name: str) -> float:
        data = self.fields[name]
        return float(struct.unpack_from("<f" if data[0] == 4 else "<d", data, 1)[0])

    def integers(self, name: str) -> list[int]:
        """A single one, or a count and then so many."""
        values: list[int] = np.frombuffer(self.fields[name], "<i4", offset=1).tolist()
        return values[1:] or values

    def array(self, name: str) -> Array:
        return _read_array(Cursor(self.fields[name])).astype(np.float32)


@dataclass
class AcousticModel:
    """`nodes` are the network's lines by name, each with its `kind` and its options."""

    transitions: bytes
    nodes: dict[str, dict[str, str]]
    components: dict[str, Component]
    context: tuple[int, int]

    @classmethod
    def read(cls, path: Path) -> "AcousticModel":
        transitions, found, rest = path.read_bytes().partition(b"<Nnet3> \n")
        if not found or not transitions.startswith(b"\0B"):
            raise InputError(f"{path}: not a binary nnet3 model, so it cannot be trained")
        try:
            graph, _, rest = rest.partition(b"\n\n")
            lines = [line.partition(" ") for line in graph.decode().splitlines()]
            nodes = [{"kind": kind, **dict(_FIELD.findall(options))} for kind, _, options in lines]
            cursor = Cursor(rest, len(b"<NumComponents> "))
            components = dict(_read_component(cursor) for _ in range(cursor.unpack("<xi")[0]))
            ending = _read_fields(cursor, "<Priors>")
            left, right = (
                Component("", ending).integers(f"{x}Context")[0] for x in ("Left", "Right")
            )
            return cls(
                transitions, {node["name"]: node for node in nodes}, components, (left, right)
            )
        except (ValueError, LookupError, struct.error) as error:
            raise InputError(f"{path}: damaged ({error})") from error

    def write(self, path: Path) -> None:
        parts = [self.transitions, b"<Nnet3> \n"]
        for node in self.nodes.values():
            options = (f"{key}={value}" for key, value in node.items() if key != "kind")
            parts.append(f"{node['kind']} {' '.join(options)}\n".encode())
        parts.append(_written("\n<NumComponents>", len(self.components)))
        for name, component in self.components.items():
            parts.append(_written("<ComponentName>", name, f"<{component.kind}>"))
            parts += (f"<{key}> ".encode() + data for key, data in component.fields.items())
            parts.append(_written(f"</{component.kind}>"))
        left, right = self.context
        parts.append(_written("</Nnet3> <LeftContext>", left, "<RightContext>", right, "<Priors>"))
        path.write_bytes(b"".join([*parts, array_bytes(np.zeros(0))]))


def array_bytes(array: Array) -> bytes:
    return _written("FM" if array.ndim == 2 else "FV", *array.shape) + array.astype("<f4").tobytes()


def chain_transitions(hmms: Array) -> bytes:
    """A transition model with one HMM for each phone from 1 on, given by its two pdfs."""
    count = len(hmms)
    phones, entries = np.arange(1, count + 1), np.append(-1, np.zeros(count))
    lists = (struct.pack("<bi", 4, len(x)) + x.astype("<i4").tobytes() for x in (phones, entries))
    # One topology: a state that loops or leaves at even odds, then a final state.
    topology = _written(-1, 1, 2, 0, 1, 2, 0, 0.5, 1, 0.5, -1, -1, 0)
    tuples = (_written(phone, 0, *pdfs) for phone, pdfs in enumerate(hmms.tolist(), 1))
    return b"".join(
        [
            b"\0B<TransitionModel> <Topology> ",
            *lists,
            topology + _written("</Topology> <Tuples>", count),
            *tuples,
            _written("</Tuples> <LogProbs>") + array_bytes(np.append(0, np.full(2 * count, _HALF))),
            _written("</LogProbs> </TransitionModel>"),
        ]
    )


def _written(*values: Any) -> bytes:
    """Tokens end in a space, and numbers begin with their size."""
    return b"".join(
        f"{value} ".encode()
        if isinstance(value, str)
        else struct.pack("<bf" if isinstance(value, float) else "<bi", 4, value)
        for value in values
    )


def _read_token(cursor: Cursor) -> str:
    if not (token := _TOKEN.match(cursor.data, cursor.offset)):
        raise ValueError("it is cut short")
    cursor.offset = token.end()
    return token[1].decode()


def _read_component(cursor: Cursor) -> tuple[str, Component]:
    _, name, kind = (_read_token(cursor) for _ in range(3))
    return name, Component(kind[1:-1], _read_fields(cursor, f"</{kind[1:]}"))


def _read_fields(cursor: Cursor, end: str) -> dict[str, bytes]:
    fields = {}
    while (token := _read_token(cursor)) != end:
        start = cursor.offset
        while (first := cursor.data[cursor.offset]) != ord("<"):
            if token == "<TimeOffsets>":
                cursor.array("<i4", cursor.unpack("<xi")[0])
            elif first in (4, 8):
                cursor.offset += 1 + first
            elif _ARRAY.match(cursor.data, cursor.offset):
                _read_array(cursor)
            elif first in b"TF":
                cursor.offset += 1
            else:
                raise ValueError(f"{token[:40]} holds a value of a kind that we cannot read")
        fields[token[1:-1]] = cursor.data[start : cursor.offset]
    return fields


def _read_array(cursor: Cursor) -> Array:
    precision, kind = list(_read_token(cursor))
    shape = cursor.unpack("<xixi" if kind == "M" else "<xi")
    return cursor.array("<f4" if precision == "F" else "<f8", int(np.prod(shape))).reshape(shape)
