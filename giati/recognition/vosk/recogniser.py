"""Speech to text."""

import os
import weakref
from collections.abc import Iterator
from pathlib import Path
from threading import Lock
from typing import Self

from giati.audio.sound import Audio, stream_channels
from giati.base.errors import InputError
from giati.recognition.vosk.band import BandListener
from giati.recognition.vosk.folder import VoskFolder
from giati.recognition.vosk.listener import Listener, Utterance
from giati.recognition.vosk.process import VoskProcess
from giati.recognition.vosk.turns import turns

Speech = Audio | str | os.PathLike[str]
# The fewest hypotheses that are paths. Asked for one, Vosk mixes the words of least risk.
WHOLE_PATHS = 2


class Recogniser:
    """A Vosk model. The same audio always gives the same text, and threads may share it.

    `graph` is a folder of files that take the place of the model's own graph.
    Use it in a `with` block, or call `close`, to free the model at once.
    """

    def __init__(
        self,
        model: str | os.PathLike[str],
        graph: Path | None = None,
        hypotheses: int = 1,
        pause: float | None = None,
    ) -> None:
        self._folder, self._graph, self._hypotheses = VoskFolder(model), graph, hypotheses
        self._pause, self._starting = pause, Lock()
        self._start()

    @property
    def identity(self) -> str:
        """Text that changes when the model's files or the graph do."""
        files = sorted(self._folder.path.resolve().rglob("*"))
        return f"{self._graph} {[(str(file), file.stat().st_mtime_ns) for file in files]}"

    def recognise(self, speech: Speech) -> str:
        """The words spoken in some audio or an audio file; none for silence."""
        return " ".join(utterance.text for utterance in self.utterances(speech))

    def utterances(self, speech: Speech) -> Iterator[Utterance]:
        """The same, cut at pauses, each channel by itself. A file is read as it is heard."""
        if isinstance(speech, Audio):
            return turns([{None: speech}], self._listener)
        return turns(stream_channels(speech), self._listener)

    def listen(self, rate: int) -> BandListener:
        """A listener for live audio."""
        return BandListener(self._listener, rate)

    def close(self) -> None:
        with self._starting:
            self._stop()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _listener(self, sound: Audio) -> Listener:
        rate = self._folder.listening_rate(sound)
        return Listener(self._running(), sound.rate, rate, self._hypotheses)

    def _start(self) -> None:
        # Vosk reads all of its files as it loads, so the view need not outlive the start.
        with self._folder.view(self._graph, self._pause) as view:
            try:
                self._vosk = VoskProcess(view)
            except ChildProcessError as error:
                cause = str(error).replace(str(view), str(self._folder.path))
                raise InputError(f"{self._folder.path}: cannot be loaded. {cause}") from None
        self._stop = weakref.finalize(self, self._vosk.stop)

    def _running(self) -> VoskProcess:
        """The process, started again if a crash, or Ctrl-C at a prompt, has ended it."""
        with self._starting:
            if not self._stop.alive:
                raise ValueError("the recogniser is closed")
            if self._vosk.failure:
                stop_ended = self._stop
                self._start()
                stop_ended()
            return self._vosk
