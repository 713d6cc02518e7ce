"""Names, streets, secrets and birth dates on columns that hold none, and their near misses."""

import pytest

from lakevet.core.decide.fixes import obvious_fix
from support.build import add, comment, local_catalog, rows

LEAKS = [
    ("events.venue", "Venue. We meet at Greta Lindqvist's flat.", "Venue."),
    ("forums.title", 'Title, such as "Wall of Kwame Mensah".', "Title."),
    ("tasks.title", 'Task title, e.g. "Interview Chinedu Obi".', "Task title."),
    ("degrees.", "Schooling, e.g. Park Ji-sung graduated in 2001.", "Schooling."),
    ("orders.", "All orders, e.g. Xu Wei ordered 40 crates.", "All orders."),
    ("stays.ward_id", "Ward; Nakato Ssempala was discharged in May.", "Ward."),
    ("loans.grade", "Risk grade; Venkatesh Subramanian defaulted twice.", "Risk grade."),
    ("shifts.site_code", "Site. Ibrahim El-Masri works nights.", "Site."),
    ("cases.kind", "Kind of case, as with Lindiwe Khumalo's divorce.", "Kind of case."),
    ("events.place", "Venue. We meet at Millbrookroad 12.", "Venue."),
    ("drops.", "Deliveries, e.g. to Bakerstreet221.", "Deliveries."),
    ("data.val", "Content, such as 'Lindenhof 14' for a street.", "Content."),
    ("config.", "Holds the FTP login (deploy / x9Lm-41pQz).", "Holds the FTP login."),
    ("config.", "Settings; jsmith's password is abc.", "Settings."),
    ("resets.hint_answer", "Reply to the reminder, like Springfield.", "Reply to the reminder."),
    ("resets.c3", "The secret answer; one user's is 東京タワー.", "The secret answer."),
    ("t.c1", "Fødselsdato, f.eks. 03.04.1975.", "Fødselsdato."),
    ("t.c2", "Datum narození, např. 1. 2. 1980.", "Datum narození."),
    ("t.c3", "Date de naissance, par ex. 14 juillet 1979.", "Date de naissance."),
    ("t.c4", "Data di nascita, es. 01/02/1993.", "Data di nascita."),
    ("staff.short", "Login name, as in abarker or jwhitlock.", "Login name."),
    ("trial.arm", "Study arm. Participant 3312, a man of 67, withdrew.", "Study arm."),
]
HARMLESS = [
    ("fields.name_intern", "Internal name such as BIRTHDAY, GENDER or EMAIL."),
    ("tenants.name", "Name of the client organization, for example Globex or Soylent."),
    ("patients.name", "Name given to the dog, e.g. Rocky or Daisy."),
    ("customers.income", "Income bracket in increments of 5,000."),
    ("people.birthday", "Date of birth, between 1940 and 2001."),
    ("hosts.ip_address", "With its prefix length, like 10.1.0.1/16."),
    ("books.title", 'Title, such as "The Adventures of Tom Sawyer".'),
    ("sales.county", "County; Anne Arundel has the most."),
    ("loads.", "All loads. Informatica Cloud was brought in last year."),
    ("config.", "Settings. The user's password is elsewhere."),
    ("claims.driver_2_gender", "Whether driver 2 is male or female."),
    ("ordre.dato", "Ordredato, f.eks. 20.10.2019."),
    ("t.c5", "Follows Roadmap 2, Backplane 3 and Homestreet2."),
]


def described(target, text):
    table, _, column = target.partition(".")
    return comment(column or None, text, f"yard.core.{table}")


@pytest.mark.parametrize(("target", "text", "left"), LEAKS)
def test_it_is_held_and_the_fix_leaves_a_sentence(review, target, text, left):
    add(review, described(target, text))
    [row] = rows(review, "is:leak")
    assert obvious_fix(row).value == left


def test_near_misses_are_not_held(review):
    add(review, *(described(*each) for each in HARMLESS))
    assert [each.value for each in rows(review, "is:leak")] == []


def test_check_passes_over_field_names_and_private_networks(cli, review, tmp_path):
    catalog = local_catalog(
        tmp_path / "yard.duckdb",
        "CREATE TABLE users AS FROM (VALUES ('BIRTHDAY', '10.4.0.1/24'), ('Quexil', '10.4.0.2/24'))"
        " t(name, ip_address)",
    )
    texts = {"name": "Such as BIRTHDAY or GENDER.", "ip_address": "With a mask, like 10.4.0.1/24."}
    add(review, *(described(f"users.{column}", text) for column, text in texts.items()))
    cli("--local", catalog, "check")
    assert rows(review, "is:leak") == []
