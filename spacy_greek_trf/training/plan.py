"""The `[combination]` section of a config, and the training runs that follow from it."""

from collections.abc import Mapping
from copy import deepcopy
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field
from thinc.api import Config

from ..errors import InputError
from ..networks.pretrained import read_config
from .recipe import Amount, Section

LEAD = "lead"
Name = Annotated[str, Field(pattern=r"^[A-Za-z][A-Za-z0-9_]*$")]
Settings = dict[str, Any]  # by their dotted names


class Member(Section):
    """
    settings: how its config differs from the shared one.
    analyser: read the lexicon. Without a lexicon, the member is left out.
    silver: passes over the labelled texts. Without texts, a member that has any is left out.
    jackknifed: train small copies of it on the folds, for the ranker to learn from.
    labels: take part in labelling the texts.
    """

    settings: Settings = Field(default_factory=dict)
    analyser: bool = False
    silver: Amount = 0
    jackknifed: bool = False
    labels: bool = False


class Plan(Section):
    """
    train, dev: DocBins.
    work: the folder that keeps each member, and lets a run resume.
    encoder, fold_encoder: pretrained encoders' folders, for the members and for the folds.
    fold_settings: how the folds' config differs.
    folds: 0 for no ranker.
    lead: a trained pipeline that gives all but the trees, and votes first. Else the first member.
    texts: files of raw text, with spaces between them. words: how many of each, or 0 for all.
    """

    train: Path
    dev: Path
    work: Path
    encoder: Path
    fold_encoder: Path
    fold_settings: Settings = Field(default_factory=dict)
    folds: int = Field(ge=0)
    lead: str = ""
    lexicon: str = ""
    texts: str = ""
    words: int = Field(0, ge=0)
    members: dict[Name, Member]

    def members_that(self, *, self_train: bool) -> dict[str, Member]:
        return {
            name: member
            for name, member in self.members.items()
            if bool(member.silver) == self_train
            and (self.lexicon or not member.analyser)
            and (self.texts.strip() or not member.silver)
        }


def member_config(shared: Config, encoder: Path, settings: Mapping[str, Any]) -> Config:
    """The shared config, on the whole of a pretrained encoder, with a member's settings."""
    if not (encoder / "config.json").is_file():
        raise InputError(f"there is no encoder in {encoder}: make it with `el-greek-trf prune`")
    sizes = read_config(encoder)
    config = deepcopy({name: dict(part) for name, part in shared.items() if name != "combination"})
    config["components"]["tok2vec"]["model"].update(
        source=str(encoder),
        width=sizes["hidden_size"],
        depth=sizes["num_hidden_layers"],
        pool_after=sizes["num_hidden_layers"],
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
