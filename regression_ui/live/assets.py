"""The files that the browser needs."""

import re
from functools import cache
from pathlib import Path

_WEB = Path(__file__).with_name("web")
_IMPORT = re.compile(r'^import [^;]* from "\./\w+\.js";\n', re.MULTILINE)


@cache
def script() -> str:
    """The modules in `web/` joined into one, so their top-level names must all differ."""
    sources = (path.read_text(encoding="utf-8") for path in sorted(_WEB.glob("*.js")))
    return "\n".join(_IMPORT.sub("", source) for source in sources)


@cache
def stylesheet() -> str:
    return (_WEB / "live.css").read_text(encoding="utf-8")
