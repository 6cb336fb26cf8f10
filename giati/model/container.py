"""The model file: a JSON header and arrays, as Blosc frames.

    "GIATI\\0\\r\\n" | version | CRC-32 of all that follows | header size | header | frames

Numbers are little-endian and 32 bits wide. Frames halve the file, and unpack faster than a disk
would give the other half.
"""

import json
import struct
import zlib
from collections.abc import Mapping
from io import BytesIO
from pathlib import Path
from typing import Any

import blosc
import numpy as np

from giati.base.errors import InputError
from giati.base.files import replacing
from giati.base.kernel import Array

_MAGIC = b"GIATI\0\r\n"
_PREAMBLE = struct.Struct("<8sIII")
_FRAME_ROWS = 1 << 22  # a frame holds less than 2 GB
_MALFORMED = (
    ValueError,
    KeyError,
    TypeError,
    AttributeError,
    OverflowError,
    RecursionError,
    blosc.blosc_extension.error,
)


def check_replaceable(path: Path) -> None:
    """Refuse to overwrite anything but a model or an empty file."""
    if path.is_file():
        with path.open("rb") as file:
            if file.read(len(_MAGIC)) in (_MAGIC, b""):
                return
    if path.exists():
        what = "a folder" if path.is_dir() else "not a model"
        raise InputError(f"{path} exists and is {what}; give the model file another name")


def write_container(
    path: Path, header: Mapping[str, Any], arrays: Mapping[str, Array], version: int = 1
) -> None:
    check_replaceable(path)
    frames = {name: _pack(array) for name, array in arrays.items()}
    layout = {name: [arrays[name].shape, list(map(len, each))] for name, each in frames.items()}
    text = json.dumps({**header, "arrays": layout}).encode()
    body = b"".join([text, *(frame for each in frames.values() for frame in each)])
    with replacing(path) as scratch, scratch.open("wb") as file:
        file.writelines([_PREAMBLE.pack(_MAGIC, version, zlib.crc32(body), len(text)), body])


def read_container(
    path: Path, *formats: Mapping[str, np.dtype[Any]]
) -> tuple[dict[str, Any], dict[str, Array]]:
    """`formats` are the arrays' types in version 1, 2 and so on. The header gets its `format`."""
    if path.is_dir():
        raise InputError(f"{path} is a folder, not a giati model")
    with path.open("rb") as file:
        preamble = file.read(_PREAMBLE.size)
        if len(preamble) < _PREAMBLE.size or not preamble.startswith(_MAGIC):
            raise InputError(f"{path} is not a giati model")
        body = file.read()
    _, version, checksum, header_size = _PREAMBLE.unpack(preamble)
    if not 1 <= version <= len(formats):
        raise InputError(
            f"{path} is of format {version}; upgrade giati, which reads up to {len(formats)}"
        )
    if zlib.crc32(body) != checksum:
        raise InputError(f"{path} is truncated or damaged; copy or train the model again")
    read = BytesIO(body).read
    try:
        header, arrays = json.loads(read(header_size)), {}
        for name, (shape, sizes) in header.pop("arrays").items():
            data = bytearray().join(blosc.decompress(read(size)) for size in sizes)
            arrays[name] = np.frombuffer(data, formats[version - 1][name]).reshape(shape)
    except _MALFORMED as error:
        raise InputError(f"{path} has a damaged header; copy or train the model again") from error
    return {**header, "format": version}, arrays


def _pack(array: Array) -> list[bytes]:
    """Shuffling brings each byte of a row next to its like in the other rows."""
    blosc.set_nthreads(1)  # threads would write blocks in any order
    width = min(array[:1].nbytes, blosc.MAX_TYPESIZE)
    return [
        blosc.compress(array[start : start + _FRAME_ROWS].tobytes(), width, 5, cname="lz4")
        for start in range(0, len(array) if array.size else 0, _FRAME_ROWS)
    ]
