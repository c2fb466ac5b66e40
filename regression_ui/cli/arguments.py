"""The command's grammar. Scripts depend on these names."""

import argparse
from importlib.metadata import version
from typing import Any, NoReturn

from regression_ui.cli.terminal import printable

DESCENTS = ("gd", "sgd", "minibatch", "sag", "momentum", "adam")
MODELS = ("ols", "ridge", "lasso", "elasticnet", *DESCENTS)
_COMMANDS = {
    "inspect": "show how a file was read",
    "fit": "fit, score and save one model",
    "predict": "write a file's rows and their predictions to standard output, as CSV",
}
_MANY: dict[str, Any] = {"action": "append", "default": []}
_FLAG: dict[str, Any] = {"action": "store_true"}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {printable(message)} (see --help)\n")


def parse(argv: list[str]) -> argparse.Namespace:
    parser = _Parser(
        prog="regression-explorer",
        description="With no command, start the app. Further flags then go to `streamlit run`.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=version("regression-explorer"))
    parser.add_argument("--port", type=_port, metavar="N", help="the app's port")
    if not argv or (argv[0].startswith("-") and argv[0] not in ("-h", "--help")):
        known, others = parser.parse_known_args(argv)
        return argparse.Namespace(command=None, port=known.port, streamlit=others)
    chooser = parser.add_subparsers(dest="command")
    commands = {
        name: chooser.add_parser(name, help=what, description=what, allow_abbrev=False)
        for name, what in _COMMANDS.items()
    }
    commands["predict"].add_argument("model", metavar="MODEL", help="a .json or .pkl of ours")
    commands["predict"].add_argument("--flags", **_FLAG, help="add a column of reasons for doubt")
    for name, command in commands.items():
        command.add_argument("file", metavar="FILE", help="delimited text, Excel or Parquet")
        _reading(command, with_kinds=name != "predict")
        if name != "predict":
            command.add_argument("--json", **_FLAG, help="print one JSON object")
    for add_group in (_data, _model, _descent, _split, _saving):
        add_group(commands["fit"])
    return parser.parse_args(argv)


def _reading(command: argparse.ArgumentParser, with_kinds: bool) -> None:
    add = command.add_argument_group(
        "reading the file (each is worked out if left out)"
    ).add_argument
    add("--encoding", help="such as utf-8, cp1252 or gb18030")
    add("--separator", help="one character, or tab, semicolon, comma, bar or space")
    add("--decimal", help="the decimal mark: . or ,")
    add("--sheet", help="the name of an Excel sheet")
    add("--na", **_MANY, metavar="VALUE", help='a further spelling of "missing"; repeatable')
    add("--header-row", type=int, metavar="N", help="the row of names, from 1; 0 for none")
    add("--keep-footer", **_FLAG, help="take totals and footnotes as data")
    add("--day-first", action="store_const", const=True, help="01/02/2024 is in February")
    add("--month-first", action="store_const", const=False, dest="day_first", help="in January")
    if with_kinds:
        add("--text", **_MANY, metavar="COL", help="read as text; repeatable")
        add("--number", **_MANY, metavar="COL", help="read as numbers; repeatable")
    else:
        command.set_defaults(text=[], number=[])


def _data(command: argparse.ArgumentParser) -> None:
    add = command.add_argument_group("the data").add_argument
    add("--target", required=True, metavar="COL", help="the column to predict")
    add("--feature", **_MANY, metavar="COL", help="repeatable; by default every usable column")
    add("--categorical", **_MANY, metavar="COL", help="treat codes as categories; repeatable")
    add("--label", metavar="COL", help="the column that names the rows")
    add("--missing", choices=("impute", "drop"), default="impute", help="rows with a blank feature")
    add("--drop-duplicates", **_FLAG, help="leave out rows that repeat an earlier one")


def _model(command: argparse.ArgumentParser) -> None:
    add = command.add_argument_group("the model").add_argument
    add("--model", choices=MODELS, default="ols", help="default: ols")
    add("--degree", type=int, default=1, metavar="N", help="the highest power; default: 1")
    add("--interactions", **_FLAG, help="add products of numeric features")
    add("--no-intercept", **_FLAG, help="fit through the origin")
    add("--log-target", **_FLAG, help="fit the logarithm; scores stay in the target's units")
    add("--alpha", **_MANY, type=float, metavar="A", help="the penalty; repeat it for candidates")
    add("--l1-ratio", type=float, metavar="R", help="the elastic net's mix; default: 0.5")


def _descent(command: argparse.ArgumentParser) -> None:
    add = command.add_argument_group("descent (by default, settings that converge)").add_argument
    add("--rate", type=float, metavar="R", help="the learning rate")
    add("--schedule", help="constant, invscaling, optimal or adaptive")
    add("--epochs", type=int, metavar="N", help="the most passes over the rows")
    add("--batch-size", type=int, metavar="N", help="the rows in each step of minibatch")
    add("--no-standardize", action="store_const", const=True, help="descend on the raw columns")


def _split(command: argparse.ArgumentParser) -> None:
    add = command.add_argument_group("the split").add_argument
    add("--test-size", type=float, metavar="F", help="default: 0.2, or 0 under 30 rows")
    add(
        "--folds",
        type=_folds,
        metavar="K",
        help="a number, or loo; default: 10, or loo under 30 rows",
    )
    add("--no-shuffle", **_FLAG, help="cut the folds without shuffling")
    add("--seed", type=int, default=0, metavar="N", help="for the split, the folds and descent")
    add = command.add_argument_group("other splits").add_mutually_exclusive_group().add_argument
    add("--test-file", metavar="FILE", help="test on the rows of another file")
    add("--time-column", metavar="COL", help="test on the latest rows; folds train on the past")
    add("--time-order", **_FLAG, help="the same, for a file that is in time order")
    add("--group-column", metavar="COL", help="keep each group on one side of every split")


def _saving(command: argparse.ArgumentParser) -> None:
    add = command.add_argument_group("saving").add_argument
    add("--out", **_MANY, metavar="PATH", help="a .pkl, .json, .py or .html file; repeatable")
    add("--refit", **_FLAG, help="save the model refitted on all rows, the test rows included")


def _folds(text: str) -> int | str:
    if text != "loo" and not text.isdecimal():
        raise argparse.ArgumentTypeError("give a number of folds, or loo")
    return text if text == "loo" else int(text)


def _port(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= 65535):
        raise argparse.ArgumentTypeError("a port is a number from 1 to 65535")
    return int(text)
