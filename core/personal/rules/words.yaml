# Lists that rules name as <list>. Words are compared in the singular, and without accents.
words:
  person: [
    individual, cust, client, consumer, shopper, subscriber, assistant, clerk, cashier, technician,
    contractor, applicant, candidate, recruiter, owner, holder, beneficiary, payee, recipient,
    sender, signer, insured, claimant, borrower, tenant, resident, citizen, voter, donor, volunteer,
    guest, visitor, passenger, traveler, traveller, attendee, participant, respondent, doctor,
    physician, nurse, clinician, practitioner, prescriber, pupil, teacher, instructor, professor,
    author, reviewer, editor, approver, requester, assignee, actor, player, coach, guardian, spouse,
    mother, father, dependent, kin, usr, cus, pat, stu, mbr, pers, husband, wife, athlete, referee,
    umpire, pilot, captain, surgeon, dentist, therapist, pharmacist, caregiver, lawyer, attorney,
    advisor, adviser, tutor, lecturer, trainer, alumni, engineer, analyst, inspector, policyholder,
    guarantor, landlord, renter, rider, victim, suspect, witness, inmate, defendant, singer,
    musician, journalist, politician, scientist, researcher, architect, chef, friend, legislator,
    senator, congressman, delegate, faculty, educator, learner, trainee, intern, apprentice,
    graduate, alumnus, scholar, dean, executive, secretary, accountant, consultant, broker,
    investor, shareholder, depositor, debtor, taxpayer, pensioner, retiree, courier, mechanic,
    waiter, bartender, receptionist, librarian, patron, reader, writer, composer, actress,
    performer, sailor, soldier, crew, attendant, farmer, gymnast, swimmer, runner, cyclist, golfer,
    bowler, boxer, wrestler, jockey, contestant, laureate, speaker, judge, prisoner, offender,
    child, kid, sibling, relative, veterinarian, psychologist, seller, staffer, "<tracked>",
    "<staff>", "<contact>", stud, pax, drv, banker, caller, inventor, collaborator, coworker,
    colleague, assessor, auditor, examiner, interviewer, interviewee, mentor, mentee, jobseeker,
    freelancer, leaseholder, lessee, homeowner, occupant, householder, purchaser, bidder,
    registrant, enrollee, invitee, nominee, trustee, cardholder, account holder, plaintiff,
    complainant, juror, detective, policeman, firefighter, paramedic, midwife, radiologist,
    psychiatrist, physiotherapist, carer, nanny, baby, newborn, son, daughter, brother, sister,
    widow, heir, refugee, immigrant, veteran, cadet, astronaut, tourist, hunter, fisherman, angler,
    climber, skier, racer, footballer, cricketer, dancer, photographer, stylist, barber, cleaner,
    janitor, chauffeur, dispatcher, realtor, programmer, proctor, counselor, counsellor, pastor,
    parishioner, cardmember, salespeople, emergency contact, criminal, convict, parolee, detainee,
    felon, ologist, iatrist, ician, woman, keeper, sportsman, policewoman, fireman, serviceman,
    chairman, craftsman, repairman, deliveryman, doorman, nobleman, artisan, barista, waitress,
    steward, stewardess, plumber, painter, gardener, tailor, typist, notary, solicitor, barrister,
    priest, officiant, camper, hiker, gamer, blogger, commuter, sportsperson, contributor,
    correspondent, undergrad, undergraduate, postdoc, fellow, associate, superuser, juvenile, bride,
    groom, deceased, decedent, descendant, ancestor, proband, receiver, reporter,
  ]
  # Somebody's office. These name columns, but not tables of people.
  role: [
    head, chief, chair, chairman, chairwoman, chairperson, leader, coordinator, principal, boss,
    mayor, governor, minister, rector, curator, organizer, organiser, foreman, superintendent,
    treasurer, in charge, responsible, manager, director, supervisor, president, dean, secretary,
    owner, captain, responsable, responsabile, responsavel, jefe, chefe, chef, gerente, diretor,
    direttore, directeur, encargado, coordinador, coordenador, leiter, leitung, hoofd, kierownik,
  ]
  # These have an address or a mailbox of their own, unless their table shows a sign of a person.
  impersonal: [
    company, brand, business, publisher, team, club, vendor, supplier, manufacturer, distributor,
    wholesaler, shipper, carrier, airline, bank, insurer, agency, firm, corporation, institution,
    institute, association, authority, ministry, charity, division, dept, laboratory, lab, studio,
    brewery, winery, gym, garage, degree, course, program, programme, exam, lecture, seminar,
    classroom, conference, concert, festival, exhibition, tournament, vend, supp, mfr, employer,
    retailer, reseller, dealer, merchant, sponsor, franchise, subsidiary, enterprise, foundation,
    federation, league, insurance company, forwarder, haulier, record label, liga, ligue, lega,
  ]
  legal_person: [
    legal person, juridical person, rechtspersoon, rechtspersonen, juristische person,
    juristische personen, persona juridica, pessoa juridica, personne morale, persona giuridica,
    persone giuridiche, osoba prawna, osoby prawne, pravnicka osoba, pravnicke osoby,
  ]
  animal: [
    animal, pet, dog, cat, horse, cattle, cow, livestock, bird, fish, penguin, specimen, mascota,
    tier, haustier, sheep, goat, pig, puppy, rabbit, animale, animaux, animai, perro, gato, caballo,
    chien, cheval, cachorro, cavalo, hund, katze, pferd, cane, cani, dier, hond, paard, zwierze,
    zwierzeta, zvire, hayvan, hewan,
  ]
  # A table with a column of one of these names is about people, whatever it is called.
  trait: [
    birth date, date of birth, dob, birthday, ssn, marital status, hire date, job title, occupation,
    specialty, speciality, birthdate, hiredate, date hired, date of joining, "<date> <birth>",
    "<birth> <date>", eye color, hair color,
  ]
  network: [twitter, facebook, instagram, youtube, tiktok, linkedin, snapchat, skype, mastodon, icq,
            telegram, wechat, discord]
  body: [company, brand, team, club, band, business, publisher, product, campaign]
  payee: [payee, payer, beneficiary, counterparty]
  premises: [
    office, site, center, centre, building, location, port, city, country, region, state, zip,
    zip code, postcode, circuit, racetrack, park, ballpark, landmark, attraction, stop, terminal,
    harbour, harbor, town, village, county, district, province, municipality, mountain, lake, river,
    volcano, earthquake, tower, bridge, mine, sensor, "<establishment>", zone, territory,
    neighborhood, neighbourhood, suburb, locality, postal code, beach, island, campsite, parking,
    hall,
  ]
  # What may follow the word that a column's name is about.
  qualifier: [
    number, "no", num, nbr, nr, value, val, text, txt, str, raw, clean, norm, normalized,
    normalised, formatted, full, hash, hashed, encrypted, enc, masked, plain, last, digit, home,
    work, office, business, personal, private, primary, secondary, alt, alternate, other, main, old,
    new, previous, current, billing, shipping, local, latin, kana, c, line, mobile, cell, evening,
    night, daytime, mailing, delivery, permanent, residential, emergency, bio, i, ii, crypt,
    crypted, md, sha, clear, temp, cellular, priv, perso, biz, plaintext, bcrypt, salted, cipher,
  ]
  # What may follow the word that a table's name is about.
  table_noise: [
    dim, dimension, tbl, table, t, v, vw, view, master, data, info, detail, profile, record, list,
    directory, roster, history, hist, archive, snapshot, current, raw, clean, stg, staging, bronze,
    silver, gold, backup, bak, old, new, copy, tmp, mst, mstr, mast, tab, tb, main, all, active,
    information, registry,
  ]
  # A name with one of these says what it holds, so values that merely resemble personal data, or
  # stand beside it, do not count.
  thing: [
    city, town, village, county, country, state, province, region, district, territory, place,
    location, continent, capital, island, river, lake, mountain, airport, station, origin, dest,
    destination, nationality, language, company, firm, brand, make, model, manufacturer, vendor,
    supplier, publisher, carrier, bank, team, club, school, college, university, department, dept,
    store, shop, product, item, part, sku, isbn, upc, ean, title, job, role, position, category,
    type, class, group, status, color, colour, genre, tag, label, slug, file, path, host, domain,
    storm, pet, breed, species, order, invoice, tracking, account, id, key, code, ref, reference,
    uuid, guid, checksum, etag, diff, row, version, amount, price, cost, salary, income, balance,
    total, rate, ratio, score, count, limit, weight, height, hire, hired, start, end, from, to,
    since, join, joined, created, updated, modified, registered, signup, opened, founded, built,
    release, released, published, issued, expiry, death, died, debut, ship, shipped, due, effective,
    election, independence, established, time, timestamp, ts, description, comment, note, date, dt,
    day, year, at, "on", avg, average, mean, median, sum, pct, percent, precinct, rank, ward, unit,
    grade, level, shift, major, section, zone, area, office, branch, sector, division, degree, mode,
    method, terms, currency, size, style, material, month, suffix, prefix, salutation,
  ]
  # A name that starts with one of these is about the thing, and does not hold it.
  about: [
    has, is, can, valid, flag, flg, count, total, avg, sum, pct, type, id, fk, allow,
    show, hide, use, verify, verified, missing, same,
  ]
  # And so is one that starts with one of these and ends in a plural.
  how_many: ["n", num, number, nb, nr, nbr, cnt]
  # A table that has one of these in its name, or as a column or key, is about somebody's care.
  care: [
    person, subject, member, beneficiary, bene, desynpuf, participant, customer, client, employee,
    student, encounter, visit, admission, hadm, stay, episode, claim, appointment, case,
    prescription, age, sex, gender, "<patient>",
  ]
  # A table of these lists what exists, not who has it.
  dictionary: [
    code, lookup, dictionary, dict, catalog, catalogue, reference, formulary, concept, vocabulary,
    type, drug, medicine, product, icd, ndc, loinc, snomed, cpt, hcpcs, drg,
  ]
  # A place that belongs to one of these is personal; one that has a manager is not.
  tracked: [user, person, customer, member, driver, student, "<patient>", cust, client, guest]
  patient: [patient, inpatient, outpatient]
  # A firm that names one of these, or a contact or a role, is still a firm.
  staff: [
    employee, emp, staff, worker, manager, mgr, supervisor, director, officer, agent, rep,
    representative, salesperson, salesman, salesrep, personnel, president, ceo, founder, admin,
    administrator, buyer, empl, stf, agt, sales agent,
  ]
  contact: [contact, contact person, point of contact, attn]
  # Premises that are never a home, even in a name such as `store_phone`.
  establishment: [
    store, shop, outlet, warehouse, depot, branch, facility, plant, factory, department, venue,
    station, airport, hospital, clinic, pharmacy, school, hotel, restaurant, organization,
    organisation, stadium, arena, museum, theatre, theater, cinema, library, university, college,
    campus, church, dealership, supermarket, showroom, cafe, bakery, salon, hostel, resort, motel,
    kindergarten, academy, embassy, prison, courthouse, precinct, headquarter, atm, kiosk, workshop,
    nursery, shelter, gallery, casino, refinery,
  ]
  # These may run into that word, as in `phoneno`.
  joined_qualifier: [
    number, nummer, numero, num, nbr, nr, "no", hash, line, home, work, mobile, cell, office,
    private, privat, enc, encrypted, hashed,
  ]
  # And these may run into its start, as in `nrpesel`.
  marker: ["no", nr, nro, num, numero, nu, nb, cd, cod, ds, dsc, des, vl, vlr, "<type_mark>"]
  # A table of these is about money or goods, though it names a person.
  trade: [
    invoice, bill, billing, payment, transaction, order, sale, purchase, ledger, journal, receipt,
  ]
  # What a row's own name is called, be it a person's or a firm's.
  own_name: [name, nm, full name, display name]
  # A word of each of these two lists, in either order, is a date of birth.
  date: [date, dt, dte, dat, data, datum, day, year, yr, month, time, datetime, ts, ymd]
  birth: [birth, brth, born]
  # And one of these with one of the last is a place of birth.
  place: [
    place, city, town, ort, plaats, lieu, ville, lugar, ciudad, local, cidade, luogo, comune, tempat,
    tmp, miejsce, misto, yeri, noi, mesto, место,
  ]
  # Free text, which is health data where it is about a patient.
  note: [
    note, comment, remark, description, desc, observation, finding, complaint, summary, narrative,
    anamnesis, assessment, impression, history, instruction, symptom, detail,
  ]
  clinical: [clinical, medical, nursing, triage, surgery, surgical, operative, radiology, pathology]
  care_given: [
    procedure, procedure name, procedure code, procedure cd, procedure description, procedure desc,
    proc code, proc cd, proc name, treatment, treatment name, surgery, operation, therapy,
    condition, condition name, disease, illness, diag, dx, generic name, brand name,
    active ingredient, rx, med, lab test, test name, test result, treatment plan, ailment, injury,
    prognosis, reason for visit, visit reason, admission reason, smoker, smoking status, pregnant,
    hiv status, cholesterol, glucose, pulse,
  ]
  # Tables of addresses.
  address: [address, addr]
  # An address with one of these is not a postal one.
  network_address: [
    email, mail, ip, ipv, mac, web, url, internet, eposta, epost, electronica, electronique,
    eletronico, elettronica, correo,
  ]
  payroll: [payroll, payslip, paycheck, salary, wage, remuneration]
  vehicle: [vehicle, car, auto, automobile, motorcycle]
  # Their plates are a firm's.
  fleet: [
    truck, lorry, bus, fleet, aircraft, trailer, camion, camione, caminhao, autobus, onibus, lkw,
  ]
  id_document: [
    passport, driver license, driver licence, driving licence, driving license, id card,
    identity card, identity document,
  ]
  salary: [salary]
  # Pay that is a person's only in a table of people.
  earning: [sal, wage, pay, income, earning, compensation, remuneration, stipend, pension]
  # What may stand beside either, before or after.
  per: [
    amount, amt, usd, eur, gbp, annual, yearly, monthly, weekly, daily, hourly, gross, net, base,
    basic, per hour, per month, per year, rate,
  ]
  # A person's papers, but an invoice has a number too.
  document: [document number, document no, doc number, doc no, id document, id proof]
  # Firms have these too.
  tax_number: [tax id, tax number, tax no, tax identification, tin]
  plate: [
    nummernschild, kfz kennzeichen, fahrgestellnummer, kenteken, nummerplaat, immatriculation,
    targa,
  ]
  death: [
    death, deceased, deces, defuncion, fallecimiento, obito, falecimento, morte, decesso, sterbe,
    tode, overlijden, smierci, zgonu, umrti, olum, smerti, смерти,
  ]
  # Whose notes, or on what, in a patient's table.
  carer: [
    doctor, physician, nurse, nursing, provider, visit, progress, discharge, exam, consultation,
    appointment, case, medico, medica, clinica, consulta, medecin, arzt,
  ]
  login: [user name, login name, login, logon, logon name]
  bank_account: [bank account number, bank account no, bank acct no, bank acct number, bban]
  card: [credit card, debit card]
  # A table whose name starts with one of these is about that, as `tipo_cliente` is.
  kind: [type, status]
  # Some sites start each column's name with its type, as in `chr_custssn`.
  type_mark: [str, txt, tx, vch, vc, chr, int, dbl, dtt, dtm, fld, dec]
  # A row with the key of one of these is about that person. An author or an agent only handles it.
  subject: [
    "<tracked>", pat, candidate, applicant, participant, respondent, volunteer, donor, employee, emp,
    contact, individual, beneficiary, insured, policyholder, borrower, resident, citizen, voter,
    passenger, pupil, child, dependent, athlete, runner, inmate, offender, victim, subscriber,
  ]
  # A key or a date with one of these says who wrote the row and when, not whose it is.
  audit: [
    created, create, creation, creator, updated, update, modified, modify, modification, changed,
    change, edited, editor, deleted, inserted, insert, entered, added, voided, retired, approved,
    approver, reviewer, by, upd, crt, tenant, audit, validity,
  ]
  # Without a person's key, their addresses and coordinates are nobody's.
  equipment: [
    device, interface, server, router, switch, firewall, gateway, printer, rack,
    machine, vm, node, cluster, subnet, vlan, network, equipment, asset, appliance, access point,
    antenna, camera, datacenter, nameserver, proxy,
  ]
  # Tables of these hold no people, unless their values or keys show some.
  inanimate: [
    ward, room, setting, preference, config, configuration, parameter, pricelist, test name,
    instrument, template, category, menu, module, plugin, permission, currency, language, product,
    repository, repo, forum, lookup, dictionary, plaatsen, gemeenten, orte, gemeinden, localidades,
    localites, comuni,
  ]
  # A table with a column of one of these is about animals.
  animal_trait: [species, breed, especie, espece, tierart, diersoort, gatunek, microchip]
  # With no patient in it, a table of these is a dictionary.
  ailment: [
    disease, diagnosis, illness, disorder, pathology, symptom, allergen, allergy, icd, drug,
    medicine, medication, vaccine, enfermedad, diagnostico, medicamento, maladie, medicament, doenca,
    malattia, farmaco, krankheit, medikament, ziekte, choroba,
  ]
  # Each row of such a table is about somebody's health, even with no key that says whose.
  health_record: [
    "<clinical> history", "<clinical> record", "<clinical> visit", "<clinical> alert",
    "<clinical> exam", "<clinical> examination", "<clinical> note", "<clinical> assessment",
    person medical, person health, person allergy, person immunization, person vaccination,
    person diagnosis, person medication, person injury, health record, person health history,
    health screening, health questionnaire, person vital, vital sign, bmi, anamnesis, lab result,
    laboratory result, blood test, physical exam, historia clinica, historial medico, prontuario,
    dossier medical, cartella clinica, krankenakte,
  ]
