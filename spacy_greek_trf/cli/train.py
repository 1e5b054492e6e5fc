"""Train a pipeline from a config that has a [recipe]. Run it again to resume.

Example:
  el-greek-trf train configs/pipeline.cfg configs/gold.cfg training/gold --set recipe.scale=0.1
"""

import argparse
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("config", type=Path, nargs="+", help="later files change earlier ones")
    parser.add_argument("output", type=Path, help="the folder to save the pipeline in")
    parser.add_argument(
        "--set",
        nargs="*",
        default=[],
        action="extend",
        metavar="SECTION.KEY=VALUE",
        help="change values of the config",
    )


def run(args: argparse.Namespace) -> None:
    from ..layers.runtime import require_torch

    require_torch()
    from ..training.config import read_config
    from ..training.train import train

    report(args.output, train(read_config(args.config, args.set), args.output))


def report(output: Path, scores: dict[str, float]) -> None:
    print(f"{output}:", *(f"{name} {100 * score:.2f}" for name, score in scores.items()))
