import pytest

from lakevet.core.review.filters import filters_of, remember_filter
from lakevet.tui.text.comparison import word_diff
from support.build import accept, add, comment, reject, row, rows, sensitivity
from support.stage import on_screen


def ids(bench, query):
    return sorted(each.id for each in rows(bench.review, query))


def test_a_long_and_repetitive_text_has_only_its_changed_word_marked():
    same = "the sum of the parts of the day " * 40
    _, new = word_diff(f"{same}old end {same}", f"{same}new end {same}")
    assert [new.plain[span.start : span.end] for span in new.spans] == ["new"]


@on_screen
async def test_deciding_moves_on_and_undo_comes_back(stage, bench):
    await stage.press("arxa")
    assert (ids(bench, "status:accepted"), ids(bench, "status:rejected")) == ([1, 7], [8])
    assert "3 of 13 decided" in stage.text
    await stage.press("uu")
    assert (ids(bench, "-status:pending"), "domain" in stage.line) == ([7], True)
    await stage.press("U")
    assert ids(bench, "status:rejected") == [8]


@on_screen
async def test_markup_and_controls_are_shown_as_text_and_survive_an_edit(stage, bench):
    assert "array[int] [/x] ␛[31m␍<U+202E>" in stage.line
    assert not set("\x1b\r\u202e") & set(await stage.press("e!"))
    await stage.press("<enter>")
    assert row(bench.review, "id:7").value == "array[int] [/x] \x1b[31m\r\u202e!"


@on_screen
async def test_the_ddl_follows_each_key_and_nothing_typed_is_lost(stage, bench):
    assert r"COMMENT 'Number of one bin; it\'s \\'" in await stage.press("/id:1<enter>e; it's \\")
    assert "! leak" in await stage.press(" a@example.org")
    await stage.press("<backspace>" * 14 + '<ctrl+j>"x"y<left><delete>')
    await stage.paste("\r\nq")
    await stage.press("<enter>")
    assert row(bench.review, "id:1").value == 'Number of one bin; it\'s \\\n"x"\nq'


@on_screen
async def test_a_burst_of_keys_never_reaches_the_wrong_place(stage, bench):
    await stage.press("/area rare<escape>/depots label<enter>e are<escape>a")
    assert (ids(bench, "-status:pending"), ids(bench, "is:edited")) == ([11], [])


@on_screen
async def test_a_filter_that_does_not_parse_is_kept_for_mending(stage, bench):
    assert "kind:pi is not known" in await stage.press("/kind:pi<enter>")
    assert "1 of 1 row" in await stage.press("<tab><enter>")
    assert filters_of(bench.review, "steward").last == "kind:pii"
    await stage.press("Fprivate<enter>")
    assert "of 13 rows" in await stage.press("<escape>")
    assert "saved as private" in await stage.press("/priv")


@on_screen
async def test_each_kind_has_its_editor(stage, bench):
    assert "= 'phi'" in await stage.press("/id:5<enter>e5")
    await stage.press("<enter>/id:8<enter>e<ctrl+u>fina<tab><tab>ledger<enter>")
    assert "It cannot be accepted" in await stage.press("/id:6<enter>e=x<enter>")
    await stage.press("<backspace><backspace><tab>s<enter>")
    assert "(`code`)" in await stage.press("/id:9<enter>e<tab><tab><ctrl+u>co<tab>")
    await stage.press("<enter>")
    assert {each.id: each.value for each in rows(bench.review, "is:edited")} == {
        5: sensitivity("phi"),
        6: {"team": "yards"},
        8: {"domain": "finance", "subdomain": "ledger"},
        9: {"columns": ["depot_id"], "ref_table": "yard.core.depots", "ref_columns": ["code"]},
    }


@on_screen
async def test_accept_all_counts_first_and_holds_back(stage, bench):
    assert "Accept 10 rows" in await stage.press("A")
    assert ids(bench, "status:accepted") == []
    assert "Accept 11 rows" in await stage.press("1")
    await stage.press("cchecked<enter>y")
    assert ids(bench, "status:pending") == [4, 13, 14]
    assert "why: checked" in await stage.press("/id:3<enter>z")


@on_screen
async def test_the_dialog_leads_to_the_held_rows(stage, bench):
    assert "1 of 3 rows" in await stage.press("Al")
    assert ids(bench, "status:accepted") == []


@on_screen
async def test_marks_and_ranges_skip_held_rows_and_undo_in_one_step(stage, bench):
    assert "4 marked" in await stage.press(" jjvjj")
    assert "1 marked" in await stage.press("a")
    assert ids(bench, "status:accepted") == [1, 2, 7]
    await stage.press("a1y")
    assert ids(bench, "status:accepted") == [1, 2, 3, 7]
    await stage.press("uu")
    assert ids(bench, "-status:pending") == []


@on_screen
async def test_a_table_is_decided_from_the_tree(stage, bench):
    assert "reject table:yard.core.depots" in await stage.press("tGr")
    await stage.press("y")
    assert ids(bench, "status:rejected") == [10, 11, 12, 14]
    assert "depots" in stage.line


@on_screen
async def test_moving_by_table_and_to_pending_rows(stage, bench):
    await stage.press("]")
    assert "depots " in stage.line
    await stage.press("GN")
    assert "depots.label" in stage.line
    await stage.press("nn")
    assert "array[int]" in stage.line
    await stage.press("]j[")
    assert "array[int]" in stage.line


@on_screen
async def test_one_key_fixes_a_leak(stage, bench):
    assert "f to remove the value: Its keeper." in await stage.press("/is:leak<enter>")
    await stage.press("f")
    assert row(bench.review, "status:accepted").value == "Its keeper."


@on_screen
async def test_find_and_replace_previews_first(stage, bench):
    assert "+ Count of one bin" in await stage.press("%Number<tab>Count<enter>")
    await stage.press("y")
    assert ids(bench, "is:edited status:accepted Count") == [1, 10]


@on_screen
async def test_one_key_decides_a_group_and_one_wording_sets_it(stage, bench):
    assert "4 groups" in await stage.press("b")
    await stage.press("jja")
    assert ids(bench, "status:accepted") == [1, 10]
    await stage.press("gtje<enter>y")
    assert [each.value for each in rows(bench.review, "id:4,12 status:accepted")] == [
        "Its keeper"
    ] * 2


@on_screen
async def test_a_spot_check_shows_its_bound_only_at_the_end(stage, bench):
    await stage.press("/kind:comment<enter>s3<enter>aa")
    assert "1 of 3 left" in stage.text
    assert "%" not in await stage.press("A")
    assert (
        "1 wrong in 3: with 95% confidence the error rate is at most 86.47%"
        in await stage.press("r")
    )
    await stage.press("y")
    assert ids(bench, "kind:comment status:pending") == [3, 4]


@on_screen
async def test_a_key_too_many_after_a_spot_check_decides_nothing(stage, bench):
    assert "0 wrong in 1" in await stage.press("/id:3,11<enter>s<enter>aa")
    assert ids(bench, "-status:pending") == [11]


@on_screen
async def test_undo_and_redo_in_a_spot_check_stay_inside_its_sample(stage, bench):
    await stage.press("/id:1<enter>a/id:2<enter>ru/depots kind:comment<enter>s2<enter>")
    assert "nothing to redo in this sample" in await stage.press("U")
    assert "nothing to undo in this sample" in await stage.press("u")
    assert "2 of 2 left" in await stage.press("au")
    assert "1 of 2 left" in await stage.press("U")
    await stage.press("uu")
    assert ids(bench, "-status:pending") == [1]


@on_screen
async def test_keys_typed_for_a_dialog_that_did_not_open_decide_nothing(stage, bench):
    assert "Only a comment can be rewritten" in await stage.press("/kind:pii<enter>wrare<enter>")
    assert "A sample has from 1" in await stage.press("s0<enter>aa")
    assert ids(bench, "-status:pending") == []


@on_screen
async def test_a_late_reading_of_a_group_leaves_the_cursor_on_its_value(stage, bench):
    await stage.press("bjjtj")
    groups = stage.app.screen
    chosen = groups.variants[1].example_id
    groups.left.on_move()
    await stage.press()
    await stage.press("r")
    assert ids(bench, "status:rejected") == [chosen]


@on_screen
async def test_a_reading_of_a_group_can_end_while_its_screen_closes(stage, bench):
    await stage.press("b")
    groups = stage.app.screen
    groups.right.remove()  # as closing does, before the screen's own workers are stopped
    groups.right.on_move()
    assert "4 groups" in await stage.press()


@on_screen
async def test_a_short_terminal_still_shows_the_row_and_the_keys(stage, bench):
    await stage.pilot.resize_terminal(80, 14)
    await stage.press()
    assert "array[int]" in stage.line
    assert "esc cancel" in await stage.press("e")


@on_screen
async def test_a_colleagues_decision_shows_and_new_rows_leave_the_cursor(stage, bench):
    await stage.press("]j")
    before = stage.line
    add(bench.review, comment("other", "New", "yard.core.bins"))
    reject(bench.review, "id:1", who="colleague")
    assert "✗ bins.id" in await stage.press()
    assert "bins.other" in stage.text
    assert stage.line[36:] == before[36:]


@on_screen
async def test_an_edit_does_not_overwrite_what_a_colleague_did_meanwhile(stage, bench):
    await stage.press("/id:1<enter>e!")
    reject(bench.review, "id:1", who="colleague")
    assert "changed meanwhile and is now rejected" in await stage.press("<enter>")
    assert ids(bench, "status:rejected") == [1]
    await stage.press("<enter>")
    assert row(bench.review, "status:accepted").value == "Number of one bin!"


@on_screen
async def test_the_palette_runs_an_action_by_name(stage, bench):
    await stage.press(":reject<enter>")
    assert ids(bench, "status:rejected") == [7]


@on_screen
async def test_the_mouse_moves_the_cursor(stage, bench):
    await stage.pilot.click(offset=(60, 5))
    await stage.press()
    assert "bins.id " in stage.line


class TestReopening:
    @pytest.fixture
    def bench(self, bench):
        remember_filter(bench.review, "steward", "kind:comment")
        accept(bench.review, "id:7,1")
        bench.settings.keymap = "emacs"
        return bench

    @staticmethod
    @on_screen
    async def test_with_the_last_filter_on_the_first_pending_row(stage, bench):
        assert "filter: kind:comment" in stage.text
        assert "bins.depot_id" in stage.line

    @staticmethod
    @on_screen
    async def test_the_footer_and_help_come_from_the_keymap(stage, bench):
        assert "d plan" in stage.text
        assert "n ctrl+n down" in await stage.press("?J")
