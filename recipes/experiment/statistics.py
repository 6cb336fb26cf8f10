"""The size of a corpus, and how well its training text foretells each test set."""

import math
from collections import Counter
from collections.abc import Sequence

from giati.base.ragged import Ragged
from giati.model.ngram.automaton import score_sentences
from giati.model.ngram.estimation import estimate
from giati.text.tokens import fold, tokenise
from giati.text.vocabulary import NAME

_ORDER = 3


def text_statistics(lines: Sequence[str], training: Sequence[str]) -> dict[str, str]:
    """Words are case-folded tokens, marks included. All unseen words count as one."""
    sentences, seen = _tokens(lines), _tokens(training)
    counts = Counter(word for sentence in sentences for word in sentence)
    vocabulary = dict.fromkeys(word for sentence in seen for word in sentence)
    symbols = {word: symbol for symbol, word in enumerate(vocabulary, NAME + 1)}
    known, text = (
        Ragged.of([[symbols.get(word, NAME) for word in sentence] for sentence in each])
        for each in (seen, sentences)
    )
    score = score_sentences(estimate(known, len(symbols) + NAME + 1, _ORDER), 0, text).sum()
    return {
        "sentences": f"{len(lines):,}",
        "different": f"{len(set(lines)):,}",
        "running words": f"{counts.total():,}",
        "vocabulary": f"{len(counts):,}",
        "singletons": f"{sum(count == 1 for count in counts.values()):,}",
        "mean length": f"{counts.total() / len(lines):.1f}",
        "% unseen": f"{100 * (text.values == NAME).mean():.1f}",
        "trigram perplexity": f"{math.exp(-score / (counts.total() + len(lines))):.1f}",
    }


def _tokens(lines: Sequence[str]) -> list[list[str]]:
    return [tokenise(fold(line)) for line in lines]
