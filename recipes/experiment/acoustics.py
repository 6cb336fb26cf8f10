"""The recogniser of one language: as it was named, or adapted to the corpus's recordings."""

import logging
import shutil
from dataclasses import dataclass
from pathlib import Path

import giati
from giati import InputError
from giati.recognition.acoustics.adapted import Adapted
from giati.recognition.vosk.download import find_model
from recipes import acoustic_model
from recipes.experiment.corpus import Corpus
from recipes.experiment.stages import stage

log = logging.getLogger(__name__)

DEFAULT_BASE = "vosk-model-small-en-us-0.15"
_SUMMARY = "recipe.txt"


@dataclass(frozen=True)
class Acoustics:
    lang: str
    base: Path
    training: list[giati.Transcribed]

    def model(self, work: Path, epochs: int | None) -> Path:
        """The base itself, if there is nothing to train on."""

        def train(folder: Path) -> None:
            # A stage's scratch folder has a new name each time, so nothing could resume there.
            draft = work / f"adapting-{self.lang}"
            shutil.rmtree(draft, ignore_errors=True)  # its checkpoints are beside it
            result = giati.adapt(self.training, self.base, self.lang, draft, epochs=epochs)
            summary = (
                f"{self.base.name}, adapted to {result.hours:.2f} hours of the corpus's recordings "
                f"({len(result.set_aside)} set aside). On the {result.held_out} held out, word "
                f"errors went from {result.before:.1f}% to {result.after:.1f}%"
            )
            (draft / _SUMMARY).write_text(summary, "utf-8")
            draft.replace(folder)

        if not self.training:
            return self.base
        sounds = map(Path, dict.fromkeys(each.audio for each in self.training))
        inputs = [self.base, epochs, self.training, *sounds]
        return stage(work / f"adapted-{self.lang}", inputs, train)


def choose_acoustics(corpus: Corpus, lang: str, vosk_model: str | None) -> Acoustics:
    """A model that is already adapted is not trained again, and serves its own language first."""
    named = find_model(vosk_model) if vosk_model else None
    adapted = Adapted.read(named) if named else None
    tested_on_people = bool(corpus.recordings(corpus.tests[-1], lang))
    if named and adapted and adapted.lang == lang:
        return Acoustics(lang, named, [])
    if training := corpus.transcribed(lang):
        if not tested_on_people:
            log.warning("The test set has no %s recordings, so its speech will be synthetic", lang)
        return Acoustics(lang, named or find_model(DEFAULT_BASE), training)
    if (adapted or not named) and lang in acoustic_model.LANGS and not tested_on_people:
        return Acoustics(lang, acoustic_model.MODEL, [])
    if not named:
        cause = "our acoustic model hears synthetic Spanish and Basque only"
        raise InputError(f"{cause}; name a Vosk model with VOSK_MODEL=")
    return Acoustics(lang, named, [])


def description(model: Path) -> str:
    if model == acoustic_model.MODEL:
        return "Our own small one, which hears synthetic voices only"
    return summary.read_text("utf-8") if (summary := model / _SUMMARY).is_file() else model.name
