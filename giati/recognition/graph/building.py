"""The graph for one translation model and one acoustic model, built once and then cached."""

import hashlib
import json
import logging
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from giati.base.cache import cached
from giati.base.errors import InputError
from giati.model.model import Model
from giati.recognition.acoustics.adapted import TEXT
from giati.recognition.acoustics.model import Acoustics
from giati.recognition.graph.compiler import Compiler
from giati.recognition.graph.domain import Domain
from giati.recognition.pronunciation import espeak
from giati.recognition.spoken_forms import SpokenForms, spoken_words
from giati.text.reading import read_lines
from giati.text.spoken.numbers import Numbers

log = logging.getLogger(__name__)

LEFT_OUT = "left-out.txt"
_RECIPE = 5  # raise it when the same inputs come to give another graph
_NAMED_IN_LOG = 8


class GraphOptions(NamedTuple):
    """A `joint` graph is of bilingual tokens. `lexicon` holds a user's pronunciations.

    `with_transcripts`, it also learns from the text that an adapted model was trained on.
    """

    joint: bool
    lang: str | None
    lexicon: Mapping[str, Sequence[str]]
    source_text: Sequence[str] = ()
    with_transcripts: bool = True


def find_graph(
    model: Model, forms: SpokenForms, acoustics: Acoustics, options: GraphOptions
) -> Path:
    """The folder of the graph's files."""
    facts = [_RECIPE, options, espeak.is_installed(), model.source.words, model.source.copied]
    key = hashlib.sha256(json.dumps(facts).encode())
    for array in model.corpus:
        key.update(array.tobytes())
    if options.joint and model.settings.plain:
        for array in model.transducer.arcs, model.transducer.weights, *model.transducer.ngrams:
            key.update(array.tobytes())
    for path in acoustics.files:
        with path.open("rb") as file:
            key.update(hashlib.file_digest(file, "sha256").digest())
    folder = cached(
        "graphs", key.hexdigest()[:32], partial(_build, model, forms, acoustics, options)
    )
    if words := (folder / LEFT_OUT).read_text("utf-8").split():
        log.warning(
            "%d words have no pronunciation and cannot be heard, such as %s; all are in %s",
            *(len(words), ", ".join(words[:_NAMED_IN_LOG]), folder / LEFT_OUT),
        )
    return folder


def _build(
    model: Model, forms: SpokenForms, acoustics: Acoustics, options: GraphOptions, folder: Path
) -> None:
    log.info("Building the recognition graph; later runs will find it ready")
    lang = options.lang or _shared_language(forms, acoustics)
    numbers, text = Numbers(lang), [*options.source_text]
    if acoustics.adapted and options.with_transcripts:
        text += read_lines(acoustics.folder / TEXT)
    domain = Domain.of(forms, model.source.copied, numbers, options.joint)
    domain = replace(domain, names=sorted({*domain.names, *options.lexicon}))
    sentences = [spoken_words(line, numbers) for line in text]
    plain = model if options.joint and model.settings.plain else None
    compiler = Compiler(domain, sentences, acoustics, lang, options.lexicon, plain)
    compiler.write(folder, acoustics.adapted.weights if acoustics.adapted else None)
    (folder / LEFT_OUT).write_text("".join(f"{word}\n" for word in compiler.left_out), "utf-8")


def _shared_language(forms: SpokenForms, acoustics: Acoustics) -> str:
    """The acoustic model's language, if the corpus is plainly in it."""
    if acoustics.adapted:
        return acoustics.adapted.lang
    if acoustics.language is None or not acoustics.is_native(None, forms.running_words()):
        raise InputError("name the language that is spoken with `source_lang=`, such as eu")
    return acoustics.language
