"""Training: prepare the corpus, infer the transducer, tune its weights."""

import logging
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from giati.base.errors import InputError
from giati.base.kernel import Array
from giati.base.ragged import Ragged
from giati.decoding.translator import Translator
from giati.model.assembly import prune, weigh
from giati.model.model import Model
from giati.model.settings import Settings
from giati.model.traits import mark_arcs
from giati.model.transducer import Transducer
from giati.text.bitext import Pair
from giati.text.line_reader import LineReader
from giati.text.parallelism import check_parallel
from giati.text.tokens import GLUE
from giati.text.vocabulary import SourceVocabulary
from giati.training.classes.exchange import QUICK, exchange_classes
from giati.training.estimation.full import Aligned, FullModelConfig, infer_full
from giati.training.estimation.plain import infer_plain
from giati.training.estimation.source_tokens import source_corpus
from giati.training.preparation import Annotations, Prepared, prepare
from giati.training.recasing import learn_recaser
from giati.training.reordering import learn_network
from giati.training.tuning.dev_set import DevSet
from giati.training.tuning.tuner import tune

log = logging.getLogger(__name__)

_LEAST_HELD_OUT, _MOST_HELD_OUT = 20, 1000
_REORDERING_CLASSES = 100
_MOST_TRANSLATIONS = 20  # of each source phrase


def train(
    pairs: Sequence[Pair],
    settings: Settings | None = None,
    *,
    dev: Sequence[Pair] | None = None,
    target_text: Sequence[str] = (),
    annotations: Annotations | None = None,
    recognised: Sequence[Pair] = (),
) -> Model:
    """Infer a model from pairs of raw sentences. The same input always gives the same model.

    Weights are tuned on `dev`, or else on a held-out part of `pairs`. `target_text` is more text
    in the target language alone. `recognised` pairs have a recogniser's errors in their sources:
    the model learns to translate them, but its recognition graphs do not learn to make them.
    """
    settings, given, real = settings or Settings(), annotations or Annotations(), len(pairs)
    check_parallel(pairs)
    if settings.back_translate:
        if not target_text or given.alignments or given.chunks:
            raise InputError(
                "`back_translate=` needs some lines of `target_text=`, and no alignments or chunks"
            )
        pairs, target_text = [*pairs, *_back_translate(pairs, settings, target_text)], ()
    if settings.plain and target_text:
        raise InputError("a plain model has no target n-gram; add `back_translate=`")
    if recognised and (given.alignments or given.chunks):
        raise InputError("recognised sentences have no alignments or chunks; give one or the other")
    written, pairs = len(pairs), [*pairs, *recognised]
    corpus = prepare(pairs, settings, given)
    lines = corpus.bitext.lines
    log.info("Inferring the transducer")
    if dev is not None and (settings.plain or not settings.tune):
        log.info("The dev set is not used: this model's weights are not tuned")
    sentences = source_corpus(corpus.bitext, corpus.links, settings.plain, corpus.numbers)
    sentences = sentences.first(int(lines.searchsorted(written)))
    recaser = learn_recaser(corpus.bitext, corpus.links)

    def model_of(transducer: Transducer, names: list[str]) -> Model:
        return Model(settings, corpus.source, corpus.target, transducer, names, sentences, recaser)

    if settings.plain:
        return model_of(*_infer_plain(corpus, settings))
    config = _full_model_config(corpus, settings, target_text)
    everything, weights = np.arange(corpus.links.size), None
    if settings.tune and dev is None and len(held := _held_out(lines, real)):
        tuned_on = [pairs[line] for line in lines[held]]
        targets = {target for _, target in tuned_on}
        # A misheard copy of a held-out pair would give its translation away.
        copies = np.flatnonzero([line >= written and pairs[line][1] in targets for line in lines])
        rest = np.setdiff1d(everything, np.append(held, copies))
        trial = model_of(*_infer(corpus, settings, config, rest))
        weights = _tune(trial, tuned_on)
        del trial
    model = model_of(*_infer(corpus, settings, config, everything))
    if settings.tune and dev is not None:
        weights = _tune(model, dev)
    return model if weights is None else replace(model, transducer=weigh(model.transducer, weights))


def _infer_plain(corpus: Prepared, settings: Settings) -> tuple[Transducer, list[str]]:
    transducer, names = infer_plain(
        corpus.bitext,
        corpus.links,
        settings.order,
        corpus.starts,
        corpus.classes,
        settings.interpolation,
    )
    return mark_arcs(transducer, corpus.source, corpus.target, settings.source_lang), names


def _back_translate(pairs: Sequence[Pair], settings: Settings, texts: Sequence[str]) -> list[Pair]:
    log.info("Training the reverse direction, to back-translate %s lines", f"{len(texts):,}")
    reverse = Settings(tune=settings.tune)
    translator = Translator(train([(target, source) for source, target in pairs], reverse))
    return [(each.text, each.source) for each in translator.translate_all(texts) if each.text]


def _full_model_config(
    corpus: Prepared, settings: Settings, target_text: Sequence[str]
) -> FullModelConfig:
    reader = LineReader(SourceVocabulary(corpus.target.words, corpus.source.copied, inflects=True))
    sentences = filter(None, map(reader.read, target_text))
    return FullModelConfig(
        settings.kind == "phrase",
        corpus.classes,
        settings.order,
        np.array([GLUE in word for word in corpus.target.words]),
        Ragged.of([[-1 if t.is_unknown else t.symbol for t in tokens] for tokens in sentences]),
    )


def _infer(
    corpus: Prepared, settings: Settings, config: FullModelConfig, pairs: Array
) -> tuple[Transducer, list[str]]:
    """The full model of some of the corpus's pairs."""
    bitext, words = corpus.bitext, corpus.source.words
    aligned = Aligned(bitext.source, bitext.target, corpus.links, corpus.starts).take(pairs)
    if corpus.classes and settings.classes == "statistical":
        classes = corpus.classes.source
    else:
        classes = exchange_classes(bitext.source, len(words), _REORDERING_CLASSES, QUICK)
    network = learn_network(aligned.source, aligned.links, words, classes)
    transducer, names = infer_full(aligned, config, network)
    transducer = mark_arcs(transducer, corpus.source, corpus.target, settings.source_lang)
    return prune(transducer, _MOST_TRANSLATIONS), names


def _held_out(lines: Array, real: int) -> Array:
    """A tenth of the pairs, none of them back-translated; or none, if too few to tune on."""
    choices = np.flatnonzero(lines < real)
    size = min(len(choices) // 10, _MOST_HELD_OUT)
    if size < _LEAST_HELD_OUT:
        log.info("Too few pairs to hold some out: keeping the default weights")
        return choices[:0]
    return np.random.default_rng(0).choice(choices, size, replace=False)


def _tune(model: Model, pairs: Sequence[Pair]) -> Array:
    dev = DevSet.of(pairs, model)
    log.info("Tuning on %s pairs", f"{dev.lattices.size:,}")
    return tune(model.transducer, dev)
