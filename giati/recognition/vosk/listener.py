"""Recognising audio as it arrives."""

from contextlib import suppress
from itertools import count
from typing import NamedTuple, Self

import numpy as np
import soxr
from numpy.typing import NDArray

from giati.audio.sound import FRAME_SECONDS, SHORTEST_WORD_FRAMES, SILENCE_DBFS, Audio
from giati.recognition.labels import words_of_labels
from giati.recognition.vosk.process import VoskProcess

_LEEWAY_SECONDS = 0.3  # word times are this rough
_REMEMBERED_FRAMES = 6000
_names = count()


class Utterance(NamedTuple):
    """Speech between two pauses: its seconds, and an n-best list of texts with log scores."""

    start: float
    end: float
    hypotheses: tuple[tuple[str, float], ...]
    paths: tuple[tuple[str, float], ...] = ()  # the same, as the graph's labels
    channel: int | None = None  # from 1, in a recording that has several

    @property
    def text(self) -> str:
        return self.hypotheses[0][0]


class Listener:
    """One stream of audio at one rate, in constant memory. Use it in a `with` block."""

    def __init__(self, vosk: VoskProcess, rate: int, model_rate: int, hypotheses: int) -> None:
        self.partial = ""
        self._vosk, self._name, self._is_open = vosk, next(_names), False
        # Kaldi raises a low rate itself. Its filter leaves an echo in the empty upper band, and
        # a model trained on wide-band speech hears far better with that than with nothing.
        self._rate = min(rate, model_rate)
        self._resampler = soxr.ResampleStream(rate, model_rate, 1) if rate > model_rate else None
        # Asked for no list, Vosk gives the words of least risk.
        self._alternatives = hypotheses if hypotheses > 1 else 0
        self._unframed = np.empty(0, np.float32)
        self._seconds, self._sounds = 0.0, np.empty(0)

    def feed(self, audio: Audio, peek: bool = False) -> list[Utterance]:
        """The utterances that this ends. With `peek`, `partial` becomes the words heard since."""
        return self._send(audio, "peek" if peek else "more")

    def finish(self, audio: Audio | None = None) -> list[Utterance]:
        """The utterances that are left, after any last audio."""
        return self._send(audio or Audio(np.empty(0, np.float32), self._rate), "last")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._is_open:
            with suppress(ChildProcessError):
                self._vosk.ask(self._name, None, b"", "drop")

    def _send(self, audio: Audio, step: str) -> list[Utterance]:
        samples, self._is_open = audio.samples, step != "last"
        if self._resampler:
            samples = self._resampler.resample_chunk(samples, step == "last")
        self._note_sounds(samples)
        pcm = Audio(samples, self._rate).pcm16().tobytes()
        settings = self._rate, self._alternatives
        ended, partial = self._vosk.ask(self._name, settings, pcm, step)
        self.partial = words_of_labels(partial)
        utterances = []
        for alternatives in ended:
            words = alternatives[0][1]
            scores: dict[str, float] = {}
            paths = tuple(
                (" ".join(word[0] for word in each), score) for score, each in alternatives
            )
            for labels, score in paths:  # several can have the same words
                scores.setdefault(words_of_labels(labels), score)
            utterances.append(Utterance(words[0][1], words[-1][2], tuple(scores.items()), paths))
        utterances = list(filter(self._has_sound, utterances))
        self._sounds = self._sounds[-_REMEMBERED_FRAMES:]
        return utterances

    def _note_sounds(self, samples: NDArray[np.float32]) -> None:
        audio = Audio(np.concatenate([self._unframed, samples]), self._rate)
        levels = audio.levels()
        times = self._seconds + np.flatnonzero(levels > SILENCE_DBFS) * FRAME_SECONDS
        self._sounds = np.concatenate([self._sounds, times])
        self._seconds += len(levels) * audio.frame_length / self._rate
        self._unframed = audio.samples[len(levels) * audio.frame_length :]

    def _has_sound(self, utterance: Utterance) -> bool:
        """In silence, Vosk makes up a word."""
        times = utterance.start - _LEEWAY_SECONDS, utterance.end + _LEEWAY_SECONDS
        first, last = np.searchsorted(self._sounds, times)
        return bool(last - first >= SHORTEST_WORD_FRAMES)
