"""What sort of personal value a name, or a phrase in a comment, is about.

Comments are judged as they are imported, with no catalog and no settings, so this knows names only.
"""

import re
from enum import Enum
from functools import lru_cache

from .patterns import pattern
from .words import names_a_common_noun, singular, word_set, words_of


class Sort(Enum):
    NAME = "a person's name"
    ROLE = "somebody's name"
    """A column such as `approved_by` or `customer`, which may hold systems or firms instead."""
    USER = "a user name"
    EMAIL = "an e-mail address"
    SECRET = "a secret"
    BIRTH = "a birth date"
    STREET = "a street address"
    POSTCODE = "somebody's postcode"
    POSITION = "somebody's location"
    PHONE = "a phone number"
    NUMBER = "an ID number"
    DEVICE = "a network address"
    PAY = "somebody's pay"
    HEALTH = "somebody's health data"
    TAGGED = "a value of a sensitive column"


PEOPLE = word_set("""
    criminal convict parolee detainee
    person people individual customer cust client consumer buyer shopper subscriber member employee
    emp staff personnel worker manager mgr supervisor director officer agent rep representative
    salesperson salesman assistant clerk cashier driver technician engineer contractor applicant
    candidate recruiter contact owner holder cardholder policyholder beneficiary payee recipient
    sender insured claimant borrower tenant resident citizen voter donor volunteer guest visitor
    passenger traveler traveller attendee participant respondent patient doctor physician surgeon
    nurse clinician practitioner student pupil teacher instructor professor faculty advisor tutor
    author writer reviewer editor approver requester assignee actor actress player athlete coach
    referee umpire pilot captain guardian spouse mother father child dependent kin user lead
    prospect ceo president founder chairman leader mayor governor minister senator victim suspect
    inmate singer composer scientist kunde kunden mitarbeiter benutzer passagier personen cliente
    empleado usuario persona paciente alumno estudiante contacto funcionario pessoa aluno
    utilisateur employe personne salarie klant medewerker utente dipendente
    wrestler gymnast swimmer boxer runner cyclist rider racer goalkeeper musician journalist analyst
    architect lawyer attorney judge therapist dentist pharmacist researcher trainer trainee intern
    alumni alumnus graduate speaker astronaut soldier chef waiter courier parent friend follower
    legislator politician bowler entertainer vendedor vendedora empregado colaborador motorista
    gerente autor medico profesor trabajador jugador vendeur auteur etudiant medecin venditore
    impiegato paziente studente gebruiker werknemer relative olympian speler leden lid klient
    pracownik musteri ogrenci mahasiswa karyawan pelanggan sinhvien nhanvien khachhang socio
    mitglied mitglieder adherent visiteur eleve administrator witness adjuster accountant auditor
    inspector observer mentor commenter committer creator submitter reporter caller signer signatory
    taxpayer inhabitant occupant landlord headteacher librarian receptionist secretary mechanic
    pensioner prisoner offender defendant plaintiff attendant moderator contributor interviewer
    interviewee learner lecturer carer caregiver midwife beheerder leerling docent lehrer schuler
    arzt fahrer verkaufer docente conductor chauffeur accountholder shareholder
""")
_PERSON_ENDINGS = ("person", "nehmer", "inhaber", "halter", "arbeiter", "kunde", "kunden", "houder")
_PERSON_ENDINGS += ("worker", "keeper", "owner")
_PREMISES = word_set("""
    store shop outlet warehouse depot office branch site facility plant factory center centre
    department building location venue station airport port hospital clinic pharmacy school hotel
    restaurant city country region state organization organisation company publisher territory
    stadium arena museum theatre theater cinema campus
""")
_NAMED_THINGS = _PREMISES | word_set("""
    bank club team franchise product brand firm employer league park course file job
""")
_DICTIONARIES = word_set("code lookup lkp ref reference type dictionary d catalog job grade band")
_PAY_SCALES = ("grade", "band", "level", "scale", "position", "role", "rank")
_TABLE_NOISE = word_set("""
    dim dimension tbl table t v vw view master data info information detail profile record list
    directory roster history hist archive snapshot current raw clean stg staging bronze silver gold
    backup old new copy tmp account
""")
_QUALIFIERS = word_set("""
    number no num nbr nr value val text txt str string raw clean norm normalized normalised
    formatted full hash hashed encrypted enc masked plain digit home work personal private primary
    secondary alt alternate other main old new previous current billing shipping local latin kana c
    line usd eur gbp amount amt annual monthly en v bio
""")
ASPECTS = word_set("""
    id key sk uuid guid type kind category class status flag count cnt length format style source
    date time at ts verified promotion preference method domain provider algorithm currency
""")
"""A name that ends in one of these says something about a value, and does not hold it."""
_SUMMARIES = word_set("is has min max minimum maximum lowest highest avg average sum median count")
_USAGE = word_set("input output prompt completion total cached reasoning num n used")

# Compared with a name's last words, run together and in the singular.
_NAMES = {
    Sort.EMAIL: "email emailaddress emailaddr emailid mailaddress mail correo courriel "
    "correoelectronico emailadresse",
    Sort.DEVICE: "ip ipaddress ipaddr ipv remoteaddr macaddress macaddr imei imsi",
    Sort.USER: "username loginname login loginid logon screenname userhandle twitterhandle handle"
    " gamertag samaccountname upn uname benutzername nombreusuario nombredeusuario identifiant "
    "gebruikersnaam",
    Sort.NAME: "firstname lastname middlename givenname familyname maidenname birthname surname "
    "forename fname lname mname firstnm lastnm namefirst namelast namemiddle namegiven nickname "
    "preferredname legalname christianname emergencycontact nextofkin contactperson nameoncard "
    "byname personalname individualname vorname nachname familienname geburtsname apellido "
    "apellidopaterno apellidomaterno nombrecompleto primernombre prenom nomdefamille nomfamille "
    "nomcomplet sobrenome nomecompleto cognome voornaam achternaam nazwisko imie prijmeni fornamn"
    " efternamn apelido apodo surnom soprannome spitzname bijnaam roepnaam jmeno "
    "priezvisko fornavn etternavn efternavn etunimi sukunimi keresztnev vezeteknev prenume soyad "
    "soyadi adsoyad namalengkap hoten hovaten prezime familiya xingming shimei фамилия 姓名 氏名",
    Sort.SECRET: "password passwd pwd pw passphrase passcode passwordsalt passworddigest salt "
    "secret secretkey apikey accesskey privatekey licensekey token jwt credential securityanswer "
    "otp pin sessionkey sessioncookie connectionstring recoverycode passwort kennwort contrasena "
    "motdepasse senha wachtwoord paswoord mdp pswd userpass passhash heslo losenord salasana "
    "jelszo sifre secretanswer matkhau пароль 密码 reminderanswer recoveryanswer hintanswer "
    "challengeanswer passwordanswer passwordhint",
    Sort.BIRTH: "birthdate dateofbirth dob birthday birthdt birthyear yearofbirth yob born bornon"
    " bornat datebirth birth bdate birthdatetime deathdate dateofdeath dod geburtsdatum "
    "geburtstag nacimiento naissance nascimento nascita geboortedatum gebdatum dataurodzenia "
    "datumnarozeni fodelsedatum syntymaaika dogumtarihi tanggallahir ngaysinh "
    "fodselsdato fødselsdato",
    Sort.STREET: "address addr street streetname addressline house apartment residence strasse "
    "anschrift adresse direccion domicilio calle rue endereco logradouro indirizzo adres straat "
    "adresa adresi ulica alamat osoite diachi morada адрес 地址 住所",
    Sort.POSTCODE: "postalcode postcode zip zipcode postal plz postleitzahl codigopostal "
    "codepostal cep",
    Sort.POSITION: "latitude longitude lat lon lng coordinate geolocation gps",
    Sort.PHONE: "phone telephone tel fax mobile cell msisdn contactnumber contactno telefon "
    "telefonnummer telefono telefone celular movil telefoon fone "
    "cellulare telepon puhelin dienthoai sdt",
    Sort.NUMBER: "ssn sin nino socialsecurity nationalid nationalidentification nationalinsurance"
    " governmentid citizenid idcard identitycard passport passportid driverlicense driverlicence "
    "drivinglicence licensenumber licencenumber licenseplate taxid taxnumber taxidentification "
    "tin mrn medicalrecord nhs npi insuranceid insurancenumber policynumber medicareid cardnumber"
    " cardno creditcard debitcard ccnumber cvv cvc iban bankaccount aadhaar dni nif cpf bsn pesel"
    " licenceno licenseno licenceplate numberplate platenumber vehicleplate taxidentifier cuil tfn"
    " curp codicefiscale steuerid passnummer ausweisnummer nik ktp npwp nric cnic cccd cmnd tckn"
    " tckimlik cnp egn jmbg oib snils hetu personnummer fodselsnummer cprnummer rodnecislo",
    Sort.PAY: "salary wage income payrate hourlyrate basepay grosspay netpay compensation bonus "
    "gehalt salario sueldo salaire stipendio salaris",
    Sort.HEALTH: "diagnosis diagnosiscode diagnosisname diagnosisdescription dx medication "
    "medicationname prescription allergy symptom chiefcomplaint medicalhistory medicalcondition "
    "clinicalnote disability diagnose diagnostico",
}
_SORTS = {
    spelling: sort
    for sort, names in _NAMES.items()
    for name in names.split()
    for spelling in (name, singular(name))
}
_RUN_IN = pattern(
    "(?:{})$".format(
        "|".join(name for name in _SORTS if len(name) >= 5 and name != "phone") + "|pwd"
    )
)
_HEAD_FIRST = word_set(
    "apellido prenom sobrenome cognome direccion endereco adresse telefono senha telefone fone cpf"
)
_NETWORKS = word_set("twitter facebook instagram youtube tiktok linkedin snapchat skype mastodon")
_PROFILE = word_set("url link profile account name user page channel")
_OWNED = pattern(r"(nombre|nome?|naam|(?:tele)?fon[eo]|endereco|senha|cpf)([a-z]{4,})")
"""The head comes first, and whose it is may be cut short: `fonevende` is a vendedor's."""
_LINKING = word_set("of the de do da del di du des van display")
_NAME = word_set("name nm nombre nome nom naam fullname displayname")
_IN_PEOPLE = _NAME | word_set("first last middle maiden given family alias initial")
_IN_HEALTH = word_set("condition description drug drugname procedure reason reasondescription")
_HEALTH_TABLES = word_set("patient diagnosis condition medication prescription allergy encounter")
_TWO_FACED = word_set("pass pin token salt handle income bonus cell mobile mail tin sin house")
"""These are personal only beside a person or one of the `_PRIVATE` words."""
_PRIVATE = word_set("""
    session login account credential auth authentication authorization oauth access refresh reset
    api bearer password hash secret security verification device push csrf card payment payroll
    household annual monthly twitter social contact e id invite key token
""")
_NOT_POSTAL = word_set("web url server host memory wallet contract network hardware site")

_PARTS = "cookie social national license licence card tax api medical bank insurance diagnose pay"
TELLING_WORDS = frozenset(
    word + ending
    for word in (*_SORTS, *PEOPLE, *_PARTS.split(), *_IN_PEOPLE - {"name", "initial"}, "full")
    for ending in ("", "s", "es")
)
"""A phrase with none of these is about nothing personal."""
SORT_WORDS = frozenset((*_SORTS, "first", "last", "given", "family", "full", "middle"))
"""A comment that says what personal value its column holds has one of these near its start."""


@lru_cache(maxsize=4096)
def sort_of(table: str, column: str) -> Sort | None:
    words = singulars(table.rpartition(".")[2])
    while len(words) > 1 and (words[-1] in _TABLE_NOISE or words[-1].isdigit()):
        words = words[:-1]
    return sort_named(singulars(column), words)


@lru_cache(maxsize=65_536)
def may_be_personal(column: str) -> bool:
    """Whether it is in some table."""
    return sort_named(singulars(column), ("address", "patient")) is not None


@lru_cache(maxsize=4096)
def singulars(name: str) -> tuple[str, ...]:
    return tuple(singular(word) for word in words_of(name)[-12:] if word != "s")


def is_person(word: str) -> bool:
    return word in PEOPLE or word.removesuffix("e") in PEOPLE or word.endswith(_PERSON_ENDINGS)


def is_of_people(table: str) -> bool:
    return sort_of(table, "name") is Sort.NAME


def names_an_office(words: tuple[str, ...]) -> bool:
    """As "head of state" does."""
    return len(words) > 2 and words[-2] == "of" and (words[-3] == "head" or is_person(words[-3]))


def is_summary(words: tuple[str, ...]) -> bool:
    """As `max_salary`, `has_email` and `input_tokens` are."""
    is_usage = "token" in words and not _USAGE.isdisjoint(words)
    return is_usage or not _SUMMARIES.isdisjoint(words[:1])


@lru_cache(maxsize=4096)
def sort_named(words: tuple[str, ...], table: tuple[str, ...] = ()) -> Sort | None:
    if not words or is_summary(words):
        return None
    words = (*words[:-1], *_apart(words[-1]))
    sort = _by_last_words(words)
    of_people = bool(table) and is_person(table[-1])
    owned = of_people or any(map(is_person, words))
    of_things = not owned and not _NAMED_THINGS.isdisjoint(words + table[-1:])
    if table and _NETWORKS.intersection(words[-2:]) and words[-1] in _NETWORKS | _PROFILE:
        return None if of_things else Sort.USER
    if words[-1] == "nickname" and of_things:
        return None
    if sort is None:
        return _by_owner(words, table, of_people)
    if words[-1] in _TWO_FACED and not owned and _PRIVATE.isdisjoint(words[:-1] + table):
        return None
    if sort in (Sort.POSTCODE, Sort.POSITION):
        homes = {"address", "home", "billing", "ship", "shipping", "delivery"}
        return sort if owned or not homes.isdisjoint(words + table) else None
    if sort is Sort.STREET and not _NOT_POSTAL.isdisjoint(words):
        return None
    if sort is Sort.NAME and len(words[0]) == 1 and not _DICTIONARIES.isdisjoint(table[-1:]):
        return sort if owned else None  # `f_name` is a full name there
    if sort in (Sort.STREET, Sort.PHONE):
        return sort if owned or _PREMISES.isdisjoint(words + table[-1:]) else None
    if sort is Sort.PAY and not owned and "".join(table).endswith(_PAY_SCALES):
        return None
    if sort in (Sort.HEALTH, Sort.PAY):
        return sort if owned or _DICTIONARIES.isdisjoint(table) else None
    if sort is Sort.USER and words[0] in ("last", "first", "failed"):
        return None
    return sort


@lru_cache(maxsize=4096)
def _apart(word: str) -> tuple[str, ...]:
    found = _OWNED.fullmatch(word)
    whose = found and min((each for each in PEOPLE if each.startswith(found[2])), default=None)
    return (found[1], whose) if found and whose else (word,)


def _by_last_words(words: tuple[str, ...]) -> Sort | None:
    while True:
        for start in range(len(words)):
            if sort := _SORTS.get("".join(words[start:])):
                return sort
        if words[-1] == "pass" and len(words) == 1:
            return Sort.SECRET
        if (found := _RUN_IN.search(words[-1])) and not names_a_common_noun(words[-1]):
            return _SORTS[found[0]]
        if words[:-1] and words[-1] == "name" and _SORTS.get(words[-2]) is Sort.NAME:
            return Sort.NAME
        if is_person(words[-1]):
            head = [word for word in words[:-1] if word not in _LINKING][-1:]
            if head and head[0] in _HEAD_FIRST:
                return _SORTS[head[0]]
        if len(words) == 1 or not (words[-1] in _QUALIFIERS or words[-1].isdigit()):
            return _SORTS[words[0]] if words[0] in _HEAD_FIRST else None
        words = words[:-1]


def _by_owner(words: tuple[str, ...], table: tuple[str, ...], of_people: bool) -> Sort | None:
    """`name` says nothing until a table, or a word beside it, says whose."""
    rest = [w for w in words if w not in _QUALIFIERS and w not in _LINKING]
    rest = [word for word in rest if not word.isdigit()]
    if not rest:
        return Sort.STREET if "address" in table and "line" in words else None
    own = rest[1:] if len(rest) == 2 and len(rest[0]) <= 2 else rest  # as in `c_name`
    if of_people and len(own) == 1 and own[0] in _IN_PEOPLE:
        return Sort.NAME
    if len(rest) > 1 and rest[-1] in _NAME and is_person(rest[-2]):
        return Sort.NAME
    rest = rest[1:] if len(rest) > 2 and len(rest[0]) == 1 else rest
    if len(rest) > 1 and rest[0] in _NAME and is_person(rest[-1]):
        return Sort.NAME
    if rest[-1].endswith("name") and is_person(rest[-1][:-4]):
        return Sort.NAME
    if words[0] in ("id", "code", "cod", "codigo", "num", "type", "tipo"):  # as in `code_client`
        return None
    if words == ("user",):
        return Sort.USER
    if words[-2:] == ("full", "name") and len(words) == 2 and _PREMISES.isdisjoint(table):
        return Sort.ROLE
    if (
        names_an_office(words)
        or words[-1] == "by"
        or (is_person(words[-1]) and words[-1] != "agent")
    ):
        return Sort.ROLE
    if words[0] == "account" and rest == ["account"] and len(words) > 1 and of_people:
        return Sort.NUMBER
    is_clinical = not _HEALTH_TABLES.isdisjoint(table) and _DICTIONARIES.isdisjoint(table)
    return Sort.HEALTH if is_clinical and "".join(rest) in _IN_HEALTH else None


_VERB = pattern(
    r"\b(?:stor|contain|hold|record|represent|captur|list|giv|provid|specifi|indicat|denot|identifi"
    r"|show|includ)(?:e?s|ing)\b|\b(?:is|are|has|with|to (?:be|hold|store|contain))\b"
    r"|: | [-–—] ",
    re.IGNORECASE,
)
_AFTER_HEAD = pattern(
    r"[,;(.:—–]| -| (?:of(?! birth)|for|in|on|at|to|from|by|as|that|which|who|where|when"
    r"|used|associated"
    r"|assigned|linked|provided|chosen|entered|recorded|stored|paid|given(?! name))\b",
    re.IGNORECASE,
)
_NAME_OF = pattern(r" of (?:(?:the|an?|each|this) )?((?:[a-z-]+ ?){1,3})", re.IGNORECASE)


@lru_cache(maxsize=256)
def sort_said(phrase: str) -> Sort | None:
    """By the head of a phrase, or of what it says is held: "Stores the last name of a guest"."""
    starts = [0, *(verb.end() for verb in _VERB.finditer(phrase))]
    for start in starts[:4]:
        end = _AFTER_HEAD.search(phrase, start)
        head = phrase[start : end.start() if end else None]
        words = singulars(head[-80:])
        if words[-1:] == ("name",) and end and (whose := _NAME_OF.match(phrase, end.start())):
            owner = singulars(_AFTER_HEAD.split(whose[1])[0])
            possessive = phrase[whose.end() : whose.end() + 1] in ("'", "’")
            of_thing = not _NAMED_THINGS.isdisjoint(words[-2:-1])
            if owner and is_person(owner[-1]) and not (possessive or of_thing):
                return Sort.NAME
            if owner and not _NAMED_THINGS.isdisjoint(owner):
                return None
        if sort := sort_named(words[-3:]):
            return sort
    return None


_WHO = pattern(r"(?i)(?:the )?(?:who(?:ever|m)?|(?:account|login|user) (?:that|who))\b")
_ACCOUNT = pattern(r"(?i)\b(?:(?:screen|user|sign-in|login|nick) ?name|handle of|login of)\b")


def tells_who(phrase: str) -> bool:
    """Whether it says that a value is a person or their account: "Last editor of the row"."""
    if _WHO.match(phrase) or _ACCOUNT.search(phrase, 0, 60):
        return True
    return sort_said(phrase[:300]) in (Sort.ROLE, Sort.USER, Sort.NAME)
