"""What there is to train on: which recordings can be used, and which of those are held out."""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from giati.audio.transcribed import SetAside, Transcribed
from giati.base.errors import InputError
from giati.recognition.adaptation.descriptors import SUBSAMPLING
from giati.recognition.adaptation.examples import Example
from giati.recognition.adaptation.features import FRAMES_A_SECOND

LEAST_RECORDINGS = 10
_HELD_OUT_SHARE, _MOST_HELD_OUT_SECONDS = 0.08, 240
# A transcript of other words has a loss this many times the median, and at least so high.
_MISMATCH_RATIO, _MISMATCH_LOSS = 3.0, 0.6


@dataclass
class Material:
    """`words` are each recording's, and `examples` those recordings that are still in use."""

    recordings: Sequence[Transcribed]
    words: Sequence[Sequence[str]]
    examples: list[Example]
    set_aside: list[SetAside] = field(default_factory=list)

    def words_of(self, example: Example) -> Sequence[str]:
        return self.words[example.recording]

    def drop(self, causes: Sequence[str | None]) -> None:
        """Set aside each example that has a cause."""
        pairs = list(zip(self.examples, causes, strict=True))
        self.set_aside += [SetAside(self.recordings[e.recording].name, c) for e, c in pairs if c]
        self.examples = [example for example, cause in pairs if not cause]
        if len({tuple(self.words_of(example)) for example in self.examples}) < LEAST_RECORDINGS:
            first = " ({}: {})".format(*self.set_aside[0]) if self.set_aside else ""
            raise InputError(
                f"adapting needs {LEAST_RECORDINGS} usable recordings of different sentences; "
                f"{len(self.examples)} are usable, and {len(self.set_aside)} are not{first}"
            )

    def drop_unsayable(self, lexicon: Mapping[str, Sequence[tuple[int, ...]]]) -> None:
        def cause(example: Example) -> str | None:
            if not (words := self.words_of(example)):
                return "its text has no words"
            if missing := [word for word in words if word not in lexicon]:
                return f"{missing[0][:40]!r} cannot be pronounced; write it as it is said"
            phones = sum(min(map(len, lexicon[word])) for word in words)
            return (
                "its text is too long for its sound"
                if phones > example.frames / SUBSAMPLING
                else None
            )

        self.drop(list(map(cause, self.examples)))

    def drop_mismatched(self, losses: Sequence[float]) -> None:
        limit = max(_MISMATCH_RATIO * float(np.median(losses)), _MISMATCH_LOSS)
        self.drop(
            [None if loss <= limit else "its sound does not match its text" for loss in losses]
        )

    def held_out(self, seed: int) -> set[int]:
        """Recordings of sentences that training never meets, so that it must face new words."""
        by_text: dict[str, list[Example]] = {}
        for example in self.examples:
            by_text.setdefault(" ".join(self.words_of(example)), []).append(example)
        total = sum(example.frames for example in self.examples)
        wanted, held = (
            min(_HELD_OUT_SHARE * total, _MOST_HELD_OUT_SECONDS * FRAMES_A_SECOND),
            set[int](),
        )
        for text in sorted(by_text, key=lambda text: zlib.crc32(f"{seed} {text}".encode())):
            if (frames := sum(example.frames for example in by_text[text])) <= wanted or not held:
                held |= {example.recording for example in by_text[text]}
                wanted -= frames
        return held
