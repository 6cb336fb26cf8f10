"""The text reader. Only a line feed ends a line, so parallel files never drift apart.

In a file with no line feed at all, as old Macs wrote them, a carriage return does.
"""

import codecs
import gzip
import io
import os
import re
import sys
import unicodedata
import zlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TypeAlias, cast

from giati.base.errors import InputError

PathLike: TypeAlias = str | os.PathLike[str]

STANDARD_INPUT = "-"
MAX_LINE_CHARACTERS = 1_000_000
_BLOCK_BYTES = 1 << 14
# What undecodable bytes become, and the NULs that UTF-16 leaves when read as UTF-8.
_NOT_TEXT = re.compile("[\0\udc80-\udcff]")
_SIGNATURES = {
    b"PK\3\4": "a spreadsheet, document or ZIP archive, not text; save it as CSV or text",
    b"\xd0\xcf\x11\xe0": "an Excel or Word file, not text; save it as CSV or text",
    b"%PDF-": "a PDF, not text",
    b"\x1f\x8b": "gzipped; unpack it, or end its name in .gz",
}


def display_name(path: PathLike) -> str:
    return "standard input" if path == STANDARD_INPUT else os.fspath(path)


def read_lines(path: PathLike, encoding: str = "utf-8") -> Iterator[str]:
    """The lines of a text file, gzipped or not, without their ends; `-` is standard input."""
    return chain.from_iterable(read_batches(path, encoding))


def read_batches(path: PathLike, encoding: str = "utf-8") -> Iterator[list[str]]:
    """Lines in batches of whatever has arrived: many from a file, one from a person typing."""
    done = 0

    def refusal(cause: str, offset: int = 0) -> InputError:
        return InputError(f"{display_name(path)}, line {done + offset + 1}: {cause}")

    not_text = f"not {encoding} text; name the file's encoding with `encoding=`"
    try:
        for text in _whole_lines(path, encoding):
            if bad := _NOT_TEXT.search(text):
                raise refusal(not_text, text.count("\n", 0, bad.start()))
            lines = [line.rstrip("\r").lstrip("\ufeff") for line in text.split("\n")]
            if len(lines[0]) > MAX_LINE_CHARACTERS:
                raise refusal(f"longer than the limit of {MAX_LINE_CHARACTERS:,} characters")
            yield lines
            done += len(lines)
    except UnicodeError as error:
        raise refusal(not_text) from error
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise refusal(f"broken gzip data ({error})") from error


def read_parallel(
    first: PathLike, second: PathLike, encoding: str = "utf-8"
) -> list[tuple[str, str]]:
    """The lines of two files, side by side. Blank lines that only one ends in are left out."""
    left, right = list(read_lines(first, encoding)), list(read_lines(second, encoding))
    shared = min(len(left), len(right))
    if any(line.strip() for line in left[shared:] + right[shared:]):
        raise InputError(
            f"{display_name(first)} has {len(left)} lines but {display_name(second)} has "
            f"{len(right)}; each line must pair with the same line of the other file"
        )
    return list(zip(left, right, strict=False))


def tidy(text: str) -> str:
    """With composed accents, and single spaces."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def open_bytes(path: PathLike) -> AbstractContextManager[io.BufferedIOBase]:
    if path == STANDARD_INPUT:
        return nullcontext(cast(io.BufferedIOBase, sys.stdin.buffer))
    return gzip.open(path) if Path(path).suffix.lower() == ".gz" else Path(path).open("rb")


def check_encoding(encoding: str) -> None:
    try:
        "".encode(encoding)
    except (LookupError, ValueError) as error:
        raise InputError(f"`encoding=` {encoding}: no such encoding of text") from error


def check_is_text(path: PathLike, start: bytes) -> None:
    """Refuse a file that no encoding would help, by its first bytes."""
    for signature, cause in _SIGNATURES.items():
        if start.startswith(signature):
            raise InputError(f"{display_name(path)} is {cause}")


def _whole_lines(path: PathLike, encoding: str) -> Iterator[str]:
    """The file's text, cut at line ends. An overlong line is cut short, to be refused."""
    rest, has_line_feeds, returns_end_lines, after_return = "", False, False, False
    for block in _decoded(path, encoding):
        rest += block.removeprefix("\n") if after_return else block
        has_line_feeds = has_line_feeds or "\n" in block
        # A program that has written a line to our standard input may be waiting for the answer.
        waits = path == STANDARD_INPUT and rest.endswith("\r")
        if not has_line_feeds and (waits or len(rest) > MAX_LINE_CHARACTERS):
            returns_end_lines = True
        if returns_end_lines:
            rest, after_return = re.sub("\r\n?", "\n", rest), block.endswith("\r")
        text, line_end, rest = rest.rpartition("\n")
        if line_end:
            yield text
        if len(rest) > MAX_LINE_CHARACTERS:
            break
    if rest not in ("", "\ufeff"):
        yield rest if has_line_feeds else rest.removesuffix("\r").replace("\r", "\n")


def _decoded(path: PathLike, encoding: str) -> Iterator[str]:
    check_encoding(encoding)
    with open_bytes(path) as stream:
        check_is_text(path, first := stream.read1(_BLOCK_BYTES))
        blocks = chain([first], iter(partial(stream.read1, _BLOCK_BYTES), b"") if first else ())
        yield from codecs.iterdecode(blocks, encoding, "surrogateescape")
