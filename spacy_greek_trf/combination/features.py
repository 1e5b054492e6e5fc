"""What the ranker knows of a candidate tree. Nothing here depends on how many parsers there are."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from ..decoding.features import split_features
from ..decoding.rivals import SHARE_STEPS
from .opinions import Opinion
from .votes import Parse

GROUPS = {
    "scores": ("head score", "arc score"),
    "agreement": ("head votes", "arc votes", "tree votes", "changes"),
    "morphology": ("case", "concord", "repeats"),
    "shape": ("tags", "length"),
}
FEATURES = [name for names in GROUPS.values() for name in names]

_CONCORD = ("Case", "Number", "Gender", "Person", "Definite")
_UNHEARD_OF = 0.5 / SHARE_STEPS  # the probability of an arc that a parser gave no thought to

Tags = Sequence[tuple[str, str]]
Event = tuple[str, str, str]  # a feature, a context, and what the tree has in that context

_features = lru_cache(4096)(split_features)


def count_events(treebank: Iterable[Opinion]) -> dict[str, int]:
    """How often gold trees have each event, and each context."""
    counts: Counter[str] = Counter()
    for parse, _, tags in treebank:
        arcs = (_arc_events(tags, *arc) for arc in _arcs(parse))
        for events in (*arcs, _repeats(parse)):
            for event in events:
                counts.update(("\t".join(event), "\t".join(event[:2])))
    return dict(counts)


def describe(
    candidates: Sequence[Parse],
    opinions: Sequence[Opinion],
    counts: Mapping[str, int],
) -> NDArray[np.float64]:
    """Returns (candidates, FEATURES), less the first candidate's. Tags are the first parser's."""
    share = 1 / len(opinions)

    def likelihood(events: Iterable[Event]) -> Iterator[tuple[str, float]]:
        for event in events:
            seen, context = (counts.get("\t".join(each), 0) for each in (event, event[:2]))
            yield event[0], math.log((seen + 0.5) / (context + 2))

    @cache
    def of_arc(word: int, head: int, relation: str) -> NDArray[np.float64]:
        values = list(likelihood(_arc_events(opinions[0].tags, word, head, relation)))
        for opinion in opinions:
            same_head = opinion.parse.heads[word] == head
            same_arc = same_head and opinion.parse.relations[word] == relation
            head_odds, relation_odds = _odds(opinion, word, head, relation)
            values += [
                ("head votes", share * same_head),
                ("arc votes", share * same_arc),
                ("head score", share * math.log(head_odds)),
                ("arc score", share * math.log(head_odds * relation_odds)),
            ]
        return _row(values)

    first = set(_arcs(candidates[0]))
    trees = [set(_arcs(opinion.parse)) for opinion in opinions]
    rows = []
    for candidate in candidates:
        arcs = set(_arcs(candidate))
        whole = [
            ("tree votes", share * trees.count(arcs)),
            ("changes", len(arcs - first)),
            *likelihood(_repeats(candidate)),
        ]
        gained, lost = (
            sum(of_arc(*arc) for arc in sorted(each)) for each in (arcs - first, first - arcs)
        )
        rows.append(_row(whole) + gained - lost)
    return np.array(rows) - rows[0]


def _arcs(parse: Parse) -> Iterator[tuple[int, int, str]]:
    return zip(range(len(parse.heads)), *parse, strict=True)


def _row(values: Iterable[tuple[str, float]]) -> NDArray[np.float64]:
    totals = dict.fromkeys(FEATURES, 0.0)
    for name, value in values:
        totals[name] += value
    return np.array(list(totals.values()))


def _odds(opinion: Opinion, word: int, head: int, relation: str) -> tuple[float, float]:
    """A parser's probability for the head, and for the relation."""
    own_head, own_relation = opinion.parse.heads[word], opinion.parse.relations[word]
    heads, relations = {own_head: 1.0}, {own_relation: 1.0}
    for doubt in opinion.doubts:
        if doubt.word == word and doubt.head != own_head:
            heads = {own_head: 1 - doubt.share, doubt.head: doubt.share}
        elif doubt.word == word:
            relations = {own_relation: 1 - doubt.share, doubt.relation: doubt.share}
    return heads.get(head, _UNHEARD_OF), relations.get(relation, _UNHEARD_OF)


def _arc_events(tags: Tags, word: int, head: int, relation: str) -> list[Event]:
    (upos, own), (head_upos, heads) = tags[word], tags[head]
    ours, theirs = _features(own), _features(heads)
    side = "<" if head < word else ">"
    shared = [name for name in _CONCORD if name in ours and name in theirs]
    return [
        ("case", f"{upos} {ours.get('Case')} {head_upos}", relation),
        *[("concord", f"{relation} {name}", str(ours[name] == theirs[name])) for name in shared],
        ("tags", upos, f"{head_upos} {side} {relation}"),
        ("length", f"{relation} {side}", str(abs(head - word).bit_length())),
    ]


def _repeats(parse: Parse) -> list[Event]:
    """Whether a head has a relation more than once, as it hardly ever has a subject."""
    sisters = Counter(zip(*parse, strict=True))
    return [("repeats", relation, str(count > 1)) for (_, relation), count in sisters.items()]
