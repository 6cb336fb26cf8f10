"""The options that name the system to judge, and say how it is run."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

import click

from giati import Coupling
from giati.support import Workers, open_workers, options
from qe.systems import CommandSystem, System

_ONE_SYSTEM = "name one system: --model with --asr, --command, --url, --python or --whisper"


@dataclass(frozen=True)
class SystemChoice:
    """A system as the command line names it. Nothing is loaded until `open`."""

    model: str | None = None
    asr: str | None = None
    coupling: Coupling = field(default_factory=Coupling)
    command: str | None = None
    url: str | None = None
    url_model: str | None = None
    python: str | None = None
    whisper: str | None = None
    timeout: float | None = None
    jobs_asked: int | None = None
    cache: Path | None = None
    fresh: bool = False

    @property
    def jobs(self) -> int:
        # An external system may need all of the memory, or be unsafe to run twice at once.
        return self.jobs_asked or ((os.cpu_count() or 1) if self.model else 1)

    @property
    def is_named(self) -> bool:
        return any(self._names)

    @property
    def _names(self) -> list[str | None]:
        return [self.model or self.asr, self.command, self.url, self.python, self.whisper]

    @contextmanager
    def open(self, remember: bool = True) -> Iterator[System]:
        """The loaded system. With `remember`, its results go to the cache or else a journal."""
        self._check()
        from qe.systems.cache import CachedSystem
        from qe.systems.journal import journalled

        with ExitStack() as stack:
            system, name, files = self._load(stack)
            identity = f"{name} {[str(file) for file in files]}"
            if not remember:
                yield system
            elif self.cache:
                yield stack.enter_context(closing(CachedSystem(system, self.cache, identity)))
            else:
                # A run does not resume if the system's files were edited since it stopped.
                edits = [file.stat().st_mtime_ns for file in files]
                yield stack.enter_context(journalled(system, f"{identity} {edits}", self.fresh))

    def workers(self, scheduler: str | None) -> AbstractContextManager[Workers[System]]:
        """Threads that share the system, or a cluster's workers, which each load it."""
        if scheduler is None:
            return open_workers(self.open, self.jobs)
        self._check()
        # SQLite's log needs shared memory, so a cache or a journal cannot span machines.
        if self.cache:
            raise click.UsageError("--cache is for one machine; it does not go with --scheduler")
        return open_workers(partial(self.open, remember=False), self.jobs_asked or 1, scheduler)

    def _check(self) -> None:
        if sum(map(bool, self._names)) != 1 or bool(self.model) != bool(self.asr):
            raise click.UsageError(_ONE_SYSTEM)
        if self.timeout and (self.model or self.whisper):
            raise click.UsageError("--timeout applies only to --command, --url and --python")
        if self.url_model and not self.url:
            raise click.UsageError("--url-model applies only to --url")
        if self.coupling.lang and not (self.model or self.whisper):
            raise click.UsageError("--source-lang applies only to --model and --whisper")
        if not self.model and replace(self.coupling, lang=None, encoding="utf-8") != Coupling():
            raise click.UsageError("the options of recognition apply only to --model with --asr")
        if self.fresh and self.cache:
            raise click.UsageError("--cache keeps results for good; for --fresh, name a new file")

    def _load(self, stack: ExitStack) -> tuple[System, str, Sequence[Path]]:
        """The system, a name that tells it from others, and the files it is seen to depend on."""
        if self.command:
            program = CommandSystem(self.command, self.timeout)
            return program, f"command {self.command}", program.files
        if self.url:
            from qe.systems.http import HttpSystem

            server = HttpSystem(self.url, self.timeout, model=self.url_model)
            return server, f"url {server.url} {server.model}", []
        if self.python:
            from qe.systems.python import PythonSystem

            function = stack.enter_context(closing(PythonSystem(self.python, self.timeout)))
            return function, f"python {self.python}", function.files
        if self.whisper:
            from qe.systems.whisper import WhisperSystem

            neural = WhisperSystem(self.whisper, lang := self.coupling.lang)
            return neural, f"whisper {self.whisper} {lang}", neural.files
        from qe.systems.ours import GiatiSystem

        assert self.model and self.asr
        ours = stack.enter_context(GiatiSystem(self.model, self.asr, self.coupling))
        return ours, f"giati {ours.identity}", []


def system_options(command: Callable[..., None]) -> Callable[..., None]:
    """The options of a system, which reach a command as one `choice`."""
    add = options.together(
        click.option("--model", metavar="MODEL", help="Judge this giati model; needs --asr."),
        options.speech,
        click.option(
            "--command",
            metavar="'PROGRAM {audio}'",
            help="Judge a program that prints the translation of the WAV file {audio}.",
        ),
        click.option(
            "--url",
            metavar="URL",
            help="Judge an OpenAI-style server, sending $QE_TOKEN if it is set.",
        ),
        click.option(
            "--url-model",
            metavar="NAME",
            help="The model to request from --url.",
            show_default="whisper-1",
        ),
        click.option(
            "--python",
            metavar="MODULE:FUNCTION",
            help="Judge a Python function from audio to text.",
        ),
        click.option(
            "--whisper", metavar="NAME", help="Judge a Whisper model, such as openai/whisper-small."
        ),
        click.option(
            "--timeout",
            type=click.FloatRange(0, 1e6, min_open=True),
            metavar="SECONDS",
            show_default="60, plus 10 a second of audio",
            help="The time allowed for each translation by a program, server or function.",
        ),
        click.option(
            "--jobs",
            "-j",
            "jobs_asked",
            type=click.IntRange(1, 256),
            show_default="one a core for --model, else 1",
            help="Translations to run at once.",
        ),
        click.option(
            "--cache",
            type=click.Path(dir_okay=False, path_type=Path),
            help="Keep translations in this file for later runs. Delete it if the system changes.",
        ),
        click.option("--fresh", is_flag=True, help="Start anew, rather than resume a stopped run."),
    )
    return add(options.bundle_options(command, "choice", SystemChoice))
