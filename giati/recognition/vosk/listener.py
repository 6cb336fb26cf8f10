"""Recognising audio as it arrives."""

from contextlib import suppress
from itertools import count
from typing import NamedTuple, Self

import numpy as np
import soxr

from giati.audio.sound import Audio
from giati.recognition.labels import words_of_labels
from giati.recognition.voice_activity import WINDOW_SECONDS, speech_span
from giati.recognition.vosk.process import VoskProcess

_LEEWAY_SECONDS = 0.5  # word times are rough, and a word stands out by what surrounds it
_REMEMBERED_SECONDS = 60
_names = count()

# As the worker sends them: scores, and words with their seconds.
_Alternatives = list[tuple[float, list[tuple[str, float, float]]]]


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
        self._pcm, self._forgotten = bytearray(), 0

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
        pcm = Audio(samples, self._rate).pcm16().tobytes()
        settings = self._rate, self._alternatives
        ended, partial = self._vosk.ask(self._name, settings, pcm, step)
        self._pcm += pcm
        is_speaking = bool(self.partial) and not ended
        if partial and not is_speaking:
            latest = self._sound(self._seconds - audio.seconds - WINDOW_SECONDS, self._seconds)
            is_speaking = speech_span(latest) is not None
        self.partial = words_of_labels(partial) if is_speaking else ""
        utterances = []
        for alternatives in filter(None, map(self._spoken, ended)):
            words = alternatives[0][1]
            scores: dict[str, float] = {}
            paths = tuple(
                (" ".join(word[0] for word in each), score) for score, each in alternatives
            )
            for labels, score in paths:  # several can have the same words
                scores.setdefault(words_of_labels(labels), score)
            utterances.append(Utterance(words[0][1], words[-1][2], tuple(scores.items()), paths))
        old = max(len(self._pcm) // 2 - _REMEMBERED_SECONDS * self._rate, 0)
        del self._pcm[: 2 * old]
        self._forgotten += old
        return utterances

    def _spoken(self, alternatives: _Alternatives) -> _Alternatives:
        """Without the words that Vosk made of other sound, before or after speech or with none."""
        words = alternatives[0][1]
        origin = max(words[0][1] - _LEEWAY_SECONDS, 0)
        if not (span := speech_span(self._sound(origin, words[-1][2] + _LEEWAY_SECONDS))):
            return []
        start, end = origin + span[0], origin + span[1]
        spoken = [
            (score, [word for word in each if start < word[2] and word[1] < end])
            for score, each in alternatives
        ]
        return spoken if spoken[0][1] else []

    @property
    def _seconds(self) -> float:
        return (self._forgotten + len(self._pcm) // 2) / self._rate

    def _sound(self, start: float, end: float) -> Audio:
        first, last = (2 * max(round(t * self._rate) - self._forgotten, 0) for t in (start, end))
        return Audio.of_pcm16(np.frombuffer(self._pcm[first:last], np.int16), self._rate)
