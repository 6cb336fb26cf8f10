"""Concepts without labels: clusters of utterances whose documents use the same words."""

from collections.abc import Mapping, Sequence

import numpy as np
from scipy.sparse import csr_array

from giati.base.errors import InputError
from giati.base.kernel import Array
from giati.base.ragged import Ragged
from giati.concepts.language_models import words_of

MAX_UTTERANCES = 10_000  # their distances fill a square table
_BACKGROUND = 0.1  # its share in each model, or KL would be infinite
_STARTS, _SWEEPS = 5, 30


def cluster(documents: Sequence[str], count: int, method: str = "js") -> Array:
    """Each document's cluster: by exchange on `js` or `kl`, by `kmeans`, or at `random`."""
    if not 1 <= count <= len(documents) <= MAX_UTTERANCES:
        raise InputError(
            f"cannot make {count:,} clusters of {len(documents):,} utterances "
            f"(the limit is {MAX_UTTERANCES:,})"
        )
    random = np.random.default_rng(0)
    starts = [random.permutation(len(documents)) % count for _ in range(_STARTS)]
    if method == "random":
        return starts[0]
    models = unigrams(documents)
    if method == "kmeans":
        runs = [
            _spherical_kmeans(models, random.permutation(len(documents))[:count]) for _ in starts
        ]
    else:
        distances = {"js": jensen_shannon, "kl": symmetric_kl}[method](models)
        runs = [exchange(distances, start) for start in starts]
    return min(runs, key=lambda run: run[0])[1]


def as_documents(texts: Sequence[str], lists: Mapping[str, list[str]]) -> list[str]:
    """What is clustered: each text's n-best list or, if it has none, the text itself."""
    return [" ".join(lists.get(text, [text])) for text in texts]


def unigrams(documents: Sequence[str]) -> csr_array:
    symbols: dict[str, int] = {}
    words = Ragged.of(
        [[symbols.setdefault(w, len(symbols)) for w in words_of(d) or [""]] for d in documents]
    )
    return csr_array((1 / words.lengths[words.row_ids], (words.row_ids, words.values)))


def jensen_shannon(models: csr_array) -> Array:
    """It is ln 2 but for the words that two models share."""
    distances, words = np.full((models.shape[0],) * 2, np.log(2), np.float32), models.tocsc()
    for first, last in zip(words.indptr, words.indptr[1:], strict=False):
        rows, shares = words.indices[first:last], words.data[first:last].astype(np.float32)
        both, own = shares + shares[:, None], shares * np.log(shares)
        distances[np.ix_(rows, rows)] -= (both * np.log(both) - own - own[:, None]) / 2
    return distances


def symmetric_kl(models: csr_array) -> Array:
    """`(p - q) · (ln p - ln q)`, out of which the background cancels, as all models share it."""
    own, lifts = (1 - _BACKGROUND) * models, models.copy()
    lifts.data = np.log1p(own.data / (_BACKGROUND * models.mean(axis=0)[models.indices]))
    cross = (own.astype(np.float32) @ lifts.T.astype(np.float32)).toarray()
    distances: Array = cross.diagonal() + cross.diagonal()[:, None] - cross - cross.T
    return distances


def exchange(distances: Array, clusters: Array) -> tuple[float, Array]:
    """Move each item to where it most lowers the sum of all items' mean distances to their own."""
    clusters = clusters.copy()
    members = np.arange(clusters.max() + 1)[:, None] == clusters
    sums = (members.astype(np.float32) @ distances).astype(np.float64)
    sizes, within = members.sum(axis=1), (sums * members).sum(axis=1)
    for _ in range(_SWEEPS):
        before = clusters.copy()
        for item, old in enumerate(before.tolist()):
            if sizes[old] == 1:
                continue
            sizes[old], within[old] = sizes[old] - 1, within[old] - 2 * sums[old, item]
            new = int(((within + 2 * sums[:, item]) / (sizes + 1) - within / sizes).argmin())
            sizes[new], within[new] = sizes[new] + 1, within[new] + 2 * sums[new, item]
            if new != old:
                sums[old] -= distances[item]
                sums[new] += distances[item]
                clusters[item] = new
        if (clusters == before).all():
            break
    return float((within / sizes).sum()), clusters


def _spherical_kmeans(models: csr_array, seeds: Array) -> tuple[float, Array]:
    """On TF-IDF vectors, with the documents `seeds` as the first centres."""
    vectors = models * np.log((1 + models.shape[0]) / np.bincount(models.indices))
    vectors = csr_array(vectors / np.sqrt((vectors**2).sum(axis=1))[:, None])
    centres, clusters = vectors[seeds].toarray(), np.full(models.shape[0], -1)
    for _ in range(_SWEEPS):
        cosines = vectors @ (centres.T / np.maximum(np.linalg.norm(centres, axis=1), 1e-9))
        if (clusters == (clusters := cosines.argmax(axis=1))).all():
            break
        centres = (np.arange(len(centres))[:, None] == clusters) @ vectors
    return -float(cosines.max(axis=1).sum()), clusters
