"""How a column is derived from other tables. It is reviewed and compiled, and never applied."""

from collections.abc import Callable

import msgspec

from ..errors import LakevetError
from ..model.derivation import IN_BASE, Derivation
from ..model.flags import Flag
from ..model.live import Absent, Lookup, ObjectState
from ..model.names import short_name, table_name
from ..model.suggestion import Proposal, Value
from ..model.target import Target
from ..settings import Settings
from .base import Assessment, missing_column
from .unapplied import UnappliedKind


def derivation_of(value: object) -> Derivation:
    try:
        return msgspec.convert(value, Derivation, strict=False)
    except msgspec.ValidationError as error:
        raise LakevetError(f"That is not a derivation: {error}.") from error


class DerivationKind(UnappliedKind):
    name, code, noun = "derivation", 13, "derivation"
    stands_alone = False

    def normalise(self, value: object) -> Value:
        found = derivation_of(value)
        if not (found.candidates or found.survivorship or found.strategy):
            raise LakevetError("A derivation needs candidates, a survivorship or a strategy.")
        if not all(each.column or each.expression for each in found.candidates):
            raise LakevetError("A derivation's candidate needs a column or an expression.")
        return self.renamed(value, str)

    def renamed(self, value: Value, rename: Callable[[str], str]) -> Value:
        found = derivation_of(value).with_tables(lambda name: table_name(rename(name)))
        plain = msgspec.to_builtins(found)
        # UMF's files are read as text, so a default is kept as text whatever its type.
        default = found.survivorship and found.survivorship.default_value
        if default is not None and not isinstance(default, str):
            plain["survivorship"]["default_value"] = str(default).lower()
        return plain

    def depends_on(self, value: Value) -> tuple[Target, ...]:
        return tuple(map(Target, derivation_of(value).tables))

    def refusal(self, proposal: Proposal) -> str | None:
        if proposal.target.column is None:
            return "A derivation belongs to a column."
        for each in derivation_of(proposal.value).candidates:
            for text in filter(None, (each.expression, *each.filters)):
                from ..sql.expressions import parse_expression  # sqlglot is slow to load

                try:
                    parse_expression(text)
                except LakevetError as error:
                    return str(error)
        return None

    def check(
        self, proposal: Proposal, state: ObjectState, lookup: Lookup, settings: Settings
    ) -> Assessment:
        found = derivation_of(proposal.value)
        for name in found.tables:
            if isinstance(lookup(Target(name)), Absent):
                return Assessment(Flag.MISSING, f"Its source {name} is not in the catalog.")
        for each in found.candidates:
            if each.table != IN_BASE and each.column and not each.expression:
                source = lookup(Target(each.table))
                if isinstance(source, ObjectState) and source.column(each.column) is None:
                    return missing_column(each.table, each.column)
        return Assessment()

    def summary(self, value: Value) -> str:
        found = derivation_of(value)
        sources = [
            f"{short_name(each.table)}.{each.column}"
            if not each.expression
            else f"{' '.join(each.expression.split())} in {short_name(each.table)}"
            for each in found.ranked
        ]
        strategy = found.survivorship.strategy if found.survivorship else found.strategy
        return " · ".join(filter(None, [", then ".join(sources), strategy.replace("_", " ")]))

    def text(self, value: Value) -> str:
        from ..documents import yaml_text

        return yaml_text(value).removesuffix("\n")

    def context(self, proposal: Proposal, state: ObjectState) -> list[str]:
        return [*super().context(proposal, state), "For exports; nothing is written to the catalog"]

    def to_words(self, value: Value, settings: Settings) -> str:
        return self.text(value)

    def from_words(self, words: str, like: Value, settings: Settings) -> Value:
        import yaml

        try:  # with every scalar as text, so that a column called `no` stays one
            return self.normalise(yaml.load(words, yaml.BaseLoader))
        except (yaml.YAMLError, RecursionError) as error:
            problem = getattr(error, "problem", None) or "it cannot be parsed"
            raise LakevetError(f"A derivation is written as YAML: {problem}.") from error
