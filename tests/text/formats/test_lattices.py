import math
import subprocess
import sys

import pynini
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from giati import InputError
from giati.text.lattices.fst_text import read_fst_text
from giati.text.lattices.lattice import MAX_EDGES, Edge, Lattice
from giati.text.lattices.plf import read_plf

seeded = settings(max_examples=150, derandomize=True, deadline=None, database=None)
# Quarters add up exactly, in single precision too.
scores = st.integers(-12, 0).map(lambda n: n / 4)


@st.composite
def graphs(draw, words=("", "a", "b", "ñ")):
    """Edges, a start and final scores, with epsilons, dead ends and shuffled numbers."""
    nodes = draw(st.permutations(range(6)))
    spans = st.lists(st.integers(0, 5), min_size=2, max_size=2, unique=True).map(sorted)
    arcs = draw(st.lists(st.tuples(spans, st.sampled_from(words), scores), min_size=3, max_size=14))
    edges = [Edge(nodes[start], nodes[end], word, score) for (start, end), word, score in arcs]
    return edges, nodes[0], draw(st.dictionaries(st.sampled_from(nodes), scores, min_size=1))


def best_of(paths):
    best = dict(sorted(paths, key=lambda path: path[1]))
    silence = best.pop((), -math.inf)
    return best if silence <= max(best.values(), default=-math.inf) else {}


def walk(edges, node, finals):
    if node in finals:
        yield (), finals[node]
    for start, end, word, score in edges:
        if start == node:
            for words, rest in walk(edges, end, finals):
                yield ((word, *words) if word else words), score + rest


def sentences(lattice):
    final = max((edge.end for edge in lattice.edges), default=0)
    return best_of(walk(lattice.edges, 0, {final: 0.0}))


@seeded
@given(graphs())
def test_any_graph_keeps_its_sentences_and_their_best_scores(graph):
    lattice, expected = Lattice.of(*graph), best_of(walk(*graph))
    assert sentences(lattice) == expected
    words, score = lattice.best_path()
    assert expected.get(tuple(words), 0.0) == score == max(expected.values(), default=0.0)


@seeded
@given(graphs())
def test_a_lattice_in_form_keeps_its_numbers(graph):
    lattice = Lattice.of(*graph)
    final = max((edge.end for edge in lattice.edges), default=0)
    assert Lattice.of(lattice.edges, 0, {final: 0.0}) == lattice


@pytest.mark.parametrize(
    ("edges", "cause"),
    [
        ([Edge(0, 1, "a", 0), Edge(1, 0, "", 0)], "cycle"),
        ([Edge(0, 1, "a", math.nan)], "nan"),
        ([Edge(0, 1, "a", math.inf)], "inf"),
        ([Edge(0, 1, "a", 0)] * (MAX_EDGES + 1), "limit"),
        ([Edge(-n - 1, -n, w, 0) for n in range(-1, 1500) for w in ("", "a")], "epsilons"),
    ],
)
def test_unusable_graphs_are_refused(edges, cause):
    with pytest.raises(InputError, match=cause):
        Lattice.of(edges, 0, {1: 0.0})


@pytest.mark.parametrize("edges", [[(0, 2)], [(1, 2), (0, 1)], [(0, 1), (0, 2)], [(0, 2), (1, 2)]])
def test_edges_out_of_form_make_no_lattice(edges):
    with pytest.raises(InputError, match="form"):
        Lattice(tuple(Edge(start, end, "a", 0.0) for start, end in edges))


@seeded
@given(graphs(), st.booleans())
def test_what_openfst_prints_reads_as_its_paths(saved, graph, acceptor):
    edges, start, finals = graph
    symbols, machine = pynini.SymbolTable(), pynini.Fst()
    symbols.add_symbol("<eps>")
    machine.add_states(6)
    machine.set_start(start)
    for source, end, word, score in edges:
        label = symbols.add_symbol(word or "<eps>")
        heard = label if acceptor else symbols.add_symbol("phone")
        machine.add_arc(source, pynini.Arc(heard, label, -score, end))
    for state, score in finals.items():
        machine.set_final(state, -score)
    text = machine.print(isymbols=symbols, osymbols=symbols, acceptor=acceptor)
    machine.connect()  # pynini lists paths wrongly while there are dead ends
    paths = machine.paths(input_token_type=symbols, output_token_type=symbols).items()
    expected = best_of((tuple(words.split()), -float(cost)) for _, words, cost in paths)
    assert [sentences(x) for x in read_fst_text(saved(f"{text}\n{text}"))] == [expected] * 2


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("0 1 5 5\n1", {("5",): 0}),
        ("0 1 5 2\n1", {("5",): -2}),
        ("0 1 a b\n1 2 c 7\n2 0.5", {("b", "7"): -0.5}),
        ("\ufeff\r\nname \r\n0 1 a\r\n0 1 b Infinity\r\n1\r\n\r\n\r\n", {("a",): 0}),
        ("0\n", {}),
    ],
)
def test_fst_text_as_it_is_typed(saved, text, expected):
    assert [sentences(lattice) for lattice in read_fst_text(saved(text))] == [expected]


@seeded
@given(graphs(words=("", "it's", '"', "\\", "'\"", "(,)", "ñ")))
def test_plf_reads_as_python_writes_it(saved, graph):
    edges = [Edge(*sorted(edge[:2]), *edge[2:]) for edge in graph[0]]
    nodes = tuple(
        tuple((e.word or "*EPS*", e.score, e.end - e.start) for e in edges if e.start == node)
        for node in range(5)
    )
    (lattice,) = read_plf(saved(repr(nodes)))
    assert sentences(lattice) == best_of(walk(edges, 0, {5: 0.0}))


def test_plf_holds_logs_or_probabilities_and_empty_lattices(saved):
    text = "((('a',0.5,1),('b',0,1)),)\n\n()\n((('a',0,1),),(('b',1e-4,1),),)"
    assert [sentences(lattice) for lattice in read_plf(saved(text))] == [
        {("a",): math.log(0.5)},
        {},
        {},
        {("a", "b"): 1e-4},
    ]


@pytest.mark.parametrize(
    ("read", "text", "message"),
    [
        (read_plf, "()\nhola", "line 2: expected the . that opens"),
        (read_plf, "((('a',0,1),)", "line 1: .*end of the line"),
        (read_plf, "((('a',nan,1),),)", "line 1: expected an edge .* column 3"),
        (read_plf, "(((print('a'),0,1),),)", "line 1: expected an edge"),
        (read_plf, "((('a',0,2),),)", "line 1: 'a' jumps from node 0 to 2"),
        (read_plf, "() ()", "line 1: text follows"),
        (read_fst_text, "0\n\n0 1 a\n", "line 3: .*no final state"),
        (read_fst_text, "0 1 a\n1 0 b\n1", "line 1: .*cycle"),
        (read_fst_text, "0 1 a\n1 x b\n2", "line 2: 'x' is not the number"),
        (read_fst_text, "0 1 a BadNumber\n1", "line 1: 'BadNumber' is not a cost"),
        (read_fst_text, "0 1 a 1.5,2.5,3_4\n1", "line 1: .*Kaldi"),
        (read_fst_text, "0 1 a\n1 2 b b 1\n2", "line 2: 5 fields"),
    ],
)
def test_errors_name_the_line_and_the_cause(saved, read, text, message):
    with pytest.raises(InputError, match=f"file, {message}"):
        list(read(saved(text)))


@pytest.mark.parametrize(
    ("read", "text"),
    [(read_plf, "((('a',-1,1),('b',0,2)),(('c',0,1),),)"), (read_fst_text, "0 1 a 2\n1 2 b\n2 1")],
)
@seeded
@given(st.integers(0, 40), st.integers(0, 3), st.text("()',\\ \n019e-.a٣²", max_size=4))
def test_damage_gives_lattices_or_one_line(saved, read, text, place, cut, patch):
    try:
        lattices = list(read(saved(text[:place] + patch + text[place + cut :])))
    except InputError as error:
        assert ", line " in str(error) and "\n" not in str(error)
    else:
        assert all(sentences(lattice) for lattice in lattices if lattice.edges)


def test_the_readers_load_nothing_heavy():
    readers = ", ".join(
        f"giati.text.{name}"
        for name in ("corpora.reading", "lattices.plf", "lattices.fst_text", "lattices.nbest")
    )
    check = f"import sys, {readers}; assert not {{'numpy', 'numba', 'polib'}} & set(sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0
