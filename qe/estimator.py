"""Quality without a reference: a translation that survives changes to the sound is likely right."""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain
from statistics import fmean

import numpy as np

from giati import Audio, InputError, read_audio
from giati.support import Threads, Workers, ordered_map, tidy
from qe import probes
from qe.config import Config
from qe.perturbations import Perturbation, trim
from qe.probes import Trial, Variant
from qe.scoring import similarity
from qe.systems import Assessment, System, SystemFailure, assess
from qe.words import Word, word_scores

AudioPath = str | os.PathLike[str]

MAX_SECONDS = 600
_OUTSIDE_SHARE = 0.3  # of what is seen from outside, beside a system's own confidence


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
    """

    system: System
    config: Config | None = None
    seed: int = 0
    use_confidence: bool = False
    words: bool = False

    def estimate(self, speech: Audio | AudioPath, jobs: int = 1) -> Estimate:
        """Score some audio or an audio file, translating `jobs` variants at once."""
        audio = speech if isinstance(speech, Audio) else read_audio(speech, MAX_SECONDS)
        if audio.is_silent():
            return Estimate("")
        own = self._assess(audio)
        translation = tidy(own.text if own else self.system(audio))
        probability = own.sequence_probability if own else None
        if not any(map(str.isalnum, translation)):  # no word, however steadily it is not said
            return Estimate(translation, sequence_probability=probability)
        audio = trim(audio)
        trial = partial(self._try, audio, translation)
        if self.config:
            variants = list(ordered_map(trial, self.config.perturbations, jobs))
            score = self.config.score(translation, [each.translation for each in variants])
        else:
            score, variants = _adapt(audio, translation, trial, jobs)
        if self.words:
            tried = [each.perturbation for each in variants]
            more = (p for p in probes.CUTS + probes.EXCERPTS + probes.SWAPS if p not in tried)
            variants += ordered_map(trial, more, jobs)
        marks = word_scores(translation, variants)
        if self.use_confidence and own and own.confidence is not None:
            score = own.confidence * (score / 100) ** _OUTSIDE_SHARE
            marks = np.average([own.word_confidences, marks], 0, [1, _OUTSIDE_SHARE])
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
        own = assess(self.system, audio)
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


def _adapt(audio: Audio, translation: str, trial: Trial, jobs: int) -> tuple[float, list[Variant]]:
    """The default score, and the variants that it took."""
    plans = [*probes.LADDERS, *((cut,) for cut in probes.CUTS)]
    found = list(ordered_map(partial(probes.climb, trial=trial), plans, jobs))
    steadiness = fmean(map(probes.steadiness, probes.LADDERS, found))
    coherence = probes.coherence(list(chain(*found[len(probes.LADDERS) :])))
    variants = list(chain(*found))
    completeness = probes.completeness(translation, audio, variants)
    variants += probes.contrast(variants, trial)
    return (steadiness + coherence) / 2 * completeness * probes.attention(variants), variants
