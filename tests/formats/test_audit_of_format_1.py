from support.auditing import audit, cells


def test_an_upgraded_review_is_audited(worked, cli):
    report = audit(cli)
    lowered = cells(report["Lowered or not sensitive"], "What happened")
    assert ("Edited the suggestion protected · phi → protected · pci",) in lowered
    people = [line["By"] for line in report["Sensitive columns"] if line["By"]]
    assert people and all("account not recorded" in each for each in people)
