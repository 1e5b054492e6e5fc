"""Prints the tables of docs/combination.md for a finished `el-greek-trf combine`.

    python benchmarks/combination.py dev.conllu test.conllu configs/combination.cfg --set …

Give the configs and settings of that run. Every choice is made again on its development set. The
final trees of each treebank are left in the folder of the members, for `el-greek-trf evaluate`.
"""

import argparse
from functools import partial
from pathlib import Path

import spacy
from spacy.vocab import Vocab

from spacy_greek_trf.atomic import atomic_file
from spacy_greek_trf.combination.choices import (
    RankerTrials,
    blend_all,
    choose_voters,
    make_contests,
)
from spacy_greek_trf.combination.combiner import write_parses
from spacy_greek_trf.combination.features import GROUPS
from spacy_greek_trf.combination.opinions import ask, pack_opinions, read_opinions, unpack_opinions
from spacy_greek_trf.combination.ranker import count_right
from spacy_greek_trf.corpus.shards import fingerprint_files
from spacy_greek_trf.greek.view import View
from spacy_greek_trf.reports.bootstrap import differences
from spacy_greek_trf.reports.prediction import read_words
from spacy_greek_trf.training.config import read_config
from spacy_greek_trf.training.members import finish, stored_opinions
from spacy_greek_trf.training.plan import Plan
from spacy_greek_trf.training.recipe import read_section
from spacy_greek_trf.training.runs import fold_runs, member_runs, read_folds, read_gold
from spacy_greek_trf.treebank.analysis import read_analysis, to_analysis
from spacy_greek_trf.treebank.conllu import read_conllu, write_back
from spacy_greek_trf.treebank.docs import to_doc
from spacy_greek_trf.treebank.metrics import Comparison
from spacy_greek_trf.treebank.sentences import read_sentences


def opinions_on(treebank, run):
    """Kept beside the member, which is slow to run."""
    file = run.folder / f"parsed-{fingerprint_files([treebank])[:16]}.opinions"
    if not file.exists():
        nlp = spacy.load(run.pipeline)
        with atomic_file(file) as output:
            output.write(pack_opinions(ask(nlp, View(list(read_conllu(treebank, nlp.vocab))))))
    return unpack_opinions(file.read_bytes())


def to_conllu(treebank, trees, tagger):
    """The treebank's words with those trees, and the tags of `tagger`'s opinions."""
    groups = read_words(treebank)
    vocab = Vocab(strings=["ROOT"])
    docs = [to_doc(group, vocab, annotated=False) for group in groups]
    write_parses(View(docs), trees, vocab)
    tags = (tag for opinion in tagger for tag in opinion.tags)
    for token, (upos, features) in zip((t for doc in docs for t in doc), tags, strict=True):
        token.pos_ = upos
        token.set_morph(features)
    return "".join(map(write_back, groups, docs, strict=True))


def systems(treebank, opinions, voters, rankers):
    """Yields each system's name, its CoNLL-U, and the name of the system to set it against."""
    for name, own in sorted(opinions.items(), key=lambda item: item[0] != "biaffine"):
        yield name, to_conllu(treebank, [each.parse for each in own], own), "biaffine"
    written = partial(to_conllu, treebank, tagger=opinions[voters[0]])
    yield "blend of all", written(blend_all(opinions, list(opinions))), "best"
    yield "blend", written(blend_all(opinions, voters)), "best"
    if rankers:
        contests = make_contests(opinions, voters, rankers["ranker"].counts)
        for name, ranker in rankers.items():
            yield name, written(ranker.choose(contests)), "blend"
        gold = read_opinions(View(list(read_conllu(treebank, Vocab()))))
        best = [
            max(contest.trees, key=partial(count_right, gold=truth.parse))
            for contest, truth in zip(contests, gold, strict=True)
        ]
        yield "oracle", written(best), "blend"


def print_table(treebank, opinions, voters, rankers, work):
    gold = read_analysis(treebank)
    print(f"\n{treebank.name}\n\n| | UPOS | UFeats | UAS | LAS | Against | LAS difference |")
    print("| --- | ---: | ---: | ---: | ---: | --- | ---: |")
    found = {}
    for name, conllu, other in systems(treebank, opinions, voters, rankers):
        found[name] = Comparison(gold, to_analysis(read_sentences(conllu.split("\n"), name), name))
        if name in ("blend", "ranker"):
            (work / f"{name}-{treebank.name}").write_text(conllu, encoding="utf-8")
        if other == "best":
            other = max(opinions, key=lambda member: found[member].tallies["LAS"].score.f1)
        cells = [f"{found[name].tallies[m].score.f1:.2f}" for m in ("UPOS", "UFeats", "UAS", "LAS")]
        against = ["", ""]
        if other != name and other in found:
            gap = differences(found[other], found[name])["LAS"]
            against = [other, "{difference:+.2f} ({low:+.2f} to {high:+.2f})".format(**gap)]
        print("|", " | ".join([name, *cells, *against]), "|")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+", help="CoNLL-U files to score, and configs")
    parser.add_argument("--set", nargs="*", default=[], action="extend")
    args = parser.parse_args()
    config = read_config([file for file in args.files if file.suffix == ".cfg"], args.set)
    plan = read_section(Plan, config, "combination")
    runs = member_runs(config, plan, self_train=False) | member_runs(config, plan, self_train=True)
    finish(list(runs.values()), 1)  # refuses members that were trained with other settings
    dev, gold = stored_opinions(runs), read_gold(plan.dev)
    voters = choose_voters(dev, gold)
    print("Voters:", ", ".join(voters))
    rankers = {}
    if plan.folds:
        trials = RankerTrials(read_folds(fold_runs(config, plan)), dev, voters, gold)
        rankers = {"ranker, all features": trials.fit(list(GROUPS)), "ranker": trials.best()}
        best = rankers["ranker"]
        print("The pipeline has", "the ranker" if trials.gain(best) > 0 else "the blend alone")
        print(f"Features: {', '.join(best.groups)}, for {trials.gain(best):+} tokens on dev")
    for treebank in (file for file in args.files if file.suffix != ".cfg"):
        opinions = {name: opinions_on(treebank, run) for name, run in runs.items()}
        print_table(treebank, opinions, voters, rankers, plan.work)


if __name__ == "__main__":
    main()
