"""Whether an approved answer keeps the numbers and times of an utterance."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from giati.text.spoken.cardinals import MAX_DIGITS, Cardinals, cardinals_of
from giati.text.tokens import fold

_LONGEST_NUMERAL = 12  # words
_DAYS = range(1, 32)
_TOKEN = re.compile(r"(?<!\w)-\d+|\d+|[^\W\d_]+|[,.;?!]")
# The word for one is also an article or a pronoun, and then it counts nothing.
_ARTICLES = {"un", "una", "une", "unha", "um", "uma", "ein", "eine", "een", "en", "ett", "bat", "a"}
_BEFORE_PRONOUN = {
    "the",
    "this",
    "what",
    "that",
    "which",
    "no",
    "any",
    "each",
    "another",
    "new",
    "cada",
}
_CLOCK_UNIT = re.compile(r"h?ora|heure|uhr|stunde|uur|minut[oe]?|hour|ordu|minutu")
_BASQUE_ENDING = re.compile(r"r?e?(ta(n|ra|rako|tik|ko)|a[nk]|ko|ra|rako|tik|garren\w*)$")
_REWRITES = {
    r"(?<=\d):00(?!\d)": "",
    r"(?<=[\d ])p\.? ?m\b": " pm",
    r"\b(noon|midday|mediod[ií]a|midi|mittag|eguerdi\w*)\b": "12",
    r"\b(midnight|medianoche|minuit|mitternacht|gauerdi\w*)\b": "0",
    r"\bhalf past (\w+)": r"\1, 30",
    r"\bquarter (?:past|after) (\w+)": r"\1, 15",
    r"\bquarter (?:to|of) (\w+)": r"\1, -15",
    r"\b(half an hour|media hora|y media|et demie?|e mezz[ao]|e meia|eta erdi\w*)\b": ", 30",
    r"\b(y cuarto|et quart|eta laurden\w*)\b": ", 15",
    r"\b(menos cuarto|moins le quart|laurden gutxi\w*)\b": ", -15",
    r"\ba la una\b|\ball'una\b": "1",
}


def keeps_numbers(
    text: str, answer: str, langs: Sequence[str], answer_langs: Sequence[str]
) -> bool:
    """Whether the answer has all of the text's numbers, in their order."""
    if not (said := list(numbers_in(text, langs, is_answer=False))):
        return True
    kept = numbers_in(answer, answer_langs, is_answer=True)
    # `in` uses the iterator up as far as it looks, and so checks the order.
    return all(number in kept for number in said)


def numbers_in(text: str, langs: Sequence[str], is_answer: bool) -> Iterator[int]:
    """In digits or in the words of `langs`. In an answer, an article may render a number."""
    text = fold(text).replace("−", "-")
    for pattern, replacement in _REWRITES.items():
        text = re.sub(pattern, replacement, text)
    words, start = _TOKEN.findall(text), 0
    languages = list(filter(None, map(cardinals_of, langs)))
    while start < len(words):
        size, number = _number_at(words[start : start + _LONGEST_NUMERAL], languages)
        if number is not None and (is_answer or size > 1 or not _is_article(words, start)):
            yield number + 12 * ("pm" in words[start + size : start + size + 2] and number < 12)
        start += size


def _number_at(words: list[str], languages: list[Cardinals]) -> tuple[int, int | None]:
    """How many of the first words say a number, and which."""
    if words[0][-1].isdecimal():
        return 1, int(words[0][-3 * MAX_DIGITS :])
    found = [each for language in languages for each in _numerals(words, language)]
    return max(found, default=(1, None))


def _numerals(words: list[str], language: Cardinals) -> Iterator[tuple[int, int]]:
    if ordinal := _ordinals(language.lang).get(words[0]):
        yield 1, ordinal
    letters = ""
    for size, word in enumerate(words, 1):
        stems = [word]
        if language.lang == "eu":
            bare = _BASQUE_ENDING.sub("", word)
            stems += [bare, bare + "r"]
        if not (stem := next(filter(language.is_part, filter(None, stems)), None)):
            return
        letters += stem
        yield from ((size, value) for value in language.values(letters))


def _is_article(words: list[str], at: int) -> bool:
    around = [*words[max(at - 1, 0) : at], *words[at + 1 : at + 2]]
    if words[at] in ("one", "uno", "second"):
        return at > 0 and words[at - 1] in (_BEFORE_PRONOUN if words[at] != "second" else ("a",))
    is_one = words[at] in _ARTICLES or _BASQUE_ENDING.sub("", words[at]) == "bat"
    return is_one and not any(map(_CLOCK_UNIT.fullmatch, around))


@cache
def _ordinals(lang: str) -> dict[str, int]:
    """Those of one word that a date may have."""
    from unicode_rbnf import RbnfEngine

    if lang not in RbnfEngine.get_supported_languages():
        return {}
    engine = RbnfEngine.for_language(lang)
    rules = [x for x in engine.rulesets if re.fullmatch(r"spellout-ordinal(-\w+ine)?", x)]
    return {
        word: day
        for day in (_DAYS if rules else ())
        for word in engine.format_number(day, ruleset_names=rules).text_by_ruleset.values()
    }
