"""The program that holds Vosk: `python worker.py FOLDER`, run by `VoskProcess`.

It reads pickled (ticket, request) and answers each with (ticket, answer) as it finishes. Ticket 0
is answered unasked, once the model is loaded. It imports nothing of giati, so that pynini can
never follow it in.
"""

import json
import os
import pickle
import sys
import traceback
from itertools import pairwise
from threading import Lock, Thread
from typing import Any

import vosk

Word = tuple[str, float, float]
Alternatives = list[tuple[float, list[Word]]]

# Pauses are looked for between chunks, so the result depends on their size.
CHUNK_SECONDS = 0.1
ERRORS_ONLY = -2
_LONGEST_UTTERANCE = 19.5  # at 20 s Kaldi ends one, even within a word
_ADAPTATION_SECONDS = 120  # left alone, Vosk would restart after ten minutes, and lose some sound
_KEPT_SECONDS = 8

_answering = Lock()


class Session:
    """One recording or stream. When its decoder restarts, it hears again what followed the cut."""

    def __init__(self, model: vosk.Model, rate: int, alternatives: int) -> None:
        self._model, self._rate, self._alternatives = model, rate, alternatives
        self._pcm, self._forgotten = bytearray(), 0
        self._heard, self._origin, self._began = 0, 0.0, 0.0
        self._restart(0)

    def feed(self, pcm: bytes, is_last: bool) -> list[Alternatives]:
        """The utterances that have ended."""
        self._pcm += pcm
        ended, size = [], self._bytes(CHUNK_SECONDS)
        while chunk := self._pcm[(at := self._heard - self._forgotten) : at + size]:
            if len(chunk) < size and not is_last:
                break
            self._heard += len(chunk)
            if self._decoder.AcceptWaveform(bytes(chunk)):
                ended.append(self._end_utterance())
        if is_last:
            ended.append(self._parse(self._decoder.FinalResult()))
        old = max(self._heard - self._forgotten - self._bytes(_KEPT_SECONDS), 0)
        del self._pcm[:old]
        self._forgotten += old
        return [each for each in ended if each[0][1]]

    def partial(self) -> str:
        return str(json.loads(self._decoder.PartialResult()).get("partial", ""))

    def _end_utterance(self) -> Alternatives:
        alternatives, now = self._parse(self._decoder.Result()), self._heard / self._rate / 2
        score, words = alternatives[0]
        late = [(b[1] - a[2], a[2]) for a, b in pairwise(words) if a[2] > now - _KEPT_SECONDS / 2]
        if now - self._began > _LONGEST_UTTERANCE and late:
            pause, end = max(late)
            self._restart(end + pause / 2)
            return [(score, [word for word in words if word[2] <= end])]
        self._began = now
        if now - self._origin > _ADAPTATION_SECONDS:
            self._restart(max(words[-1][2] + 0.1 if words else self._origin + 0.1, now - 2))
        return alternatives

    def _restart(self, seconds: float) -> None:
        # A used recogniser keeps a graph cache whose state order can sway pruning.
        self._decoder = vosk.KaldiRecognizer(self._model, self._rate)
        self._decoder.SetWords(True)
        self._decoder.SetMaxAlternatives(self._alternatives)
        self._origin = self._began = seconds
        self._heard = self._bytes(seconds)

    def _parse(self, text: str) -> Alternatives:
        result = json.loads(text)
        return [
            (
                each.get("confidence", 0.0),
                [
                    (word["word"], self._origin + word["start"], self._origin + word["end"])
                    for word in each.get("result", [])
                ],
            )
            for each in result.get("alternatives") or [result]
        ]

    def _bytes(self, seconds: float) -> int:
        return 2 * round(seconds * self._rate)


def answer(ticket: int, content: Any) -> None:
    with _answering:
        pickle.dump((ticket, content), sys.stdout.buffer)
        sys.stdout.buffer.flush()


def serve(folder: str) -> None:
    """Handle each request in a thread of its own, until the parent closes the pipe or dies."""
    vosk.SetLogLevel(ERRORS_ONLY)
    model = vosk.Model(folder)
    vosk.KaldiRecognizer(model, 16_000)  # a broken graph shows only here
    sessions: dict[int, Session] = {}
    answer(0, None)

    def handle(ticket: int, name: int, settings: tuple[int, int], pcm: bytes, step: str) -> None:
        """`step` is `more`, `peek` for a partial result too, `last`, or `drop`."""
        try:
            if step == "drop":
                sessions.pop(name, None)
                return answer(ticket, None)
            session = sessions.pop(name, None) or Session(model, *settings)
            ended = session.feed(pcm, step == "last")
            if step != "last":
                sessions[name] = session
            return answer(ticket, (ended, session.partial() if step == "peek" else ""))
        except Exception:  # the parent must not wait for an answer that will never come
            traceback.print_exc()
            os._exit(1)

    try:
        while True:
            Thread(target=handle, args=pickle.load(sys.stdin.buffer)).start()
    finally:
        os._exit(0)  # without waiting for threads whose answers nobody will read


if __name__ == "__main__":
    serve(sys.argv[1])
