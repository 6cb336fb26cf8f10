import json
import math
import random
import subprocess
import sys

import numpy as np
import pytest
import pywrapfst

from giati.model.openfst import symbol_table
from giati.recognition.acoustics.model import Acoustics
from giati.recognition.acoustics.phones import Phones
from giati.recognition.graph.hclg import compile_hclg
from giati.recognition.pronunciation.lexicon import pronounce
from giati.recognition.vosk.folder import VoskFolder

SILENCE, WIDTH, BACK_OFF = 1, 5, 1
PHONES = Phones(np.arange(WIDTH * WIDTH).reshape(WIDTH, WIDTH), {}, SILENCE, {}, {})
LISTEN = """
import sys, wave, vosk
audio = wave.open(sys.argv[2])
recogniser = vosk.KaldiRecognizer(vosk.Model(sys.argv[1]), audio.getframerate())
recogniser.SetMaxAlternatives(3)
recogniser.SetWords(True)
ended = recogniser.AcceptWaveform(audio.readframes(audio.getnframes()))
print(recogniser.Result() if ended else recogniser.FinalResult())
"""


def acceptor(arcs, finals):
    machine = pywrapfst.VectorFst()
    machine.add_states(max(finals) + 1)
    machine.set_start(0)
    for state, label, cost, following in arcs:
        machine.add_arc(state, pywrapfst.Arc(label, label, cost, following))
    for state, cost in finals.items():
        machine.set_final(state, cost)
    return machine


def readings(arcs, finals, lexicon, spoken, state=0):
    """By brute force, every sequence of labels that sounds like `spoken`, with its cost."""
    if not spoken and state in finals:
        yield (), finals[state]
    if spoken[:1] == (SILENCE,):
        yield from readings(arcs, finals, lexicon, spoken[1:], state)
    for source, label, cost, following in arcs:
        for way in lexicon[label] if source == state else ():
            if spoken[: len(way)] == way:
                for rest, more in readings(arcs, finals, lexicon, spoken[len(way) :], following):
                    yield (
                        ((label, *rest), cost + more + math.log(2)) if way else (rest, cost + more)
                    )


def paths(machine, state):
    if math.isfinite(final := float(machine.final(state))):
        yield (), final
    for arc in machine.arcs(state):
        for labels, cost in paths(machine, arc.nextstate):
            yield (arc.olabel, *labels) if arc.olabel else labels, cost + float(arc.weight)


def cheapest(scored):
    return dict(sorted(scored, key=lambda pair: -pair[1]))


@pytest.mark.parametrize("seed", range(40))
def test_the_graph_reads_sounds_as_brute_force_does(seed):
    chance = random.Random(seed)

    def way():
        return tuple(chance.choices(range(2, WIDTH), k=chance.randint(1, 4)))

    lexicon = [[], [()], *([way() for _ in range(chance.randint(1, 2))] for _ in range(10)), []]
    arcs = [(state, BACK_OFF, chance.uniform(-1, 1), state + 1) for state in range(3)]
    for state in range(4):
        labels = chance.sample(range(2, len(lexicon)), 11 if state == 3 else 3)
        arcs += [(state, label, chance.uniform(0, 5), chance.randrange(4)) for label in labels]
    finals = {1: 0.5, 3: 2.0}
    graph = compile_hclg(PHONES, acceptor(arcs, finals), lexicon)
    assert graph.verify()

    spoken = (SILENCE,) * chance.randint(0, 1)
    for variants in chance.choices(lexicon[2:-1], k=chance.randint(0, 3)):
        spoken += chance.choice(variants) + (SILENCE,) * chance.randint(0, 1)
    frames = []
    for unit in PHONES.hmms[(0, *spoken)[:-1], spoken].tolist() if spoken else ():
        frames += [2 * unit + 2] + [2 * unit + 1] * chance.randint(0, 2)
    sound = acceptor([(i, frame, 0, i + 1) for i, frame in enumerate(frames)], {len(frames): 0})
    heard = pywrapfst.compose(sound, graph.arcsort())
    expected = cheapest(readings(arcs, finals, lexicon, spoken))
    assert expected
    assert cheapest(paths(heard, heard.start())) == pytest.approx(expected, abs=1e-3)


def test_vosk_hears_homophones_and_new_words_with_their_times(vosk_model, speak, tmp_path):
    acoustics, words = Acoustics(vosk_model), ["good", "night", "night", "morning", "zorblax"]
    said = pronounce(words, acoustics, "en")
    grammar = acceptor([(0, label, label / 4, 0) for label in range(1, 6)], {0: 0})
    graph = compile_hclg(acoustics.phones, grammar, [[], *(said[word] for word in words)])
    graph.set_output_symbols(symbol_table(["", "buenas", "noches", "noche", "días", "Zorblax"]))
    (tmp_path / "graph").mkdir()
    graph.write(str(tmp_path / "graph/HCLG.fst"))
    with VoskFolder(vosk_model).view() as view:
        for name in "am", "conf", "ivector", "graph/phones":
            (tmp_path / name).symlink_to(view / name)
        command = [sys.executable, "-c", LISTEN, tmp_path, speak("good night zorblax")]
        output = subprocess.run(command, capture_output=True, check=True).stdout
    best, second, *_ = json.loads(output)["alternatives"]
    assert (best["text"], second["text"]) == ("buenas noches Zorblax", "buenas noche Zorblax")
    times = [time for word in best["result"] for time in (word["start"], word["end"])]
    assert times == sorted(times)
    assert 0.3 < times[0] < 0.7
