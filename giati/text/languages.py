"""Matching the languages that a user asks for with the tags in a file."""

from collections.abc import Iterable
from typing import NamedTuple

from giati.base.errors import InputError


class Direction(NamedTuple):
    """A language is `None` if the user left it to the file."""

    source: str | None
    target: str | None


def normal_tag(tag: str) -> str:
    """`es_ES.UTF-8` and `ca@valencia`, as gettext has them, become `es-es` and `ca-valencia`."""
    return tag.strip().lower().partition(".")[0].replace("_", "-").replace("@", "-")


def shortest_tag(tag: str) -> str:
    """A normal tag, with two letters for a language that has them: `spa-MX` becomes `es-mx`."""
    language, dash, variant = normal_tag(tag).partition("-")
    if len(language) == 3:
        from babel.core import get_global

        alias = get_global("language_aliases").get(language, "")
        language = alias if len(alias) == 2 else language
    return language + dash + variant


def matches(first: str | None, second: str | None) -> bool:
    """Whether one tag is the other or a variant of it: `es` and `es-ES`, but not `es-MX` too."""
    if not first or not second:
        return False
    shorter, longer = sorted((shortest_tag(first) + "-", shortest_tag(second) + "-"), key=len)
    return longer.startswith(shorter)


def settle(direction: Direction, tags: list[str], declared: str | None) -> tuple[str, str]:
    """The user's languages, completed from a file's tags and the source that it declares."""
    listed = ", ".join(tags[:20])
    for language in direction:
        if language and not any(matches(language, tag) for tag in tags):
            raise InputError(f"nothing is in {language}; the file has {listed}")
    source, target = direction
    if not source and any(matches(declared, tag) and not matches(target, tag) for tag in tags):
        source = declared
    source = source or (target and _other_language(tags, target))
    target = target or (source and _other_language(tags, source))
    if not source or not target:
        raise InputError(f"the file has {listed}; choose with `source_lang=` and `target_lang=`")
    return source, target


def _other_language(tags: list[str], taken: str) -> str | None:
    others = [tag for tag in tags if not matches(tag, taken)]
    if len(others) == 1:
        return others[0]
    languages = {tag.partition("-")[0] for tag in others} - {normal_tag(taken).partition("-")[0]}
    return languages.pop() if len(languages) == 1 else None


def closest_tag(tags: Iterable[str], language: str, other: str) -> str | None:
    """The tag that is `language`, or else its first variant that is not the other side's."""
    exact, taken = normal_tag(language), normal_tag(other)
    fitting = [tag for tag in tags if matches(tag, language) and tag != taken]
    return exact if exact in fitting else next(iter(fitting), None)


def base_language(tag: str | None) -> str | None:
    """The language alone: `en` for `EN`, `en-US` or `en_GB.UTF-8`."""
    return normal_tag(tag).partition("-")[0] if tag else None
