"""The words for whole numbers in one language, and the whole numbers that words name."""

import re
from collections.abc import Iterator
from functools import cache, cached_property, lru_cache

from giati.text.spoken import basque_numbers

MAX_DIGITS = 12
_RULES = re.compile(r"spellout-(numbering(-verbose)?|cardinal(-masculine|-feminine|-neuter)?)")
_BETWEEN_WORDS = re.compile(r"[\s,\u200b-]+")
_SCALES = (100, 1000, 1_000_000)


@cache
def cardinals_of(lang: str | None) -> "Cardinals | None":
    """`None` for a language that we cannot spell. The region of `es-MX` is ignored."""
    code = re.split("[-_]", (lang or "").strip().lower())[0]
    if code not in ("", "eu"):
        from unicode_rbnf import RbnfEngine

        code = code if code in RbnfEngine.get_supported_languages() else ""
    return Cardinals(code) if code else None


class Cardinals:
    """Spellings are bare lower-case words with a space between them."""

    def __init__(self, lang: str) -> None:
        self.lang = lang
        self.spell = lru_cache(1 << 14)(self._spell)
        self.values = lru_cache(1 << 14)(self._values)
        if lang != "eu":
            from unicode_rbnf import RbnfEngine

            self._engine = RbnfEngine.for_language(lang)
            self._rules = list(filter(_RULES.fullmatch, self._engine.rulesets))

    def year(self, number: int) -> list[str]:
        return [] if self.lang == "eu" else self._by_rules(number, ["spellout-numbering-year"])

    @cached_property
    def point(self) -> list[str]:
        """What is said between the whole part and the decimals."""
        if self.lang == "eu":
            return ["koma"]
        said = self._by_rules("3.5", self._rules)
        return [words[1] for each in said if len(words := each.split()) == 3][:1]

    def is_part(self, word: str) -> bool:
        """Whether a word may be a numeral or a piece of one."""
        return word in self._words or bool(self._sums(word))

    def _spell(self, number: int) -> tuple[str, ...]:
        if self.lang == "eu":
            return (basque_numbers.numeral(number),)
        said = self._by_rules(number, self._rules)
        if self.lang == "en":
            said += ["a" + each[3:] for each in said if each.startswith("one ")]
        if self.lang == "es":  # `veintiuno mil` is frowned on, but said
            said += [re.sub(r"[uú]n(?= mil\b)", "uno", each) for each in said]
        return tuple(dict.fromkeys(said))

    def _by_rules(self, number: int | str, rules: list[str]) -> list[str]:
        from unicode_rbnf.engine import RbnfError

        try:
            texts = self._engine.format_number(number, ruleset_names=rules).text_by_ruleset
        except (RbnfError, ValueError):
            return []
        return [_BETWEEN_WORDS.sub(" ", text.lower()).strip() for text in texts.values()]

    def _values(self, letters: str) -> list[int]:
        """The numbers that are spelled so, spaces aside: recognisers split compounds at will.

        Adding up the pieces only proposes a number. Spelling it decides, so we need no grammar.
        """
        sums = sorted(each for each in self._sums(letters) if each < 10**MAX_DIGITS)
        return [number for number in sums if letters in self._unspaced(number)]

    def _sums(self, letters: str) -> set[int]:
        """What each way to cut `letters` into pieces adds up to."""
        reached = {0: {(0, 0)}}
        for start in range(len(letters)):
            for end in range(start + 1, len(letters) + 1) if start in reached else ():
                for value in self._pieces.get(letters[start:end], ()):
                    sums = (_add(*before, value) for before in reached[start])
                    reached.setdefault(end, set()).update(sums)
        return {closed + group for closed, group in reached.get(len(letters), ())}

    def _unspaced(self, number: int) -> list[str]:
        return [said.replace(" ", "") for said in self.spell(number)]

    @cached_property
    def _words(self) -> set[str]:
        samples = (*range(102), *(count * scale + 1 for count in (1, 2) for scale in _SCALES))
        return {word for number in samples for said in self.spell(number) for word in said.split()}

    @cached_property
    def _pieces(self) -> dict[str, set[int]]:
        pieces: dict[str, set[int]] = {}
        for letters, value in self._valued_pieces():
            pieces.setdefault(letters, set()).add(value)
        # What is left, such as `and`, only joins.
        return {word: {0} for word in self._words} | pieces

    def _valued_pieces(self) -> Iterator[tuple[str, int]]:
        for number in range(100):
            yield from ((letters, number) for letters in self._unspaced(number))
        for scale in _SCALES:
            for count in range(1, 10):
                counts, ones = self._unspaced(count), self._unspaced(1)
                # Spanish `cien` is `ciento` before more.
                longer = self._unspaced(count * scale + 1)
                stems = [x.removesuffix(one) for x in longer for one in ones if x.endswith(one)]
                for letters in self._unspaced(count * scale) + stems:
                    bare = [letters.removeprefix(x) for x in counts if letters.startswith(x)]
                    yield from ((x, scale) for x in bare) if bare else [(letters, count * scale)]


def _add(closed: int, group: int, value: int) -> tuple[int, int]:
    """Take in one more piece, after whole thousands and an open group below a thousand."""
    if value == 1_000_000:
        return (closed + group or 1) * value, 0
    if value == 1000:
        return closed + (group or 1) * value, 0
    return closed, (group or 1) * value if value == 100 else group + value
