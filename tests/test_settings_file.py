"""The settings lose nothing in silence, and a small file cannot stand for a huge one."""

import pytest

from support.inputs import comment_row, write


@pytest.fixture
def rules(cli):
    cli("import", write("a.tsv", [comment_row("a", "Its height in metres")]))
    return lambda text: cli("rules", "--config", write("site.yaml", text))


def merges(levels):
    lines = (f"m{n + 1}: &m{n + 1} {{<<: [*m{n}, *m{n}, *m{n}]}}\n" for n in range(levels))
    return "m0: &m0 {theme: dark}\n" + "".join(lines)


REPEATED = f"rules:\n- &r {{query: all, decision: reject, reason: {'x' * 20_000}}}\n"


@pytest.mark.parametrize("text", [REPEATED + "- *r\n" * 600, merges(14)], ids=["text", "merges"])
def test_aliases_that_pass_the_limit(rules, text):
    ran = rules(text)
    assert ran.status == 2 and "aliases" in ran.err and "limit" in ran.err


def test_usual_aliases_and_merges(cli, rules):
    text = "rules:\n- &r {query: kind:pk, decision: reject, reason: Old}\n- {<<: *r, query: all}"
    assert rules(text).status == 0
    assert "rejected" in cli("list").out


def test_a_second_list_of_rules_does_not_hide_the_first(cli, rules):
    rule = "rules:\n- {{query: all, decision: {}, reason: Agreed}}\n".format
    ran = rules(rule("reject") + rule("accept"))
    assert ran.status == 2 and "site.yaml:3: The key 'rules' is given twice" in ran.err
    assert "pending" in cli("list").out
