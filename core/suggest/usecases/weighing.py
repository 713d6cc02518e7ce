"""The steps that take several drafts at a time: grouping, scoring and finding duplicates."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

import msgspec

from ...model.suggestion import Suggestion
from ...model.use_case import PHASES, Estimates, UseCase
from ..llm.interview import Errand
from ..llm.question import TEXT, Answer, Question, plain_text
from ..llm.site import site_knowledge, words
from ..llm.taxonomy import load_taxonomy
from .drafts import Draft, Drafts
from .estate import Estate

CASES_PER_REQUEST = 8
COMPARED_WITH = 12
_LONGEST_ENUM = 60
_NUMBER = {"type": "integer"}
_GROUP = """\
You sort use cases into business domains. Choose the "domain" of the "taxonomy" that each mainly \
serves, and copy its name exactly. Give "" if none fits."""
_SCORE = """\
You estimate what use cases are worth to a business. For each give a one-sentence "summary" for an \
executive, a "priority" from 0 to 100, the "value_low" and "value_high" of its yearly value in \
whole US dollars, its "phase" (quick_win within 3 months, foundation within 9, or transformation), \
and the roles of its "beneficiary" and its "sponsor". Write the summary and the roles in {}."""
_SIFT = """\
You find duplicates among use cases. If a use case asks the same business question as one of those \
in its "compare_with", give that one's name as "same_as". Otherwise give ""."""


class Weighing:
    def __init__(self, estate: Estate, drafts: Drafts, model: str, language: str) -> None:
        self.estate, self.drafts, self.model, self.language = estate, drafts, model, language
        self.settings = estate.survey.bench.settings
        self.taxonomy = load_taxonomy(self.settings, estate.survey.options.taxonomy)

    def grouping(self) -> list[Errand]:
        spellings = {tuple(words(name)): name for name in ("", *self.taxonomy)}
        facts = {"taxonomy": {name: each.description for name, each in self.taxonomy.items()}}

        def read(answer: dict[str, Any]) -> str | None:
            given = answer.get("domain")
            return spellings.get(tuple(words(given))) if isinstance(given, str) else None

        def take(draft: Draft, domain: str) -> None:
            draft.case.domain, draft.is_grouped = domain, True

        waiting = [each for each in self.drafts.open.values() if not each.is_grouped]
        fields = {"domain": _one_of([*self.taxonomy, ""])}
        return self._errands("the domain", _GROUP, waiting, fields, read, take, lambda _: facts)

    def scoring(self) -> list[Errand]:
        def read(answer: dict[str, Any]) -> Estimates | None:
            given = {
                k: plain_text(answer.get(k), 500) for k in ("summary", "beneficiary", "sponsor")
            }
            given |= {k: answer.get(k) for k in ("priority", "value_low", "value_high", "phase")}
            if any(each in (None, "") for each in given.values()):
                return None
            try:
                return msgspec.convert(given | {"by": self.model}, Estimates, strict=False)
            except msgspec.ValidationError:
                return None

        def take(draft: Draft, estimates: Estimates) -> None:
            draft.case.model_estimates = estimates

        def context(batch: Sequence[Draft]) -> dict[str, Any]:
            known = (site_knowledge(self.settings.model, each.table, ()) for each in batch)
            about = [text for each in known for text in each.get("business_context", ())]
            return {"business_context": list(dict.fromkeys(about))}

        fields = {"summary": TEXT} | dict.fromkeys(("priority", "value_low", "value_high"), _NUMBER)
        fields |= {"phase": _one_of(list(PHASES)), "beneficiary": TEXT, "sponsor": TEXT}
        waiting = [each for each in self.drafts.open.values() if not each.is_scored]
        task = _SCORE.format(self.language)
        return self._errands("the score", task, waiting, fields, read, take, context)

    def sifting(self) -> list[Errand]:
        """Each is compared with those that share a table and rank above it, so the best stays."""
        cases, rivals, waiting = dict(self.drafts.reviewed), {}, []
        on_table: dict[str, list[str]] = defaultdict(list)
        for name, case in cases.items():
            for table in case.tables:
                on_table[table].append(name)
        ready = (each for each in self.drafts.open.values() if each.is_grouped and each.is_scored)
        for draft in sorted(ready, key=self._rank):
            case = cases[draft.name] = draft.case
            near = {name for t in case.tables for name in on_table[t][-4 * COMPARED_WITH :]}
            near = sorted(near - {draft.name}, key=lambda n: (-_likeness(case, cases[n]), n))
            rivals[draft.name] = near[:COMPARED_WITH]
            if not (near or draft.is_distinct):
                draft.is_distinct = True
                self.drafts.keep(draft)
            waiting += [] if draft.is_distinct else [draft]
            # One that names what is not there must not displace a sound one.
            for table in case.tables if self.estate.has_all(case) else ():
                on_table[table].append(draft.name)

        def read(answer: dict[str, Any]) -> str | None:
            same, own = answer.get("same_as"), str(answer.get("name")).replace("`", "").strip()
            return same if same == "" or same in rivals.get(own.lower(), ()) else None

        def take(draft: Draft, same: str) -> None:
            draft.is_distinct = not same
            if same:
                self.drafts.duplicates.append(draft.case.title)
                self.drafts.close(draft)

        def others(batch: Sequence[Draft]) -> dict[str, Any]:
            compared = {each.name: rivals[each.name] for each in batch}
            names = {name for listed in compared.values() for name in listed} - compared.keys()
            return {"others": {n: brief(cases[n]) for n in sorted(names)}, "compare_with": compared}

        return self._errands("duplicates", _SIFT, waiting, {"same_as": TEXT}, read, take, others)

    def _rank(self, draft: Draft) -> tuple[bool, float]:
        return not draft.is_distinct, -(draft.case.model_estimates.priority or 0)

    def _errands(
        self,
        subject: str,
        task: str,
        waiting: list[Draft],
        fields: dict[str, Any],
        read: Callable[[dict[str, Any]], Any],
        take: Callable[[Draft, Any], None],
        more: Callable[[Sequence[Draft]], dict[str, Any]],
    ) -> list[Errand]:
        drafts = {each.name: each for each in waiting}

        def facts(names: Sequence[str]) -> dict[str, Any]:
            cases = {name: brief(drafts[name].case) for name in names}
            return more([drafts[name] for name in names]) | {"use_cases": cases}

        def store(name: str, answer: Answer) -> list[Suggestion]:
            take(drafts[name], answer.value)
            if name in self.drafts.open:
                self.drafts.keep(drafts[name])
            return []

        names, size = list(drafts), CASES_PER_REQUEST
        return [
            Errand(
                subject, Question(task, batch, facts, fields, read), dict.fromkeys(batch, ""), store
            )
            for batch in (names[start : start + size] for start in range(0, len(names), size))
        ]


def brief(case: UseCase) -> dict[str, Any]:
    return {"title": case.title, "problem": case.problem, "solution": case.solution}


def _likeness(one: UseCase, other: UseCase) -> int:
    ours, theirs = ({*words(each.title), *each.tables, each.domain} for each in (one, other))
    return len(ours & theirs)


def _one_of(choices: list[str]) -> dict[str, Any]:
    return TEXT | {"enum": choices} if len(choices) <= _LONGEST_ENUM else TEXT
