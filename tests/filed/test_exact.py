"""Any text and any name survive, and the quick reader agrees with a YAML parser."""

import random
import re
from contextlib import closing
from pathlib import Path

import msgspec
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from lakevet.core.decide.verdicts import Verdict, decide_rows
from lakevet.core.export.yaml import path_of
from lakevet.core.filed.document import Document, Entry
from lakevet.core.filed.text import as_exported, file_bytes
from lakevet.core.model.flags import HELD, Status
from lakevet.core.model.suggestion import Suggestion
from lakevet.core.model.target import Target
from lakevet.core.review.file import Review
from lakevet.core.review.log import Action
from support import build
from support.awkward import AWKWARD, COLUMNS
from support.exporting import contents

YAMLISH = [
    "no",
    "007",
    "~",
    "a: b",
    " #x",
    "*a",
    "\n- kind: ",
    "\n  value: ",
    "\n<<<<<<< ",
    "\uffff",
]
TABLES = [
    "con",
    "nul",
    "é",
    "e\u0301",
    "ß",
    "ss",
    "a:b",
    "a_b",
    "a\\b",
    "-x",
    "~con",
    "表",
    "x" * 255,
]
texts = st.text() | st.sampled_from(AWKWARD + YAMLISH)
scalars = st.none() | st.booleans() | st.integers(-(2**63), 2**63) | texts
values = st.recursive(
    scalars | st.floats(allow_nan=False, allow_infinity=False),
    lambda inner: st.lists(inner) | st.dictionaries(texts, inner),
    max_leaves=12,
)


@settings(max_examples=80)
@given(texts, st.lists(st.tuples(texts, values), min_size=1, max_size=3))
def test_both_readers_read_what_was_written(name, pairs):
    entries = [Entry("any", column, (column,), value) for column, value in pairs]
    document = Document(1, "table", name, entries)
    data = file_bytes(document, 2)
    assert as_exported(data) == document
    assert msgspec.convert(yaml.safe_load(data), Document) == document


def test_texts_and_names_survive(review, cli):
    draw = random.Random(0)

    def text():
        return "".join(draw.choices(AWKWARD + YAMLISH, k=draw.randint(1, 4)))

    targets = [
        Target(f"yard.{draw.choice(TABLES)}.{table}", column, object=object_)
        for table in TABLES
        for column, object_ in [(None, "volume"), *((c, "table") for c in [*COLUMNS, "a/B", "É"])]
    ]
    targets += [Target("yard.a.b", object=each) for each in ("table", "volume")]
    build.add(review, *(Suggestion("comment", target, text()) for target in targets))
    verdicts = [
        Verdict(row.id, Status.ACCEPTED, reason=text(), author=text()) for row in build.rows(review)
    ]
    assert decide_rows(Action(review, "steward", "accept"), verdicts, HELD).count == len(targets)
    assert cli("export", "yaml").status == 0
    assert cli("import", "approved", "--review", "job.db").status == 0
    with closing(Review(Path("job.db"))) as other:
        theirs = {row.target: row.value for row in build.rows(other, "status:accepted")}
    assert theirs == {row.target: row.value for row in build.rows(review)}
    cli("export", "yaml", "-o", "again", "--review", "job.db")
    assert contents("again") == contents("approved")
    for name in contents("approved"):
        assert re.fullmatch(r"[a-z0-9_.~/-]+", name) and not re.search(r"/(con|nul)[./]", name)


def test_a_name_cannot_lead_out_of_the_folder():
    names = ["a.b.c/d", "a.b.c_d", "A.b.c", "a.b.c", "../../x", "a.b./../x", "..", "a..b", "a.b..c"]
    paths = [path_of(Target(name)) for name in names]
    assert len({path.lower() for path in paths}) == len(names)
    assert not [part for path in paths for part in path.split("/") if part[:1] in ("", ".")]
