"""Values that give themselves away by their shape, in a comment on any column."""

import re
from functools import lru_cache
from typing import NamedTuple

from .patterns import pattern
from .words import is_ordinary


class Leak(NamedTuple):
    start: int
    end: int
    what: str


_EMAIL = pattern(r"(?<![\w.+%-])[\w.+%-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){0,5}\.[A-Za-z]{2,}")
_DIGITS = pattern(r"[0-9][0-9 ().-]{4,}[0-9]")
"""Every other shape holds such a run, and most comments have none: this is the cheap test."""
_HYPHENS = pattern(r"(?<=\d)[\u2010-\u2012](?=\d)")
_SPACES = pattern(r"[\u00a0\u2009\u202f]")
"""Models often set numbers with typographic hyphens and spaces."""
_ALONE = r"(?<![\w+-])(?<!\d\.)(?:{})(?![\w-]|\.\d)"
_CARD = r"[2-6]\d{12,18}|[2-6]\d{3}([ -])(?:\d{4}\1\d{4}\1\d{4}|\d{6}\1\d{4,5})"
_IBAN = r"[A-Z]{2}\d\d(?: ?[A-Z0-9]{4}){2,7}(?: ?[A-Z0-9]{1,3})?"
_ID = r"\d{3}-\d\d-\d{4}|\d{3}\.\d{3}\.\d{3}-\d\d|[A-Z]{2} ?\d\d ?\d\d ?\d\d ?[A-D]"
_ID += (  # Swiss, Belgian, French
    r"|756\.\d{4}\.\d{4}\.\d\d|\d\d\.\d\d\.\d\d-\d{3}\.\d\d"
    r"|[12] \d\d [01]\d \d\d \d{3} \d{3}(?: \d\d)?"
)
_ID += (  # Argentine, Chilean and Brazilian, Finnish
    r"|2[0347]-\d{8}-\d|\d\d?\.\d{3}\.\d{3}-[\dKX]|[0-3]\d[01]\d{3}[-A]\d{3}[A-Y]"
)
_PHONE = (
    r"\+\d(?:[ .()-]{0,2}\d){7,14}"
    r"|(?:1[ .-])?(?:\(\d{3}\) ?|\d{3}[ .-])\d{3}[ .-]\d{4}(?:x\d{1,5})?"
    r"|(?:\(0\d{1,4}\)|0\d{2,4})[ -]\d{3,4}[ -]?\d{3,4}|0\d(?:[ .]\d\d){4}"
    r"|\(\d{2,3}\) ?\d{4,5}[ -]\d{4}|06-\d{8}"
)
_BARE = r"(?:[A-Z]{1,4}-?)?(?:\d{7,}|\d{3}-\d{4}|\d{3,4} \d{3,4} \d{3,4})"
_BARE += r"|\d{6}(?:\d\d)?[-+/]\d{3,4}|[XYZ]?\d{7,8}-?[A-Z]|\d\d ?\d{6} ?[A-Z] ?\d{3}"
_BARE += r"|\d{3} \d\d \d{4}|\d{3,8}(?:[ -]\d{2,4}){0,2}(?:[ -]\d{6,13}){1,2}(?:-\d{1,4})?"
_BARE += r"|0\d{2,4}[ /-]\d{5,8}|\d{2,3}(?: \d\d){3,4}|9\d{4}-\d{4}"  # phones, as dialled locally
_PERSONAL = pattern(
    r"ssn|social.sec|passport|licen[cs]e|(?<!inter)national|\btax|tax_|mrn|medical.rec|nhs"
    r"|insur|policy"
    r"|member|account(?!ing)|iban|(?<!dis)card(?!inal)|phone|(?<!auto)mobile"
    r"|\bfax|\btel\b|npi|birth.n|personal.(?:n|id)|identity|ausweis|steuer|versicherungsn|konto"
    r"|personnummer|rodn|\b(?:cpr|nie|dni|nif|cpf|bsn|pesel|nir)\b|pasaporte|passeport|cuenta"
    r"|rekening|tel[eé]fo|fone|cell?ular|(?-i:\b[Cc]all [A-Z])",
    re.IGNORECASE,
)
_LIMIT = pattern(r"most|up to|max|than|below|under|between|epoch|\b[01] to ", re.IGNORECASE)
_DATE = pattern(r"(?:19|20)\d\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])")
_DATED = pattern(r"(?<![a-z])date|yyyy", re.IGNORECASE)


def _is_card(found: re.Match[str], column: str | None) -> bool:
    from stdnum import luhn

    return luhn.is_valid(re.sub(r"\D", "", found[0]))


def _is_iban(found: re.Match[str], column: str | None) -> bool:
    from stdnum import iban

    return iban.is_valid(found[0], check_country=False)


def _is_no_placeholder(found: re.Match[str], column: str | None) -> bool:
    return len(set(re.sub(r"\D", "", found[0]))) > 1


def _is_somebodys(found: re.Match[str], column: str | None) -> bool:
    """A bare number counts only where the column or the words before it make it personal."""
    before = found.string[max(0, found.start() - 120) : found.start()]
    personal = _PERSONAL.search(f"{column} {before}") and not _LIMIT.search(before[-16:])
    is_date = _DATE.fullmatch(found[0]) and _DATED.search(f"{column} {before}")
    is_round = found[0].isdigit() and found[0][0] != "0" and found[0].endswith("0000")
    return bool(personal) and not (is_date or is_round) and _is_no_placeholder(found, column)


_SHAPES = [
    (pattern(_ALONE.format(shape)), what, confirmed)
    for shape, what, confirmed in (
        (_CARD, "a card number", _is_card),
        (_IBAN, "a bank account number", _is_iban),
        (_ID, "an ID number", _is_no_placeholder),
        (_PHONE, "a phone number", _is_no_placeholder),
        (_BARE, "an ID or phone number", _is_somebodys),
    )
]
_ANY_SHAPE = pattern(_ALONE.format("|".join((_CARD, _IBAN, _ID, _PHONE))))


def plain(text: str) -> str:
    """The same length, so places in it are places in the text."""
    return text if text.isascii() else _SPACES.sub(" ", _HYPHENS.sub("-", text))


def emails(text: str) -> list[Leak]:
    return [Leak(*found.span(), "an e-mail address") for found in _EMAIL.finditer(text)]


_SPELLED_EMAIL = pattern(
    r"(?<![\w.])[\w.]{1,40}(?: dot \w{1,20})?(?: ?[\[(]at[\])] ?\w{1,30}(?:\.| ?\W?dot\W? ?)"
    r"| at \w{1,30} dot )[a-z]{2,6}\b"
)


def spelled_emails(text: str) -> list[Leak]:
    return [Leak(*found.span(), "an e-mail address") for found in _SPELLED_EMAIL.finditer(text)]


def numbers(text: str, column: str | None) -> list[Leak]:
    leaks = []
    run = _DIGITS.search(text)
    while run:
        start, end = run.span()
        # Letters around the digits can belong to the value, as in an IBAN.
        window = (max(0, start - 24), end + 36)
        near = f"{column} {text[max(0, start - 120) : start]}"
        only_bare = 7 <= end - start <= 9 and run[0].isdigit() and text[start - 1] != "+"
        if is_about_numbers(near) or (not only_bare and _ANY_SHAPE.search(text, *window)):
            leaks += [
                Leak(*found.span(), what)
                for shape, what, confirmed in _SHAPES
                for found in shape.finditer(text, *window)
                if confirmed(found, column)
            ]
        run = _DIGITS.search(text, end)
    return leaks


is_about_numbers = lru_cache(maxsize=1024)(_PERSONAL.search)


_KEY = pattern(
    r"(?<![\w-])(?:eyJ[\w-]{8,}(?:\.[\w-]*){0,2}|(?:AKIA|ASIA)[A-Z0-9]{12,}|AIza[\w-]{20,}"
    r"|(?:[spr]k[_-](?:live|test|proj|ant)[_-]|whsec_|gh[pousr]_|github_pat_|glpat-|xox[abprs]-)"
    r"[\w-]{6,}|(?:sk-|hf_|dapi|SG\.|ya29\.)(?=[\w-]{0,40}\d)[\w-]{12,}"
    r"|\$(?:2[abxy]?|argon2i?d?|pbkdf2[\w-]{0,9}|[156])\$[\w$./+=,]{10,}"
    r"|pbkdf2_sha\d+\$[\w$./+=]{10,})(?<![.,])"
    r"|-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[\w\s+/=]*+(?:-----END [A-Z ]{0,32}-----)?"
    r"|[A-Z]{6}\d\d[A-EHLMPR-T]\d\d[A-Z]\d{3}[A-Z]\b"  # an Italian tax code
    r"|(?:(?<=[?&]sig=)|(?<=Signature=)|(?<=slack\.com/services/))[\w%+/=]{20,}"
    r"|(?<=Bearer )(?=[\w.-]{0,40}\d)[\w.-]{12,}(?<!\.)"
)
_KEY_CUE = pattern(r" (?:[^ ]{14}|PRIVATE)|^[^ ]{14}")
_CONNECTION = pattern(
    r"(?<![\w:+])[a-z][\w:+]{1,30}://[^\s:/@]{0,64}:(?P<secret>[^\s/]{1,99})@[^\s'\"`)]*[\w/]"
    r"|(?<![\w;=])(?:\w{1,30}(?: \w{1,20})?=[^;\s]{1,99}; ?){0,9}"
    r"(?i:password|pwd|passwd|secret|api_?key|token|accountkey)=(?P<set>[^\s;'\"`,)&]{2,}(?<!\.))"
    r"(?:;\w{1,30}=[^;\s'\"`)]{0,99}[\w=]){0,9}"
)
_TO_A_CLIENT = pattern(
    r"\bjdbc:oracle:\w{1,9}:[\w$]{1,30}/([^\s/@]{1,99})@"
    r"|\b(?:mysql|mysqldump|mariadb)\b[^\n]{0,99}? -p([^\s'\"`]{1,99})(?<![.,;)])"
)
_TOLD = pattern(
    r"\b(?i:password|passphrase|passcode|(?:api|access|secret)[ _]key|secret|token|pin)s?"
    r"(?:(?: (?:for|of|on|to)(?: [\w-]{1,20}){1,3}?)? (?:is|was|remains)(?: (?:still|now|always))?"
    r"(?: set to)?| (?:of|(?:re)?set to|defaults to)|:| =)? "
    r"(?:['\"`‘“](?P<quoted>[^\s'\"`’”]{4,99})['\"`’”]"
    r"|(?P<bare>(?=[^\s\d]{0,40}\d)[^\s(,;'\"`]{5,99}[^\s.,;)]|(?<=PIN is )\d{4,6}))"
)
_SLASHED = pattern(
    r"(?<![\w/.-])(?P<cue>)[A-Za-z][\w$]{1,30}[/:](?P<secret>[^\s/@:]{4,60})@[\w.:/-]{1,99}(?<!\.)"
)
"""As Oracle's and MySQL's clients take a login: `scott/Tiger9@host`."""
_IN_PROSE = pattern(
    r"(?P<cue>(?i:passwor[dt]|kennwort|passphrase|passcode|geheimzahl|contraseña|\bclave de acceso"
    r"|mot de passe|\bsenha|wachtwoord|(?<!map )\bpin(?:code)?"
    r"|(?:door|access|alarm|unlock|safe) code|code word|client.secret|protected with|(?:encrypted"
    r"|signed) with(?: the)? key|\bpwd?|(?:unzip|decrypt"
    r"|unlock)(?: it)? with))\b"
    r"(?:(?: [\w'’-]{1,24}){0,7}? (?:is|was|reads|ist|lautet|war|es|era|est|é|è|luidt)"
    r"(?: (?:still|now|always|immer|noch|siempre|toujours|sempre|altijd))?:?"
    r"|(?: [\w'’-]{1,24}){0,4}? ?:)? ['\"`‘“„«]?(?P<secret>[^\s'\"`’”“»(),;]{4,60})(?<!\.)"
    r"(?=['\"`’”“»]|[.,;)]|$| (?:and|for|until|und|y|et|e|en)\b)"
)
_PLAIN_WORD = pattern(
    r"(?i)\b(?:(?:uses?|using|shares?|enter|(?:logs?|signs?) [io]n with) the(?: \w+)? password"
    r"|(?:default|initial|shared|admin|root|demo|test|guest) password(?: (?:for|of)(?: \w+){1,3}?)?"
    r" (?:is|was)(?: still| always)?|(?:(?<!\ba )(?<!each )\w{2,20}['’]s password|password (?:of"
    r"|for) (?:the )?(?:user|account) \w{2,20}) (?:is|was)(?: still| always)?)"
    r" ([a-z]{3,30})(?=[.,;)]|$| (?:for|until|and)\b)"
)
_OF_PASSWORDS = pattern(
    r"(?i)\w+(?:ed|ing|ive|ble|al|ory|ary|ly|ion|ment|less|text|crypt)|(?:hash|salt|digest|vault"
    r"|manager|store|hint|rule|polic|grant|flow|prompt|expir|strength|blank|empty|unknown|random"
    r"|hidden|unset|absent|unique|below|above|instead|here|given|chosen|alone|again"
    r"|elsewhere|secure|safe|weak|strong|opaque|hex|lost)\w{0,3}"
)
"""What a sentence says about a password, where the password could stand."""
_LONG_TOKEN = pattern(
    r"\b(?i:token|secret|credential|(?:api|access|private)[ _]key)s?\b[^.;]{0,60}?(?<![\w/+-])"
    r"((?=[\w+-]{0,60}\d[A-Za-z]{1,9}\d)[A-Za-z\d+-]{24,200}+={0,2})"
)
_ABOUT_IT = pattern(
    r"(?i) (?:type|policy|algorithm|length|format|column|field|standard|encoding|year|count)\b"
)
_STOCK_PASSWORDS = ("changeme", "letmein", "qwerty", "tiger", "welcome")
_LOGIN = pattern(
    r"\b(?i:(?:log|sign)[ -]?[io]n|credentials?|user(?:name)? ?(?:/|and) ?password)s?"
    r"(?: (?:for|to)(?: [\w-]{1,20}){1,3}?)?(?: (?:is|are|was|with|as|using)|:| ="
    r"|[^/]{0,60}? (?:use|try)(?= \S{2,40} ?/ ?(?!(?:19|20)\d\d\b)\d{4}))? "
    r"['\"`‘“(\[]?(?P<pair>(?P<user>[A-Za-z][\w.@-]{1,40})"
    r"['\"`’”]?(?: ?/ ?|:| and )['\"`‘“]?(?P<secret>[^\s/,;'\"`’”()\]]{4,99})(?<![.:]))"
)
_DEFAULT = pattern(
    r"\b(?i:(?:default|initial|temporary|shared)(?: (?:one|value|password|pin))?"
    r"(?:[,:]| is| of)?|defaults to|(?:re)?set to|(?:is|are) still|(?:still|all|both) (?:use|have))"
    r" \(?(?:['\"`‘“](?P<quoted>[^\s'\"`’”]{4,99})['\"`’”]"
    r"|(?P<bare>(?=[^\s\d]{0,40}\d)[^\s(,;'\"`]{3,99}[^\s.,;)])"
    r"(?=[.,;)](?!\d)|$| (?:for|until|unless|on|in|and|when)\b))"
)
NO_SECRET = pattern(
    r"(?i)[<{\[$%*x.…]+(?:[a-z_ ]*[>}\]%]+)?|\$\{?\w+\}?|(?:my|your)?_?(?:pass(?:word)?"
    r"|pwd|secret|token)"
    r"|(?:hmac-?)?(?:sha|md|aes|rsa|utf|base|argon|pbkdf|oauth|saml|hs|rs)-?\d\w{0,3}(?:-\w+)*"
    r"|\d+-\w{1,14}|\d{4}-\d\d-\d\d|null|none"
    r"|true|false|[a-z]+(?:_[a-z]+)+|\w+\(\d+\)?"
)


def keys(text: str) -> list[Leak]:
    """Tokens and hashes whose issuers give them a prefix."""
    found = _KEY.finditer(text) if _KEY_CUE.search(text) else ()
    return [Leak(*each.span(), "a secret") for each in found if "xxxx" not in each[0].lower()]


def passwords(text: str) -> list[Leak]:
    spans: list[tuple[int, int]] = []
    if "=" in text or "://" in text:
        spans += [
            found.span()
            for found in _CONNECTION.finditer(text)
            if not NO_SECRET.fullmatch(found["secret"] or found["set"])
        ]
    for found in _TO_A_CLIENT.finditer(text):
        if not NO_SECRET.fullmatch(found[1] or found[2]):
            spans.append(found.span(1 if found[1] else 2))
    for found in (*_SLASHED.finditer(text), *_IN_PROSE.finditer(text)):
        if _is_made_up(found["secret"], found["cue"]) and not _ABOUT_IT.search(found[0]):
            spans.append(found.span("secret" if found["cue"] else 0))
    for found in _TOLD.finditer(text):
        value = found["quoted"] or found["bare"]
        is_state = value.isalpha() and not found[0].lower().startswith("pass")
        if not (is_state or NO_SECRET.fullmatch(value) or value.lower() in _STATES):
            spans.append(found.span("quoted" if found["quoted"] else "bare"))
    for found in _PLAIN_WORD.finditer(text) if "password " in text else ():
        word = found[1].lower()
        if not (is_ordinary(word) or word in _STATES or _OF_PASSWORDS.fullmatch(word)):
            spans.append(found.span(1))
    spans += [found.span(1) for found in _LONG_TOKEN.finditer(text)]
    spans += [found.span("pair") for found in _LOGIN.finditer(text) if _is_a_login(found)]
    return [Leak(*span, "a secret") for span in spans]


def _is_made_up(word: str, cue: str) -> bool:
    """As a password is: letters with digits or symbols, or a PIN's figures."""
    if NO_SECRET.fullmatch(word):
        return False
    if word.lower() in _STOCK_PASSWORDS:
        return True
    if word.isdigit():
        return bool(re.search(r"(?i)pin|geheim|code", cue)) or len(word) > 5
    return len(word) > 5 and bool(re.search(r"[^\W\d]{3}", word) and re.search(r"[\d#$%&*@]", word))


def _is_a_login(found: re.Match[str]) -> bool:
    """As `ops / Maple#77` is. `AD / Office365` and `email / phone` are ways to sign in."""
    secret = found["secret"]
    if NO_SECRET.fullmatch(secret):
        return secret == "password" and found["user"][-1].isdigit()
    has_symbol = not set("#!$%&*@").isdisjoint(secret)
    return has_symbol or (found["user"].islower() and any(map(str.isdigit, secret)))


def defaults(text: str) -> list[Leak]:
    """On a column of secrets. Elsewhere a default is nobody's, but here it opens accounts."""
    return [
        Leak(*found.span(group), "a secret")
        for found in _DEFAULT.finditer(text)
        for group in ("quoted", "bare")
        if (value := found[group]) and not (NO_SECRET.fullmatch(value) or value.lower() in _STATES)
    ]


_STATES = ("expired", "reset", "locked", "active", "valid", "invalid", "weak", "strong", "changed")
_WORD = r"[A-ZÀ-Þ][\w'’-]{0,24}+\.?"
_ROAD = (
    "Street|St|Road|Rd|Avenue|Ave?|Lane|Ln|Drive|Dr|Boulevard|Blvd|Bl|Court|Ct|Way|Place|Pl|Terrace"
    "|Close|Crescent|Parkway|Pkwy|Highway|Hwy|Circle|Cir|Square|Sq|Trail|Loop|Row|Gardens"
    "|Mews|Alley|Plaza|Walk|Grove|Broadway"
)
_HOUSE = r"\d{1,5}[A-Za-z]?(?![\w-])"
_STREET = pattern(
    rf"(?<![\w.,-])(?=[\dA-ZÀ-ÞĐuу])(?:{_HOUSE},? (?:- )?"
    rf"(?:(?:{_WORD}|\d{{1,3}}(?:st|nd|rd|th)) ){{1,4}}(?:{_ROAD}|{_ROAD.upper()})\b"
    r"(?:\.?,? (?:[NS][EW]?|[EW])\b)?(?:\.?,? (?:Apt|Apartment|Suite|Ste|Unit|Flat)\.? ?#?\w{1,5})?"
    rf"|{_HOUSE},? (?:[Rr]ue|avenue|boulevard|chemin|allée|impasse|quai) (?:(?:de|du|des"
    rf"|la) ){{0,2}}(?:[ld]['’])?{_WORD}(?: {_WORD}){{0,2}}"
    r"|(?:Calle|Avenida|Avda\.|Av\.|Rua|Carrera|Paseo|Viale|Piazza|Corso|(?<=[^.] )Via|[Uu]l\.) "
    rf"(?:(?:d[aeoi]s?|del|la|los) ){{0,2}}{_WORD}(?: (?:d[aeo]l? )?{_WORD}){{0,3}},? {_HOUSE}"
    rf"|(?:{_WORD} (?:Stra(?:ß|ss)e|Str\.|Weg|Platz|Allee)|[A-ZÄÖÜ][\w-]{{2,24}}"
    rf"(?:stra(?:ß|ss)e|str\.|weg|platz|gasse|allee|straat|laan|gracht|gatan|vägen|vej"
    r"|gata|gaten|ve[gi]en|gade|katu|ntie|plein|dreef|singel|damm|ufer|wiese|steig|pfad|steeg|dijk"
    rf"|(?<![Dd]e)kade|street|(?<!Ab)(?<!Rail)road|(?<!p)lane|avenue))(?: |(?=\d\d)){_HOUSE}"
    rf"|(?<=['\"‘“]){_WORD} {_HOUSE}(?=['\"’”] (?:for|as|is) (?:an?|the) (?:street|address))"
    rf"|{_HOUSE},? (?:rue|chemin|allée|impasse|quai)(?: [a-zà-ÿ'’-]{{1,20}}){{1,4}}"
    rf"|(?:Jalan|Jl\.|Ulica|Strada|Đường|ул\.) (?:[\w.]{{2,20}},? ){{1,4}}{_HOUSE}"
    rf"|(?:{_WORD} ){{1,2}}(?:utca|út(?:ja)?|(?<=[a-zà-ž] )u\.|tér\.?|körút|krt\.|Sokak|Caddesi"
    rf"|Cad\.|Sok\.) (?:No[.:] ?)?{_HOUSE}"
    r"|P\.? ?O\.? Box \d{2,6})(?<!\.)"
)


_CALLER = pattern(
    r"(?:\bIP(?: address)?(?: is)?|(?:logg(?:ed|ing) in|connect\w*|requests?|comes?) from):? "
    r"((?:\d{1,3}\.){3}\d{1,3})(?![\d/])"
)
_STREET_CUE = pattern(r"\d(?:\w{0,2},? [-A-ZÀ-Þ\dracbiq]|(?<=[\w.,] \d)|(?<=[a-zß]{3}[a-z.]\d)\d)")


_HOME = pattern(
    r"\b(?:(?:live[sd]?|living|resid(?:es?|ing)|moved) (?:at|on|to)|home(?: address)? is"
    r"|wohnt (?:in der|am|im)|woont (?:aan|op)"
    r"(?: de)?|habite(?: au)?|viven? en|mora n[ao]|abita in) "
    r"(\d{1,5}[a-z]?,? [^\W\d]{3,20}(?: [^\W\d]{2,20})?(?: [A-Z][a-z]{1,20}){0,2}"
    r"|(?:[A-ZÀ-ÞĀ-Ž][\w./'’-]{0,24},? ){1,4}\d{1,3}[A-Za-z]?\b)"
)


def homes(text: str) -> list[Leak]:
    return [Leak(*found.span(1), "a street address") for found in _HOME.finditer(text)]


def callers(text: str) -> list[Leak]:
    found = _CALLER.finditer(text) if text.count(".") > 2 else ()
    return [Leak(*each.span(1), "a network address") for each in found]


def streets(text: str) -> list[Leak]:
    cue = _STREET_CUE.search(text)
    found = _STREET.finditer(text, max(0, cue.start() - 70)) if cue else ()
    return [Leak(*each.span(), "a street address") for each in found]


_MONTH = r"(?i:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)"
DATE = (
    r"\d{4}[-/.]\d\d?[-/.]\d\d?(?:[ T]\d\d:\d\d(?::\d\d(?:\.\d+)?)?Z?)?"
    r"|\d\d?[-/.]\d\d?[-/.]\d\d(?:\d\d)?"
    rf"|{_MONTH}[a-z]{{0,6}}\.? \d\d?(?:st|nd|rd|th)?,? \d{{4}}"
    rf"|\d\d?(?:st|nd|rd|th)?[ -](?:of )?{_MONTH}[a-z]{{0,6}}\.?,?[ -]\d\d(?:\d\d)?"
)
_BIRTH = pattern(
    r"\b(?i:born|d\.?o\.?b\.?|birth ?(?:date|day)s?|dates? of birth)"
    r"(?i:[ :,(=]{1,3}(?:on|is|was|of|e\.g\.|such as|like|between|from|rang(?:e|es|ing))){0,3}"
    rf"[ :,(='\"‘“]{{1,4}}(?P<date>{DATE})(?:['\"’”]? (?:and|to|or) ['\"‘“]?(?:{DATE}))?"
)
_DATE_CUE = pattern(r"\d(?:[-/.]\d\d?[-/.]\d|(?:[a-z]{2})?[,.]?[ -](?:\w+[.,]{0,2}[ -]){0,3}\d\d)")
_ANY_DATE = rf"{DATE}|\d\d?\.? (?:de )?(?:[^\W\d]{{3,12}}|\d\d?\.) (?:de )?(?:19|20)\d\d"
_FOREIGN_BIRTH = pattern(
    r"(?i)(?:f[øö]d(?:sel|else|t\b|d\b)|synty|urodz|naro[zd]en|narodil|szület|рожд|родил|народж"
    r"|na[șşs]ter|născu|doğum|geboorte|geburts(?:da|tag\b)|(?<!acte de )naissance|nascita"
    r"|na[sc]+imi?ento|γ[εέ]νν|rođen|rojst|gimim|dzimš|sünni|lahir|ngày sinh|生年月日|出生"
    r"|생년월일)(?:(?!(?-i:\. [A-Z])|\b(?:seit|ab|bis|depuis|desde|dal|sinds|siden|sedan"
    rf"|alkaen|od|standard\w*|d[eé]faul?t|defecto)\b)[^\d;]){{0,60}}(?P<date>{_ANY_DATE})"
)
_BORN = pattern(
    r"\b(?i:born|b\.|geboren|geb\.|née?|naci[óo]|nacid[oa]|nasceu|nascid[oa]|nat[oa])"
    rf"(?: (?:on|am|op|le|el|em|il))? (?P<date>{_ANY_DATE})|(?P<first>{_ANY_DATE}) geboren"
)


def births(text: str) -> list[Leak]:
    if not _DATE_CUE.search(text):
        return []
    spans = [(found.start("date"), found.end()) for found in _BIRTH.finditer(text)]
    spans += [found.span("date") for found in _FOREIGN_BIRTH.finditer(text)]
    spans += [found.span("date" if found["date"] else "first") for found in _BORN.finditer(text)]
    return [Leak(*span, "a birth date") for span in spans]
