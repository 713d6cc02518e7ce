"""Case endings, borrowed keys and ids that name no table, in the notation of test_key_styles."""

import pytest

from .test_key_habits import links
from .test_key_styles import built

SCHEMAS = {
    "a link table that happens to be unique on a name with an ending": """
        student 6: id, jmeno
        kurz 4: id, nazev
        student_kurz 6: idStudenta=n>student, idKurzu=n%3+1>kurz
        platba 20: id, idStudenta=n%4+1>student, castka~900
    """,
    "a side table whose key is a reference": """
        vozac 9: id, ime
        dozvola 9: id_vozaca=n>vozac, kategorija
        voznja 30: id, id_vozaca=n%5+1>vozac
    """,
    "short roots, a vowel that drops out, and endings on two words": """
        domy 30: id, adres
        uczen 40: id, imie
        forma_oplaty 9: id, nazwa
        pobyt 12: id, id_domu=n%2+1>domy, id_ucznia=n%3+1>uczen, id_formy_oplaty=n%2+1>forma_oplaty
    """,
    "a role in several tables, which one parent fits": """
        henkilo 20: id, nimi
        henkilo_salasana 20: id, tiiviste
        varasto 6: id, nimi
        keikka 5: id, kuski_id=n*3>henkilo
        tankkaus 4: id, kuski_id=n%2+2>henkilo
    """,
    "an unbroken run of numbers, whose list has no table": """
        tools 8: id, name
        loans 30: id, urgency_id=n%4+1
        repairs 30: id, urgency_id=n%5+1
    """,
    "a role that two parents fit equally": """
        barns 20: id, name
        fields 20: id, name
        chores 5: id, spot_id=n*3
    """,
    "names that end with their own table's, and a flag that is none of its keys": """
        klijenti 9: id_klijent, ime
        uplata 30: id_uplata, id_klijent_uplata=n%7+1>klijenti
        staff 3: id, is_officer=n*0+1, firstname
    """,
    "tables that open with their module, and accounts beside employees": """
        core_user 12: id, login
        core_password 12: userId=n>core_user, digest
        sync_folder_user 12: userId=n>core_user, state
        sync_folder 5: id, title, createdBy=n%2+1>core_user
        shop_employee 3: id, lastname
        shop_basket 30: id, userId=n%9+1>core_user, modifiedBy=n*0+1>core_user
    """,
    "first words that are their tables' subjects": """
        staff_details 9: staff_id, lastname
        staff_leave 20: leave_id, staff_id=n%5+1>staff_details
        course_info 6: course_id, title
        course_dates 20: date_id, course_id=n%4+1>course_info
    """,
    "accounts in a table that avoids the reserved word": """
        appuser 9: id, login
        loan 20: id, closedon_userid=n%2+1>appuser
        branch 4: id, title
    """,
    "a line's own number beside the thing that it ends with": """
        sale 10: SaleID, total~900
        item 12: ItemID, title
        sale_item 30: SaleID=n%10+1>sale, SaleItemID=n%3+1, ItemID=n%11+1>item
    """,
    "a tree whose parent has a foreign name": """
        lasku 20: laskuid, edeltavalasku=nullif(n%4,0)>lasku, summa~900
        asiakas 9: asiakasid, nimi
    """,
    "a few rows whose key comes late": """
        project 3: deleted=false, resource_id=chr(96+n::INT)||'-metadb'
        plan 12: id, project=chr(97+(n%3)::INT)||'-metadb'>project
        setting 4: id, title
    """,
    "a side table whose own key the main one holds": """
        daneproduktu 19: idDanychProduktu, opis
        produkty 43: idProduktu, idDanychProduktu=n%19+1>daneproduktu
    """,
    "a parent that the same name in another table rules out": """
        sheds 20: id, name
        hires 5: id, payer_id=n*3
        refunds 5: id, payer_id=n*11
    """,
}


@pytest.mark.parametrize("style", SCHEMAS)
def test_foreign_keys(style, bench_on):
    statements, expected = built(SCHEMAS[style])
    assert links(bench_on(*statements)) == expected
