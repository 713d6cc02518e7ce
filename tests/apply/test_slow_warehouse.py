"""Nothing is overwritten unseen, and no table holds up another, however slow the warehouse is."""

import threading
import time
from pathlib import Path

import pytest

from lakevet.core.apply.pace import Pace
from lakevet.core.review.locks import apply_lock
from support import build
from support.build import comment, tag
from support.loopback import HANG, Call, Refuse

DEPOTS = "yard.core.depots"


def many_tables(make_yard, count):
    yard = make_yard(*(f"CREATE TABLE t{n} (a INTEGER)" for n in range(count)))
    yard.approve(*(comment("a", "Ours", f"yard.core.t{n}") for n in range(count)))
    return yard


def test_an_edit_made_while_other_tables_are_slow_goes_stale(make_yard, cli):
    yard = many_tables(make_yard, 3)

    def slowly():
        yard.outside("COMMENT ON COLUMN $t2.a IS 'Theirs'")
        time.sleep(5.1)

    yard.server.inject(Call(before=slowly), "'Ours'", times=2)
    ran = cli("apply", "--yes", "--jobs", 2)
    assert (ran.status, yard.statuses()) == (1, ["applied", "applied", "stale"])
    assert yard.live("t2").column("a").comment == "Theirs"


@pytest.mark.parametrize("can_describe", [True, False])
@pytest.mark.parametrize("backwards", [False, True])
@pytest.mark.parametrize(
    ("suggestion", "edit"),
    [
        (comment(None, "Ours"), "COMMENT ON TABLE $bins IS 'Theirs'"),
        (comment("label", "Ours"), "COMMENT ON COLUMN $bins.label IS 'Theirs'"),
        (tag(None, {"a": "Ours"}), "ALTER TABLE $bins SET TAGS ('a' = 'Theirs')"),
        (tag("label", {"a": "Ours"}), "ALTER TABLE $bins ALTER label SET TAGS ('a' = 'Theirs')"),
    ],
)
def test_every_sort_of_value_is_read_again(yard, suggestion, edit, backwards, can_describe):
    yard.approve(comment(None, "First", DEPOTS), suggestion)
    if backwards:
        yard.apply()
    if not can_describe:
        yard.server.inject(Refuse("[PARSE_SYNTAX_ERROR] No."), "DESCRIBE", times=None)
    now = [0]

    def meanwhile():
        yard.outside(edit)
        now[0] += 5.1

    yard.server.inject(Call(after=meanwhile), "COMMENT ON TABLE `yard`.`core`.`depots`")
    go = yard.roll_back if backwards else yard.apply
    run = go(jobs=1, pace=Pace(backoff_seconds=0, clock=lambda: now[0]))
    assert run.counts == (
        {"restored": 1, "changed": 1} if backwards else {"applied": 1, "stale": 1}
    )
    target = yard.live().at(suggestion.target.column)
    assert (target.comment or target.tags["a"]) == "Theirs"


def test_a_metastore_that_takes_minutes_does_not_stop_the_writing(yard):
    yard.approve(comment("label", "Text"), tag("label", {"a": "1"}), tag(None, {"a": "1"}))
    now = [0]

    def slow(sql):
        now[0] += 120 if "information_schema" in sql else 0

    yard.server.hook = slow
    assert yard.apply(pace=Pace(backoff_seconds=0, clock=lambda: now[0])).counts == {"applied": 3}
    sent = yard.server.statements
    reads = [sent[sent.index(sql) - 1] for sql in yard.server.writes]
    wanted = ("DESCRIBE", ".column_tags", ".table_tags")
    assert [view in sql for view, sql in zip(wanted, reads, strict=True)] == [True] * 3


def test_the_other_tables_finish_while_one_hangs(make_yard, monkeypatch):
    monkeypatch.setattr("lakevet.core.apply.rounds.MAX_OBJECTS_PER_ROUND", 4)
    yard, released = many_tables(make_yard, 10), threading.Event()
    seen = []

    def hang():
        deadline = time.monotonic() + 60
        while len(build.rows(yard.review, "status:applied")) < 9 and time.monotonic() < deadline:
            released.wait(0.05)
        seen.extend(yard.statuses())

    yard.server.inject(Call(before=hang), "`t0` ALTER")
    assert yard.apply(pace=Pace(linger_seconds=0.1)).counts == {"applied": 10}
    assert seen == ["accepted", *["applied"] * 9]


def test_a_hung_statement_is_cancelled_at_the_time_limit_and_read_back(make_yard, cli):
    yard = many_tables(make_yard, 3)
    Path("lakevet.yaml").write_text("statement_timeout_seconds: 3")
    yard.server.inject(HANG, "`t1` ALTER")
    ran = cli("apply", "--yes")
    assert (ran.status, yard.statuses()) == (1, ["applied", "failed", "applied"])
    assert yard.server.cancelled.wait(20)
    assert cli("apply", "--yes").status == 0


def test_an_apply_waits_for_a_worker_that_has_ended_its_run_and_not_yet_exited(make_yard, cli):
    yard, held = many_tables(make_yard, 1), threading.Event()

    def linger():
        with apply_lock(Path("lakevet.db").absolute()):
            held.set()
            time.sleep(2)

    threading.Thread(target=linger).start()
    held.wait()
    assert (cli("apply", "--yes").status, yard.statuses()) == (0, ["applied"])
