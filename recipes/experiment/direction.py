"""The stages of one direction of translation: train, speak, translate and estimate."""

import json
import random
from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import giati
import qe
from corpora.speech import read_manifest, record
from qe.estimation.report import json_row
from qe.systems.cache import CachedSystem
from recipes import acoustic_model
from recipes.experiment.config import Config
from recipes.experiment.corpus import Corpus
from recipes.experiment.stages import slug, stage

ESTIMATES = {"black box": False, "with confidence": True}
_LONGEST_SPOKEN = 30  # words


class Spoken(NamedTuple):
    audio: Path
    source: str
    reference: str


@dataclass(frozen=True)
class Direction:
    config: Config
    corpus: Corpus
    source: str
    target: str
    asr: Path
    work: Path

    def __str__(self) -> str:
        return f"{self.source}-{self.target}"

    def pairs(self, split: str) -> list[tuple[str, str]]:
        return self.corpus.pairs(split, self.source, self.target)

    @cached_property
    def recordings(self) -> list[Path]:
        """The corpus's own, of its last test set. With none, the speech is synthetic."""
        return self.corpus.recordings(self.corpus.tests[-1], self.source)

    @cached_property
    def spoken(self) -> list[Spoken]:
        pairs = self.pairs(self.corpus.tests[-1])
        lines = [line for line, (text, _) in enumerate(pairs) if _can_be_spoken(text)]
        lines = sorted(random.Random(0).sample(lines, min(len(lines), self.config.utterances)))
        if self.recordings:
            return [Spoken(self.recordings[line], *pairs[line]) for line in lines]
        texts, (low, high) = [pairs[line][0] for line in lines], self.config.snr
        voices = [f"{self.source}+{voice}" for voice in acoustic_model.HELD_OUT]
        inputs = [texts, voices, low, high]
        folder = stage(
            self._place("audio"), inputs, lambda to: record(texts, to, voices, (low, high))
        )
        takes = zip(read_manifest(folder), lines, strict=True)
        return [Spoken(folder / take.file, *pairs[line]) for take, line in takes]

    @cached_property
    def recognised(self) -> list[tuple[str, str]]:
        """The training pairs that are misheard, if the corpus has their recordings."""
        if not (recordings := self.corpus.recordings("train", self.source)):
            return []
        pairs = self.pairs("train")

        def recognise(folder: Path) -> None:
            found = giati.recognised_pairs(pairs, recordings, self.asr, self.source)
            _write(folder / "pairs.jsonl", map(json.dumps, found))

        folder = stage(self._place("recognised"), [pairs, self.asr, *recordings], recognise)
        return [tuple(json.loads(line)) for line in giati.read_lines(folder / "pairs.jsonl")]

    def model(self, system: str) -> Path:
        choices, pairs, dev = self.config.systems[system], self.pairs("train"), self.pairs("dev")
        settings = giati.Settings(source_lang=self.source, target_lang=self.target, **choices)
        recognised = [] if settings.plain else self.recognised  # the paper has no such pairs

        def train(folder: Path) -> None:
            model = giati.train(pairs, settings, dev=dev or None, recognised=recognised)
            model.save(folder / "model.giati")

        inputs = [choices, pairs, dev, recognised]
        return stage(self._place(system, "model"), inputs, train) / "model.giati"

    def text(self, system: str, model: Path, test: str) -> list[str]:
        sources = [source for source, _ in self.pairs(test)]

        def translate(folder: Path) -> None:
            translations = giati.Translator.load(model).translate_all(sources)
            _write(folder / "translations.txt", (each.text for each in translations))

        folder = stage(self._place(system, test), [model, sources], translate)
        return list(giati.read_lines(folder / "translations.txt"))

    def speech(self, system: str, model: Path, coupling: str) -> list[tuple[str, str]]:
        """Each utterance's transcript and translation."""

        def translate(folder: Path) -> None:
            translator, way = giati.Translator.load(model), giati.Coupling(coupling)
            with giati.SpeechTranslator(translator, self.asr, way) as speech:
                found = [speech.translate(each.audio) for each in self.spoken]
            _write(folder / "transcripts.txt", (each.source for each in found))
            _write(folder / "translations.txt", (each.text for each in found))

        folder = stage(self._place(system, coupling), self._heard(model), translate)
        return giati.read_parallel(folder / "transcripts.txt", folder / "translations.txt")

    def estimates(self, model: Path) -> dict[str, list[dict[str, Any]]]:
        """The rows of `qe estimate`, for each way of estimating."""

        def estimate(folder: Path) -> None:
            with (
                qe.GiatiSystem(model, self.asr) as system,
                closing(CachedSystem(system, folder / "translations.db", "")) as cached,
            ):
                for name, use_confidence in ESTIMATES.items():
                    estimator = qe.Estimator(cached, use_confidence=use_confidence)
                    rows = (
                        json_row(str(s.audio), estimator.estimate(s.audio)) for s in self.spoken
                    )
                    _write(folder / f"{slug(name)}.jsonl", rows)

        folder = stage(self._place("qe"), self._heard(model), estimate)
        return {
            name: list(map(json.loads, giati.read_lines(folder / f"{slug(name)}.jsonl")))
            for name in ESTIMATES
        }

    def _heard(self, model: Path) -> list[object]:
        return [model, self.asr, *(each.audio for each in self.spoken)]

    def _place(self, *names: str) -> Path:
        return self.work.joinpath(str(self), *map(slug, names))


def _can_be_spoken(text: str) -> bool:
    return any(map(str.isalnum, text)) and len(text.split()) <= _LONGEST_SPOKEN


def _write(path: Path, lines: Iterable[str]) -> None:
    path.write_text("".join(f"{line}\n" for line in lines), "utf-8")
