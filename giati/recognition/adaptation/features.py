"""The features that Vosk computes for a model, so that training hears what recognition will."""

import math
from typing import Any

import kaldi_native_fbank as knf
import numpy as np
from scipy.fft import dct
from scipy.signal import resample_poly

from giati.audio.sound import Audio
from giati.base.errors import InputError
from giati.base.kernel import Array
from giati.recognition.vosk.folder import VoskFolder

FRAMES_A_SECOND = 100

_RENAMED = {"sample_frequency": "samp_freq", "num_mel_bins": "num_bins"}
_RENAMED |= {"frame_length": "frame_length_ms", "preemphasis_coefficient": "preemph_coeff"}
_HARMLESS = {"allow_downsample", "allow_upsample", "dither"}
_FILTER_ZEROS, _FILTER_CUTOFF = 6, 0.99  # of Kaldi's resampler


class Features:
    """`from_mel` maps a frame's log mel energies to its features."""

    def __init__(self, folder: VoskFolder) -> None:
        self._folder, is_mfcc = folder, "mfcc" in folder.settings_name
        for name in "conf/pitch.conf", "am/global_cmvn.stats":
            if (folder.path / name).exists():
                raise InputError(f"{folder.path}: a model with {name} cannot be trained")
        self._options = knf.MfccOptions() if is_mfcc else knf.FbankOptions()
        self._computer = knf.OnlineMfcc if is_mfcc else knf.OnlineFbank
        self._options.frame_opts.dither = 0
        for name, value in folder.feature_options.items():
            if name not in _HARMLESS:
                self._set(_RENAMED.get(name, name), value)
        self.from_mel: Array = np.eye(self._options.mel_opts.num_bins)
        if is_mfcc:
            lifter, rows = self._options.cepstral_lifter, np.arange(self._options.num_ceps)
            gains = 1 + lifter / 2 * np.sin(np.pi * rows / (lifter or 1))
            self.from_mel = dct(self.from_mel, norm="ortho")[:, rows] * gains

    def of(self, audio: Audio) -> Array:
        rate = self._folder.rate
        audio = audio.resampled(min(audio.rate, self._folder.listening_rate(audio)))
        computer = self._computer(self._options)
        computer.accept_waveform(rate, _raised(audio.pcm16().astype(np.float32), audio.rate, rate))
        computer.input_finished()
        frames = list(map(computer.get_frame, range(computer.num_frames_ready)))
        return np.array(frames, np.float32).reshape(-1, self.from_mel.shape[1])

    def _set(self, name: str, value: str) -> None:
        groups: list[Any] = [self._options, self._options.frame_opts, self._options.mel_opts]
        for group in groups:
            if hasattr(group, name):
                kind = type(getattr(group, name))
                return setattr(group, name, value != "false" if kind is bool else kind(value))
        option = "--" + name.replace("_", "-")
        raise InputError(f"{self._folder.path}: features with {option} cannot be computed")


def _raised(samples: Array, rate: int, higher: int) -> Array:
    """As Kaldi raises a rate: its short filter leaves an echo in the upper band."""
    if rate == higher:
        return samples
    up, down = higher // math.gcd(rate, higher), rate // math.gcd(rate, higher)
    reach = up * _FILTER_ZEROS / _FILTER_CUTOFF
    taps = np.arange(-int(reach), int(reach) + 1)
    window = np.cos(np.pi / 2 * taps / reach) ** 2
    pulse = window * np.sinc(_FILTER_CUTOFF * taps / up) * _FILTER_CUTOFF / up
    return np.asarray(resample_poly(samples, up, down, window=pulse), np.float32)
