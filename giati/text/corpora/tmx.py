"""TMX translation memories."""

import logging
from functools import cache
from xml.parsers import expat

from giati.base.errors import InputError
from giati.text.corpora.xml_text import own_encoding, xml_blocks
from giati.text.languages import Direction, closest_tag, normal_tag, settle
from giati.text.places import located, refusal
from giati.text.reading import PathLike, display_name

log = logging.getLogger(__name__)

# These hold the formatting codes of the document that a segment came from.
_CODES = {"bpt", "ept", "it", "ph", "ut"}

# The segments of one translation unit, by language tag.
_Unit = dict[str, str]


def read_tmx(path: PathLike, direction: Direction, encoding: str) -> list[tuple[str, str]]:
    """XML names its own encoding; an `encoding` other than the default overrules it."""
    memory = _parse(path, own_encoding(path) if encoding == "utf-8" else encoding)
    tags = sorted({tag for unit in memory.units for tag in unit})
    if not tags:
        return []
    with located(path):
        source, target = settle(direction, tags, memory.source)

    @cache
    def sides(unit_tags: tuple[str, ...]) -> tuple[str | None, str | None]:
        return closest_tag(unit_tags, source, target), closest_tag(unit_tags, target, source)

    pairs = []
    for unit in memory.units:
        left, right = sides(tuple(unit))
        if left and right and left != right:
            pairs.append((unit[left], unit[right]))
    if skipped := len(memory.units) - len(pairs):
        name = display_name(path)
        log.warning("%s: skipped %d units that lack %s or %s", name, skipped, source, target)
    return pairs


class _Memory:
    """Collects the units as the parser meets their parts."""

    def __init__(self) -> None:
        self.units: list[_Unit] = []
        self.source: str | None = None
        self._is_tmx = False
        self._tag = ""
        self._pieces: list[str] | None = None
        self._open_codes = 0

    def start(self, name: str, attributes: dict[str, str]) -> None:
        if not self._is_tmx and name != "tmx":
            raise InputError(f"not TMX: the document is <{name[:40]}>")
        self._is_tmx = True
        if name == "header":
            self.source = attributes.get("srclang")
        elif name == "tu":
            self.units.append({})
        elif name == "tuv":
            self._tag = normal_tag(attributes.get("xml:lang") or attributes.get("lang", ""))
        elif name == "seg":
            if not (self.units and self._tag):
                raise InputError("<seg> is not in a <tu> and a <tuv> with a language")
            self._pieces = []
        elif name in _CODES:
            if name == "ph":  # a line break or a picture, which parts words
                self.text(" ")
            self._open_codes += 1

    def end(self, name: str) -> None:
        if name in _CODES:
            self._open_codes -= 1
        elif name == "seg" and self._pieces is not None:
            self.units[-1].setdefault(self._tag, "".join(self._pieces))
            self._pieces, self._tag = None, ""

    def text(self, text: str) -> None:
        if self._pieces is not None and not self._open_codes:
            self._pieces.append(text)


def _parse(path: PathLike, encoding: str) -> _Memory:
    def refuse_entity(name: str, *_: object) -> None:
        raise InputError(f"entity {name[:40]!r} is not one of XML's own, and TMX allows no others")

    memory, parser = _Memory(), expat.ParserCreate("utf-8")
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = memory.start, memory.end
    parser.CharacterDataHandler = memory.text
    parser.EntityDeclHandler = parser.SkippedEntityHandler = refuse_entity
    try:
        for block in xml_blocks(path, encoding):
            parser.Parse(block)
        parser.Parse(b"", True)
    except expat.ExpatError as error:
        cause = f"broken XML, or it needs `encoding=`: {expat.ErrorString(error.code)}"
        raise refusal(path, error.lineno, cause) from error
    except ValueError as error:  # our handlers', or the decoder's
        raise refusal(path, parser.CurrentLineNumber, error) from error
    return memory
