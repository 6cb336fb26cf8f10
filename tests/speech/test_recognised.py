"""Training the translator on what the recogniser writes."""

import numpy as np
import pytest

import giati
from giati.recognition.spoken_forms import SpokenForms
from giati.training import trainer
from recipes.acoustic_model import MODEL
from tests.toy import HOTEL, random_pairs


def test_only_misheard_sources_are_added_and_with_their_true_targets():
    pairs = [*HOTEL, ("Gracias.", "Thank you.")]
    said = [source for source, _ in HOTEL] + [HOTEL[0][0]]
    added = giati.recognised_pairs(pairs, list(map(giati.Voice("es").say, said)), MODEL, "es")
    heard = {target: source for source, target in added}
    assert HOTEL[0][0].lower().split()[1] in heard["Thank you."].lower()
    assert set(heard) <= {target for _, target in pairs}
    assert not set(added) & set(pairs)


def test_a_misheard_word_is_translated_but_not_taught_to_the_recogniser():
    pairs = [("the 3 keys", "las 3 llaves"), ("the room", "la sala"), ("keys", "llaves")] * 5
    model = giati.train(pairs, recognised=[("the 7 quays", "las 7 llaves")] * 3)
    assert giati.Translator(model).translate("the 4 quays").text == "las 4 llaves"
    forms = SpokenForms.of(model)
    assert set(forms.running_words()) == {"the", "keys", "room"}
    assert (model.pairs, forms.numbers) == (15, ["3"] * 5)


def test_tuning_does_not_meet_a_misheard_copy_of_its_own_pairs(monkeypatch):
    pairs = list({target: (source, target) for source, target in random_pairs(0, 900)}.values())
    sizes, infer = [], trainer._infer
    monkeypatch.setattr(trainer, "_infer", lambda *a: sizes.append(len(a[-1])) or infer(*a))
    giati.train(pairs, recognised=[(f"{source} a", target) for source, target in pairs])
    assert sizes == [2 * (len(pairs) - len(pairs) // 10), 2 * len(pairs)]


def test_recordings_must_match_the_pairs():
    with pytest.raises(giati.InputError, match=f"1 recordings for {len(HOTEL)} pairs"):
        giati.recognised_pairs(HOTEL, [giati.Audio(np.zeros(9, np.float32), 16_000)], MODEL)
