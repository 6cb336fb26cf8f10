"""Vosk in a child process: it and pynini each bundle an OpenFst, and clash in one process."""

import pickle
import re
import subprocess
import sys
from concurrent.futures import Future
from contextlib import suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryFile
from threading import Lock, Thread
from typing import IO, Any, cast

# Run as a script: multiprocessing would import the user's main module, and its pynini, again.
_WORKER = Path(__file__).with_name("worker.py")


class VoskProcess:
    """One loaded model that recognises for any number of threads at once."""

    def __init__(self, folder: Path) -> None:
        self._log = TemporaryFile()  # noqa: SIM115 (closed once the process has ended)
        self._process = subprocess.Popen(
            [sys.executable, "-P", _WORKER, folder],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
        )
        self._requests = cast(IO[bytes], self._process.stdin)
        self._sending = Lock()
        self._tickets = count(1)
        loaded: Future[Any] = Future()
        self._waiting = {0: loaded}
        self.failure: str | None = None
        self._receiver = Thread(target=self._receive, daemon=True)
        self._receiver.start()
        try:
            loaded.result()
        except BaseException:
            self.stop()
            raise

    def ask(self, *request: object) -> Any:
        """The worker's answer; `ChildProcessError` if the process has ended."""
        answer: Future[Any] = Future()
        with self._sending:
            if self.failure:
                raise ChildProcessError(self.failure)
            ticket = next(self._tickets)
            self._waiting[ticket] = answer
            with suppress(BrokenPipeError):  # the receiver reports why
                pickle.dump((ticket, *request), self._requests)
                self._requests.flush()
        return answer.result()

    def stop(self) -> None:
        self._process.kill()
        self._receiver.join()

    def _receive(self) -> None:
        """Hand each answer to its caller and, when the process ends, the reason to the rest."""
        answers = cast(IO[bytes], self._process.stdout)
        with answers, suppress(EOFError, pickle.UnpicklingError):
            while True:
                ticket, answer = pickle.load(answers)
                self._waiting.pop(ticket).set_result(answer)
        self._process.kill()
        self._process.wait()
        with self._sending, self._log, suppress(BrokenPipeError):
            self.failure = f"Vosk stopped: {self._last_words()}"
            for caller in self._waiting.values():
                caller.set_exception(ChildProcessError(self.failure))
            self._requests.close()

    def _last_words(self) -> str:
        """Kaldi's first error, else the log's last line, else the exit status."""
        self._log.seek(0)
        log = self._log.read().decode(errors="replace").strip()
        if error := re.search(r"^ERROR(?: \(\S+\)|:) (.+)", log, re.MULTILINE):
            return error[1]
        return log.rpartition("\n")[2] or f"exit status {self._process.returncode}"
