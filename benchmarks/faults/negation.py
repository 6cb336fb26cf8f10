"""Polarity, by word lists.

A negator, such as `not`, makes a sentence negated. A lexical negative, such as `invalid`, may
translate a negator or be translated by one, but need not. An idiom only looks negated.
`or not` and its like are listed as both, since `o no` also begins a negated clause.
"""

import re
from typing import NamedTuple

from benchmarks.faults.placeholders import without_placeholders


class _Words(NamedTuple):
    """Patterns of whole words, parted by spaces. `_` stands for a space within one."""

    negators: str
    lexical: str
    idioms: str


_WORDS = {
    "en": _Words(
        negators=r"no not \w+n['’]t cannot never none nothing nobody nowhere neither nor without",
        lexical=r"""un(?!der|it|i[cfoqvx]|til)\w{3,} non\w* \w+less dis(abl|allow|connect)\w*
            in(valid|correct|complete|compatib|consisten|activ|sufficien|accessib|appropriate)\w*
            in(visib|sensitiv|secur|finit|definit|dependent)\w* im(possib|proper|mutab)\w* illegal
            fail\w* missing lack\w* bad\w* wrong malformed ignor\w+ omit\w* skip\w* refus\w+
            prevent\w* avoid\w* except otherwise regardless instead out_of off false empty
            mismatch\w* prohibit\w* forbid\w* ineffective or_not""",
        idioms=r"not_only not_at_all or_not no_matter",
    ),
    "es": _Words(
        negators=r"no ni nunca jamás nada nadie ning[uú]n[oa]?s? tampoco sin",
        lexical=r"""in(v[aá]lid|correct|complet|compatib|consisten|activ|suficien|accesib)\w*
            in(visib|sensib|segur|finit|definid|dependiente|esperad|existen|adecuad|apropiad)\w*
            in(habilit|necesari|usual|alcanzab|utiliz|determinad|coheren|útil)\w* il(egal|egib)\w*
            im(posib|pid|ped)\w* ilimitad\w+ des(conoc|activ|habilit|conect|marc|selecc)\w*
            fall[oóa]\w* falta\w* carece\w* ausen\w+ error erróne\w+ mal\w? ignor\w+ omit\w+ evit\w+
            excepto salvo a_menos_que lo_contrario caso_contrario fals[oa] vací[oa]s?
            proh[ií]b\w+ o_no""",
        idioms=r"sin_embargo no_obstante no_s[oó]lo no_solamente de_nada no_hay_de_qué o_no",
    ),
    "eu": _Words(
        negators=r"ez ezin ezean gabe gabeko\w* ezta",
        lexical=r"""\w*gabe\w* \w*ezin\w* ezezagun\w* ezegoki\w* ezeztat\w* eza ezik ezer\w* inor\w*
            inoiz inola\w* inon\w* des(gait|aktibat|konekt|marka|hauta|egoki)\w* bateraez\w*
            huts\w* falta\w* oker\w* gaizki errore\w* saihe[st]\w* eragotz\w* salbu
            bestela faltsu\w* debeka\w* ala_ez edo_ez""",
        idioms=r"ez_ezik ala_ez edo_ez ez_horregatik",
    ),
}
_SENTENCE_END = re.compile(r"(?<=[.?!])\s+(?=[¿¡A-ZÁÉÍÓÚÑ])")


def is_negated(text: str, language: str) -> bool:
    words = _WORDS[language]
    return bool(_pattern(words.negators).search(_pattern(words.idioms).sub("", _words(text))))


def flips_polarity(source: str, translation: str, source_lang: str, target_lang: str) -> bool:
    """Whether a negation is lost or added: in any sentence, if both lines have as many."""
    sources, translations = _SENTENCE_END.split(source), _SENTENCE_END.split(translation)
    if len(sources) != len(translations):
        sources, translations = [source], [translation]
    return any(
        (is_negated(a, source_lang) and _is_plain(b, target_lang))
        or (is_negated(b, target_lang) and _is_plain(a, source_lang))
        for a, b in zip(sources, translations, strict=True)
    )


def _is_plain(text: str, language: str) -> bool:
    has_lexical = _pattern(_WORDS[language].lexical).search(_words(text))
    return not has_lexical and not is_negated(text, language)


def _words(text: str) -> str:
    """Lower-cased, and without the `_` that marks a menu's access key."""
    return without_placeholders(text).lower().replace("_", "")


def _pattern(words: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(words.split()).replace('_', ' ')})\b")
