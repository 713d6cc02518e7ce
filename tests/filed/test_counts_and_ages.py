"""What the steps around an export say."""

from support import build


def test_an_export_counts_its_pins(review, cli):
    build.add(review, build.comment("label", "Painted on the lid."))
    cli("pin", "all")
    assert "0 approvals, 1 pin and 0 rejections" in cli("export", "yaml", "--unchecked").out


def test_the_log_takes_an_age_as_a_query_does(review, cli):
    build.add(review, build.comment("label", "Painted on the lid."))
    cli("accept", "all")
    accepts = ("log", "--action", "accept", "--json")
    assert (len(cli(*accepts, "--since", "7d").json), cli(*accepts, "--until", "1h").json) == (
        1,
        [],
    )
