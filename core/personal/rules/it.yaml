words:
  person: [
    autore, autori, docente, insegnante, professore, medici, infermiere, giocatore, allenatore,
    passeggero, autista, conducente, proprietario, inquilino, lettore, partecipante, cittadino,
    genitore, figlio, coniuge, titolare, intestatario, acquirente, anagrafica,
  ]
  qualifier: [spedizione, fatturazione, residenza, ufficio, casa, lavoro, fisso, domicilio]
  trait: [data nascita, cognome]
  thing: [citta, comune, paese, nazione, regione, azienda, prodotto, ordine, codice, assunzione]
  care: [ricovero, visita]
  tracked: [
    cliente, clienti, utente, utenti, persona, persone, studente, studenti, socio, soci, alunno,
    iscritto, ospite, abbonato,
  ]
  patient: [paziente, pazienti]
  staff: [
    dipendente, dipendenti, impiegato, impiegati, venditore, responsabile, agente, addetto, operaio,
    lavoratore,
  ]
  contact: [contatto, contatti, referente]
  establishment: [
    negozio, negozi, magazzino, sede, sedi, punto vendita, stabilimento, scuola, ospedale, albergo,
    alberghi, ristorante, officina, palestra,
  ]
  impersonal: [
    fornitore, azienda, ditta, societa, dipartimento, reparto, produttore, editore, casa editrice,
    corriere, banca, agenzia, squadra, corso,
  ]
  trade: [fattura, ordine, vendita, acquisto, pagamento]
  own_name: [nome, ragione sociale, denominazione]
  date: [anno]
  birth: [nascita]
  salary: [stipendio]
  earning: [reddito, retribuzione, compenso]
  per: [mensile, annuo, lordo]
  payroll: [busta paga, cedolino]
  address: [indirizzo]
  vehicle: [veicolo]
  document: [documento, numero documento]
  note: [descrizione, osservazioni, anamnesi, referto, esito, commento]
  care_given: [terapia, trattamento, intervento, cura, dosaggio]
  dictionary: [farmaco, farmaci, catalogo]
  login: [nome utente]
  bank_account: [conto corrente]
  card: [carta di credito]
  kind: [tipo, tipi, tipologia, categoria, stato, ruolo, ruoli, gruppo, gruppi]
  table_noise: [dati]

rules:
  - name: it_person_name
    class: person_name
    label: people's names
    head_first: true
    in_tables: {tables: ["<person>"], names: [nome, cogn]}
    names: [cognome, nominativo, nome completo, cognome nome, nome cognome, cognome e nome]
    match: {columns: [cognome, clienti.nome]}
    no_match: {columns: [prodotti.nome]}

  - name: it_address
    class: address
    label: postal addresses
    head_first: true
    not_tables: ["<premises>"]
    not_names: ["<network_address>"]
    names: [indirizzo, numero civico]
    in_tables: {tables: ["<person>", "<address>"], names: [via, residenza, civico, indir]}
    match: {columns: [indirizzo_spedizione]}
    no_match: {columns: [indirizzo_ip]}

  - name: it_phone
    class: phone
    label: phone numbers
    head_first: true
    not_tables: ["<premises>"]
    names: [telefono, cellulare, recapito telefonico]
    types: [text, integer]
    match: {columns: [numero_di_cellulare]}
    no_match: {columns: [tipo_telefono]}

  - name: it_birth_date
    class: birth_date
    label: dates of birth
    types: [date, timestamp, text, integer]
    names: [data di nascita, nato il, nata il]
    not_tables: ["<animal>"]
    match: {columns: [data_nascita]}
    no_match: {columns: [data_ordine]}

  - name: it_national_id
    class: national_id
    label: government ID numbers
    names: [
      codice fiscale, cod fiscale, cod fisc, passaporto, cod fis, c fiscale, carta identita,
      carta d identita, numero patente, num patente, patente di guida,
    ]
    in_tables: {tables: ["<person>"], names: [cf, patente]}
    values: '^[A-Z]{6}[0-9]{2}[A-Z][0-9]{2}[A-Z][0-9]{3}[A-Z]$'
    enough: 0.5
    match: {columns: [CodiceFiscale], values: [RSSMRA85T10A562S, KLWNBO70X44F205C]}
    no_match: {columns: [codice_prodotto], values: [RSSMRA85]}

  - name: it_health
    class: health_detail
    label: details of someone's health
    type: medical_information
    names: [diagnosi, farmaco, allergia, patologia, malattia, gruppo sanguigno, sintomi]
    match: {columns: [gruppo_sanguigno]}
    no_match: {columns: [id_farmaco]}

  - name: it_demographic
    class: demographic
    label: people's ages
    types: [integer]
    in_tables: {tables: ["<person>"], names: [eta]}
    match: {columns: [clienti.età]}
    no_match: {columns: [shipments.eta]}
