"""A kind that the screen has never heard of, and values as YAML."""

import json
import math
from contextlib import nullcontext

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lakevet.core.errors import LakevetError
from lakevet.core.kinds import FACETS, KINDS, KINDS_BY_CODE, PARTS, register
from lakevet.core.model.suggestion import Proposal, Suggestion
from lakevet.core.model.target import Target
from lakevet.core.review.refresh import refresh
from lakevet.core.workbench import Workbench
from lakevet.tui.editors.as_text import from_text, to_text
from support.build import add, local_catalog, row, rows
from support.loopback import Loopback
from support.properties_kind import SCHEMAS, PropertiesKind
from support.stage import on_screen

CORE = Target("yard.core", object="schema")
LOOKS_TYPED = [
    "no",
    "On",
    "1.0",
    "007",
    "1e3",
    "0x1F",
    "1_000",
    "12:30",
    "2026-05-01",
    "true",
    "NULL",
]
TEXT = st.sampled_from([*LOOKS_TYPED, "null", "~", "", "<<", "a: b", "a #b", "*a"]) | st.text()
DOCUMENTS = st.recursive(
    TEXT
    | st.none()
    | st.booleans()
    | st.integers(-(2**63), 2**63)
    | st.floats().filter(math.isfinite),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT, inner, max_size=3),
    max_leaves=8,
)


@pytest.fixture(autouse=True, scope="module")
def one_more_kind():
    registries = (KINDS, KINDS_BY_CODE, FACETS, PARTS)
    before = [dict(each) for each in registries]
    register(PropertiesKind())
    yield
    for registry, entries in zip(registries, before, strict=True):
        registry.clear()
        registry.update(entries)


def properties(value):
    return Proposal("properties", CORE, value)


@given(st.dictionaries(TEXT, DOCUMENTS, min_size=1, max_size=3))
def test_a_value_comes_back_as_it_was_from_yaml_and_from_json(value):
    for text in (to_text(properties(value)), json.dumps(value, indent="\t")):
        assert json.dumps(from_text(text, properties(value))) == json.dumps(value)


@pytest.mark.parametrize("kind", ["properties", "tag"])
@pytest.mark.parametrize("word", LOOKS_TYPED)
def test_a_bare_word_is_text(kind, word):
    assert from_text(f"{word}: {word}", Proposal(kind, CORE, {word: "old"})) == {word: word}


def test_a_number_stays_one_and_a_kind_can_ask_for_one(monkeypatch):
    edited = properties({"sizes": [1], "on": True, "version": "1"})
    found = from_text("sizes: [2, 3.5, '4']\nnew: 5\n'on': false\nversion: 1.10", edited)
    assert found == {"sizes": [2, 3.5, "4"], "new": "5", "on": False, "version": "1.10"}

    def normalise(value):
        if not isinstance(value["size"], int):
            raise LakevetError("A size is a number.")
        return value

    monkeypatch.setattr(KINDS["properties"], "normalise", normalise)
    assert from_text("size: 5", properties(None)) == {"size": 5}


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("a: b\na: c", "Line 2: a key is text, and is given once"),
        ("a: !important", "in quotes"),
        ("a: &b c", "in quotes"),
        ("a: *b", "in quotes"),
        ("a: b\n---\nc: d", "one YAML document"),
        ("", "one YAML document"),
        ("a: b\nc: d: e", "not YAML at line 2"),
        ("a: \udc80", "bad character"),
        pytest.param("[" * 5000, "not YAML", id="deep"),
    ],
)
def test_what_would_lose_text_is_refused(text, why):
    with pytest.raises(LakevetError, match=why):
        from_text(text, properties(None))


@pytest.fixture
def bench(tmp_path, monkeypatch):
    with Loopback(local_catalog(tmp_path / "yard.duckdb", "CREATE TABLE bins (id INT)")) as server:
        server.export(monkeypatch)
        server.documents[f"{SCHEMAS}/yard.core"] = {"properties": {"tier": "tin"}}
        with Workbench(create=True) as bench:
            add(bench.review, Suggestion("properties", CORE, {"tier": "gold"}))
            refresh(bench.review, bench.warehouse())
            yield bench


@on_screen
async def test_it_is_edited_as_yaml_with_its_request_in_sight(stage, bench):
    assert "tier: gold" in await stage.press("e")
    assert "not YAML" in await stage.press("<ctrl+j>audited<enter>")
    shown = await stage.press(": no")
    assert "PATCH" in shown and '"no"' in shown
    await stage.press("<enter>")
    assert row(bench.review, "status:accepted").value == {"tier": "gold", "audited": "no"}


@on_screen
async def test_the_browser_offers_it_where_it_fits_starting_from_the_catalog(stage, bench):
    assert "5 set of properties" in await stage.press("B+")
    await stage.press("5ned<enter>+5!<enter>")
    assert row(bench.review, "status:accepted").value == {"tier": "tinned!"}
    shown = await stage.press("/bins<enter>+")
    assert "1 primary key" in shown and "set of properties" not in shown


@on_screen
async def test_text_from_the_users_editor_is_taken_or_kept_for_mending(stage, bench, monkeypatch):
    saved = iter([b"tier: [1.0\n", b'{"tier": "lead"}\n'])
    monkeypatch.setattr(stage.app, "suspend", nullcontext)
    monkeypatch.setattr("click.edit", lambda *_, **__: next(saved))
    assert "not YAML" in await stage.press("E")
    assert rows(bench.review, "is:edited") == []
    await stage.press("]<enter>")
    assert row(bench.review, "status:accepted").value == {"tier": ["1.0"]}
    await stage.press("E")
    assert row(bench.review, "status:accepted").value == {"tier": "lead"}
