"""A picture of each screen on the demo, at both sizes. `make snapshots` takes them again."""

import shutil

import pytest

from lakevet.core.apply.policy import start_apply
from lakevet.core.plan.build import build_plan
from lakevet.core.review.runs import wait_for
from lakevet.core.workbench import Workbench
from lakevet.sample_data.demo import open_demo
from lakevet.tui.launch import make_app
from support.build import accept
from support.stage import Stage

EMAIL = "/patients.email kind:comment<enter><escape>"
NEVER_NULL = "/patients.primary_provider_id kind:comment<enter><escape>"
SCREENS = {
    "review": f"aj{NEVER_NULL}C",
    "orientation": "",
    "columns": "mjjjj",
    "inbox": "i",
    "describe": "d",
    "key": "/kind:fk quantity<enter>C",
    "light": f"{EMAIL}~",
    "tree": "tjj",
    "filter": "/is:",
    "details": f"{EMAIL}z",
    "edit-comment": f"{EMAIL}e It's in D:\\new",
    "edit-sensitivity": "/patients.mrn kind:pii<enter>e5",
    "edit-domain": "/kind:domain<enter>e",
    "edit-key": "/kind:fk<enter>e",
    "bulk": "A1",
    "replace": "%Surrogate key<tab>Key<enter>",
    "groups": "bjjj",
    "spot-check": "s<enter>",
    "help": "?",
    "palette": ":acc",
    "plan": "A4yp",
    "history": "H",
    "run": "Hz",
    "rollback": "HR<enter>",
    "catalog": "B",
    "preview": "P",
    "coverage": "AyV",
    "export": "X",
}
AFTER_AN_APPLY = ("history", "run", "rollback")
AFTER_A_CHECK = ("review", "key")


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LOGNAME", "steward")
        patch.setenv("LAKEVET_USER", "steward")
        patch.setenv("XDG_CONFIG_HOME", str(folder))
        patch.delenv("LAKEVET_CONFIG", raising=False)
        patch.chdir(folder)
        open_demo(folder).close()
    moved = tmp_path_factory.mktemp("kept") / "demo"
    folder.rename(moved)  # so that each copy of the review finds the catalog beside it
    return moved


@pytest.fixture
def demo(built, tmp_path, monkeypatch):
    monkeypatch.setenv("LOGNAME", "steward")
    monkeypatch.setattr("lakevet.tui.review.header.age", lambda _: "2 min")
    for module in ("text.log", "apply.history"):
        monkeypatch.setattr(f"lakevet.tui.{module}.moment", lambda _: "2026-05-12 09:00")
    monkeypatch.setattr("secrets.randbits", lambda _: 1)
    shutil.copytree(built, tmp_path, dirs_exist_ok=True)
    with Workbench() as bench:
        bench.settings.check_ahead = False  # what it has found by the picture depends on the clock
        yield bench


@pytest.mark.parametrize("size", [(80, 24), (160, 45)], ids=["80x24", "160x45"])
@pytest.mark.parametrize("name", SCREENS)
def test_screen(snap_compare, demo, name, size):
    if name in AFTER_AN_APPLY:
        accept(demo.review, "table:suppliers")
        wait_for(demo.review, start_apply(demo, build_plan(demo.review), jobs=1))
        demo.review.db.execute("UPDATE statements SET query_id = 'q' || number")

    async def show(pilot):
        stage = Stage(pilot)
        await stage.press()
        await stage.press(SCREENS[name])
        if name in AFTER_A_CHECK:
            await stage.press("jk")  # which clears its message
        if name == "plan":
            await stage.until("✓ Preflight")

    assert snap_compare(make_app(demo), terminal_size=size, run_before=show)
