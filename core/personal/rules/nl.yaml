words:
  person: [
    klant, klanten, medewerker, gebruiker, werknemer, persoon, personen, contactpersoon, leerling,
    leerlingen, docent, lid, leden, speler, huurder,
  ]
  qualifier: [prive, werk, thuis]
  about: [heeft, aantal]
  trait: [geboortedatum, voornaam]
  premises: [winkel, vestiging, magazijn]
  thing: [stad, plaats, woonplaats, land, gemeente, bedrijf, merk, afdeling, indienst]

rules:
  - name: nl_person_name
    class: person_name
    label: people's names
    names: [voornaam, achternaam, roepnaam, familienaam, voorletter, "<person> naam", "naam <person>"]
    in_tables: {tables: ["<person>"], names: [naam]}
    match: {columns: [achternaam]}
    no_match: {columns: [productnaam]}

  - name: nl_address
    class: address
    label: postal addresses
    names: [adres, straat, straatnaam, huisnummer]
    not_names: [ip, mac, email, mail, web]
    not_tables: ["<premises>"]
    match: {columns: [straatnaam]}
    no_match: {columns: [ip_adres]}

  - name: nl_phone
    class: phone
    label: phone numbers
    names: [telefoon, telefoonnummer, mobiel, gsm nummer]
    not_tables: ["<premises>"]
    match: {columns: [telefoonnummer]}
    no_match: {columns: [telefoon_type]}

  - name: nl_birth_date
    class: birth_date
    label: dates of birth
    names: [geboortedatum, geboortejaar, geb datum]
    types: [date, timestamp, text, integer]
    match: {columns: [geboortedatum]}
    no_match: {columns: [besteldatum]}

  - name: nl_bsn
    class: national_id
    label: Dutch citizen service numbers
    names: [bsn, burgerservicenummer]
    types: [text, integer]
    values: '^[0-9]{8,9}$'
    checksum: {weights: [9, 8, 7, 6, 5, 4, 3, 2, -1], modulus: 11}
    match: {columns: [bsn], values: ["111222333"]}
    no_match: {columns: [bsn_status], values: ["111222334"]}

  - name: nl_username
    class: username
    label: user names
    names: [gebruikersnaam]
    match: {columns: [gebruikersnaam]}
    no_match: {columns: [gebruiker_id]}

  - name: nl_credential
    class: credential
    label: passwords
    names: [wachtwoord]
    match: {columns: [wachtwoord]}
    no_match: {columns: [trefwoord]}
