"""Making a folder of concepts: from labelled examples, or from clusters for a person to edit."""

import logging
import math
from collections.abc import Mapping, Sequence
from pathlib import Path

from giati.base.errors import InputError
from giati.concepts.classifier import nbest_lists, train_classifier
from giati.concepts.clustering import as_documents, cluster
from giati.concepts.folder import ANSWERS, CLUSTERS, Concepts, check_folder
from giati.concepts.tables import read_answers
from giati.decoding.translator import Translator
from giati.model.settings import CONCEPT_NBEST
from giati.text.delimited import write_table
from giati.text.reading import PathLike

log = logging.getLogger(__name__)


def learn_concepts(
    examples: Sequence[tuple[str, str]],
    folder: PathLike,
    translator: Translator | None = None,
    nbest: int = CONCEPT_NBEST,
    answers: Mapping[str, str] | None = None,
) -> Concepts:
    """Train on texts and their labels, and save. With no `answers`, the folder keeps its own."""
    folder = Path(folder)
    check_folder(folder)
    approved = answers
    if answers is None and (folder / ANSWERS).exists():
        approved = read_answers(folder / ANSWERS, {label for _, label in examples})
    concepts = Concepts(train_classifier(examples, translator, nbest), approved or {})
    return _save(concepts, folder, keep_answers=answers is None)


def cluster_concepts(
    texts: Sequence[str],
    folder: PathLike,
    translator: Translator | None = None,
    nbest: int = CONCEPT_NBEST,
    clusters: int | None = None,
    method: str = "js",
    answers: Mapping[str, str] | None = None,
) -> Concepts:
    """Cluster texts, train on the clusters, numbered from 1, and save both in a new folder."""
    folder = Path(folder)
    check_folder(folder)
    if (folder / CLUSTERS).exists() or (folder / ANSWERS).exists():
        raise InputError(f"{folder} has files that you may have edited; name a new folder")
    lists = nbest_lists(translator, texts, nbest) if translator else {}
    found = cluster(as_documents(texts, lists), clusters or cluster_count(len(texts)), method)
    examples = [(text, str(at + 1)) for at, text in sorted(zip(found.tolist(), texts, strict=True))]
    concepts = Concepts(train_classifier(examples, translator, nbest, lists), answers or {})
    _save(concepts, folder, keep_answers=False)
    write_table(folder / CLUSTERS, ((label, text) for text, label in examples))
    log.info("Edit %s, then train again with it as `examples=`", folder / CLUSTERS)
    return concepts


def cluster_count(texts: int) -> int:
    """How many clusters are made unless the user says."""
    return round(math.sqrt(texts))


def _save(concepts: Concepts, folder: Path, keep_answers: bool) -> Concepts:
    concepts.save(folder, keep_answers)
    count = len(concepts.classifier.labels)
    log.info("Learnt %d concepts; their approved translations go in %s", count, folder / ANSWERS)
    return concepts
