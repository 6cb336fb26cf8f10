"""The plain word model on EuTrans: our decoder beside pynini, and the command's start-up."""

import sys
from functools import partial

import pynini

import giati
from benchmarks.harness import EUTRANS, GIATI, Bench, bleu, cpu_time, table, wall_time
from giati.base.ragged import Ragged
from giati.decoding.search.constraints import NO_ZONES
from giati.decoding.search.lattice import linear_lattices
from giati.decoding.search.paths import Wanted, best_paths
from giati.model.openfst import compile_transducer
from giati.text.line_reader import LineReader
from giati.text.tokens import detokenise
from giati.text.vocabulary import NUMBER

PLAIN = giati.Settings(kind="word", plain=True)


def decoder(bench: Bench) -> str:
    model = giati.train(bench.pairs(EUTRANS, "train"), PLAIN)
    sources, references = zip(*bench.pairs(EUTRANS, "test"), strict=True)
    translator = giati.Translator(model)
    translator.translate("hola")
    ours, text_time = cpu_time(lambda: [t.text for t in translator.translate_all(sources)], 3)

    # Both searches start from symbols and end at a path.
    sentences = [LineReader(model.source).read(text) for text in sources]
    lattices = linear_lattices(Ragged.of([[t.symbol for t in tokens] for tokens in sentences]))
    search = partial(
        best_paths, model.transducer, lattices, NO_ZONES, translator.beam, Wanted(1, 1)
    )
    _, search_time = cpu_time(search, 3)
    machine = pynini.Fst.from_pywrapfst(compile_transducer(model.transducer))
    inputs = [pynini.accep("".join(f"[{t.symbol}]" for t in tokens)) for tokens in sentences]
    paths, its_time = cpu_time(lambda: [pynini.shortestpath(each @ machine) for each in inputs], 3)
    theirs = []
    for tokens, path in zip(sentences, paths, strict=True):
        words = [label for label in path.paths().olabels() if label]
        places = [place for place, word in enumerate(words) if word <= NUMBER]
        spellings = [token.spelling for token in tokens if token.symbol <= NUMBER]
        copies = dict(zip(places, spellings, strict=True))
        theirs.append(
            detokenise(copies.get(at, model.target.words[w]) for at, w in enumerate(words))
        )
    return table(
        ["decoder", "BLEU", "sentences/s", "times pynini's"],
        [
            [name, bleu(outputs, references), round(len(sources) / seconds), its_time / seconds]
            for name, outputs, seconds in [
                ("pynini: compose, shortest path", theirs, its_time),
                ("giati: search", ours, search_time),
                ("giati: search, raw text in and out", ours, text_time),
            ]
        ],
    )


def startup(bench: Bench) -> str:
    model = bench.work / "startup.giati"
    giati.train(bench.pairs(EUTRANS, "train")).save(model)
    return table(
        ["command", "seconds"],
        [
            ['`python -c "import numba"`', wall_time([sys.executable, "-c", "import numba"])],
            ["`giati --help`", wall_time([*GIATI, "--help"])],
            ["`giati translate`, one line", wall_time([*GIATI, "translate", model], "hola\n")],
        ],
    )
