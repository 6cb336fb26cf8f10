import math
import random

import kenlm
import pynini
import pytest

import giati
from giati.decoding.search.workspace import Beam
from tests.toy import random_pairs

UNPRUNED = Beam(5000, 5000, math.inf, math.inf)


def exact_machine(arpa, symbols):
    """Every token from every state, scored by kenlm: back-off with no epsilon short cuts."""
    model = kenlm.Model(str(arpa))
    unigrams = arpa.read_text().split("\\1-grams:")[1].split("\\2-grams:")[0].split()
    machine, start = pynini.Fst(), kenlm.State()
    model.BeginSentenceWrite(start)
    states, queue = {start: machine.add_state()}, [start]
    machine.set_start(0)
    for state in queue:
        machine.set_final(
            states[state], -model.BaseScore(state, "</s>", kenlm.State()) * math.log(10)
        )
        for token in (field for field in unigrams if "|" in field):
            following = kenlm.State()
            cost = -model.BaseScore(state, token, following) * math.log(10)
            if following not in states:
                states[following] = machine.add_state()
                queue.append(following)
            source, target = token.split("|")
            arc = pynini.Arc(
                symbols.add_symbol(source),
                symbols.add_symbol(f"={target}"),
                cost,
                states[following],
            )
            machine.add_arc(states[state], arc)
    return machine.arcsort()


def cost_of(path):
    return float(pynini.shortestdistance(path, reverse=True)[path.start()])


@pytest.mark.parametrize(("seed", "order"), [(0, 2), (1, 3), (2, 3), (3, 4)])
def test_an_unpruned_search_finds_the_shortest_paths(tmp_path, seed, order):
    model = giati.train(random_pairs(seed), giati.Settings(kind="word", plain=True, order=order))
    giati.export(model, tmp_path)
    symbols = pynini.SymbolTable()
    symbols.add_symbol("<eps>")
    exact = exact_machine(tmp_path / "joint.arpa", symbols)
    exported = pynini.Fst.read(tmp_path / "transducer.fst")
    translator = giati.Translator(model)
    translator.beam = UNPRUNED
    rng = random.Random(seed)
    for _ in range(15):
        text = " ".join(rng.choices("abcde", k=rng.randint(1, 5)))
        paths = pynini.shortestpath(pynini.accep(text, token_type=symbols) @ exact, nshortest=200)
        costs = {}
        for _, output, cost in sorted(
            paths.paths(symbols, symbols).items(), key=lambda p: float(p[2])
        ):
            costs.setdefault(
                " ".join(output.replace("=", "").replace("_", " ").split()), float(cost)
            )
        ours = translator.nbest(text, 3)
        assert [-each.score for each in ours] == pytest.approx(list(costs.values())[:3], abs=1e-3)
        assert [-each.score for each in ours] == pytest.approx(
            [costs[t.text] for t in ours], abs=1e-3
        )
        assert translator.translate(text).score == pytest.approx(ours[0].score)

        # Epsilon back-off keeps every exact path and adds others.
        composed = pynini.accep(text, token_type=exported.input_symbols()) @ exported
        assert cost_of(composed) <= -ours[0].score + 1e-3
