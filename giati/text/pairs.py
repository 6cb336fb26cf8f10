"""Marks that come in pairs: brackets, quotes and inline tags."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from giati.text.protected import is_tag
from giati.text.tokens import GLUE

QUOTE, SINGLE_QUOTE = '"', "'"

_OPENING, _CLOSING = "([{（【", ")]}）】"
_KINDS = "([{(["  # a wide bracket is of the kind of its narrow twin
# The marks that may close each quote, the usual one first.
_QUOTE_CLOSERS = dict(zip("\"'«»“‘‹›「『《〈", "\"'»«”’›‹」』》〉", strict=True))
_QUOTE_CLOSERS |= {"„": "“”", "‚": "‘’", "`": "'`"}
_QUOTES = {*_QUOTE_CLOSERS, *"".join(_QUOTE_CLOSERS.values())}
_SINGLE_QUOTES = "'‘’‚`"
_BRACKET = re.compile(f"[{re.escape(_OPENING + _CLOSING)}]")
_TAG_NAME = re.compile(r"<(/?)([^\s/>]+)")


class Mark(NamedTuple):
    """`kind` is an opening bracket, a kind of quote, or a tag's name after `<`.

    `opens` is None for a quote between spaces, which may open or close.
    """

    kind: str
    opens: bool | None

    @property
    def is_quote(self) -> bool:
        return self.kind in (QUOTE, SINGLE_QUOTE)

    @property
    def is_tag(self) -> bool:
        return self.kind[0] == "<"


@lru_cache(1 << 12)
def loose_marks(token: str) -> tuple[Mark, ...]:
    """The marks of a token that it does not pair off itself, as in `f(a,`."""
    if (bare := token.strip(GLUE)).isalpha():
        return ()
    if bare in _QUOTES:
        kind = SINGLE_QUOTE if bare in _SINGLE_QUOTES else QUOTE
        return (Mark(kind, None if bare == token else token[-1] == GLUE),)
    if is_tag(bare) and (tag := _TAG_NAME.match(bare)):
        return () if bare.endswith("/>") else (Mark("<" + tag[2].lower(), not tag[1]),)
    brackets = _BRACKET.findall(bare)
    marks = [Mark(_KINDS[(_OPENING + _CLOSING).index(b) % 5], b in _OPENING) for b in brackets]
    paired = {place for pair in pair_off(enumerate(marks)) for place in pair}
    return tuple(mark for place, mark in enumerate(marks) if place not in paired)


def pair_off(marks: Iterable[tuple[int, Mark]]) -> list[tuple[int, int]]:
    """The places of the pairs among placed marks, inner pairs first. No two pairs cross."""
    pairs: list[tuple[int, int]] = []
    stack: list[tuple[int, str]] = []
    depths: dict[str, list[int]] = {}  # where on the stack each kind is open
    for place, (kind, opens) in marks:
        if not opens and depths.get(kind):
            depth = depths[kind][-1]
            pairs.append((stack[depth][0], place))
            while len(stack) > depth:
                depths[stack.pop()[1]].pop()
        elif opens is not False:
            depths.setdefault(kind, []).append(len(stack))
            stack.append((place, kind))
    return pairs


def closing_quote(opener: str, closer: str) -> str:
    """The token that closes `opener`: `closer` itself, if it fits."""
    fitting = _QUOTE_CLOSERS.get(opener.strip(GLUE), "")
    return closer if not fitting or closer.strip(GLUE) in fitting else GLUE + fitting[0]
