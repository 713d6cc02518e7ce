"""Secrets and national numbers that a comment tells in prose."""

import pytest

from lakevet.core.prose.leak import find_leaks


@pytest.mark.parametrize(
    ("before", "secret"),
    [
        ("Das Startpasswort für neue Konten lautet ", "Hafen2031!"),
        ("La contraseña inicial es ", "Verano31#"),
        ("Le mot de passe du compte est ", "Soleil42"),
        ("The PIN of the canteen card is ", "6204"),
        ("The link connects as ", "app/Maple_77x@db:1521/main"),
        ("Loaded with mysql -u etl -p", "Harbour"),
        ("It replaced the birth number ", "815203/1187"),
    ],
)
def test_it_is_found(before, secret):
    text = f"{before}{secret}"
    assert [text[start:end] for start, end, _ in find_leaks(text)] == [secret]


def test_a_password_in_a_jdbc_address_is_found():
    text = "Read over jdbc:oracle:thin:etl/maple@db:1521:main each night."
    assert [text[start:end] for start, end, _ in find_leaks(text)] == ["maple"]


@pytest.mark.parametrize(
    "text",
    ["The password column type is varchar2.", "Das Passwort ist geheim.", "Invoice 201901/1187."],
)
def test_talk_of_secrets_is_none(text):
    assert find_leaks(text) == []
