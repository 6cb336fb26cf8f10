"""Reads the bilingual rules in lexicon/ and grammar/; docs/recipes.md gives their notation."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from corpora.weather.chance import Urn

SLOT = re.compile(r"\{(?P<name>\w+\??)(?::(?P<features>[\w.]+))?\}")
_NUMBERS = re.compile(r"(\d+)\.\.(\d+)(?: by (\d+))?")


@dataclass(frozen=True)
class Rule:
    """One meaning, as a template in each language over the same slots."""

    es: str
    eu: str
    slots: tuple[str, ...] = ()


Grammar = dict[str, Urn[Rule]]


def load_grammar() -> Grammar:
    """Read the rules of every symbol."""
    paths = sorted(Path(__file__).parent.glob("*/*.txt"))
    return parse_grammar("\n".join(path.read_text(encoding="utf-8") for path in paths))


def parse_grammar(text: str) -> Grammar:
    """Parse `[symbol]` sections, in which an indented line continues the one before it."""
    text = re.sub(r"\n +", " ", re.sub(r"(?m)^#.*", "", text))
    grammar: Grammar = {}
    for symbol, body in re.findall(r"(?m)^\[(\w+)\]$([^\[]*)", text):
        if symbol in grammar:
            raise ValueError(f"[{symbol}] is defined twice")
        rules, weights = zip(*_weighted_rules(body), strict=True)
        grammar[symbol] = Urn(rules, weights)
    return grammar


def _weighted_rules(body: str) -> Iterator[tuple[Rule, float]]:
    """Weigh lines by Zipf's law, falling off faster in long lists so that some words are rare."""
    for rank, line in enumerate(filter(None, body.splitlines()), start=1):
        rules = _parse_line(line)
        for rule in rules:
            yield rule, 1 / ((rank + rank**3 / 300) * len(rules))


def _parse_line(line: str) -> list[Rule]:
    if numbers := _NUMBERS.fullmatch(line):
        first, last, step = map(int, numbers.groups(default="1"))
        return [Rule(f"{n}<>", f"{n}<>") for n in range(first, last + 1, step)]
    es, eu = line.split(" = ")
    if _slots(es) != _slots(eu):
        raise ValueError(f"the two languages have different slots: {line}")
    return [Rule(es, eu, _slots(es))]


def _slots(template: str) -> tuple[str, ...]:
    return tuple(sorted({slot["name"] for slot in SLOT.finditer(template)}))
