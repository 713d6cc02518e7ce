import pytest
from hypothesis import given
from hypothesis import strategies as st

from lakevet.core.suggest.llm.values import hide_values, repeats


@pytest.mark.parametrize(
    ("text", "hidden"),
    [
        ("Write to ana@example.org today.", "Write to _ today."),
        ("The patient's surname, 'O'Neil' for one.", "The patient's surname, _ for one."),
        ('Either "open" or “shut”.', "Either _ or _."),
        ("Name (e.g., Dr. Ana B. Silva). Never null.", "Name (e.g., _). Never null."),
        ("Condition, for example asthma, gout; coded.", "Condition, for example _; coded."),
        ("Cities such as St. Louis and Oslo.", "Cities such as _."),
        ("State. Values: new, paid", "State. Values: _"),
        ("Sample values include red and blue.", "Sample values include _."),
        ("Pay ranges from $31,000 to 250,000.50.", "Pay ranges from _."),
        ("Born between 1931-02-03 and 2020-01-01.", "Born between _."),
        ("Age, min 3 and max: 97.", "Age, min _ and max: _."),
        ("Full name (Ana Silva, Bo Chen). Codes: AB12, x.", "Full name (_). Codes: _."),
        (
            "Examples of names include Ana. The commonest value is Bolt.",
            "Examples of names include _. The commonest value is _.",
        ),
        (f"A note, '{'long ' * 100}'.", "A note, _."),
        ("Name, z. B. Müller.", "Name, z. B. _."),
    ],
)
def test_values_are_hidden(text, hidden):
    assert hide_values(text, None, mask=lambda value: "_") == hidden


@pytest.mark.parametrize(
    "text",
    [
        "The patient's and the doctors' notes.",
        "Holds demographics such as age and sex.",
        "An ISO 4217 code, copied from the order.",
        "The value is a decimal(8, 2), in euros (before tax).",
        "Sum of `net` and 'Tax'.",
    ],
)
def test_prose_and_column_names_are_kept(text):
    assert hide_values(text, None, {"net", "tax"}) == text


@given(st.lists(st.sampled_from([*"'\"`(). \n1a", "e.g. ", "such as ", "from ", "a@b.org"])))
def test_hiding_loses_nothing_else(pieces):
    text = "".join(pieces)
    assert hide_values(text, None, mask=lambda value: value) == text


@given(st.text(st.characters(categories=["L", "N"]), min_size=1, max_size=50))
def test_any_quoted_value_is_hidden_and_noticed(value):
    assert hide_values(f"Holds '{value}' often.", None) == "Holds [removed] often."
    assert repeats(f"Holds '{value}' often.", [value])


def test_repeating_means_the_whole_value():
    assert repeats("Mostly NORTH yard.", ["North  Yard"])
    assert not repeats("A northern yard, 1 of many.", ["north", "a", "1", ""])
