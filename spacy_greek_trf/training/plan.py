"""The `[combination]` section of a config: which parsers to train, and on what."""

from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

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

    @property
    def silver(self) -> Path:
        return self.work / "labelled-texts"

    def members_that(self, *, self_train: bool) -> dict[str, Member]:
        return {
            name: member
            for name, member in self.members.items()
            if bool(member.silver) == self_train
            and (self.lexicon or not member.analyser)
            and (self.texts.strip() or not member.silver)
        }
