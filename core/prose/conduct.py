"""What a sentence does with a name. That can show it to be a person's, on a column of anything."""

from .named import is_name
from .patterns import pattern
from .subjects import is_person, singulars
from .words import is_common, word_set

_ADVERB = r"(?:,? (?:\w{3,12}ly|also|always|never|still|once|later|now|for (?:instance|example),))?"
_ONLY_PEOPLE = pattern(
    rf"{_ADVERB} (?:graduated|stud(?:ies|ied)|enroll?(?:s|ed)|dropped out|teaches|taught|attend"
    r"(?:s|ed)|complain(?:s|ed)|travell?(?:s|ed)|stayed at|married|gave birth|passed away|tested "
    r"(?:posi|nega)tive|underwent|smokes|drinks|speaks|wears|voted|donated|phoned|quit|pleaded"
    r"|drives (?:an?|the)|pays (?:in|by)|is \d\d(?=[.;]|$)|is listed as"
    r"|work(?:s|ed) (?:at|nights|days|part|full|from home)|(?:is|was|got|has been) (?:brought in "
    r"(?:with|by amb)|discharged|referred to \w+(?:gy|ics|ry)\b|treated for|operated on|prescribed"
    r"|hospitali[sz]ed|vaccinated|injured|sentenced|arrested|convicted|expelled|dismissed|laid off"
    r"|pregnant|allergic|widowed|unemployed|on (?:\w+ )?leave|aged|\d\d years old))"
    r"|['’]s (?:\w+ )?(?:house|home|flat|apartment|garage|garden|kitchen|room|desk|car|laptop|phone"
    r"|wife|husband|partner|son|daughter|child|mother|father|birthday|wedding|divorce|funeral"
    r"|salary|pension|passport|diagnosis|surgery|leave|wall|profile)\b"
    r"|, who\b|[^.;A-Z]{0,60}\b(?:he|she|his|her|him|himself|herself)\b"
)
_ACTS = pattern(rf"{_ADVERB} (?:[a-z]{{2,15}}ed|ha[sd]|owns|wants|won|took|left|paid|made|got)\b")
_OWNS = pattern(r"['’]s (?:office|account|order|record|file|row|case|bill|loan|booking|idea|team)")
_OPENS = pattern(r"(?:^|[;:(] ?|\b(?:e\.g\.|example|instance|and|but|only|as|when),? )$")
_IN_A_TITLE = pattern(r"""(?<!\w)['"‘“„«][^'"‘’“”„«»]{2,60} $""")
_CALLED_AFTER_PEOPLE = word_set("""
    brand company firm manufacturer maker vendor supplier carrier airline bank publisher store shop
    retailer designer product airport station stop street school university college stadium team
    club film movie book album song track play show series character band game disease
    city town county territory region hub port model make variety course holiday recipe route
""")
_REGIONAL = pattern(
    r"(?:al|el|ul)-\w+|abd[eou]\w+|\w+(?:ullah|ulla|uddin|eddine|zadeh|oglu|swamy|murthy|appa|kumar"
    r"|jeet|preet|endra|anathan|ramanian|krishnan|singhe|wardena|chukwu)|(?:olu|chukwu|nwa)\w{3,}"
    r"|[a-z]{2,5}-(?:[bcdghjkmnsty]{0,2}[aeiouwy]{1,3}(?:ng|[nklm])?)"
    r"|(?:zh|x|q(?=i))[aeiou]{1,3}(?:ng?)?(?:[b-z]h?[aeiou]{1,3}(?:ng?)?)?"
    r"|kim|park|choi|jeong|jung|kang|yoon|nguyen|tran|pham|huynh|hoang|wong|chan|tan|lim|goh|ng"
)
"""Arabic, South Asian, African and East Asian names in Latin letters, of which Faker has few."""


def is_known(word: str) -> bool:
    return is_name(word) or bool(_REGIONAL.fullmatch(word))


def acts_as_a_person(text: str, end: int, words: list[str], before: str, place: str) -> bool:
    """`place` names what the comment's examples are of. Either name may come first."""
    if _ONLY_PEOPLE.match(text, end):
        return True
    is_subject = _ACTS.match(text, end) and _OPENS.search(before[-16:])
    if not (is_subject or _OWNS.match(text, end) or _IN_A_TITLE.search(before)):
        return False
    about = singulars(f"{place} {text[:40].partition(',')[0]}") + singulars(before[-60:])
    known = is_known(words[0].lower()) + is_known(words[-1].lower())
    is_open = _CALLED_AFTER_PEOPLE.isdisjoint(about) or any(map(is_person, singulars(place)[:-1]))
    return is_open and known > any(map(is_common, words))
