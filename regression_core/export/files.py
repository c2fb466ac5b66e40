"""The bytes of .json and .pkl model files.

Unpickling runs whatever code a file asks for, so we never do it. A .pkl carries its document
after the pickle stream, where `joblib.load` does not look, and we read only that.
"""

import codecs
import io

import msgspec

from regression_core.export.document import FORMAT, VERSION, Document, Header
from regression_core.export.restoring import SavedModel, damaged
from regression_core.notes import InputError

MAX_MODEL_BYTES = 64 * 2**20
# JSON cannot hold a raw NUL, so the last marker in a file is always the real one.
_MARKER = b"\n\0regression-explorer-model\0\n"
# Past this many terms nobody reads the file, and indenting it would add half to its size.
_MOST_TERMS_INDENTED = 200


def to_json(document: Document) -> bytes:
    indent = 2 if len(document.terms) <= _MOST_TERMS_INDENTED else -1
    return msgspec.json.format(msgspec.json.encode(document), indent=indent) + b"\n"


def to_pickle(document: Document) -> bytes:
    import joblib

    from regression_core.export.pipeline import build_pipeline

    stream = io.BytesIO()
    # Older versions of numpy cannot load protocol 5.
    joblib.dump(build_pipeline(SavedModel.of(document)), stream, protocol=4)
    return stream.getvalue() + _MARKER + to_json(document)


def open_model(data: bytes) -> SavedModel:
    """Open a .json or .pkl of ours, or raise an InputError that says why not."""
    if len(data) > MAX_MODEL_BYTES:
        message = f"This is not a model file: those are at most {MAX_MODEL_BYTES // 2**20} MB."
        raise InputError("too_large", message)
    text = _document_text(data)
    try:
        _check_header(msgspec.json.decode(text, type=Header))
        return SavedModel.of(msgspec.json.decode(text, type=Document))
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise damaged(str(error)[:200]) from None


def _document_text(data: bytes) -> bytes:
    _, marker, text = data.rpartition(_MARKER)
    if not marker and data.startswith(b"\x80"):
        raise InputError(
            "foreign_pickle",
            "This pickle was not saved by Regression Explorer, or its end is cut off. Unpickling "
            "a file can run any code, so it was not opened.",
        )
    if not marker and FORMAT.encode() not in text:
        raise _not_ours()
    return text.removeprefix(codecs.BOM_UTF8)


def _check_header(header: Header) -> None:
    if header.format != FORMAT or header.version < 1:
        raise _not_ours()
    if header.version > VERSION:
        raise InputError(
            "newer_model",
            f"This model file has format version {header.version}, which is newer than the "
            f"version {VERSION} that this release reads. Update Regression Explorer to open it.",
        )


def _not_ours() -> InputError:
    message = "This is not a model file saved by Regression Explorer, which ends in .json or .pkl."
    return InputError("not_a_model", message)
