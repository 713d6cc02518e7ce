"""`suggest entities`."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from ...display import counted, some
from ...kinds.entity import DIMENSION, ROLE_TAG, TYPE_TAG, EntityKind
from ...model.live import ObjectState
from ...model.names import is_hive, schema_of, short_name
from ...model.suggestion import Suggestion
from ...model.target import Target
from ...ontology import GENERAL, HEALTH, Ontology, chosen, shipped
from ...profile import TableProfile
from ...progress import Progress, silent
from ...prose.words import word_set, words_of
from ...review.standing import as_accepted
from ...workbench import Workbench
from ..inherited import renew
from ..keys.names import key_name, subject_of
from ..options import SuggestOptions
from ..report import SuggestReport
from ..survey import Survey
from .roles import THEIR_ROLES, Role, roles_of
from .typist import Typed, Typist
from .wording import stems

MAX_ROLES = 300
"""A table's columns take 1,000 tags together, and roles must leave room for sensitivity."""
_OF_HEALTH = word_set(
    "patient paciente paziente diagnosis icd mrn npi loinc snomed physician prescription hadm"
)


def suggest_entities(
    bench: Workbench, pattern: str, options: SuggestOptions, progress: Progress = silent
) -> SuggestReport:
    ontology = chosen(bench.settings, options.ontology)
    offered: list[Suggestion] = []
    with Survey(bench, "entities", options, progress) as survey:
        report, states = survey.report, []
        for state in survey.select(pattern):
            if is_hive(state.name):
                report.not_scanned[state.name] = "hive_metastore has no tags."
            elif state.type != "METRIC_VIEW":
                states.append(state)
        offers, unread = _Offers(states, ontology), {state.name: state for state in states}

        def offer(state: ObjectState, profile: TableProfile | None) -> None:
            found = list(offers.on(state, as_accepted(survey.review, state), profile))
            offered.extend(found)
            survey.add(found)

        for state, profile in survey.profiles(states):
            # Counts of masked or filtered rows would pass for facts about the table.
            is_hidden = profile.restriction.hides(list(state.columns))
            offer(unread.pop(state.name), None if is_hidden else profile)
        for state in unread.values():
            offer(state, None)
    report.notes += offers.notes()
    if unread:
        report.notes.append(f"Judged without their rows: {counted(len(unread), 'table')}.")
    if not options.dry_run:
        tables = {state.name for state in states}
        if withdrawn := renew(bench.review, offered, tables, survey.source):
            report.notes.append(f"Withdrew {counted(withdrawn, 'suggestion')} that no longer hold.")
    return report


class _Offers:
    """With no ontology given, a schema gets the health types only if its names speak of health."""

    def __init__(self, states: list[ObjectState], ontology: Ontology | None) -> None:
        self._words: dict[str, set[str]] = defaultdict(set)
        self._subjects: dict[str, set[str]] = defaultdict(set)
        for state in states:
            schema, table = schema_of(state.name), short_name(state.name)
            self._subjects[schema].add("".join(subject_of(table)))
            for first in islice(state.columns.values(), 1):  # `emp_no` is a key wherever it is
                if (key := key_name(first.name)).marker and key.stem:
                    self._subjects[schema].add(key.joined)
            for name in (table, *(column.name for column in state.columns.values())):
                self._words[schema].update(stems(name))
        self._general = Typist(ontology or shipped(GENERAL))
        self._of_health = [] if ontology else [s for s, w in self._words.items() if w & _OF_HEALTH]
        health = Typist(shipped(GENERAL, HEALTH)) if self._of_health else self._general
        self._typists = dict.fromkeys(self._of_health, health)
        self._untyped: list[str] = []
        self._wide: list[str] = []
        self._tagged = 0

    def on(
        self, live: ObjectState, state: ObjectState, profile: TableProfile | None
    ) -> Iterator[Suggestion]:
        """`state` has what was accepted too."""
        schema = schema_of(state.name)
        typist, subjects = self._typists.get(schema, self._general), self._subjects[schema]
        roles = roles_of(state, profile, subjects)
        typed = typist.type_of(state, profile, roles, self._words[schema])
        found: list[tuple[str | None, str, Typed | Role]] = []
        found += [(None, TYPE_TAG, typed)] if typed else []
        self._untyped += [] if typed else [state.name]
        entity = typist.ontology.get(state.tags.get(TYPE_TAG) or (typed.name if typed else ""))
        if entity and entity.roles:
            known = ((column, THEIR_ROLES.get(role)) for column, role in entity.roles)
            listed = {"".join(words_of(column)): role for column, role in known if role}
            roles = roles_of(state, profile, subjects, listed)
        self._wide += [state.name] if len(roles) > MAX_ROLES else []
        for name in sorted(roles, key=lambda name: roles[name].name == DIMENSION)[:MAX_ROLES]:
            found.append((state.columns[name].name, ROLE_TAG, roles[name]))
        for column, tag, (value, confidence, why) in found:
            if (place := live.at(column)) and place.tags.get(tag) == value:
                self._tagged += 1
            else:
                target = Target(state.name, column)
                yield Suggestion(EntityKind.name, target, {tag: value}, confidence, evidence=why)

    def notes(self) -> Iterator[str]:
        if self._of_health:
            yield f"The health ontology was used too in {some(self._of_health)}."
        if self._untyped:
            yield f"No type fits {some(self._untyped)}."
        if self._wide:
            yield f"Only {MAX_ROLES} columns get a role, to spare tags: {some(self._wide)}."
        if self._tagged:
            yield f"Already tagged so in the catalog: {self._tagged:,}."
