"""The trees that the ranker chooses among."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from .opinions import Opinion
from .votes import Parse, blend

_RUNNERS_UP = 3  # of each parser
_DISPUTES = 8


def blend_opinions(opinions: Sequence[Opinion]) -> Parse:
    """Each has one vote."""
    return blend([opinion.parse for opinion in opinions], [1] * len(opinions))


def find_candidates(opinions: Sequence[Opinion]) -> list[Parse]:
    """The blend first; then each parser's best trees, and the blend with one arc given way on."""
    blended = blend_opinions(opinions)
    trees = [blended]
    dissent: Counter[tuple[int, int, str]] = Counter()
    for parse, doubts, _ in opinions:
        closest = sorted(doubts, key=lambda doubt: -doubt.share)
        trees += [parse, *islice(_changed(parse, (doubt[:3] for doubt in closest)), _RUNNERS_UP)]
        for word, (head, relation) in enumerate(zip(*parse, strict=True)):
            if (head, relation) != (blended.heads[word], blended.relations[word]):
                dissent[word, head, relation] += 1
    trees += islice(_changed(blended, (arc for arc, _ in dissent.most_common())), _DISPUTES)
    distinct = dict.fromkeys((tuple(heads), tuple(relations)) for heads, relations in trees)
    return [Parse(*tree) for tree in distinct]


def _changed(tree: Parse, arcs: Iterable[tuple[int, int, str]]) -> Iterator[Parse]:
    """The tree with each (word, head, relation) in turn, where that leaves it a tree."""
    for word, head, relation in arcs:
        above = head
        while above not in (word, tree.heads[above]):
            above = tree.heads[above]
        if above != word:
            heads, relations = list(tree.heads), list(tree.relations)
            heads[word], relations[word] = head, relation
            yield Parse(heads, relations)
