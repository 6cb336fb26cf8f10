"""`giati translate --speak`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import giati
from giati.audio.formats import AUDIO_SUFFIXES
from giati.base.errors import InputError
from giati.base.files import replacing

_PAUSE_SECONDS = 0.4


@contextmanager
def speaking(path: Path, voice_name: str | None) -> Iterator[Callable[[str], None]]:
    """A function that speaks a row: into one audio file, or into a folder's next numbered file."""
    import numpy as np
    import soundfile

    from giati.audio.sound import container_of
    from giati.audio.voice import RATE

    if not voice_name:
        raise InputError("the model names no target language; choose a voice with --voice")
    if path.exists() and (path.is_file() or any(path.iterdir())):
        raise InputError(f"{path} exists; name a new file or folder to speak into")
    voice, rows, suffix = giati.Voice(voice_name), count(1), path.suffix.lower()
    if suffix not in AUDIO_SUFFIXES:
        path.mkdir(parents=True, exist_ok=True)
        yield lambda text: giati.write_audio(path / f"{next(rows):05}.wav", voice.say(text))
        return
    container = container_of(path)
    with (
        replacing(path) as scratch,
        soundfile.SoundFile(scratch, "w", RATE, 1, format=container) as file,
    ):
        pause = 0, round(_PAUSE_SECONDS * RATE)
        yield lambda text: file.write(np.pad(voice.say(text).pcm16(), pause))
