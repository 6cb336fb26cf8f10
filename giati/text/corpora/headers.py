"""The header of a corpus that is a table: its row, and the columns of the two sides."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from giati.base.errors import InputError
from giati.text.language_names import language_coded, language_named, plain_words
from giati.text.languages import Direction, closest_tag, matches, settle

_SOURCE = {"source", "src", "original", "origen", "jatorrizkoa"}
_TARGET = {"target", "tgt", "trg", "translation", "destino", "traduccion", "itzulpena"}
_FILLERS = {"text", "texto", "testua", "sentence", "sentences", "frase", "language", "idioma"}
_BRACKETS = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_LONGEST = 40


class Columns(NamedTuple):
    source: int
    target: int


class _Heading(NamedTuple):
    """A name, unlike a code such as `is` or `cat`, is seldom an ordinary word too."""

    tag: str
    is_name: bool


def header_columns(cells: Sequence[str], direction: Direction, is_first: bool) -> Columns | None:
    """None if the row is no header. Below a row that may be a pair, it must leave no doubt."""
    given = [tag for tag in direction if tag]
    found = {at: each for at, cell in enumerate(cells) if (each := _heading(cell, given))}
    tags = [each.tag for each in found.values()]
    asked = sum(any(matches(tag, each) for tag in tags) for each in given)
    # A pair such as `inglés`, `English` names one language twice.
    if len(set(tags)) > 1:
        are_names = sum(each.is_name for each in found.values()) > 1
        if are_names or asked == 2 or (is_first and (asked or not given)):
            return _by_language({at: each.tag for at, each in found.items()}, direction)
    if not is_first:
        return None
    filled = [at for at, cell in enumerate(cells) if cell.strip()]
    if asked and len(found) == 1 and len(filled) == 2:
        ((known, heading),) = found.items()
        other = sum(filled) - known
        is_source = matches(heading.tag, direction.source)
        columns = Columns(known, other) if is_source else Columns(other, known)
        if heading.is_name and len(cells[other].split()) <= 3:
            return columns
        if len(given) == 1 and len(cells[other].strip()) <= 3 and columns.source > columns.target:
            raise InputError(
                "ambiguous: a header or a pair? Give `source_lang=` and `target_lang=`"
            )
    return _by_role(cells)


def _by_language(tags: dict[int, str], direction: Direction) -> Columns:
    listed = list(tags.values())
    if len(tags) == 2 and not any(direction):
        return Columns(*tags)
    source, target = settle(direction, listed, None)
    sides = closest_tag(listed, source, target), closest_tag(listed, target, source)
    places = [at for side in sides for at, tag in tags.items() if tag == side]
    if len(places) != 2 or len(set(places)) != 2:
        raise InputError(f"ambiguous: of {', '.join(listed)}, each side must head one column")
    return Columns(*places)


def _by_role(cells: Sequence[str]) -> Columns | None:
    heads = [" ".join(_words(_BRACKETS.sub("", cell[:_LONGEST]), _FILLERS)) for cell in cells]
    source, target = ([at for at, x in enumerate(heads) if x in r] for r in (_SOURCE, _TARGET))
    return Columns(*source, *target) if len(source) == len(target) == 1 else None


def _heading(cell: str, given: list[str]) -> _Heading | None:
    """The language of `es-MX`, `spa`, `text_es`, `Español`, `Spanish (Mexico)` or `Source (es)`."""
    if len(cell) > _LONGEST:
        return None
    outside = _BRACKETS.sub("", cell)
    bare = " ".join(_words(outside, _FILLERS | _SOURCE | _TARGET))
    inside = _BRACKETS.findall(cell)
    for text in filter(None, map(str.strip, [outside, *inside] if not bare else [outside])):
        if tag := language_coded(text, given):
            return _Heading(tag, False)
        if tag := language_named(text, given):
            return _Heading(tag, True)
    if len(bare.split()) < len(plain_words(outside)):
        name = re.sub("^(in|en) ", "", bare)
        if tag := language_coded(bare, given) or language_named(name, given):
            return _Heading(tag, True)
    return None


def _words(text: str, without: set[str]) -> list[str]:
    return [word for word in plain_words(text) if word not in without]
