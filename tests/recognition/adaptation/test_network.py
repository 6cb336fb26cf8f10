"""Before any training, our features and forward pass give the scores that Vosk's Kaldi gives."""

import shutil

import numpy as np
import pytest
import torch

import giati
from giati.recognition.acoustics.model import Acoustics
from giati.recognition.acoustics.transitions import read_hmm_tuples
from giati.recognition.adaptation.batches import lay_out
from giati.recognition.adaptation.features import Features
from giati.recognition.adaptation.kaldi_file import AcousticModel
from giati.recognition.adaptation.network import Network
from giati.recognition.adaptation.output import write_acoustics
from giati.recognition.adaptation.supervision import Supervision
from giati.recognition.graph.acceptor import Grammar
from giati.recognition.graph.files import write_hclg
from giati.recognition.pronunciation.lexicon import pronounce
from giati.recognition.vosk.folder import VoskFolder
from recipes.acoustic_model import MODEL


def best_path(graph, scores):
    """Viterbi, with no costs on the graph."""
    arcs, at = graph.arcs, np.full(len(graph.finals), -np.inf)
    within, at[0] = np.full(len(arcs), -np.inf), 0
    for frame in scores:
        within = np.maximum(
            at[arcs["source"]] + frame[arcs["entering"]], within + frame[arcs["looping"]]
        )
        at = np.full_like(at, -np.inf)
        np.maximum.at(at, arcs["target"], within)
    return at[graph.finals > 0].max()


@pytest.mark.parametrize(
    ("name", "rate"), [("english", 16_000), ("english", 8000), ("ours", 16_000)]
)
def test_a_sentence_gets_kaldi_s_score(name, rate, vosk_model, tmp_path):
    source, lang, text = (
        (vosk_model, "en", "good morning") if name == "english" else (MODEL, "es", "sol")
    )
    base, acoustics, words = VoskFolder(source), Acoustics(source), text.split()
    speech = giati.Voice(lang).say(text).resampled(rate)
    noise = np.random.default_rng(0).normal(0, 0.002, len(speech.samples))
    audio = giati.Audio(speech.samples + noise, rate)
    network = Network(AcousticModel.read(base.acoustic_model))
    lexicon, grammar = pronounce(words, acoustics, lang), Grammar()
    for state, word in enumerate(words):
        grammar.read(state, word, -np.log(2), grammar.add_states())  # cancels a word's own cost
    grammar.finals[len(words)] = 0
    write_hclg(grammar, acoustics.phones, lexicon, tmp_path)
    write_acoustics(tmp_path / "model", network.as_kaldi(), base, None)
    with giati.Recogniser(tmp_path / "model", tmp_path, hypotheses=2) as recogniser:
        (((heard, kaldi_score),),) = (each.hypotheses for each in recogniser.utterances(audio))

    chunks, (rows,) = lay_out([Features(base).of(audio)], network.left, network.right)
    with torch.no_grad():
        scores = network(torch.from_numpy(chunks[0])).numpy()[rows]
    pdfs = read_hmm_tuples(base.acoustic_model)[:, 1:]
    graph = Supervision(acoustics.phones, pdfs, lexicon, [words]).numerator(words)
    if name == "ours":  # with monophones, our graph lets one pause follow another
        scores[:, pdfs[0, 1]] = scores[:, pdfs[0]].max(axis=1)
    assert heard == text
    assert best_path(graph, scores) == pytest.approx(kaldi_score, abs=0.05)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b"RectifiedLinearComponent", b"LstmNonlinearityComponent", "LstmNonlinearity"),
        (b"Offset(norm0, -2)", b"IfDefined(Offset(norm0, -2))", "recurrent"),
        (b"<Nnet3>", b"<DiagGMM>", "not a binary nnet3"),
        (b"</Nnet3> <LeftContext>", b"", "damaged"),
    ],
)
def test_a_base_that_cannot_be_trained_is_refused_by_cause(old, new, cause, tmp_path):
    model = shutil.copytree(MODEL, tmp_path / "base") / "am/final.mdl"
    model.write_bytes(model.read_bytes().replace(old, new))
    with pytest.raises(giati.InputError, match=cause):
        giati.adapt(
            [giati.Transcribed("a.wav", "kaixo")], tmp_path / "base", "xx", tmp_path / "new"
        )
    assert [path.name for path in tmp_path.iterdir()] == ["base"]
