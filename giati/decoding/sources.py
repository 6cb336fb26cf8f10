"""What can be translated (text, n-best lists, lattices), as the lattices that the search reads."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import accumulate, chain, pairwise
from typing import NamedTuple, TypeAlias

import numpy as np

from giati.base.errors import InputError
from giati.base.kernel import Array, Records
from giati.base.ragged import Ragged, offsets_of
from giati.decoding.closings import Closer
from giati.decoding.constraining import ZoneRow, constrain_order, require_traits
from giati.decoding.layout import Zone, lay_out
from giati.decoding.polarity import Polarity, owing_negation
from giati.decoding.search.constraints import NO_ZONES, ZONE
from giati.decoding.search.lattice import EDGE, edges_of, linear_lattices
from giati.model.model import Model
from giati.model.transducer import CARRIES_NEGATION
from giati.text.guessing.guesser import Guesser
from giati.text.lattices.lattice import Lattice
from giati.text.lattices.nbest import Hypotheses
from giati.text.line_reader import LineReader
from giati.text.tokens import GLUE
from giati.text.vocabulary import NAME, Role, SourceToken

Source: TypeAlias = str | Hypotheses | Lattice

MAX_TOKENS = 100_000
# Added to a recogniser's score for each word. Else the transducer would favour the shortest.
WORD_BONUS = 0.7
_TERMINAL = int(Role.TERMINAL)
_NEEDS_LAYOUT = int(Role.TERMINAL | Role.PAIRED | Role.ORDERED | Role.NEGATIVE | Role.PERCENT)
_BLANK = [SourceToken(NAME, GLUE + GLUE)]

_Edge = tuple[int, int, int, float]


class Readings(NamedTuple):
    """A lattice for each text, hypothesis or lattice. `places` give each of their edges' token.

    `source_ids` say which source each is of, and `texts` give those that are one line.
    `symbols` holds the tokens' symbols, a row for each, and `tagged` the zones that had tags.
    The edges in `rivals` read another guess than that of the token at their place.
    """

    lattices: Ragged
    zones: Records
    tokens: list[SourceToken]
    symbols: Ragged
    roles: Array
    places: Array
    tagged: dict[int, list[Zone]]
    source_ids: list[int]
    texts: Sequence[str | None]
    scores: list[float]
    all_roles: list[int]
    rivals: Mapping[int, SourceToken] = {}

    def has(self, index: int, role: int) -> bool:
        """Whether any token of a lattice has this role."""
        return bool(self.all_roles[index] & role)


class Reader:
    """Reads sources for one model, with the constraints that keep their translations faithful."""

    def __init__(self, model: Model) -> None:
        source, transducer = model.source, model.transducer
        counts = np.bincount(model.corpus.words, minlength=len(source.words))
        lang = model.settings.source_lang or source.negators.lang
        guarded = [*source.negators.learnt, *source.number_words]
        guesser = Guesser(source.words, counts, model.target.words, lang, guarded)
        self.lines = LineReader(source, guesser)
        self._polarity, self._closer = Polarity(source, transducer), Closer(source, model.corpus)
        self._is_monotone = not transducer.distortion_limit

    def read(self, sources: Sequence[Source]) -> Readings:
        scored = [(at, *each) for at, source in enumerate(sources) for each in _scored(source)]
        texts = [item if isinstance(item, str) else None for _, item, _ in scored]
        rows = [self.lines.read(text) if text else [] for text in texts]
        if (longest := max(map(len, rows), default=0)) > MAX_TOKENS:
            raise InputError(f"a line has {longest:,} tokens; the limit is {MAX_TOKENS:,}")
        self._closer.close(rows)
        layouts = {at: lay_out(row) for at, row in enumerate(rows) if _has_layout(row)}
        graphs = {}
        for index, (_, item, _) in enumerate(scored):
            if isinstance(item, Lattice):
                graphs[index], rows[index] = _token_lattice(item, self.lines)
            elif index in layouts:
                rows[index] = layouts[index].tokens

        tokens = list(chain.from_iterable(rows))
        offsets = offsets_of([len(row) for row in rows])
        symbols = Ragged(np.array([token.symbol for token in tokens], np.int32), offsets)
        roles = np.array([token.role for token in tokens], np.int32)
        lattices = linear_lattices(symbols)
        for index, graph in graphs.items():
            lattices.values[offsets[index] : offsets[index + 1]] = edges_of(graph)
        require_traits(lattices, roles, self._polarity.forbidden)
        for index in graphs:
            self._constrain_polarity(
                rows[index], lattices.values[offsets[index] : offsets[index + 1]]
            )

        zones: list[ZoneRow] = [NO_ZONES[0].item()]
        composed = {}
        for index, layout in layouts.items():
            edges = lattices.values[offsets[index] : offsets[index + 1]]
            constrain_order(layout, edges, zones)
            sentences = [(start, end) for start, end in pairwise([0, *layout.ends]) if start < end]
            if not self._is_monotone:
                for start, end in sentences:
                    self._constrain_polarity(layout.tokens[start:end], edges[start:end])
            elif negated := [
                (start, end)
                for start, end in sentences
                if self._polarity.constrain(layout.tokens[start:end], edges[start:end])
            ]:
                composed[index] = owing_negation(edges, negated)
        lattices, places = _replace_rows(lattices, composed)

        tagged = {at: [zone for zone in each.zones if zone.tags] for at, each in layouts.items()}
        source_ids, scores = [at for at, _, _ in scored], [score for _, _, score in scored]
        found = lattices, np.array(zones, ZONE), tokens, symbols, roles, places, tagged
        all_roles = np.bitwise_or.reduceat(np.append(roles, 0), offsets[:-1]).tolist()
        return Readings(*found, source_ids, texts, scores, all_roles)

    def admits(self, tokens: list[SourceToken], traits: Array) -> bool:
        """Whether arcs with these traits keep a line's polarity. It must have no marks to pair."""
        edges = np.zeros(len(tokens), EDGE)
        edges["forbidden"] = self._polarity.forbidden
        is_negated = bool(self._polarity.constrain(tokens, edges))
        if is_negated and not (traits & CARRIES_NEGATION).any():
            return False
        is_paired = any(token.role & Role.PAIRED for token in tokens)
        return not is_paired and not (traits & edges["forbidden"][0]).any()

    def _constrain_polarity(self, tokens: list[SourceToken], edges: Records) -> None:
        for place in self._polarity.constrain(tokens, edges):
            edges["required"][place] |= CARRIES_NEGATION


def _has_layout(tokens: list[SourceToken]) -> bool:
    """Most lines are one sentence, with nothing to keep in order or to negate."""
    roles = 0
    for token in tokens[:-1]:
        roles |= token.role
    last = tokens[-1].role & ~_TERMINAL if tokens else 0
    return bool((roles | last) & _NEEDS_LAYOUT)


def _replace_rows(lattices: Ragged, rows: dict[int, tuple[Records, Array]]) -> tuple[Ragged, Array]:
    """The lattices with other edges for some, and the old place of each edge."""
    places = np.arange(len(lattices.values))
    if not rows:
        return lattices, places
    edges, old = (np.split(each, lattices.offsets[1:-1]) for each in (lattices.values, places))
    for index, (new, origins) in rows.items():
        edges[index], old[index] = new, old[index][origins]
    return Ragged(np.concatenate(edges), offsets_of(list(map(len, edges)))), np.concatenate(old)


def _scored(source: Source) -> list[tuple[str | Lattice, float]]:
    if isinstance(source, Hypotheses):
        return [(text, score + WORD_BONUS * len(text.split())) for text, score in source.scored]
    return [(source, 0.0)]


def _token_lattice(lattice: Lattice, lines: LineReader) -> tuple[list[_Edge], list[SourceToken]]:
    """A word of several tokens gets nodes of its own, right after the one that it leaves."""
    words = [lines.read(edge.word) or _BLANK for edge in lattice.edges]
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
