"""The words that say what a number beside them is, whatever the corpus."""

from typing import NamedTuple

CLOCK, PERHAPS_CLOCK, NO_CLOCK = 3.5, 1.0, -5.0  # log-odds


class Cues(NamedTuple):
    """`before` and `after` are of one word or two. `units` follow a count.

    A cue may have `fillers` between it and its number. `no_minus` turns the word for a minus into
    something else: `al menos tres`.
    """

    before: dict[str, float]
    after: dict[str, float]
    units: frozenset[str] = frozenset()
    fillers: frozenset[str] = frozenset()
    no_minus: frozenset[str] = frozenset()


def _each(log_odds: float, phrases: str) -> dict[str, float]:
    return {phrase.replace("_", " "): log_odds for phrase in phrases.split()}


def _words(words: str) -> frozenset[str]:
    return frozenset(words.split())


NO_CUES = Cues({}, {})
CUES = {
    "en": Cues(
        _each(CLOCK, "at it it's time")
        | _each(PERHAPS_CLOCK, "by for from to until till before after since between and the")
        | _each(NO_CLOCK, "room rooms flight number code extension page year in line gate pin"),
        _each(CLOCK, "am pm a_m p_m a.m. p.m. sharp")
        | _each(PERHAPS_CLOCK, "today tomorrow tonight in_the"),
        _words(
            "seconds minute minutes hour hours day days night nights weeks months years people"
            " guests times percent degrees dollar dollars euro euros pounds miles metres meters"
        ),
        _words("is was about around exactly nearly almost now already"),
        _words("or"),
    ),
    "es": Cues(
        _each(CLOCK, "las a_la es_la para_la hasta_la desde_la")
        | _each(NO_CLOCK, "habitación vuelo número código extensión página año entre línea"),
        _each(CLOCK, "am pm a_m p_m") | _each(PERHAPS_CLOCK, "de_la hoy mañana"),
        _words(
            "segundos minuto minutos día días noches semanas meses años personas veces grados"
            " euro euros dólares kilómetros metros"
        ),
        _words("es era"),
        _words("al lo o cuando a mucho poco nada"),
    ),
    "eu": Cues(
        _each(CLOCK, "goizeko eguerdiko arratsaldeko gaueko goizaldeko ordu")
        | _each(PERHAPS_CLOCK, "gaur bihar gaurko biharko"),
        # A declined numeral is followed by its ending.
        _each(CLOCK, "etan etarako etatik etako ak am pm")
        | _each(2.5, "ean an n erako rako")
        | _each(NO_CLOCK, "gela gelan zenbakia urtean artean"),
        _words(
            "segundo minutu minutuz minututan minutuan orduz egun egunez gau aste urte lagun"
            " pertsona aldiz gradu euro dolar kilometro metro"
        ),
    ),
}
