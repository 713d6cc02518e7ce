# Personal data in any country, under English column names.
rules:
  - name: person_name
    label: people's names
    names: [
      first name, last name, middle name, given name, family name, maiden name, birth name, surname,
      forename, first nm, last nm, name first, name last, name middle, middle initial,
      preferred name, full name, by name, emergency contact, next of kin, contact person,
      ship to name, bill to name, firstnm, lastnm, frst nm, frst name, fst name,
      mid name, middle nm, full nm, sur nm, name given, name family, christian name, second name,
      nickname name, first initial, mid init, middle init, father name, mother name, real name,
      personal name, patronymic, name surname, fore name, head of state, given nm, fam name,
      account holder, payer name, family nm, nok name, married name, assigned to name,
      household name, reply to name, addressee,
    ]
    in_tables:
      tables: ["<person>", lead, prospect]
      names: [
        other name, former name, previous name,
        name, display name, legal name, first, middle, last, maiden, given, family, nm, fn, ln,
        initial, minit, mi, nick, nickname, alias, known as, short name, sort name, search name,
        apodo, surnom, soprannome, spitzname, bijnaam, nme, nam, name full, complete name,
        print name, common name, native name, english name, name en,
      ]
    not_names: [
      user name, username, usr name, user nm, usr nm, user agent, company, org, organization, organisation, file, path, table,
      class, host, repo, product, country, city,
    ]
    not_tables: ["<animal>"]
    values: '^\p{Lu}[\p{L}''’.-]*,?( [\p{L}''’.-]+){0,3} \p{Lu}[\p{L}''’.-]+$|^\p{Lu}[\p{Ll}''’-]+$'
    match:
      columns: [FirstName, c_last_name, SURNAME, customer_name, approved_by_name, patients.name]
      values: [Ada Okafor, "Núñez, José", Jan van der Berg, Mei]
    no_match:
      columns: [products.name, file_name, last_updated, customer_id, employees.department_name]
      values: [batch_loader, "4411", a@example.org]

  - name: terse_person_name
    class: person_name
    label: people's names
    names: [f name, l name, m name, lst name, lst nm]
    not_names: [user name, file, path]
    not_tables: ["<animal>", code, lookup, type, file, attachment, image, field, function]
    match: {columns: [fname, CustLName]}
    no_match: {columns: [files.fname, teamname]}

  - name: other_name
    class: person_name
    label: people's names
    in_tables: {tables: ["<person> alias", "<person> aliases", "<person> name"], names: [alias, name, first, middle, last]}
    match: {columns: [suspect_aliases.alias]}
    no_match: {columns: [host_aliases.alias]}

  - name: greeting
    class: person_name
    label: greetings with a name
    hints: [greeting, salutation]
    values: '^(Dear|Hi|Hello|Lieber?|Sehr geehrter?|Cher|Chère|Estimad[oa]|Prezad[oa]|Gentile|Beste|Geachte) ([A-Za-z]+\.? )?[A-ZÀ-Þ][^ ]+( [A-ZÀ-Þ][^ ]+)?$'
    enough: 0.6
    distinct: 15
    match: {columns: [letter_greeting], values: [Dear Ada, "Sehr geehrte Frau Roth,"]}
    no_match: {columns: [meeting], values: [Dear, Hello and welcome]}

  - name: person_in_role
    class: person_name
    label: people's names
    hints: ["<person>", "<role>", by]
    not_names: [user agent]
    values: '^\p{Lu}[\p{L}''’.-]*,?( [\p{L}''’.-]+){0,2} \p{Lu}[\p{L}''’-]+$'
    match: {columns: [approved_by, AccountManager, head_of_unit], values: [Ada Okafor, "Núñez, José"]}
    no_match: {columns: [manager_id, lobby, member_of_team], values: [System, Finance, batch loader]}

  # Any words will do, where `person_in_role` wants a full name with capitals.
  - name: contact_person
    class: person_name
    label: people's names
    hints: ["<contact>"]
    not_names: [preferred, last, first, type, method, mode, via]
    values: '^[A-Za-zÀ-ɏḀ-ỿΆ-џ][A-Za-zÀ-ɏḀ-ỿΆ-џ''’.-]*,?( [A-Za-zÀ-ɏḀ-ỿΆ-џ''’.-]+){1,3}($|, | \()'
    match: {columns: [suppliercontact, contact_person], values: [ada okafor, "Ada Okafor, Buyer"]}
    no_match: {columns: [contact_id, preferred_contact], values: [email, "555 0100"]}

  - name: username
    label: user names
    names: [
      user nicename, screen name, uname, usr name, user nm, usr nm, login id, logon id, user login,
      user handle, sam account name, user principal name, netid, "<login>",
    ]
    not_names: [last, first, failed, is]
    in_tables:
      tables: [login, credential, "<person>", account]
      names: [handle, user, usuario, utilisateur, benutzer, utente, gebruiker, identifiant, pseudo]
    match: {columns: [username, UserName, c_login]}
    no_match: {columns: [last_login, login_count, user_id]}

  - name: account_name
    class: username
    label: user names
    in_tables: {tables: [user, member, player, login, admin], names: [account, account name]}
    match: {columns: [players.account_name]}
    no_match: {columns: [ledgers.account_name]}

  - name: social_handle
    class: username
    label: social media accounts
    names: [
      "<network>", "<network> handle", "<network> name", "<network> account", "<network> profile",
      "<network> url", "<network> link", "<network> user", social media handle, gamertag,
    ]
    not_names: [is, has, "on", to, from, via, share, campaign, ad]
    not_tables: ["<premises>", "<body>"]
    values: '(?i)^(@[a-z0-9_.]{2,30}|(https?://)?([a-z]{2,3}\.)?(linkedin\.com/in|(twitter|x|facebook|instagram|tiktok)\.com)/@?[a-z0-9_.%-]+/?)$'
    enough: 0.8
    match:
      columns: [twitter, InstagramHandle, linkedin_url]
      values: ["@ana_roth", "https://www.linkedin.com/in/ana-roth/"]
    no_match:
      columns: [twitter_followers, shared_on_facebook, brands.instagram]
      values: [ana@example.org, "https://example.org/ana"]

  - name: pay
    label: people's pay
    names: [
      gross pay, net pay, base pay, take home pay, basic pay, gross wage, net wage,
      household income, "<salary>", "<salary> <per>", "<per> <salary>",
    ]
    in_tables:
      tables: ["<person>", "<payroll>"]
      names: [
        hourly rate, bonus, "<earning>", "<earning> <per>", "<per> <earning>", family income,
        income level, income bracket, income band, income range, bonus amount, ctc, overtime pay,
        allowance,
      ]
      pattern: '^(current|desired|expected|previous|last|starting|annual|monthly) (pay|wage|income|compensation|ctc)$'
    not_names: [
      min, max, minimum, maximum, lowest, highest, avg, average, mean, median, total, sum, minimo,
      maximo, medio, moyen, mindest,
    ]
    not_tables: [
      "<premises>", "<body>", job, position, grade, band, posting, vacancy, occupation, cargo,
      puesto, categoria, poste, stelle, functie, pay level, pay grade, pay scale, role, rank,
      job order, opening, requisition,
    ]
    types: [integer, number, text]
    match: {columns: [salary, new_salary, employees.bonus]}
    no_match: {columns: [max_salary, jobs.salary, salary_grade, companies.income]}

  - name: pay_in_its_table
    class: pay
    label: people's pay
    in_tables:
      tables: [
        "<person> pay", "<person> compensation", pay history, salary change, salary log,
        salary payment, compensation history, "<salary>", "<payroll>",
      ]
      names: [
        amount, amt, gross, net, gross amount, net amount, montant, importe, valor, betrag, importo,
        monto, sal, sal amount, sal amt, pay, rate, pay rate, old amount, new amount, bruto, brutto,
        brut, neto, netto, liquido, bedrag, kwota, payment, paid, amount paid, total, basic, value,
        wage, pago, sum,
      ]
    types: [integer, number]
    match: {columns: [salaries.amount, payslips.net]}
    no_match: {columns: [invoices.amount, salary_grades.amount]}

  - name: email
    label: e-mail addresses
    names: [
      email, email address, email addr, mail address, eml, eml addr, mail addr, email adresse,
      email adres, mail adresse, mail adres, emailadr, posta elettronica, correio eletronico,
      adresse electronique, courrier electronique, to email, from email, mail to, mail from,
    ]
    in_tables: {tables: ["<person>"], names: [mail, mel]}
    types: [text, nested]
    values: '(^|[\s"''<(\[{,;:=])[^\s@/:"<>(),;]+@[\p{L}0-9-]+(\.[0-9A-Za-zÀ-\x{1FFF}\x{3040}-\x{D7A3}-]+){0,6}\.\p{L}{2,}\.?($|[\s"''>)\]},;!?])'
    enough: 0.002
    overrules_names: true
    match:
      columns: [email, EMAIL_ADDRESS, custemail, e_mail, email_work, email2]
      values: [ana@example.org, ANA.RUIZ@EXAMPLE.CO.UK, "Write to bo+x@example.org.", zoë@example.de]
    no_match:
      columns: [email_verified, email_id, email_subject]
      values: ["@handle", "12 @ 4.50", "abfss://raw@lake.dfs.core.windows.net/x", "git@example.org:a/b"]

  - name: local_email
    class: email
    label: e-mail addresses at a local host
    values: '^[A-Za-z][A-Za-z0-9_-]*\.[A-Za-z0-9._-]+@[A-Za-z][A-Za-z0-9-]+$'
    enough: 0.8
    match: {values: [ana.ruiz@intranet]}
    no_match: {values: [left-pad@1, "@ana"]}

  - name: phone
    label: phone numbers
    names: [
      phone, telephone, tel, fax, msisdn, mobile number, mobile no, cell number, contact number,
      contact no, phonenumber, phoneno, phn, ph no, ph num, ph nbr, mob no, mob num, mobile num,
      cell no, telno, telnr, landline, pager, cellphone, mobile nbr, cell num, contact num,
      contact nbr, whatsapp number, facsimile, tele no, tphone,
    ]
    in_tables:
      tables: ["<person>"]
      names: [
        mobile, mobil, cell, cel, gsm, portable, whatsapp, mob, ph, tele, cellular, mbl, mbl no,
        "<qualifier> mobile", "<qualifier> cell", "<qualifier> ph",
      ]
    hints: [mobile, cell, whatsapp, mob, ph, contact]
    not_names: [smartphone, headphone, microphone, is, has]
    not_tables: ["<premises>"]
    types: [text, integer]
    values: '^\+?\(?[0-9][0-9 ()./-]{5,22}[0-9]( ?(x|ext\.?) ?[0-9]{1,6})?$'
    match:
      columns: [phone, HomePhone, phone_number, tel_no, fax, mobilephone]
      values: ["+44 20 7946 0958", "(555) 010-4477 x12", "5550104477"]
    no_match:
      columns: [phone_type, hotel, is_phone, warehouses.phone]
      values: [Android, "4411"]

  - name: international_phone
    class: phone
    label: phone numbers
    not_tables: ["<premises>"]
    values: '^\+[1-9]([0-9]{9,13}|[0-9]{0,3}[ (-]{1,2}[0-9][0-9 ().-]{5,16}[0-9])$'
    enough: 0.3
    match: {values: ["+442079460958", "+1 (555) 010-4477", "+49-30-901820"]}
    no_match: {values: ["1715000000", "+1234567.89", "+02:00", "2026-05-01"]}

  - name: address
    label: postal addresses
    names: [
      address, addr, adr, adress, addres, street, street name, house number, house no, suite number,
      apartment, po box, addr ln, address ln, flat number, flat no, apt number, apt no, door number,
      door no, house name, building number, street line, domicile,
    ]
    not_names: [
      server, host, remote, memory, wallet, contract, network, hardware, is, has,
      "<network_address>",
    ]
    not_tables: ["<premises>"]
    types: [text, nested]
    in_tables:
      tables: ["<person>", "<address>"]
      names: [line 1, line 2, line 3, add, str, residence, "<qualifier> add"]
    values: '(?i)^[0-9]{1,6}[a-z]?,? ([a-zÀ-ɏ][a-zÀ-ɏ''.-]* |[0-9]+(st|nd|rd|th) ){1,4}(street|st|road|rd|avenue|ave|lane|ln|drive|dr|boulevard|blvd|court|ct|way|place|pl|terrace|close|crescent|parkway|highway)\b'
    enough: 0.5
    match:
      columns: [address, AddressLine2, ca_street_name, ship_addr, addresses.line1]
      values: [12 Quarry Lane, "4400 N 5th Ave, Apt 2"]
    no_match:
      columns: [address_id, address_type, ip_address, EmailAddress, stores.address]
      values: [12 boxes of nails, Quarry]

  # `mail` makes an address an electronic one, but not a street.
  - name: mailing_street
    class: address
    label: postal addresses
    names: [mail street, mail street name, mail address line]
    in_tables:
      tables: ["<address>"]
      names: [apt, unit number, street number, street no]
      pattern: '\b((address|addr) [0-9]|street|po ?box) mail$'
    not_tables: ["<premises>"]
    match: {columns: [mail_street, addresses.apt]}
    no_match: {columns: [packages.apt]}

  - name: postal_code
    label: postcodes
    not_names: [gzip, bzip]
    names: [
      postal code, post code, postal cd, zip, zip code, zip cd, postal, pstl cd, post cd, pin code,
      eircode, zip code prefix, pstl code,
    ]
    not_tables: ["<premises>"]
    types: [text, integer]
    values: '(?i)^([0-9]{3,6}([ -][0-9]{2,4})?|[0-9]{2}-[0-9]{3}|[0-9]{4} ?[a-z]{2}|[a-z][a-z0-9]{1,3} ?[0-9][a-z0-9]{2})$'
    match:
      columns: [postcode, ZipCode, billing_zip, zip5]
      values: ["02139", "02139-4307", SW1A 1AA, K1A 0B1, 1012 AB]
    no_match:
      columns: [order_number, zip_file, gzip]
      values: [archive.zip, "12"]

  - name: birth_date
    label: dates of birth
    names: [
      date of birth, dob, year of birth, yob, born, born on, born at, bdate, bday, b date, d o b,
      "<date> <birth>", "<birth> <date>", birth date,
    ]
    in_tables: {tables: ["<person>"], names: [bd, bdt, byear, gebdat, "<birth>"]}
    not_tables: ["<animal>"]
    types: [date, timestamp, text, integer, number]
    match: {columns: [birth_date, DOB, DateOfBirth, c_birth_year, patient_dob]}
    no_match: {columns: [packed_at, hire_date, birth_rate, adobe]}

  - name: national_id
    label: government ID numbers
    names: [
      national id, national identifier, national identification, government id, citizen id,
      personal id number, id card, identity card, identity number, passport, passport id,
      taxpayer id, natl id, nat id, personal code, driver license, driver licence, driving licence,
      dl number, national insurance, social insurance, national number, identity document,
      national code, personal identity number, personal identity code, citizen number, civil id,
      taxpayer number, national registration number, national register number,
      "<person> fiscal code", national id card, identity no, identity code, id card no,
      personal id code, personal identification, resident id, resident registration,
      residence permit, work permit, visa number, alien number, alien registration, voter card,
      voter registration number, ration card, birth certificate, birth number, state id number,
      govt id, gov id, driver lic, drv license, drv lic, dl no, dl num, social sec, soc sec,
      ss number, ss num, ss no, driving license,
    ]
    in_tables:
      tables: ["<person>"]
      names: [
        license number, licence number, license no, licence no, nin, nic, fiscal code,
        fiscal number, fiscal id, identification number, "<document>", lic no, license num,
        licence num, license nbr, fed id, utr, sin, pan, pan no, pan number, dl, green card,
      ]
    types: [text, integer]
    match: {columns: [national_id, passport_no, DriversLicenseNumber]}
    no_match: {columns: [passport_country, nation_id]}

  - name: id_in_its_table
    class: national_id
    label: government ID numbers
    in_tables: {tables: ["<id_document>"], names: [number, "no", num, nr, serial number]}
    types: [text, integer]
    match: {columns: [passports.number]}
    no_match: {columns: [invoices.number]}

  - name: vehicle_id
    label: vehicles' plates or serial numbers
    names: [
      license plate, licence plate, number plate, plate number, plate no, plate num, vehicle plate,
      registration plate, vehicle registration, vehicle reg, vehicle number, vehicle no, car reg, vrn,
      vrm, chassis number, chassis no, vehicle identification, vin number, vin no, "<plate>",
    ]
    in_tables:
      tables: ["<vehicle>", driver]
      names: [
        vin, plate, registration, registration number, registration no, reg no, reg number, rego,
        placa, matricula, patente, chassi, kennzeichen, bastidor,
      ]
    not_names: [well, assay, sample]
    not_tables: ["<fleet>"]
    match: {columns: [license_plate, cars.vin, vehiculos.matricula]}
    no_match: {columns: [alumnos.matricula, trucks.plate_no, menus.plate]}

  # Text only: as an integer it is the key of a table of taxes.
  - name: tax_id
    class: national_id
    label: tax ID numbers
    names: ["<tax_number>"]
    not_tables: ["<premises>"]
    match: {columns: [tax_id]}
    no_match: {columns: [tax_rate, syntax_id]}

  - name: credit_card
    label: card numbers
    type: pci
    names: [card number, card no, card num, card nbr, cc number, cc num, "<card>"]
    hints: [pan, card, cc]
    not_names: [loyalty, library, sim, iccid, imei, gift, id card, is, has, ean, gtin, barcode]
    types: [text, integer]
    values: '^((4[0-9]{3}|5[1-5][0-9]{2}|2[2-7][0-9]{2}|6[0245][0-9]{2}|35[0-9]{2})([ -]?[0-9]{4}){3}([ -]?[0-9]{3})?|3[47][0-9]{2}[ -]?[0-9]{6}[ -]?[0-9]{5}|3[068][0-9]{2}[ -]?[0-9]{6}[ -]?[0-9]{4}|4[0-9]{12})$'
    checksum: luhn
    enough: 0.4
    match:
      columns: [card_number, CreditCardNo, cc_num]
      values: ["4111111111111111", "5555-5555-5555-4444", "3782 822463 10005"]
    no_match:
      columns: [card_type, credit_card_id, loyalty_card_number]
      values: ["4111111111111112", "1715000000000", "490154203237518"]

  - name: card_in_text
    class: credit_card
    label: texts that quote a card number
    type: pci
    types: [text, nested]
    values: '\p{L}{2}[:#" ]{1,3}[3-6][0-9]{3}([ -][0-9]{4}){3}($|[^0-9 -]| [^0-9])'
    enough: 0.002
    match: {values: ["Paid with 4111 1111 1111 1111 on Monday"]}
    no_match: {values: ["Order 20260501 shipped", "DE89 3704 0044 0532 0130 00"]}

  - name: card_details
    class: credit_card
    label: card details
    type: pci
    names: [
      cvv, cvc, card security code, card expiry, card expiration, card expiry date,
      card expiration date, card exp, cardholder, cardholder name, name on card, card last,
      embossed name, cvv code, cvc code, cc exp, cc expiry, cc expiration, card exp date,
      card exp month, card exp year, card expiry month, card expiry year, card valid thru,
      "<card> exp", "<card> exp date", "<card> expiry", "<card> expiry date", "<card> expiration date",
    ]
    types: [text, integer, date, timestamp]
    match: {columns: [cvv2, card_expiry, CardholderName, card_last4]}
    no_match: {columns: [expiry_date, card_brand]}

  - name: iban
    label: IBANs
    names: [iban]
    values: '(?i)^[a-z]{2}[0-9]{2}( ?[a-z0-9]){11,30}$'
    checksum: iban
    enough: 0.3
    match:
      columns: [iban, payee_iban]
      values: [DE89370400440532013000, GB82 WEST 1234 5698 7654 32]
    no_match:
      columns: [iban_country]
      values: [DE89370400440532013001, AB12]

  - name: bank_account
    label: bank account numbers
    names: [
      "<payee> account number", "<payee> account no", bank acct, bank acc no, bank account num,
      bank account nbr, checking account number, savings account number, "<bank_account>",
    ]
    in_tables:
      tables: [
        bank account, bank detail, "<staff>", "<payroll>", bank transaction, atm transaction,
        card transaction, bank transfer, wire transfer, withdrawal, direct debit,
      ]
      names: [
        account number, account no, acct no, bank account, account num, acct num, acct number,
        acc no, routing number, sort code, bank acc,
      ]
    types: [text, integer]
    match: {columns: [bank_account_number, BankAcctNo, payee_account_no, bank_accounts.account_no]}
    no_match: {columns: [account_number, bank_account_id, bank_name]}

  - name: ip_address
    label: IP addresses
    names: [
      ip, ip address, ip addr, ipv, remote addr, last ip, reg ip, login ip, remote ip, source ip,
      "<tracked> ip",
    ]
    types: [text, binary]
    not_names: [version, ver, build, release, firmware, oid, wbs, section, netmask, mask]
    values: '(?i)^(((25[0-5]|2[0-4][0-9]|1[0-9]{2}|[1-9]?[0-9])\.){3}(25[0-5]|2[0-4][0-9]|1[0-9]{2}|[1-9]?[0-9])|([0-9a-f]{1,4}:){7}[0-9a-f]{1,4}|([0-9a-f]{1,4}:){1,6}(:[0-9a-f]{1,4}){1,6})$'
    enough: 0.5
    overrules_names: true
    match:
      columns: [ip, last_login_ip, ClientIPAddress]
      values: [192.0.2.17, "2001:db8::8a2e:370:7334"]
    no_match:
      columns: [zip, membership, app_version]
      values: [1.2.3, 300.1.1.1, "12:30:45"]

  - name: mac_address
    label: MAC addresses
    names: [mac address, mac addr, bssid]
    values: '(?i)^([0-9a-f]{2}([:-][0-9a-f]{2}){5}|[0-9a-f]{4}(\.[0-9a-f]{4}){2})$'
    enough: 0.5
    overrules_names: true
    match: {columns: [mac_address], values: ["00:00:5E:00:53:AF", 0000.5e00.53af]}
    no_match: {columns: [machine], values: ["12:30:45", 2026-05-01T09]}

  - name: credential
    label: passwords or other secrets
    names: [
      password, passwd, pwd, passphrase, passcode, password salt, password digest, secret,
      secret key, api key, access key, private key, api token, access token, auth token,
      refresh token, session token, reset token, bearer token, security answer, otp, totp,
      user pass, pin hash, pass hash, pw hash, pswd, passw, pword, passkey, password reset code,
      recovery code, secret answer, security pin, mfa secret, hashed pw, hashed pass,
      encrypted pass, login pass, activation key, auth key, remember token, password token,
      verification token, atm pin, card pin, login key, session cookie, password hint,
      password answer, reminder answer, challenge answer, recovery answer, hint answer,
    ]
    in_tables:
      tables: ["<person>", account, login, credential, card]
      names: [
        salt, pin, token, pass, pw, "pass <qualifier>", "pw <qualifier>", psw, pwhash, hashed pin,
        access code, hash, activation code, reset code, pin no, pin number,
      ]
    not_names: [is, has]
    types: [text, binary]
    values: '^(\$(2[aby]|argon2id?|scrypt|[156])\$|pbkdf2[_:]sha|eyJ[A-Za-z0-9_-]{8,}\.[A-Za-z0-9_-]{8,}\.|AKIA[0-9A-Z]{16}$|-----BEGIN [A-Z ]*PRIVATE KEY)'
    enough: 0.01
    match:
      columns: [password, password_hash, client_secret, APIKey, users.salt]
      values: [$2b$12$abcdefghijklmnopqrstuv, eyJhbGciOiJub25lIn0.eyJzdWIiOiIxIn0.x]
    no_match:
      columns: [password_changed_at, recipes.salt, token_count, secretary]
      values: [$2.50, eyJust a word]

  # A pin can also be a chip's or a map's, so the values must agree.
  - name: pin
    class: credential
    label: PINs or their hashes
    hints: [pin]
    values: '^([0-9]{4}|[0-9]{6}|[0-9a-fA-F]{24,})$'
    match: {columns: [pin, access_pin], values: ["0412", 9f86d081884c7d659a2feaa0c55ad015]}
    no_match: {columns: [pin_count, spin], values: ["12", GPIO4]}

  # A token can also be a word of a text or a place in a listing, so the values must agree.
  - name: opaque_token
    class: credential
    label: secret tokens
    hints: [token]
    not_names: [page, next, continuation, cursor, sync, idempotency, request, lock, contract]
    values: '^[A-Za-z0-9_+/=.:-]{16,}$'
    match: {columns: [token, confirmation_token, token_hash], values: [x7Kq2-mZ9fLw0aB3tYcd]}
    no_match: {columns: [token_type, next_page_token], values: [Bearer, the quick brown fox jumps]}

  - name: geo_location
    label: coordinates
    names: [
      latitude, longitude, lat, lon, lng, lat long, coordinate, geolocation, geohash, gps, latitud,
      latitudine, longitudine, breitengrad, längengrad, breedtegraad, lengtegraad, coordenada,
      geo code,
    ]
    in_tables:
      tables: ["<address>"]
      names: [location, geo, geo location, geom, geometry, geography, spatial location, point, long]
    not_tables: ["<premises>"]
    types: [number, text, nested, binary, other]
    values: '(?i)^(point ?\(-?[0-9]|\(?-?[0-8]?[0-9]\.[0-9]{4,}, ?-?1?[0-9]{1,2}\.[0-9]{4,}\)?$)'
    enough: 0.5
    match:
      columns: [latitude, pickup_lng, addresses.location]
      values: ["POINT (4.8952 52.3702)", "52.37021, 4.89516"]
    no_match:
      columns: [latency, flat, airports.latitude, bins.location]
      values: ["1.5, 2.5", "52.37021"]
