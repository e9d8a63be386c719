"""Pruning saves work and changes nothing else, down to the last bit."""

import random

import pytest

from erisim import Boolean, Boost, KeywordIndex, Phrase, Scoring
from erisim.datasets import zipf_corpus

WORDS = [f"s{rank}" for rank in range(1, 25)]


def random_text(draw, most):
    shares = [rank**-1.5 for rank in range(1, len(WORDS) + 1)]
    return " ".join(draw.choices(WORDS, shares, k=draw.randint(1, most)))


def random_scoring(draw):
    boosts = [
        Boost("n", weight=draw.choice([0, 0.1, 5]), pivot=2),
        Boost("n", weight=draw.choice([0.3, 1]), pivot=1, origin=3),
    ]
    return Scoring(
        draw.choice(["bm25", "tfidf", "tf"]),
        k1=draw.choice([0, 1.2]),
        b=draw.choice([0, 0.75, 1]),
        weights={field: draw.choice([0, 0.1, 0.3, 1, 3]) for field in ("ad", "ozet")},
        boosts=draw.sample(boosts, draw.randint(0, 2)),
    )


@pytest.mark.parametrize("seed", range(8))
def test_pruning_equals_exhaustive_scoring(seed):
    draw = random.Random(seed)
    records = [
        {"id": n, "ad": random_text(draw, 2), "ozet": random_text(draw, 5), "n": n % 5 or None}
        for n in range(150)
    ]
    index = KeywordIndex(records, ["ad", "ozet"])
    ties_cut = skips = 0
    for _ in range(120):
        text = " ".join(draw.choices(WORDS, k=draw.randint(0, 4))) + " " + random_text(draw, 2)
        clauses = [text, Phrase(random_text(draw, 2))]
        query = draw.choice([text, text, Boolean(optional=clauses, excluded=["s4"])])
        where = draw.choice([None, {"n": {"$gte": 2}}, {"id": {"$lt": 12}}])
        options = {"where": where, "scoring": random_scoring(draw)}
        k = draw.choice([1, 2, 5, 20])
        pruned = index.search(query, k, **options)
        full = index.search(query, None, prune=False, **options)
        assert (pruned.plan, full.plan) == ("pruned", "exhaustive")
        assert list(pruned) == sorted(full, key=lambda hit: (-hit.score, hit.row))[:k]
        ties_cut += len(full) > k and full[k - 1].score == full[k].score
        skips += pruned.candidates < full.candidates
    # Without ties at the cut-off and skipped documents, the comparison would prove little.
    assert min(ties_cut, skips) > 10


def test_pruning_skips_most_postings_on_natural_word_frequencies():
    records, queries = zipf_corpus(5000, queries=50)
    index = KeywordIndex(records, ["metin"])
    pruned = [index.search(query) for query in queries]
    full = [index.search(query, prune=False) for query in queries]
    assert list(map(list, pruned)) == list(map(list, full))
    assert sum(each.cost for each in pruned) < sum(each.cost for each in full) / 2


def test_a_query_of_very_many_terms_is_still_exact():
    index = KeywordIndex([{"id": n, "ad": f"s{n} " * (n + 1)} for n in range(100)], ["ad"])
    query = " ".join(f"s{n}" for n in range(100))
    assert index.search(query, 3, scoring=Scoring("tf")).ids == [99, 98, 97]
