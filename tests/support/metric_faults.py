"""Expressions on `support.metrics`' sales: each faulty one with what it was meant to be."""


def when(result, other="0"):
    return f"CASE WHEN state = 'Open' THEN {result} ELSE {other} END"


UNRESOLVED = {
    "state = Open": "state = 'Open'",
    "state IN (Open, Shut)": "state IN ('Open', 'Shut')",
    when("Big Deal", "Small"): when("'Big Deal'", "'Small'"),
    when("Big Deal", "city"): when("'Big Deal'", "city"),
    "CASE state WHEN Open THEN 1 ELSE None END": "CASE state WHEN 'Open' THEN 1 ELSE NULL END",
    "zip LIKE 01% AND city NOT LIKE %AB%": "zip LIKE '01%' AND city NOT LIKE '%AB%'",
    "DATE_TRUNC(month, due)": "DATE_TRUNC('month', due)",
    "DATE_PART(YEAR, due)": "DATE_PART('YEAR', due)",
    "DATE_FORMAT(due, yyyy-MM)": "DATE_FORMAT(due, 'yyyy-MM')",
    "CASE WHEN amount > 20 THEN 'Big ELSE Small END'": (
        "CASE WHEN amount > 20 THEN 'Big' ELSE 'Small' END"
    ),
    "DATEDIFF(days, due, shipped)": "DATEDIFF(DAY, due, shipped)",
    "DATEDIFF('day', due, shipped)": "DATEDIFF(DAY, due, shipped)",
    'source."unit price"': "source.`unit price`",
    "CONCAT(zip, -, city)": "CONCAT(zip, '-', city)",
    "CONCAT(YEAR(due), -Q, QUARTER(due))": "CONCAT(YEAR(due), '-Q', QUARTER(due))",
    "INSTR(zip, -)": "INSTR(zip, '-')",
    "CONCAT(zip, , city)": "CONCAT(zip, city)",
    "CONCAT(zip,  , city)": "CONCAT(zip, ' ', city)",
    "CASE WHEN state <> THEN 1 END": "CASE WHEN state <> '' THEN 1 END",
    "sales.zip": "source.zip",
    "town.name": "shop.town.name",
}
BROKEN = {
    "due >= 'DATE '2024-01-20''": "due >= DATE '2024-01-20'",
    when("'Year' END", "'Other'"): when("'Year End'", "'Other'"),
    when("'Other'", "'Year' END"): when("'Other'", "'Year End'"),
    "shop.town.name IN ('Paris, 'TX'')": "shop.town.name IN ('Paris, TX')",
}
SUSPECT = {
    "shipped = NULL": "shipped IS NULL",
    "shipped<>NULL": "shipped IS NOT NULL",
    when("'amount'"): when("amount"),
    when("'source.amount * source.quantity'"): when("source.amount * source.quantity"),
    "shipped > 'due'": "shipped > due",
    "COALESCE(state, 'NULL')": "COALESCE(state, 'None')",
    "CONCAT('zip', city)": "CONCAT(zip, city)",
}
MENDS = UNRESOLVED | BROKEN | SUSPECT
VALID = [
    *MENDS.values(),
    "state = 'shipped'",
    when("'shipped'", "'waiting'"),
    when("'N/A'", "'THE END'"),
    "shop.name = city",
    "EXTRACT(YEAR FROM due)",
    "due + INTERVAL 3 DAY",
    "TIMESTAMPDIFF(MONTH, due, shipped)",
    "CAST(amount AS DECIMAL(12, 2))",
    "due < current_date",
    "size(filter(array(1, 2), x -> x = quantity))",
    "shop_id IN (SELECT id FROM chain.core.shops WHERE keeper = name)",
    "'it''s, ' || city",
]
