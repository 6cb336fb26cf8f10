"""From raw pairs to what inference needs: tokens, links, chunks and classes."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from giati.base.errors import InputError
from giati.base.kernel import Array
from giati.base.ragged import Ragged
from giati.model.settings import Settings
from giati.text.bitext import Bitext, Pair
from giati.text.inflection import split_endings
from giati.text.vocabulary import NUMBER, SourceVocabulary, TargetVocabulary
from giati.training.alignment.aligner import align_tokens, spread_links
from giati.training.alignment.pharaoh import Alignment, token_links
from giati.training.classes.exchange import QUICK, THOROUGH
from giati.training.classes.methods import word_classes
from giati.training.estimation.categories import Classes
from giati.training.estimation.copies import categorise_copies
from giati.training.segments.chunk_file import Chunks
from giati.training.segments.methods import segment_starts
from giati.training.word_roles import learn_negators, learn_number_words

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Annotations:
    """What a user may know of a corpus: links and chunks by pair, and class labels by word."""

    alignments: Sequence[Alignment] | None = None
    chunks: Sequence[Chunks] | None = None
    source_classes: Mapping[str, str] | None = None
    target_classes: Mapping[str, str] | None = None


@dataclass(frozen=True)
class Prepared:
    """`starts` marks the source tokens that begin a segment, for a model that has them.

    `numbers` say which of the source's `copied` words each `NUMBER` was.
    """

    bitext: Bitext
    links: Ragged
    starts: Array | None
    classes: Classes | None
    source: SourceVocabulary
    target: TargetVocabulary
    numbers: list[int]


def prepare(pairs: Sequence[Pair], settings: Settings, given: Annotations) -> Prepared:
    log.info("Tokenising %s pairs", f"{len(pairs):,}")
    # Only phrases can tell an hour by its context, and a user's links count the target's own words.
    has_phrases = settings.kind == "phrase" and not settings.plain
    bitext = Bitext.of(pairs, with_hours=has_phrases and not given.alignments)
    links = token_links(pairs, given.alignments, bitext.lines) if given.alignments else None
    starts, inflects = None, False
    if not settings.plain:
        if settings.segments != "statistical":
            starts = _segments(bitext, settings, given)
        whole, (bitext, source_pieces, target_pieces) = bitext, split_endings(bitext)
        inflects = len(bitext.source.values) > len(whole.source.values)
        pieces = source_pieces, target_pieces
        source_shapes, target_shapes = (
            shapes[each.row_ids] * (each.positions == 0)
            for shapes, each in zip(whole.shapes, pieces, strict=True)
        )
        bitext = replace(bitext, shapes=(source_shapes, target_shapes))
        if starts is not None:
            starts = starts[source_pieces.row_ids] & (source_pieces.positions == 0)
        if links is not None:
            links = spread_links(links, whole, source_pieces, target_pieces)
    log.info("Aligning words")
    written = bitext.source.values
    bitext, links, copied = categorise_copies(bitext, links or align_tokens(bitext))
    places = {word: place for place, word in enumerate(copied)}
    numbers = written[bitext.source.values == NUMBER].tolist()
    if settings.plain and settings.kind == "phrase":
        starts = _segments(bitext, settings, given)
    source_negators, target_negators = learn_negators(bitext, settings)
    number_words = learn_number_words(bitext, links)
    return Prepared(
        bitext,
        links,
        starts,
        _classes(bitext, settings, given) if settings.has_classes else None,
        SourceVocabulary(
            bitext.source_words,
            copied,
            inflects,
            source_negators,
            number_words,
            bitext.rewritten_hours,
        ),
        TargetVocabulary(bitext.target_words, bitext.casing, target_negators),
        [places[bitext.source_words[word]] for word in numbers],
    )


def _segments(bitext: Bitext, settings: Settings, given: Annotations) -> Array:
    return segment_starts(bitext, settings.segments, settings.source_lang, given.chunks)


def _classes(bitext: Bitext, settings: Settings, given: Annotations) -> Classes:
    log.info("Finding word classes")
    if settings.classes == "file" and not (given.source_classes or given.target_classes):
        raise InputError("classes from a file need `source_classes=` or `target_classes=`")
    # The full model gains nothing from the last few points of class perplexity.
    effort = THOROUGH if settings.plain else QUICK
    sides = [
        (bitext.source_words, bitext.source, settings.source_lang, given.source_classes),
        (bitext.target_words, bitext.target, settings.target_lang, given.target_classes),
    ]
    return Classes(
        *(
            word_classes(words, text, settings.classes, lang, settings.class_count, labels, effort)
            for words, text, lang, labels in sides
        )
    )
