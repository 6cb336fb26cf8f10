"""Whether numbers that were heard rightly are written rightly."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

import giati
from benchmarks.harness import Bench, Task, table
from benchmarks.number_frames import FRAMES
from benchmarks.number_oracle import count, draw, times
from benchmarks.speech_data import CACHE, JOHN
from benchmarks.speech_sets import ENGLISH_MODEL
from corpora.speech import record
from giati.recognition.spoken_forms import SpokenForms
from giati.speech.restoration import Restorer
from giati.text.protected import is_quantity
from giati.text.spoken.numbers import Numbers

_TRAINING, _TEST, _RECORDED = 300, 600, 40
_NUMBER = re.compile(r"[−€]?\d+(?:(?:[.,:]| (?=\d{3}\b))\d+)*(?: €|[a-z]+)?")
_MIXED = Task("fmtod-es-eu", "es", "eu")


class Sentence(NamedTuple):
    written: str
    said: str


def spoken_numbers(bench: Bench) -> str:
    rows: list[list[object]] = []
    for lang, (seen, unseen) in FRAMES.items():
        corpus = generate(seen, lang, _TRAINING, Random(0))
        settings = giati.Settings(source_lang=lang, tune=False)
        model = giati.train([(each.written, each.written) for each in corpus], settings)
        known = {number for each in corpus for number in _NUMBER.findall(each.written)}
        tests = [generate(frames, lang, _TEST, Random(1), known) for frames in (seen, unseen)]
        rows.append([f"{lang}, the corpus's frames", _TEST, *_shares(model, tests[0], False)])
        rows.append([f"{lang}, other frames", _TEST, *_shares(model, tests[1], True)])
        if lang == "en":
            heard = _rightly_heard(model, [x for test in tests for x in test[: _RECORDED // 2]])
            name = f"en, heard rightly of {_RECORDED} recordings"
            rows.append([name, len(heard), *_shares(model, heard, True)])
    settings = giati.Settings(source_lang="es", tune=False)
    model = giati.train(bench.pairs(_MIXED, "train"), settings)
    real = [each for line, _ in bench.pairs(_MIXED, "test") if (each := read_aloud(line))]
    rows.append(["es, fmtod's test sentences", len(real), *_shares(model, real, True)])
    return table(["sentences", "how many", "% right", "% right, as from format 1"], rows)


def generate(
    frames: str, lang: str, size: int, random: Random, known: Collection[str] = ()
) -> list[Sentence]:
    """No number is `known`, but for whole hours, which are too few."""
    sentences: list[Sentence] = []
    while len(sentences) < size:
        before, kind, after = re.split("[{}]", random.choice(frames.split("|")).strip())
        written, said = draw(kind, lang, random)
        while written in known and kind != "hour":
            written, said = draw(kind, lang, random)
        sentences.append(Sentence(before + written + after, _bare(before + said + after)))
    return sentences


def read_aloud(line: str) -> Sentence | None:
    """A Spanish line, if it has numbers and all are counts or times."""

    def say(number: re.Match[str]) -> str:
        whole, minute = int(number[1]), int(number[2] or 0)
        return f" {times(whole, minute, 'es')[0] if number[2] else count(whole, 'es')} "

    if not re.search(r"\d", line) or re.search(r"\d[.,/-]\d", line):
        return None
    written = re.sub(r"\b0(?=\d)(?<!:0)", "", re.sub(r"(?<=\d)(?=[^\d:])", " ", line))
    return Sentence(written, _bare(re.sub(r"(\d+)(?::(\d\d))?", say, line)))


def restorer_of(model: giati.Model) -> Restorer:
    known = list(filter(is_quantity, model.source.copied))
    return Restorer(SpokenForms.of(model), Numbers(model.settings.source_lang, known))


def is_right(output: str, written: str, either_hour: bool) -> bool:
    """With `either_hour`, `5` and `5:00` count as the same."""
    if either_hour:
        output, written = (text.replace(":00", "") for text in (output, written))
    output, written = (re.sub(r"(?<=\d)(?=[ap]\.?m?\b)", " ", text) for text in (output, written))
    return _NUMBER.findall(output) == _NUMBER.findall(written)


def _shares(model: giati.Model, test: Sequence[Sentence], either_hour: bool) -> list[float]:
    old = replace(model, corpus=model.corpus._replace(numbers=model.corpus.numbers[:0]))
    shares = []
    for each, either in (model, either_hour), (old, True):
        outputs = restorer_of(each).restore([said for _, said in test])
        right = [is_right(x, y.written, either) for x, y in zip(outputs, test, strict=True)]
        shares.append(100 * sum(right) / len(right))
    return shares


def _rightly_heard(model: giati.Model, test: Sequence[Sentence]) -> list[Sentence]:
    files = record([said for _, said in test], CACHE / "numbers-en", [JOHN])
    with giati.SpeechTranslator(giati.Translator(model), ENGLISH_MODEL) as translator:
        heard = [translator.translate(file).source for file in files]
    return [each for each, words in zip(test, heard, strict=True) if words == each.said]


def _bare(text: str) -> str:
    return " ".join(re.findall(r"[\w']+", text.lower()))
