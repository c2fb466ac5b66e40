"""`predict`: a file's rows and their predictions, as CSV on standard output."""

import sys
from argparse import Namespace

from regression_core.export import open_model, predict_file
from regression_ui.cli.files import read_bytes, read_options
from regression_ui.cli.terminal import printable


def run(arguments: Namespace) -> None:
    saved = open_model(read_bytes(arguments.model))
    predictions = predict_file(saved, read_bytes(arguments.file), read_options(arguments))
    for note in predictions.notes:
        print(f"Note: {printable(note.text)}", file=sys.stderr)
    sys.stdout.buffer.writelines(predictions.csv(arguments.flags))
