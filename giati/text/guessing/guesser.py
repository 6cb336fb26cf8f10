"""Which unknown words are guessed at, and in what order the guesses are tried."""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property

import regex

from giati.base.kernel import Array
from giati.text.guessing import forms
from giati.text.guessing.contractions import SHORT_FORMS, expansions, undo_elision
from giati.text.guessing.lexicon import Lexicon
from giati.text.guessing.neighbours import nearest, run_together
from giati.text.guessing.opposites import has_negative_suffix, may_differ, negates
from giati.text.guessing.typos import corrections
from giati.text.languages import base_language
from giati.text.skeletons import unaccented
from giati.text.tokens import fold

_LETTERS = regex.compile(r"\p{L}[\p{L}\p{M}]*(?:'\p{L}[\p{L}\p{M}]*)*")
_LONGEST_WORD = 40
_LONGEST_PARTICLE = 3  # one letter tells such words apart, and some of them negate
_LONGEST_ACRONYM = 4
_SHORTEST_STEM = 4
_RARE = 2
_TECHNICAL = 0.04  # of rare words, the share that a corpus of commands and loans copies


class Guesser:
    """`words` and `counts` are a model's source words and how often its corpus has each.

    `target_words` show which words a translation keeps as they are. No word is taken for a
    `guarded` one just for being near it. Nothing is indexed until a guess needs it.
    """

    def __init__(
        self,
        words: Sequence[str],
        counts: Array,
        target_words: Sequence[str] = (),
        lang: str | None = None,
        guarded: Collection[str] = (),
    ) -> None:
        self._words, self._word_counts, self._target_words = words, counts, target_words
        self._lang, self._guarded = base_language(lang), frozenset(guarded)

    def guess(self, token: str, may_be_name: bool) -> list[str]:
        """The known folded tokens that stand for an unknown one, or none if it is to be copied."""
        word = fold(token)
        if len(word) > _LONGEST_WORD or not _LETTERS.fullmatch(word):
            return []
        for tokens in expansions(word):
            if all(each in self._counts for each in tokens):
                return tokens
        in_capitals = token.isupper() and len(token) > _LONGEST_ACRONYM
        if may_be_name and not in_capitals:
            return []
        if "'" in word:
            return self._undo_elision(token)
        has_capital = token != token.lower()
        if has_capital and not (in_capitals or token.istitle()):
            return []
        is_negation = negates(word, self._lang)
        for tokens in self._candidates(word, has_capital, in_capitals):
            if any(negates(each, self._lang) for each in tokens) == is_negation:
                return tokens
        return []

    def rivals(self, token: str, guess: str) -> dict[str, float]:
        """Other known words that a token may be, and how much more each costs than its guess."""
        if len(token) <= _LONGEST_PARTICLE or token in self._kept or not self._takes_nearest:
            return {}
        costs = nearest(token, self._lexicon) if token.islower() else {}
        if (own := costs.pop(guess, None)) is None or negates(guess, self._lang):
            return {}
        safe = (w for w in costs if w not in self._guarded and not negates(w, self._lang))
        return {word: max(costs[word] - own, 0) for word in safe}

    def contract(self, first: str, second: str) -> str | None:
        """The known contraction of two tokens, such as `don't` for `do not`."""
        short = SHORT_FORMS.get((fold(first), fold(second)))
        return short if short in self._counts else None

    def _undo_elision(self, token: str) -> list[str]:
        if not (parts := undo_elision(fold(token), self._counts)):
            return []
        head, rest = parts
        if not token[1:].islower():  # `D'Angelo` is a name, and so is the rest of `l'Italie`
            return [head, rest] if token[0].islower() and rest in self._counts else []
        tokens = [rest] if rest in self._counts else self.guess(rest, False)
        return tokens and [head, *tokens]

    def _candidates(self, word: str, has_capital: bool, in_capitals: bool) -> Iterator[list[str]]:
        lexicon, bare = self._lexicon, unaccented(word)
        if bare in lexicon.spellings and not (has_capital and bare != word):
            yield [self._spelling(bare, word)]
        if in_capitals or len(word) <= _LONGEST_PARTICLE or word in self._kept:
            return
        if self._takes_nearest and not has_capital:
            found = run_together(word, lexicon) + [[known] for known in nearest(word, lexicon)]
            yield from filter(self._guarded.isdisjoint, found)
            return
        caution = self._is_technical + 2 * has_capital
        for known in self._relatives(bare, caution):
            if not may_differ(bare, known):
                yield [self._spelling(known, word)]
        if has_capital or has_negative_suffix(bare):
            return
        for base in forms.without_light_prefix(bare):
            if base in lexicon.spellings:
                yield [self._spelling(base, word)]
        for parts in forms.compound_parts(bare, lexicon):
            if self._kept.isdisjoint(parts):
                yield [self._spelling(part, part) for part in parts]

    def _relatives(self, bare: str, caution: int) -> Iterator[str]:
        yield from corrections(bare, self._lexicon, caution)
        yield from forms.with_other_ending(bare, self._lexicon, _SHORTEST_STEM + caution)

    def _spelling(self, bare: str, typed: str) -> str:
        """Of the words with these letters and the most of the typed accents, the commonest."""
        return max(
            self._lexicon.spellings[bare],
            key=lambda word: (len(set(word) & set(typed) - set(bare)), self._counts[word]),
        )

    @cached_property
    def _counts(self) -> dict[str, int]:
        counts = self._word_counts.tolist()
        return {fold(w): count for w, count in zip(self._words, counts, strict=False) if count}

    @cached_property
    def _lexicon(self) -> Lexicon:
        """Names are left out: a word that is nearly one is another name."""
        counts = self._counts
        return Lexicon({w: counts[w] for w in self._words if w in counts and _is_ordinary(w)})

    @cached_property
    def _kept(self) -> set[str]:
        return set(self._target_words)

    @property
    def _takes_nearest(self) -> bool:
        return self._lexicon.has_prefixes and not self._is_technical

    @cached_property
    def _is_technical(self) -> bool:
        rare = [word for word, count in self._lexicon.counts.items() if count <= _RARE]
        return len(self._kept.intersection(rare)) > _TECHNICAL * len(rare)


def _is_ordinary(word: str) -> bool:
    return word.isalpha() or ("'" not in word and _LETTERS.fullmatch(word) is not None)
