# Names in Czech and Slovak, Indonesian and Malay, the Nordic languages, Polish, Turkish and
# Vietnamese; in Chinese, Japanese and Russian, also romanised; and the commonest in Arabic,
# the Baltic languages, Croatian, Greek, Hungarian, Korean and Romanian. Regular plurals need no entry.
words:
  tracked: [
    klient, klienci, osoba, uzytkownik, uzytkownicy, czlonek, studenci, uczen, uczniowie, kierowca,
    zakaznik, zakaznici, uzivatel, pouzivatel, clen, ridic, zak, zaci, kund, kunder, användare,
    bruger, bruker, medlem, medlemmar, medlemmer, elev, asiakas, asiakkaat, henkilo, kayttaja,
    opiskelija, oppilas, jasen, musteri, kisi, kisiler, kullanici, ogrenci, uye, uyeler, surucu,
    pelanggan, pengguna, nasabah, anggota, mahasiswa, mhs, siswa, penduduk, warga, konsumen,
    pembeli, khach hang, nguoi dung, thanh vien, sinh vien, hoc sinh, hoc vien, doc gia, kupac,
    korisnik, ucenik, ugyfel, felhasznalo, diak, tanulo, utilizator, polzovatel, pokupatel, uchenik,
    voditel, клиент, студент, пользователь, пользователи, покупатель, ученик, водитель, клієнт,
    xuesheng, kehu, yonghu, huiyuan, guke, kokyaku, kaiin, gakusei, seito, riyousha, riyosha, 学生,
    學生, 客户, 客戶, 用户, 会员, 顾客, 顧客, 会員, 利用者, 고객, 회원, 학생, 사용자, klienta, osoby, uzytkownika, studenta,
    ucznia, kierowcy, zakaznika, uzivatele, polzovatelya, pokupatelya, клиента, студента,
    пользователя, vevo, megrendelo, asmuo, asmenys, klientas, klientai, klienti, kliendid, isik,
  ]
  patient: [
    pacjent, pacjenci, pacient, pasient, potilas, potilaat, hasta, pasien, pesakit, benh nhan,
    beteg, pacijent, patsient, bolnoy, huanzhe, bingren, kanja, пациент, пацієнт, 患者, 病人, 환자,
    pacjenta, pacienta, patsienta, пациента,
  ]
  staff: [
    pracownik, pracownicy, kierownik, sprzedawca, zamestnanec, zamestnanci, pracovnik, vedouci,
    anställd, anställda, ansatt, ansatte, ansat, medarbetare, medarbejder, medarbeider, säljare,
    tyontekija, personel, calisan, yonetici, yetkili, sorumlu, karyawan, pegawai, petugas, kasir,
    pekerja, staf, nhan vien, quan ly, angajat, zaposlenik, zaposleni, radnik, dolgozo, alkalmazott,
    sotrudnik, rabotnik, menedzher, prodavets, сотрудник, работник, менеджер, продавец, працівник,
    yuangong, zhigong, zhiyuan, shain, jugyoin, juugyouin, tantosha, tantousha, 员工, 員工, 职工, 社員, 従業員,
    担当者, 사원, 직원, pracownika, zamestnance, sotrudnika, rabotnika, сотрудника, работника,
    darbuotojas, darbuotojai, darbinieks, darbinieki, tootaja,
  ]
  contact: [
    osoba kontaktowa, kontaktni osoba, kontaktperson, yhteyshenkilo, yetkili kisi, ilgili kisi,
    kontak, narahubung, nguoi lien he, nguoi dai dien, kontaktnoe litso, контактное лицо, lianxiren,
    联系人, 负责人,
  ]
  person: [
    nauczyciel, wykladowca, czytelnik, czytelnicy, lekarz, pielegniarka, gosc, goscie, pasazer,
    wlasciciel, zawodnik, zawodnicy, kandydat, opiekun, rodzic, odbiorca, ucitel, lekar, ctenar,
    hrac, majitel, lärare, lærer, laerer, läkare, lege, spelare, gäst, gjest, förare, ägare,
    opettaja, laakari, pelaaja, ogretmen, doktor, hemsire, yolcu, misafir, veli, aday, sofor,
    oyuncu, guru, dosen, dokter, perawat, tamu, penumpang, pemilik, peserta, pelamar, penerima,
    sopir, ayah, ibu, wali, pelajar, giang vien, giao vien, tac gia, than nhan, bac si, hanh khach,
    tai xe, cau thu, nguoi nhan, prepodavatel, uchitel, vrach, chitatel, passazhir, vladelets,
    преподаватель, учитель, врач, читатель, пассажир, владелец, jiaoshi, laoshi, yisheng, duzhe,
    kyoshi, kyoushi, 教师, 医生, 读者, 教員, 医師, lekarza, odbiorcy, wlasciciela, nauczyciela, czytelnika,
    autora, lekare, vracha, врача, orang tua, ortu,
  ]
  impersonal: [
    dostawca, producent, wydawnictwo, hurtownia, przewoznik, dzial, wydzial, dodavatel, vyrobce,
    spolecnost, oddeleni, leverantör, leverandør, företag, virksomhed, bedrift, selskap, förlag,
    avdelning, avdeling, afdeling, toimittaja, yritys, tedarikci, sirket, yayinevi, bolum,
    departman, uretici, pemasok, suplier, perusahaan, penerbit, jurusan, fakultas, nha cung cap,
    ncc, cong ty, nha xuat ban, nha san xuat, phong ban, furnizor, dobavljac, szallito,
    postavshchik, postavshik, postavschik, kompaniya, organizatsiya, otdel, izdatelstvo, поставщик,
    компания, организация, отдел, издательство, производитель, gongyingshang, gongsi, bumen, kaisha,
    shiiresaki, torihikisaki, busho, 供应商, 公司, 部门, 会社, 仕入先, 取引先, 部署, 회사, 부서, dostawcy, firmy,
    dodavatele, postavshchika, поставщика, организации,
  ]
  establishment: [
    sklep, oddzial, magazyn, placowka, szkola, szpital, przychodnia, apteka, restauracja, kino,
    pobocka, prodejna, obchod, sklad, skola, nemocnice, butik, butikk, kontor, skole, sjukhus,
    sykehus, myymala, toimipiste, varasto, koulu, magaza, sube, depo, okul, hastane, eczane, otel,
    restoran, toko, cabang, gudang, kantor, sekolah, rumah sakit, apotek, cua hang, chi nhanh,
    benh vien, khach san, nha hang, magazin, shkola, bolnitsa, магазин, филиал, склад, школа,
    больница, mendian, shangdian, cangku, xuexiao, yiyuan, tenpo, shiten, souko, 门店, 商店, 仓库, 学校,
    医院, 店舗, 支店, 倉庫, 病院,
  ]
  trade: [faktura, zamowienie, objednavka, siparis, faktur, transaksi, hoa don, don hang, zakaz]
  qualifier: [
    numer, cislo, numero, numara, numarasi, nomor, nomer, domowy, komorkowy, sluzbowy, prywatny,
    kontaktowy, zamieszkania, zameldowania, korespondencyjny, bydliste, hem, hjem, arbete, rumah,
    lengkap, domisili, lien he, lien lac, thuong tru, tam tru, prozhivaniya, registratsii,
    проживания, регистрации, bango, bangou, haoma, kanji, brutto, netto,
  ]
  joined_qualifier: [numer, cislo, numarasi, bango, bangou, haoma, kana, 号, 号码, 番号, 번호, nro]
  marker: [numer, cislo, nomor, nomer, so]
  about: [
    czy, typ, rodzaj, liczba, ilosc, pocet, antal, jenis, jumlah, jml, loai, tip, tipi, turu,
    durumu, basligi, kodu,
  ]
  own_name: [
    nazwa, nazev, nazov, namn, navn, nimi, ad, adi, isim, unvan, nama, ten, nume, denumire, nev,
    naziv, nazvanie, naimenovanie, название, наименование, mingcheng, meisho, 名称,
  ]
  date: [
    dato, dag, rok, den, tarih, tarihi, yili, gunu, tanggal, tgl, tarikh, tahun, thn, ngay, nam, god,
    дата, год, день, aika, paiva, vuosi, pvm, ido, riqi, nianyue,
  ]
  birth: [
    urodzenia, urodzin, urodz, narozeni, narodenia, födelse, fødsel, syntyma, dogum, lahir, lhr,
    kelahiran, sinh, rozhdeniya, rozhdenia, rojdeniya, rozhd, рождения, народження, szuletesi, szul,
    nasterii, nastere, rodjenja, rodenja, chusheng, rojd,
  ]
  trait: [
    nazwisko, pesel, prijmeni, rodne cislo, efternamn, etternavn, efternavn, personnummer, sukunimi,
    soyad, soyadi, familiya, otchestvo, fio, фамилия, фио, ho ten, xingming, 姓名, 氏名, seinengappi,
    生年月日, pavarde, uzvards, perenimi, prezime, priimek, vezeteknev,
  ]
  note: [
    opis, uwagi, notatka, zalecenia, objawy, wywiad, popis, poznamka, zprava, nalez, anteckning,
    notat, beskrivning, beskrivelse, kuvaus, aciklama, notlar, sikayet, keterangan, catatan, keluhan,
    ghi chu, mo ta, opisanie, primechanie, zhaloby, описание, примечание, жалобы, beizhu, biko, bikou,
    备注, 備考,
  ]
  care_given: [
    leczenie, zabieg, lek, dawka, lecba, vykon, behandling, hoito, tedavi, ameliyat, doz, tindakan,
    resep, dosis, dieu tri, thuoc, lechenie, лечение,
  ]
  care: [wizyta, recepta, navsteva, vysetreni, muayene, randevu, recete, rekam medis, kunjungan]
  dictionary: [slownik, ciselnik, spravochnik, lek, leki, ilac, obat, thuoc]
  tax_number: [vergi no, vergi numarasi, vkn, npwp, ma so thue, adoszam]
  thing: [
    miasto, kraj, kod, mesto, stat, sehir, ulke, ilce, kota, provinsi, kode, gorod, strana, tanggal,
    tgl, tarihi,
  ]
  kind: [
    typ, typy, rodzaj, kategoria, kategorie, druh, jenis, tipe, kategori, golongan, loai, nhom, tip,
    тип, категория,
  ]
  table_noise: [bilgi, bilgileri, tablosu, biao, xinxi, 表, 信息, 信息表, マスタ]

rules:
  - name: world_person_name
    class: person_name
    label: people's names
    head_first: true
    names: [
      imie, imiona, nazwisko, nazwisko panienskie, nazwisko rodowe, imie ojca, imie matki, prijmeni,
      krestni jmeno, cele jmeno, priezvisko, förnamn, efternamn, mellannamn, fornavn, efternavn,
      etternavn, mellomnavn, mellemnavn, fullt navn, etunimi, etunimet, sukunimi, keresztnev,
      vezeteknev, teljes nev, prenume, soyad, soyadi, soyisim, ad soyad, adi soyadi, baba adi,
      anne adi, nama lengkap, nama depan, nama belakang, nama tengah, nama panggilan, nama penuh,
      familiya, familia imya, familija, imya, otchestvo, fio, фамилия, отчество, фио, прізвище,
      prezime, ho ten, ho va ten, ho dem, ho lot, ten dem, xingming, shimei, myoji, myouji,
      furigana, επώνυμο, ονοματεπώνυμο, eponymo, 姓名, 氏名, 苗字, 성명, اسم العائلة, الاسم الأول,
      الاسم الكامل, ten lot, pavarde, uzvards, eesnimi, perenimi, perekonnanimi, priimek,
    ]
    in_tables:
      tables: ["<person>"]
      names: [
        nama, namn, navn, nimi, nev, nume, adi, isim, ismi, ad, jmeno, ime, ho, ten, meno, имя,
        imia, familia, fam, otch, namae, sei, mei, xm, mingzi, nicheng, onoma, όνομα, 姓, 名, 名前, 名字,
        昵称, 이름, الاسم, vardas, vards,
      ]
    match: {columns: [Nazwisko, musteriAdi, nama_pelanggan, zakaznici.jmeno]}
    no_match: {columns: [produk.nama, soubory.jmeno]}

  - name: world_address
    class: address
    label: postal addresses
    head_first: true
    names: [
      adresa, adresi, adresu, ulica, nr domu, numer domu, nr mieszkania, numer mieszkania,
      nr lokalu, ulice, cislo popisne, cislo domu, bydliste, alamat, osoite, gatuadress, gatunamn,
      vejnavn, gatenavn, sokak, cadde, lakcim, utca, hazszam, strada, ulitsa, ulitca, адрес, адреса,
      улица, dia chi, dchi, so nha, dizhi, zhuzhi, jusho, juusho, jyusho, banchi, διεύθυνση, 地址, 住址,
      住所, 주소, العنوان, adres, jtzz, adresas, adrese, aadress,
    ]
    in_tables: {tables: ["<person>", "<address>"], names: [gata, gade, vej, katu, jalan, duong, cim, kvartira]}
    not_names: ["<network_address>"]
    not_tables: ["<premises>"]
    match: {columns: [ulica, DiaChi]}
    no_match: {columns: [alamat_id, eposta_adresi]}

  - name: world_postal_code
    class: postal_code
    label: postcodes
    names: [
      kod pocztowy, kod poczt, smerovaci cislo, postnummer, postnr, postkod, postinumero, posta kodu,
      kode pos, kodepos, poskod, ma buu dien, ma buu chinh, iranyitoszam, irsz, cod postal,
      postanski broj, pochtovyy indeks, pochtoviy indeks, почтовый индекс, youbian, youzheng bianma,
      yubin, yuubin, 邮编, 邮政编码, 郵便番号, 우편번호,
    ]
    in_tables: {tables: ["<person>", "<address>"], names: [psc, cap, indeks pocztowy, индекс]}
    types: [text, integer]
    not_tables: ["<premises>"]
    match: {columns: [kod_pocztowy, yubin_bango]}
    no_match: {columns: [kod]}

  - name: world_email
    class: email
    label: e-mail addresses
    names: [
      e post, e posta, e postadress, e postadresse, e posta adresi, email adresi, mejl, sähköposti,
      sähköpostiosoite, surel, emel, thu dien tu, pochta, почта, youxiang, 邮箱, 电子邮件, メール,
      メールアドレス, 이메일,
    ]
    match: {columns: [e_posta, Epostadress]}
    no_match: {columns: [posta_kodu]}

  - name: world_phone
    class: phone
    label: phone numbers
    head_first: true
    names: [
      telefonu, telefona, telefonni cislo, tel kom, telefonnr, mobilnr, mobiltelefon, cep no,
      cep tel, gsm no, telepon, telpon, telp, tlp, no hp, nomor hp, no wa, handphone, ponsel,
      puhelin, puh, matkapuhelin, telefonszam, телефон, телефона, dien thoai, dthoai, sdt, so dt,
      di dong, mobitel, tlf, dianhua, shouji, shoujihao, lxdh, denwa, keitai, τηλέφωνο, 电话, 手机, 電話,
      携帯, 전화번호, 휴대폰, 연락처, الهاتف, telefon,
    ]
    in_tables: {tables: ["<person>"], names: [cep telefon, hp, sjh, komorka]}
    types: [text, integer]
    not_tables: ["<premises>"]
    match: {columns: [nr_telefonu, denwabango]}
    no_match: {columns: [telepon_id, cars.hp]}

  - name: world_birth_date
    class: birth_date
    label: dates of birth
    names: [
      data ur, rok ur, datum nar, dat nar, födelseår, fødselsår, fødselsdato, fødselsdag, shengri,
      csrq, seinengappi, tanjobi, tanjoubi, ημερομηνία γέννησης, 出生日期, 出生年月, 生日, 生年月日,
      誕生日, 생년월일, تاريخ الميلاد,
    ]
    in_tables:
      tables: ["<person>"]
      names: [född, født, narozen, urodzony, d tarih, d tarihi, ng sinh]
    not_tables: ["<animal>"]
    types: [date, timestamp, text, integer]
    match: {columns: [data_ur, seinengappi]}
    no_match: {columns: [data_zamowienia]}

  - name: world_national_id
    class: national_id
    label: government ID numbers
    names: [
      pesel, dowod osobisty, dowodu osobistego, nr dowodu, numer dowodu, seria dowodu, paszport,
      paszportu, prawo jazdy, prawa jazdy, rodne cislo, rod cislo, rod cis, cislo op, cislo pasu,
      obcansky prukaz, ridicsky prukaz, personnummer, samordningsnummer, körkort, førerkort,
      kørekort, cpr nummer, cpr nr, fødselsnummer, fødselsnr, henkilötunnus, hetu, sotu, kennitala,
      isikukood, asmens kodas, personas kods, tc kimlik, tc no, tckn, kimlik no, kimlik numarasi,
      pasaport, ehliyet no, sgk no, nik, ktp, no kk, paspor, bpjs, nric, mykad, cmnd, cccd,
      can cuoc, can cuoc cong dan, chung minh thu, ho chieu, gplx, bhxh, pasport, pasporta, snils,
      паспорт, паспорта, паспортные данные, снилс, водительское удостоверение, рнокпп, егн, egn,
      jmbg, emso, oib, cnp, idnp, amka, taj szam, adoazonosito, szemelyi szam, szig szam,
      teudat zehut, cnic, emirates id, iqama, hkid, ppsn, shenfenzheng, shenfenzhenghao, sfzh, sfz,
      huzhao, my number, kojin bango, menkyo, 身份证, 身分證, 证件号, 护照, 驾驶证, マイナンバー, 個人番号, 免許証, 旅券, 주민등록번호,
      주민번호, 여권번호, رقم الهوية,
    ]
    in_tables:
      tables: ["<person>"]
      names: [
        tc, rc, cpr, pnr, fnr, nip, dic, inn, инн, іпн, iin, afm, ic number, ic no, no ic, no sim,
        rrn, zjhm, personnr, ird,
      ]
    types: [text, integer]
    match: {columns: [PESEL, nrpesel, ogrenciler.tc, klienty.inn]}
    no_match: {columns: [nummer, bookings.pnr]}

  - name: world_credential
    class: credential
    label: passwords
    names: [
      haslo, hasla, heslo, hesla, lösenord, passord, adgangskode, kodeord, salasana, jelszo, sifre,
      sifresi, parola, sandi, kata laluan, mat khau, lozinka, parol, parolya, пароль, пароля, mima,
      pasuwado, ansho bango, 密码, 密碼, パスワード, 暗証番号, 비밀번호, كلمة المرور,
    ]
    types: [text, binary]
    match: {columns: [salasana, hash_hasła]}
    no_match: {columns: [sana]}

  - name: world_username
    class: username
    label: user names
    names: [
      nazwa uzytkownika, uzivatelske jmeno, prihlasovaci jmeno, användarnamn, brukernavn,
      brugernavn, käyttäjätunnus, kullanici adi, ten dang nhap, ten tai khoan, felhasznalonev,
      korisnicko ime, логин, yonghuming, denglu ming, 用户名, 登录名, ユーザー名, uziv jmeno,
    ]
    match: {columns: [kullanici_adi]}
    no_match: {columns: [urun_adi]}

  - name: world_pay
    class: pay
    label: people's pay
    in_tables:
      tables: ["<person>", "<payroll>"]
      names: [
        pensja, wynagrodzenie, placa, placa pod, zarobki, dochod, premia, stawka godzinowa, plat, mzda,
        prijem, lön, månadslön, lønn, årslønn, inkomst, inntekt, indkomst, palkka, tulot, maas, maasi,
        ucret, gelir, gaji, gaji pokok, gapok, upah, penghasilan, pendapatan, tunjangan, luong,
        luong co ban, muc luong, thu nhap, zarplata, oklad, dokhod, dohod, зарплата, оклад, доход,
        fizetes, salariu, gongzi, xinzi, xinshui, shouru, kyuyo, kyuuyo, kyuryo, kyuuryou, nenshu,
        工资, 薪资, 收入, 給与, 給料, 年収, 급여,
      ]
    types: [integer, number, text]
    match: {columns: [pracownicy.pensja, gaji_karyawan]}
    no_match: {columns: [stanowiska.pensja]}

  - name: world_demographic
    class: demographic
    label: people's age, gender, family status, origin or beliefs
    in_tables:
      tables: ["<person>"]
      names: [
        wiek, vek, ålder, ika, yas, yasi, umur, usia, tuoi, vozrast, возраст, eletkor, varsta,
        nianling, nenrei, 年龄, 年齢, 나이, plec, pohlavi, pohlavie, kön, køn, kjønn, sukupuoli, cinsiyet,
        cinsiyeti, jenis kelamin, kelamin, jk, jenkel, jantina, gioi tinh, phai, spol, nem, pol,
        пол, стать, φύλο, xingbie, xb, seibetsu, 性别, 性別, 성별, الجنس, stan cywilny, rodinny stav,
        civilstånd, sivilstand, siviilisaaty, medeni hal, medeni durum, status perkawinan,
        status pernikahan, status kawin, status nikah, hon nhan, tinh trang hon nhan,
        semeynoe polozhenie, семейное положение, hunyin, 婚姻状况, wyznanie, religia, nabozenstvi,
        agama, ton giao, dan toc, narodowosc, narodnost, natsionalnost, национальность, minzu, 民族,
        宗教, jns kelamin,
      ]
    not_tables: ["<animal>", "<body>", "<premises>"]
    types: [text, integer, boolean, number]
    match: {columns: [osoby.płeć, umur_pasien]}
    no_match: {columns: [wina.wiek]}

  - name: world_health
    class: health_detail
    label: details of someone's health
    type: medical_information
    names: [
      diagnoza, rozpoznanie, choroba, alergie, grupa krwi, krevni skupina, onemocneni, diagnos,
      diagnoosi, allergi, blodgrupp, blodtype, läkemedel, legemiddel, teshis, hastalik, alerji,
      kan grubu, ilac adi, diagnosa, penyakit, alergi, golongan darah, gol darah, nama obat,
      chan doan, chuan doan, trieu chung, nhom mau, diagnoz, gruppa krovi, диагноз, группа крови,
      анамнез, zhenduan, xuexing, bingshi, shindan, byomei, byoumei, ketsuekigata, 诊断, 血型, 病史,
      过敏史, 診断, 病名, 血液型,
    ]
    in_tables: {tables: ["<patient>", patient record], names: [tani, nemoc]}
    match: {columns: [grupa_krwi, chan_doan]}
    no_match: {columns: [id_penyakit]}

  - name: world_bank_account
    class: bank_account
    label: bank account numbers
    names: [
      numer konta bankowego, konto bankowe, rachunek bankowy, bankovni ucet, bankkonto, banka hesap no,
      no rekening, nomor rekening, norek, tai khoan ngan hang, yinhang zhanghao, yinhangka,
      koza bango, kouza bangou, 银行账号, 银行卡号, 口座番号, 계좌번호, bankszamla, bankszamlaszam,
      banko saskaita, bankas konts, pangakonto, tekuci racun, cont bancar,
    ]
    in_tables:
      tables: ["<person>"]
      names: [
        nr konta, numer konta, nr rachunku, numer rachunku, cislo uctu, tilinumero, hesap no,
        so tai khoan, nomer scheta, номер счета, kontonummer, konto nr, numero de cuenta,
        num cuenta, nro cuenta, numero da conta, numero de compte, rib, no rek, szamlaszam,
      ]
    types: [text, integer]
    match: {columns: [no_rekening]}
    no_match: {columns: [ksiega.nr_konta]}

  - name: world_card
    class: credit_card
    label: card numbers
    type: pci
    names: [karta kredytowa, karty kredytowej, kreditni karta, kreditkort, kredi karti, kartu kredit,
            the tin dung, xinyongka, 信用卡]
    types: [text, integer]
    match: {columns: [kredi_karti_no]}
    no_match: {columns: [karta]}

  - name: world_vehicle_id
    class: vehicle_id
    label: vehicles' plates or serial numbers
    names: [
      tablica rejestracyjna, spz, registracni znacka, rekisteritunnus, nummerplade, plaka, plat nomor,
      no plat, nomor polisi, no polisi, nopol, bien so, bien so xe, gosnomer, госномер, rendszam,
      chepai, chepaihao, 车牌, 차량번호,
    ]
    in_tables:
      tables: ["<vehicle>", samochod, pojazd, vozidlo, fordon, bil, bilar, biler]
      names: [nr rejestracyjny, numer rejestracyjny, nr rej, rejestracja, registreringsnummer, reg nr]
    not_tables: ["<fleet>"]
    match: {columns: [plaka_no, samochody.nr_rej]}
    no_match: {columns: [firmy.nr_rej]}
