"""Our own system, which also gives its confidence, from n-best lists."""

import hashlib
import os
from importlib.metadata import version
from pathlib import Path
from typing import Self

import giati
from giati import Audio, Coupling
from giati.support import RIVALS, confidence
from qe.systems.base import Assessment, Reply


class GiatiSystem:
    """A giati model behind a Vosk model, loaded once. `identity` changes when they do."""

    def __init__(
        self,
        model: str | os.PathLike[str],
        asr: str | os.PathLike[str],
        coupling: Coupling | None = None,
    ) -> None:
        self._speech = giati.SpeechTranslator(giati.Translator.load(model), asr, coupling)
        facts = version("giati"), self._speech.recogniser.identity, coupling or Coupling()
        digest = hashlib.sha256(repr(facts).encode() + Path(model).read_bytes())
        self.identity = digest.hexdigest()

    def __call__(self, audio: Audio) -> str:
        return self._speech.translate(audio).text

    def respond(self, audio: Audio, speak: bool) -> Reply:
        translation, lang = (
            self._speech.translate(audio),
            self._speech.translator.model.settings.target_lang,
        )
        speech = giati.Voice(lang).say(translation.text) if speak and lang else None
        return Reply(translation.text, translation.source, speech)

    def assess(self, audio: Audio) -> Assessment:
        lists = [each.translations for each in self._speech.segments(audio, RIVALS)]
        text = " ".join(nbest[0].text for nbest in lists if nbest[0].text)
        sentence, probability, words = confidence(lists)
        return Assessment(text, probability, sentence, words)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._speech.close()
