"""Score a parser against a treebank and show where it goes wrong.

Works for any UD language and any parser's CoNLL-U. With neither --system nor --model, scores the
shipped model. Give two of them to see whether they differ by more than chance.

Example:
  el-greek-trf evaluate test.conllu --html report.html
"""

import argparse
import json
from functools import partial
from pathlib import Path

from ..atomic import atomic_file
from ..corpus.models import DEFAULT_MODEL, load_pipeline
from ..corpus.outputs import Output
from ..errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    # One list keeps the order given: a file is a Path, and a model a string.
    add_system = partial(add, action="append", dest="systems")
    add("gold", type=Path, metavar="GOLD.conllu")
    add_system("--system", type=Path, metavar="PARSED.conllu", help="a parser's output")
    add_system("--model", metavar="NAME", help="a spaCy pipeline's name or folder")
    add(
        "--gold-words",
        action="store_true",
        help="give the model the treebank's tokens and sentences instead of its raw text",
    )
    add("--greedy", action="store_true", help="with --gold-words: best heads, even if no tree")
    add(
        "--properties",
        type=Path,
        metavar="TRAIN.conllu",
        help="where to learn which features each UPOS can have (default: the gold file)",
    )
    add("--json", type=Path, metavar="FILE", help="write every figure as JSON")
    add("--html", type=Path, metavar="FILE", help="write a report with matrices and trees")
    add("--conllu", type=Path, metavar="FILE", help="write the model's analysis")


def run(args: argparse.Namespace) -> None:
    from ..reports.results import collect_results
    from ..reports.tables import to_text
    from ..reports.tagging import find_properties
    from ..treebank.analysis import read_analysis, to_analysis
    from ..treebank.metrics import Comparison
    from ..treebank.sentences import read_sentences

    systems: list[Path | str] = args.systems or [DEFAULT_MODEL]
    _check_options(args, systems)
    gold = read_analysis(args.gold)
    properties = find_properties(read_analysis(args.properties) if args.properties else gold)
    comparisons, outputs = [], {}
    for system in systems:
        if isinstance(system, Path):
            analysis = read_analysis(system)
        else:
            conllu = _predict(system, args)
            analysis = to_analysis(read_sentences(conllu.split("\n"), system), system)
            if args.conllu:
                outputs[args.conllu] = conllu
        comparisons.append(Comparison(gold, analysis))
    results = collect_results(comparisons, properties)
    if args.json:
        outputs[args.json] = json.dumps(results, ensure_ascii=False, indent=1) + "\n"
    if args.html:
        from ..reports.page import to_html

        outputs[args.html] = to_html(results, comparisons)
    for path, text in outputs.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        with atomic_file(path) as file:
            file.write(text.encode())
    print(to_text(results))


def _check_options(args: argparse.Namespace, systems: list[Path | str]) -> None:
    models = sum(isinstance(system, str) for system in systems)
    if len(systems) > 2:
        raise InputError("give at most two of --system and --model")
    if args.gold_words and not models:
        raise InputError("--gold-words needs a model: a --system file already has its words")
    if args.greedy and not args.gold_words:
        raise InputError("--greedy needs --gold-words")
    if args.conllu and models != 1:
        raise InputError("--conllu needs exactly one model")
    inputs = [path for path in (args.gold, args.properties, *systems) if isinstance(path, Path)]
    Output("-", None).refuse_inputs(inputs)
    taken = {path.resolve() for path in inputs}
    for path in filter(None, (args.json, args.html, args.conllu)):
        if path.resolve() in taken:
            raise InputError(f"{path} is given twice and would be overwritten: use another name")
        if path.exists() and not path.is_file():
            raise InputError(f"{path} is not a regular file: give a file's name")
        taken.add(path.resolve())


def _predict(model: str, args: argparse.Namespace) -> str:
    from ..reports.prediction import predict_from_text, predict_from_words

    if args.gold_words:
        return predict_from_words(load_pipeline(model), args.gold, greedy=args.greedy)
    return predict_from_text(load_pipeline(model), args.gold)
