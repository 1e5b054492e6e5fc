"""Chooses on the development set which parsers vote, and what the ranker reads."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from .candidates import blend_opinions
from .features import GROUPS, count_events
from .opinions import Opinion
from .ranker import Contest, Ranker, count_right, fit_ranker, make_contest
from .votes import Parse

Opinions = Mapping[str, Sequence[Opinion]]  # each parser's, on the same sentences


class Fold(NamedTuple):
    """A part of the training set, as parsers see it that were trained on the rest."""

    gold: Sequence[Opinion]
    opinions: Opinions


def total_right(trees: Sequence[Parse], gold: Sequence[Opinion]) -> int:
    return sum(count_right(tree, each.parse) for tree, each in zip(trees, gold, strict=True))


def right_alone(parser: Sequence[Opinion], gold: Sequence[Opinion]) -> int:
    return total_right([each.parse for each in parser], gold)


def blend_all(opinions: Opinions, voters: Sequence[str]) -> list[Parse]:
    sentences = zip(*(opinions[name] for name in voters), strict=True)
    return list(map(blend_opinions, sentences))


def make_contests(
    opinions: Opinions, voters: Sequence[str], counts: Mapping[str, int]
) -> list[Contest]:
    sentences = zip(*(opinions[name] for name in voters), strict=True)
    return [make_contest(sentence, counts) for sentence in sentences]


def choose_voters(opinions: Opinions, gold: Sequence[Opinion]) -> list[str]:
    """The first parser always stays, and stays first: it gives the tags. The best come next."""
    first, *others = opinions
    others.sort(key=lambda name: -right_alone(opinions[name], gold))
    kept = _thin_out(others, lambda names: total_right(blend_all(opinions, [first, *names]), gold))
    return [first, *kept]


class RankerTrials:
    """Rankers that learn on the folds, scored on the development set."""

    def __init__(
        self,
        folds: Sequence[Fold],
        opinions: Opinions,
        voters: Sequence[str],
        gold: Sequence[Opinion],
    ) -> None:
        self._treebank = [sentence for fold in folds for sentence in fold.gold]
        self._lessons: list[Contest] = []
        for fold in folds:
            # A fold's own trees would make its right candidates look familiar.
            rest = (sentence for other in folds if other is not fold for sentence in other.gold)
            self._lessons += make_contests(fold.opinions, list(fold.opinions), count_events(rest))
        self._counts = count_events(self._treebank)
        self._contests, self._gold = make_contests(opinions, voters, self._counts), gold

    def fit(self, groups: Sequence[str]) -> Ranker:
        trees = [sentence.parse for sentence in self._treebank]
        return fit_ranker(self._lessons, trees, groups, self._counts)

    def gain(self, ranker: Ranker) -> int:
        """How many more words it gets right than the blend."""
        blended = [contest.trees[0] for contest in self._contests]
        ranked = ranker.choose(self._contests)
        return total_right(ranked, self._gold) - total_right(blended, self._gold)

    def best(self) -> Ranker:
        return self.fit(_thin_out(list(GROUPS), lambda groups: self.gain(self.fit(groups))))


def _thin_out(items: list[str], score: Callable[[list[str]], int]) -> list[str]:
    """Drops one item after another, while that raises the score. One always stays."""
    best = score(items)
    while len(items) > 1:
        trials = [[item for item in items if item != dropped] for dropped in items]
        scores = list(map(score, trials))
        if max(scores) <= best:
            break
        best = max(scores)
        items = trials[scores.index(best)]
    return items
