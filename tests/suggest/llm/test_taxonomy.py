from pathlib import Path

import pytest

from lakevet.core.errors import LakevetError
from lakevet.core.settings import Settings
from lakevet.core.settings.load import load_settings
from lakevet.core.suggest.llm.taxonomy import domain_choices


def site(taxonomy):
    Path("site").mkdir()
    Path("site/lakevet.yaml").write_text("model: {taxonomy: domains.yaml}")
    Path("site/domains.yaml").write_text(taxonomy)
    return load_settings(Path("site/lakevet.yaml"))


def test_the_default():
    assert "billing" in domain_choices(Settings())["finance"]


def test_a_sites_own_is_found_beside_its_settings():
    settings = site("yard: [bins]\nfleet: {subdomains: {vans: Small ones}}\nother:")
    assert domain_choices(settings) == {"yard": ["bins"], "fleet": ["vans"], "other": []}


@pytest.mark.parametrize("text", ["", "- yard", "yard: [[1]]", "yard: [' bins']", "'': []"])
def test_a_faulty_one_is_named(text):
    with pytest.raises(LakevetError, match=r"domains\.yaml"):
        domain_choices(site(text))
