"""The runs that a combination's plan calls for: its members, and their copies on the folds."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from pathlib import Path
from typing import Any

from spacy.tokens import DocBin
from spacy.vocab import Vocab
from thinc.api import Config

from ..atomic import atomic_file
from ..combination.choices import Fold
from ..combination.opinions import Opinion, read_opinions
from ..errors import InputError
from ..greek.view import View
from ..networks.pretrained import read_config
from .docbins import read_docs
from .members import Run, stored_opinions
from .plan import LEAD, Member, Plan, Settings

_TRAIN = "recipe.corpora.treebank.path"


def member_runs(config: Config, plan: Plan, *, self_train: bool) -> dict[str, Run]:
    runs = (
        {LEAD: Run(plan.work / LEAD, plan.lead, plan.dev)} if plan.lead and not self_train else {}
    )
    for name, member in plan.members_that(self_train=self_train).items():
        recipe = _config(config, plan.encoder, _settings(plan, member))
        runs[name] = Run(plan.work / name, recipe, plan.dev)
    return runs


def fold_runs(config: Config, plan: Plan) -> list[dict[str, Run]]:
    """Writes the folds. Each is one stretch of the treebank, so that few articles are in two."""
    docs = read_docs(plan.train, Vocab())
    if len(docs) < plan.folds:
        raise InputError(
            f"{plan.train} has {len(docs)} documents, too few for {plan.folds} folds: divide the"
            " treebank with `# newdoc` lines, or set combination.folds to 0"
        )
    folds = []
    for fold in range(plan.folds):
        folder = plan.work / f"fold-{fold + 1}"
        train, held_out = folder / "train.spacy", folder / "held-out.spacy"
        start, end = (len(docs) * edge // plan.folds for edge in (fold, fold + 1))
        for path, part in (train, docs[:start] + docs[end:]), (held_out, docs[start:end]):
            with atomic_file(path) as file:
                file.write(DocBin(docs=part).to_bytes())
        runs = {}
        for name, member in plan.members_that(self_train=False).items():
            if member.jackknifed:
                settings = _settings(plan, member) | plan.fold_settings | {_TRAIN: str(train)}
                recipe = _config(config, plan.fold_encoder, settings)
                runs[name] = Run(folder / name, recipe, held_out, keep=False)
        folds.append(runs)
    return folds


def read_gold(path: Path) -> list[Opinion]:
    return read_opinions(View(read_docs(path, Vocab())))


def read_folds(folds: Sequence[Mapping[str, Run]]) -> list[Fold]:
    return [
        Fold(read_gold(next(iter(runs.values())).held_out), stored_opinions(runs)) for runs in folds
    ]


def _settings(plan: Plan, member: Member) -> Settings:
    settings: Settings = {_TRAIN: str(plan.train)}
    if member.analyser:
        settings["components.tok2vec.model.lexicon"] = plan.lexicon
    if member.silver:
        settings["recipe.corpora.silver"] = {"path": str(plan.silver), "passes": member.silver}
    return settings | member.settings


def _config(shared: Config, encoder: Path, settings: Mapping[str, Any]) -> Config:
    """The shared config, on a pretrained encoder, with a member's settings."""
    if not (encoder / "config.json").is_file():
        raise InputError(f"there is no encoder in {encoder}: make it with `el-greek-trf prune`")
    sizes = read_config(encoder)
    config = deepcopy({name: dict(part) for name, part in shared.items() if name != "combination"})
    config["components"]["tok2vec"]["model"].update(
        source=str(encoder),
        width=sizes["hidden_size"],
        heads=sizes["num_attention_heads"],
        hidden=sizes["intermediate_size"],
    )
    for component in config["components"].values():
        if listener := component.get("model", {}).get("tok2vec"):
            listener["width"] = sizes["hidden_size"]
    for name, value in settings.items():
        *parents, key = name.split(".")
        section: Any = config
        for parent in parents:
            section = section.setdefault(parent, {})
        section[key] = value
    return Config(config)
