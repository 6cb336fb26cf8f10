"""A program as a system."""

from __future__ import annotations

import os
import shlex
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import giati
from giati import InputError
from qe.systems.base import Reply, SystemFailure, read_speech, seconds_allowed

PLACEHOLDER, SPEECH_PLACEHOLDER = "{audio}", "{speech}"


class CommandSystem:
    """A program that prints the translation of the WAV file named by `{audio}`.

    The template is split into arguments by the shell's rules, but no shell runs it. A run may
    take `timeout` seconds: by default a minute, plus ten times the audio's length.
    A program that speaks writes a WAV file where `{speech}` says.
    """

    def __init__(self, template: str, timeout: float | None = None) -> None:
        try:
            self._arguments = split_command(template)
        except ValueError as error:
            raise InputError(f"the command cannot be split into arguments: {error}") from None
        if not any(PLACEHOLDER in argument for argument in self._arguments):
            raise InputError(f"the command needs {PLACEHOLDER} where the audio file goes")
        if not (program := shutil.which(self._arguments[0])):
            raise InputError(f"{self._arguments[0]}: no such program, or it is not executable")
        self._timeout = timeout
        named = [program, *self._arguments[1:]]
        self.files = [Path(name).absolute() for name in named if os.path.isfile(name)]  # noqa: PTH113

    def __call__(self, audio: giati.Audio) -> str:
        return self.respond(audio).text

    def respond(self, audio: giati.Audio, speak: bool = False) -> Reply:
        with TemporaryDirectory(prefix="qe-") as scratch:
            wav, output, log = (Path(scratch, name) for name in ("audio.wav", "stdout", "stderr"))
            giati.write_audio(wav, audio)
            speech = Path(scratch, "speech.wav")
            arguments = [
                argument.replace(PLACEHOLDER, str(wav)).replace(SPEECH_PLACEHOLDER, str(speech))
                for argument in self._arguments
            ]
            if status := _run(arguments, output, log, seconds_allowed(audio, self._timeout)):
                last_line = log.read_text("utf-8", "replace").strip().splitlines()[-1:]
                raise SystemFailure(
                    ": ".join([f"the command ended with status {status}", *last_line])
                )
            try:
                text = output.read_text("utf-8-sig")
            except UnicodeDecodeError:
                raise SystemFailure("the command's output is not UTF-8") from None
            speaks = any(SPEECH_PLACEHOLDER in argument for argument in self._arguments)
            spoken = speak and speaks and text.strip()
            return Reply(text, speech=read_speech(speech) if spoken else None)


def split_command(template: str, is_windows: bool = os.name == "nt") -> list[str]:
    """By the shell's rules, but on Windows a backslash is part of a path and escapes nothing."""
    words = shlex.shlex(template, posix=True)
    words.whitespace_split, words.commenters = True, ""
    if is_windows:
        words.escape = ""
    return list(words)


def _run(arguments: list[str], output: Path, log: Path, timeout: float) -> int:
    """The exit status. Output goes to files, as a lingering grandchild would hold a pipe open."""
    with output.open("wb") as stdout, log.open("wb") as stderr:
        process = subprocess.Popen(
            arguments, stdin=subprocess.DEVNULL, stdout=stdout, stderr=stderr
        )
    try:
        return process.wait(timeout)
    except subprocess.TimeoutExpired:
        raise SystemFailure(f"the command timed out after {timeout:g} s") from None
    finally:
        kill_with_descendants(process)


def kill_with_descendants(process: subprocess.Popen[bytes]) -> None:
    """A process group would do this too, but Ctrl-C would no longer reach the process."""
    if process.poll() is not None:
        return
    import psutil

    with suppress(psutil.NoSuchProcess):
        root = psutil.Process(process.pid)
        for each in [root, *root.children(recursive=True)]:
            with suppress(psutil.NoSuchProcess):
                each.kill()
    process.wait()
