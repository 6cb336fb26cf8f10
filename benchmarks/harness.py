"""What benchmarks share: the corpora, clocks, scores and tables."""

import resource
import shlex
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from rapidfuzz.distance import Levenshtein
from sacrebleu import BLEU, CHRF
from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a

import giati

Item = TypeVar("Item")
Result = TypeVar("Result")
Pairs = list[tuple[str, str]]

GIATI = [sys.executable, "-m", "giati"]
_TOKENISER = Tokenizer13a()  # type: ignore[no-untyped-call]


class Skipped(Exception):
    """Why a benchmark cannot run here."""


class Task(NamedTuple):
    corpus: str
    source: str
    target: str

    def __str__(self) -> str:
        return f"{self.corpus.removesuffix('-es-eu')} {self.source}-{self.target}"


EUTRANS = Task("eutrans", "es", "en")
LIBREOFFICE = Task("libreoffice-help-es-eu", "es", "eu")
TASKS = [
    EUTRANS,
    LIBREOFFICE,
    Task("libreoffice-help-es-eu", "eu", "es"),
    Task("fmtod-es-eu", "es", "eu"),
    Task("fmtod-es-eu", "eu", "es"),
]


@dataclass(frozen=True)
class Bench:
    """`peers` are the commands of other programs, by name. `work` is for scratch files.

    Tuning takes at most `sample` items of each dev set.
    """

    data: Path
    work: Path
    peers: dict[str, str]
    sample: int | None = None
    mboshi: Path | None = None
    _models: dict[tuple[Task, giati.Settings], Path] = field(default_factory=dict)

    def files(self, task: Task, split: str) -> tuple[Path, Path]:
        folder = self.data / task.corpus
        return folder / f"{split}.{task.source}", folder / f"{split}.{task.target}"

    def pairs(self, task: Task, split: str) -> Pairs:
        return giati.read_parallel(*self.files(task, split))

    def model(self, task: Task, **choices: Any) -> Path:
        """The file of the task's model with these settings, trained once a run."""
        settings = giati.Settings(source_lang=task.source, target_lang=task.target, **choices)
        if (task, settings) not in self._models:
            dev = self.pairs(task, "dev") if self.files(task, "dev")[0].exists() else None
            path = self.work / f"{len(self._models)}.giati"
            giati.train(self.pairs(task, "train"), settings, dev=dev).save(path)
            self._models[task, settings] = path
        return self._models[task, settings]

    def peer(self, name: str, task: Task, **files: Path) -> list[str]:
        """A peer's command, with `{corpus}`, `{source}`, `{target}` and the files filled in."""
        return [word.format(**task._asdict(), **files) for word in shlex.split(self.peers[name])]


def spread(items: Sequence[Item], most: int | None) -> list[Item]:
    """At most so many of the items, evenly spaced."""
    count = min(most or len(items), len(items))
    return [items[index * len(items) // count] for index in range(count)]


def pipe(command: Sequence[str | Path], data: bytes = b"") -> bytes:
    """What a command writes when it is given `data`."""
    return subprocess.run(command, input=data, stdout=subprocess.PIPE, check=True).stdout


def cpu_time(work: Callable[[], Result], repeats: int = 1) -> tuple[Result, float]:
    """The result, and the least CPU seconds of so many runs, child processes included."""

    def now() -> float:
        children = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.process_time() + children.ru_utime + children.ru_stime

    times = []
    for _ in range(repeats):
        started, result = now(), work()
        times.append(now() - started)
    return result, min(times)


def wall_time(command: Sequence[str | Path], text: str = "", repeats: int = 5) -> float:
    """The least seconds that a command takes, from start to exit."""
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        subprocess.run(command, input=text.encode(), capture_output=True, check=True)
        times.append(time.perf_counter() - started)
    return min(times)


def bleu(outputs: Sequence[str], references: Sequence[str], cased: bool = False) -> float:
    return float(BLEU(lowercase=not cased, force=True).corpus_score(outputs, [references]).score)


def chrf(outputs: Sequence[str], references: Sequence[str]) -> float:
    return float(CHRF(lowercase=True).corpus_score(outputs, [references]).score)


def words(text: str) -> list[str]:
    """Lower-cased, and tokenised as for BLEU."""
    return str(_TOKENISER(text.lower())).split()


def wer(outputs: Sequence[str], references: Sequence[str]) -> float:
    """Word errors for each hundred words of the references."""
    pairs = [(words(a), words(b)) for a, b in zip(outputs, references, strict=True)]
    return 100 * sum(Levenshtein.distance(*pair) for pair in pairs) / sum(len(b) for _, b in pairs)


def table(header: Sequence[str], rows: Iterable[Sequence[Any]]) -> str:
    """Markdown, with two decimals to each float and nothing for `None`."""

    def cell(value: Any) -> str:
        form = ".2f" if isinstance(value, float) else "," if isinstance(value, int) else ""
        return format(value, form) if value is not None else ""

    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(f"| {' | '.join(map(cell, line))} |" for line in lines)
