import asyncio
from pathlib import Path

import pytest
from textual.events import Key

from lakevet.core.errors import LakevetError
from lakevet.core.imports.readers.first_rows import FirstRows, first_rows
from lakevet.core.imports.readers.options import ReadOptions
from lakevet.core.workbench import Workbench
from lakevet.keymaps.load import keymap_for
from lakevet.tui.app import LakevetApp
from lakevet.tui.dialogs.columns import ColumnsDialog
from support.inputs import Read


def answer(*keys):
    Path("glossar.csv").write_text("Unser Glossar\n\nTabelle;Spalte;Sinn\nbins;code;[b]Etikett\n")
    first, asked = first_rows(Path("glossar.csv"), None), []

    def home():
        asked.append(
            ColumnsDialog("glossar.csv", first, ReadOptions(catalog="yard", schema="core"))
        )
        return asked[0]

    async def play():
        with Workbench(create=True) as bench:
            app = LakevetApp(bench, keymap_for(bench.settings), home)
            async with app.run_test() as pilot:
                await pilot.pause()
                for key in keys:
                    app.post_message(Key(key, key if len(key) == 1 else None))
                while not asked[0].closed:
                    await asyncio.sleep(0.01)

    asyncio.run(asyncio.wait_for(play(), 60))
    assert not Path("lakevet.db").exists()
    return asked[0]


@pytest.mark.parametrize(
    ("table_keys", "table"), [((*"tab", "tab", "tab"), "bins"), ((*"crates", "tab"), "crates")]
)
def test_the_user_says_which_column_is_which(table_keys, table):
    options = answer(*table_keys, *"sp", "tab", "tab", *"sinn", "enter").result
    assert Read("glossar.csv", **vars(options)).rows == [
        ("comment", f"yard.core.{table}", "code", "[b]Etikett")
    ]


@pytest.mark.parametrize(
    ("said", "why"),
    [({"table": "A"}, "has the description"), ({"column": "C", "description": "B"}, "header 'C'")],
)
def test_an_answer_that_would_not_do_is_refused(said, why):
    with pytest.raises(LakevetError, match=why):
        FirstRows(["A", "B"], []).explained(ReadOptions(), said)
