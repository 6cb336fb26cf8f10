from itertools import count, islice, pairwise, starmap

import pysubs2
import pytest
import webvtt
from hypothesis import given, settings
from hypothesis import strategies as st

from giati.speech.subtitles import Turn, subtitles

MARKUP = [r"{\an8}", "<i>", "</i>", "&amp;", "&", "-->", r"a\Nb", "12", "00:00:01,000", "\n\n"]
AS_SEEN = str.maketrans("｛｝", "{}", "\u2060")
WORDS = st.sampled_from([*MARKUP, "a", "the", "habitación", "please,", "done.", "x" * 50])


def cues(pieces, form="srt"):
    """What an independent parser sees: (start, end, text)."""
    file = "".join(subtitles(starmap(Turn, pieces), form))
    if form == "srt":
        events = pysubs2.SSAFile.from_string(file, "srt")
        return [(x.start, x.end, x.plaintext.translate(AS_SEEN)) for x in events]
    return [(ms(x.start), ms(x.end), x.text) for x in webvtt.from_string(file)]


def ms(stamp):
    hours, minutes, seconds = map(float, stamp.split(":"))
    return round(1000 * (3600 * hours + 60 * minutes + seconds))


@pytest.mark.parametrize("form", ["srt", "vtt"])
@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.floats(0, 9), st.floats(0.1, 20), st.lists(WORDS, max_size=30))))
def test_limits_hold_and_no_text_is_lost(form, utterances):
    pieces, now = [], 0
    for pause, length, words in utterances:
        pieces.append((now + pause, now := now + pause + length, " ".join(words)))
    found = cues(pieces, form)
    assert "".join("".join(x[2] for x in found).split()) == "".join(
        "".join(x[2] for x in pieces).split()
    )
    assert all(first[1] <= second[0] for first, second in pairwise(found))
    for start, end, text in found:
        assert text.count("\n") <= 1 and max(map(len, text.split("\n"))) <= 42
        assert 0 < end - start <= 7000
        if end - start < max(1000, 50 * len(text)):  # only when five seconds behind some speech
            assert any(1000 * a - 1 <= end - 5000 <= 1000 * b + 50 for a, b, _ in pieces)


def test_a_cue_uses_the_silence_then_delays_the_next():
    text = "x" * 34
    assert cues([(0, 1, text), (9, 9.1, "Yes.")]) == [(0, 2000, text), (9000, 10000, "Yes.")]
    assert cues([(0, 1, text), (1, 2, text)]) == [(0, 1700, text), (1700, 3700, text)]


def test_dense_speech_is_never_more_than_five_seconds_late():
    found = cues([(at, at + 1, "word " * 16) for at in range(50)])
    assert max(start - 1000 * at for at, (start, _, _) in enumerate(found)) == 5000


def test_breaks_at_punctuation():
    text = "Good morning, I have booked a room for tonight. Could you wake us at seven, please?"
    assert [x[2] for x in cues([(0, 6, text + " Thank you very much.")])] == [
        "Good morning,\nI have booked a room for tonight.",
        "Could you wake us at seven, please?\nThank you very much.",
    ]


def test_is_lazy():
    endless = ((3600 + 2 * at, 3601 + 2 * at, "Hi") for at in count())
    chunks = islice(subtitles(starmap(Turn, endless), "vtt"), 2)
    assert "".join(chunks) == "WEBVTT\n\n01:00:00.000 --> 01:00:01.000\nHi\n\n"
