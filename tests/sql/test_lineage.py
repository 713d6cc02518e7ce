import pytest

from lakevet.core.sql.lineage import column_sources, parse_view

TABLES = {"c.s.p": ["id", "ssn", "info"], "c.s.o": ["total", "id"], "c.x.odd": ["a.b", "tags"]}


def followed(text, names):
    query = parse_view(text, "c.s")
    found = column_sources(query, names, TABLES) if query else dict.fromkeys(names)
    return {
        name: "?" if each is None else " ".join(sorted(f"{t[4:]}.{c}" for t, c in each))
        for name, each in found.items()
    }


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("SELECT SSN AS ref, 1 AS one FROM P WHERE id > 0", {"ref": "p.ssn", "one": ""}),
        ("SELECT id, ssn FROM p", {"ssn": "p.id", "id": "p.ssn"}),
        ("SELECT ssn AS id, id AS x FROM s.p", {"id": "p.ssn", "x": "p.id"}),
        ("SELECT ssn AS a, upper(a) AS b FROM p", {"a": "p.ssn", "b": "p.ssn"}),
        ("SELECT id AS a, ssn AS a FROM p", {"x": "p.id", "y": "p.ssn"}),
        ("SELECT info.zip AS a, p.info['k'] AS b FROM p", {"a": "p.info", "b": "p.info"}),
        ("SELECT count(*) n, max(ssn || id) m FROM p", {"n": "", "m": "p.id p.ssn"}),
        ("WITH o(k) AS (SELECT ssn FROM p) SELECT * FROM o", {"k": "p.ssn"}),
        ("SELECT b FROM (SELECT id, ssn FROM p) t(a, b)", {"b": "p.ssn"}),
        ("SELECT * EXCEPT (id, info) FROM p", {"a": "p.ssn"}),
        ("SELECT * FROM p", {"ssn": "p.ssn"}),
        (
            "SELECT o.*, ssn FROM o JOIN p ON o.id = p.id",
            {"a": "o.total", "b": "o.id", "c": "p.ssn"},
        ),
        ("SELECT * FROM o JOIN p USING (id)", {"id": "o.id p.id", "ssn": "p.ssn"}),
        ("SELECT id FROM o UNION ALL (SELECT ssn FROM p) UNION SELECT 1", {"id": "o.id p.ssn"}),
        ("SELECT (SELECT max(ssn) FROM p WHERE p.id = o.id) a FROM o", {"a": "p.ssn"}),
        ("SELECT (SELECT max(total || ssn) FROM o) a FROM p", {"a": "o.total p.ssn"}),
        (
            "SELECT `A.b`, t FROM x.odd LATERAL VIEW explode(tags) e AS t",
            {"a.b": "odd.a.b", "t": "odd.tags"},
        ),
        ("SELECT transform(tags, x -> x || `a.b`) a FROM x.odd", {"a": "odd.a.b odd.tags"}),
        ("SELECT a FROM VALUES (1), (2) AS t(a)", {"a": ""}),
        ("SELECT id, to_json(struct(*)) j FROM p", {"id": "p.id", "j": "?"}),
        (
            "SELECT id, to_json(struct(p.*)) j, p AS whole FROM p",
            {"id": "p.id", "j": "?", "whole": "?"},
        ),
        ("SELECT look_up(id) a, c.s.upper(id) b, gone FROM o", {"a": "?", "b": "?", "gone": "?"}),
        ("SELECT IDENTIFIER('ssn') a FROM p", {"a": "?"}),
        ("SELECT id FROM p AS t(ssn, id, info)", {"id": "?"}),
        ("SELECT a FROM hidden", {"a": "?"}),
        ("SELECT id FROM read_files('/x')", {"id": "?"}),
        ("SELECT * FROM o JOIN p USING (id)", dict.fromkeys("abcd", "?")),
        ("SELECT v FROM p UNPIVOT (v FOR k IN (ssn, info))", {"v": "?"}),
        ("version: 1.1\nsource: c.s.p", {"a": "?"}),
        ("", {"a": "?"}),
    ],
)
def test_a_column_is_followed_or_said_not_to_be(text, expected):
    assert followed(text, list(expected)) == expected


def test_a_long_union_is_followed():
    text = " UNION ALL ".join(["SELECT id FROM o"] * 300 + ["SELECT ssn FROM p"])
    assert followed(text, ["id"]) == {"id": "o.id p.ssn"}


def test_a_view_that_asks_who_reads_is_noticed():
    asking = ["is_account_group_member('hr')", "ssn = current_user()", "ssn = session_user()"]
    for condition in (*asking, "id > 0"):
        query = parse_view(f"SELECT id FROM p WHERE {condition}", "c.s")
        assert query.depends_on_reader == (condition in asking)
