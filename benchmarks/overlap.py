"""How much of each test set its model has seen in training."""

from collections.abc import Iterator

from benchmarks.concepts import CLINC
from benchmarks.harness import TASKS, Bench, Pairs, table
from benchmarks.speech_data import SPOKEN_EUTRANS, eutrans_test_pairs
from benchmarks.speech_sets import prompts, weather_pairs
from benchmarks.translation import CALLHOME
from corpora.parallel import wording


def overlap(bench: Bench) -> str:
    rows = []
    for name, train, test in _test_sets(bench):
        seen = {wording(source) for source, _ in train}
        count = sum(wording(source) in seen for source, _ in test)
        rows.append([name, len(test), count, 100 * count / len(test)])
    return table(["test set", "sources", "in training", "%"], rows)


def _test_sets(bench: Bench) -> Iterator[tuple[str, Pairs, Pairs]]:
    """Each one's name, training pairs and test pairs."""
    texts = {str(task): task for task in TASKS} | {"CALLHOME": CALLHOME, "CLINC150": CLINC}
    for name, task in texts.items():
        yield name, bench.pairs(task, "train"), bench.pairs(task, "test")
    yield "EuTrans speech", bench.pairs(SPOKEN_EUTRANS, "train"), eutrans_test_pairs(bench)
    for name, source, target in ("English", "en", "es"), ("Spanish", "es", "en"):
        train, spoken = prompts(bench, source, target)
        yield f"{name} prompts", train, [(each.source, each.reference) for each in spoken]
    for source, target in ("es", "eu"), ("eu", "es"):
        splits = weather_pairs(source, target)
        for split in "test1", "test2":
            yield f"weather {source}-{target}, {split}", splits["train"], splits[split]
