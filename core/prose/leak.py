"""Row values quoted in a comment, which anyone with BROWSE on the catalog could then read."""

from collections.abc import Iterator

from . import passing, shapes
from .examples import STOP, Lead, Run, Value, is_placeholder, runs_in
from .fitting import DIGIT, FIGURES, OTHER_THINGS, fits, is_value
from .named import POSTS, names_things, people_by_number, people_by_post, people_in, surnames_first
from .patterns import pattern
from .shapes import Leak
from .subjects import (
    PEOPLE,
    SORT_WORDS,
    TELLING_WORDS,
    Sort,
    is_of_people,
    is_summary,
    may_be_personal,
    singulars,
    sort_of,
    sort_said,
)
from .topics import ANSWER, examples_of_topics, may_offer
from .words import is_common, is_ordinary

_OPENING = pattern(r"[.;:] ")
_TWO_CAPITALS = pattern(
    rf"([{passing.CAPITAL}][\w'’-]*+)(?:(?<!\w{{5}})\.)? (?:[a-z]{{2,3}} )?"
    rf"(?=([{passing.CAPITAL}]\w*(?:-[a-z]++)?))"
)
_POSSESSIVE = pattern(r"[A-Z][a-z]++['’]s ")
_AFTER_COMMA = pattern(r", [A-ZÀ-ÞĀ-Ž][a-zß-ž]++(?!,? (?:and|or) |, [A-Z])")
_OFFER = pattern(
    r"""[ (]['"`‘“„«]|[(:]|e\.g|such as|like|includ|ample|rang|common|instance|例|occur|appear"""
    r"|, (?:com[eom]|wie|zoals)|empl|esempio|eispiel|bijv"
)
_SECRET_WORDS = frozenset(
    b"password passwords passphrase passcode pwd passwd secret token tokens api apikey accountkey "
    b"access pin bearer private login logins logon log sign signin credential credentials "
    b"passwort kennwort startpasswort initialpasswort standardpasswort zugangsdaten geheimzahl "
    b"contrase clave passe senha wachtwoord pincode connects connect connection "
    b"encrypted signed pw unzip decrypt word door alarm unlock mysql mysqldump mariadb "
    b"creds protected pass mdp sftp ftp ssh vpn curl authorization heslo salasana parola".split()
)
_SORT_WORDS = frozenset(word.encode() for word in SORT_WORDS)
_PERSONAL_WORDS = frozenset(word.encode() for word in TELLING_WORDS)
_POSTS = frozenset(post.lower().encode() for post in POSTS)
_SUBJECTS = frozenset(word.encode() for word in (*PEOPLE, "bed", "subject"))
_ONE_PERSON = pattern(
    r"\b(?P<who>[A-Za-z]{3,20}+) (?i:id |no\. |number |#)?(?:[A-Z]{1,3}-?0*)?[1-9]\d{0,11}"
    r"(?:(?:, for (?:instance|example),)? (?P<verb>is|was|has|had|died|earns|lives|suffers|takes)"
    r"| took| \w+ed|,(?= an? | aged| born| who)|(?= \()) (?!no |not |null|missing|blank"
    r"|an? (?:placeholder|test|dummy))(?P<told>(?:[^.;()]|\([^()]{1,60}\)){1,120})"
)
_A_PART = pattern(r"^\w+ ([1-3])\b.*(?: or |\1\w*$)")  # "parent 1" of a row's two
_ONE_OWNS = pattern(r"\b(?:[Oo]ne|[Aa]) [a-z]{3,20}['’]s (?:answer )?is ([^\s.,;()'\"]{2,60})[.;)]")
PRIVATE = pattern(
    r"(?i)religio|ethnic|\brace|marital|gender|\bsex|diagnos|pregnan|diabet|cancer|\bhiv\b|disab"
    r"|depress|allerg|muslim|catholic|jewish|hindu|divorc|widow|bankrupt|convict|sikh|indigenous"
    r"|\b(?:wo)?man\b|\bgirl\b|\bboy\b|\baged \d|\bborn\b|years old|dementia|overdose|addict"
)
_FIRMS = pattern(
    r"(?i)(?:the )?(?:business|company|firm|trading|corporate|organi[sz]ation)(?:['’]s)? name"
    r"(?=[.,;:]| \(| of )|(?:the )?name (?:of|given to) (?:the|an?|each) (?:\w+ )?(?:business"
    r"|company|firm|organi[sz]ation|institution|animal|pet|dog|cat|horse)"
    r"(?=[.,;:]| \(| or (?:cat|dog))"
)
_ONE_ROW = pattern(
    r"\b(?:one|a|an?other|some|two|several) (?:rows?|records?|entry|entries|values?)"
    r" (?:ha(?:s|ve)|holds?|reads?|says?|shows?|contains?) (?:just |only )?([a-z]{3,20})"
    r"(?=[.,;]| in | with | as )"
)
_LETTERS = bytes(
    ord(c.lower()) if c.isascii() and c.isalpha() else 32 for c in map(chr, range(256))
)


def find_leaks(
    text: str, column: str | None = None, table: str = "", is_tagged: bool = False
) -> list[Leak]:
    """In order, and none overlaps another. Each rule has a cheap test before it."""
    text = shapes.plain(text)
    words = text.encode(errors="replace").translate(_LETTERS).split()
    leaks = shapes.emails(text) if "@" in text else []
    if not _SECRET_WORDS.isdisjoint(words) or "://" in text or ("@" in text and "/" in text):
        leaks = [*shapes.passwords(text), *passing.loose_secrets(text), *leaks]
    elif "key is" in text or "account:" in text or "account (" in text or not text.isascii():
        leaks += passing.loose_secrets(text)
    if " dot " in text or "at]" in text or "(at)" in text:
        leaks += shapes.spelled_emails(text)
    tells_of_a_life = passing.may_tell_of_a_life(words)
    if has_digits := DIGIT.search(text):
        leaks += shapes.numbers(text, column) + shapes.streets(text) + shapes.keys(text)
        leaks += shapes.callers(text) + shapes.births(text)
        leaks += shapes.homes(text) if tells_of_a_life or "home " in text else []
        leaks += [] if _SUBJECTS.isdisjoint(words) else _told_of_one(text, table, column)
        leaks += [] if _SUBJECTS.isdisjoint(words) else people_by_number(text)
    elif "_" in text or "eyJ" in text:
        leaks += shapes.keys(text)
    if any(map(_may_be_names, _TWO_CAPITALS.findall(text))):
        leaks += [*people_in(text, table, column), *passing.unlisted_people(text, table, column)]
    elif tells_of_a_life or (("'s " in text or "’s " in text) and _POSSESSIVE.search(text)):
        leaks += passing.unlisted_people(text, table, column)
    leaks += [] if _POSTS.isdisjoint(words) else people_by_post(text)
    if " by " in text or "sk " in text:
        leaks += passing.lowercase_people(text)
    if _AFTER_COMMA.search(text):
        leaks += surnames_first(text, column)
    sort = sort_of(table, column) if column and may_be_personal(column) else None
    if sort is Sort.NAME and is_firms_name(text):
        sort = None
    if sort is Sort.NAME or (not column and is_of_people(table)):
        leaks += passing.lowercase_full_names(text)
    if sort is Sort.SECRET:
        leaks += shapes.defaults(text)
    if "s is " in text and (sort in (Sort.SECRET, Sort.NAME, Sort.USER) or ANSWER.search(text)):
        owned = (each for each in _ONE_OWNS.finditer(text) if not _is_a_word(each[1]))
        leaks += [Leak(*each.span(1), (sort or Sort.SECRET).value) for each in owned]
    if sort in (Sort.NAME, Sort.USER):
        shown = (found for found in _ONE_ROW.finditer(text) if not _is_a_word(found[1]))
        leaks += [Leak(*found.span(1), sort.value) for found in shown]
    if column and (sort or text.startswith("Who ") or not _SORT_WORDS.isdisjoint(words[:4])):
        leaks += _in_passing(text, table, column, sort)
    if leaks:
        leaks = [leak for leak in leaks if not is_placeholder(text, leak.start, leak.end)]
    sort = Sort.TAGGED if is_tagged and sort in (None, Sort.ROLE) else sort
    may_fit = sort and (has_digits or sort not in FIGURES)
    if may_fit or (not _PERSONAL_WORDS.isdisjoint(words) and _OFFER.search(text)):
        leaks += _examples(text, table, column, sort)
    if column and may_offer(text, words) and not is_firms_name(text):
        leaks += examples_of_topics(text, table, column)
    return merged(leaks) if len(leaks) > 1 else leaks


def _may_be_names(pair: tuple[str, str]) -> bool:
    """Most capitals in a comment are those of headings and column names, as in "Order Date"."""
    return not any(len(word) > 1 and is_ordinary(word.lower()) for word in pair)


def _in_passing(text: str, table: str, column: str, sort: Sort | None) -> list[Leak]:
    if sort in (None, Sort.ROLE):
        is_open = not (is_summary(singulars(column)) or is_firms_name(text))
        sort = (sort_said(_OPENING.split(text[:200])[0]) if is_open else None) or sort
        sort = sort or (Sort.ROLE if text.startswith("Who ") else None)
        if sort in (Sort.NAME, Sort.STREET) and names_things(f"{table} {column}"):
            return []
    if sort is None:
        return []
    own = {singulars(name) for name in (*table.split("."), column)}
    return [
        Leak(value.start, value.end, sort.value)
        for value in passing.values_of_sort(text, sort, table, column)
        if is_value(text, value, run := _run_of(text, value, sort), own)
        and not OTHER_THINGS.search(run.before[-50:])
    ]


def _run_of(text: str, value: Value, sort: Sort) -> Run:
    """A default is nobody's value, but a default password opens accounts."""
    run = passing.as_run(text, value)
    is_secret = sort is Sort.SECRET and passing.is_made_up(value.text)
    return run._replace(before=run.before.replace("default ", "usual ")) if is_secret else run


def _told_of_one(text: str, table: str, column: str | None) -> list[Leak]:
    """As in "patient 1042 is Catholic": a number is as good as a name to those with the table."""
    is_private = column and (sort_of(table, column) or PRIVATE.search(column))
    return [
        Leak(*found.span(), "somebody's record")
        for found in _ONE_PERSON.finditer(text)
        if found["who"].lower().encode() in _SUBJECTS
        and not _A_PART.search(f"{found[0]} {column}")
        and ((is_private and found["verb"]) or PRIVATE.search(found["told"]))
    ]


def _is_a_word(word: str) -> bool:
    return is_common(word) or word.endswith(("s", "ed", "ing", "ion", "space", "case", "text"))


def is_firms_name(text: str) -> bool:
    """Whether a comment opens by saying that its names are those of firms or animals."""
    return bool(_FIRMS.match(text))


def merged(leaks: list[Leak]) -> list[Leak]:
    kept: list[Leak] = []
    for leak in sorted(leaks, key=lambda leak: leak.start):
        if kept and leak.start < kept[-1].end:
            kept[-1] = kept[-1]._replace(end=max(leak.end, kept[-1].end))
        else:
            kept.append(leak)
    return kept


_CLAUSE_BREAK = pattern(r"[,;)] (?:and |or )?| and | with | including ")
_LEAD_WORDS = pattern(
    r"(?i)[ ,(:]*(?:\b(?:e\.g\.?|such as|like|for example|includ\w+|rang\w+ from|named)[ ,:]*)?$"
)


_IS_COUNTED = pattern(
    r"""['"’”]? (?:(?:occurs?|appears?) (?:most|twice|once|\w+ times|often|frequently"""
    r"""|in the sample|in \w+ rows|only)|(?:once|twice) each|kommt \w+ vor|aparece \w+ ve[zc]"""
    r"|(?:is|are|being) (?:among )?(?:the (?:most|commonest)|(?:an? )?(?:common|typical|example)))"
    r"|,? (?:and (?:the like|so on)|among others)"
)


def _examples(text: str, table: str, column: str | None, sort: Sort | None) -> Iterator[Leak]:
    own = {singulars(name) for name in (*table.split("."), column or "")}
    for run in runs_in(text):
        if run.lead is not Lead.EXAMPLE and _IS_COUNTED.match(text, run.values[-1].end):
            run = run._replace(lead=Lead.EXAMPLE)
        if not (run.lead or sort or run.values[0].is_quoted):
            continue
        if not (values := [each for each in run.values if is_value(text, each, run, own)]):
            continue
        said = near = None
        if column and sort in (None, Sort.ROLE) and not is_summary(singulars(column)):
            stop = STOP.search(text, 0, 300)
            said = sort_said(text[: stop.start() if stop else 300])
        if run.lead or run.values[0].is_quoted:
            phrase = run.before[-100:-24] + _LEAD_WORDS.sub("", run.before[-24:])
            near = sort_said(_CLAUSE_BREAK.split(phrase)[-1])
        if not (column or near) and run.lead is Lead.EXAMPLE and is_of_people(table):
            near = None if names_things(run.before) else Sort.ROLE
        is_nickname = not sort and "ickname" in run.before
        if is_firms_name(text) or (is_nickname and names_things(f"{table} {column or ''}")):
            said, near = (None if each is Sort.NAME else each for each in (said, near))
        if not sort_of(table, "diagnosis"):  # A dictionary of codes has nobody's.
            said, near = (None if each is Sort.HEALTH else each for each in (said, near))
        if column and "name" in text[:16] and names_things(f"{table} {column}"):
            sort, said, near = (None if each is Sort.ROLE else each for each in (sort, said, near))
        for each, is_sure in ((sort, True), (said, False), (near, False)):
            if each and any(fits(each, value, run, is_sure) for value in values):
                yield from (Leak(value.start, value.end, each.value) for value in values)
                break
