"""The configs that name and tag a table, from each place where dbt takes them."""

import ast
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any

from jinja2 import nodes

from ....errors import LakevetError
from ..documents import Entry
from .jinja import Jinja, Names, Unresolved, attempt, parse

Config = dict[str, Any]
"""A value that only dbt can tell is the error that says why."""

NAMING = ("database", "schema", "alias")
_MERGED = ("meta", "databricks_tags")
_WANTED = {*NAMING, *_MERGED, "target_database", "target_schema", "catalog_name"}
_WANTED |= {"enabled", "materialized", "tags"}
_SYNONYMS = {"catalog": "database", "project": "database", "dataset": "schema"}
CONFIG_CALL = re.compile(r"\bconfig\s*\(")


def wanted(values: Mapping[str, Any]) -> Config:
    pairs = ((_SYNONYMS.get(key, key), value) for key, value in values.items())
    return {key: value for key, value in pairs if key in _WANTED}


def from_yaml(entry: Entry, jinja: Jinja) -> Config:
    config = wanted({key.removeprefix("+").strip(): value for key, value in entry.items()})
    return {key: rendered(value, jinja) for key, value in config.items()}


def rendered(value: Any, jinja: Jinja) -> Any:
    if isinstance(value, Entry):
        return {key: rendered(each, jinja) for key, each in value.with_booleans().items()}
    if isinstance(value, list):
        return [rendered(each, jinja) for each in value]
    return attempt(jinja.text, value) if isinstance(value, str) else value


def from_project(tree: Entry, path: Iterable[str], jinja: Jinja) -> Iterator[Config]:
    """What `dbt_project.yml` sets on the way down to a model. A bare mapping is a folder."""
    for step in (*path, ""):
        own = Entry((k, v) for k, v in tree.items() if k[:1] == "+" or not isinstance(v, Entry))
        yield from_yaml(own, jinja)
        tree = tree.entry(step)


def merged(layers: Iterable[Config]) -> Config:
    """The later wins, but tags and meta add up."""
    config: Config = {}
    for layer in layers:
        for key, value in layer.items():
            if key in _MERGED and isinstance(value, dict):
                earlier = config.get(key) or {}
                value = earlier | value if isinstance(earlier, dict) else earlier
            config[key] = value
    return config


def is_off(config: Config) -> bool:
    return str(config.get("enabled")).strip().lower() in ("false", "no", "off")


def _unknown(why: str) -> Config:
    return dict.fromkeys(NAMING, Unresolved(why))


def from_sql(text: str, jinja: Jinja, naming_macros: Collection[str]) -> Config:
    """`naming_macros` are the project's macros that may name a model by a config() of their own."""
    if naming_macros and (called := {*re.findall(r"\b(\w+)\s*\(", text)} & {*naming_macros}):
        return _unknown(f"the macro {min(called)} may set its config")
    if not CONFIG_CALL.search(text):
        return {}
    try:
        return merged(_calls(parse(text).body, jinja, {}, None))
    except (Unresolved, RecursionError):
        return _unknown("the Jinja of its SQL does not parse")


def _calls(
    body: Iterable[nodes.Node], jinja: Jinja, names: Names, doubt: LakevetError | None
) -> Iterator[Config]:
    """`doubt` says why this part of the template may not be reached."""
    for node in body:
        match node:
            case nodes.Call(node=nodes.Name(name="config")):
                config = _arguments(node, jinja, names)
                yield dict.fromkeys(config, doubt) if doubt else config
            case nodes.Assign(target=nodes.Name(name=name)):
                names[name] = doubt or attempt(jinja.value, node.node, names)
            case nodes.Output() | nodes.ExprStmt():
                yield from _calls(node.iter_child_nodes(), jinja, names, doubt)
            case nodes.If():
                unsure = doubt
                for branch in (node, *node.elif_):
                    test = attempt(jinja.value, branch.test, names)
                    if isinstance(test, LakevetError):
                        yield from _calls(branch.body, jinja, names, unsure := test)
                    elif test:
                        yield from _calls(branch.body, jinja, names, unsure)
                        break
                else:
                    yield from _calls(node.else_, jinja, names, unsure)
            case _:
                unsure = Unresolved("only dbt can tell whether its config() is reached")
                yield from _calls(node.iter_child_nodes(), jinja, names, unsure)


def _arguments(call: nodes.Call, jinja: Jinja, names: Names) -> Config:
    given = [attempt(jinja.value, each, names) for each in (*call.args, call.dyn_kwargs) if each]
    if not all(isinstance(each, dict) for each in given):
        return _unknown("only dbt can tell what its config() is given")
    keywords = wanted({each.key: each.value for each in call.kwargs})
    values = {key: attempt(jinja.value, node, names) for key, node in keywords.items()}
    return merged([*map(wanted, given), values])


def from_python(text: str) -> Config:
    """dbt too takes only literals from a Python model's `dbt.config(…)`."""
    try:
        return merged(
            {
                key: ast.literal_eval(value)
                for key, value in wanted({k.arg or "": k.value for k in node.keywords}).items()
            }
            for node in ast.walk(ast.parse(text))
            if isinstance(node, ast.Call) and ast.unparse(node.func) == "dbt.config"
        )
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        return _unknown("its dbt.config() is not made of literals")
