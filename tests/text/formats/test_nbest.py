import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from giati import InputError
from giati.text.lattices.nbest import MAX_HYPOTHESES, read_nbest


def lists_of(path):
    return [hypotheses.scored for hypotheses in read_nbest(path)]


@pytest.mark.parametrize(
    "form",
    [
        "{id} ||| {text} ||| {score}\n",
        "utt-{id}|||{text}|||{score}\r\n\r\n",
        "{id} ||| {text}  ||| LM0= -3.5 TM0= -1 -2e-1 ||| {score}\n",
        "{id} ||| {text} ||| d: 0 lm: -3 ||| {score} ||| 0-0 1-1\n",
        "{id}\t{score}\t{text}\n",
    ],
)
def test_each_text_comes_once_and_the_best_first(saved, form):
    rows = [(0, "a b", -2), (0, "c", -1.5), (0, "a b", -3), (0, "d", "-inf"), (1, "", 0)]
    text = "".join(form.format(id=name, text=text, score=score) for name, text, score in rows)
    assert lists_of(saved(text)) == [(("c", -1.5), ("a b", -2)), (("", 0),)]


def test_bars_are_text_in_the_tab_format(saved):
    assert lists_of(saved("1\t-1\ta ||| b ||| 2")) == [(("a ||| b ||| 2", -1),)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("0 ||| a ||| 1\nhola", "line 2: expected"),
        ("0 ||| a ||| nan", "line 1: 'nan' is not a score"),
        ("0 ||| a ||| 1e999", "line 1: a score of inf"),
        ("0 ||| a ||| b ||| 1", "line 1: ambiguous"),
        ("0 ||| a ||| 1\n1 ||| a ||| 1\n0 ||| b ||| 1", "line 3: id '0' comes again"),
        pytest.param("0\t1\ta\n" * (MAX_HYPOTHESES + 1), "line 10001: .*limit", id="long"),
    ],
)
def test_errors_name_the_line_and_the_cause(saved, text, message):
    with pytest.raises(InputError, match=f"file, {message}"):
        lists_of(saved(text))


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(["|||", " ", "\t", "\n", "0", "-1.5", "e", "a=", "inf", "²"])))
def test_any_text_gives_lists_or_one_line(saved, pieces):
    try:
        lists = lists_of(saved("".join(pieces)))
    except InputError as error:
        assert ", line " in str(error) and "\n" not in str(error)
    else:
        assert all(abs(score) <= 1e30 for scored in lists for _, score in scored)


def test_moses_segmentation_marks_are_no_words(saved):
    path = saved("0 ||| la |0-0| casa |x| |1-2,wa=0-0 1-1 ,total=-1| ||| d: 0 ||| -1")
    assert lists_of(path) == lists_of(saved("0 ||| la casa |x| ||| -1"))
