"""The cheap test before a pattern never passes over a text that the pattern matches."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st

from lakevet.core.prose.claims.cues import cues_in, cues_of

WORDS = ["never", "no", "null", "Unique", "a b", "7", "-", "é", "ſ", "٣", " "]
PIECES = st.recursive(
    st.sampled_from([*WORDS, r"\d", r"\w", r"\b", "[-7]", "[ s]", "[^n]", "s", "."]),
    lambda inner: st.builds(
        str.format,
        st.sampled_from(
            ["{}{}", "(?:{}|{})", "({}){}", "(?:{})?{}", "(?:{})+{}", "(?={}){}", "(?!{}){}"]
        ),
        inner,
        inner,
    ),
    max_leaves=6,
)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(PIECES, st.lists(st.sampled_from(WORDS), max_size=8).map("".join))
def test_a_text_that_matches_has_a_cue(source, text):
    words = re.compile(source.replace("ſ", "s"), re.IGNORECASE)
    for each in (text, text.upper(), " ".join(WORDS[:7])):
        if words.search(each) and (cues := cues_of(words)) and (found := cues_in(each)):
            assert cues & found


def test_a_text_without_the_words_is_passed_over():
    words = re.compile(r"\b(?:never|not) (?:null|empty)s?\b", re.IGNORECASE)
    assert cues_of(words) & cues_in("It is NEVER NULL.")
    assert not cues_of(words) & cues_in("The day of the order.")
