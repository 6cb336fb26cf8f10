"""The fidelity benchmark's checks tell a faithful translation from a broken one."""

from functools import partial

import pytest

from benchmarks.faults.negation import flips_polarity
from benchmarks.faults.numbers import breaks_numbers
from benchmarks.faults.pairs import breaks_pairs
from benchmarks.faults.placeholders import breaks_placeholders

number = partial(breaks_numbers, source_lang="es")
polarity = partial(flips_polarity, source_lang="es", target_lang="eu")


@pytest.mark.parametrize(
    ("check", "source", "faithful", "broken"),
    [
        (number, "es 25 000", "25.000 da", "000 da 25"),
        (number, "es −100 %", "% -100 da", "% 100 da"),
        (number, "entre 0 y 255", "0 eta 255 artean", "0 eta 255 arteko 0-9"),
        (number, "a las 5pm", "5 : 00etan", "5 : 30ean"),
        (number, "a las 7 y media", "7:30ean", "7:45ean"),
        (number, "veinticinco días", "25 egun", "26 egun"),
        (number, "dos de 2", "2tik 2", "2tik bi 2 2"),
        (breaks_placeholders, "%d filas en %s", "%2$s: %1$d errenkada", "%s: %d errenkada"),
        (breaks_placeholders, "{} de {:d}", "{1:d}: {0}", "{:d}: {}"),
        (breaks_placeholders, "el 50 % de {a}", "{a}: %50ean", "{}: %50ean"),
        (breaks_placeholders, "a a@b.org.", "a@b.org helbidera", "a@b.orgri"),
        (breaks_placeholders, "en /usr/bin y/o", "/usr/bin edo", "/usr /bin edo"),
        (breaks_pairs, "don't open “%s”", "ez ireki '%s'(e)n", "ez ireki %s “”"),
        (breaks_pairs, "(a «b»)", '("b" a)', '("b) a"'),
        (breaks_pairs, '<a id="x">a</a>', '<a id="x">b</a>', '</a>b<a id="x">'),
        (polarity, "No es válido.", "Baliogabea da.", "Baliozkoa da."),
        (polarity, "Sin embargo, abre.", "Hala ere, ireki.", "Hala ere, ez ireki."),
        (polarity, "No abre. Cierra.", "Ezin ireki. Itxi.", "Ireki. Ez itxi."),
    ],
)
def test_only_the_broken_translation_is_a_fault(check, source, faithful, broken):
    assert not check(source, faithful)
    assert check(source, broken)
