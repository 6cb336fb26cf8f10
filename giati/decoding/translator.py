"""Translating with a model."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from operator import attrgetter
from typing import Protocol, TypeAlias

from giati.base.errors import InputError
from giati.base.workers import ordered_map
from giati.decoding.given_paths import GivenPath, as_searched
from giati.decoding.rescoring import TargetLM
from giati.decoding.rivals import with_rivals
from giati.decoding.search.paths import Wanted, best_paths
from giati.decoding.search.workspace import Beam
from giati.decoding.sources import Reader, Source
from giati.decoding.translation import Translation, add_score, explain_paths, spell_paths
from giati.decoding.writing import Writer
from giati.model.model import Model
from giati.model.settings import INPUT_WEIGHT
from giati.text.lattices.nbest import Hypotheses
from giati.text.reading import PathLike

MAX_NBEST = 1000
_BATCH = 256
_TRIES_PER_OUTPUT = 50
_RESCORED = 50
# By whether the model is plain, and whether the search is to be fast.
_BEAMS = {
    (False, False): Beam(140, 20, 12.0, 8.0),
    (False, True): Beam(12, 3, 7.0, 5.0),
    (True, False): Beam(400, 6, 14.0, 7.0),
    (True, True): Beam(400, 4, 10.0, 6.0),
}


# From sources, the length of an n-best list and whether to explain it, to a list for each source.
TranslateBatch: TypeAlias = Callable[[Sequence[Source], int, bool], list[list[Translation]]]


class Wrapper(Protocol):
    """What stands around a translator, and may answer in its place."""

    def wrap(self, translate: TranslateBatch) -> TranslateBatch: ...


class Translator:
    """Translates text, n-best lists and lattices with one model. Threads may share it.

    `input_weight` multiplies a recogniser's scores, and `target_lm` rescores the best outputs.
    `concepts` wrap it: every call goes through them.
    """

    def __init__(
        self,
        model: Model,
        fast: bool = False,
        input_weight: float = INPUT_WEIGHT,
        target_lm: TargetLM | None = None,
        concepts: Wrapper | None = None,
    ) -> None:
        if not 0 <= input_weight < math.inf:
            raise InputError(f"the input weight must be 0 or more, not {input_weight}")
        self.model, self.input_weight, self.target_lm = model, input_weight, target_lm
        self.concepts = concepts
        self.beam = _BEAMS[model.settings.plain, fast]
        self._reader, self._writer = Reader(model), Writer(model)

    @classmethod
    def load(cls, path: PathLike, fast: bool = False) -> "Translator":
        return cls(Model.load(path), fast)

    def translate(self, source: Source, explain: bool = False) -> Translation:
        return self.translate_batch([source], 1, explain)[0][0]

    def nbest(self, source: Source, n: int, explain: bool = False) -> list[Translation]:
        """Up to `n` different translations, best first."""
        return self.translate_batch([source], n, explain)[0]

    def translate_all(self, sources: Iterable[Source], jobs: int = 1) -> Iterator[Translation]:
        """The translation of each source, in order, reading only a little ahead."""
        _check_several(sources)
        rest = iter(sources)
        batches = iter(lambda: list(islice(rest, _BATCH)), [])
        lists = chain.from_iterable(ordered_map(self.translate_batch, batches, jobs))
        return (translations[0] for translations in lists)

    def translate_batch(
        self, sources: Sequence[Source], n: int = 1, explain: bool = False
    ) -> list[list[Translation]]:
        """The `n` best translations of each source. `explain` adds alignments and features."""
        _check_several(sources)
        if strange := [source for source in sources if not isinstance(source, Source)]:
            raise InputError(
                f"cannot translate a {type(strange[0]).__name__}: translate() and nbest() take one "
                "text, Hypotheses or Lattice, and translate_all() takes several"
            )
        if not 1 <= n <= MAX_NBEST:
            raise InputError(f"an n-best list holds from 1 to {MAX_NBEST} translations, not {n}")
        translate = self.concepts.wrap(self._decode) if self.concepts else self._decode
        return translate(sources, n, explain)

    def is_faithful(self, path: GivenPath) -> bool:
        """Whether a path from another search keeps what ours would."""
        return self._reader.admits(path.tokens, self.model.transducer.arcs["traits"][path.arcs])

    def follow(
        self, given: Sequence[GivenPath], n: int = 1, explain: bool = False
    ) -> list[Translation]:
        """The `n` best different translations along these paths, with no search of ours."""

        def spell(_: Sequence[Source], n: int, explain: bool) -> list[list[Translation]]:
            write = explain_paths if explain else spell_paths
            return [self._best("", list(write(self.model, self._writer, *as_searched(given))), n)]

        return (self.concepts.wrap(spell) if self.concepts else spell)([""], n, explain)[0]

    def _decode(self, sources: Sequence[Source], n: int, explain: bool) -> list[list[Translation]]:
        outputs = max(n, _RESCORED) if self.target_lm else n
        readings = with_rivals(self._reader.read(sources), self._reader.lines)
        wanted = Wanted(outputs, outputs * _TRIES_PER_OUTPUT, self.input_weight)
        paths = best_paths(
            self.model.transducer, readings.lattices, readings.zones, self.beam, wanted
        )
        translations = (explain_paths if explain else spell_paths)(
            self.model, self._writer, readings, paths
        )
        lists: list[list[Translation]] = [[] for _ in sources]
        for index, translation in zip(paths.inputs.tolist(), translations, strict=True):
            if readings.scores[index]:
                add_score(translation, "input", self.input_weight * readings.scores[index])
            lists[readings.source_ids[index]].append(translation)
        return [self._best(source, found, n) for source, found in zip(sources, lists, strict=True)]

    def _best(self, source: Source, found: list[Translation], n: int) -> list[Translation]:
        if isinstance(source, Hypotheses) and found and _is_silence(source):
            found = []
        if not found:
            return [Translation(source if isinstance(source, str) else "", "", 0.0)]
        if self.target_lm:
            self.target_lm.rescore(found)
        if len(found) == 1:
            return found
        distinct: dict[str, Translation] = {}
        for translation in sorted(found, key=attrgetter("score"), reverse=True):
            distinct.setdefault(translation.text, translation)
        return list(distinct.values())[:n]


def _check_several(sources: object) -> None:
    if isinstance(sources, Source):
        raise InputError("this takes several sources; for one, call translate()")


def _is_silence(hypotheses: Hypotheses) -> bool:
    """An empty text costs the transducer nothing, so only the recogniser may choose it."""
    return not max(hypotheses.scored, key=lambda scored: scored[1])[0].strip()
