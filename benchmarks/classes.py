"""Word classes of the Spanish training texts: our exchange algorithm beside mkcls."""

import shlex
import subprocess
from functools import partial

import numpy as np

from benchmarks.harness import EUTRANS, Bench, Task, cpu_time, table
from giati.base.kernel import Array
from giati.base.ragged import Ragged
from giati.text.bitext import Bitext
from giati.text.vocabulary import BOUNDARY
from giati.training.classes.exchange import QUICK, exchange_classes
from giati.training.classes.mkcls import read_classes

CLASSES = 100
TASKS = (EUTRANS, Task("libreoffice-help-es-eu", "es", "eu"))


def classes(bench: Bench) -> str:
    header = ["text", "perplexity", "seconds", "quick: perplexity", "quick: seconds"]
    if mkcls := bench.peers.get("mkcls"):
        header += ["mkcls: perplexity", "mkcls: seconds", "times mkcls's speed"]
    rows = []
    for task in TASKS:
        bitext = Bitext.of(bench.pairs(task, "train"))
        text, symbols = bitext.source, len(bitext.source_words)
        cluster = partial(exchange_classes, text, symbols, CLASSES)
        quick, quick_time = cpu_time(partial(cluster, QUICK), 3)
        ours, our_time = cpu_time(cluster)
        row = [task.corpus, _perplexity(text, ours), our_time, _perplexity(text, quick), quick_time]
        if mkcls:
            theirs, its_time = _mkcls(bench, mkcls, text, symbols)
            row += [_perplexity(text, theirs), its_time, its_time / our_time]
        rows.append(row)
    return table(header, rows)


def _mkcls(bench: Bench, command: str, text: Ragged, symbols: int) -> tuple[Array, float]:
    """Its classes for the very same tokens, which it reads as their symbols."""
    corpus, output = bench.work / "mkcls.txt", bench.work / "mkcls.classes"
    corpus.write_text("".join(" ".join(map(str, words)) + "\n" for words in text.tolist()))
    arguments = [*shlex.split(command), f"-c{CLASSES}", "-n2", f"-p{corpus}", f"-V{output}", "opt"]
    _, seconds = cpu_time(lambda: subprocess.run(arguments, capture_output=True, check=True))
    found = read_classes(output)
    return np.array([1 + int(found.get(str(symbol), -1)) for symbol in range(symbols)]), seconds


def _perplexity(sentences: Ragged, classes: Array) -> float:
    """Of the class bigram that fits the text best, sentence ends included."""

    def n_log_n(events: Array) -> float:
        counts = np.unique(events, return_counts=True)[1]
        return float(counts @ np.log(counts))

    words = np.insert(sentences.values, sentences.offsets, BOUNDARY)
    before, after = classes[words[:-1]], classes[words[1:]]
    bigrams = before * (classes.max() + 1) + after
    likelihood = n_log_n(bigrams) - 2 * n_log_n(after) + n_log_n(words[1:])
    return float(np.exp(-likelihood / len(after)))
