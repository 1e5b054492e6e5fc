"""Chooses a sentence's tree among the candidates, with LightGBM's LambdaMART."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..extras import needs_extra
from .candidates import find_candidates
from .features import FEATURES, GROUPS, describe
from .opinions import Opinion
from .votes import Parse

with needs_extra("train"):
    import lightgbm

_GRADES = 4  # a candidate that has this many errors more than the best is of no relevance
_SETTINGS = {
    "objective": "lambdarank",
    "num_iterations": 150,
    "learning_rate": 0.05,
    "num_leaves": 7,
    "min_data_in_leaf": 30,
    "deterministic": True,
    "num_threads": 1,
    "verbosity": -1,
}


class Contest(NamedTuple):
    """One sentence's candidates, of which the first is the blend."""

    trees: list[Parse]
    features: NDArray[np.float64]  # (trees, FEATURES)


def make_contest(opinions: Sequence[Opinion], counts: Mapping[str, int]) -> Contest:
    trees = find_candidates(opinions)
    return Contest(trees, describe(trees, opinions, counts))


def count_right(tree: Parse, gold: Parse) -> int:
    """As in LAS, a relation's subtype does not matter."""
    return sum(
        head == gold_head and relation.partition(":")[0] == gold_relation.partition(":")[0]
        for head, relation, gold_head, gold_relation in zip(*tree, *gold, strict=True)
    )


@dataclass
class Ranker:
    """
    model: LightGBM's, as text.
    groups: the groups of features that it reads.
    counts: the training treebank's, from `count_events`.
    """

    model: str
    groups: Sequence[str]
    counts: Mapping[str, int]

    @cached_property
    def _booster(self) -> Any:
        return lightgbm.Booster(model_str=self.model)

    def choose(self, contests: Sequence[Contest]) -> list[Parse]:
        """In a tie, the blend wins."""
        scores = self._booster.predict(_table(contests, self.groups), num_threads=1)
        parts = np.split(scores, np.cumsum([len(contest.trees) for contest in contests])[:-1])
        return [each.trees[part.argmax()] for each, part in zip(contests, parts, strict=True)]


def fit_ranker(
    contests: Sequence[Contest],
    gold: Sequence[Parse],
    groups: Sequence[str],
    counts: Mapping[str, int],
) -> Ranker:
    grades = []
    for contest, truth in zip(contests, gold, strict=True):
        right = np.array([count_right(tree, truth) for tree in contest.trees])
        grades.append((right - right.max() + _GRADES).clip(0))
    sizes = list(map(len, grades))
    data = lightgbm.Dataset(_table(contests, groups), np.concatenate(grades), group=sizes)
    # Each error costs the same, as it does in LAS.
    booster = lightgbm.train({**_SETTINGS, "label_gain": list(range(_GRADES + 1))}, data)
    return Ranker(booster.model_to_string(), list(groups), counts)


def _table(contests: Sequence[Contest], groups: Sequence[str]) -> NDArray[np.float64]:
    columns = [FEATURES.index(name) for group in groups for name in GROUPS[group]]
    return np.concatenate([contest.features for contest in contests])[:, columns]
