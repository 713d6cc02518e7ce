"""The distinct aggregates in the select lists and subqueries of TPC-H's 22 queries."""

TABLE = """CREATE TABLE wide AS SELECT
    n AS o_orderkey, n % 7 AS ps_suppkey, (n % 50 + 1)::DECIMAL(15, 2) AS l_quantity,
    (n * 37 % 900 + 100)::DECIMAL(15, 2) AS l_extendedprice,
    (n % 11 / 100)::DECIMAL(15, 2) AS l_discount, (n % 9 / 100)::DECIMAL(15, 2) AS l_tax,
    (n % 13 + 1)::DECIMAL(15, 2) AS ps_supplycost, n % 17 AS ps_availqty,
    (n * 3 - 40)::DECIMAL(15, 2) AS c_acctbal, (n * 5)::DECIMAL(15, 2) AS volume,
    (n * 2)::DECIMAL(15, 2) AS amount, (n * 7)::DECIMAL(15, 2) AS total_revenue,
    ['BRAZIL', 'KENYA'][n % 2 + 1] AS nation, ['PROMO TIN', 'LARGE TIN'][n % 2 + 1] AS p_type,
    ['1-URGENT', '2-HIGH', '5-LOW'][n % 3 + 1] AS o_orderpriority
FROM range(1, 61) AS numbers (n)"""
"""One table with every column that they read, those of the queries' inner selects too."""

_REVENUE = "l_extendedprice * (1 - l_discount)"
_URGENCY = "sum(case when o_orderpriority {0} '1-URGENT' {1} o_orderpriority {0} '2-HIGH' {2})"
AGGREGATES = [
    *("sum(l_quantity)", "sum(l_extendedprice)", f"sum({_REVENUE})"),
    *(f"sum({_REVENUE} * (1 + l_tax))", "avg(l_quantity)", "avg(l_extendedprice)"),
    *("avg(l_discount)", "count(*)", "min(ps_supplycost)", "sum(l_extendedprice * l_discount)"),
    *("sum(volume)", "sum(case when nation = 'BRAZIL' then volume else 0 end)", "sum(amount)"),
    "sum(ps_supplycost * ps_availqty)",
    _URGENCY.format("=", "or", "then 1 else 0 end"),
    _URGENCY.format("<>", "and", "then 1 else 0 end"),
    "count(o_orderkey)",
    f"sum(case when p_type like 'PROMO%' then {_REVENUE} else 0 end)",
    *("max(total_revenue)", "count(distinct ps_suppkey)", "sum(c_acctbal)", "avg(c_acctbal)"),
]
