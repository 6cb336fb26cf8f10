"""Scores a system's translation of a recording, by translating perturbed copies of it."""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain
from statistics import fmean

import numpy as np

from giati import Audio, InputError, read_audio
from giati.support import Threads, Workers, ordered_map, tidy
from qe.config import Config
from qe.estimation import probes
from qe.estimation.probes import Trial, Variant
from qe.estimation.words import Word, word_scores
from qe.metrics.similarity import similarity
from qe.perturbations import Perturbation, trim
from qe.systems import Assessment, System, SystemFailure, assess

AudioPath = str | os.PathLike[str]

MAX_SECONDS = 600
_BLACK_BOX_WEIGHT = 0.3  # of the perturbation score, where a system's own confidence has 1


@dataclass(frozen=True)
class Estimate:
    """The system's translation of the untouched recording, its score, and the evidence."""

    translation: str
    score: float = 0.0
    words: tuple[Word, ...] = ()
    variants: tuple[Variant, ...] = ()
    sequence_probability: float | None = None


@dataclass(frozen=True)
class Failure:
    """A file that has no score. The message names it and the cause."""

    message: str


@dataclass(frozen=True)
class Estimator:
    """Scores one system. A score depends on the recording and the seed, not on other files.

    With no `config`, the perturbations adapt to the system. `words` tries more, for word scores.
    `baseline` asks for the system's sequence probability, which costs ours an n-best list.
    """

    system: System
    config: Config | None = None
    seed: int = 0
    use_confidence: bool = False
    words: bool = False
    baseline: bool = True

    def estimate(self, speech: Audio | AudioPath, jobs: int = 1) -> Estimate:
        """Score some audio or an audio file, translating `jobs` variants at once."""
        audio = speech if isinstance(speech, Audio) else read_audio(speech, MAX_SECONDS)
        if audio.is_silent():
            return Estimate("")
        own = self._assess(audio)
        translation = tidy(own.text if own else self.system(audio))
        probability = own.sequence_probability if own else None
        if not any(map(str.isalnum, translation)):  # no words: being stable earns nothing
            return Estimate(translation, sequence_probability=probability)
        audio = trim(audio)
        trial = partial(self._try, audio, translation)
        if self.config:
            variants = list(ordered_map(trial, self.config.perturbations, jobs))
            score = self.config.score(translation, [each.translation for each in variants])
        else:
            score, variants = _default_score(audio, translation, trial, jobs)
        if self.words:
            tried = [each.perturbation for each in variants]
            more = (p for p in probes.CUTS + probes.EXCERPTS + probes.SWAPS if p not in tried)
            variants += ordered_map(trial, more, jobs)
        marks = word_scores(translation, variants)
        if self.use_confidence and own and own.confidence is not None:
            score = own.confidence * (score / 100) ** _BLACK_BOX_WEIGHT
            marks = np.average([own.word_confidences, marks], 0, [1, _BLACK_BOX_WEIGHT])
        words = tuple(map(Word, translation.split(), marks.tolist()))
        return Estimate(translation, score, words, tuple(variants), probability)

    def estimate_files(
        self, paths: Sequence[AudioPath], jobs: int = 1
    ) -> Iterator[Estimate | Failure]:
        """An outcome for each file, in order. A file that fails does not stop the rest."""
        return estimate_on(Threads(self.system, jobs), paths, lambda _: self)

    def attempt(self, path: AudioPath, jobs: int = 1) -> Estimate | Failure:
        try:
            return self.estimate(path, jobs)
        except InputError as error:
            return Failure(str(error))
        except (SystemFailure, OSError) as error:
            return Failure(f"{path}: {error}")

    def _assess(self, audio: Audio) -> Assessment | None:
        own = assess(self.system, audio) if self.use_confidence or self.baseline else None
        if self.use_confidence and (own is None or own.confidence is None):
            raise SystemFailure("the system gives no confidence")
        return own

    def _try(self, audio: Audio, original: str, perturbation: Perturbation) -> Variant:
        text = tidy(self.system(perturbation.apply(audio, self.seed)))
        metric = self.config.metric if self.config else "chrf"
        return Variant(perturbation, text, similarity(original, text, metric))


def estimate_on(
    workers: Workers[System], paths: Sequence[AudioPath], estimator: Callable[[System], Estimator]
) -> Iterator[Estimate | Failure]:
    """An outcome for each file, in order, from the `estimator` of each worker's system."""
    jobs_a_file = max(1, workers.jobs // max(1, len(paths)))
    return workers.map(partial(_attempt, estimator, jobs_a_file), paths)


def _attempt(
    estimator: Callable[[System], Estimator], jobs: int, system: System, path: AudioPath
) -> Estimate | Failure:
    return estimator(system).attempt(path, jobs)


def _default_score(
    audio: Audio, translation: str, trial: Trial, jobs: int
) -> tuple[float, list[Variant]]:
    """The adaptive score, and the variants that were translated for it."""
    plans = [*probes.SEVERITY_LEVELS, *((cut,) for cut in probes.CUTS)]
    found = list(ordered_map(partial(probes.search_levels, trial=trial), plans, jobs))
    steadiness = fmean(map(probes.steadiness, probes.SEVERITY_LEVELS, found))
    coherence = probes.coherence(list(chain(*found[len(probes.SEVERITY_LEVELS) :])))
    variants = list(chain(*found))
    completeness = probes.completeness(translation, audio, variants)
    variants += probes.contrast(variants, trial)
    return (steadiness + coherence) / 2 * completeness * probes.attention(variants), variants
