"""Concept classification: accuracy and rejection, n-best enrichment, and clustering."""

import random
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

import giati
from benchmarks.harness import Bench, Pairs, Task, cpu_time, table
from giati.concepts.classifier import OUTSIDE, Classifier, nbest_lists
from giati.concepts.clustering import as_documents
from giati.concepts.evaluation import compare_methods
from giati.model.settings import CONCEPT_NBEST

CLINC, FMTOD = Task("clinc150", "en", "label"), Task("fmtod-es-eu", "es", "label")
_FEW, _DRAWS = 5, 20
_LENGTHS = (10, 100, 500)


def clinc(bench: Bench, split: str = "test") -> str:
    train, test, rows = bench.pairs(CLINC, "train"), bench.pairs(CLINC, split), []
    few = [pair for group in _by_label(train) for pair in group[:_FEW] if pair[1] != OUTSIDE]
    sets = {"all": [train, test], "five a class": [few, test]}
    sets["five a class, labels as numbers"] = _numbered(few, test)
    for name, (examples, lines) in sets.items():
        classifier, seconds = cpu_time(partial(giati.train_classifier, examples))
        concepts, (texts, labels) = giati.Concepts(classifier, {}), zip(*lines, strict=True)
        given = np.array(
            [concepts.label(t, g[0]) for t, g in zip(texts, classifier.rank(texts), strict=True)]
        )
        answered = given != OUTSIDE
        right = (given == np.array(labels))[answered].mean()
        inside = [pair for pair in lines if pair[1] != OUTSIDE]
        rows.append(
            [name, 100 - _errors(classifier, inside), 100 * answered.mean(), 100 * right, seconds]
        )
    return table(
        [
            "examples",
            "in-scope accuracy",
            "% answered",
            "% of answers right",
            "CPU seconds to train",
        ],
        rows,
    )


def enrichment(bench: Bench) -> str:
    translator = giati.Translator.load(bench.model(FMTOD._replace(target="eu")))
    test = bench.pairs(FMTOD, "test")
    errors = defaultdict(list)
    for few in _draws(bench):
        for length in 0, *_LENGTHS:
            whole = giati.train_classifier(few, translator if length else None, length)
            alone = replace(whole, mix=whole.mix._replace(weights=(0, 1, 1)))
            errors[length].append([_errors(each, test) for each in (alone, whole)])
    means = {length: np.mean(each, axis=0) for length, each in errors.items()}
    rows = [
        [length or "none", *np.column_stack([mean, 100 * (mean / means[0] - 1)]).ravel().tolist()]
        for length, mean in means.items()
    ]
    return table(
        [
            "n-best",
            "% errors, language models alone",
            "% change",
            "% errors, whole classifier",
            "% change",
        ],
        rows,
    )


def clustering(bench: Bench) -> str:
    translator = giati.Translator.load(bench.model(FMTOD._replace(target="eu")))
    test = bench.pairs(FMTOD, "test")
    runs = []
    for few in _draws(bench):
        texts = [text for text, _ in few]
        documents = as_documents(texts, nbest_lists(translator, texts, CONCEPT_NBEST))
        runs.append(compare_methods(few, test, len(_by_label(few)), documents))
    rows = [[name, *np.mean([run[name] for run in runs], axis=0).tolist()] for name in runs[0]]
    return table(
        ["method", "% pair agreement", "entropy, bits", "% accuracy", "% within four"], rows
    )


def _draws(bench: Bench) -> Iterator[Pairs]:
    groups = _by_label(bench.pairs(FMTOD, "train"))
    for draw in map(random.Random, range(_DRAWS)):
        yield [pair for group in groups for pair in draw.sample(group, min(_FEW, len(group)))]


def _errors(classifier: Classifier, test: Pairs) -> float:
    ranked = classifier.rank([text for text, _ in test])
    return 100 * float(
        np.mean([g[0].label != label for g, (_, label) in zip(ranked, test, strict=True)])
    )


def _by_label(pairs: Pairs) -> list[Pairs]:
    groups = defaultdict(list)
    for pair in pairs:
        groups[pair[1]].append(pair)
    return list(groups.values())


def _numbered(*sets: Pairs) -> list[Pairs]:
    numbers = {OUTSIDE: OUTSIDE}
    return [
        [(t, numbers.setdefault(label, str(len(numbers)))) for t, label in each] for each in sets
    ]
