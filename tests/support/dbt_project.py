"""A dbt project that uses each way of naming, tagging and keying a table, and what it holds."""

from .inputs import write

FILES = {
    "dbt_project.yml": """\
name: yard
profile: yard
flags: {send_anonymous_usage_stats: false}
vars: {gate_schema: gate, late: unseen, with_cranes: false}
models:
  yard:
    +materialized: table
    money:
      +schema: money
      +databricks_tags: {team: books, audited: true}
      old:
        +database: attic
        +schema: "{{ var('late', 'old') }}"
seeds:
  +schema: "{{ env_var('YARD_SEED_SCHEMA', 'lists') }}"
""",
    "models/bins.sql": "select 1",
    "models/logs/moves.sql": "{% set to = 'all_' ~ 'moves' %}{{ config(alias=to) }} select 1",
    "models/cranes.sql": "{{ config(enabled=var('with_cranes')) }} select 1",
    "models/steps.sql": "{# {{ config(alias='no') }} #}{{ config(materialized='ephemeral') }} 1",
    "models/rates_v1.sql": "select 1",
    "models/rates.sql": "select 1",
    "models/unused/rates_v2.sql": "{{ config(enabled=false) }} select 1",
    "models/unused/bins.sql": "{{ config(enabled=false, alias='old_bins') }} select 1",
    "models/money/bills.sql": "{{ config({'alias': 'sent_bills'}) }} select 1",
    "models/money/fees.sql": "select 1",
    "models/money/old/debts.py": "def model(dbt, s):\n    dbt.config(alias='owed')\n    return s",
    "models/texts.md": "{% docs bins %}\nAll the bins.\n{% enddocs %}",
    "seeds/sizes.csv": "size\n1\n",
    "snapshots/history.sql": """{% snapshot past_bins %}
{{ config(target_schema='past', strategy='check', unique_key='id', check_cols='all') }} select 1
{% endsnapshot %}""",
    "models/sources.yml": """\
sources:
  - name: entry
    schema: "{{ var('gate_schema', 'other') }}"
    description: What the gate records.
    tables:
      - name: trucks
        identifier: "{{ var('trucks_table', 'lorries') }}"
        columns:
          - name: bin_id
            data_tests: [{relationships: {arguments: {to: "ref('bins')", field: id}}}]
""",
    "models/logs/moves.yml": """\
models:
  - name: moves
    description: >
      One row
      a move.
    config: {contract: {enforced: true}}
    constraints:
      - {type: primary_key, columns: [bin_id, band]}
      - {type: foreign_key, columns: [band], to: "ref('rates', v=1)", to_columns: [band]}
      - {type: foreign_key, expression: "(plate) REFERENCES gate.lorries (plate)"}
    columns:
      - {name: bin_id, data_type: int, constraints: [{type: foreign_key, to: "ref('bins')"}]}
      - {name: band, data_type: int}
""",
    "models/schema.yml": """\
models:
  - name: bins
    description: "{{ doc('bins') }}"
    config: {meta: {domain: storage, owner: ops}}
    columns:
      - name: id
        constraints: [{type: primary_key}]
        databricks_tags: {checked: }
      - name: band
        data_tests: [{relationships: {arguments: {to: "ref('rates')", field: band}}}]
  - {name: cranes, description: Cranes.}
  - {name: steps, description: Steps.}
  - name: bills
    config: {databricks_tags: {team: billing, audited: true}}
  - {name: debts, description: What is owed.}
  - name: rates
    description: Rates by band.
    columns: [{name: rate, description: By the day.}, {name: code, description: From the ledger.}]
    versions:
      - v: 1
      - v: 2
        description: Rates by band and hour.
        columns: [{include: all, exclude: [code]}, {name: rate, description: By the hour.}]
seeds: [{name: sizes, description: Sizes.}]
snapshots: [{name: past_bins, description: Bins as they were.}]
""",
}


def _key(table, column, parent, field):
    return "fk", table, None, {"columns": [column], "ref_table": parent, "ref_columns": [field]}


BINS, MOVES, BOOKS = "yard.core.bins", "yard.core.all_moves", {"team": "books", "audited": "True"}
ROWS = [
    ("comment", "yard.gate", None, "What the gate records."),
    _key("yard.gate.lorries", "bin_id", BINS, "id"),
    ("comment", MOVES, None, "One row a move."),
    ("pk", MOVES, None, {"columns": ["bin_id", "band"]}),
    _key(MOVES, "band", "yard.core.rates_v1", "band"),
    _key(MOVES, "plate", "yard.gate.lorries", "plate"),
    _key(MOVES, "bin_id", BINS, "id"),
    ("comment", BINS, None, "All the bins."),
    ("domain", BINS, None, {"domain": "storage"}),
    ("tag", BINS, "id", {"checked": ""}),
    ("pk", BINS, None, {"columns": ["id"]}),
    _key(BINS, "band", "yard.core.rates_v2", "band"),
    ("tag", "yard.core_money.sent_bills", None, BOOKS | {"team": "billing"}),
    ("tag", "yard.core_money.fees", None, BOOKS),
    ("comment", "attic.core_old.owed", None, "What is owed."),
    ("tag", "attic.core_old.owed", None, BOOKS),
    ("comment", "yard.core.rates_v1", None, "Rates by band."),
    ("comment", "yard.core.rates_v1", "rate", "By the day."),
    ("comment", "yard.core.rates_v1", "code", "From the ledger."),
    ("comment", "yard.core.rates_v2", None, "Rates by band and hour."),
    ("comment", "yard.core.rates_v2", "rate", "By the hour."),
    ("comment", "yard.core_lists.sizes", None, "Sizes."),
    ("comment", "yard.past.past_bins", None, "Bins as they were."),
]


def write_project(folder="project"):
    for name, text in FILES.items():
        write(f"{folder}/{name}", text)
    return folder


def in_order(rows):
    return sorted(rows, key=str)
