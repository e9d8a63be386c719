"""The paired bootstrap, held to distributions that can be worked out by hand."""

import random
from dataclasses import astuple

import pytest

from erisim import compare


def runs_with_ranks(**systems):
    """Judgements, and runs that put each query's one relevant document at these ranks (0: none)."""
    runs = {
        system: {n: [*range(1, rank), "a"] if rank else [] for n, rank in enumerate(ranks)}
        for system, ranks in systems.items()
    }
    return {query: {"a": 1} for query in next(iter(runs.values()))}, runs


def reciprocal_rank(old, new, **options):
    return compare(*runs_with_ranks(old=old, new=new), ["RR"], **options)["new", "RR"]


@pytest.mark.parametrize(("confidence", "low", "high"), [(0.95, 0.2, 0.8), (0.5, 0.4, 0.6)])
def test_interval_is_that_of_the_binomial_distribution(confidence, low, high):
    # Five wins in ten: a resample's wins are Binomial(10, 1/2), whose cumulative shares up to
    # four wins are 0.001, 0.011, 0.055, 0.172 and 0.377.
    cell = reciprocal_rank([0] * 10, [1, 0] * 5, confidence=confidence)
    assert astuple(cell) == pytest.approx((0.5, 0.5, low, high))


def test_queries_are_paired():
    # Both systems vary from query to query; their difference does not.
    cell = reciprocal_rank([2, 0] * 5, [1, 2] * 5)
    assert astuple(cell) == pytest.approx((0.75, 0.5, 0.5, 0.5))


def test_groups_are_drawn_whole_and_weigh_by_their_size():
    # Drawing two of the groups {win, win, win} and {tie} gives 0, 3/4 or 1, with odds 1:2:1.
    arguments, groups = ([0] * 4, [1, 1, 1, 0]), {"0": "x", "1": "x", "2": "x", "3": "y"}
    assert astuple(reciprocal_rank(*arguments, groups=groups)) == (0.75, 0.75, 0, 1)
    middle = reciprocal_rank(*arguments, groups=groups, confidence=0.3)
    assert (middle.low, middle.high) == (0.75, 0.75)


def test_the_seed_decides_the_interval():
    old, new = (random.Random(seed).choices(range(12), k=30) for seed in (0, 1))
    first, again, other = (reciprocal_rank(old, new, seed=seed) for seed in (1, 1, 2))
    assert first == again
    assert first.difference == other.difference
    assert (first.low, first.high) != (other.low, other.high)


def test_another_system_or_measure_moves_no_interval():
    old, new, third = (random.Random(seed).choices(range(12), k=30) for seed in range(3))
    crowded = compare(*runs_with_ranks(old=old, third=third, new=new), ["P@3", "RR"])
    assert crowded["new", "RR"] == reciprocal_rank(old, new)


def test_a_chosen_baseline_in_the_table():
    comparison = compare(*runs_with_ranks(old=[2, 2], new=[1, 1]), ["RR"], baseline="new")
    assert [line.split() for line in repr(comparison).splitlines()[2:]] == [
        ["old", "RR", "0.500", "-0.500", "[-0.500,", "-0.500]"],
        ["new", "RR", "1.000", "taban"],
    ]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"baseline": "bm25"}, "'bm25'.*'old', 'new'"),
        ({"groups": {0: "x"}}, "1 sorgusunun grubu yok"),
        ({"groups": {0: "x", 1: "x"}}, "iki grup"),
        ({"confidence": 95}, "confidence"),
        ({"resamples": 0}, "resamples"),
    ],
)
def test_bad_options_name_the_cause(options, cause):
    with pytest.raises(ValueError, match=cause):
        reciprocal_rank([1, 2], [2, 1], **options)
