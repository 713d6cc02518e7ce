words:
  person: [klant, klanten, medewerker, gebruiker]

rules:
  - name: nl_person_name
    class: person_name
    label: people's names
    names: [voornaam, achternaam]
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
    names: [telefoon, telefoonnummer]
    not_tables: ["<premises>"]
    match: {columns: [telefoonnummer]}
    no_match: {columns: [telefoon_type]}

  - name: nl_birth_date
    class: birth_date
    label: dates of birth
    names: [geboortedatum]
    types: [date, timestamp, text]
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
