"""A trained model: the transducer, its words, and how it was made."""

from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

import giati
from giati.base.errors import InputError
from giati.base.kernel import Array
from giati.model.container import read_container, write_container
from giati.model.corpus import Corpus
from giati.model.migration import ARC_1, complete_format_1, widen_format_1
from giati.model.ngram import automaton
from giati.model.ngram.automaton import Ngrams
from giati.model.recaser import ROWS, SHAPES
from giati.model.reordering import Network
from giati.model.settings import Settings
from giati.model.transducer import ARC, NEGATES, NODE, ROW, Transducer
from giati.model.validation import check_corpus, check_transducer, check_words, require, validating
from giati.text.casing import Casing
from giati.text.negation import NEGATION_LANGUAGES, Negation, Negators
from giati.text.reading import PathLike
from giati.text.vocabulary import RESERVED, SourceVocabulary, TargetVocabulary

VERSION = 2

_GROUPS: dict[str, Any] = {"ngrams": Ngrams, "network": Network, "corpus": Corpus}
_DTYPES: dict[str, np.dtype[Any]] = {
    "trie": NODE,
    "arcs": ARC,
    "features": np.dtype(np.int16),
    "rows": ROW,
    "weights": np.dtype(np.float64),
    "ngrams.states": automaton.STATE,
    "ngrams.arcs": automaton.ARC,
    "ngrams.roots": np.dtype(np.int64),
    "network.traits": np.dtype(np.int32),
    "network.vectors": np.dtype(np.float32),
    "network.distances": np.dtype(np.float32),
    "network.output": np.dtype(np.float32),
    "corpus.words": np.dtype(np.int32),
    "corpus.tokens": np.dtype(np.int32),
    "corpus.offsets": np.dtype(np.int64),
    "corpus.numbers": np.dtype(np.int32),
    "joins": np.dtype(bool),
    "recaser": np.dtype(np.float32),
}
_FORMATS = _DTYPES | {"arcs": ARC_1}, _DTYPES


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    """`feature_names` name the transducer's weights. `recaser` holds the weights of capitals."""

    settings: Settings
    source: SourceVocabulary
    target: TargetVocabulary
    transducer: Transducer
    feature_names: list[str]
    corpus: Corpus
    recaser: Array

    @property
    def pairs(self) -> int:
        return self.corpus.sentences.size

    def save(self, path: PathLike) -> None:
        """Write one file, atomically. Only an earlier model is ever overwritten."""
        header = {
            "settings": asdict(self.settings),
            "source": asdict(self.source),
            "target": asdict(self.target),
            "feature_names": self.feature_names,
            "distortion_limit": self.transducer.distortion_limit,
        }
        arrays = {**self.transducer._asdict(), "corpus": self.corpus, "recaser": self.recaser}
        del arrays["distortion_limit"]
        for group in _GROUPS:
            arrays |= {
                f"{group}.{name}": part for name, part in arrays.pop(group)._asdict().items()
            }
        write_container(Path(path), header, arrays, VERSION)

    @classmethod
    def load(cls, path: PathLike) -> "Model":
        """Open a model file of any format so far."""
        header, arrays = read_container(Path(path), *_FORMATS)
        if "trie" not in arrays:
            raise InputError(f"{path} is not a translation model")
        with validating(Path(path)):
            if header["format"] == 1:
                widen_format_1(header, arrays)
            model = cls._of(header, arrays)
            model._check()
        if header["format"] == 1:
            parts = model.settings, model.source, model.target, model.transducer, model.corpus
            source, target, transducer = complete_format_1(*parts)
            return replace(model, source=source, target=target, transducer=transducer)
        return model

    @classmethod
    def _of(cls, header: dict[str, Any], parts: dict[str, Any]) -> "Model":
        for group, kind in _GROUPS.items():
            parts[group] = kind(*(parts.pop(f"{group}.{name}") for name in kind._fields))
        corpus, recaser = parts.pop("corpus"), parts.pop("recaser")
        source, target = (
            {**header[side], "negators": Negators(**header[side]["negators"])}
            for side in ("source", "target")
        )
        return cls(
            Settings(**header["settings"]),
            SourceVocabulary(**source),
            TargetVocabulary(**{**target, "casing": Casing(**target["casing"])}),
            Transducer(**parts, distortion_limit=int(header["distortion_limit"])),
            header["feature_names"],
            corpus,
            recaser,
        )

    def _check(self) -> None:
        source, target, names = self.source, self.target, self.feature_names
        check_words(source.words, source.copied, target.words, target.casing.abbreviations, names)
        check_transducer(self.transducer, len(source.words), len(target.words))
        check_corpus(self.corpus, len(source.words), len(source.copied))
        require(len(names) == len(self.transducer.weights), "weights")
        require(self.recaser.shape in ((0, SHAPES), (ROWS, SHAPES)), "weights")
        for negators in source.negators, target.negators:
            require(negators.lang in (None, *NEGATION_LANGUAGES), "words")
            require(set(negators.learnt.values()) <= set(Negation), "words")
        check_words(list(source.number_words.values()), [self.settings.source_lang or "-"])
        check_words([self.settings.target_lang or "-"])
        require(isinstance(self.settings.plain, bool), "settings")

    def describe(self) -> dict[str, Any]:
        transducer = self.transducer
        return {
            "giati_version": giati.__version__,
            "format": VERSION,
            **asdict(self.settings),
            "pairs": self.pairs,
            "guards_negation": bool(self.source.negators.lang or self.source.negators.learnt)
            and bool((transducer.arcs["traits"] & NEGATES).any()),
            "source_words": len(self.source.words) - len(RESERVED),
            "target_words": len(self.target.words) - len(RESERVED),
            "arcs": len(transducer.arcs),
            "ngram_states": len(transducer.ngrams.states) - len(transducer.ngrams.roots),
            "ngrams": len(transducer.ngrams.arcs),
            "weights": dict(zip(self.feature_names, transducer.weights.tolist(), strict=True)),
        }
