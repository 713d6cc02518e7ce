import pytest

from lakevet.core.warehouse.reasons import reason_for


@pytest.mark.parametrize(
    ("message", "reason"),
    [
        ("[CAST_OVERFLOW] The value 4111111111111111L is", "[CAST_OVERFLOW] The value … is"),
        ('NumberFormatException: For input "ana"', "NumberFormatException: For input '…'"),
        ("[X] The value 'NOT_FOUND ana' is bad", "[X] The value '…' is bad"),
        ("[USER_RAISED_EXCEPTION] Bad ana@example.org", "[USER_RAISED_EXCEPTION] Bad …"),
        ("PERMISSION_DENIED: No SELECT on 'a.b.c2'.", "PERMISSION_DENIED: No SELECT on 'a.b.c2'."),
        ("127.0.0.1 is busy (HTTP 429).", "127.0.0.1 is busy (HTTP 429)."),
    ],
)
def test_values_are_hidden_and_names_are_kept(message, reason):
    assert reason_for(Exception(message)) == reason
