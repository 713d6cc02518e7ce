"""Every name in the catalog, and finding one from a few of its letters."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, compress

from ..model.names import catalog_of, is_hive, schema_of, short_name
from ..model.target import TABLE, Target
from ..progress import Progress, silent
from ..targets.read import OBJECTS_PER_BATCH
from ..warehouse.base import Refused, Uncertain, Warehouse
from ..warehouse.find import find_tables, hive_columns, list_catalogs, list_schemas
from ..warehouse.information_schema import TABLE_NAME, VOLUME_NAME, select
from ..warehouse.type_text import field_paths

MAX_NAMES = 1_000_000
MAX_TYPED = 200


def own_name(target: Target) -> str:
    """The last part of its name."""
    return short_name(target.name) if target.column is None else target.path[-1]


class NameIndex:
    def __init__(self, places: Iterable[Target], gaps: Iterable[str] = ()) -> None:
        # Equally good matches keep this order, so a search can stop when it has enough.
        self.places = sorted(places, key=lambda at: (len(own_name(at)), at.column is not None))
        self.gaps = list(gaps)
        """One sentence for each part of the catalog that is not in the index."""
        self._full = [place.label.lower() for place in self.places]
        self._own = [own_name(place).lower() for place in self.places]

    def rank(self, typed: str, limit: int = 50) -> list[Target]:
        """The best matches first. Each word's letters must stand in the full name, in order."""
        words = typed[:MAX_TYPED].lower().replace("`", "").split()
        if not words:
            return []
        found: dict[int, None] = {}
        for index in self._best_first(words):
            found[index] = None
            if len(found) == limit:
                break
        return [self.places[index] for index in found]

    def _best_first(self, words: list[str]) -> Iterator[int]:
        full, own = self._full, self._own
        last = words[-1].rpartition(".")[2]
        loose = list(range(len(full)))
        for word in sorted(set(words), key=len, reverse=True):
            loose = list(_passing(loose, full, _letters_in_order(word)))
        whole = loose
        for word in set(words):
            whole = [index for index in whole if word in full[index]]
        for among in (whole, loose):
            in_own = [index for index in among if last in own[index]]
            yield from (index for index in in_own if own[index].startswith(last))
            yield from in_own
        yield from chain(whole, _passing(loose, own, _letters_in_order(last)), loose)


def _letters_in_order(word: str) -> Callable[[str], object]:
    letters = map(re.escape, word)
    return re.compile("".join(f"[^{letter}]*+{letter}" for letter in letters)).match


def _passing(indexes: list[int], texts: list[str], test: Callable[[str], object]) -> Iterator[int]:
    return compress(indexes, map(test, map(texts.__getitem__, indexes)))


def read_names(warehouse: Warehouse, progress: Progress = silent) -> NameIndex:
    """Catalogs, schemas, volumes and tables; and columns and fields as far as `MAX_NAMES`."""
    listed: list[str] = []
    tables: list[str] = []
    gaps: dict[str, None] = {}
    catalogs = list_catalogs(warehouse)
    for done, catalog in enumerate(catalogs):
        progress("Listing tables", done, len(catalogs))
        try:
            found = find_tables(warehouse, f"{catalog}.*.*")
            tables += [name for name in found if catalog_of(name) == catalog]
            listed += (f"{catalog}.{name}" for name in list_schemas(warehouse, catalog))
        except (Refused, Uncertain) as error:
            gaps[f"Could not list {catalog}: {error}"] = None
    volumes: list[str] = []
    try:
        parts = select(warehouse, "volumes", VOLUME_NAME[:1], catalogs, *VOLUME_NAME[1:])
        volumes += map(".".join, parts)
    except (Refused, Uncertain) as error:
        gaps[f"Could not list the volumes: {error}"] = None
    schemas = dict.fromkeys([*listed, *map(schema_of, [*tables, *volumes])])
    named = {"catalog": catalogs, "schema": schemas, TABLE: tables, "volume": volumes}
    places = [Target(name, object=object_) for object_, names in named.items() for name in names]
    reads = list(_column_reads(warehouse, tables))
    for done, (first, read) in enumerate(reads):
        progress("Listing columns", done, len(reads))
        if len(places) >= MAX_NAMES:
            gaps[f"Past {MAX_NAMES:,} names, columns are left out from {first} on."] = None
            break
        try:
            places += read()
        except (Refused, Uncertain) as error:
            gaps[f"Could not list some columns: {error}"] = None
    return NameIndex(places, gaps)


def _column_reads(
    warehouse: Warehouse, tables: list[str]
) -> Iterator[tuple[str, Callable[[], Iterator[Target]]]]:
    """One query each, with the name at which it starts."""
    unity = [name for name in tables if not is_hive(name)]
    for start in range(0, len(unity), OBJECTS_PER_BATCH):
        yield unity[start], partial(_columns, warehouse, unity[start : start + OBJECTS_PER_BATCH])
    for schema in dict.fromkeys(map(schema_of, filter(is_hive, tables))):
        yield schema, partial(hive_columns, warehouse, schema)


def _columns(warehouse: Warehouse, tables: list[str]) -> Iterator[Target]:
    wanted = ("column_name", "full_data_type")
    for table, column, type_ in select(warehouse, "columns", TABLE_NAME, tables, *wanted):
        yield Target(table, column)
        yield from (Target(table, column, path) for path in field_paths(type_ or ""))
