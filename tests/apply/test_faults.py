"""An apply against a warehouse that misbehaves, through the real connector."""

import pytest

from lakevet.core.apply.sender import MAX_ATTEMPTS
from lakevet.core.model.flags import flag_names
from lakevet.core.model.target import Target
from lakevet.core.review.journal import all_statements
from lakevet.core.review.refresh import refresh
from lakevet.core.review.runs import request_stop
from lakevet.core.review.snapshots import known_state
from support import build
from support.applying import NO_WAITING
from support.build import comment, foreign_key, pii, primary_key, tag
from support.loopback import (
    CANCELLED,
    DROP_REPLY,
    DROP_REQUEST,
    HANG,
    PRETEND,
    TIMED_OUT,
    Call,
    Http,
    Refuse,
)
from support.posing import pose_as

DEPOTS = "yard.core.depots"
COLUMNS = ("binid", "from_depot", "to_depot", "label")


def test_a_dropped_column_costs_only_itself(make_yard):
    names = [f"c{n}" for n in range(120)]
    yard = make_yard(f"CREATE TABLE wide ({', '.join(f'{name} INTEGER' for name in names)})")
    yard.approve(*(comment(name, "Text", "yard.core.wide") for name in names))
    yard.outside("ALTER TABLE $wide DROP COLUMN c7")
    run = yard.apply()
    assert (len(yard.server.writes), run.counts) == (1, {"applied": 119, "stale": 1})
    assert "missing" in flag_names(build.row(yard.review, "status:stale").flags)


def test_a_refused_batch_is_split(yard):
    yard.approve(*(comment(name, "Text") for name in COLUMNS))
    yard.server.inject(Refuse("[UNSUPPORTED_FEATURE] Not that one."), "`to_depot`", times=None)
    yard.apply()
    assert yard.statuses() == ["applied", "applied", "failed", "applied"]
    assert "Not that one" in build.row(yard.review, "status:failed").error
    yard.server.clear_faults()
    assert yard.apply().counts == {"applied": 1}


def test_a_refused_tag_spares_the_others_on_its_column(yard):
    yard.approve(pii("label", "pii"), tag("label", {"team": "nobody"}))
    yard.server.inject(Refuse("[UC_TAG_POLICY_VALUE_NOT_ALLOWED] No."), "nobody", times=None)
    yard.apply()
    assert yard.statuses("column:label") == ["applied", "failed"]


def test_a_yes_without_effect_is_a_failure(yard):
    yard.approve(comment("binid", "Kept"), comment("label", "Lost"))
    forget = Call(after=lambda: yard.outside("COMMENT ON COLUMN $bins.label IS ''"))
    yard.server.inject(forget, "COMMENT 'Lost'")
    run = yard.apply()
    assert yard.statuses() == ["applied", "failed"]
    assert "does not hold" in build.row(yard.review, "status:failed").error
    assert [each.state for each in all_statements(yard.review, run.id)] == ["failed"]


def test_a_lagging_tag_view_is_read_again(yard):
    yard.approve(tag("label", {"team": "yard"}))
    yard.server.inject(PRETEND, "SET TAGS")
    catch_up = Call(before=lambda: yard.outside(yard.server.writes[0]))
    yard.server.inject(catch_up, "column_tags", skip=2)
    assert yard.apply().succeeded
    assert len(yard.server.writes) == 1


@pytest.mark.parametrize("fault", [Refuse("No."), CANCELLED, TIMED_OUT, PRETEND])
def test_nothing_counts_as_applied_unless_it_is(yard, fault):
    yard.approve(comment("label", "Text"))
    yard.server.inject(fault, "ALTER")
    run = yard.apply()
    assert (run.succeeded, run.counts, len(yard.server.writes)) == (False, {"failed": 1}, 1)


@pytest.mark.parametrize(
    ("fault", "sent"),
    [
        (Refuse("[TABLE_OR_VIEW_NOT_FOUND] Not just now."), 2),
        (Refuse("[DELTA_METADATA_CHANGED] Somebody else."), 2),
        (DROP_REQUEST, 2),
        (Http(429), 2),
        (DROP_REPLY, 1),
    ],
)
def test_after_a_passing_fault_it_reads_before_sending_again(yard, fault, sent):
    yard.approve(foreign_key("to_depot", DEPOTS))
    yard.server.inject(fault, "FOREIGN KEY (")
    assert yard.apply().succeeded
    assert len(yard.live().foreign_keys) == 1
    places = [n for n, sql in enumerate(yard.server.statements) if "FOREIGN KEY (" in sql]
    assert len(places) == sent
    assert "information_schema" in yard.server.statements[places[0] + 1]
    assert yard.roll_back().succeeded
    assert not yard.live().foreign_keys


def test_retries_are_bounded_and_the_rest_goes_on(yard):
    yard.approve(comment(None, "Never"), comment("label", "Text"), comment(None, "Text", DEPOTS))
    yard.server.inject(DROP_REQUEST, "Never", times=None)
    yard.apply()
    assert yard.statuses() == ["failed", "applied", "applied"]
    assert sum("Never" in sql for sql in yard.server.writes) == MAX_ATTEMPTS


def test_a_write_that_lands_late_can_still_be_rolled_back(yard):
    yard.approve(comment("label", "Text"))
    yard.server.inject(CANCELLED, "ALTER")
    yard.apply()
    yard.outside(yard.server.writes[0])
    assert yard.apply().sent == 0
    assert yard.roll_back().succeeded
    assert (yard.live().column("label").comment, yard.statuses()) == (None, ["pending"])


def test_a_warehouse_that_takes_no_write_ends_the_run(yard):
    yard.approve(*(tag(name, {"team": "yard"}) for name in COLUMNS))
    yard.server.inject(Http(503), "SET TAGS", times=None)
    run = yard.apply()
    assert run.state == "aborted"
    assert "503" in run.error
    assert "applied" not in yard.statuses()


def test_an_expired_sign_in_ends_the_run_and_the_next_finishes_it(yard):
    yard.approve(*(tag(name, {"team": "yard"}) for name in COLUMNS))
    token = yard.server.token
    yard.server.inject(Call(after=lambda: setattr(yard.server, "token", "new")), "SET TAGS")
    run = yard.apply()
    assert (run.state, yard.statuses()) == ("aborted", ["accepted"] * 4)
    assert "expired" in run.error
    yard.server.token = token
    assert yard.apply().succeeded
    assert len(yard.server.writes) == 4


def test_many_tables_take_few_queries_even_when_throttled(make_yard):
    names = [f"t{n}" for n in range(60)]
    yard = make_yard(*(f"CREATE TABLE {name} (a INTEGER)" for name in names))
    yard.approve(*(comment("a", "Text", f"yard.core.{name}") for name in names))
    yard.server.inject(Http(429), "information_schema", times=3)
    assert yard.apply().counts == {"applied": 60}
    assert len(yard.server.reads) == 1 + 3 + 4


def test_nothing_is_written_while_live_state_cannot_be_read(yard):
    yard.approve(comment("label", "Text"))
    yard.server.inject(Refuse("[INSUFFICIENT_PERMISSIONS] No."), "information_schema", times=None)
    run = yard.apply()
    assert (run.counts, run.succeeded) == ({"unread": 1}, False)
    assert (yard.statuses(), yard.server.writes) == (["accepted"], [])


def test_a_primary_key_is_checked_before_not_null(yard):
    yard.approve(primary_key("to_depot"), foreign_key("region", "yard.core.bins", "label", DEPOTS))
    build.accept(yard.review, "id:1")
    run = yard.apply()
    assert "1 duplicate and 0 nulls in 3 rows" in build.row(yard.review, "id:1").error
    assert (run.counts, yard.server.writes) == ({"failed": 1, "waiting": 1}, [])


def test_not_null_is_undone_if_the_key_fails(yard):
    yard.approve(foreign_key("to_depot", DEPOTS))
    yard.server.inject(Refuse("No."), "PRIMARY KEY (")
    assert yard.apply().counts == {"failed": 1, "waiting": 1}
    assert yard.live("depots").column("id").nullable
    assert yard.apply().counts == {"applied": 2}


def test_a_stop_between_a_rows_two_statements_does_not_make_it_stale(yard):
    yard.outside("ALTER TABLE $bins SET TAGS ('old' = 'x')")
    yard.approve(tag(None, {"new": "y", "old": None}))
    yard.server.inject(Call(after=lambda: request_stop(yard.review, 1, "ana")), " SET TAGS")
    run = yard.apply()
    assert (run.state, run.stopped_by, yard.statuses()) == ("stopped", "ana", ["accepted"])
    assert yard.apply().succeeded
    assert yard.live().tags == {"new": "y"}


def test_5000_throttled_tables_are_refreshed_in_few_queries(yard, cli):
    build.add(yard.review, *(comment(None, "Text", f"yard.core.t{n}") for n in range(4999)))
    build.add(yard.review, comment(None, "Text"), name="more")
    yard.server.inject(Http(429), "information_schema", times=3, skip=2)
    assert refresh(yard.review, yard.warehouse) == (5000, [])
    assert len(yard.server.reads) < 20
    assert " s ago." in cli("status").out


def hang_and_stop(yard, when):
    def hook(sql):
        if when(sql):
            request_stop(yard.review, 1, "steward")
            return HANG
        return None

    yard.server.hook = hook
    run = yard.apply(pace=NO_WAITING._replace(patience_seconds=1))
    assert (run.state, "was cancelled" in run.error) == ("stopped", True)
    assert yard.server.cancelled.wait(20)
    yard.server.clear_faults()
    return run


@pytest.mark.parametrize("lands", [False, True])
def test_a_stop_cancels_a_write_that_hangs_and_leaves_it_to_be_settled(yard, lands):
    yard.approve(comment("label", "Text"))
    run = hang_and_stop(yard, lambda sql: sql.startswith("ALTER"))
    [sent] = all_statements(yard.review, run.id)
    assert (sent.state, yard.statuses()) == ("uncertain", ["accepted"])
    if lands:
        yard.outside(sent.sql)
    assert yard.roll_back().sent == lands
    assert yard.live().column("label").comment is None


@pytest.mark.parametrize("written", [False, True])
def test_a_stop_cancels_a_read_that_hangs(yard, written):
    yard.approve(comment("label", "Text"))
    hang_and_stop(yard, lambda sql: "SELECT" in sql and bool(yard.server.writes) == written)
    assert yard.apply().succeeded
    assert (yard.statuses(), len(yard.server.writes)) == (["applied"], 1)


def test_a_bare_warehouse_is_enough(make_yard, cli):
    names = [f"c{number}" for number in range(12)]
    yard = make_yard(f"CREATE TABLE wide ({', '.join(f'{name} INTEGER' for name in names)})")
    yard.server.plain, yard.server.rest_status = True, 501
    for unknown in ("current_user", "_privileges", "is_member"):
        yard.server.inject(Refuse("[UNRESOLVED_ROUTINE] No."), unknown, times=None)
    wide = "yard.core.wide"
    yard.approve(primary_key(*names, table=wide), foreign_key("to_depot", DEPOTS))
    assert cli("doctor").status == 0
    assert yard.apply().succeeded
    state = known_state(yard.review, Target(wide))
    assert (list(state.columns), state.primary_key.columns) == (names, names)
    assert yard.roll_back().succeeded


def test_a_failed_key_check_keeps_no_row_value(yard):
    yard.approve(primary_key("binid"))
    yard.server.inject(Refuse('NumberFormatException: For input string: "ana"'), "count(DISTINCT")
    yard.apply()
    assert build.row(yard.review, "id:1").error.endswith("For input string: '…'")


def test_a_foreign_tables_tag_is_put_back_if_its_new_value_is_refused(yard):
    yard.outside("ALTER TABLE $bins SET TAGS ('level' = 'secret')")
    pose_as(yard.server.warehouse, "yard.core.bins", "FOREIGN")
    yard.approve(tag(None, {"level": "guarded"}))
    yard.server.inject(Refuse("[UC_TAG_POLICY_VALUE_NOT_ALLOWED] No."), "guarded")
    assert (yard.apply().counts, yard.statuses()) == ({"failed": 1}, ["failed"])
    assert yard.live().tags == {"level": "secret"}
    assert yard.apply().succeeded
    assert yard.roll_back().succeeded
    assert yard.live().tags == {"level": "secret"}


def test_a_foreign_tables_tag_stays_applied_if_its_old_value_is_refused(yard):
    yard.outside("ALTER TABLE $bins SET TAGS ('level' = 'secret')")
    pose_as(yard.server.warehouse, "yard.core.bins", "FOREIGN")
    yard.approve(tag(None, {"level": "guarded"}))
    run = yard.apply()
    yard.server.inject(Refuse("[UC_TAG_POLICY_VALUE_NOT_ALLOWED] No."), "`secret`")
    assert (yard.roll_back(run.id).counts, yard.statuses()) == ({"failed": 1}, ["applied"])
    assert yard.live().tags == {"level": "guarded"}
    assert yard.roll_back(run.id).succeeded
    assert (yard.live().tags, yard.statuses()) == ({"level": "secret"}, ["pending"])
