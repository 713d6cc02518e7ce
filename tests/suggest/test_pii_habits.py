"""Each class in each language and naming habit, and whose a column is."""

from pathlib import Path

import pytest

from lakevet.core.suggest.run import suggest
from support.build import rows
from support.personal import judged

STREETS = [f"Calle del Olmo {n}" for n in range(1, 7)]
PEOPLE = ["maria okafor", "john smith", "laura garcia", "peter jones", "anna rossi", "paul meyer"]
FIRMS = [f"{name} Ltd" for name in ("Quill", "Harbour", "Nordlicht", "Anvil", "Kettle", "Fen")]
NUMBERS = [f"2071{n}88{n}" for n in range(6)]


@pytest.mark.parametrize(
    "described",
    [
        "tblcustomerinfo: +custname +custdob +custmobile +custage +permanent_add custtype",
        "loans: +applicant_income +borrower_gender +holdertfn first_author mobile_user",
        "clientes: +ape_cli +telcliente +fechanac +edad +direccion_fiscal direccion_tipo +cuit",
        "pessoas: +nm_pessoa +nu_rg +datanasc +fone_res +vl_renda +ds_senha sg_uf",
        "etudiants: +nom_etu +date_naiss +motdepasse +no_secu +numtel note",
        "kundenstamm: +name +gebdatum +kontonr +passworthash +jahresgehalt +alter blz",
        "anagrafica_clienti: +cf +datanascita +posta_elettronica +reddito_annuo citta",
        "klanten: +klantnaam +paswoord +leeftijd +rijksregisternummer woonplaats",
        "uzytkownicy: +Imię +NIP +DataUrodzenia +Płeć +hash_hasła +adres_dostawy stanowisko",
        "wizyty: id_pacjenta +opis +rozpoznanie +nazwisko_lekarza gabinet",
        "zakaznici: +jmeno +rc +dat_narozeni +heslo +vek +cislo_uctu mesto",
        "musteriler: +MusteriAd +TCKimlikNo +DogumTarihi +KullanıcıAdı +Şifre AdresTipi",
        "ansatte: +navn +foedselsdato +lønn +kjoenn +epost stilling",
        "tb_mahasiswa: +nama_mhs +tgl_lahir +jk +nohp +nik jurusan",
        "nhanvien: +TenLot +NgSinh +Luong +SoCMND +MatKhau MaPhong",
        "sotrudniki: +fio_sotrudnika +data_rozhdeniya +inn +oklad +parol dolzhnost",
        "m_shain: +shimei_kana +denwa_bango +seibetsu +kyuyo busho_cd",
        "t_xuesheng: +xm +csrq +shoujihaoma +身份证号码 +手机号码 banji",
        "vehicles: +plate +vin make",
        "trucks: plate_no vin",
        "passports: +number country",
        "visits: patient_id +doctor_notes +reason +treatment_details room",
        "invoices: customer_id document_number +customer_tax_id",
        "tipo_cliente: nombre descripcion",
        "clientes: cidade +idade +hometel",
        "encounters: patient_id num_procedures +weight",
        "exams: subject_id weight",
        "orders: bestelnr hotelno warehouseno templatenumber classnumber +custtelno +homephoneno",
        "socio: +chr_socidni +vch_socinombre chr_socicodigo",
        "ogretmen: +ograd ogrno",
        "bestellungen: bestelnr artikelname site_number sociedad",
        "abonnes: +nomAb +telAb villeAb",
        "files: fname +owner_lname",
        "aliases: suspect_id +alias",
        "obs: encounter_id +value_text uuid",
        "cardiologists: +name",
        "products: name age gender pin nom tc inn",
    ],
)
def test_names(described):
    found, marked = judged(described)
    assert found == marked


def table(name, /, **columns):
    selected = ", ".join(f"unnest({values}) AS {column}" for column, values in columns.items())
    return f"CREATE TABLE {name} AS SELECT {selected}"


def test_whose_it_is(bench_on):
    plain = [f"{word} at the old quay" for word in ("Mill", "Kiln", "Dock", "Yard", "Loft", "Shed")]
    bench = bench_on(
        table("xy_vendor", vendoraddress=STREETS, vendortaxid=NUMBERS, vendorcontact=PEOPLE),
        table("tblleveranciers", adres=STREETS, contact_telefoon=NUMBERS),
        table("maltings", name=plain, address=STREETS),
        table("addresses", name=plain, address=STREETS),
        table("beekeepers", name=PEOPLE, address=STREETS),
        table("clients", name=FIRMS, address=STREETS),
        table("customers", name=[f"{name} Sporting Goods" for name in "ABCDEF"], zip=NUMBERS),
        table("parcels", depot_address=STREETS, drop_address=STREETS),
        table("socios", nro_documento=NUMBERS),
        table("reservas", nro_documento=NUMBERS),
        table("facturas", nro_documento=NUMBERS),
    )
    suggest(bench, "pii", "yard.core.*")
    found = {row.name.removeprefix("yard.core.") for row in rows(bench.review) if row.target.column}
    assert found == {
        *("xy_vendor.vendorcontact", "tblleveranciers.contact_telefoon", "addresses.address"),
        *("beekeepers.name", "beekeepers.address", "parcels.drop_address"),
        *("socios.nro_documento", "reservas.nro_documento"),
    }


def test_a_word_list_that_contains_itself_is_refused(catalog, cli):
    catalog("CREATE TABLE t (c INT)")
    Path("own.yaml").write_text("words: {staff: ['<person>']}")
    Path("lakevet.yaml").write_text("pii: {rules: [own.yaml]}")
    ran = cli("suggest", "pii", "yard.*.*")
    assert (ran.status, "contains itself" in ran.err) == (2, True)
