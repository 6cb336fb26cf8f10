"""The phrase table: an arc for each phrase pair, with its features and orientations."""

from typing import NamedTuple

import numpy as np

from giati.base.kernel import Array, Records, records
from giati.base.numbering import number
from giati.base.ragged import Ragged, slices
from giati.model.assembly import quantise
from giati.model.ngram.estimation import discounts
from giati.model.transducer import ARC, ORIENTATION_UNIT, ORIENTATIONS
from giati.training.estimation.extraction import Side

_ORIENTATION_SMOOTHING = 2.0


class PhraseTable(NamedTuple):
    sources: Ragged
    arcs: Records
    features: Array


class Tallies(NamedTuple):
    """Values by feature: for tokens, summed over a phrase; for a pair's occurrences, averaged."""

    source: dict[str, Array]
    target: dict[str, Array]
    pair: dict[str, Array]


def build_phrase_table(
    phrases: Records, source: Side, tallies: Tallies, joint: Array
) -> tuple[PhraseTable, list[str]]:
    """An arc for each different pair. It points to the occurrence with the commonest links."""
    sources, _ = number(phrases["source_digest"])
    targets, _ = number(phrases["target_digest"])
    pairs, _ = number(sources, targets)
    counts = np.bincount(pairs)
    typical = _typical(pairs, sums(joint, phrases["target"], phrases["target_length"]))
    orientations = np.stack(
        [_orientation_costs(phrases[side], pairs, sources, typical) for side in ("entry", "exit")],
        axis=1,
    )
    chosen, sources, targets = phrases[typical], sources[typical], targets[typical]
    columns = {
        "target_given_source": _smoothed(counts, sources, targets),
        "source_given_target": _smoothed(counts, targets, sources),
        "rarity": -1 / counts,
        "phrases": -np.ones(len(counts)),
    }
    for side, values in ("source", tallies.source), ("target", tallies.target):
        for name, tally in values.items():
            columns[name] = sums(tally, chosen[side], chosen[f"{side}_length"])
    columns |= {name: np.bincount(pairs, tally) / counts for name, tally in tallies.pair.items()}
    origins = source.words.positions[chosen["source"]]
    arcs = PhraseTable(
        slices(source.words.values, chosen["source"], chosen["source_length"]),
        records(ARC, chosen["target"], chosen["target_length"], origins, orientations),
        np.stack([quantise(column) for column in columns.values()], axis=1),
    )
    return arcs, list(columns)


def sums(values: Array, starts: Array, lengths: Array) -> Array:
    running = np.cumulative_sum(values, include_initial=True)
    totals: Array = running[starts + lengths] - running[starts]
    return totals


def _typical(pairs: Array, variants: Array) -> Array:
    """For each pair, an occurrence of its commonest variant."""
    numbers, firsts = number(pairs, variants)
    best = np.zeros(pairs.max() + 1, np.int64)
    np.maximum.at(best, pairs[firsts], np.bincount(numbers) * len(pairs) + firsts)
    return best % len(pairs)


def _smoothed(counts: Array, given: Array, other: Array) -> Array:
    """Kneser-Ney's log probability of one side given the other (Foster and others, 2006)."""
    discount = discounts(counts)[np.minimum(counts, 3)]
    variety = np.bincount(other)[other] / len(other)
    kept = counts - discount + np.bincount(given, discount)[given] * variety
    scores: Array = np.log(kept / np.bincount(given, counts)[given])
    return scores


def _orientation_costs(orientations: Array, pairs: Array, sources: Array, typical: Array) -> Array:
    """Each pair's orientations, smoothed by those of its source phrase, and those by all."""

    def smoothed(groups: Array, prior: Array) -> Array:
        size = groups.max() + 1
        counts = np.bincount(
            groups * len(ORIENTATIONS) + orientations, minlength=size * len(ORIENTATIONS)
        )
        mixed = (
            counts.reshape(size, len(ORIENTATIONS)).astype(np.float32)
            + _ORIENTATION_SMOOTHING * prior
        )
        shares: Array = mixed / mixed.sum(axis=1, keepdims=True)
        return shares

    overall = smoothed(
        np.zeros_like(pairs), np.full(len(ORIENTATIONS), 1 / len(ORIENTATIONS), np.float32)
    )
    shares = smoothed(pairs, smoothed(sources, overall)[sources[typical]])
    costs: Array = np.minimum(np.rint(np.log(shares) / ORIENTATION_UNIT), 255).astype(np.uint8)
    return costs
