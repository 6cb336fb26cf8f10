"""Whether an utterance is negated as its concept's examples are.

To the classifier, `don't cancel my reservation` is nearly `cancel my reservation`. A share of
negated examples would not settle it, since `I don't need my reservation` is one of them. So the
example that is most like the utterance, negations aside, must also have its polarity.
"""

from collections.abc import Callable, Sequence

from rapidfuzz import fuzz, process

from giati.concepts.language_models import words_of
from giati.text.negation import NEGATION_LANGUAGES, Negation, is_negated, negation_of

Polarity = tuple[int, ...]  # how many negations, in each language that the text may be in

_USUAL_SHARE = 2 / 3
_RARE_SHARE = 1 / 4
_MARGIN = 20  # of 100: how much closer an example of a rare polarity must be than all others


class PolarityCheck:
    """`examples` gives a label's, as words with spaces between them.

    If they `are_sampled` from an n-gram, which joins a stray negation to any words, a concept's
    usual polarity is its only one.
    """

    def __init__(
        self, examples: Callable[[str], Sequence[str]], languages: Sequence[str], are_sampled: bool
    ) -> None:
        self._examples, self._are_sampled = examples, are_sampled
        self._languages = [lang for lang in languages if lang in NEGATION_LANGUAGES]
        self._groups: dict[str, dict[Polarity, list[str]]] = {}

    def agrees(self, text: str, label: str) -> bool:
        if label not in self._groups:
            self._groups[label] = self._by_polarity(self._examples(label))
        groups, (polarity, rest) = self._groups[label], self._analyse(words_of(text))
        if polarity not in groups or len(groups) == 1:
            return polarity in groups
        closest = {each: _likeness(rest, examples) for each, examples in groups.items()}
        share = len(groups[polarity]) / sum(map(len, groups.values()))
        margin = _MARGIN if share < _RARE_SHARE else 0
        return closest.pop(polarity) >= min(max(closest.values()) + margin, 100)

    def _by_polarity(self, examples: Sequence[str]) -> dict[Polarity, list[str]]:
        groups: dict[Polarity, list[str]] = {}
        for example in examples:
            polarity, rest = self._analyse(example.split())
            groups.setdefault(polarity, []).append(rest)
        usual = {
            x: rests for x, rests in groups.items() if len(rests) >= _USUAL_SHARE * len(examples)
        }
        return usual if self._are_sampled and usual else groups

    def _analyse(self, words: list[str]) -> tuple[Polarity, str]:
        """With the text that is left without its negations."""
        polarity, rest = [], words
        for lang in self._languages:
            negators = sum(negation_of(word, lang) == Negation.NEGATOR for word in words)
            polarity.append(max(negators, 1) if is_negated(words, lang) else 0)
            rest = [word for word in rest if not negation_of(word, lang)]
        return tuple(polarity), " ".join(rest)


def _likeness(text: str, examples: list[str]) -> float:
    found = process.extractOne(text, examples, scorer=fuzz.ratio)
    return found[1] if found else 0
