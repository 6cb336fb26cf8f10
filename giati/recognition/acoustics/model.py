"""What a Vosk model knows of words and sounds, read from its files without Kaldi."""

import re
import struct
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

import numpy as np

from giati.base.errors import InputError
from giati.recognition.acoustics.adapted import DESCRIPTION, TEXT, Adapted
from giati.recognition.acoustics.alphabet import Alphabet
from giati.recognition.acoustics.fst_file import FstFile
from giati.recognition.acoustics.ngrams import BOUNDARY, NO_HISTORY, Ngrams, read_ngrams
from giati.recognition.acoustics.phones import Phones, fill_contexts, group_variants
from giati.recognition.acoustics.recovery import StockGraph
from giati.recognition.acoustics.transitions import read_hmm_tuples
from giati.text.identification import language_of_words
from giati.text.languages import base_language, shortest_tag

_NOT_A_WORD = re.compile(r"<.*>|\[.*\]|#\d+|!SIL|!sil")
_REQUIRED = ("am/final.mdl", "graph/HCLr.fst", "graph/Gr.fst", "graph/disambig_tid.int")
_OPTIONAL = ("graph/words.txt", "graph/phones.txt", "graph/phones/word_boundary.int")
_NATIVE_SHARE = 0.6
# Where the names of Vosk's models depart from ISO 639-1.
_ISO_CODES = {"cn": "zh", "kz": "kk", "ua": "uk", "vn": "vi"}


class Acoustics:
    """A Vosk model with a replaceable graph. Each part is read when it is first needed."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        is_flat = not (folder / "am/final.mdl").is_file() and (folder / "final.mdl").is_file()
        self._paths = {
            path.name: folder / (path.name if is_flat else path)
            for path in map(Path, _REQUIRED + _OPTIONAL)
        }

    @cached_property
    def adapted(self) -> Adapted | None:
        return Adapted.read(self.folder)

    @cached_property
    def alphabet(self) -> Alphabet | None:
        """The letters that it hears, if it was adapted to a new language."""
        return Alphabet(self.adapted.letters) if self.adapted and self.adapted.letters else None

    @cached_property
    def files(self) -> list[Path]:
        """Every file whose content affects a graph."""
        own = [self.folder / DESCRIPTION, self.folder / TEXT] if self.adapted else []
        if self.alphabet:
            return own
        for name in _REQUIRED:
            if not (path := self._paths[Path(name).name]).is_file():
                raise InputError(
                    f"{self.folder}: no {path.relative_to(self.folder)}, so its graph cannot be "
                    "replaced; use one of Vosk's small models, or `stock_lm=`"
                )
        return [path for path in self._paths.values() if path.is_file()] + own

    @cached_property
    def words(self) -> dict[str, int]:
        """Each word's input label in the stock `Gr.fst`."""
        grammar = self._grammar
        symbols = grammar.output_symbols or grammar.input_symbols or self._word_table
        if not symbols:
            raise InputError(f"{self._paths['Gr.fst']}: no words in it, and no words.txt beside it")
        if grammar.kind != "ngram":  # which is an acceptor
            # Look-ahead renumbers the input labels, and the table names only the output labels.
            with self._reading("Gr.fst"):
                arcs = grammar.machine().arcs
            outputs, first = np.unique(arcs["output"], return_index=True)
            inputs = dict(zip(outputs.tolist(), arcs["input"][first].tolist(), strict=True))
            symbols = {word: inputs[label] for word, label in symbols.items() if label in inputs}
        return {word: label for word, label in symbols.items() if not _NOT_A_WORD.fullmatch(word)}

    @cached_property
    def general(self) -> dict[str, float]:
        """The natural logarithm of each word's probability, commonest first."""
        histories, words, costs = self._ngrams
        rows = np.flatnonzero(histories == NO_HISTORY)
        rows = rows[np.argsort(costs[rows], kind="stable")]
        scores = zip(words[rows].tolist(), (-costs[rows]).tolist(), strict=True)
        return {self._names[word]: score for word, score in scores if word in self._names}

    def general_bigrams(self, words: Collection[str]) -> Iterator[tuple[str, str, float]]:
        """History, word and log probability of each bigram of `words`, `<s>` and `</s>`."""
        names = {self.words[word]: word for word in words if word in self.words}
        histories, following, costs = self._ngrams
        labels = [BOUNDARY, *names]
        rows = np.isin(histories, labels) & np.isin(following, labels)
        columns = histories[rows].tolist(), following[rows].tolist(), costs[rows].tolist()
        for history, word, cost in zip(*columns, strict=True):
            yield names.get(history, "<s>"), names.get(word, "</s>"), -cost

    @cached_property
    def language(self) -> str | None:
        """An ISO 639-1 code; None if unsure, or if there are several. Any Vosk model will do."""
        if self.adapted:
            return base_language(self.adapted.lang)
        try:
            return language_of_words(self.general)
        except InputError:
            return language_of_name(self.folder.resolve().name)

    def is_native(self, lang: str | None, words: Collection[str]) -> bool | None:
        """Whether it was made for this language, or else knows most of these words.

        None if there is no telling.
        """
        if lang and self.language:
            return base_language(shortest_tag(lang)) == self.language
        try:
            known = self.words
        except InputError:
            known = self._word_table
        if not known or not words:
            return None
        return sum(word in known for word in words) >= _NATIVE_SHARE * len(words)

    @cached_property
    def phones(self) -> Phones | None:
        """None unless this is a chain model whose phones depend on the one before at most."""
        if self.alphabet:
            return self.alphabet.phones
        with self._reading("final.mdl") as path:
            hmms = read_hmm_tuples(path)
        if hmms is None:
            return None
        with self._reading("HCLr.fst") as path:
            graph = StockGraph(FstFile(path.read_bytes()).machine(), hmms)
            seen = graph.contexts()
        if seen is None:
            return None
        silence, *spoken = np.unique(hmms[:, 0]).tolist()  # Kaldi numbers silence first
        variants = group_variants(spoken, self._numbered("word_boundary.int", 0))
        lexicon: dict[str, list[tuple[int, ...]]] = {}
        for label, phones in dict.fromkeys(graph.pronunciations(silence)):
            if phones and label in self._names:
                lexicon.setdefault(self._names[label], []).append(phones)
        names = self._numbered("phones.txt", 1)
        sounds = {
            phone: names[phone].removesuffix("_B")
            for phone in spoken
            if phone in names and variants[phone].begin == phone
        }
        return Phones(fill_contexts(seen, hmms, variants), variants, silence, lexicon, sounds)

    @cached_property
    def _grammar(self) -> FstFile:
        with self._reading("Gr.fst") as path:
            return FstFile(path.read_bytes())

    @cached_property
    def _ngrams(self) -> Ngrams:
        with self._reading("Gr.fst"):
            return read_ngrams(self._grammar)

    @cached_property
    def _names(self) -> dict[int, str]:
        return {label: word for word, label in self.words.items()}

    @cached_property
    def _word_table(self) -> dict[str, int]:
        return {word: label for label, word in self._numbered("words.txt", 1).items()}

    def _numbered(self, name: str, column: int) -> dict[int, str]:
        """An optional table of two columns, by the one that holds numbers."""
        with self._reading(name) as path:
            rows = map(bytes.split, path.read_bytes().splitlines() if path.is_file() else [])
            return {int(row[column]): row[1 - column].decode() for row in rows if row}

    @contextmanager
    def _reading(self, name: str) -> Iterator[Path]:
        if name != "words.txt":  # which a fixed graph has too
            _ = self.files  # refuses a folder that lacks any
        try:
            yield self._paths[name]
        except InputError:
            raise
        except (ValueError, IndexError, OverflowError, struct.error) as error:
            raise InputError(f"{self._paths[name]}: damaged ({error})") from error


def language_of_name(name: str) -> str | None:
    """The language in a name such as `vosk-model-small-es-0.42`."""
    match = re.match(r"vosk-model-(?:small-)?([a-z]{2})(?:-|$)", name)
    return _ISO_CODES.get(match[1], match[1]) if match else None
