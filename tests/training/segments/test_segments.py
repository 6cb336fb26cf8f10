import random
from collections import Counter

import pytest

from giati.base.errors import InputError
from giati.base.ragged import Ragged
from giati.text.bitext import Bitext
from giati.training.segments.chunk_file import read_chunks
from giati.training.segments.frequent import frequent_starts
from giati.training.segments.methods import segment_starts


@pytest.mark.parametrize("seed", range(10))
def test_frequent_segments_agree_with_brute_force(seed):
    rng = random.Random(seed)
    sentences = [rng.choices(range(3, 7), k=rng.randint(1, 8)) for _ in range(3 * seed + 1)]
    stretches = [
        (tuple(words[start : start + size]), [(line, start + k) for k in range(size)])
        for line, words in enumerate(sentences)
        for size in (2, 3, 4)
        for start in range(len(words) - size + 1)
    ]
    counts = Counter(ngram for ngram, _ in stretches)
    expected, taken = [[True] * len(words) for words in sentences], set()
    for ngram, places in sorted(stretches, key=lambda each: (-len(each[0]), -counts[each[0]])):
        if counts[ngram] >= 3 and taken.isdisjoint(places):
            taken.update(places)
            for line, place in places[1:]:
                expected[line][place] = False
    text = Ragged.of(sentences)
    assert text.holding(frequent_starts(text, 4, 3)).tolist() == expected


def chunks_of(tmp_path, text, *sources):
    (path := tmp_path / "chunks").write_bytes(text.encode())
    return read_chunks(path, [(source, "x") for source in sources])


@pytest.mark.parametrize(
    ("lang", "marked"),
    [
        ("es", "Las temperaturas | van | a subir | en el norte | y | no lloverá | ."),
        ("es", "¿ | Me puede preparar | el check-in | de la habitación 12 | ?"),
        ("eu", "Tenperaturak | igoko dira | iparraldeko mendietan | eta | euria | egiten du | ."),
        ("eu", "Etxe handi bat | nahi dut | gezi-botoien bidez | , | 5ean | ."),
    ],
)
def test_the_chunker_finds_groups(tmp_path, lang, marked):
    source = marked.replace("| ", "")
    starts = segment_starts(Bitext.of([(source, "x")]), "linguistic", lang)
    assert [starts.tolist()] == chunks_of(tmp_path, marked, source)


def test_a_files_chunks_follow_the_usable_pairs(tmp_path):
    sources = ["La casa, roja", "", "a | b c", "sin más"]
    given = chunks_of(tmp_path, "\ufeffla casa | , roja |\r\n\r\na | b c\r\n\r\n\r\n", *sources)
    bitext = Bitext.of([(source, "x") for source in sources])
    starts = bitext.source.holding(segment_starts(bitext, "file", given=given))
    assert starts.tolist() == [[1, 0, 1, 0], [1, 1, 1, 0], [1, 1]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("la | cosa", "line 1: 'cosa' stands where the source has 'casa'"),
        ("la casa roja", "line 1: 'roja' stands where the source ends"),
        ("la |", "line 1: the line ends before the source's 'casa'"),
        ("la casa\nmás", "2 lines for 1 pairs"),
        ("", "0 lines for 1 pairs"),
    ],
)
def test_chunks_of_other_text_are_refused(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        chunks_of(tmp_path, text, "la casa")


@pytest.mark.parametrize(
    ("method", "message"),
    [("linguistic", "es or eu"), ("file", "need the chunks")],
)
def test_what_gives_no_segments_is_refused(method, message):
    with pytest.raises(InputError, match=message):
        segment_starts(Bitext.of([("a", "x")]), method, "fr")
