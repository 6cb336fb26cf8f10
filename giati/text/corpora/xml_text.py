"""The text of an XML file, without the control characters that word processors leave in it."""

import io
import logging
import re
from collections.abc import Iterator

from giati.text.reading import PathLike, check_encoding, check_is_text, display_name, open_bytes

log = logging.getLogger(__name__)

_BLOCK = 1 << 16
_LONGEST_REFERENCE = 12
_DECLARATION = re.compile(rb"""<\?xml[^>]*encoding\s*=\s*["']([\w.-]+)""")
_UTF_16 = {b"\xff\xfe": "utf-16", b"\xfe\xff": "utf-16", b"<\0": "utf-16-le", b"\0<": "utf-16-be"}
_SUSPECT = re.compile(r"[\0-\x08\v\f\x0e-\x1f\ufffe\uffff]|&#(?:x([\da-fA-F]{1,8})|([0-9]{1,8}));")
_FORBIDDEN = {*range(0x20), 0xFFFE, 0xFFFF} - set(b"\t\n\r")
_HYPHENS = {0x1E: "-", 0x1F: ""}  # Word's non-breaking and optional ones


def xml_blocks(path: PathLike, encoding: str) -> Iterator[bytes]:
    """In UTF-8. Bytes that do not decode stay invalid, so that the parser names their line."""
    cleaned = 0

    def clean(found: re.Match[str]) -> str:
        nonlocal cleaned
        code = int(found[1], 16) if found[1] else int(found[2] or ord(found[0]))
        cleaned += code in _FORBIDDEN
        return _HYPHENS.get(code, " ") if code in _FORBIDDEN else found[0]

    check_encoding(encoding)
    with open_bytes(path) as stream:
        text = io.TextIOWrapper(stream, encoding, "surrogateescape")  # type: ignore[type-var]
        rest = ""
        while block := rest + (more := text.read(_BLOCK)):
            # A character reference must not be cut in two.
            cut = block.rfind("&", -_LONGEST_REFERENCE) if more else -1
            block, rest = (block, "") if cut < 0 else (block[:cut], block[cut:])
            yield _SUSPECT.sub(clean, block).encode(errors="surrogatepass")
    if cleaned:
        log.warning("%s: cleaned out %d control characters", display_name(path), cleaned)


def own_encoding(path: PathLike) -> str:
    with open_bytes(path) as stream:
        start = stream.read(200)
    check_is_text(path, start)
    declared = _DECLARATION.match(start)
    return _UTF_16.get(start[:2]) or (declared[1].decode() if declared else "utf-8")
