"""Listening at the rate that suits a stream's band: telephone sound is heard best as such."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import Self

import numpy as np

from giati.audio.sound import SILENCE_DBFS, Audio
from giati.recognition.vosk.listener import Listener, Utterance

_TELLING_SECONDS = 0.5
_KEPT_SILENCE_SECONDS = 2


class BandListener:
    """A listener that starts once there is sound to tell the band by. Use it in a `with` block.

    `start` makes the `Listener` for that sound. The stream begins `origin` seconds into `channel`.
    """

    def __init__(
        self,
        start: Callable[[Audio], Listener],
        rate: int,
        channel: int | None = None,
        origin: float = 0.0,
    ) -> None:
        self._start, self._channel, self._origin = start, channel, origin
        self._held, self._stack = Audio(np.empty(0, np.float32), rate), ExitStack()
        self._listener: Listener | None = None

    @property
    def partial(self) -> str:
        return self._listener.partial if self._listener else ""

    def feed(self, audio: Audio, peek: bool = False) -> list[Utterance]:
        """The utterances that this ends. With `peek`, `partial` becomes the words heard since."""
        if not self._listener:
            if (sound := self._hold(audio)).seconds < _TELLING_SECONDS:
                return []
            self._listener, audio = self._stack.enter_context(self._start(sound)), self._held
        return self._placed(self._listener.feed(audio, peek))

    def finish(self, audio: Audio | None = None) -> list[Utterance]:
        """The utterances that are left, after any last audio."""
        if not self._listener:
            sound = self._hold(audio)
            self._listener, audio = self._stack.enter_context(self._start(sound)), self._held
        return self._placed(self._listener.finish(audio))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def _hold(self, audio: Audio | None) -> Audio:
        """What has come since the first sound. Of the silence before it, only the end is kept."""
        rate, more = self._held.rate, [audio.samples] if audio else []
        held = Audio(np.concatenate([self._held.samples, *more]), rate)
        first = int(np.append(held.levels() > SILENCE_DBFS, True).argmax()) * held.frame_length
        spent = max(first // rate - _KEPT_SILENCE_SECONDS, 0)
        self._held, self._origin = Audio(held.samples[spent * rate :], rate), self._origin + spent
        return Audio(held.samples[first:], rate)

    def _placed(self, utterances: list[Utterance]) -> list[Utterance]:
        origin = self._origin
        return [
            each._replace(start=origin + each.start, end=origin + each.end, channel=self._channel)
            for each in utterances
        ]
