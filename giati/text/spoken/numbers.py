"""Between the digits of written text and the words that a recogniser gives."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache

from giati.text.spoken.amounts import say_amount
from giati.text.spoken.cardinals import Cardinals, cardinals_of
from giati.text.spoken.spelling import decimal_mark, digit_names, points

Words = tuple[str, ...]

MAX_WORDS = 20


class Numbers:
    """The numbers of a language. `known` are a corpus's, which are read in all their spellings."""

    def __init__(self, lang: str | None, known: Sequence[str] = ()) -> None:
        self.lang = lang
        self.known = known

    def spell(self, number: str) -> list[Words]:
        """The usual ways to say a number or an amount, commonest first. Other tokens have none."""
        if not (language := cardinals_of(self.lang)):
            return []
        return [tuple(said.split()) for said in dict.fromkeys(say_amount(language, number))]

    def readings(self, words: Sequence[str]) -> Iterator[tuple[int, int, str]]:
        """Each `(start, end, token)` such that `words[start:end]` says the token, by start."""
        if not (language := cardinals_of(self.lang)):
            return
        numeric = [is_numeric(language, word) for word in words]
        if not any(numeric):
            return
        for start in range(len(words)):
            in_run = True
            for end in range(start + 1, min(len(words), start + MAX_WORDS) + 1):
                span = tuple(words[start:end])
                in_run = in_run and numeric[end - 1]
                known = self._known.get(span)
                if known is None and not in_run:
                    break
                tokens = [*(known or ()), *(_tokens(language, span) if in_run else ())]
                yield from ((start, end, token) for token in dict.fromkeys(tokens))

    @cached_property
    def _known(self) -> dict[Words, list[str]]:
        """The known tokens by spelling. The beginning of a spelling is a key too."""
        index: dict[Words, list[str]] = {}
        for token in dict.fromkeys(self.known):
            for said in self.spell(token):
                for end in range(1, min(len(said), MAX_WORDS)):
                    index.setdefault(said[:end], [])
                index.setdefault(said, []).append(token)
        return index


@lru_cache(1 << 16)
def is_numeric(language: Cardinals, word: str) -> bool:
    return (
        word in _digits(language)
        or word in points(language)
        or language.is_part(word.replace("-", ""))
    )


@lru_cache
def _digits(language: Cardinals) -> dict[str, str]:
    return {name: str(digit) for digit in range(10) for name in digit_names(language, digit)}


@lru_cache(1 << 14)
def counts_of(language: Cardinals, words: Words) -> list[str]:
    """What the words say as a whole number or a decimal."""
    for at, word in enumerate(words):
        if word in points(language):
            wholes, fractions = _counts(language, words[:at]), _fractions(language, words[at + 1 :])
            return [x + decimal_mark(language) + y for x in wholes for y in fractions]
    return _counts(language, words)


def _tokens(language: Cardinals, words: Words) -> list[str]:
    # A lone `oh` is no number.
    return counts_of(language, words) + (_run(language, words) if len(words) > 1 else [])


def _counts(language: Cardinals, words: Words) -> list[str]:
    return [str(value) for value in language.values("".join(words).replace("-", ""))]


def _run(language: Cardinals, words: Words) -> list[str]:
    digits = [_digits(language).get(word, "") for word in words]
    return ["".join(digits)] if digits and all(digits) else []


def _fractions(language: Cardinals, words: Words) -> list[str]:
    """Decimals are said one by one, or as a count after any zeros."""
    if words and _digits(language).get(words[0]) == "0":
        return ["0" + rest for rest in (_fractions(language, words[1:]) if words[1:] else [""])]
    return _run(language, words) or _counts(language, words)
