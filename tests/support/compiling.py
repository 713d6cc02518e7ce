"""A small shop with real rows, whose comments make claims and whose UMF derives a table."""

from pathlib import Path

from lakevet.core.documents import yaml_text
from support import build
from support.exporting import COMMENTS

CLIENTS, ORDERS, PROFILES = "shop.core.clients", "shop.core.orders", "shop.core.profiles"
ODD = "shop.core.odd"
_ODD_COLUMNS = ", ".join(f'"{name}" VARCHAR' for name in [*COMMENTS, "{{ 6 * 7 }}", 'q""uote'])
SHOP = f"""
CREATE TABLE clients ("ClientID" INTEGER NOT NULL, "Full Name" VARCHAR, email VARCHAR,
    tier VARCHAR, country VARCHAR, seen DATE);
INSERT INTO clients VALUES (1, 'Ana', 'ana@example.org', 'GOLD', 'SE', '2024-01-01'),
    (2, 'Bo', NULL, 'SILVER', 'NO', '2024-06-01'), (3, NULL, NULL, 'GOLD', 'SE', NULL);
CREATE TABLE orders (id BIGINT NOT NULL, client INTEGER, price DECIMAL(8, 2), placed DATE,
    shipped DATE, "ContactMail" VARCHAR, stars INTEGER);
INSERT INTO orders VALUES (1, 1, 5, '2024-02-01', '2024-02-02', 'first@example.org', 1),
    (2, 2, 7.5, '2024-02-01', '2024-02-01', 'old@example.org', 5),
    (3, 2, 9, '2024-03-01', NULL, 'new@example.org', 3),
    (4, 2, 0, '2024-04-01', NULL, 'free@example.org', NULL);
CREATE TABLE profiles (id INTEGER NOT NULL, name VARCHAR, email VARCHAR, latest VARCHAR,
    longest VARCHAR, active DATE, spent INTEGER, tier VARCHAR);
CREATE TABLE odd ({_ODD_COLUMNS}, sizes STRUCT("unit name" VARCHAR, n INTEGER)[], "_load_ts" INT);
INSERT INTO odd ("select", sizes) VALUES ('a', [{{'unit name': 'kg', 'n': 1}}]);
"""
CLAIMS = {
    (CLIENTS, "tier"): "The client's tier. One of: gold, silver.",
    (CLIENTS, "country"): "A two-letter country code. Never null.",
    (CLIENTS, "email"): "Must be a valid email address.",
    (ORDERS, "stars"): "The rating, ranging from 1 to 5.",
    (ORDERS, "shipped"): "Always on or after placed.",
    (ORDERS, "placed"): "Dates range from 2024-01-01 to 2024-12-31.",
    (ORDERS, "price"): "Always greater than 0.",  # which one order disproves
}
_OWN = {"table": "clients", "column": "email", "priority": 1, "order_by": ["seen"]}
_PAID = {"table": "orders", "priority": 2, "row_filter": "price > 0", "order_by": ["placed"]}
_MAIL = _PAID | {"column": "contact_mail"}


def _by(strategy, *candidates, **more):
    survivorship = {"strategy": strategy, "explanation": "Agreed with sales.", **more}
    return {"candidates": list(candidates), "survivorship": survivorship}


DERIVATIONS = {
    "id": {"strategy": "primary_key"},
    "name": _by(
        "highest_priority",
        {"table": "clients", "expression": "upper(full_name)", "priority": 1, "reason": "Legal"},
        default_value="it's {{ 6 * 7 }}\\",
    ),
    "email": _by("highest_priority", _OWN, _MAIL),
    "latest": _by("most_recent", _OWN, _MAIL),
    "longest": _by("longest_value", _OWN, _MAIL),
    "active": _by("max_across_sources", _OWN | {"column": "seen"}, _PAID | {"column": "placed"}),
    "spent": _by("highest_priority", _PAID | {"expression": "orders.price * 2"}, default_value=0),
}
GOLD = [
    "1|ANA|ana@example.org|first@example.org|first@example.org|2024-02-01|10|GOLD",
    "2|BO|new@example.org|new@example.org|new@example.org|2024-06-01|18|SILVER",
    "3|it's {{ 6 * 7 }}\\|None|None|None|None|0|GOLD",
]


def lines(rows):
    return sorted("|".join(map(str, row)) for row in rows)


def write_umf(folder, derivations=DERIVATIONS):
    originals = {
        "clients": {"client_id": "ClientID", "full_name": "Full Name"},
        "orders": {"contact_mail": "ContactMail"},
    }
    documents = {
        table: {"columns": [{"name": new, "canonical_name": old} for new, old in names.items()]}
        for table, names in originals.items()
    }
    documents["profiles"] = {
        "metadata": {"base_table": "clients"},
        "columns": [{"name": name, "derivation": each} for name, each in derivations.items()],
    }
    Path(folder).mkdir(exist_ok=True)
    for name, document in documents.items():
        head = {"table_name": name, "canonical_name": f"shop.core.{name}"}
        Path(folder, f"{name}.yaml").write_text(yaml_text(head | document))


def fill_shop(review, cli, derivations=DERIVATIONS):
    """Everything is accepted; with the usual derivations, it is checked first."""
    build.local_catalog("shop.duckdb", SHOP)
    build.add(
        review,
        *(build.comment(column, text, table) for (table, column), text in CLAIMS.items()),
        *(build.comment(column, text, ODD) for column, text in COMMENTS.items()),
        build.comment(None, "Who buys, in {uc_catalog_name}", CLIENTS),
        build.pii("email", "pii", CLIENTS),
        build.primary_key("ClientID", table=CLIENTS),
        build.primary_key("id", table=ORDERS),
        build.primary_key("id", table=PROFILES),
        build.foreign_key("client", CLIENTS, "ClientID", table=ORDERS),
    )
    write_umf("specs", derivations)
    assert cli("import", "specs", "--local", "shop.duckdb").status == 0
    cli("check" if derivations is DERIVATIONS else "refresh")
    build.accept(review, allow="contradicted,leak,debris,not-null")
