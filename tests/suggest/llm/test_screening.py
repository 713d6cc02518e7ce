"""A comment that may name somebody reaches no model."""

import pytest

from lakevet.core.errors import LakevetError
from lakevet.core.model.live import ObjectState
from lakevet.core.settings import Settings
from lakevet.core.suggest.llm.facts import screen_for, shown_comment
from lakevet.core.suggest.llm.rewrite import rewrite
from lakevet.core.workbench import Workbench
from support.build import accept, add, comment, row, table_state

PRIVATE = "Waived for Ines Varga of 9 Mill Lane"
BINS = "CREATE TABLE bins AS SELECT range AS fee, 'oak' AS wood FROM range(5)"


def shown(text):
    state: ObjectState = table_state("yard.core.kiln_loads", "GlazeCode", "fired_at")
    return shown_comment(text, state, "fired_at", screen_for(state, Settings()))


@pytest.mark.parametrize(
    "text",
    [
        PRIVATE,
        "Varga is exempt.",
        "Null for one customer. Okonkwo asked for that.",
        "Set for Price Long alone.",
        "EXEMPT: INES VARGA",
        "Not for JO LI.",
        "exempt since maria complained",
        "Maintained by jvarga.",
        "Holds okonkwo's refunds.",
        "Questions to @ivarga or ines.varga",
        "Zero for dr varga.",
        "The depot at 4 high street.",
        "High Street has none.",
        "The owner earns 84000.",
        "The host 1.2.3.4 sends it.",
        "Deliveries go to SW1A 2AB.",
        "See https://wiki.example.org/people/ivarga",
        "Кроме Ивана Петрова",
        "山田太郎は対象外",
    ],
)
def test_what_may_name_somebody_is_withheld(text):
    assert shown(text) is None


@pytest.mark.parametrize(
    "text",
    [
        "When the load was fired, in UTC. Null until it cools.",
        "Kiln load's glaze. Foreign key to Product.ProductID.",
        "Glaze Code",
        "0 = unfired, 1 = fired.",
        "An ISO 4217 code, copied from the order.",
    ],
)
def test_plain_description_is_sent(text):
    assert shown(text) == text


@pytest.mark.parametrize("what", ["comments", "domains"])
def test_it_is_left_out_of_the_prompt_and_the_summary_says_so(cli, yard, server, what):
    yard(
        BINS,
        f"COMMENT ON TABLE bins IS '{PRIVATE}'",
        f"COMMENT ON COLUMN bins.fee IS 'The charge. {PRIVATE}'",
        "COMMENT ON COLUMN bins.wood IS 'What it is made of'",
    )
    ran = cli("suggest", what, "yard.*.*")
    assert "What it is made of" in server.sent
    assert not any(word in server.sent for word in ("Waived", "Varga", "Mill", "The charge"))
    assert "the comments of yard.core.bins, yard.core.bins.fee" in ran.out


def test_it_is_no_wording_to_keep_to(cli, yard, server, review):
    yard(BINS, *(f"CREATE TABLE {name} AS FROM bins" for name in ("crates", "tubs")))
    add(review, comment("fee", PRIVATE), comment("fee", "The charge.", "yard.core.tubs"))
    accept(review)
    cli("suggest", "comments", "yard.*.*", "--consistent")
    assert "The charge." in server.sent and "Varga" not in server.sent


def test_a_rewrite_keeps_it_home_and_puts_it_back(review, server):
    add(review, comment("fee", "The charge. None for Ines Varga."), comment("wood", "Varga's."))
    server.script(lambda request: request.answers(comment="Charge; none for [value 1]."))
    reworded = rewrite(Workbench(), row(review, "column:fee"), "shorter")
    assert reworded == "Charge; none for Ines Varga."
    with pytest.raises(LakevetError, match="may name a person"):
        rewrite(Workbench(), row(review, "column:wood"), "shorter")
    assert "Varga" not in server.sent and "Ines" not in server.sent


def test_a_masked_column_gives_no_counts_and_no_samples(cli, yard, alter, server):
    yard(BINS)
    alter("ALTER TABLE yard.core.bins ALTER COLUMN wood SET MASK yard.core.stars")
    assert cli("suggest", "comments", "yard.*.*", "--send-samples").status == 0
    facts = server.requests[0].facts
    assert ["statistics" in column for column in facts["columns"]] == [True, False]
    assert list(facts["sample_values"]) == ["fee"]
