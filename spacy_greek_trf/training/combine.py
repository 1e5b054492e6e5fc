"""From a config with a `[combination]` to a pipeline of several parsers, on disk."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import spacy
from thinc.api import Config

from ..combination.choices import RankerTrials, blend_all, choose_voters, right_alone, total_right
from ..combination.factories import COMBINER, is_combination
from ..combination.opinions import parser_of
from ..combination.ranker import Ranker
from ..corpus.models import load_pipeline, pipeline_folder
from ..errors import InputError
from ..greek.dictionary import read_rows
from .folders import atomic_pipeline_folder, save_pipeline
from .members import Run, finish, stored_opinions
from .plan import LEAD, Plan
from .recipe import read_section
from .runs import fold_runs, member_runs, read_folds, read_gold
from .silver import label
from .texts import read_text_lines


def combine(config: Config, output: Path, *, jobs: int) -> dict[str, float]:
    """Returns the development set's LAS, counted in tokens, for each voter and for the whole."""
    plan = read_section(Plan, config, "combination")
    _check(plan, output)
    gold = read_gold(plan.dev)
    with atomic_pipeline_folder(output, plan.lead or None) as draft:
        runs, folds = member_runs(config, plan, self_train=False), fold_runs(config, plan)
        finish([run for each in (runs, *folds) for run in each.values()], jobs)
        if self_trained := member_runs(config, plan, self_train=True):
            _label_texts(plan, runs, jobs)
            finish(list(self_trained.values()), jobs)
            runs |= self_trained

        opinions = stored_opinions(runs)
        voters = choose_voters(opinions, gold)
        right = {name: right_alone(opinions[name], gold) for name in voters}
        right["blend"] = total_right(blend_all(opinions, voters), gold)
        ranker = None
        if folds:
            trials = RankerTrials(read_folds(folds), opinions, voters, gold)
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
    combiner: Any = nlp.add_pipe(COMBINER, "combiner", after=parser.name)
    combiner.members = {name: spacy.load(voters[name]) for name in others}
    combiner.ranker = ranker
    nlp.meta.update(name="combination", performance={})
    save_pipeline(nlp, folder)


def _check(plan: Plan, output: Path) -> None:
    """Refuses now what would otherwise fail after hours of training."""
    members = plan.members_that(self_train=False)
    if reserved := {LEAD, "blend", "ranker"} & plan.members.keys():
        raise InputError(f"{reserved.pop()!r} cannot name a member: choose another name")
    if len(members) + bool(plan.lead) < 2:
        raise InputError("a combination needs two members or more that learn from the treebank")
    if plan.folds == 1 or (plan.folds and not any(each.jackknifed for each in members.values())):
        raise InputError(
            "the ranker needs 2 folds or more and a jackknifed member: for no ranker, set"
            " combination.folds to 0"
        )
    if plan.work.resolve().is_relative_to(output.resolve()):
        raise InputError(
            f"{output} would replace the members in {plan.work}: choose another folder"
        )
    for file in (*plan.texts.split(), *filter(None, [plan.lexicon])):
        if not Path(file).is_file():
            raise InputError(f"there is no file {file}")
    if plan.lexicon:
        read_rows(Path(plan.lexicon))
    for text in map(Path, plan.texts.split()):
        if text.suffix != ".spacy":
            read_text_lines(text)
    if plan.lead:
        pipeline_folder(plan.lead)
        lead = spacy.load(plan.lead)
        if parser_of(lead) is None or is_combination(lead):
            raise InputError(f"{plan.lead} cannot lead: give a pipeline with one parser of ours")


def _label_texts(plan: Plan, runs: Mapping[str, Run], jobs: int) -> None:
    first, *others = runs
    names = [first, *(name for name in others if plan.members[name].labels)]
    labeller = plan.work / "blend"
    with atomic_pipeline_folder(labeller) as draft:
        assemble({name: runs[name].pipeline for name in names}, None, draft)
    texts = list(map(Path, plan.texts.split()))
    list(label(str(labeller), texts, plan.silver, jobs=jobs, words=plan.words))
    load_pipeline.cache_clear()
    print(f"{plan.silver} is ready", flush=True)
