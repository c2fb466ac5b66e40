"""Lines of pandas that load a user's file as the reader did, for scripts that run without us."""

from collections.abc import Iterable, Sequence

from regression_core.table.columns import PADDING, TRUTH_VALUES, unit_suffix
from regression_core.table.numbers import PLAIN_NUMBER, numeric_codes, repairs
from regression_core.table.reading import ColumnReading, Reading

_LINE_WIDTH = 92


def loading_code(reading: Reading, columns: Sequence[str], path_expression: str) -> str:
    """Code that needs only `pd`, and leaves the table's rows in `frame`.

    In the named columns, numbers are floats or NaN, text is str with "" where it is missing, and
    dates are datetime64. A table that came from no file is taken to be saved as a clean CSV.
    """
    by_name = {column.name: column for column in reading.columns}
    wanted = [by_name[name] for name in dict.fromkeys(columns)]
    recipes: dict[tuple[str, ...], list[str]] = {}
    direct = []
    for column in wanted:
        if _is_direct(column, reading):
            direct.append(column)
        else:
            recipes.setdefault(tuple(_recipe(column, reading)), []).append(column.name)
    lines = _read_call(reading, wanted, direct, path_expression)
    for column in (column for column in reading.columns if column.merged):
        lines += wrapped("for first, last in [", map(str, column.merged), "]:  # Merged cells.")
        name = literal(column.name)
        lines.append(f"    frame.loc[first:last, {name}] = frame.loc[first, {name}]")
    if "empty_rows" in reading.quirks:
        cells = 'frame.astype("str").fillna("").map(str.strip)'
        lines.append(f'frame = frame[{cells}.ne("").any(axis=1)]  # No empty rows.')
    for recipe, names in recipes.items():
        lines += wrapped("for name in [", map(literal, names), "]:")
        lines += [f"    {step}" for step in recipe]
    return "\n".join(lines)


def _is_direct(column: ColumnReading, reading: Reading) -> bool:
    """Whether the arguments of the read call alone give the column its values."""
    if reading.format == "parquet" or {"empty_rows", "short_rows"} & set(reading.quirks):
        return False
    if column.merged:
        return False
    if column.kind == "number":
        commas = reading.format == "excel" and reading.decimal == ","
        return not (commas or _needs_mending(column) or numeric_codes(column.missing))
    return column.kind == "text" and not column.repairs and not any(column.missing)


def _needs_mending(column: ColumnReading) -> bool:
    return bool(column.repairs or column.unit or column.decimal)


def _read_call(
    reading: Reading, wanted: list[ColumnReading], direct: list[ColumnReading], path: str
) -> list[str]:
    if reading.format == "parquet":
        options = 'to_pandas_kwargs={"ignore_metadata": True}'
        lines = [f"frame = pd.read_parquet({path}, {options})"]
        renamed = [c for c in wanted if c.pandas_name]
        return lines + [
            f"frame[{literal(c.name)}] = frame[{literal(str(c.pandas_name))}]" for c in renamed
        ]
    if reading.format == "excel":
        function, arguments = "read_excel", [f"sheet_name={literal(str(reading.sheet))}"]
        arguments.append('engine="calamine"')
    else:
        function, arguments = "read_csv", _dialect_arguments(reading)
    arguments += _place_arguments(reading) + _type_arguments(reading, wanted, direct)
    one_line = f"frame = pd.{function}({', '.join([path, *arguments])})"
    if len(one_line) <= _LINE_WIDTH:
        return [one_line]
    indented = (f"{argument},".replace("\n", "\n    ") for argument in [path, *arguments])
    return [f"frame = pd.{function}(", *(f"    {argument}" for argument in indented), ")"]


def _dialect_arguments(reading: Reading) -> list[str]:
    arguments = []
    if reading.separator not in (None, ","):
        separator = r"\s+" if reading.separator == " " else str(reading.separator)
        arguments.append(f"sep={literal(separator)}")
    if reading.encoding not in (None, "utf-8"):
        arguments.append(f"encoding={literal(str(reading.encoding))}")
    if reading.decimal == "," and reading.format == "text":
        arguments.append('decimal=","')
    if "padded_quotes" in reading.quirks:
        arguments.append("skipinitialspace=True")
    return arguments


def _place_arguments(reading: Reading) -> list[str]:
    """Where the table lies, and what its columns are called."""
    arguments = []
    spare = {"empty_columns", "long_rows"} & set(reading.quirks)
    # Names in a workbook may be numbers or dates, which pandas would not turn into text.
    odd_names = {"padded_quotes", "commented_names"} & set(reading.quirks)
    own_names = spare or odd_names or reading.format == "excel"
    own_names = own_names or any(column.pandas_name for column in reading.columns)
    if own_names or not reading.header_row or reading.first_row > reading.header_row + 1:
        skipped = reading.first_row - 1
        names = wrapped("names=[", (literal(column.name) for column in reading.columns), "]")
        arguments += ["header=None", "\n".join(names)]
    else:
        skipped = reading.header_row - 1
    if spare:
        positions = (str(column.position) for column in reading.columns)
        arguments.append("\n".join(wrapped("usecols=[", positions, "]")))
    if skipped:
        arguments.append(f"skiprows={int(skipped)}")
    if reading.rows_before_footer is not None:
        arguments.append(f"nrows={int(reading.rows_before_footer)}")
    return arguments


def _type_arguments(
    reading: Reading, wanted: list[ColumnReading], direct: list[ColumnReading]
) -> list[str]:
    numbers = {column.name: column for column in direct if column.kind == "number"}
    if len(numbers) == len(wanted):
        blanks = sorted({"", *(word for column in direct for word in column.missing)})
        floats = ["dtype=float"] * (len(numbers) == len(reading.columns))
        return floats + [f"na_values={_list(blanks)}"] * (len(blanks) > 1)
    # Cells that Excel holds as numbers must not have their points taken for thousands marks.
    raw = reading.format == "excel" and reading.decimal == ","
    rest = "object" if raw else "str"
    kinds = {column.name: "float" if column.name in numbers else "str" for column in direct}
    types = (f"{literal(column.name)}: {kinds.get(column.name, rest)}" for column in wanted)
    arguments = ["\n".join(wrapped("dtype={", types, "}")), "keep_default_na=False"]
    gaps = [
        f"{literal(name)}: {_list(column.missing)}"
        for name, column in numbers.items()
        if column.missing
    ]
    return arguments + (["\n".join(wrapped("na_values={", gaps, "}"))] if gaps else [])


def _recipe(column: ColumnReading, reading: Reading) -> list[str]:
    """The body of a loop over `name` that mends the column."""
    typed = reading.format == "parquet" and not column.missing and not _needs_mending(column)
    if column.kind == "number" and typed and reading.decimal == ".":
        return ["frame[name] = frame[name].astype(float)"]
    cells = 'frame[name].astype("str").fillna("")'
    if column.kind == "number" and reading.format != "text" and reading.decimal == ",":
        as_typed = 'lambda cell: cell if isinstance(cell, str) else str(cell).replace(".", ",")'
        cells = f'frame[name].map({as_typed}).astype("str")'
    if "trim" in column.repairs:
        cells += f".str.strip({literal(PADDING)})"
    if column.kind == "number":
        return [f"text = {cells}", *_number_steps(column, column.decimal or reading.decimal)]
    if column.kind == "date":
        options = f'format={literal(str(column.date_format))}, errors="coerce", utc=True'
        return [
            f"text = {cells}",
            *_blanking([word for word in column.missing if word[:1].isdigit()]),
            f"frame[name] = pd.to_datetime(text, {options}).dt.tz_localize(None)",
        ]
    tidy = r'.str.normalize("NFC").str.replace("\xa0", " ")' if column.repairs else ""
    blanking = _blanking(list(filter(None, column.missing)))
    truths = [
        f"text = text.str.replace({literal(pattern)}, {literal(spelling)}, regex=True)"
        for pattern, spelling in TRUTH_VALUES.items()
        if spelling in dict(column.spellings).values()
    ]
    return [f"text = {cells}", *blanking, *truths, f"frame[name] = text{tidy}"]


def _blanking(words: Sequence[str]) -> list[str]:
    return [f'text = text.replace({_list(words)}, "")'] if words else []


def _number_steps(column: ColumnReading, decimal: str) -> list[str]:
    codes = numeric_codes(column.missing)
    steps = _blanking([word for word in column.missing if any(map(str.isdigit, word))])
    if column.unit:
        suffix = literal(unit_suffix(column.unit))
        steps.append(f'text = text.str.replace({suffix}, r"\\1", regex=True)')
    if "wide" in column.repairs:
        steps.append('text = text.str.normalize("NFKC")')
    if "bare" in column.repairs:
        steps.append('text = text.mask(text.str.fullmatch("[^%]*[1-9][^%]*"), "")')
    for name, repair in repairs(decimal).items():
        if name in column.repairs or name == "comma":
            change = f"{literal(repair.pattern)}, {literal(repair.replacement)}, regex=True"
            mended = f"text.str.replace({change})"
            if repair.only:
                steps.append(f"fits = text.str.fullmatch({literal(repair.only)})")
                mended = f"text.mask(fits, {mended})"
            steps.append(f"text = {mended}")
    steps.append(f"is_number = text.str.fullmatch({literal(PLAIN_NUMBER)})")
    unwanted = list(map(repr, codes.values()))
    if "infinite" in column.repairs:
        unwanted += ['float("inf")', 'float("-inf")']
    blanking = f'.replace([{", ".join(unwanted)}], float("nan"))' if unwanted else ""
    return [*steps, f"frame[name] = text.where(is_number).astype(float){blanking}"]


def literal(text: str) -> str:
    """A Python string in double quotes, whatever the text holds."""
    return '"' + "".join('\\"' if letter == '"' else repr(letter)[1:-1] for letter in text) + '"'


def _list(words: Iterable[str]) -> str:
    return f"[{', '.join(map(literal, words))}]"


def wrapped(opening: str, items: Iterable[str], closing: str) -> list[str]:
    """A bracketed list on one line if it fits, else filled into indented lines."""
    items = list(items)
    if len(line := opening + ", ".join(items) + closing) <= _LINE_WIDTH - 5:
        return [line]
    lines: list[str] = []
    for item in items:
        if not lines or len(lines[-1]) + len(item) > _LINE_WIDTH - 6:
            lines.append("   ")
        lines[-1] += f" {item},"
    return [opening, *lines, closing]
