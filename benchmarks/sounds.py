"""Sounds that are not speech: recorded music, and synthetic noise, tones, notes and rooms."""

from collections.abc import Callable
from typing import Literal

import numpy as np
from numpy.random import Generator
from scipy.signal import fftconvolve, lfilter

import giati
from benchmarks.harness import spread
from corpora import debian
from giati.base.kernel import Array

RATE, SECONDS = 16_000, 15
_TIMES = np.arange(RATE * SECONDS) / RATE
_ARTISTS = {"dev": ("macroform",), "test": ("manolo_camp", "reno_project")}


def non_speech(split: Literal["dev", "test"]) -> list[giati.Audio]:
    """Ten minutes: four of music, and six synthetic, at 8 and 16 kHz and -50 to -15 dBFS."""
    random, clips = np.random.default_rng(list(_ARTISTS).index(split)), []
    for rate in 8000, RATE, 8000, RATE:
        for make in SYNTHETIC:
            sound = make(random)
            sound *= 10 ** (random.uniform(-50, -15) / 20) / sound.std()
            clips.append(giati.Audio(sound.clip(-1, 1), RATE).resampled(rate))
    return clips + spread(music(split), 16)


def music(split: str) -> list[giati.Audio]:
    """Asterisk's music on hold, from opsound.org (CC BY-SA 3.0). The splits share no artist."""
    wanted = "usr/share/asterisk/moh/reno_project-system.wav"
    clips = []
    for path in sorted(debian.get("asterisk-moh-opsound-wav", wanted).path.parent.glob("*.wav")):
        if path.name.startswith(_ARTISTS[split]):
            track = giati.read_audio(path)
            cuts = range(0, len(track.samples), SECONDS * track.rate)
            clips += [giati.Audio(x, track.rate) for x in np.split(track.samples, cuts)[1:-1]]
    return clips


def noise(random: Generator) -> Array:
    """Between white and brown, steady or swelling like traffic."""
    spectrum = np.fft.rfft(random.normal(size=len(_TIMES)))
    hertz = np.fft.rfftfreq(len(_TIMES), 1 / RATE).clip(20)
    swell = 1 + random.choice([0, 0.8]) * _sine(random.uniform(0.1, 3))
    return np.asarray(np.fft.irfft(spectrum / hertz ** random.uniform(0, 1)) * swell)


def hum(random: Generator) -> Array:
    mains = random.choice([50, 60, 100, 120])
    return np.asarray(sum(_sine(mains * k) * random.random() / k for k in range(1, 30)))


def keys(random: Generator) -> Array:
    """A telephone's keypad."""

    def key() -> Array:
        low, high = random.choice([697, 770, 852, 941]), random.choice([1209, 1336, 1477])
        return (_sine(low) + _sine(high))[: int(random.uniform(0.08, 0.4) * RATE)]

    return _scatter(random, key, 25)


def ringing(random: Generator) -> Array:
    """A ringing or busy tone, then a trilling bell."""
    on, period = [(2, 6), (1.5, 4.5), (0.5, 1), (0.2, 0.4)][random.integers(4)]
    tone = _sine(random.choice([400, 425, 440])) + random.integers(2) * _sine(480)
    bell = _sine(random.uniform(700, 1500) * np.where(_sine(random.uniform(8, 20)) > 0, 1, 1.25))
    return np.where(SECONDS / 2 > _TIMES, tone, bell) * (_TIMES % period < on)


def plucked(random: Generator) -> Array:
    """Karplus and Strong's string."""

    def note() -> Array:
        period = round(RATE / (110 * 2 ** (random.integers(30) / 12)))
        pluck = np.pad(random.normal(size=period), (0, RATE))
        return np.asarray(lfilter([1], [1, *[0] * (period - 1), -0.497, -0.497], pluck))

    return _scatter(random, note, random.integers(10, 40))


def waiting_room(random: Generator) -> Array:
    """Steps, doors, rustling and a chime over ventilation, with an echo, and no voices."""

    def fading(sound: Array, seconds: float) -> Array:
        return np.asarray(sound * np.exp(-_TIMES / seconds))[: int(5 * seconds * RATE)]

    def knock() -> Array:
        return fading(_unit(noise(random)), random.uniform(0.005, 0.15)) * random.uniform(2, 15)

    def chime() -> Array:
        return 8 * fading(_sine(random.uniform(500, 1200)), 0.4)

    dry = _unit(noise(random)) + _scatter(random, knock, 25) + _scatter(random, chime, 3)
    echo = np.append(1, 0.04 * fading(random.normal(size=len(_TIMES)), 0.08))
    return np.asarray(fftconvolve(dry, echo))[: len(_TIMES)]


SYNTHETIC = noise, hum, keys, ringing, plucked, waiting_room


def _sine(hertz: float | Array) -> Array:
    return np.asarray(np.sin(2 * np.pi * np.cumsum(np.broadcast_to(hertz, _TIMES.shape)) / RATE))


def _unit(sound: Array) -> Array:
    return np.asarray(sound / sound.std())


def _scatter(random: Generator, event: Callable[[], Array], count: int | np.integer) -> Array:
    track = np.zeros(len(_TIMES))
    for start in random.integers(len(track), size=count):
        sound = event()[: len(track) - start]
        track[start : start + len(sound)] += sound
    return track
