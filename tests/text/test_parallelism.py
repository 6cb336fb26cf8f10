import random

import pytest

from giati import InputError
from giati.text.parallelism import check_parallel
from tests.toy import HOTEL


def synthetic(count, seed=0):
    """Pairs whose lengths agree within a quarter."""
    chance = random.Random(seed)
    lengths = [chance.randint(10, 120) for _ in range(count)]
    return [("a" * n, "b" * round(n * chance.uniform(0.9, 1.4))) for n in lengths]


def slipped(pairs, start, end, lines):
    sources, targets = map(list, zip(*pairs, strict=True))
    targets[start:end] = targets[start + lines : end] + targets[start : start + lines]
    return list(zip(sources, targets, strict=True))


@pytest.mark.parametrize(("start", "line"), [(0, r"\d"), (300, r"(29|30)\d")])
@pytest.mark.parametrize("lines", [1, 4])
def test_a_shift_is_refused_with_its_place(start, line, lines):
    with pytest.raises(
        InputError, match=f"do not seem to match from about line {line} .* {lines} "
    ):
        check_parallel(slipped(synthetic(500), start, 500, lines))


def test_a_short_slip_in_a_large_corpus_is_only_logged(caplog):
    check_parallel(slipped(synthetic(4000), 1000, 1100, 1))
    assert "do not seem to match" in caplog.text


@pytest.mark.parametrize("seed", range(10))
def test_sorted_repetitive_and_unrelated_sides_raise_no_alarm(seed, caplog):
    pairs = synthetic(400, seed)
    unrelated = [(a, b) for (a, _), (_, b) in zip(pairs, synthetic(400, seed + 10), strict=True)]
    crossed = [("a" * (9 + n % 2 * 40) + str(n), "b" * (49 - n % 2 * 40)) for n in range(400)]
    for corpus in pairs, sorted(pairs), unrelated, unrelated[:25] * 40, crossed, HOTEL * 50, []:
        check_parallel(corpus)
    assert not caplog.text
