"""Pipelines as SDP-META's own deployment makes them, and edits to its files."""

from pathlib import Path

ONBOARDING = "onboarding.yaml"


def change(file, old, new):
    """Gives the line of the change."""
    text = Path(file).read_text()
    Path(file).write_text(text.replace(old, new, 1))
    return text[: text.index(old)].count("\n") + 1


def deployed(name, group="shop", layer="bronze_silver"):
    configuration = {"layer": layer, "version": "0.0.9"}
    for each in layer.split("_"):
        configuration[f"{each}.dataflowspecTable"] = f"demo.bronze.{each}_dataflowspec"
        configuration[f"{each}.group"] = group
    return {
        "name": name,
        "catalog": "demo",
        "schema": "bronze",
        "serverless": True,
        "libraries": [{"notebook": {"path": "/Shared/runner"}}],
        "configuration": configuration,
    }
