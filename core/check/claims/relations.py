"""Measures for what a comment says of two or more columns."""

from collections.abc import Iterator, Mapping

from ...prose.claims.sorts import Formula, Operand, Operation, Ordering
from .measure import Column, Measure, Verdict, counted, double, every, where

_TOLERATED = 0.01
"""A formula that fits all but so few rows is a fair description."""
_LENGTHS = {"minute": 60, "hour": 3600, "month": 30.44, "year": 365.25}  # seconds, or days
_SHOWN = {"*": "×", "apart": "to"}


def operands(operand: Operand) -> Iterator[str]:
    if isinstance(operand, Operation):
        yield from operands(operand.left)
        yield from operands(operand.right)
    elif isinstance(operand, str):
        yield operand


def _words(operand: Operand, nested: bool = False) -> str:
    if not isinstance(operand, Operation):
        return operand if isinstance(operand, str) else f"{operand:g}"
    inner = operand.sign in "*/"
    sign = _SHOWN.get(operand.sign, operand.sign)
    text = f"{_words(operand.left, inner)} {sign} {_words(operand.right, operand.sign != '+')}"
    if operand.sign == "apart":
        return f"the difference from {text}"
    return f"({text})" if nested and not inner else text


def _sql(operand: Operand, columns: Mapping[str, Column]) -> str | None:
    """In doubles, which do not overflow; None if the types allow no arithmetic."""
    if isinstance(operand, str):
        return columns[operand].number if columns[operand].is_number else None
    if not isinstance(operand, Operation):
        return double(operand)
    sides = (operand.left, operand.right)
    days = [columns[side].day for side in sides if isinstance(side, str) and columns[side].is_time]
    if len(days) == 2 and operand.sign in ("-", "apart"):
        difference = f"CAST(datediff({days[0]}, {days[1]}) AS DOUBLE)"
        return f"abs({difference})" if operand.sign == "apart" else difference
    left, right = (_sql(side, columns) for side in sides)
    if left is None or right is None:
        return None
    if operand.sign == "apart":
        return f"abs({left} - {right})"
    return (
        f"({left} / nullif({right}, 0))"
        if operand.sign == "/"
        else f"({left} {operand.sign} {right})"
    )


def formula(claim: Formula, column: Column, columns: Mapping[str, Column]) -> Measure | None:
    label, used = f"equals {_words(claim.equals)}", [column, *columns.values()]
    if isinstance(claim.equals, str) and not column.is_number:
        other = columns[claim.equals]
        if other.family != column.family or not column.is_simple:
            return None
        return every(label, used, f"{column.text} = {other.text}", "differ", _TOLERATED)
    match claim.equals:
        case Operation(str(start), sign, float(count)) if claim.unit != "day":
            other, label = columns[start], f"{label} {claim.unit}{'s' * (count != 1)}"
            gap, slack = f"datediff({column.day}, {other.day})", 3  # months differ in length
            if claim.unit in ("minute", "hour"):
                gap, slack = f"timestampdiff(SECOND, {other.sql}, {column.sql})", 60
            fits = f"abs({gap} - {double(count * _LENGTHS[claim.unit])} * {sign}1) <= {slack}"
            is_timed = column.is_time and other.is_time
            return every(label, used, fits, "differ", _TOLERATED) if is_timed else None
        case Operation(str(start), "+" | "-" as sign, float(days)) if column.is_time:
            gap = f"datediff({column.day}, {columns[start].day}) = {double(days)} * {sign}1"
            return every(label, used, gap, "differ", _TOLERATED) if used[1].is_time else None
    wanted = _sql(claim.equals, columns)
    if wanted is None or not column.is_number:
        return None
    sign = claim.equals.sign if isinstance(claim.equals, Operation) else None
    value = f"abs({column.number})" if sign == "apart" else column.number
    timed = any(each.is_time for each in columns.values())
    if (
        timed
        and "day" not in column.name.lower()
        and any(each.family == "timestamp" for each in columns.values())
    ):
        return None  # it may be in hours or minutes
    rounded = column.family == "integer" and (
        sign == "/" or any(each.family == "number" for each in columns.values())
    )
    slack = 1.001 if timed else 0.999 if rounded else 0.0101
    # A ratio may be kept as a percentage, and a difference of dates in years.
    forms = [
        wanted,
        *([f"100 * {wanted}"] if sign == "/" else []),
        *([f"{wanted} / 365.25"] if timed else []),
    ]
    fits = [f"abs({value} - {form}) <= {slack} + 1e-6 * abs({value})" for form in forms]

    def judge(total: int, *fitting: int) -> Verdict:
        return counted(total - max(fitting), total, "differ", _TOLERATED)

    return Measure(
        label, [each.name for each in used], [f"count({fits[0]})", *map(where, fits)], judge
    )


def ordering(claim: Ordering, column: Column, other: Column) -> Measure | None:
    if claim.days:
        sign, word = (">=", "before") if claim.above else ("<=", "after")
        test = f"datediff({column.day}, {other.day}) {sign} {claim.days}"
        label = f"never {word} {other.name} {claim.days:+} days"
        return (
            every(label, [column, other], test, "are") if column.is_time and other.is_time else None
        )
    if column.is_number and other.is_number:
        sides, word = (column.number, other.number), "below" if claim.above else "above"
    elif all(each.is_time or each.is_clock or each.is_text for each in (column, other)):
        sides = column.day, other.day
        if column.is_text and other.is_text:  # which may hold days, or times of day
            sides = [f"coalesce(CAST({c.day} AS STRING), {c.clock})" for c in (column, other)]
        elif column.type == other.type:
            sides = column.sql, other.sql
        elif column.is_clock or other.is_clock:
            return None
        word = "before" if claim.above else "after"
    else:
        return None
    test = f" {'>' if claim.above else '<'}{'' if claim.strict else '='} ".join(sides)
    word = f"equal to or {word}" if claim.strict else word
    return every(f"never {word} {other.name}", [column, other], test, "are")
