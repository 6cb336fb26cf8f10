"""Mboshi-French: a small language that inflects at the start of its words, and writes tones."""

import giati
from benchmarks.harness import Bench, Skipped, bleu, chrf, table
from corpora.mboshi import as_scored, read_utterances


def text(bench: Bench) -> str:
    if bench.mboshi is None:
        raise Skipped("it needs a copy of the Mboshi-French corpus, named by --mboshi")
    train, test = (read_utterances(bench.mboshi, split) for split in ("train", "dev"))
    settings = giati.Settings(source_lang="mdw", target_lang="fr")
    model = giati.train([(each.mboshi, each.french) for each in train], settings)
    translations = giati.Translator(model).translate_all(each.mboshi for each in test)
    outputs = [as_scored(each.text) for each in translations]
    references = [as_scored(each.french) for each in test]
    return table(
        ["training pairs", "test sentences", "BLEU", "chrF"],
        [[len(train), len(test), bleu(outputs, references), chrf(outputs, references)]],
    )
