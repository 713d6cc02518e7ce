"""A small chain of shops, and a metric view on its sales."""

from lakevet.core.model.suggestion import Suggestion
from lakevet.core.model.target import Target

CHAIN = """
CREATE TABLE cities (id INTEGER PRIMARY KEY, name VARCHAR);
INSERT INTO cities VALUES (1, 'Paris, TX'), (2, 'Oslo');
CREATE TABLE shops (id INTEGER PRIMARY KEY, city_id INTEGER, name VARCHAR, keeper VARCHAR);
INSERT INTO shops VALUES (1, 1, 'North', 'Ana Lind'), (2, 2, 'Quay', 'Bo Dahl'),
    (3, 2, 'Hill', 'Cy Moe');
CREATE TABLE sales (
    id INTEGER PRIMARY KEY, shop_id INTEGER, state VARCHAR, amount DECIMAL(9, 2),
    "unit price" DECIMAL(9, 2), quantity INTEGER, due DATE, shipped DATE, zip VARCHAR, city VARCHAR
);
INSERT INTO sales VALUES
    (1, 1, 'Open', 10, 5, 2, '2024-01-05', '2024-01-07', '75460', 'Paris'),
    (2, 1, 'Shut', 20, 5, 4, '2024-01-20', '2024-01-19', '75460', 'Paris'),
    (3, 2, 'Open', 40, 8, 5, '2024-02-01', NULL, '0150', 'Oslo'),
    (4, 3, '${x}', 80, 80, 1, '2024-02-11', '2024-02-11', '0151', 'Oslo'),
    (5, NULL, NULL, 160, 16, 10, '2024-03-01', '2024-03-09', NULL, NULL);
"""
SALES, VIEW = "chain.core.sales", "chain.core.takings"
CITY = {"name": "town", "source": "chain.core.cities", "on": "shop.city_id = town.id"}
SHOP = {"name": "shop", "source": "chain.core.shops", "on": "source.shop_id = shop.id"}


def named(**expressions):
    return [{"name": name, "expr": expr} for name, expr in expressions.items()]


def takings(**changes):
    return {
        "version": 1.1,
        "source": SALES,
        "joins": [SHOP | {"joins": [CITY]}],
        "dimensions": named(place="shop.town.name", state="state"),
        "measures": named(
            total="SUM(source.amount)",
            sold="COUNT(1)",
            mean="MEASURE(total) / MEASURE(sold)",
            still_open="SUM(amount) FILTER (WHERE state = 'Open')",
        ),
    } | changes


def metric(definition, name=VIEW):
    return Suggestion("metric", Target(name, object="metric_view"), definition)
