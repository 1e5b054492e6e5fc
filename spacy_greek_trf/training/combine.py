"""From a config with a `[combination]` to a pipeline of several parsers, on disk."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import spacy
from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab
from thinc.api import Config

from ..atomic import atomic_file
from ..combination.choices import Fold, RankerTrials, blend_all, choose_voters, total_right
from ..combination.opinions import parser_of, read_opinions
from ..combination.ranker import Ranker
from ..corpus.models import load_pipeline
from ..errors import InputError
from ..greek.view import View
from .docbins import read_docs
from .folders import atomic_pipeline_folder, save_pipeline
from .members import Run, finish
from .plan import LEAD, Member, Plan, Settings, member_config
from .recipe import read_section
from .silver import label

_TRAIN = "recipe.corpora.treebank.path"


def combine(config: Config, output: Path, *, jobs: int) -> dict[str, float]:
    """Returns the development set's LAS, counted in tokens, for each voter and for the whole."""
    plan = read_section(Plan, config, "combination")
    _check(plan, output)
    gold = read_opinions(View(read_docs(plan.dev, Vocab())))
    with atomic_pipeline_folder(output, plan.lead or None) as draft:
        runs = {LEAD: Run(plan.work / LEAD, plan.lead, plan.dev)} if plan.lead else {}
        runs |= member_runs(config, plan, self_train=False)
        parts = split_folds(read_docs(plan.train, Vocab()), plan.folds)
        fold_runs = [_fold_runs(config, plan, parts, fold) for fold in range(plan.folds)]
        everything = [run for each in (runs, *fold_runs) for run in each.values()]
        done = dict(zip((run.folder for run in everything), finish(everything, jobs), strict=True))
        if later := member_runs(config, plan, self_train=True):
            _label_texts(plan, runs, jobs)
            found = finish(list(later.values()), jobs)
            done.update(zip((run.folder for run in later.values()), found, strict=True))
            runs |= later

        opinions = {name: done[run.folder] for name, run in runs.items()}
        voters = choose_voters(opinions, gold)
        right = {
            name: total_right([each.parse for each in opinions[name]], gold) for name in voters
        }
        right["blend"] = total_right(blend_all(opinions, voters), gold)
        ranker = None
        if parts:
            folds = [
                Fold(read_opinions(View(part)), {n: done[run.folder] for n, run in each.items()})
                for part, each in zip(parts, fold_runs, strict=True)
            ]
            trials = RankerTrials(folds, opinions, voters, gold)
            if (gain := trials.gain(best := trials.best())) > 0:
                ranker, right["ranker"] = best, right["blend"] + gain
        assemble({name: runs[name].pipeline for name in voters}, ranker, draft)
    words = sum(len(sentence.tags) for sentence in gold)
    return {name: count / words for name, count in right.items()}


def assemble(voters: Mapping[str, str], ranker: Ranker | None, folder: Path) -> None:
    """voters: pipelines by name. The first gives all but the trees."""
    first, *others = voters
    nlp = spacy.load(voters[first])
    parser = parser_of(nlp)
    assert parser is not None
    combiner: Any = nlp.add_pipe("greek_trf_combiner", "combiner", after=parser.name)
    combiner.members = {name: spacy.load(voters[name]) for name in others}
    combiner.ranker = ranker
    nlp.meta.update(name="combination", performance={})
    save_pipeline(nlp, folder)


def member_runs(config: Config, plan: Plan, *, self_train: bool) -> dict[str, Run]:
    return {
        name: Run(
            plan.work / name,
            member_config(config, plan.encoder, _settings(plan, member)),
            plan.dev,
        )
        for name, member in plan.members_that(self_train=self_train).items()
    }


def split_folds(docs: Sequence[Doc], folds: int) -> list[Sequence[Doc]]:
    """By whole documents, whose names and topics a parser would otherwise know."""
    if len(docs) < folds:
        raise InputError(
            f"the treebank has {len(docs)} documents, too few for {folds} folds: divide it with"
            " `# newdoc` lines, or set combination.folds to 0"
        )
    return [docs[fold::folds] for fold in range(folds)]


def _check(plan: Plan, output: Path) -> None:
    """Refuses now what would otherwise fail after hours of training."""
    members = plan.members_that(self_train=False)
    if reserved := {LEAD, "blend", "ranker"} & plan.members.keys():
        raise InputError(f"{reserved.pop()!r} cannot name a member: choose another name")
    if len(members) + bool(plan.lead) < 2:
        raise InputError("a combination needs two members or more that learn from the treebank")
    if plan.folds == 1 or (plan.folds and not any(each.jackknifed for each in members.values())):
        raise InputError(
            "the ranker needs 2 folds or more and a jackknifed member; 0 folds is none"
        )
    if plan.work.resolve().is_relative_to(output.resolve()):
        raise InputError(
            f"{output} would replace the members in {plan.work}: choose another folder"
        )
    for file in (*plan.texts.split(), *filter(None, [plan.lexicon])):
        if not Path(file).is_file():
            raise InputError(f"there is no file {file}")
    if plan.lead:
        lead = load_pipeline.__wrapped__(plan.lead)
        if parser_of(lead) is None or "combiner" in lead.component_names:
            raise InputError(f"{plan.lead} cannot lead: give a pipeline with one parser of ours")


def _settings(plan: Plan, member: Member) -> Settings:
    settings: Settings = {_TRAIN: str(plan.train)}
    if member.analyser:
        settings["components.tok2vec.model.lexicon"] = plan.lexicon
    if member.silver:
        settings["recipe.corpora.silver"] = {"path": str(_silver(plan)), "passes": member.silver}
    return settings | member.settings


def _fold_runs(
    config: Config, plan: Plan, parts: Sequence[Sequence[Doc]], fold: int
) -> dict[str, Run]:
    folder = plan.work / f"fold-{fold + 1}"
    rest = [doc for number, part in enumerate(parts) if number != fold for doc in part]
    train, held_out = folder / "train.spacy", folder / "held-out.spacy"
    for path, docs in (train, rest), (held_out, parts[fold]):
        with atomic_file(path) as file:
            file.write(DocBin(docs=docs).to_bytes())
    runs = {}
    for name, member in plan.members_that(self_train=False).items():
        if member.jackknifed:
            settings = _settings(plan, member) | plan.fold_settings | {_TRAIN: str(train)}
            recipe = member_config(config, plan.fold_encoder, settings)
            runs[name] = Run(folder / name, recipe, held_out, keep=False)
    return runs


def _silver(plan: Plan) -> Path:
    return plan.work / "labelled-texts"


def _label_texts(plan: Plan, runs: Mapping[str, Run], jobs: int) -> None:
    first, *others = runs
    names = [first, *(name for name in others if plan.members[name].labels)]
    labeller = plan.work / "blend"
    with atomic_pipeline_folder(labeller) as draft:
        assemble({name: runs[name].pipeline for name in names}, None, draft)
    texts = list(map(Path, plan.texts.split()))
    list(label(str(labeller), texts, _silver(plan), jobs=jobs, words=plan.words))
    load_pipeline.cache_clear()
    print(f"{_silver(plan)} is ready", flush=True)
