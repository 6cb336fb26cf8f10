"""Telephone codecs: the real encoder, then the real decoder."""

import shutil
import subprocess
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from giati import Audio, InputError
from qe.perturbations.base import Perturbation

Pcm = NDArray[np.int16]

AMR_KBPS = (4.75, 5.15, 5.9, 6.7, 7.4, 7.95, 10.2, 12.2)
OPUS_KBPS = 16
_FLUSH_SECONDS = 0.06


class _Standard(NamedTuple):
    """`delay` is in samples. `encoder` is FFmpeg's; those that PyAV lacks are left to SoX."""

    rate: int
    delay: int = 0
    encoder: str | None = None


CODECS = {
    "g711-ulaw": _Standard(8000, encoder="pcm_mulaw"),
    "g711-alaw": _Standard(8000, encoder="pcm_alaw"),
    "g722": _Standard(16_000, 22, "g722"),
    "amr-nb": _Standard(8000, 40),
    "gsm": _Standard(8000),
    "opus": _Standard(48_000, encoder="libopus"),
}


@dataclass(frozen=True)
class Codec(Perturbation):
    """Through `codec` and back, with its delay taken out. `kbps` 0 is the codec's usual rate."""

    kind = "codec"
    codec: str
    kbps: float = 0

    def __post_init__(self) -> None:
        self._require(self.codec in CODECS, f"the codecs are {', '.join(CODECS)}")
        if self.kbps and self.codec == "amr-nb":
            self._require(self.kbps in AMR_KBPS, f"kbps is one of {', '.join(map(str, AMR_KBPS))}")
        elif self.kbps:
            self._require(self.codec == "opus", "only amr-nb and opus have a choice of kbps")
            self._require(6 <= self.kbps <= 256, "kbps must be from 6 to 256")

    def __call__(self, audio: Audio, random: Generator) -> Audio:
        rate, delay, encoder = CODECS[self.codec]
        sent = np.pad(audio.resampled(rate).pcm16(), (0, round(_FLUSH_SECONDS * rate)))
        got = self._by_ffmpeg(sent, rate, encoder) if encoder else self._by_sox(sent)
        heard = Audio.of_pcm16(got[delay:], rate).resampled(audio.rate)
        return Audio(heard.samples[: len(audio.samples)], audio.rate)

    def _by_ffmpeg(self, samples: Pcm, rate: int, name: str) -> Pcm:
        import av

        encoder: Any = av.CodecContext.create(name, "w")
        decoder: Any = av.CodecContext.create(name, "r")
        for each in (encoder, decoder):
            each.sample_rate, each.layout, each.format = rate, "mono", "s16"
        if self.codec == "opus":
            encoder.bit_rate = round(1000 * (self.kbps or OPUS_KBPS))
            encoder.options = {"application": "voip"}
        frame = av.AudioFrame.from_ndarray(samples[None], format="s16", layout="mono")
        frame.sample_rate, frame.pts = rate, 0
        packets = [*encoder.encode(frame), *encoder.encode(None)]
        decoder.extradata = encoder.extradata  # where Opus states its delay
        frames = [frame for packet in [*packets, None] for frame in decoder.decode(packet)]
        return np.concatenate([frame.to_ndarray()[0] for frame in frames], dtype=np.int16)

    def _by_sox(self, samples: Pcm) -> Pcm:
        raw, coded = ["-t", "s16", "-r", "8000", "-c", "1", "-"], ["-t", self.codec, "-"]
        mode = ["-C", str(AMR_KBPS.index(self.kbps or 12.2))] if self.codec == "amr-nb" else []
        stream = self._sox([*raw, *mode, *coded], samples.tobytes())
        return np.frombuffer(self._sox([*coded, *raw], stream), np.int16)

    def _sox(self, arguments: list[str], given: bytes) -> bytes:
        remedy = f"{self.codec} needs SoX with that format: apt install sox libsox-fmt-base"
        if not (sox := shutil.which("sox")):
            raise InputError(remedy)
        # -D, as dither would differ from run to run.
        done = subprocess.run([sox, "-D", *arguments], input=given, capture_output=True)
        if done.returncode:
            raise InputError(f"{remedy} ({' '.join(done.stderr.decode(errors='replace').split())})")
        return done.stdout
