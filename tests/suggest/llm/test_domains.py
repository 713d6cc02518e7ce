from pathlib import Path

import pytest

from support.build import row, rows


@pytest.fixture
def run(cli, yard, server, review):
    yard("CREATE TABLE bins AS SELECT range AS id FROM range(8)")
    return lambda *options: cli("suggest", "domains", "yard.*.*", *options)


def placing(domain, subdomain):
    return lambda request: request.answers(domain=domain, subdomain=subdomain)


def test_the_fast_model_chooses_from_the_taxonomy(run, server, review):
    server.script(placing("Supply Chain", "Inventory"))
    assert run("--fast-model", "quick").status == 0
    assert server.requests[0].body["model"] == "quick"
    found = row(review, "kind:domain")
    assert found.value == {"domain": "supply_chain", "subdomain": "inventory"}
    assert (found.confidence, found.evidence) == (0.8, "quick says: From its name.")


def test_nothing_outside_the_taxonomy_is_suggested(run, server, review):
    server.script(placing("storage", ""), placing(["sales"], ""), placing("sales", "payroll"))
    run()
    assert row(review, "all").value == {"domain": "sales"}


def test_no_domain_is_an_answer(run, server, review):
    server.script(placing("", ""))
    ran = run()
    assert ran.status == 0
    assert "No domain fits yard.core.bins." in ran.out
    run()
    assert (len(server.requests), rows(review)) == (1, [])


def test_another_domains_subdomain_is_removed(run, server, review, alter):
    alter("ALTER TABLE yard.core.bins SET TAGS ('domain' = 'finance', 'subdomain' = 'tax')")
    server.script(placing("sales", ""))
    run()
    assert row(review, "all").value == {"domain": "sales", "subdomain": None}


def test_a_sites_taxonomy_and_tag_keys(run, server, review):
    Path("lakevet.yaml").write_text("tags: {domain: area, subdomain: part}")
    Path("areas.yaml").write_text("yard: [bins]")
    run("--taxonomy", "areas.yaml")
    assert row(review, "all").value == {"area": "yard", "part": "bins"}
    Path("areas.yaml").write_text("yard: [bins, vans]")
    run("--taxonomy", "areas.yaml")
    assert server.requests[1].facts["taxonomy"] == {"yard": {"subdomains": ["bins", "vans"]}}
