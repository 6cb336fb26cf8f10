"""What can be translated (text, n-best lists, lattices), as the lattices that the search reads."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, chain
from typing import NamedTuple, TypeAlias

import numpy as np

from giati.base.errors import InputError
from giati.base.ragged import Ragged, offsets_of
from giati.decoding.search.lattice import EDGE, linear_lattices
from giati.text.lattices.lattice import Lattice
from giati.text.lattices.nbest import Hypotheses
from giati.text.tokens import GLUE
from giati.text.vocabulary import NAME, SourceToken, SourceVocabulary

Source: TypeAlias = str | Hypotheses | Lattice

MAX_TOKENS = 100_000
# Added to a recogniser's score for each word. Else the transducer would favour the shortest.
WORD_BONUS = 0.7
_BLANK = [SourceToken(NAME, GLUE + GLUE, False)]

_Edge = tuple[int, int, int, float]


class Readings(NamedTuple):
    """A lattice for each text, hypothesis or lattice, and the token on each of all their edges.

    `source_ids` say which source each is of, and `texts` give those that are one sentence.
    """

    lattices: Ragged
    tokens: list[SourceToken]
    source_ids: list[int]
    texts: Sequence[str | None]
    scores: list[float]


def read_sources(sources: Sequence[Source], vocabulary: SourceVocabulary) -> Readings:
    items: list[str | Lattice] = []
    source_ids, scores = [], []
    for source_id, source in enumerate(sources):
        for item, score in _scored(source):
            items.append(item)
            source_ids.append(source_id)
            scores.append(score)
    texts = [item if isinstance(item, str) else None for item in items]
    rows = [vocabulary.read(text) if text else [] for text in texts]
    if (longest := max(map(len, rows), default=0)) > MAX_TOKENS:
        raise InputError(f"a line has {longest:,} tokens; the limit is {MAX_TOKENS:,}")
    graphs = {}
    for index, item in enumerate(items):
        if isinstance(item, Lattice):
            graphs[index], rows[index] = _token_lattice(item, vocabulary)
    tokens = list(chain.from_iterable(rows))
    symbols = np.array([token.symbol for token in tokens], np.int32)
    lattices = linear_lattices(Ragged(symbols, offsets_of([len(row) for row in rows])))
    for index, edges in graphs.items():
        lattices.values[lattices.offsets[index] : lattices.offsets[index + 1]] = np.array(
            edges, EDGE
        )
    return Readings(lattices, tokens, source_ids, texts, scores)


def _scored(source: Source) -> list[tuple[str | Lattice, float]]:
    if isinstance(source, Hypotheses):
        return [(text, score + WORD_BONUS * len(text.split())) for text, score in source.scored]
    return [(source, 0.0)]


def _token_lattice(
    lattice: Lattice, vocabulary: SourceVocabulary
) -> tuple[list[_Edge], list[SourceToken]]:
    """A word of several tokens gets nodes of its own, right after the one that it leaves."""
    words = [vocabulary.read(edge.word) or _BLANK for edge in lattice.edges]
    inner: Counter[int] = Counter()
    for edge, tokens in zip(lattice.edges, words, strict=True):
        inner[edge.start] += len(tokens) - 1
    places = list(accumulate((1 + inner[node] for node in range(len(inner))), initial=0))
    free = [place + 1 for place in places]
    found = []
    for (start, end, _, score), tokens in zip(lattice.edges, words, strict=True):
        nodes = [places[start], *range(free[start], free[start] + len(tokens) - 1), places[end]]
        free[start] += len(tokens) - 1
        for step, token in enumerate(tokens):
            own = 0.0 if step else score + WORD_BONUS
            found.append(((nodes[step], nodes[step + 1], token.symbol, own), token))
    found.sort(key=lambda entry: entry[0][0])
    return [edge for edge, _ in found], [token for _, token in found]
