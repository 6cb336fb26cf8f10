"""Text to speech. The same text and voice always give the same samples."""

import io
import json
import re
import subprocess
from functools import cache
from pathlib import Path
from threading import Lock
from typing import Any

import numpy as np
import soundfile

from giati.audio.sound import Audio
from giati.base.errors import InputError

RATE = 16_000
_PIPER_NAME = re.compile(r"([a-z]{2,3})(_[A-Z]{2})-(\w+)-(x_low|low|medium|high)")
# espeak-ng takes control characters as commands, and what follows `[[` as phonemes.
_NOT_TEXT = re.compile(r"[\x00-\x1f]|(?<=\[)(?=\[)")
_piper_in_use = Lock()  # its phonemiser has one state for the process


class Voice:
    """An espeak-ng voice such as `eu` or `es+f3`, or a Piper voice's name or `.onnx` file.

    `speed`, in words a minute, and `pitch`, from 0 to 99, are for espeak-ng.
    """

    def __init__(self, name: str, speed: int = 175, pitch: int = 50) -> None:
        self._options = f"-v{name}", f"-s{speed}", f"-p{pitch}"
        self._piper = (
            _load_piper(name) if name.endswith(".onnx") or _PIPER_NAME.fullmatch(name) else None
        )
        if not self._piper:
            _check_espeak_voice(name)

    def say(self, text: str) -> Audio:
        text = _NOT_TEXT.sub(" ", text)
        if not any(map(str.isalnum, text)):
            return Audio(np.zeros(0, np.float32), RATE)
        if self._piper:
            return self._say_with_piper(text).resampled(RATE)
        wav = _espeak("--stdout", "--stdin", *self._options, text=text)
        return Audio(*soundfile.read(io.BytesIO(wav), dtype="float32")).resampled(RATE)

    def _say_with_piper(self, text: str) -> Audio:
        from piper import SynthesisConfig

        assert self._piper
        steady = SynthesisConfig(noise_scale=0, noise_w_scale=0)  # its noise has no seed
        with _piper_in_use:
            sentences = [each.audio_float_array for each in self._piper.synthesize(text, steady)]
        # Piper peaks at full scale, where resampling would clip.
        return Audio(np.concatenate(sentences) / 2, self._piper.config.sample_rate)


def _espeak(*options: str, text: str = "") -> bytes:
    try:
        run = subprocess.run(["espeak-ng", *options], input=text.encode(), capture_output=True)
    except FileNotFoundError:
        raise InputError("speaking needs the program espeak-ng, which is not installed") from None
    if run.returncode:
        raise InputError(f"espeak-ng {' '.join(options)}: {run.stderr.decode().strip()}")
    return run.stdout


@cache
def _check_espeak_voice(name: str) -> None:
    _espeak("-q", f"-v{name}", "--stdin")
    # With an unknown variant, it would speak in its default voice without a word of warning.
    variant = name.partition("+")[2]
    if variant and f"!v/{variant}" not in _espeak("--voices=variant").decode().split():
        raise InputError(f"no voice {variant!r}; `espeak-ng --voices=variant` lists their files")


@cache
def _load_piper(name: str) -> Any:
    try:
        import onnxruntime
        from huggingface_hub import hf_hub_download
        from piper import PiperConfig, PiperVoice
    except ImportError:
        raise InputError("Piper's voices need giati's extra `piper`") from None
    files = [name, f"{name}.json"]
    try:
        if parts := _PIPER_NAME.fullmatch(name):
            lang, region, speaker, quality = parts.groups()
            stem = f"{lang}/{lang}{region}/{speaker}/{quality}/{name}.onnx"
            files = [hf_hub_download("rhasspy/piper-voices", stem + end) for end in ("", ".json")]
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # sums come out the same whatever the number of cores
        config = PiperConfig.from_dict(json.loads(Path(files[1]).read_bytes()))
        return PiperVoice(session=onnxruntime.InferenceSession(files[0], options), config=config)
    except Exception as error:  # three libraries, each with errors of its own
        cause = str(error).partition("\n")[0]
        raise InputError(f"the Piper voice {name} cannot be loaded: {cause}") from error
