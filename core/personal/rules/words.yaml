# Lists that rules name as <list>. Words are compared in the singular, and without accents.
words:
  person: [
    person, individual, customer, cust, client, consumer, buyer, shopper, subscriber, member,
    employee, emp, staff, worker, manager, mgr, supervisor, director, officer, agent, rep,
    representative, salesperson, assistant, clerk, cashier, driver, technician, contractor,
    applicant, candidate, recruiter, contact, owner, holder, beneficiary, payee, recipient, sender,
    signer, insured, claimant, borrower, tenant, resident, citizen, voter, donor, volunteer, guest,
    visitor, passenger, traveler, traveller, attendee, participant, respondent, patient, doctor,
    physician, nurse, clinician, practitioner, prescriber, student, pupil, teacher, instructor,
    professor, author, reviewer, editor, approver, requester, assignee, actor, player, coach,
    guardian, spouse, mother, father, dependent, kin, user,
  ]
  # A table with a column of one of these names is about people, whatever it is called.
  trait: [
    birth date, date of birth, dob, birthday, ssn, marital status, hire date, job title,
    occupation, specialty, speciality,
  ]
  payee: [payee, payer, beneficiary, counterparty]
  premises: [
    store, shop, outlet, warehouse, depot, office, branch, site, facility, plant, factory, center,
    centre, department, building, location, venue, station, airport, port, hospital, clinic,
    pharmacy, school, hotel, restaurant, city, country, region, state, zip, zip code, postcode,
    organization, organisation,
  ]
  # What may follow the word that a column's name is about.
  qualifier: [
    number, "no", num, nbr, nr, value, val, text, txt, str, raw, clean, norm, normalized,
    normalised, formatted, full, hash, hashed, encrypted, enc, masked, plain, last, digit, home,
    work, office, business, personal, private, primary, secondary, alt, alternate, other, main,
    old, new, previous, current, billing, shipping, local, latin, kana, c, line,
  ]
  # What may follow the word that a table's name is about.
  table_noise: [
    dim, dimension, tbl, table, t, v, vw, view, master, data, info, detail, profile, record, list,
    directory, roster, history, hist, archive, snapshot, current, raw, clean, stg, staging, bronze,
    silver, gold, backup, bak, old, new, copy, tmp,
  ]
