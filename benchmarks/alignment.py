"""Word alignment error against XL-WA's gold links, beside eflomal."""

from collections.abc import Sequence
from itertools import product

import giati
from benchmarks.harness import Bench, Pairs, Task, cpu_time, pipe, table
from giati.training.alignment.pharaoh import Alignment, read_alignments

XLWA = Task("xlwa-en-es", "en", "es")


def alignment(bench: Bench) -> str:
    test = bench.pairs(XLWA, "test")
    gold = read_alignments(bench.data / XLWA.corpus / "test.align", test)
    pairs = test + bench.pairs(XLWA, "dev") + bench.pairs(XLWA, "train")
    giati.align(pairs[:20])  # loads the compiled kernels
    runs = {"giati": cpu_time(lambda: giati.align(pairs))}
    if "eflomal" in bench.peers:
        forward, reverse, seconds = eflomal(bench, XLWA, pairs)
        runs["eflomal"] = list(map(grow_diag_final_and, forward, reverse)), seconds
    return table(
        ["aligner", "AER", "CPU seconds"],
        [
            [name, error_rate(links[: len(gold)], gold), seconds]
            for name, (links, seconds) in runs.items()
        ],
    )


def error_rate(found: Sequence[Alignment], gold: Sequence[Alignment]) -> float:
    """AER as a percentage, where every gold link is sure."""
    pairs = [(set(ours), set(sure)) for ours, sure in zip(found, gold, strict=True)]
    return 100 * sum(len(a ^ b) for a, b in pairs) / sum(len(a) + len(b) for a, b in pairs)


def eflomal(
    bench: Bench, task: Task, pairs: Pairs
) -> tuple[list[Alignment], list[Alignment], float]:
    """The links of each direction for tokenised pairs, lower-cased, and the CPU seconds."""
    names = "source_file", "target_file", "forward", "reverse"
    files = {name: bench.work / f"eflomal.{task.corpus}.{name}" for name in names}
    for name, lines in zip(names[:2], zip(*pairs, strict=True), strict=True):
        files[name].write_text("".join(f"{line.lower()}\n" for line in lines), "utf-8")
    _, seconds = cpu_time(lambda: pipe(bench.peer("eflomal", task, **files)))
    forward, reverse = (read_alignments(files[name], pairs) for name in names[2:])
    return forward, reverse, seconds


def grow_diag_final_and(forward: Alignment, reverse: Alignment) -> Alignment:
    """The links that both directions have, grown towards those that either has (Koehn, 2003)."""
    links = set(forward) & set(reverse)

    def free_ends(source: int, target: int) -> int:
        return all(i != source for i, _ in links) + all(j != target for _, j in links)

    size = -1
    while size < (size := len(links)):
        for i, j in sorted({*forward, *reverse} - links):
            if free_ends(i, j) and links & set(product((i - 1, i, i + 1), (j - 1, j, j + 1))):
                links.add((i, j))
    for link in sorted(forward) + sorted(reverse):
        if free_ends(*link) == 2:
            links.add(link)
    return sorted(links)
