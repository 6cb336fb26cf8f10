"""How often speech is marked as outside the domain, rightly and wrongly."""

from collections.abc import Sequence

import soundfile

import giati
from benchmarks.harness import Bench, spread, table
from benchmarks.speech_data import SPOKEN_EUTRANS, Utterance, noisy_eutrans
from benchmarks.speech_sets import ENGLISH_MODEL, prompts

_RECORDINGS, _LONGEST_SECONDS = 40, 6


def outside_domain(bench: Bench) -> str:
    (en_pairs, english), (es_pairs, spanish) = (
        prompts(bench, "en", "es"),
        prompts(bench, "es", "en"),
    )
    hotel_pairs, hotel = bench.pairs(SPOKEN_EUTRANS, "train"), noisy_eutrans(bench, "test")
    rows = []
    for name, pairs, lang, sets in [
        ("EuTrans, English", hotel_pairs, "en", (hotel, english, spanish)),
        ("prompts, English", en_pairs, "en", (english, hotel, spanish)),
        ("prompts, Spanish, on borrowed acoustics", es_pairs, "es", (spanish, None, english)),
    ]:
        text = giati.Translator(giati.train(pairs, giati.Settings(source_lang=lang)))
        with giati.SpeechTranslator(text, ENGLISH_MODEL) as speech:
            rows.append([name, *(_marked(speech, each) if each else None for each in sets)])
    return table(["model", "its own domain", "another domain", "another language"], rows)


def _marked(speech: giati.SpeechTranslator, utterances: Sequence[Utterance]) -> str:
    short = [u for u in utterances if soundfile.info(u.audio).duration < _LONGEST_SECONDS]
    outputs = [speech.translate(each.audio) for each in spread(short, _RECORDINGS)]
    marks = [each.outside_domain for each in outputs if each.source]
    return f"{marks.count(True)} of {len(marks)}"
