"""Inline tags, brackets and quotes."""

import re
from collections import Counter
from typing import NamedTuple

from benchmarks.faults.placeholders import without_placeholders

_BRACKETS = {"(": ")", "[": "]", "{": "}"}
# Each opening quote, and those that may close it.
_QUOTES = {"«": "»", "“": "”", '"': '"', "„": "“”", "‘": "’'", "'": "'’", "`": "'`´"}
_MARK = re.compile(r"""</?\w[^<>]*>|[][(){}«»“”„"‘’'`´]""")
_APOSTROPHE = re.compile(r"(?<=\w)['’](?=(?:s|t|d|m|re|ll|ve|clock)\b)", re.IGNORECASE)


class Pair(NamedTuple):
    """`kind` is the opening tag or bracket, or `"` for any quote."""

    kind: str
    held: str


def pairs(text: str) -> tuple[list[Pair], int]:
    """The well-nested pairs, and the number of marks that are left over."""
    text = _APOSTROPHE.sub("", without_placeholders(text))
    found, strays = [], 0
    opened: list[re.Match[str]] = []
    for match in _MARK.finditer(text):
        mark = match[0]
        if opened and _closes(mark, opened[-1][0]):
            opening = opened.pop()
            kind = '"' if opening[0] in _QUOTES else opening[0]
            found.append(Pair(kind, text[opening.end() : match.start()].strip()))
        elif mark in "'’" and text[: match.start()][-1:].isalpha():
            continue  # as in `users'`
        elif mark in _BRACKETS or mark in _QUOTES or _is_opening_tag(mark, text):
            opened.append(match)
        elif not re.match(r"<\w", mark):  # `<file>`, which nothing closes, is text
            strays += 1
    return found, strays + len(opened)


def breaks_pairs(source: str, translation: str) -> bool:
    """Whether a pair is lost or emptied, gains or loses a placeholder, or a mark stands alone.

    A translation may add whole brackets and quotes, as its language's conventions ask, but no tags.
    """
    (given, given_strays), (written, strays) = pairs(source), pairs(translation)
    wanted, got = _outlines(given), _outlines(written)
    adds_tag = any(kind.startswith("<") for kind, _, _ in got - wanted)
    return strays > given_strays or bool(wanted - got) or adds_tag


def _outlines(found: list[Pair]) -> Counter[tuple[str, bool, int]]:
    return Counter((kind, bool(held), held.count("□")) for kind, held in found)


def _closes(mark: str, opening: str) -> bool:
    if opening.startswith("<"):
        return mark == _closing_tag(opening)
    return mark in (_BRACKETS | _QUOTES)[opening]


def _is_opening_tag(mark: str, text: str) -> bool:
    return bool(re.match(r"<\w", mark)) and _closing_tag(mark) in text


def _closing_tag(opening: str) -> str:
    return f"</{opening[1:-1].split()[0]}>"
