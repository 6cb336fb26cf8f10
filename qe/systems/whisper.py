"""Whisper as a system: a neural, end-to-end translator into English."""

import math
import re
import threading
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np

from giati import Audio, InputError
from qe.systems.base import Assessment

WINDOW_SECONDS = 30
# Several times what anyone says; it cuts short the loops that noise sends Whisper into.
TOKENS_A_SECOND, SPARE_TOKENS, MAX_TOKENS = 10, 20, 440


class WhisperSystem:
    """A Whisper model by its Hugging Face name or its folder. It detects an unnamed `language`."""

    task = "translate"

    def __init__(self, name_or_folder: str | Path, language: str | None = None) -> None:
        try:
            transformers, _ = import_module("transformers"), import_module("torch")
        except ImportError:
            raise InputError("Whisper needs an extra: pip install 'giati[whisper]'") from None
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        name = str(name_or_folder)
        try:
            if transformers.AutoConfig.from_pretrained(name).model_type != "whisper":
                raise ValueError("it is another kind of model")
            self._processor = transformers.WhisperProcessor.from_pretrained(name)
            model = transformers.WhisperForConditionalGeneration.from_pretrained(name)
        except (OSError, ValueError) as error:
            cause = str(error).partition("\n")[0]
            raise InputError(f"{name}: cannot be loaded as a Whisper model: {cause}") from None
        self._model = model.float().eval()
        self._language = re.split("[-_]", language)[0].lower() if language else None
        if not (languages := getattr(model.generation_config, "lang_to_id", None)):
            raise InputError(f"{name}: this Whisper model knows only English, and cannot translate")
        if self._language and f"<|{self._language}|>" not in languages:
            raise InputError(f"{name}: no language has the code {language!r}; Spanish is 'es'")
        self.files = sorted(Path(name).absolute().glob("*"))
        self._lock = threading.Lock()  # one call already uses every core

    def __call__(self, audio: Audio) -> str:
        return self.assess(audio).text

    def assess(self, audio: Audio) -> Assessment:
        """The probability is that of the generated tokens, with the one that ends the text."""
        heard = audio.resampled(self._processor.feature_extractor.sampling_rate)
        log_probabilities: list[float] = []
        with self._lock:
            texts = [self._translate(window, log_probabilities) for window in windows(heard)]
        return Assessment(" ".join(filter(None, texts)), 100 * math.exp(fmean(log_probabilities)))

    def _translate(self, audio: Audio, log_probabilities: list[float]) -> str:
        def note_best(_: Any, scores: Any) -> Any:
            log_probabilities.append(float(scores.log_softmax(-1).max()))
            return scores

        inputs = self._processor(audio.samples, sampling_rate=audio.rate, return_tensors="pt")
        tokens = self._model.generate(
            inputs.input_features,
            task=self.task,
            language=self._language,
            num_beams=1,
            do_sample=False,
            max_new_tokens=min(MAX_TOKENS, SPARE_TOKENS + round(TOKENS_A_SECOND * audio.seconds)),
            logits_processor=[note_best],
            force_unique_generate_call=True,
        )
        return str(self._processor.decode(tokens[0], skip_special_tokens=True)).strip()


def windows(audio: Audio) -> Iterator[Audio]:
    """Pieces that fit Whisper's window, each cut at the quietest moment of its second half."""
    rest, size = audio.samples, WINDOW_SECONDS * audio.rate
    while len(rest) > size:
        # Whisper invents words for a scrap, so a few seconds are left for the last piece.
        late = Audio(rest[size // 2 : min(size, len(rest) - 3 * audio.rate)], audio.rate)
        loudness = np.convolve(late.levels(), np.ones(20), "valid")
        cut = size // 2 + (int(loudness.argmin()) + 10) * late.frame_length
        yield Audio(rest[:cut], audio.rate)
        rest = rest[cut:]
    yield Audio(rest, audio.rate)
