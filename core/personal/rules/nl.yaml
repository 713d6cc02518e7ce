words:
  person: [
    docent, speler, huurder, leraar, leerkracht, arts, huisarts, deelnemer, eigenaar, bewoner,
    inwoner, bezoeker, bestuurder, vrijwilliger, sollicitant, ouder, lener, koper, reiziger,
    verzekerde, aanvrager, monteur,
  ]
  qualifier: [prive, werk, thuis]
  about: [heeft, aantal]
  trait: [geboortedatum, voornaam]
  premises: [locatie, kantoor, kantoren, gebouw]
  thing: [stad, plaats, woonplaats, land, gemeente, bedrijf, merk, afdeling, indienst]
  tracked: [
    klant, klanten, gebruiker, persoon, personen, leerling, leerlingen, lid, leden, cursist,
    abonnee,
  ]
  patient: [patiënt]
  staff: [medewerker, werknemer, personeel, personeelslid, verkoper, vertegenwoordiger, beheerder]
  contact: [contactpersoon]
  establishment: [
    winkel, vestiging, magazijn, filiaal, filialen, ziekenhuis, apotheek, bibliotheek, luchthaven,
    fabriek,
  ]
  impersonal: [
    leverancier, bedrijf, bedrijven, uitgever, uitgeverij, afdeling, fabrikant, vereniging,
    organisatie, instelling, vervoerder,
  ]
  trade: [factuur, facturen, bestelling, betaling]
  own_name: [naam]
  date: [jaar]
  birth: [geboorte]
  salary: [salaris, uurloon, maandloon, brutoloon, nettoloon]
  earning: [loon, inkomen, maandsal]
  address: [adres]
  vehicle: [voertuig]
  note: [omschrijving, beschrijving, opmerking, opmerkingen, notitie, klacht, klachten, verslag]
  care_given: [behandeling, ingreep, dosering, recept]
  dictionary: [medicijn, geneesmiddel]
  bank_account: [bankrekening, bankrekeningnummer, rekeningnummer]
  kind: [soort]
  table_noise: [gegeven]

rules:
  - name: nl_person_name
    class: person_name
    label: people's names
    names: [
      voornaam, achternaam, roepnaam, familienaam, voorletter, tussenvoegsel, meisjesnaam,
      geboortenaam, volledige naam,
    ]
    in_tables: {tables: ["<person>"], names: [naam, vnaam, anaam, voorl, initialen]}
    match: {columns: [achternaam]}
    no_match: {columns: [productnaam]}

  - name: nl_address
    class: address
    label: postal addresses
    names: [adres, straat, straatnaam, huisnummer, huis nr, postbus, adresregel]
    not_names: ["<network_address>"]
    not_tables: ["<premises>"]
    match: {columns: [straatnaam]}
    no_match: {columns: [ip_adres]}

  - name: nl_phone
    class: phone
    label: phone numbers
    names: [telefoon, telefoonnummer, mobiel, gsm nummer]
    not_tables: ["<premises>"]
    types: [text, integer]
    match: {columns: [telefoonnummer]}
    no_match: {columns: [telefoon_type]}

  - name: nl_birth_date
    class: birth_date
    label: dates of birth
    names: [geboortedatum]
    types: [date, timestamp, text, integer]
    not_tables: ["<animal>"]
    match: {columns: [geboortedatum]}
    no_match: {columns: [besteldatum]}

  - name: nl_bsn
    class: national_id
    label: Dutch citizen service numbers
    names: [
      bsn, burgerservicenummer, sofinummer, sofi nr, rijksregisternummer, rijksregister nr, insz,
      paspoort, rijbewijs nummer, rijbewijs nr, identiteitskaart, identiteitsbewijs,
    ]
    types: [text, integer]
    values: '^[0-9]{8,9}$'
    checksum: {weights: [9, 8, 7, 6, 5, 4, 3, 2, -1], modulus: 11}
    match: {columns: [bsn], values: ["111222333"]}
    no_match: {columns: [bsn_status], values: ["111222334"]}

  - name: nl_username
    class: username
    label: user names
    names: [gebruikersnaam, inlognaam, loginnaam]
    match: {columns: [gebruikersnaam]}
    no_match: {columns: [gebruiker_id]}

  - name: nl_credential
    class: credential
    label: passwords
    names: [wachtwoord, paswoord]
    match: {columns: [wachtwoord]}
    no_match: {columns: [trefwoord]}

  - name: nl_health
    class: health_detail
    label: details of someone's health
    type: medical_information
    names: [diagnose, medicijn, medicatie, geneesmiddel, ziekte, aandoening, bloedgroep]
    match: {columns: [bloedgroep]}
    no_match: {columns: [medicijn_id]}
