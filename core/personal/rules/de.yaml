words:
  person: [
    kunde, kunden, mitarbeiter, benutzer, nutzer, ansprechpartner, personen, patienten, studenten,
    schueler, schuler, lehrer, dozent, arzt, mitglied, mitglieder, fahrer, passagier, gast, inhaber,
    empfaenger, empfanger, mieter, bewerber, angestellte, autoren, spieler, kontakt,
  ]
  qualifier: [privat, geschaeftlich, dienstlich, mobil, nummer]
  about: [hat, ist, anzahl, anz]
  trait: [geburtsdatum, vorname]
  premises: [filiale, filialen, lager, standort, standorte, flughafen]
  thing: [
    datum,
    stadt, ort, wohnort, land, bundesland, firma, unternehmen, produkt, artikel, marke, kategorie,
    abteilung, eintritt, eintrittsdatum, einstellungsdatum,
  ]
  care: [patienten, behandlung, aufenthalt]
  dictionary: [katalog, medikament, medikamente]

rules:
  - name: de_person_name
    class: person_name
    label: people's names
    names: [vorname, vornamen, nachname, familienname, geburtsname, zuname, rufname, ansprechpartner]
    match: {columns: [Vorname]}
    no_match: {columns: [Produktname]}

  - name: de_address
    class: address
    label: postal addresses
    names: [strasse, anschrift, adresse, hausnummer, hausnr, postfach]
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
    names: [telefon, telefonnummer, rufnummer, handy, mobilnummer, telefax, festnetz]
    not_tables: ["<premises>"]
    match: {columns: [Telefonnummer]}
    no_match: {columns: [telefon_typ]}

  - name: de_birth_date
    class: birth_date
    label: dates of birth
    names: [geburtsdatum, geburtstag, geburtsjahr, geb datum, geb dat, geboren, geboren am]
    types: [date, timestamp, text, integer]
    match: {columns: [Geburtsdatum]}
    no_match: {columns: [Lieferdatum]}

  - name: de_national_id
    class: national_id
    label: government ID numbers
    names: [steuer id, ausweisnummer, sozialversicherungsnummer, sv nummer, passnummer, reisepass]
    types: [text, integer]
    match: {columns: [Steuer_ID]}
    no_match: {columns: [steuersatz]}

  - name: de_credential
    class: credential
    label: passwords
    names: [passwort, kennwort]
    match: {columns: [Kennwort]}
    no_match: {columns: [stichwort]}

  - name: de_health
    class: health_detail
    label: details of someone's health
    type: medical_information
    names: [diagnose, medikament, medikation, allergie, blutgruppe, krankheit, befund]
    match: {columns: [Hauptdiagnose]}
    no_match: {columns: [diagnose_id]}

  - name: de_username
    class: username
    label: user names
    names: [benutzername, nutzername]
    match: {columns: [Benutzername]}
    no_match: {columns: [benutzer_id]}
