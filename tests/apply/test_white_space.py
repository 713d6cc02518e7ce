"""White space at a comment's ends is no reason to write, yet what is replaced is known exactly."""

from lakevet.core.model.flags import Flag
from lakevet.core.review.refresh import refresh
from support import build
from support.inputs import write

SET = "COMMENT ON COLUMN $bins.label IS '{}'"


def label(yard):
    return yard.live().column("label").comment


def test_a_folded_description_is_the_same_as_one_with_a_line_end(make_yard, cli):
    yard = make_yard()
    yard.outside(SET.format(r"Painted on the lid.\n"))
    text = "models:\n- name: bins\n  columns:\n  - name: label\n    description: >\n"
    path = write("a.yml", text + "      Painted on\n      the lid.\n")
    cli("import", path, "--catalog", "yard", "--schema", "core")
    assert build.flags(yard.review, "all") == ["same"]
    build.accept(yard.review)
    yard.apply()
    assert label(yard) == "Painted on the lid.\n"
    assert cli("drift").status == 0


def test_white_space_inside_still_differs(make_yard):
    yard = make_yard()
    yard.outside(SET.format("Painted  on the lid."))
    yard.load(build.comment("label", "Painted on the lid."))
    assert build.flags(yard.review, "all") == ["overwrites"]


def test_two_such_texts_are_no_rivals_and_roll_back_exactly(make_yard):
    yard = make_yard()
    yard.outside(SET.format(" Old. "))
    yard.load(*(build.comment("label", text) for text in (" On the lid. ", "On the lid.")))
    assert not any(Flag.CONFLICT in row.flags for row in build.rows(yard.review))
    build.accept(yard.review, allow="overwrites")
    yard.apply()
    assert label(yard) in (" On the lid. ", "On the lid.")
    assert yard.statuses() == ["applied", "applied"]
    yard.roll_back()
    assert label(yard) == " Old. "


def test_any_change_to_the_text_that_was_seen_makes_an_accept_stale(make_yard):
    yard = make_yard()
    yard.outside(SET.format("Old."))
    yard.approve(build.comment("label", "Painted on the lid."))
    yard.outside(SET.format("Old. "))
    refresh(yard.review, yard.server.warehouse)
    assert yard.statuses() == ["stale"]
