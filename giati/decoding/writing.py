"""A path's words as text: with their copies, capitals, spacing and tags."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from giati.base.kernel import Array
from giati.base.ragged import Ragged
from giati.decoding.layout import Zone
from giati.decoding.search.hypothesis import NONE
from giati.decoding.search.paths import Paths
from giati.decoding.sources import Readings
from giati.model.model import Model
from giati.model.recaser import SourceCase, best_shapes
from giati.text.casing import Shape, first_words, is_in_capitals, shapes_of, starts_with_capital
from giati.text.hours import REWRITE, other_form
from giati.text.pairs import closing_quote, loose_marks, pair_off
from giati.text.tokens import GLUE, detokenise, ends_sentence, fold, is_ending, is_joiner
from giati.text.vocabulary import NUMBER, PERCENT, Role, SourceToken

_MARK, _APART = int(Role.MARK), int(Role.APART)


class Writer:
    def __init__(self, model: Model) -> None:
        self._words, self._casing, self._recaser = (
            model.target.words,
            model.target.casing,
            model.recaser,
        )
        self._usual_source, self._usual = shapes_of(model.source.words), shapes_of(self._words)
        self._rewrite = self._words.index(REWRITE) if REWRITE in self._words else NONE
        self._is_recased = np.array([word.isalpha() for word in self._words]) & (
            self._usual != Shape.MIXED
        )

    def write(
        self, readings: Readings, paths: Paths, written: Ragged, sources: Sequence[str]
    ) -> Iterator[tuple[str, list[SourceToken]]]:
        """Each path's text, and the tokens that it copied. `sources` are what the paths read."""
        rewrites = written.values["word"] == self._rewrite
        hours, written = np.roll(rewrites, -1)[~rewrites], written.where(~rewrites)
        symbols, edges = written.values["word"], written.values["edge"]
        links = np.where(edges == NONE, NONE, readings.places[edges])
        spelt = [self._words[symbol] for symbol in symbols.tolist()]
        self._recase(spelt, written.holding(symbols), links, readings)
        copies: list[dict[int, SourceToken]] = [{} for _ in sources]
        places = np.flatnonzero(symbols <= NUMBER)
        columns = places, written.row_ids[places], written.positions[places], links[places]
        for place, path, position, link in zip(*(each.tolist() for each in columns), strict=True):
            copies[path][position] = copy = _unguessed(readings.tokens[link])
            spelt[place] = copy.spelling

        for place in np.flatnonzero(hours).tolist():
            spelt[place] = other_form(spelt[place])

        bounds = pairwise(written.offsets.tolist())
        for (start, end), index, source, copied in zip(
            bounds, paths.inputs.tolist(), sources, copies, strict=True
        ):
            tokens = spelt[start:end]
            if copied:
                _space_copies(tokens, copied)
            if is_in_capitals(source):
                tokens = [
                    t if at in copied else self._casing.spell(t, Shape.UPPER)
                    for at, t in enumerate(tokens)
                ]
            elif self._casing.starts_with_capital or starts_with_capital(source):
                self._casing.capitalise(tokens, copied)
            if readings.has(index, Role.PAIRED):
                _match_quotes(tokens)
            if zones := readings.tagged.get(index):
                first_edges = paths.reads.values["edge"][written.values["phrase"][start:end]]
                phrases = readings.places[first_edges] - readings.symbols.offsets[index]
                tokens = _with_tags(tokens, phrases, zones)
            if readings.has(index, Role.SUPPLIED):
                tokens = _without_closing_mark(tokens, source)
            yield detokenise(tokens), list(copied.values())

    def _recase(self, spelt: list[str], text: Ragged, links: Array, readings: Readings) -> None:
        """Give words their capitals. One that the source has too, as `Mb`, is spelt as there."""
        shapes = np.array([token.shape for token in readings.tokens], np.int8)
        is_word, is_terminal = readings.roles & _MARK == 0, readings.roles & Role.TERMINAL > 0
        opening = first_words(readings.symbols, is_word, is_terminal)
        source = SourceCase.of(readings.symbols, shapes, self._usual_source, opening)
        best, usual = (
            best_shapes(self._recaser, text, links, self._usual, source),
            self._usual[text.values],
        )
        places = np.flatnonzero((best != usual) & self._is_recased[text.values])
        for place, shape in zip(places.tolist(), best[places].tolist(), strict=True):
            spelt[place] = self._casing.spell(spelt[place], shape)
        own = (shapes > Shape.TITLE) | (shapes == Shape.TITLE) & ~opening
        places = np.flatnonzero(own[links] & (links != NONE) & (usual > Shape.LOWER))
        for place, link in zip(places.tolist(), links[places].tolist(), strict=True):
            if fold(spelling := readings.tokens[link].spelling) == fold(spelt[place]):
                spelt[place] = spelling


def _unguessed(copy: SourceToken) -> SourceToken:
    """A word whose guess has no translation is carried over as it was typed."""
    is_whole = copy.guess and copy.guess.read_as == copy.spelling
    return copy._replace(spelling=copy.guess.word) if copy.guess and is_whole else copy


def _space_copies(tokens: list[str], copies: dict[int, SourceToken]) -> None:
    """Part a copy from what would seem to belong to it, and `% 15` from the word before."""
    for place, copy in copies.items():
        before = tokens[place - 1] if place else " "
        follows_number = place - 2 in copies and copies[place - 2].symbol == NUMBER
        if copy.symbol == NUMBER and before == PERCENT and not follows_number:
            tokens[place - 1] = "%"
        elif is_joiner(before) and (
            copy.role & _APART or (copy.symbol == NUMBER and follows_number)
        ):
            tokens[place - 1] = before.strip(GLUE) or before
        after = tokens[place + 1] if place + 1 < len(tokens) else " "
        if copy.role & _APART and (is_ending(after) or is_joiner(after)):
            tokens[place + 1] = after[1:]


def _match_quotes(tokens: list[str]) -> None:
    """The search chooses a quotation's two marks apart, so the second is fitted to the first."""
    marks = (
        (at, mark)
        for at, token in enumerate(tokens)
        if len(token) == 2
        for mark in loose_marks(token)
    )
    quotes = [(at, mark._replace(kind="")) for at, mark in marks if mark.is_quote]
    for first, last in pair_off(quotes):
        tokens[last] = closing_quote(tokens[first], tokens[last])


def _without_closing_mark(tokens: list[str], source: str) -> list[str]:
    """The source had none. Spanish's inverted mark goes too, unless the source has one."""
    if len(tokens) > 1 and ends_sentence(tokens[-1]):
        tokens = tokens[:-1]
    for inverted, mark in ("¿" + GLUE, GLUE + "?"), ("¡" + GLUE, GLUE + "!"):
        if inverted[0] not in source and tokens.count(inverted) > tokens.count(mark):
            del tokens[len(tokens) - 1 - tokens[::-1].index(inverted)]
    return tokens


def _with_tags(tokens: list[str], phrases: Array, zones: Sequence[Zone]) -> list[str]:
    """The search kept each zone's words together. `phrases` say where each word came from."""
    before, after = [""] * len(tokens), [""] * len(tokens)
    order = np.argsort(phrases, kind="stable")
    bounds = np.searchsorted(phrases[order], [zone[:2] for zone in zones]).tolist()
    for zone, (low, high) in zip(zones, bounds, strict=True):
        assert zone.tags
        first, last = order[low:high].min(), order[low:high].max()
        before[first], after[last] = before[first] + zone.tags[0], zone.tags[1] + after[last]
    return list(map(_enclose, before, tokens, after))


def _enclose(opening: str, token: str, closing: str) -> str:
    left, right = GLUE * (token[0] == GLUE), GLUE * (token[-1] == GLUE)
    return left + opening + token.strip(GLUE) + closing + right if opening or closing else token
