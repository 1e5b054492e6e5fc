"""Finds the subcommand and turns the user's mistakes into one-line errors."""

import argparse
import errno
import importlib
import os
import re
import sys
from collections.abc import Sequence
from importlib.metadata import version

from ..errors import InputError

# Each is a module of this package with `add_arguments(parser)`, `run(args)` and a docstring that
# has an indented example. They import spaCy inside `run`, so that --help answers at once.
COMMANDS: list[str] = [
    "annotate",
    "show",
    "evaluate",
    "blend",
    "assets",
    "convert",
    "splitter",
    "everyday",
    "prune",
    "train",
    "label",
    "combine",
    "export",
    "restore",
    "ship",
    "search",
]

# The statuses that a shell gives to a command killed by SIGINT and by SIGPIPE.
_INTERRUPTED, _PIPE_CLOSED = 130, 141

_EXAMPLES = """examples:
{}

el-greek-trf COMMAND --help describes a command."""


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="el-greek-trf",
        description="Tags and parses Greek.",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=version("el-greek-trf"))
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    examples = []
    for name in COMMANDS:
        module = importlib.import_module(f".{name}", __package__)
        text = module.__doc__ or ""
        command = commands.add_parser(
            name,
            help=text.partition("\n")[0],
            description=text,
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        module.add_arguments(command)
        command.set_defaults(run=module.run)
        examples += re.findall(rf"^ +(.*el-greek-trf {name}(?:.*\\\n)*.*)", text, re.MULTILINE)[:1]
    parser.epilog = _EXAMPLES.format("\n".join(f"  {example}" for example in examples))
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    try:
        args = build_parser().parse_args(argv)
        status = args.run(args) or 0
        sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        _drop_output()
        return _PIPE_CLOSED
    except (InputError, OSError) as error:
        print(f"el-greek-trf: {_describe(error)}", file=sys.stderr)
        try:
            sys.stdout.flush()
        except OSError:
            _drop_output()
        return 1


def _describe(error: Exception) -> str:
    if not isinstance(error, OSError) or not error.strerror:
        return str(error)
    place = f"{error.filename}: " if error.filename else ""
    advice = ": make room and run the same command again" if error.errno == errno.ENOSPC else ""
    return f"{place}{error.strerror}{advice}"


def _drop_output() -> None:
    """Python would otherwise try to flush standard output at exit, and complain."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
