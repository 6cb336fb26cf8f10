"""gettext catalogues: `.po` as translators edit them, `.mo` as programs ship them."""

import logging
import re
import struct
from collections.abc import Iterator
from typing import TYPE_CHECKING, TypeAlias

from giati.text.corpora.po_text import po_lines
from giati.text.languages import Direction, matches
from giati.text.places import refusal
from giati.text.reading import PathLike, display_name, open_bytes

if TYPE_CHECKING:
    import polib

log = logging.getLogger(__name__)

Catalogue: TypeAlias = "polib.POFile | polib.MOFile"

MAX_MO_BYTES = 256 << 20
_PLACE = re.compile(r"\(line (\d+)\)")


def read_po(path: PathLike, direction: Direction, encoding: str) -> list[tuple[str, str]]:
    import polib

    lines = po_lines(path, encoding)
    try:
        # The line feed keeps polib from taking the text for a file's name.
        catalogue = polib.pofile("\n".join(lines) + "\n", encoding="utf-8")
    except OSError as error:
        place = _PLACE.search(str(error))
        raise refusal(path, int(place[1]) if place else None, "not gettext's syntax") from error
    return _pairs(path, catalogue, direction)


def read_mo(path: PathLike, direction: Direction, encoding: str) -> list[tuple[str, str]]:
    """A compiled catalogue is read in the character set of its header, not in `encoding`."""
    import polib

    with open_bytes(path) as stream:
        data = stream.read(MAX_MO_BYTES + 1)
    if len(data) > MAX_MO_BYTES:
        raise refusal(path, None, f"larger than the limit of {MAX_MO_BYTES >> 20} MB")
    broken = refusal(path, None, "not a whole .mo file")
    if not data.endswith(b"\0"):
        raise broken
    try:
        catalogue = polib.mofile(data)  # type: ignore[call-overload]  # it takes bytes too
    except (OSError, ValueError, LookupError, struct.error) as error:
        raise broken from error
    return _pairs(path, catalogue, direction)


def _pairs(path: PathLike, catalogue: Catalogue, direction: Direction) -> list[tuple[str, str]]:
    entries = [entry for entry in catalogue if entry.msgid and not entry.obsolete]
    found = [[] if getattr(entry, "fuzzy", False) else list(_forms(entry)) for entry in entries]
    if skipped := found.count([]):
        log.warning("%s: skipped %d fuzzy or untranslated entries", display_name(path), skipped)
    backwards = _is_backwards(path, catalogue.metadata, direction)
    return [(b, a) if backwards else (a, b) for forms in found for a, b in forms]


def _forms(entry: "polib.POEntry | polib.MOEntry") -> Iterator[tuple[str, str]]:
    """The singular and the plural. Among more than two forms, none is the plural."""
    forms = [text for _, text in sorted(entry.msgstr_plural.items())]
    if not forms:
        pairs = [(entry.msgid, entry.msgstr)]
    elif len(forms) <= 2:
        pairs = [(entry.msgid, forms[0]), (entry.msgid_plural, forms[-1])]
    else:
        # Arabic's six forms begin with that for zero.
        pairs = [(entry.msgid, forms[len(forms) == 6])]
    return (pair for pair in pairs if pair[1].strip())


def _is_backwards(path: PathLike, header: dict[str, str], direction: Direction) -> bool:
    """Whether the user translates from the catalogue's translations into its originals."""
    source, target = direction
    original, translated = header.get("X-Source-Language"), header.get("Language")
    if not translated:
        # By gettext's convention, originals are English.
        return matches(target, original or "en") and not matches(source, original or "en")

    def fits(from_lang: str | None, to_lang: str | None) -> bool:
        return (not to_lang or matches(to_lang, translated)) and (
            not from_lang or not original or matches(from_lang, original)
        )

    if fits(source, target) and (target or not matches(source, translated)):
        return False
    if fits(target, source):
        return True
    raise refusal(
        path,
        None,
        f"translates {original or 'its originals'} into {translated}, which does not fit "
        f"{source or 'the source'} to {target or 'the target'} either way",
    )
