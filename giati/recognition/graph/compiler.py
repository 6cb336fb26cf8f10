"""From a domain to a graph: its pronunciations, and its ways out to other words."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import accumulate, islice, takewhile
from pathlib import Path

from giati.base.errors import InputError
from giati.model.model import Model
from giati.recognition.acoustics.adapted import GraphWeights
from giati.recognition.acoustics.model import Acoustics
from giati.recognition.graph.domain import Domain
from giati.recognition.graph.files import write_grammar, write_hclg, write_tokens
from giati.recognition.graph.general import GENERAL_WORDS, General
from giati.recognition.graph.grammar import build_grammar, build_transducer_grammar
from giati.recognition.graph.open_vocabulary import Speller
from giati.recognition.graph.opposites import opposites_of
from giati.recognition.pronunciation.lexicon import pronounce

_TEXT_PER_DOMAIN = 2  # words of other text for each word of the corpus
_TEXT_ALONE = 300_000  # words, where there is no corpus
_BORROWED = GraphWeights(spelling_cost=0.0)


class Compiler:
    """`text` is more of the language, as spoken words. `user` has pronunciations in IPA.

    The graph is the domain's n-gram or, if a `plain` model is given, that model's own transducer.
    """

    def __init__(
        self,
        domain: Domain,
        text: Sequence[Sequence[str]],
        acoustics: Acoustics,
        lang: str,
        user: Mapping[str, Sequence[str]],
        plain: Model | None = None,
    ) -> None:
        self._plain = plain
        near, far = ([], text) if plain else _by_nearness(text, domain)
        domain, counts = domain.with_sentences(near), Counter(word for each in far for word in each)
        is_native = not acoustics.alphabet and acoustics.is_native(lang, domain.vocabulary())
        common = list(islice(acoustics.general, GENERAL_WORDS)) if is_native else []
        if is_native:
            opposites = opposites_of(domain.words, acoustics.general, acoustics.language or "")
            domain = replace(domain, opposites=opposites)
        wanted, others = domain.vocabulary(), dict(counts.most_common(GENERAL_WORDS))
        self._lexicon = pronounce(sorted({*wanted, *common, *others}), acoustics, lang, user)
        heard = self._lexicon if acoustics.phones else acoustics.words
        if not wanted & heard.keys():
            raise InputError("no word of the corpus can be pronounced for this Vosk model")
        self.left_out = sorted(wanted - heard.keys())

        self._general = None
        if common:
            self._general = General.of(acoustics, [word for word in common if word in heard])
        if counts := Counter({word: count for word, count in others.items() if word in heard}):
            self._general = (self._general or General({}, {}, {})).joined_by(counts)
        self._acoustics, self._domain = acoustics, domain.within(heard)
        spells = acoustics.phones and not is_native
        self._speller = Speller.of(self._lexicon, acoustics, lang, user) if spells else None

    @property
    def spells(self) -> bool:
        return self._speller is not None

    def write(self, folder: Path, weights: GraphWeights | None = None, spells: bool = True) -> None:
        """Unless it `spells`, the graph writes whole words only, as plain Vosk expects."""
        speller = self._speller if spells else None
        parts = self._domain, self._general, speller, weights or _BORROWED
        if self._plain:
            grammar, tokens = build_transducer_grammar(self._plain, *parts)
            write_tokens(grammar, tokens, folder)
        else:
            grammar = build_grammar(*parts)
        if phones := self._acoustics.phones:
            write_hclg(
                grammar, phones, {**self._lexicon, **(speller.lexicon if speller else {})}, folder
            )
        else:
            write_grammar(grammar, self._acoustics.words, folder)


def _by_nearness(
    text: Sequence[Sequence[str]], domain: Domain
) -> tuple[list[Sequence[str]], list[Sequence[str]]]:
    """Sentences to join the domain's n-gram, and those that would swamp it and give only words."""
    if not text:
        return [], []
    known, said = domain.vocabulary(), domain.said()
    new = [words for words in text if words and tuple(words) not in said]
    new.sort(key=lambda words: -sum(word in known for word in words) / len(words))
    room = _TEXT_PER_DOMAIN * len(domain.sentences.values) or _TEXT_ALONE
    count = len(list(takewhile(room.__ge__, accumulate(map(len, new)))))
    return new[:count], new[count:]
