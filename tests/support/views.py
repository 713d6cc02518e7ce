"""Generated view queries over the tables p and q, and a check of what is called a copy."""

from hypothesis import given, settings
from hypothesis import strategies as st

from lakevet.core.model.lineage import How
from lakevet.core.sql.lineage import column_sources, parse_view

NAMES = ["k", "a", "b"]
TABLES = {"memory.main.p": NAMES, "memory.main.q": NAMES}
ROWS = {
    table: [(f"k{n}", f"{table}a{n}", None if n == 3 else f"{table}b{n}") for n in keys]
    for table, keys in (("p", range(4)), ("q", range(2, 6)))
}
FORMS = ["{}"] * 6 + ["({})", "upper({})", "{} || '!'", "coalesce({}, 'none')", "'fixed'"]
FORMS += ["CAST(count({}) OVER () AS STRING)"]
SIDES = st.sampled_from(["", "LEFT", "RIGHT", "FULL"])


def selecting(*columns):
    one = st.builds(str.format, st.sampled_from(FORMS), st.sampled_from(columns))
    return st.tuples(one, one, one).map(lambda e: f"SELECT {e[0]} AS k, {e[1]} AS a, {e[2]} AS b")


def over(inner):
    own, both = selecting("t.k", "t.a", "t.b"), selecting("k", "l.a", "l.b", "r.a", "r.k")
    operators = st.sampled_from(["UNION ALL", "UNION", "EXCEPT", "INTERSECT"])
    return st.one_of(
        st.builds("{} FROM ({}) t".format, own, inner),
        st.builds("WITH t(b, k, a) AS ({}) {} FROM t".format, inner, own),
        st.builds("{} FROM ({}) l {} JOIN ({}) r USING (k)".format, both, inner, SIDES, inner),
        st.builds("({}) {} ({})".format, inner, operators, inner),
    )


BASES = st.sampled_from(["SELECT * FROM p", "SELECT k, b AS a, a AS b FROM q"])


def judge_copies(run, examples):
    """`run` gives a query's rows. Returns how many columns with values were judged."""
    judged = []

    def values(source):
        return {row[NAMES.index(source.column)] for row in ROWS[source.table[-1]]}

    @settings(max_examples=examples)
    @given(st.recursive(BASES, over, max_leaves=4))
    def check(text):
        rows, found = run(text), column_sources(parse_view(text, "memory.main"), NAMES, TABLES)
        for place, name in enumerate(NAMES):
            if copied := [each for each, how in (found[name] or {}).items() if how is How.COPY]:
                held = {row[place] for row in rows} - {None}
                assert held <= set().union(*map(values, copied))
                judged.append(bool(held))

    check()
    return sum(judged)
