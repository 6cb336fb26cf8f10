"""Years, codes and telephone numbers, which are said in groups: `nineteen oh five`."""

from giati.text.spoken.cardinals import Cardinals
from giati.text.spoken.spelling import digit_names

_REPEATS = {"double": 2, "triple": 3}
_ARTICLES = ("un", "una", "bat")
_LONGEST_GROUP = 5  # words


def in_hundreds(language: Cardinals, words: tuple[str, ...]) -> str | None:
    """English `fifteen hundred and six`."""
    if language.lang != "en" or "hundred" not in words:
        return None
    at = words.index("hundred")
    rest = words[at + 1 :]
    hundreds = _value(language, words[:at])
    units = _value(language, rest[rest[0] == "and" :]) if rest else 0
    if hundreds is None or units is None or not (10 < hundreds < 100 and units < 100):
        return None
    return str(100 * hundreds + units)


def in_groups(language: Cardinals, words: tuple[str, ...]) -> str | None:
    groups = _groups(language, words)
    if len(groups) < 2:
        return None
    if len(groups) == 2:
        # These are rather two things: `twelve, two nights`, `alarma bat hogei minutuz`.
        first, second = map(len, groups)
        if first > second or second > 2 or words[0] in _ARTICLES:
            return None
    return "".join(groups)


def is_repeat(language: Cardinals, word: str) -> bool:
    return language.lang == "en" and word in _REPEATS


def _groups(language: Cardinals, words: tuple[str, ...]) -> list[str]:
    """Each group is as long as it can be. There are none unless all the words are in one."""
    groups: list[str] = []
    while words:
        times = _REPEATS[words[0]] if is_repeat(language, words[0]) and words[1:] else 1
        words = words[times > 1 :]
        for end in range(1 if times > 1 else min(len(words), _LONGEST_GROUP), 0, -1):
            if (value := _value(language, words[:end])) is not None:
                break
        if value is None or value > (9 if times > 1 else 999):
            return []
        groups, words = groups + [str(value)] * times, words[end:]
    return groups


def _value(language: Cardinals, words: tuple[str, ...]) -> int | None:
    letters = "".join(words).replace("-", "")
    if letters in digit_names(language, 0):
        return 0
    return next(iter(language.values(letters)), None) if letters else None
