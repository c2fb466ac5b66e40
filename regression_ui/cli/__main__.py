"""`python -m regression_ui.cli`, for where the command is not on the PATH."""

from regression_ui.cli import main

raise SystemExit(main())
