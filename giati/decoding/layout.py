"""The layout of a line: its sentences, what its brackets and tags enclose, and its order."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from giati.text.casing import TITLES, Shape
from giati.text.pairs import SINGLE_QUOTE, loose_marks, pair_off
from giati.text.tokens import GLUE, fold
from giati.text.vocabulary import NAME, NUMBER, Role, SourceToken


class Zone(NamedTuple):
    """Tokens that are translated together. `tags` were taken from around them."""

    start: int
    end: int
    is_marked: bool
    tags: tuple[str, str] | None = None


class Layout(NamedTuple):
    """`zones` are listed outermost first. `ordered` are the tokens that keep their order.

    Each sentence runs up to one of `ends`.
    """

    tokens: list[SourceToken]
    zones: list[Zone]
    ordered: list[int]
    ends: list[int]


def lay_out(tokens: list[SourceToken]) -> Layout:
    """Paired tags leave the tokens, so that the text within is translated as it is without them."""
    pairs, dropped = _pairs(tokens), set[int]()
    for first, last in pairs:
        if tokens[first].spelling[0] == "<":
            dropped |= {first, last}
    paired = {place for pair in pairs for place in pair}
    dropped |= {
        at for at in range(1, len(tokens)) if at not in paired and _is_possessive(tokens, at)
    }

    kept: list[SourceToken] = []
    places = []
    for place, token in enumerate(tokens):
        places.append(len(kept))
        if place not in dropped:
            kept.append(token)
    zones = [
        Zone(places[first], places[last], False, (tokens[first].spelling, tokens[last].spelling))
        if first in dropped
        else Zone(places[first], places[last] + 1, True)
        for first, last in reversed(pairs)
    ]
    ordered = [
        places[place]
        for place, token in enumerate(tokens)
        if place not in dropped
        and (token.role & Role.ORDERED or (token.role & Role.PAIRED and place not in paired))
    ]
    bounds = {bound for zone in zones for bound in zone[:2]}
    zones += [zone for zone in _percentages(kept) if zone.start + 1 not in bounds]
    return Layout(kept, zones, ordered, [*_sentence_ends(kept), len(kept)])


def _pairs(tokens: Sequence[SourceToken]) -> list[tuple[int, int]]:
    """Inner pairs first. A token serves in one pair, and tags must hold something but tags."""
    marked = (at for at, token in enumerate(tokens) if token.role & Role.PAIRED)
    pairs, used = [], set[int]()
    texts = [0]  # how many tokens that are no tags come before each place
    for token in tokens:
        texts.append(texts[-1] + (token.spelling[0] != "<" or not token.role & Role.PAIRED))
    for first, last in pair_off((at, m) for at in marked for m in loose_marks(tokens[at].spelling)):
        if texts[first] < texts[last + 1] and not {first, last} & used:
            pairs.append((first, last))
            used |= {first, last}
    return pairs


def _is_possessive(tokens: Sequence[SourceToken], place: int) -> bool:
    """The apostrophe of `the guests' keys`, which would else come out as a stray quote."""
    if not tokens[place].role & Role.PAIRED or not tokens[place - 1].spelling.endswith("s"):
        return False
    return loose_marks(tokens[place].spelling) == ((SINGLE_QUOTE, False),)


def _percentages(tokens: Sequence[SourceToken]) -> Iterator[Zone]:
    taken = 0
    for place, token in enumerate(tokens):
        if token.role & Role.PERCENT:
            if place > taken and tokens[place - 1].symbol == NUMBER:
                yield Zone(place - 1, taken := place + 1, False)
            elif place + 1 < len(tokens) and tokens[place + 1].symbol == NUMBER:
                yield Zone(place, taken := place + 2, False)


def _sentence_ends(tokens: Sequence[SourceToken]) -> Iterator[int]:
    """All but the last. In a line with capitals, a small letter after a full stop goes on."""
    has_capitals = any(token.shape != Shape.LOWER for token in tokens[:3])
    stop = None
    for place, token in enumerate(tokens):
        if token.role & Role.TERMINAL and place:
            stop = place
        elif token.spelling in (GLUE + ",", GLUE + ";", GLUE + ":"):
            stop = None
        elif stop is not None and not (token.role & Role.MARK and token.spelling[0] == GLUE):
            if tokens[stop].spelling != GLUE + "." or not _goes_on(
                tokens[stop - 1], token, has_capitals
            ):
                yield place
            stop = None


def _goes_on(before: SourceToken, after: SourceToken, has_capitals: bool) -> bool:
    is_initial = len(before.spelling) == 1 and before.shape == Shape.TITLE and after.symbol == NAME
    is_small = has_capitals and after.spelling.isalpha() and after.spelling.islower()
    return is_initial or is_small or fold(before.spelling) in TITLES
