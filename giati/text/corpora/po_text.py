"""The lines of a `.po` file, in the form that polib reads as gettext would."""

import re
from contextlib import suppress

from giati.base.errors import InputError
from giati.text.places import refusal
from giati.text.reading import PathLike, check_encoding, open_bytes, read_lines

_HEADER_BYTES = 1 << 16
_CHARSET = re.compile(rb"Content-Type:[^\n]*?charset=([\w.-]+)", re.IGNORECASE)
# polib would take the last character of an unclosed string for its quote.
_UNCLOSED = re.compile(r'\s*+(?:msg\S++\s*+)?"(?:[^"\\]|\\.)*+\\?')
_ESCAPES = re.compile(r"((?:\\[0-3]?[0-7]{1,2}|\\x[0-9a-fA-F]{2}|\\a)+)|\\.")


def po_lines(path: PathLike, encoding: str) -> list[str]:
    """The file names its own character set; an `encoding` other than the default overrules it."""
    charset = _declared_charset(path) if encoding == "utf-8" else encoding
    lines = []
    for number, line in enumerate(_decoded(path, encoding, charset), 1):
        try:
            if not line.startswith("#"):
                line = _ESCAPES.sub(lambda found: _unescaped(found, charset), line)
        except UnicodeError as error:
            raise refusal(path, number, f"the escaped bytes are not {charset} text") from error
        # polib would also end a line at U+2028 and its like.
        lines.append(" ".join(line.splitlines()))
        if _UNCLOSED.fullmatch(lines[-1]):
            raise refusal(path, number, "the string has no closing quote")
    return lines


def _declared_charset(path: PathLike) -> str:
    with open_bytes(path) as stream:
        declared = _CHARSET.search(stream.read(_HEADER_BYTES))
    with suppress(InputError):  # a template says CHARSET
        check_encoding(charset := declared[1].decode() if declared else "utf-8")
        return charset
    return "utf-8"


def _decoded(path: PathLike, encoding: str, charset: str) -> list[str]:
    """An editor that saves as UTF-8 leaves the header as it was, so UTF-8 comes first."""
    with suppress(InputError):
        return list(read_lines(path, encoding))
    return list(read_lines(path, charset))


def _unescaped(escapes: re.Match[str], charset: str) -> str:
    """Octal and hexadecimal escapes, which polib leaves in, stand for bytes."""
    import polib

    if not escapes[1]:
        return escapes[0]
    data = escapes[1].encode().decode("unicode_escape").encode("latin-1")
    return polib.escape(data.decode(charset))
