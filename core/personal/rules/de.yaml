words:
  person: [kunde, kunden, mitarbeiter, benutzer, ansprechpartner]

rules:
  - name: de_person_name
    class: person_name
    label: people's names
    names: [vorname, nachname, familienname, geburtsname]
    match: {columns: [Vorname]}
    no_match: {columns: [Produktname]}

  - name: de_address
    class: address
    label: postal addresses
    names: [strasse, anschrift, adresse, hausnummer]
    not_names: [ip, mac, email, mail, web]
    not_tables: ["<premises>"]
    match: {columns: [Straße]}
    no_match: {columns: [adresse_id]}

  - name: de_postal_code
    class: postal_code
    label: postcodes
    names: [plz, postleitzahl]
    not_tables: ["<premises>"]
    types: [text, integer]
    match: {columns: [PLZ]}
    no_match: {columns: [platz]}

  - name: de_phone
    class: phone
    label: phone numbers
    names: [telefon, telefonnummer, rufnummer, handynummer]
    not_tables: ["<premises>"]
    match: {columns: [Telefonnummer]}
    no_match: {columns: [telefon_typ]}

  - name: de_birth_date
    class: birth_date
    label: dates of birth
    names: [geburtsdatum, geburtstag]
    types: [date, timestamp, text]
    match: {columns: [Geburtsdatum]}
    no_match: {columns: [Lieferdatum]}

  - name: de_national_id
    class: national_id
    label: government ID numbers
    names: [steuer id, ausweisnummer, sozialversicherungsnummer]
    types: [text, integer]
    match: {columns: [Steuer_ID]}
    no_match: {columns: [steuersatz]}

  - name: de_credential
    class: credential
    label: passwords
    names: [passwort, kennwort]
    match: {columns: [Kennwort]}
    no_match: {columns: [stichwort]}
