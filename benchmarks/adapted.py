"""Adapted recognisers, trained once by the command itself and kept with what they cost."""

import hashlib
import json
import resource
import shutil
import time
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import click
import soundfile

from benchmarks.harness import GIATI, Bench
from benchmarks.speech import peak_memory
from benchmarks.speech_data import CACHE, Utterance
from benchmarks.speech_sets import ENGLISH_MODEL
from corpora.parallel import write_lines

ADAPTED = CACHE.parent / "adapted"
_TRAINER = Path(__file__).parent.parent / "giati" / "recognition" / "adaptation"


class Cost(NamedTuple):
    cpu_seconds: float
    wall_seconds: float
    peak_mb: int


def adapted(bench: Bench, name: str, lang: str, training: Sequence[Utterance]) -> tuple[Path, Cost]:
    """The folder of the English model, adapted with the defaults."""
    folder, record = ADAPTED / name, ADAPTED / f"{name}.json"
    rows = [json.dumps({"audio": str(u.audio.resolve()), "text": u.source}) for u in training]
    data = _digest(f"{u.audio.name} {u.source}".encode() for u in training)
    trainer = _digest(file.read_bytes() for file in sorted(_TRAINER.rglob("*.py")))
    kept = json.loads(record.read_text("utf-8")) if record.is_file() and folder.is_dir() else {}
    if kept.get("data") == data:
        if kept["trainer"] != trainer:
            click.echo(f"The trainer has changed: remove {folder} to measure it.", err=True)
        return folder, Cost(**kept["cost"])
    write_lines(manifest := bench.work / f"{name}.jsonl", rows)
    # In a fresh folder, since a run that resumed would seem cheap.
    fresh = bench.work / f"adapted-{name}"
    options = ["--manifest", manifest, "--asr", ENGLISH_MODEL, "--lang", lang, "-o", fresh]
    cost = _cost([*GIATI, "adapt", *options])
    record.unlink(missing_ok=True)
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(fresh, folder)
    write_lines(record, [json.dumps({"data": data, "trainer": trainer, "cost": cost._asdict()})])
    return folder, cost


def seconds(utterances: Sequence[Utterance]) -> float:
    return float(sum(soundfile.info(each.audio).duration for each in utterances))


def _cost(command: list[object]) -> Cost:
    def cpu() -> float:
        used = resource.getrusage(resource.RUSAGE_CHILDREN)
        return used.ru_utime + used.ru_stime

    cpu_before, started = cpu(), time.perf_counter()
    peak = peak_memory(command)
    return Cost(cpu() - cpu_before, time.perf_counter() - started, round(peak / 1e6))


def _digest(parts: Iterable[bytes]) -> str:
    return hashlib.sha256(b"\n".join(parts)).hexdigest()
