from lakevet.core.model.suggestion import Suggestion
from lakevet.core.model.target import Target
from support.build import accept, add, foreign_key, row, rows, sensitivity, tag
from support.stage import on_screen

DEPOTS = "yard.core.depots"


def accepted(bench):
    return {row.id: row.value for row in rows(bench.review, "status:accepted")}


@on_screen
async def test_the_marks_are_edited_as_one_action_and_not_the_row_at_the_cursor(stage, bench):
    assert "2 marked rows" in await stage.press("/id:1,5,13<enter>j  ge")
    await stage.press("3<enter>")
    assert accepted(bench) == {5: sensitivity("pci"), 13: sensitivity("pci")}
    assert not stage.app.screen.rows.marks
    await stage.press("u")
    assert accepted(bench) == {} and rows(bench.review, "is:edited") == []


@on_screen
async def test_marks_of_mixed_kinds_are_edited_a_kind_at_a_time(stage, bench):
    accept(bench.review, "id:1")
    await stage.press()
    assert "edit which" in await stage.press("/id:1,2,6<enter>gvGe")
    await stage.press("1!<enter>")
    assert accepted(bench) == {1: "Number of one bin!", 2: "Number of one bin!"}
    assert stage.app.screen.rows.marks == {6}
    await stage.press("e<tab>s<enter>")
    assert accepted(bench)[6] == {"team": "yards"}


@on_screen
async def test_an_edit_that_would_be_held_is_asked_about(stage, bench):
    assert "overwrites" in await stage.press("/id:1,3<enter>  ge<enter>")
    assert accepted(bench) == {}
    await stage.press("y")
    assert list(accepted(bench)) == [1] and stage.app.screen.rows.marks == {3}


@on_screen
async def test_each_marked_key_keeps_the_fields_that_were_not_changed(stage, bench):
    add(bench.review, foreign_key("id", DEPOTS))
    await stage.press()
    await stage.press("/kind:fk<enter>gvGe<tab><tab><ctrl+u>code<enter>")
    keys = [(each["columns"], each["ref_columns"]) for each in accepted(bench).values()]
    assert sorted(keys) == [(["depot_id"], ["code"]), (["id"], ["code"])]


@on_screen
async def test_marked_domains_get_one_value(stage, bench):
    add(bench.review, Suggestion("domain", Target(DEPOTS), {"domain": "places"}))
    await stage.press()
    await stage.press("/kind:domain<enter>gvGe<ctrl+u>storage<enter>")
    assert list(accepted(bench).values()) == [{"domain": "storage"}] * 2


@on_screen
async def test_tags_with_other_keys_are_not_given_one_value(stage, bench):
    add(bench.review, tag("id", {"tier": "1"}))
    await stage.press()
    shown = await stage.press("/kind:tag<enter>gvGe")
    assert "tag team" in shown and "tag tier" in shown


@on_screen
async def test_fixing_goes_by_the_marks_and_one_row_actions_refuse_them(stage, bench):
    assert "some are marked" in await stage.press("/id:1,4<enter>G gw")
    await stage.press("f")
    assert list(accepted(bench)) == [4] and "@" not in row(bench.review, "id:4").value


@on_screen
async def test_the_browser_shows_and_edits_what_was_written_in_it(stage, bench):
    shown = await stage.press("/id:10<enter>BeStamped on the door<enter>")
    assert "comment: Stamped on the door" in shown
    await stage.press("e<enter>")
    assert list(accepted(bench).values()) == ["Stamped on the door"]
    await stage.press("e post<enter>")
    assert list(accepted(bench).values()) == ["Stamped on the door post"]


@on_screen
async def test_the_browsers_tag_and_key_editors_start_from_what_was_accepted(stage, bench):
    tag_, key = (stage.app.keymap.key(action) for action in ("add_tag", "add_key"))
    await stage.press(f"/id:10<enter>B{tag_}13<enter>{key}1, code<enter>")
    before = accepted(bench)
    assert sensitivity("pci") in before.values() and {"columns": ["id", "code"]} in before.values()
    await stage.press(f"{tag_}1<enter>{key}1<enter>")
    assert accepted(bench) == before
