"""Translation quality and speed: the default model beside Moses, lattices, and every kind."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import click

import giati
from benchmarks.harness import EUTRANS, TASKS, Bench, Task, bleu, chrf, cpu_time, pipe, table, wer
from giati.text.lattices.plf import read_plf

CALLHOME = Task("callhome-es-en", "es", "en")
KINDS: dict[str, dict[str, str]] = {
    "word": {"kind": "word"},
    "category, statistical": {"kind": "category", "classes": "statistical"},
    "category, lemma": {"kind": "category", "classes": "lemma"},
    "phrase, statistical": {"kind": "phrase", "segments": "statistical"},
    "phrase, linguistic": {"kind": "phrase", "segments": "linguistic"},
}
REPEATS = 3


class Run(NamedTuple):
    outputs: list[str]
    seconds: float


def quality(bench: Bench) -> str:
    scores = ["BLEU", "cased BLEU", "chrF", "WER"]
    return table(
        ["task", "system", *scores, "sentences/s", "BLEU gain", "times Moses' speed"],
        [row for task in TASKS for fast in (False, True) for row in _compare(bench, task, fast)],
    )


def lattices(bench: Bench) -> str:
    sources, references = zip(*bench.pairs(CALLHOME, "test"), strict=True)
    graphs = list(read_plf(bench.data / CALLHOME.corpus / "test.plf"))
    model = bench.model(CALLHOME)
    runs = {"1-best": _giati(model, sources), "lattices": _giati(model, graphs)}
    baseline = bleu(runs["1-best"].outputs, references)
    rows = []
    for name, (outputs, seconds) in runs.items():
        score, speed = bleu(outputs, references), round(len(outputs) / seconds)
        rows.append([name, score, chrf(outputs, references), speed, score - baseline])
    return table(["input", "BLEU", "chrF", "sentences/s", "BLEU gain"], rows)


def kinds(bench: Bench) -> str:
    def score(task: Task, **choices: Any) -> float | None:
        sources, references = zip(*bench.pairs(task, "test"), strict=True)
        try:
            model = bench.model(task, **choices)
        except giati.InputError as error:  # a language with no lemmas or no chunker
            click.echo(f"{task}, {choices}: {error}", err=True)
            return None
        return bleu(_giati(model, sources, repeats=1).outputs, references)

    return table(
        ["kind", "model", *map(str, TASKS)],
        [
            [name, model, *(score(task, plain=model == "plain", **choices) for task in TASKS)]
            for name, choices in KINDS.items()
            for model in ("plain", "full")
        ],
    )


def _compare(bench: Bench, task: Task, fast: bool) -> Iterator[list[Any]]:
    sources, references = zip(*bench.pairs(task, "test"), strict=True)

    def row(name: str, run: Run, has_case: bool = True) -> list[Any]:
        cased = bleu(run.outputs, references, cased=True) if has_case else None
        scores = bleu(run.outputs, references), cased, chrf(run.outputs, references)
        errors = wer(run.outputs, references) if task == EUTRANS else None
        return [task, name, *scores, errors, round(len(sources) / run.seconds)]

    ours = _giati(bench.model(task), sources, fast)
    ratios: list[float | None] = [None, None]
    if (peer := "moses-fast" if fast else "moses") in bench.peers:
        theirs = _moses(bench, peer, task)
        yield [*row("Moses, fast" if fast else "Moses", theirs, has_case=False), None, None]
        gain = bleu(ours.outputs, references) - bleu(theirs.outputs, references)
        ratios = [gain, theirs.seconds / ours.seconds]
    yield [*row("giati `--fast`" if fast else "giati", ours), *ratios]


def _giati(model: Path, inputs: Sequence[Any], fast: bool = False, repeats: int = REPEATS) -> Run:
    """Each run loads the model anew, so that none gains from what another has cached."""

    def run(items: Sequence[Any]) -> Run:
        translator = giati.Translator.load(model, fast=fast)
        return Run(*cpu_time(lambda: [each.text for each in translator.translate_all(items)]))

    run(inputs[:5])  # loads the compiled kernels
    return min((run(inputs) for _ in range(repeats)), key=lambda each: each.seconds)


def _moses(bench: Bench, name: str, task: Task) -> Run:
    def through(step: str, text: bytes) -> bytes:
        return pipe(bench.peer(step, task), text) if step in bench.peers else text

    prepared = through("moses-prepare", bench.files(task, "test")[0].read_bytes())
    _, loading = cpu_time(lambda: through(name, b""), REPEATS)
    decoded, seconds = cpu_time(lambda: through(name, prepared), REPEATS)
    outputs = through("moses-finish", decoded).decode().removesuffix("\n").split("\n")
    return Run(outputs, seconds - loading)
