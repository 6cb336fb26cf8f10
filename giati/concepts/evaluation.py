"""How well clusters recover known labels."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from giati.base.errors import InputError
from giati.base.kernel import Array
from giati.concepts.classifier import held_out, train_classifier
from giati.concepts.clustering import cluster

Examples = Sequence[tuple[str, str]]


class Quality(NamedTuple):
    """Percentages, but for `entropy`: that of the labels within a cluster, in bits."""

    agreement: float
    entropy: float
    accuracy: float
    accuracy_in_four: float


def split(examples: Examples) -> tuple[Examples, Examples]:
    """To train on, and to test on."""
    labels = np.unique([label for _, label in examples], return_inverse=True)[1]
    if not examples or not (held := set(held_out(labels).tolist())):
        raise InputError("no label has the five examples that it takes to hold one out")
    return [e for at, e in enumerate(examples) if at not in held], [examples[at] for at in held]


def compare_methods(
    train: Examples, test: Examples, count: int, documents: Sequence[str] | None = None
) -> dict[str, Quality]:
    """`documents` are the training texts' n-best lists; without them the texts themselves serve."""
    texts = [text for text, _ in train]
    found = {
        "random": cluster(texts, count, "random"),
        "exchange, KL": cluster(documents or texts, count, "kl"),
        "exchange, JS": cluster(documents or texts, count, "js"),
        "k-means, texts": cluster(texts, count, "kmeans"),
        **({"k-means, n-best lists": cluster(documents, count, "kmeans")} if documents else {}),
        "the labels": np.unique([label for _, label in train], return_inverse=True)[1],
    }
    return {name: judge(clusters, train, test) for name, clusters in found.items()}


def judge(clusters: Array, train: Examples, test: Examples) -> Quality:
    """A classifier learns the clusters, each of which stands for its commonest label."""
    names, labels = np.unique([label for _, label in train], return_inverse=True)
    counts = np.zeros((clusters.max() + 1, len(names)))
    np.add.at(counts, (clusters, labels), 1)
    sizes = counts.sum(axis=1, keepdims=True)
    split_or_merged = (sizes**2).sum() + (counts.sum(axis=0) ** 2).sum() - 2 * (counts**2).sum()
    surprise = np.log2(np.maximum(sizes, 1) / np.maximum(counts, 1))
    classifier = train_classifier([(t, str(c)) for (t, _), c in zip(train, clusters, strict=True)])
    ranked = classifier.rank([text for text, _ in test], 4)
    meanings = names[counts.argmax(axis=1)]
    hits = np.array(
        [
            [meanings[int(guess.label)] == label for guess in guesses]
            for guesses, (_, label) in zip(ranked, test, strict=True)
        ]
    )
    return Quality(
        100 * float(1 - split_or_merged / max(len(train) * (len(train) - 1), 1)),
        float((counts * surprise).sum() / len(train)),
        100 * float(hits[:, 0].mean()),
        100 * float(hits.any(axis=1).mean()),
    )
