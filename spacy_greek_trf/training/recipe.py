"""The `[recipe]` section of a config: what to train on, and how."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, Field, ValidationError

from ..errors import InputError

Share = Annotated[float, Field(ge=0, le=1)]
Amount = Annotated[float, Field(ge=0)]


class Section(BaseModel, extra="forbid"):
    pass


def read_section[T: Section](kind: type[T], config: Mapping[str, Any], name: str) -> T:
    try:
        return kind(**config.get(name, {}))
    except ValidationError as error:
        faults = (f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors())
        raise InputError(f"in the config's [{name}], {'; '.join(faults)}") from None


class Corpus(Section):
    """
    path: a DocBin, or a folder of them.
    passes: how often each sentence is met. It may be a fraction.
    start: the share of training that goes by before the first pass.
    complete: have the pipeline, as it was before training, label the layers that these lack.
    """

    path: Path
    passes: Amount
    start: float = Field(0, ge=0, lt=1)
    complete: bool = False


class Noise(Section):
    """The share of sentences that the network reads with each change."""

    upper: Share = 0
    lower: Share = 0
    unaccented: Share = 0
    no_final_stop: Share = 0


class Recipe(Section):
    """
    scale: multiplies the passes of every corpus.
    encoder_rate: for the pretrained weights. head_rate is for all others.
    frozen_layers: how many of the first layers stay as they are, and with any the embeddings.
    remember_mb: memory for what those layers make of each sentence, so that they read it once.
    weights: of each component's loss, where it is not 1.
    soft_targets: learn the teacher's second choices too, where a corpus has them.
    """

    corpora: dict[str, Corpus]
    dev: list[Path] = []
    scale: float = Field(1, gt=0)
    batch_words: int = Field(gt=0)
    encoder_rate: Amount
    head_rate: Amount
    frozen_layers: int = Field(0, ge=0)
    remember_mb: int = Field(0, ge=0)
    warmup: float = Field(0.06, ge=0, lt=1)
    weight_decay: Amount = 0.01
    weights: dict[str, Amount] = {}
    soft_targets: bool = True
    noise: Noise = Noise()
    seed: int = Field(0, ge=0, lt=2**32)
    checkpoint_seconds: float = 300
