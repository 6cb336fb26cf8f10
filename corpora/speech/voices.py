"""The voices that corpora are read in."""

from giati import Audio, Voice
from giati.audio.voice import RATE as RATE

PIPER_VOICES = ("en_US-ljspeech-medium", "en_US-john-medium", "en_GB-cori-high")


def speak(text: str, voice: str) -> Audio:
    """`voice` is one of `PIPER_VOICES`, or espeak-ng's name for one, such as `eu` or `es+f3`."""
    return Voice(voice).say(text)


def espeak(text: str, lang: str, voice: str = "", speed: int = 175, pitch: int = 50) -> Audio:
    """`voice` is a variant such as `f3`."""
    return Voice(f"{lang}+{voice}" if voice else lang, speed, pitch).say(text)
