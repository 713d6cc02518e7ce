"""Values told in passing, with no "e.g." or quotation mark: shape and place give them away."""

import re
from collections.abc import Iterator
from functools import lru_cache

from .conduct import acts_as_a_person, is_known
from .examples import Lead, Run, Value, sentence_before
from .named import (
    LEGAL_FORM,
    NO_SURNAME,
    PLACE_WORDS,
    is_name,
    names_things,
    offers_things,
    speaks_of_people,
)
from .patterns import pattern
from .people import given_names
from .shapes import DATE, NO_SECRET, Leak
from .subjects import ASPECTS, Sort, is_of_people, is_person, singulars, sort_named
from .words import is_common, is_ordinary, singular, word_set

CAPITAL = "A-ZÀ-ÖØ-ÞĀ-ɏΆ-ΫЀ-ЯḀ-ỿ"
_WORD = rf"(?:[OD]['’])?[{CAPITAL}][^\W\d_A-Z]{{1,24}}+(?:-?[{CAPITAL}][^\W\d_A-Z]{{1,24}}+)?"
_WORD += r"(?:-[bcdghjkmnsty]{0,2}[aeiouwy]{1,3}(?:ng|[nklm])?\b)?"  # as in Min-jun
_PROPER = pattern(
    rf"(?=[{CAPITAL}])(?<![\w./@-])(?:(?<!z\. )(?:[A-Z]\. ?){{1,3}})?(?P<words>{_WORD}"
    rf"(?: (?:[A-Z]\.? )?(?:(?:van|von|de[lnr]?|d[aiou]s?|bin|al) ){{0,2}}{_WORD}){{0,5}})(?![\w-])"
)
_PART = pattern(_WORD)
SYSTEMS = word_set("""
    salesforce workday oracle microsoft google amazon azure databricks snowflake postgres kafka
    postgresql excel hubspot shopify stripe paypal zendesk okta netsuite peoplesoft dynamics jira
    slack tableau airflow fivetran spark python java windows linux outlook gmail facebook twitter
    linkedin instagram wordpress django drupal magento unicode latin soundex metaphone levenshtein
    pinyin kanji hangul apache delta unity active adventure northwind sakila chinook commonsense
    cyrillic greek hebrew thai monday tuesday wednesday thursday friday saturday sunday
    czech slovak swiss welsh
""")
"""Software and scripts, which a comment names as it would a person."""
_ORIGIN = pattern(r"(?:ish|ese|ian|[ce]an|erman|ic|nch|tch|ern)$")
_LIVES = (
    r"(?:lives?|lived|resides|earns|earned|owes|died|retired|resigned|suffers|wohnt|verdient|habite"
    r"|gagne|vive|gana|mora|ganha|abita|woont|(?:was|is|got) (?:born|(?:re)?hired|fired|admitted"
    r"|diagnosed|promoted|married|divorced|paid))"
)
_DOES = pattern(rf"(?:, for (?:one|instance|example),)? {_LIVES}\b")
_LIVING_WORDS = frozenset(
    b"lives lived resides earns earned owes died retired resigned suffers wohnt verdient habite "
    b"gagne vive gana mora ganha abita woont born hired rehired fired "
    b"admitted diagnosed ask call living residing moved".split()
)
_HAS = pattern(
    r"['’]s\b|, for (?:one|instance|example), |,? \(?(?:who|whose|aged?|born|b\.)\W"
    r"| (?:from|in|of) \w+ (?:is|keeps|knows|can)\b"
    r"| (?:is|was) (?:the|our) (?:\w+est|only|first|last|most|top|contact)\b"
    r"| (?:joined|left|works|booked|bought|ordered|placed|borrowed|teaches|heads|leads|appears)\b"
)
_TURNED_TO = pattern(
    r"(?i)\b(?:ask|(?:reports?|belongs?|talk|speak|married|assigned) to|(?:maintained|kept|curated"
    r"|entered|approved|signed|reviewed|led|headed|given|told|written|taken|placed|mentored"
    r"|taught|coached|supervised|treated|borrowed)(?: by hand)? by):? $"
)
_PLACED = pattern(
    r"(?i)\b(?:in|into|at|on|via|the|an?|from|to|for|by|with|of|per|under|through|using|see|near|source:|system:"
    r"|de|del|da|do|di|du|des|der|die|das|dem|den|im|aus|von|van|em|en|uit|la|le|el|het)"
    r" ['\"‘“]?(?:[A-Z][\w-]*(?: [A-Z][\w-]*)?(?:,? and |,? or |, |/))*$"
)
"""A place, a system or a title stands there, alone or in a list."""
_WITH_SOMEBODY = pattern(
    r" (?:for|with|by|(?:went|made out|issued|addressed|billed|sold|paid) to) $"
)
_RANGE = pattern(r" (?:to|through) [A-Z]")
_GERMAN = pattern(
    r"\b(?:de[rs]|die|das|dem|und|oder|ohne|mit|laut|für|im|am|zu[mr]|ist|wird|eine?[rsmn]?|bei|nur"
    r"|wenn|als|aus|[A-Z][a-z]+name)\b(?<!Surname)(?<!Forename)(?<!Nickname)"
)
"""There every noun has a capital."""
_AS_EXAMPLE = pattern(r"(?i)e\.g|such as|\blike\b|example|instance|includ|:")
_SHOUTED = pattern(r"(?<=[:,] )[A-ZÀ-Þ]{6,24}\b(?!_)")
_LOWERCASE = pattern(r"\b[a-zß-ÿ]{3,}\b")


_BY_HANDLE = pattern(r"[ (](?:by|ask) (?!the )([a-z]{2,20})[. ]([a-z]{2,20})\b(?![.@]\w)")


def lowercase_people(text: str) -> Iterator[Leak]:
    """As in "kept by ana.ruiz"."""
    for found in _BY_HANDLE.finditer(text):
        if not any(map(is_ordinary, found.groups())) and all(
            is_name(word) and not is_common(word) for word in found.groups()
        ):
            yield Leak(found.start(1), found.end(), Sort.NAME.value)


_LOWERCASE_PAIR = pattern(r"(?:[:;,(]|\band) ([a-z]{4,20}) ([a-z]{3,20})\b(?![.@]\w)")


def lowercase_full_names(text: str) -> Iterator[Leak]:
    """Where the rows are people, and were quoted as some catalogs hold them: in lowercase."""
    for found in _LOWERCASE_PAIR.finditer(text):
        is_unusual = not any(map(is_common, found.groups()))
        if is_unusual and found[1] in given_names() and _is_english(_LOWERCASE_PAIR.sub("", text)):
            yield Leak(found.start(1), found.end(), Sort.NAME.value)


def may_tell_of_a_life(words: list[bytes]) -> bool:
    return not _LIVING_WORDS.isdisjoint(words)


def _is_english(text: str) -> bool:
    """In another language every word is rare."""
    words = _LOWERCASE.findall(text[:300])
    return 2 * sum(map(is_common, words)) >= len(words)


@lru_cache(maxsize=4096)
def _may_be_a_name(word: str) -> bool:
    word = word.lower()
    if is_ordinary(word) or word in SYSTEMS or word in NO_SURNAME:
        return False
    if is_person(singular(word)) or sort_named(singulars(word)):
        return False
    return is_known(word) or not (is_common(word) or _ORIGIN.search(word))


def _proper_names(text: str, own: tuple[str, ...]) -> Iterator[tuple[int, int, list[str]]]:
    """Capitalised words that may all be names, after any that only open the sentence."""
    for found in _PROPER.finditer(text):
        if is_ordinary(found[0].rpartition(" ")[2].lower()) or LEGAL_FORM.match(text, found.end()):
            continue
        parts = list(_PART.finditer(text, *found.span("words")))
        start = found.start()
        first = parts[0][0].lower()
        opens = is_ordinary(first) and not sentence_before(text, start)
        opens |= len(parts) > 2 and text[start - 1] in "'\"‘“„«" and not _may_be_a_name(first)
        if len(parts) > 1 and (opens or is_person(first)):
            start, parts = parts[1].start(), parts[1:]
        words = [part[0] for part in parts]
        if any(word.lower() in own or not word[0].isupper() for word in words):
            continue
        rest = words[1:] if words[0] == "Park" and "-" in words[-1] else words
        if words[0].lower() not in PLACE_WORDS and all(map(_may_be_a_name, rest)):
            yield start, found.end(), words


def _is_kind(column: str | None) -> bool:
    return not ASPECTS.difference(("id", "date")).isdisjoint(singulars(column or "")[-1:])


def unlisted_people(text: str, table: str, column: str | None) -> Iterator[Leak]:
    """No list has every name. What is said of one, or a table of people, shows it to be one."""
    own = singulars(f"{table.rpartition('.')[2]} {column or ''}")
    for start, end, words in _proper_names(text, own):
        if not all(map(is_common, words)) and _is_somebody(text, start, end, words, table, column):
            yield Leak(start, end, Sort.NAME.value)


def _is_one_of_them(text: str, end: int, word: str, before: str, place: str) -> bool:
    """One word: "ask Priya", "Player Quill was fined", or a given name that owns something."""
    last = before[-20:].lower().replace("(", " ").split()[-1:]
    if last == ["ask"] or (
        last and is_person(last[0]) and text.startswith((" was ", " has "), end)
    ):
        return True
    is_addressed = last in (["call"], ["email"]) or text.startswith(("'s ", "’s "), end)
    if not is_addressed or names_things(f"{place} {before}"):
        return False
    return word.lower() in given_names()


def _is_somebody(
    text: str, start: int, end: int, words: list[str], table: str, column: str | None
) -> bool:
    before, has_initials = sentence_before(text, start), text[start + 1] == "."
    is_placed = bool(_PLACED.search(before[-80:]))
    if _DOES.match(text, end) and not (is_placed or names_things(before)):
        return True
    listed = sum(any(map(is_name, word.split("-"))) for word in words)
    if len(words) == 1 and not has_initials:
        return _is_one_of_them(text, end, words[0], before, f"{table} {column or ''}")
    place = f"{table} {column}" if not column or column.lower() in ("title", "name") else column
    if _TURNED_TO.search(before) or acts_as_a_person(text, end, words, before, place):
        return True
    is_listing = column or offers_things(before)
    if (is_listing and names_things(f"{column or ''} {before}")) or _is_kind(column):
        return False
    if column and _AS_EXAMPLE.search(before) and not speaks_of_people(before):
        return False
    of_things = names_things(f"{table} {column or ''}")
    is_likely = words[0].lower() in given_names() and not (of_things or any(map(is_common, words)))
    if is_placed and not (before.endswith("from ") and _RANGE.match(text, end)):
        is_likely |= bool(listed) and not (of_things or any(map(is_common, words)))
        return is_likely and bool(_WITH_SOMEBODY.search(before))
    if has_initials:
        return bool(listed) or _is_english(text)
    is_theirs = is_of_people(table) or speaks_of_people(text[max(0, start - 120) : start])
    if not _is_english(text):
        is_addressed = before.endswith((" com ", " con ", " avec ", " par ", " por "))
        return listed > 1 or ((is_theirs or is_addressed) and bool(before and listed))
    if _HAS.match(text, end):
        return is_theirs or (bool(listed) and not of_things)
    is_open = not column and not _AS_EXAMPLE.search(before.rstrip(": "))
    return (is_theirs and bool(before or is_name(words[0]))) or (is_open and is_likely)


_TOKEN = pattern(r"""(?<![^\s(=:/'"`‘“])[^\s()=:/,;'"`‘’“”]{4,99}(?<![.?])""")
_MIXED = pattern(r"(?=.*[^\W\d_].*[^\W\d_])(?=.*(?:\d|\w[#$%&*@!]\w|[a-z][#$%&*@]))[^-_.]+")
_TECHNICAL = pattern(
    r"(?i)(?:n?(?:var)?char|[su]?int|float|[bs]crypt|argon|sha|md|utf|latin|ipv|x|v|pbkdf|crc|fido"
    r"|rot|cp|iso|rfc|pkcs|tls|ntlmv|office|auth|log|db|ps|win)\d+\w{0,3}|\d+(?:st|nd|rd|th|[a-z]{1,5}s?)"
)
_SHOWN = r"\b(?:is|was|as|has|have|uses?|using|try|being|reads|holds?|becomes|gets?|still|set to)"
_BARE_WORD = pattern(
    rf"{_SHOWN} ([a-z]{{4,30}})(?=[.;)]|$)|[:(] ?([a-z]{{4,30}})(?:, [a-z]+)*,? (?:and so on|etc)"
)
_WORDY = pattern(
    r"(?:s|ed|ing|ion|ive|ble|al|ory|ary|ly|ment|less|case|text|ent|ant|ate|ic|crypt)$"
)
_PAIR = pattern(r"\b([a-z]\w{2,20}) ?/ ?(\1|\w*\d\w*)\b")
_PIN = pattern(rf"{_SHOWN} (\d{{4,8}})(?=[.;,)](?!\d)|$| (?:and|for|on)\b)")
_CODE = pattern(rf"{_SHOWN} ([A-Z]{{1,4}}-?\d{{3}}[\dA-Z-]{{2,20}})\b")
_HOUSE = pattern(rf"{_WORD}\.?,? (?:No\. ?)?\d{{1,4}}\b|\b\d{{1,5}}[a-z]?,? {_WORD}|\bC/ ?{_WORD}")
_NUMBERED = pattern(r"\b([A-Z][a-z]{2,20})\d{1,4}\b")
_A_DATE = pattern(DATE)
_SINCE = pattern(
    r"(?i)\b(?:since|until|before|after|as of|backfill\w*|migrat\w*|loaded|added"
    r"|default\w*|placeholder|sentinel)\b"
)
_EAST_ASIAN = pattern(
    r"(?:如|예[:：]?|例[:：]?) ?([\u3040-\u30ff\u4e00-\u9fff\uac00-\ud7a3]{2,4})(?!\w)"
)


def is_made_up(token: str) -> bool:
    """Letters with digits or symbols, as in a password, but for the names of standards."""
    return bool(_MIXED.fullmatch(token)) and not (
        NO_SECRET.fullmatch(token) or _TECHNICAL.fullmatch(token)
    )


def is_handle(word: str) -> bool:
    """As `aruiz`, `ana.ruiz` and `ruiz84` are."""
    parts = re.findall(r"[^\W\d_]+", word)
    if not word.islower() or all(map(is_ordinary, parts)) or all(map(is_common, parts)):
        return False
    if word.isalpha():
        is_long = len(word) > 5 and not _WORDY.search(word)
        return is_long and is_name(word[1:]) and not is_common(word[1:])
    return any(is_name(part) and not is_common(part) for part in parts) or is_made_up(word)


_NO_ONSET = pattern(
    r"(?![bcfgp][lr]|[cgprstw]h|[dtw]r|s[cklmnpqtw]|[dt]w|kn|ps|qu)[^aeiouy\W\d]{2}[a-z]*[aeiou]"
)
"""An initial before a surname gives two letters that begin no word."""
_MACHINE = pattern(
    r"svc|srv|sys|etl|elt|bot\b|job|batch|load|admin|auto|sync|service|import|script|cron|dbo|dbt"
    r"|sql|[jo]dbc|http|ftp|smtp|api\b|app\b|root|test|guest|migrat|pipeline|flow|case$"
)


def is_machine(word: str) -> bool:
    return word.lower() in SYSTEMS or bool(_MACHINE.search(word.lower()))


def is_account(word: str) -> bool:
    """Whether a word that is given as who did something is a person's login."""
    low = word.lower()
    if len(word) < 5 or is_common(low) or is_machine(low):
        return False
    is_named = not word.istitle() and (is_name(low) or is_handle(low))
    return is_named or word[0] == "@" or bool(_NO_ONSET.match(low))


def values_of_sort(text: str, sort: Sort, table: str, column: str) -> list[Value]:
    """What has the shape of a personal column's values, wherever in its comment it stands."""
    spans: list[tuple[int, int]] = []
    if sort is Sort.NAME:
        spans += [found.span(1) for found in _EAST_ASIAN.finditer(text)]
        spans += [found.span() for found in _SHOUTED.finditer(text) if _may_be_a_name(found[0])]
        spans += [found.span() for found in _NUMBERED.finditer(text) if is_name(found[1])]
        for start, end, words in _proper_names(text, singulars(f"{table} {column}")):
            before = sentence_before(text, start)
            if all(map(is_common, words)) or _PLACED.search(before[-80:]) or names_things(before):
                continue
            is_listed = any(map(is_name, words))
            if (before and (is_listed or not _GERMAN.search(text, 0, 300))) or (
                start and _HAS.match(text, end)
            ):
                spans.append((start, end))
    elif sort is Sort.STREET:
        spans += [found.span() for found in _HOUSE.finditer(text) if _is_a_house(found)]
    elif sort is Sort.BIRTH:
        dates = _A_DATE.finditer(text)
        spans += [d.span() for d in dates if not _SINCE.search(sentence_before(text, d.start()))]
    elif sort in (Sort.USER, Sort.SECRET):
        fits = is_handle if sort is Sort.USER else is_made_up
        spans += [found.span() for found in _TOKEN.finditer(text) if fits(found[0])]
        spans += [found.span() for found in _PAIR.finditer(text) if found[1] == found[2]]
        for found in _BARE_WORD.finditer(text):
            word = found[1] or found[2]
            if not (is_common(word) or _WORDY.search(word) or word in _QUALITIES):
                spans.append(found.span(1 if found[1] else 2))
    elif sort is Sort.ROLE:
        words = (found for found in _LOWERCASE.finditer(text) if is_handle(found[0]))
        spans += [w.span() for w in words if _NO_ONSET.match(w[0]) and not is_machine(w[0])]
        spans += [
            (start, end)
            for start, end, words in _proper_names(text, ())
            if text.endswith((" is ", " was "), 0, start)
            and len(words) > 1
            and words[0].lower() in given_names()
            and not is_common(words[-1])
        ]
    elif sort is Sort.NUMBER:
        spans += [found.span(1) for found in _CODE.finditer(text)]
    if sort in (Sort.SECRET, Sort.NUMBER, Sort.POSTCODE):
        spans += [found.span(1) for found in _PIN.finditer(text)]
    return [Value(start, end, text[start:end], False) for start, end in spans]


_QUALITIES = word_set("""
    hidden unset absent secret salt digest cleartext obsolete insecure secure unsafe weak opaque
    alphanumeric hex uniform verbatim intact stale sparse forbidden chosen shown prefix login handle
""")


def _is_a_house(found: re.Match[str]) -> bool:
    word = _PART.search(found[0])
    if not word or not sentence_before(found.string, found.start() + word.start()):
        return False
    return _may_be_a_name(word[0]) and not is_common(word[0]) and word[0] not in _NO_STREETS


_NO_STREETS = word_set("Zeile Zeichen Linie Ligne Línea Linha Riga Regel Teil Feld Stellen")


def as_run(text: str, value: Value) -> Run:
    return Run([value], Lead.NONE, sentence_before(text, value.start))


_CREDENTIAL = pattern(
    r"(?i)passw|\bpass\b|_pass\b|pwd|kennwort|contraseñ|mot de passe|\bmdp\b|senha|wachtwoord|hasło"
    r"|heslo|şifre|parol|lösenord|salasana|jelszó|mật khẩu|пароль|密码|パスワード"
    r"|cred(?:ential|s\b)|account(?::| \(\w+ ?/)|secret"
    r"|\b(?:log|sign) ?[io]n\b|protected with|\bs?ftp\b|\bssh\b|\bvpn\b|\bcurl\b"
    r"|authorization|\bapi\b|\btoken\b"
    r"|\b(?:the|access|wi-?fi|licen[cs]e|encryption|signing) key is"
)
_NO_LETTER = pattern(r"[\d#$%&*@!]")
_STRONG = pattern(
    r"(?=.*[a-z])(?:(?=.*[A-Z]).{7,}|(?=.*\d[a-z]+\d).{5,}|[a-z]{4,}\d{3,}|.*[#$%&*!].*)"
)
_PAIRED = pattern(r"\bcred(?:ential)?s(?: are|:) (\w{2,30}:\w{4,60})\b")
_PHRASE = pattern(r"(?i)\bpassphrase(?: is|:) ((?:[a-z]{3,12}[ -]){3,6}[a-z]{3,12})(?=[.;)]|$)")
_TOLD_PASSWORD = pattern(r"(?i)\bthe password $")


def loose_secrets(text: str) -> Iterator[Leak]:
    """A made-up word in a sentence about signing in, whatever its wording."""
    for found in _TOKEN.finditer(text) if _NO_LETTER.search(text) else ():
        if not is_made_up(token := found[0]):
            continue
        before = sentence_before(text, found.start())
        around = before[-80:] + " " + text[found.end() : found.end() + 24].partition(". ")[0]
        is_column = token[:-1].isalpha() and all(map(is_ordinary, singulars(token[:-1])))
        if before.endswith((" into ", " via ", " from ", " in ", " on ", " the ")):
            continue
        if _TOLD_PASSWORD.search(before) or (
            _STRONG.fullmatch(token) and _CREDENTIAL.search(around) and not is_column
        ):
            yield Leak(*found.span(), Sort.SECRET.value)
    yield from (Leak(*found.span(1), Sort.SECRET.value) for found in _PAIRED.finditer(text))
    for found in _PHRASE.finditer(text):
        if sum(map(is_ordinary, re.split("[ -]", found[1]))) < 2:
            yield Leak(*found.span(1), Sort.SECRET.value)
