words:
  person: [
    lehrer, dozent, arzt, passagier, inhaber, mieter, bewerber, autoren, spieler, ärzte, pfleger,
    leser, teilnehmer, käufer, besitzer, eigentümer, vermieter, bewohner, einwohner, besucher,
    versicherungsnehmer, kontoinhaber, antragsteller, betreuer, vater, mutter, ehepartner, azubi,
    lehrkraft, schiedsrichter, sportler, techniker, spender, empfänger, fahrzeughalter,
  ]
  qualifier: [privat, geschaeftlich, dienstlich, mobil, nummer, gesch, dienst]
  about: [hat, ist, anzahl, anz]
  trait: [geburtsdatum, vorname]
  premises: [standort, standorte, ort, orte, stadt, gebäude]
  thing: [
    datum,
    stadt, ort, wohnort, land, bundesland, firma, unternehmen, produkt, artikel, marke, kategorie,
    abteilung, eintritt, eintrittsdatum, einstellungsdatum,
  ]
  care: [behandlung, aufenthalt]
  dictionary: [katalog, medikament, medikamente]
  tracked: [
    kunde, kunden, benutzer, nutzer, personen, mitglied, mitglieder, studenten, studierende,
    schüler, fahrer, gast, gäste, versicherte,
  ]
  patient: [patienten, patientin]
  staff: [
    mitarbeiter, angestellte, angestellter, arbeitnehmer, beschäftigte, verkäufer, vertreter,
    sachbearbeiter, geschäftsführer,
  ]
  contact: [ansprechpartner, kontakt, kontaktperson]
  establishment: [
    filiale, filialen, lager, flughafen, niederlassung, geschäftsstelle, werkstatt, schule,
    hochschule, krankenhaus, klinik, apotheke, praxis, bibliothek, bahnhof,
  ]
  impersonal: [
    lieferant, hersteller, firma, firmen, unternehmen, verlag, abteilung, verein, mannschaft,
    spedition, händler, krankenkasse, gesellschaft, institut, behörde,
  ]
  trade: [rechnung, bestellung, auftrag, zahlung, buchung, beleg]
  own_name: [bezeichnung, firmenname]
  date: [tag, jahr]
  birth: [geburt, geb]
  salary: [gehalt, monatslohn, stundenlohn, bruttolohn, nettolohn]
  earning: [lohn, einkommen, verdienst, vergütung, entgelt]
  per: [brutto, netto, monat, jahre]
  payroll: [gehaltsabrechnung, lohnabrechnung]
  address: [adresse, anschrift]
  vehicle: [fahrzeug, kfz, pkw]
  tax_number: [steuernummer, steuer nr]
  note: [
    beschreibung, bemerkung, notiz, notizen, anmerkung, kommentar, befund, anamnese, beschwerden,
    bericht,
  ]
  care_given: [behandlung, therapie, eingriff, dosierung, rezept]
  bank_account: [bankverbindung, bankkonto]
  card: [kreditkarte, kreditkartennummer, kreditkarten]
  table_noise: [stamm, stammdaten, daten, liste]

rules:
  - name: de_person_name
    class: person_name
    label: people's names
    names: [
      vorname, vornamen, nachname, familienname, geburtsname, zuname, rufname, ansprechpartner,
      mädchenname, vollständiger name, voller name,
    ]
    in_tables: {tables: ["<person>"], names: [vname, nname, vorn, nachn]}
    match: {columns: [Vorname]}
    no_match: {columns: [Produktname]}

  - name: de_address
    class: address
    label: postal addresses
    names: [strasse, anschrift, adresse, hausnummer, hausnr, postfach, wohnsitz, adresszusatz]
    not_names: ["<network_address>"]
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
    names: [
      telefon, telefonnummer, rufnummer, handy, mobilnummer, telefax, festnetz, mobilfunk, mobil nr,
      durchwahl,
    ]
    not_tables: ["<premises>"]
    types: [text, integer]
    match: {columns: [Telefonnummer]}
    no_match: {columns: [telefon_typ]}

  - name: de_birth_date
    class: birth_date
    label: dates of birth
    names: [geburtsdatum, geboren, geboren am, geb am]
    types: [date, timestamp, text, integer]
    not_tables: ["<animal>"]
    match: {columns: [Geburtsdatum]}
    no_match: {columns: [Lieferdatum]}

  - name: de_national_id
    class: national_id
    label: government ID numbers
    names: [
      steuer id, ausweisnummer, sozialversicherungsnummer, sv nummer, passnummer, reisepass,
      steueridentifikationsnummer, steuer id nr, personalausweis, ausweis nr, pass nr, sv nr,
      sozialversicherungs nr, soz vers nr, rentenversicherungsnummer, rv nummer,
      führerschein nummer, führerschein nr, ahv nummer, ahv nr,
    ]
    types: [text, integer]
    in_tables: {tables: ["<person>"], names: [ausweis, führerschein, ahv, svn]}
    match: {columns: [Steuer_ID]}
    no_match: {columns: [steuersatz]}

  - name: de_credential
    class: credential
    label: passwords
    names: [passwort, kennwort, geheimzahl, zugangscode]
    match: {columns: [Kennwort]}
    no_match: {columns: [stichwort]}

  - name: de_health
    class: health_detail
    label: details of someone's health
    type: medical_information
    names: [
      diagnose, medikament, medikation, allergie, blutgruppe, krankheit, befund, erkrankung,
      vorerkrankungen, allergien, behinderung, symptome,
    ]
    match: {columns: [Hauptdiagnose]}
    no_match: {columns: [diagnose_id]}

  - name: de_username
    class: username
    label: user names
    names: [benutzername, nutzername, anmeldename, benutzerkennung]
    match: {columns: [Benutzername]}
    no_match: {columns: [benutzer_id]}
