"""Words that a prefix turns into their opposites, which sound much like them."""

from collections.abc import Container, Iterable

_PREFIXES = {
    "en": ("un", "dis", "in", "im", "il", "ir", "non", "de", "mis", "en"),  # enable, disable
    "es": ("des", "in", "im", "ir", "i"),
    "fr": ("dé", "dés", "in", "im", "ir", "mal"),
    "de": ("un", "ent", "de"),
    "pt": ("des", "in", "im", "ir"),
    "it": ("dis", "in", "im", "s"),
    "ca": ("des", "in", "im"),
}
_SHORTEST_STEM = 4


def opposites_of(words: Iterable[str], known: Container[str], lang: str) -> dict[str, list[str]]:
    """The `known` words that differ from each by a prefix more, fewer or changed."""
    prefixes = ("", *_PREFIXES.get(lang, ()))
    opposites = {}
    for word in words:
        stems = {word.removeprefix(prefix) for prefix in prefixes}
        others = {x + stem for stem in stems if len(stem) >= _SHORTEST_STEM for x in prefixes}
        if found := sorted(other for other in others if other != word and other in known):
            opposites[word] = found
    return opposites
