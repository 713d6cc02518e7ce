"""Invented people and numbers. Domains, phones, addresses and IDs are from reserved ranges."""

import random
import unicodedata
from datetime import date, datetime, timedelta
from typing import Any

from stdnum import iban, luhn

Rows = list[tuple[Any, ...]]

FIRST_NAMES = (
    *("Ana", "Ben", "Chloé", "Dmitri", "Elena", "Farid", "Grace", "Hiro", "Imani", "José"),
    *("Karen", "Liam", "Mei", "Noah", "Olivia", "Priya", "Quentin", "Rosa", "Samuel", "Tariq"),
)
LAST_NAMES = (
    *("Alvarez", "Brennan", "Chen", "Dubois", "Eriksen", "Fofanah", "Gupta", "Haddad", "Ito"),
    *("Jensen", "Kowalski", "Lindqvist", "Müller", "Nguyen", "O'Neill", "Park", "Rossi", "Silva"),
)
STREETS = ("Alder Street", "Birch Lane", "Cedar Avenue", "Foundry Road", "Mill Court", "Quay Drive")
CITIES = ("Ashford", "Brookfield", "Fairview", "Lakewood", "Milton", "Riverside", "Springfield")
OPENED = datetime(2024, 1, 8, 8)


class Inventor(random.Random):
    def name(self) -> tuple[str, str]:
        return self.choice(FIRST_NAMES), self.choice(LAST_NAMES)

    def email(self, first: str, last: str, domain: str | None = None) -> str:
        letters = unicodedata.normalize("NFKD", f"{first}.{last}".lower().replace("'", ""))
        user = letters.encode("ascii", "ignore").decode()
        if domain:
            return f"{user}@{domain}"
        return f"{user}{self.randint(1, 99)}@example.{self.choice(('com', 'net', 'org'))}"

    def phone(self) -> str:
        return f"({self.choice((202, 312, 415, 617))}) 555-01{self.randrange(100):02}"

    def street(self) -> str:
        return f"{self.randint(1, 980)} {self.choice(STREETS)}"

    def postal_code(self) -> str:
        return f"{self.randint(10_001, 99_950)}"

    def ssn(self) -> str:
        """Numbers that start with 9 are never issued; these are not taxpayer numbers either."""
        return f"9{self.randrange(100):02}-{self.randint(1, 49):02}-{self.randint(1, 9999):04}"

    def npi(self) -> str:
        """Real ones start with 1 or 2."""
        digits = f"9{self.randrange(10**8):08}"
        return digits + luhn.calc_check_digit(f"80840{digits}")

    def card(self) -> str:
        digits = f"{self.choice(('411111', '424242', '555555'))}{self.randrange(10**9):09}"
        return digits + luhn.calc_check_digit(digits)

    def iban(self) -> str:
        account = f"TEST{self.randrange(10**14):014}"
        return f"GB{iban.calc_check_digits(f'GB00{account}')}{account}"

    def ip_address(self) -> str:
        return f"{self.choice(('192.0.2', '198.51.100', '203.0.113'))}.{self.randint(1, 254)}"

    def birth_date(self) -> date:
        return date(1940, 1, 1) + timedelta(days=self.randrange(29_000))

    def moment(self, after: datetime = OPENED, days: int = 360) -> datetime:
        """In opening hours, on a later day."""
        day = after.replace(hour=8, minute=0, second=0) + timedelta(days=self.randint(1, days))
        return day + timedelta(seconds=self.randrange(9 * 3600))

    def chance(self, share: float) -> bool:
        return self.random() < share
