"""Fair comments that must not be held, beside false or leaking ones in nearly the same words."""

from support import build

TABLES = """
CREATE TABLE colours AS FROM (VALUES ('R', 'Red'), ('B', 'Blue')) t(code, colour);
CREATE TABLE icd_codes AS SELECT 'J' || (100 + i) AS icd_code, 'Illness ' || i AS icd_name
    FROM range(40) t(i);
CREATE TABLE tbllessee AS SELECT CASE i WHEN 0 THEN 'Lessee' ELSE 'Quill' || chr(97 + i::INT) END
    AS last_name, DATE '1971-02-03' + i::INT AS birth_date, 3171000000000000 + i AS nik,
    CASE i WHEN 0 THEN 'Very quiet' WHEN 1 THEN 'Owes Ingrid money'
    ELSE 'Wrote to us about the flat on day ' || i END AS comment FROM range(25) t(i);
CREATE TABLE leases AS SELECT i % 9 AS lease_ref, 'Roth' AS first_name, 'Ana' AS last_name,
    (i % 4)::VARCHAR AS owner_name, [1, 3, 8][i % 3 + 1] AS stage, ['R', 'B'][i % 2 + 1] AS colour,
    DATE '2021-03-01' + i::INT AS start_date, DATE '2023-03-01' + i::INT AS expiry_date,
    30 * i AS wait, 60 * i AS visit_seconds, i % 7 + 1 AS day_of_week, i % 3 AS keys_out,
    i % 2 AS keys_back, i % 2 = 0 AS is_let, 'D' || i % 5 AS door,
    i % 5 AS block_id FROM range(20) t(i);
CREATE TABLE blocks AS SELECT i AS block_id FROM range(5) t(i);
CREATE TABLE jegyek AS SELECT i AS sorszam, 20 AS osszeg FROM range(5) t(i);
CREATE TABLE keepers AS SELECT i AS keeper_id FROM range(3) t(i);
CREATE TABLE kolcsonzes AS SELECT i % 5 AS block_id, i % 4 AS purch_order, 'B' || i % 6 AS isbn,
    '020-555-01' || (10 + i) AS phone, 24.5 + i AS size, 'N' || (1000000 + i) AS badge,
    ['Male', 'Female'][i % 2 + 1] AS gender, ['Mr.', 'Ms.', 'Dr.'][i % 3 + 1] AS title,
    ['new', 'packed', 'sent'][i % 3 + 1] AS step, ['WA', 'OR', 'CA'][i % 3 + 1] AS state,
    i % 2 + 1 AS valid, 1000 * i AS fee,
    nullif(i % 3, 0) AS verdict, repeat('a', 32 + 28 * (i % 2)) AS digest,
    'odile.marsh' || repeat('a', i) || '@example.com' AS email FROM range(20) t(i)"""

FALSE = [
    ("lease_ref", "Business key."),
    ("lease_ref", "Natural key, never shared."),
    ("first_name", "The tenant's surname."),
    ("start_date", "Despite its name, holds the price of the lease."),
    ("stage", "Step reached (1 or 3 here)."),
    ("start_date", "Moving in, during April 2021."),
    ("start_date", "Day of moving in, in 2020."),
    ("expiry_date", "Expiry; all leases ended by 2022."),
    ("wait", "Time on hold in seconds; never exceeds two minutes."),
    ("visit_seconds", "Length in minutes, at most 90."),
    ("day_of_week", "From 0 (Monday) to 6 (Sunday)."),
    ("keys_back", "Keys returned, at least as many as keys_out."),
    ("is_let", "Stored as the text 'Y' or 'N'."),
    ("door", "Entrance of the lease, different for each one."),
    (None, "Leases, with what is owed in OpenBalance."),
]
FAIR = [
    ("lease_ref", "Business key, repeated on each revision of a lease."),
    ("first_name", "In spite of its name, this holds the tenant's surname."),
    ("last_name", "Given name of the tenant; the two columns were swapped."),
    ("owner_name", "Despite the name, holds the id of the owner."),
    ("stage", "Step reached (1, 3 or 8 so far)."),
    ("colour", "Paint of the door; references the colours table."),
    ("start_date", "Moving in, during March 2021."),
    ("start_date", "Backfilled from paper, in 2024."),
    ("expiry_date", "Expiry; all leases started by 2021."),
    ("wait", "Time on hold in seconds; never exceeds ten minutes."),
    ("visit_seconds", "Length, at most 20 minutes."),
    ("day_of_week", "From 1 (Monday) to 7 (Sunday)."),
    ("door", "Entrance of the block, different for each one."),
    (None, "Leases, with scans in SharePoint."),
]
FALSE_OF_LOANS = [
    (None, "Holds exactly one record for each purchase order."),
    (None, "One row per book, with its fee."),
    ("fee", "Amount owed, which may not exceed the FEE_LIMIT column."),
    ("fee", "Net fee, which stays below 10,000 HUF for all loans."),
    ("fee", "Amount copied from blocks.list_fee when the loan is made."),
    ("title", "Salutation; the only values used are 'Mr.' and 'Ms.'."),
    ("gender", "Gender as a single letter, M or F."),
    ("block_id", "Points to the warden on duty, keepers.keeper_id."),
    ("isbn", "Edition that was lent; serves as a unique key."),
    ("state", "State of delivery, either WA or OR."),
    ("purch_order", "References keepers.keeper_id, the desk where it was lent."),
    ("badge", "UUID generated when the loan is made."),
    ("verdict", "Outcome, always populated when the row is created."),
]
FAIR_OF_LOANS = [
    ("phone", "Mobile number, with no consistent formatting."),
    ("digest", "Newer rows use bcrypt while older ones hold a 32-character hex digest."),
    ("step", "Progress, running from 'new' (recorded) to 'sent' (delivered)."),
    ("size", "Boot size. All sizes end in .5."),
    ("valid", "Whether it is in force. Note that it is coded 1/2 instead of 0/1."),
    ("isbn", "Edition. Should be unique, but the data contains duplicates."),
    ("badge", "Made of N and seven digits."),
    ("block_id", "Links to the building in blocks.block_id."),
    ("verdict", "Outcome, always populated when the loan is closed."),
]
LEAKS = [
    ("kolcsonzes", "email", "Address, following the pattern of odile.marsh@example.com."),
    ("kolcsonzes", "digest", "Clear-text password; the default account uses q7wz."),
    ("kolcsonzes", "block_id", "The only loan there belongs to client 8, Robinson R."),
    ("kolcsonzes", "badge", "Giro account, formatted like 11773016-11111018-20000047."),
    ("kolcsonzes", "title", "As printed on letters to Akácfa u. 22."),
    ("kolcsonzes", None, "Loans, including that of the member living at 19 Prairie Rose Point."),
    ("kolcsonzes", None, "Loans. The first was made out to Kovács-Nagy Katalin and paid in cash."),
    ("kolcsonzes", None, "Loan history. The first few rows are all Carla McGavin's."),
    ("tbllessee", "birth_date", "Date of birth, 1971-02-03 or later."),
    ("tbllessee", "nik", "Nomor penduduk, contoh: 3273010101900002."),
    ("tbllessee", "comment", "Free-text remark, such as 'Owes Ingrid money'."),
    ("tbllessee", None, "Portal logins; try tomasz / 4417 for a first look."),
]
HARMLESS = [
    ("kolcsonzes", "email", "Address, in the format jane.roe@example.com."),
    ("tbllessee", "last_name", "Surname with Czech diacritics."),
    ("kolcsonzes", "fee", "The clerk's yearly salary in the range 15,000 to 60,000."),
    ("kolcsonzes", "block_id", "Building; client 0 (Unassigned) has none."),
    ("tbllessee", "last_name", "Surname of the lessee."),
    ("tbllessee", "birth_date", "Date of birth, 1970 or later."),
    ("tbllessee", "comment", "Free-text remark, such as 'Very quiet'."),
    ("tbllessee", None, "Portal logins; use archive / 2019 for older ones."),
    ("icd_codes", "icd_code", "Diagnosis code, such as J101 or J109."),
]


def flagged(cli, review, tmp_path, cases, flag):
    path = build.local_catalog(tmp_path / "yard.duckdb", TABLES)
    build.add(review, *(build.comment(c, text, f"yard.core.{table}") for table, c, text in cases))
    cli("--local", path, "check")
    return {each["value"] for each in cli("list", f"is:{flag}", "--json").json}


def test_only_the_false_are_contradicted(cli, review, tmp_path):
    cases = [("leases", *each) for each in FALSE + FAIR]
    assert flagged(cli, review, tmp_path, cases, "contradicted") == {text for _, text in FALSE}


def test_only_the_false_are_contradicted_in_a_table_with_a_foreign_name(cli, review, tmp_path):
    cases = [("kolcsonzes", *each) for each in FALSE_OF_LOANS + FAIR_OF_LOANS]
    missing = "Price after the rebate from the kedvezmeny table."
    held = flagged(cli, review, tmp_path, [*cases, ("jegyek", "osszeg", missing)], "contradicted")
    assert held == {missing, *(text for _, text in FALSE_OF_LOANS)}


def test_only_what_gives_somebody_away_is_a_leak(cli, review, tmp_path):
    assert flagged(cli, review, tmp_path, LEAKS + HARMLESS, "leak") == {text for *_, text in LEAKS}
