"""The reader of the Mboshi-French corpus, on made-up files in its layout."""

import pytest

from corpora.mboshi import Utterance, as_scored, read_utterances
from giati import InputError


@pytest.mark.parametrize("below", ["", "full_corpus_newsplit"])
def test_utterances_have_both_texts_their_audio_and_their_speaker(tmp_path, below):
    part = tmp_path / below / "dev"
    part.mkdir(parents=True)
    for name, french in [("zoe_v1.2_1", "Deux"), ("ana_v1.2_1", "\ufeffUn \te\u0301te\u0301 \r\n")]:
        (part / f"{name}.mb.cleaned").write_text("bá lώ \n", "utf-8")
        (part / f"{name}.fr").write_text(french, "utf-8")
    assert read_utterances(tmp_path, "dev") == [
        Utterance("bá lώ", "Un été", part / "ana_v1.2_1.wav", "ana"),
        Utterance("bá lώ", "Deux", part / "zoe_v1.2_1.wav", "zoe"),
    ]


def test_another_folder_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"no \.mb\.cleaned"):
        read_utterances(tmp_path, "train")


def test_only_marks_inside_words_are_scored():
    assert as_scored("L'eau, dit-il - 'là' !") == "l'eau dit-il là"
