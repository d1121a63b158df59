"""The command line's flags, and the Settings they make."""

import argparse
import re
from collections.abc import Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any, NoReturn

from explainer.core.errors import ExplainerError
from explainer.core.settings import Settings, assignments, comma_separated, label_mapping

_DEFAULTS = Settings()


class Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        # With abbreviations, an operation's --method could be taken for another flag.
        super().__init__(allow_abbrev=False, **options)

    def error(self, message: str) -> NoReturn:
        raise ExplainerError(f"{message}. See `{self.prog} --help`.")


class _Describe(argparse.Action):
    def __call__(self, parser: Any, namespace: argparse.Namespace, values: Any, option_string: Any = None) -> None:
        label, _, meaning = values.partition("=")
        if not meaning.strip():
            parser.error('Write --describe as label=words, as in --describe "tech=science and technology"')
        setattr(namespace, self.dest, getattr(namespace, self.dest, {}) | {label.strip(): meaning.strip()})


class _Versus(argparse.Action):
    def __call__(self, parser: Any, namespace: argparse.Namespace, values: Any, option_string: Any = None) -> None:
        name, equals, source = values.partition("=")
        given = getattr(namespace, self.dest, {})
        if not equals:
            # `run attribute --versus lime` names a second method.
            namespace.second_method = values
        elif not source or name in given:
            parser.error("Give each --versus a name of its own and a model, as in --versus v2=path/to/model")
        else:
            setattr(namespace, self.dest, given | {name: source})


def _judges(text: str) -> list[str]:
    return [] if text.strip().lower() == "none" else comma_separated(text)


def _relationships(text: str) -> dict[str, str]:
    return assignments(text, "Write --relationships as judge=relationship, as in flan=independent+untuned.")


def _optional(text: str) -> str | None:
    return None if text.lower() == "none" else text


def _shared() -> Parser:
    parser = Parser(add_help=False, argument_default=argparse.SUPPRESS)
    add = parser.add_argument_group("model").add_argument
    add(
        "--model",
        help="hub name, folder, URL, file.py:function, file.joblib, prompt:FILE, zero-shot:NAME, instruct:NAME or llm",
    )
    add("--versus", action=_Versus, metavar="NAME=MODEL", help="another model beside the first; may be repeated")
    add("--labels", type=comma_separated, help="the model's labels, comma-separated, in its order")
    add("--multi-label", action="store_true", help="for a served model: a text may have several labels")
    add("--task", help="a sentence that describes the task, for the judges and the edits")
    add(
        "--describe",
        dest="descriptions",
        action=_Describe,
        metavar="LABEL=WORDS",
        help="what a label means, for the judges and the edits; once for each label that needs it",
    )
    add("--trust-remote-code", action="store_true", help="let models run their own code")
    add("--device", help="where models run: auto (default), cpu, cuda, cuda:N or mps")
    add = parser.add_argument_group("data").add_argument
    add("--data", help="a table, or a Hugging Face dataset's name or folder")
    add("--train", help="the training split, in the same forms")
    for role in ("text", "pair", "label", "id"):
        add(f"--{role}-column", metavar="NAME", help=f"the {role} column, when detection fails")
    add("--label-map", type=label_mapping, help="what the data's labels mean, as in 0=negative,1=positive")
    add("--no-corrections", dest="corrections", action="store_false", help="use the file's labels, without yours")
    add("--language", metavar="CODE", help="the texts' language, such as de or zh, when detection fails")
    add("--split", help="the dataset's split, or the workbook's sheet")
    add("--encoding", help="the file's encoding, when detection fails")
    add = parser.add_argument_group("helper models").add_argument
    add("--judges", type=_judges, help=f"comma-separated, or none (default: {','.join(_DEFAULTS.judges)})")
    add("--relationships", type=_relationships, help="what model cards do not say, as in gpt-4o=independent+untuned")
    add("--editor", type=_optional, help=f"writes the edits, or none for the word search (default: {_DEFAULTS.editor})")
    add("--steer", type=_optional, help=f"checks meaning during a search, or none (default: {_DEFAULTS.steer})")
    add("--filler", help=f"the masked language model that suggests words (default: {_DEFAULTS.filler})")
    add("--fluency", type=_optional, help=f"checks grammar during a search, or none (default: {_DEFAULTS.fluency})")
    add("--embedder", help=f"for similar rows and slices (default: {_DEFAULTS.embedder})")
    add("--closs-mlm", metavar="NAME", help="for CLOSS, the masked language model that the classifier was tuned from")
    add("--polyjuice", metavar="NAME", help=f"for Polyjuice's checkpoint back end (default: {_DEFAULTS.polyjuice})")
    add("--llm", help="a LangChain chat model as provider:model, or huggingface:NAME to run one in this process")
    add("--llm-url", help="the address of its server")
    add(
        "--llm-timeout",
        type=float,
        metavar="SECONDS",
        help=f"for a served model too (default: {_DEFAULTS.llm_timeout:g})",
    )
    add("--prompts", metavar="FILE", help="a YAML file of prompts to use in place of those in prompts/editing.yaml")
    add("--no-cache", dest="cache", action="store_false", help="neither read nor keep results on disk")
    add("--seed", type=_seed, help="for LIME, samples and intervals (default: 0)")
    return parser


def _serving() -> Parser:
    parser = Parser(add_help=False, argument_default=argparse.SUPPRESS)
    add = parser.add_argument_group("serving").add_argument
    add("--host", help="beyond loopback, --auth or --public is required")
    add("--port", type=int, help="default: the first free one from 7860")
    add("--url", help="the page's address or path behind a proxy, such as https://example.org/explainer")
    add("--auth", metavar="FILE", help="a file of user:password lines; EXPLAINER_AUTH can hold them instead")
    add("--public", action="store_true", help="a demo without a login: no loading, no stored history")
    add("--no-browser", action="store_true", help="do not open the page")
    return parser


def _seed(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError("it must be a whole number, 0 or more")
    return int(text)


def parser() -> Parser:
    shared = _shared()
    top = Parser(prog="explainer", parents=[shared, _serving()], description="With no command, serves the chat.")
    top.set_defaults(host="127.0.0.1", port=None, url=None, auth=None, public=False, no_browser=False)
    commands = top.add_subparsers(dest="command", parser_class=Parser)

    ask = commands.add_parser("ask", parents=[shared], help="one conversation in the terminal")
    ask.add_argument("turns", nargs="+", metavar="TURN")
    ask.add_argument("--json", action="store_true", help="print a JSON line a turn")
    ask.add_argument("--calls", action="store_true", help="each TURN is JSON, as an answer's options are")
    ask.add_argument("--resume", metavar="ID", help="continue a stored conversation")

    commands.add_parser("route", parents=[shared], help="how each line of standard input is understood")

    mcp = commands.add_parser("mcp", parents=[shared], help="serve the operations to a coding agent as MCP tools")
    mcp.add_argument("--out", type=Path, metavar="FOLDER", help="where its files go (default: in your data folder)")

    run = commands.add_parser(
        "run",
        parents=[shared],
        help="one operation on every row, or once on all of them",
        epilog="The operation's arguments are flags too, such as --method and --target: see docs/operations.md.",
    )
    run.add_argument("operation")
    run.add_argument("--out", required=True, metavar="FILE", help="the .jsonl file to write, or to finish")
    run.add_argument("--overwrite", action="store_true", help="start again, whatever the file holds")
    run.add_argument("--ray", metavar="ADDRESS", help="share the rows among Ray workers: local, or a cluster's address")
    run.add_argument("--workers", type=_positive, metavar="N", help="default: as many as cores and memory allow")

    _add_benchmark(commands.add_parser("benchmark", parents=[shared], help="score counterfactual methods alike"))
    _add_concepts(
        commands.add_parser("concepts", parents=[shared, _serving()], help="the causal benchmark of concepts")
    )
    audit = commands.add_parser("audit", parents=[shared], help="look for faults unattended, and write a report")
    audit.add_argument("--budget", type=_minutes, default=8.0, metavar="MINUTES", help="loading aside (default: 8)")
    audit.add_argument("--out", type=Path, default=Path("audit"), metavar="FOLDER", help="default: audit")
    check = commands.add_parser("check", parents=[shared], help="replay saved cases; exits with 1 on a regression")
    check.add_argument("cases", type=Path, help="from an audit, or from “save the cases” in the chat")
    check.add_argument("--junit", type=Path, metavar="FILE", help="also write JUnit XML")
    _add_compare(commands.add_parser("compare", parents=[shared], help="exits with 1 if a --versus model is worse"))
    history = commands.add_parser("history", help="list, export or delete stored conversations")
    history.add_argument("action", nargs="?", choices=["list", "export", "delete"], default="list")
    history.add_argument("id", nargs="?")
    history.add_argument("--user", default="", help="whose conversations, when the chat has a login")
    commands.add_parser("clear-cache", help="delete the cached results, which hold your texts")
    return top


def _positive(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError("it must be a whole number, 1 or more")
    return int(text)


def _minutes(text: str) -> float:
    if not re.fullmatch(r"[0-9]{0,5}\.?[0-9]+", text) or not float(text):
        raise argparse.ArgumentTypeError("it must be a number of minutes, above 0")
    return float(text)


def _share(text: str) -> float:
    if not re.fullmatch(r"0|0?\.[0-9]+", text):
        raise argparse.ArgumentTypeError("it must be a share under 1, such as 0.02")
    return float(text)


def _add_compare(command: Parser) -> None:
    add = command.add_argument
    add("--by", type=comma_separated, default=[], metavar="COLUMNS", help="also check each group of these columns")
    add("--metric", default="accuracy", help="as for the score operation (default: accuracy)")
    add("--target", metavar="LABEL", help="score this label against the rest")
    add(
        "--max-drop",
        type=_share,
        metavar="SHARE",
        help="also fail on a larger fall, even one that chance could explain",
    )
    add("--json", action="store_true", help="print a JSON line a comparison")


def _add_benchmark(command: Parser) -> None:
    add = command.add_argument
    add("--methods", type=comma_separated, default=[], help="comma-separated, as in editor,guided,closs:ablation=sv")
    add("--score", nargs="+", default=[], metavar="FILE", help="files of someone else's counterfactuals")
    add("--limit", type=_positive, metavar="N", help="the first N rows only")
    add("--count", type=_positive, default=3, help="edits a row; diversity needs two or more (default: 3)")
    add("--perplexity-model", default="openai-community/gpt2", metavar="NAME", help="default: GPT-2")
    add("--out", type=Path, default=Path("benchmark"), metavar="FOLDER", help="default: benchmark")


def _add_concepts(command: Parser) -> None:
    add = command.add_argument
    add("causal_model", nargs="?", help="disease, cv, violence or a YAML file; without one, paired --data and --train")
    add("--chat", action="store_true", help="open the generated data in the chat, in place of the benchmark")
    add("--size", type=_positive, default=1_500, help="texts to generate for the classifier (default: 1500)")
    add("--writer", choices=["grammar", "llm"], default="grammar", help="what writes them (default: grammar)")
    add("--methods", type=comma_separated, default=[], help="explainers, comma-separated (default: all but cf_gen)")
    add("--limit", type=_positive, metavar="N", help="explain the first N texts only")
    add("--out", type=Path, metavar="FOLDER", help="default: concepts, or concepts-NAME for a causal model")


def with_leading_minuses(words: Sequence[str]) -> list[str]:
    """argparse would take the value in `--label-map -1=negative` for a flag."""
    joined: list[str] = []
    for word in words:
        is_value = joined[-1:] in (["--label-map"], ["--labels"], ["--describe"]) and re.match(r"-\d", word)
        joined.append(f"{joined.pop()}={word}" if is_value else word)
    return joined


def settings(arguments: argparse.Namespace) -> Settings:
    return Settings(
        **{field.name: getattr(arguments, field.name) for field in fields(Settings) if field.name in arguments}
    )
