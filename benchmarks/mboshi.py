"""Mboshi-French: a small language that inflects at the start of its words, and writes tones."""

from collections.abc import Sequence

import giati
from benchmarks.harness import Bench, Skipped, bleu, chrf, table
from benchmarks.speech_data import Utterance
from corpora.mboshi import as_scored, read_utterances
from giati.text.bitext import Pair


def text(bench: Bench) -> str:
    train, test = splits(bench)
    translations = translator(train).translate_all(each.source for each in test)
    outputs = [as_scored(each.text) for each in translations]
    references = [as_scored(each.reference) for each in test]
    return table(
        ["training pairs", "test sentences", "BLEU", "chrF"],
        [[len(train), len(test), bleu(outputs, references), chrf(outputs, references)]],
    )


def splits(bench: Bench) -> tuple[list[Utterance], list[Utterance]]:
    """The corpus's `train`, and its `dev`, which is the test set."""
    if bench.mboshi is None:
        raise Skipped("it needs a copy of the Mboshi-French corpus, named by --mboshi")
    train, test = (
        [
            Utterance(u.audio, u.mboshi, u.french, u.speaker)
            for u in read_utterances(bench.mboshi, s)
        ]
        for s in ("train", "dev")
    )
    return train, test


def translator(train: list[Utterance], recognised: Sequence[Pair] = ()) -> giati.Translator:
    pairs = [(each.source, each.reference) for each in train]
    settings = giati.Settings(source_lang="mdw", target_lang="fr")
    return giati.Translator(giati.train(pairs, settings, recognised=recognised))
