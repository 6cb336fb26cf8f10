"""BLEU, chrF and TER, with sacrebleu's scores and signatures, through its public API."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, groupby
from operator import attrgetter

from sacrebleu import BLEU, CHRF, TER
from sacrebleu.metrics.helpers import extract_all_char_ngrams

from giati import InputError
from qe.metrics.metric import Metric, Segment, Setting, percentage
from qe.metrics.words import tokenise

MAX_TER_WORDS = 1000


def bleu(setting: Setting) -> Metric:
    signed = BLEU(lowercase=setting.lowercase, references=_no_text(setting))
    order = signed.max_ngram_order

    def spaced(text: str) -> str:
        return " ".join(tokenise(text, setting.lowercase))

    def rows(segments: Sequence[Segment]) -> Iterator[list[int]]:
        for references, hypotheses in _by_sentence(segments):
            scorer = BLEU(tokenize="none", references=[[spaced(each)] for each in references])
            for hypothesis in hypotheses:
                found = scorer.corpus_score([spaced(hypothesis)], None)
                yield [found.sys_len, found.ref_len, *found.counts, *found.totals]

    def score(totals: list[float]) -> float:
        length, wanted, *ngrams = map(int, totals)
        matches, counts = ngrams[:order], ngrams[order:]
        return BLEU.compute_bleu(matches, counts, length, wanted, signed.smooth_method).score

    return Metric(lambda segments: list(rows(segments)), score, str(signed.get_signature()))


def chrf(setting: Setting) -> Metric:
    """Sacrebleu publishes chrF's n-grams but not its statistics, so they are matched here."""
    signed = CHRF(lowercase=setting.lowercase, references=_no_text(setting))

    def ngrams(text: str) -> list[Counter[str]]:
        return extract_all_char_ngrams(text.lower() if setting.lowercase else text, CHRF.CHAR_ORDER)

    def rows(segments: Sequence[Segment]) -> Iterator[list[int]]:
        for references, hypotheses in _by_sentence(segments):
            wanted = list(map(ngrams, references))
            for found in map(ngrams, hypotheses):
                choices = (list(chain(*map(_overlap, found, each))) for each in wanted)
                yield max(choices, key=_f_score)

    return Metric(lambda segments: list(rows(segments)), _f_score, str(signed.get_signature()))


def ter(setting: Setting) -> Metric:
    """Always in lower case and split at spaces alone, as sacrebleu's is by default."""
    scorer = TER(references=_no_text(setting))

    def statistics(segments: Sequence[Segment]) -> list[tuple[int, float]]:
        lines = chain.from_iterable((each.hypothesis, *each.references) for each in segments)
        if (longest := max(len(line.split()) for line in lines)) > MAX_TER_WORDS:
            raise InputError(
                f"a line has {longest:,} words, past TER's limit of {MAX_TER_WORDS:,}; "
                "split it into sentences, or leave ter out of `metrics=`"
            )
        scores = (scorer.sentence_score(*each) for each in segments)
        return [(each.num_edits, each.ref_length) for each in scores]

    return Metric(statistics, percentage, str(scorer.get_signature()))


def _no_text(setting: Setting) -> list[list[str]]:
    """Empty references, from which a scorer learns their number for its signature."""
    return [[""]] * len(setting.references[0])


def _by_sentence(segments: Sequence[Segment]) -> Iterator[tuple[tuple[str, ...], list[str]]]:
    """References with all their hypotheses, so that their n-grams are counted once."""
    for references, group in groupby(segments, attrgetter("references")):
        yield references, [each.hypothesis for each in group]


def _overlap(found: Counter[str], wanted: Counter[str]) -> tuple[int, int, int]:
    """The n-grams of one order in a hypothesis, in a reference that has any, and in both."""
    shared = found.keys() & wanted.keys()
    matches = sum(map(min, map(found.__getitem__, shared), map(wanted.__getitem__, shared)))
    return found.total() if wanted else 0, wanted.total(), matches


def _f_score(overlaps: Sequence[float]) -> float:
    """chrF (Popović, 2015): the F-score of precision and recall, each averaged over the orders."""
    triples = zip(overlaps[::3], overlaps[1::3], overlaps[2::3], strict=True)
    rates = [(both / found, both / wanted) for found, wanted, both in triples if found and wanted]
    if not any(map(any, rates)):
        return 0.0
    precision, recall = (sum(each) / len(rates) for each in zip(*rates, strict=True))
    weight = CHRF.BETA**2
    return 100 * ((1 + weight) * precision * recall / (weight * precision + recall))
