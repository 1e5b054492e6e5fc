"""Train several parsers, and combine them in one pipeline. Run it again to resume.

Example:
  el-greek-trf combine configs/combination.cfg training/el/combination --jobs 4
"""

import argparse

from ..errors import InputError
from . import train


def add_arguments(parser: argparse.ArgumentParser) -> None:
    train.add_arguments(parser)
    parser.add_argument("--jobs", type=int, default=1, help="runs side by side (default: 1)")


def run(args: argparse.Namespace) -> None:
    from ..layers.runtime import require_torch

    if args.jobs < 1:
        raise InputError(f"--jobs must be 1 or more, not {args.jobs}")
    require_torch()
    from ..training.combine import combine
    from ..training.config import read_config

    train.report(
        args.output, combine(read_config(args.config, args.set), args.output, jobs=args.jobs)
    )
