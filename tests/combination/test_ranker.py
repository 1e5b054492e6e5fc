import numpy as np
import pytest

from spacy_greek_trf.combination.candidates import find_candidates
from spacy_greek_trf.combination.choices import Fold, RankerTrials, choose_voters
from spacy_greek_trf.combination.features import FEATURES, count_events, describe
from spacy_greek_trf.combination.opinions import Doubt, Opinion, pack_opinions, unpack_opinions
from spacy_greek_trf.combination.votes import Parse, blend
from spacy_greek_trf.decoding.trees import are_trees, best_tree

LABELS = ["nsubj", "obj"]


def random_opinion(random, length):
    heads = best_tree(random.random((length, length))).tolist()
    relations = ["root" if h == i else str(random.choice(LABELS)) for i, h in enumerate(heads)]
    doubts = [Doubt(i, int(random.integers(length)), "obj", 0.25) for i in range(length)]
    return Opinion(Parse(heads, relations), doubts, [("X", "")] * length)


def clause(cases, relations):
    """A verb between two nouns."""
    first, second = (("NOUN", f"Case={case}") for case in cases)
    parse = Parse([1, 1, 1], [relations[0], "root", relations[1]])
    return Opinion(parse, [], [first, ("VERB", ""), second])


@pytest.mark.parametrize("seed", range(30))
def test_candidates_are_distinct_trees_that_start_with_the_blend_and_have_every_parse(seed):
    random = np.random.default_rng(seed)
    length = int(random.integers(1, 9))
    opinions = [random_opinion(random, length) for _ in range(3)]
    trees = find_candidates(opinions)
    lists = [Parse(list(heads), list(relations)) for heads, relations in trees]
    assert lists[0] == blend([opinion.parse for opinion in opinions], [1, 1, 1])
    assert all(opinion.parse in lists for opinion in opinions)
    assert len(set(trees)) == len(trees)
    assert are_trees(np.array([tree.heads for tree in trees]), np.full(len(trees), length)).all()
    assert all(
        (r == "root") == (h == i) for t in trees for i, (h, r) in enumerate(zip(*t, strict=True))
    )
    assert unpack_opinions(pack_opinions(opinions)) == opinions


def test_a_second_subject_in_the_accusative_counts_against_a_tree_that_has_the_votes():
    good, bad = clause(["Nom", "Acc"], LABELS), clause(["Nom", "Acc"], ["nsubj", "nsubj"])
    rows = describe([good.parse, bad.parse], [good, bad, bad], count_events([good] * 20))
    assert not rows[0].any()
    found = dict(zip(FEATURES, rows[1], strict=True))
    assert found["case"] < 0 and found["repeats"] < 0 and found["arc score"] > 0
    assert found["arc votes"] == found["tree votes"] == pytest.approx(1 / 3)
    assert (found["head votes"], found["changes"]) == (0, 1)


def sample(random, size):
    """Gold clauses, and three parsers, of which one at random knows what the cases mean."""
    gold, opinions = [], {name: [] for name in "abc"}
    for _ in range(size):
        order, wise = random.choice([1, -1]), random.choice(list("abc"))
        cases = ["Nom", "Acc"][::order]
        gold.append(clause(cases, LABELS[::order]))
        for name, own in opinions.items():
            own.append(gold[-1] if name == wise else clause(cases, LABELS))
    return Fold(gold, opinions)


def test_the_ranker_learns_to_overrule_a_majority_that_ignores_case():
    random = np.random.default_rng(0)
    folds, dev = [sample(random, 100) for _ in range(2)], sample(random, 40)
    trials = RankerTrials(folds, dev.opinions, list("abc"), dev.gold)
    inverted = sum(sentence.parse.relations[0] == "obj" for sentence in dev.gold)
    assert trials.gain(trials.best()) == 2 * inverted > 0


def test_parsers_that_spoil_the_vote_are_dropped_and_the_first_stays_first():
    right, wrong = ([clause(["Nom", "Acc"], labels)] for labels in (LABELS, LABELS[::-1]))
    opinions = {"first": wrong, "poor": wrong, "good": right, "fine": right}
    assert choose_voters(opinions, right) == ["first", "good", "fine"]
