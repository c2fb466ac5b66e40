"""The `regression-explorer` command. Each part loads its libraries only once it is asked for."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module

from regression_ui.cli.arguments import parse
from regression_ui.cli.terminal import printable


def main(argv: Sequence[str] | None = None) -> int:
    arguments = parse(sys.argv[1:] if argv is None else list(argv))
    command = import_module(f"regression_ui.cli.{arguments.command or 'start'}")
    from regression_core import InputError

    try:
        command.run(arguments)
        sys.stdout.flush()
    except InputError as error:
        return _fail(str(error))
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python must not flush to it again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        return _fail(": ".join(map(str, filter(None, [error.filename, error.strerror]))))
    except MemoryError:
        return _fail("There is not enough memory for this table and model.")
    except KeyboardInterrupt:
        return 130
    return 0


def _fail(message: str) -> int:
    print(f"regression-explorer: {printable(message)}", file=sys.stderr)
    return 1
