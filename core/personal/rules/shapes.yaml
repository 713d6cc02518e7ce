# Personal data from values alone, whatever the column is called. Rules with `beside` take turns
# in this order, so one can build on what another found. Latin letters are written as ranges,
# since RE2 is slow to compile \p{L}.
rules:
  - name: full_name
    class: person_name
    label: names that start with a common given name
    not_names: [company, brand, vendor, supplier, product, street, city, school]
    values: &full '^[A-ZÀ-ÞĀ-ɏḀ-ỿ][A-Za-zÀ-ɏḀ-ỿ''’.-]*,?( ([A-ZÀ-ÞĀ-ɏḀ-ỿ][A-Za-zÀ-ɏḀ-ỿ''’.-]*|van|von|de|der|den|da|das|do|dos|di|del|la|le|bin|al)){0,3} [A-ZÀ-ÞĀ-ɏḀ-ỿ][A-Za-zÀ-ɏḀ-ỿ''’-]*\.?$'
    listed: [given_names]
    enough: 0.5
    distinct: 3
    match: {values: [Maria Okafor, JOHN Q. DOE, Jan van der Berg, "Núñez, José", Dr. Priya Rao]}
    no_match: {values: [Mark down, Port Louis, San Jose, Maria]}

  - name: given_and_family_name
    class: person_name
    label: a common given name with a common family name
    not_names: [company, brand, vendor, supplier, product, street, city, school, airport, station]
    values: &any_case '^[A-Za-zÀ-ɏḀ-ỿ][A-Za-zÀ-ɏḀ-ỿ''’.-]*(, ?| )([A-Za-zÀ-ɏḀ-ỿ''’.-]+ ){0,3}[A-Za-zÀ-ɏḀ-ỿ''’-]+\.?$'
    listed: [given_names, family_names]
    enough: 0.3
    match: {values: [Maria Okafor, "Smith, John", "SMITH,JOHN", maria okafor]}
    no_match: {values: [Johnson Controls, Victoria Station]}

  - name: family_and_given_name
    class: person_name
    label: a common family name before a common given name
    not_names: [company, brand, vendor, supplier, product, street, city, school, airport, station]
    values: *any_case
    listed: [family_names_first, given_names_last]
    enough: 0.3
    distinct: 3
    match: {values: [Okafor Maria, DUPONT Jean]}
    no_match: {values: [Port Louis, Hotel Maria]}

  # As in Vietnam, where a middle name follows the family name and the given name comes last.
  - name: family_and_middle_name
    class: person_name
    label: a common family name before a common middle name
    not_names: [company, brand, vendor, supplier, product, street, city, school, airport, station]
    values: *any_case
    listed: [family_names_first, given_names_second]
    enough: 0.3
    distinct: 3
    match: {values: [Phạm Thị Quyên, Nguyen Van Loc]}
    no_match: {values: [Port Louis, Jackson High School]}

  - name: titled_name
    class: person_name
    label: names with a title or initials
    values: '^((Mr|Mrs|Ms|Miss|Dr|Dra|Prof|Sr|Sra|Herr|Frau|Mme)\.? |([A-Z]\. ?){1,3} ?)[A-ZÀ-Þ][a-zÀ-ɏḀ-ỿ''’][A-Za-zÀ-ɏḀ-ỿ''’ .-]+$|^[A-ZÀ-Þ][a-zÀ-ɏḀ-ỿ''’][A-Za-zÀ-ɏḀ-ỿ''’-]+(, [A-Z]|,?( ?[A-Z]\.){1,3})$'
    enough: 0.7
    distinct: 3
    match: {values: [Dr. Zwolinska, J. R. Quill, "Quill, J."]}
    no_match: {values: [E. coli, Vitamin C, U.S.A.]}

  - name: given_name
    class: person_name
    label: common given names
    values: '^[A-Za-zÀ-ɏḀ-ỿ]{2,}([ -][A-Za-zÀ-ɏḀ-ỿ]{2,}| [A-Za-zÀ-ɏḀ-ỿ]\.?)?$'
    listed: [given_names]
    enough: 0.6
    distinct: 15
    match: {values: [Maria, JOSE, Jean-Luc, priya]}
    no_match: {values: [Kettle, Georgia, April, Maria 2]}

  - name: family_name
    class: person_name
    label: common family names
    values: '^((?i:van|von|de|der|den|da|di|del|la|le|o) ){0,2}[A-Za-zÀ-ɏḀ-ỿ][A-Za-zÀ-ɏḀ-ỿ''’-]+$'
    listed: [family_names]
    enough: 0.45
    distinct: 15
    match: {values: [Okafor, GARCIA, van Dijk, Müller]}
    no_match: {values: [Kettle, Berlin, Black, Okafor Ltd]}

  - name: non_latin_name
    class: person_name
    label: common names
    values: '^[^\x00-\x{24F}]+( [^\x00-\x{24F}]+){0,2}$'
    listed: [non_latin_names]
    enough: 0.5
    distinct: 15
    match: {values: [Иван Петров, 佐藤, محمد]}
    no_match: {values: [Чайник, Maria]}

  # A rare given name before a rare family name: few are listed, but they come as a pair.
  - name: given_name_in_pair
    class: person_name
    label: given names
    values: &word '^((?i:van|von|de|der|den|da|di|del|la|le) ){0,2}[A-ZÀ-ÞĀ-ɏḀ-ỿ][A-Za-zÀ-ɏḀ-ỿ''’-]+$'
    listed: [given_names]
    beside: {classes: [name_beside_name], alike: true, unnamed: true, within: 1, enough: 0.24}
    distinct: 15
    match: {values: [Maria]}
    no_match: {values: [Kettle]}

  - name: given_name_beside_person
    class: person_name
    label: given names
    values: *word
    listed: [given_names]
    beside: {classes: [sex, email, birth_date, given_name, family_name], within: 2, enough: 0.3}
    distinct: 15
    match: {values: [Maria]}
    no_match: {values: [Kettle]}

  - name: family_name_beside_person
    class: person_name
    label: family names
    values: *word
    listed: [family_names]
    beside: {classes: [given_name, given_name_beside_person, given_name_in_pair, sex, birth_date],
             within: 2, enough: 0.3}
    distinct: 8
    match: {values: [Okafor]}
    no_match: {values: [Kettle]}

  - name: name_beside_name
    class: person_name
    label: people's names
    values: *word
    beside: {classes: [given_name, family_name, given_name_beside_person, family_name_beside_person,
                       given_name_in_pair],
             within: 1, at_most: 1, enough: 0.8}
    distinct: 10
    match: {values: [Zwolinska, O'Dwyer]}
    no_match: {values: [Sales Manager, "4411"]}

  - name: non_latin_name_beside_name
    class: person_name
    label: people's names
    values: '^[Ѐ-ЯΆ-Ϋ][а-џά-ώ]+$'
    beside: {classes: [non_latin_name], within: 1, unnamed: true, enough: 0.9}
    distinct: 15
    match: {values: [Марфа]}
    no_match: {values: [Старший продавец, Maria]}

  - name: name_beside_id
    class: person_name
    label: people's names
    values: '^[A-ZÀ-Þ][A-Za-zÀ-ɏḀ-ỿ''’.-]+( [A-ZÀ-Þ][A-Za-zÀ-ɏḀ-ỿ''’.-]*){0,4} ?$'
    beside: {classes: [dated_id], within: 1, unnamed: true, enough: 0.8}
    distinct: 50
    match: {values: [WAYAN SUKERTI, Dewi]}
    no_match: {values: [in transit, "4411"]}

  # Few are listed, but the table has sexes or dates of birth.
  - name: rare_given_name
    class: person_name
    label: given names
    values: *word
    listed: [given_names]
    beside: {classes: [demographic, birth_date], unnamed: true, enough: 0.3}
    distinct: 25
    match: {values: [Maria]}
    no_match: {values: [Kettle]}

  - name: initial_beside_name
    class: person_name
    label: initials
    values: '^[A-Z]\.?$'
    beside: {classes: [given_name, given_name_beside_person], within: 1, enough: 0.6}
    distinct: 8
    match: {values: [J., K]}
    no_match: {values: [JK, "4"]}

  - name: street
    class: address
    label: street addresses
    not_tables: ["<premises>"]
    values: '(?i)^([0-9]{1,5}[a-z]?,? )?(rue|avenue|av|avda|avenida|boulevard|bd|chemin|impasse|allée|quai|calle|c/|carrera|paseo|plaza|camino|glorieta|ronda|pasaje|callejón|cuesta|rambla|urbanización|carretera|calzada|viaducto|privada|prolongación|circuito|periférico|andador|retorno|cerrada|rua|travessa|alameda|praça|rodovia|estrada|via|viale|piazza|vicolo|largo|corso|strada|ul|ulica|aleja|plac|jl|jalan|gang|bulevardul|aleea|intrarea|soseaua|drumul|trg|náměstí|námestie|avinguda|carrer|viela|ladeira|borgo|contrada)\.? .*[A-Za-zÀ-ɏḀ-ỿ]{2}|[A-Za-zÀ-ɏḀ-ỿ]{2}[ -]?(stra(ss|ß)e|str\.?|weg|gasse|platz|allee|ring|damm|straat|laan|plein|gracht|dreef|gatan|vägen|gata|veien|vej|gade|katu|tie|kuja|polku|utca|ulica|cesta|boulevard|singel|dijk|kade|steeg|gränd|stigen|vegen|stræde) [0-9]{1,4}|(^| )(đường|phố|ngõ|hẻm|mah\.|mahallesi|sokak|caddesi|буд\.|кв\.|вул\.|вулиця) [^ ]|[0-9]丁目|[0-9]番地|[路街巷道][0-9]+[号號]|[가-힣][0-9]*[로길] [0-9]|\brt\.? ?[0-9]{1,3}[ /]+rw\b|^(flat|studio|apt\.?|suite|h\.? ?no\.?) [0-9]+[a-z]?[,\s]+[a-z0-9]|^[0-9/-]+,? .* (marg|nagar|chowk|ganj|path|zila)$|^(ул|пер|пр|наб|бул|ш)\. |^p\.? ?o\.? box [0-9]|^[0-9]{1,6}[a-z]?,? ([A-Za-zÀ-ɏḀ-ỿ0-9''.-]+ ){1,4}(street|st|road|rd|avenue|ave?|lane|ln|drive|dr|boulevard|blvd|bl|court|ct|way|place|pl|circle|cir|loop|trail|square|sq|parkway|pkwy|highway|hwy|terrace|apt|suite)\b'
    enough: 0.35
    distinct: 5
    match:
      values: ["12, rue des Lilas", Calle Mayor 4, Lindenstraße 7, Kerkstraat 12, PO Box 81, 9 Elm Cir.]
    no_match: {values: [Via, 12 boxes of nails, Version 12]}

  - name: street_beside_person
    class: address
    label: street addresses
    not_tables: ["<premises>"]
    values: '^[0-9]{1,6}[A-Za-z]?,? [A-Za-zÀ-ɏḀ-ỿ0-9''.-]*[A-Za-zÀ-ɏḀ-ỿ][A-Za-zÀ-ɏḀ-ỿ.]*,? .*[A-Za-zÀ-ɏḀ-ỿ]{2}|^[A-Za-zÀ-ɏḀ-ỿ. -]{3,}([Ss]tr\.|[Ss]tra(ss|ß)e|[Ww]eg|straat| (Street|St\.?|Road|Rd\.?|Avenue|Ave\.?|Lane|Drive))$|, [A-Z]{2},? [0-9]{5}\b|^[A-ZÀ-ÞĀ-ɏḀ-ỿΆ-Я][A-Za-zÀ-ɏḀ-ỿΆ-џ''. -]{5,},? [0-9]{1,4}[A-Za-z]?([/-][0-9]{1,4})?$'
    beside: {classes: [person_name, phone, postal_code], enough: 0.7}
    distinct: 15
    match: {values: [4 Alder Meadows, Oude Haven 12]}
    no_match: {values: [12 Jan 2026, 30 days]}

  - name: street_without_number
    class: address
    label: streets
    not_tables: ["<premises>"]
    values: '^[A-ZÀ-Þ][A-Za-zÀ-ɏ. -]{2,}([Ss]tra(ss|ß)e|[Ss]tr\.|[Ww]eg|[Gg]asse|[Aa]llee|straat|laan|plein|gracht|dreef|gatan|vägen|veien|vej|gade|katu| utca)$'
    beside: {classes: [], unnamed: true, enough: 0.6}
    distinct: 5
    match: {values: [Lindenstraße, Kerkstraat]}
    no_match: {values: [Weg, Leeds]}

  - name: house_number
    class: address
    label: house numbers
    not_tables: ["<premises>"]
    values: '^[1-9][0-9]{0,2} ?[A-Za-z]?$'
    beside: {classes: [street_without_number], within: 1, after: true, enough: 0.8}
    distinct: 5
    match: {values: ["12", 7b]}
    no_match: {values: ["02139", Leeds]}

  - name: second_address_line
    class: address
    label: flats or suites
    values: '(?i)^(# ?[0-9]|(apt|apartment|suite|ste|unit|floor|flat|room|building|bldg|box|space|piso|apto)\b.*[0-9])'
    beside: {classes: [address], within: 1, enough: 0.4}
    match: {values: [Apt. 4, "# 12", Suite 300]}
    no_match: {values: [United, "12"]}

  - name: written_phone
    class: phone
    label: phone numbers
    not_tables: ["<premises>"]
    values: '^((\+|00)?[0-9]{1,3}[ -]?)?\([0-9]{1,5}\) ?[0-9][0-9 .-]{4,12}[0-9]( ?x[0-9]{1,6})?$|^((\+?1|001)[ .-])?[2-9][0-9]{2}[ .-][0-9]{3}[ .-][0-9]{4}( ?x[0-9]{1,6})?$|^0[1-9]([ .][0-9]{2}){4}$|^0[1-9][0-9]{0,2}-([1-9][0-9]{5,7}|[0-9]{3,4}-[0-9]{4}|[0-9]{2,3} [0-9]{2,3} [0-9]{2})$|^0[1-9][0-9]{1,3}[ /][0-9]{3,4} ?[0-9]{3,4}$|^\+[1-9][0-9]{0,2}([ .-]?[0-9]){8,12}$'
    enough: 0.5
    distinct: 3
    match: {values: [(171) 555-2222, 408 496-7223, 01 23 45 67 89, 020 7946 0958, 555.010.4477x12]}
    no_match: {values: ["2026-05-01", 0-13-110362-8, "1715000000", 10-4020-000676]}

  - name: phone_beside_person
    class: phone
    label: phone numbers
    not_tables: ["<premises>"]
    values: '^\+?([02-9][0-9]{9}|[0-9]{11,12}|[0-9]{3}-[0-9]{4}|[0-9]{2,3}( [0-9]{2,3}){2,3}|[0-9(]{1,5}[ ()./-]{1,2}([0-9][ ()./-]{0,2}){6,12}[0-9])$'
    beside: {classes: [person_name, address, email], enough: 0.7}
    distinct: 15
    match: {values: ["5550104477", 030-0074321, 1.650.555.0100]}
    no_match: {values: ["2026-05-01", 31.12.2025, "10482", "1204.50"]}

  - name: postcode_beside_address
    class: postal_code
    label: postcodes
    not_tables: ["<premises>"]
    values: '^([0-9]{4,6}|[0-9]{5}(-?[0-9]{3}|-[0-9]{4})|[0-9]{2,4}[ -][0-9]{2,4}|[0-9]{4} ?[A-Z]{2}|[A-Z][A-Z0-9]{1,3} ?[0-9][A-Z0-9]{2})$'
    beside: {classes: [address], within: 5, after: true, enough: 0.7}
    match: {values: ["02139", 02139-4307, K1A 0B1, 1012 AB]}
    no_match: {values: ["12", Leeds]}

  - name: postcode_before_address
    class: postal_code
    label: postcodes
    not_tables: ["<premises>"]
    values: '^[0-9]{5}$'
    beside: {classes: [address], within: 2, unnamed: true, enough: 0.9, repeats: true}
    match: {values: ["46282"]}
    no_match: {values: ["12"]}

  - name: number_beside_address
    class: postal_code
    label: postcodes
    not_tables: ["<premises>"]
    types: [integer]
    values: '^[0-9]{3}([0-9][1-9]|[1-9]0)$'  # a salary is round
    beside: {classes: [address], within: 4, after: true, enough: 0.7, repeats: true}
    match: {values: ["94025"]}
    no_match: {values: ["12", "40000"]}

  - name: coordinate_beside_address
    class: geo_location
    label: coordinates
    not_tables: ["<premises>"]
    types: [number]
    values: '^-?(1[0-7][0-9]|[1-9]?[0-9])\.[0-9]{4}[0-9]*[1-9]'
    beside: {classes: [address], enough: 0.7}
    distinct: 15
    match: {values: ["52.37021", "-122.41942"]}
    no_match: {values: ["12.5000", "1204.12345"]}

  # A region, the date of birth and a serial number, as in Indonesia and in China.
  - name: dated_id
    class: national_id
    label: ID numbers that hold a date of birth
    types: [text, integer]
    values: '^((1[1-9]|21|3[1-6]|5[1-3]|6[1-5]|7[1-6]|8[12]|9[1-6])[0-9]{4}([04][1-9]|[1256][0-9]|[37][01])(0[1-9]|1[0-2])[0-9]{6}|[1-8][0-9]{5}(19|20)[0-9]{2}(0[1-9]|1[0-2])(0[1-9]|[12][0-9]|3[01])[0-9]{3}[0-9X])$'
    enough: 0.8
    distinct: 5
    match: {values: ["3174054107900002", 11010519491231002X]}
    no_match: {values: ["4111111111111111", "2026050112000001", "1715000000000000"]}

  - name: id_beside_person
    class: national_id
    label: personal ID numbers
    values: '^([0-9]{9}|[A-Z][0-9]{7,8}[A-Z]?|[0-9]{8}-?[A-Z]|[0-9]{6}[ -][0-9]{4}|[12][0-9]{14}|[0-9]{17}[0-9X]|[A-Z]{2}( ?[0-9]{2}){3} ?[A-Z]|[0-9]{3}\.[0-9]{3}\.[0-9]{3}-[0-9]{2}|[0-9]{6,8}-[0-9]{4}|[A-Z]{4}[0-9]{6}[HM][A-Z]{5}[A-Z0-9][0-9])$'
    beside: {classes: [person_name, sex], enough: 0.7}
    distinct: 15
    match: {values: ["295847284", X12345678, 12345678Z]}
    no_match: {values: ["10482", AB-12]}

  - name: digits_beside_person
    class: national_id
    label: personal ID numbers
    types: [text, integer]
    values: '^([0-9]{9}|[A-Z]{1,2}[0-9]{6,8})$'
    beside: {classes: [person_name, demographic, birth_date], unnamed: true, enough: 0.9}
    distinct: 3
    match: {values: ["295847284", P103014]}
    no_match: {values: ["10482", AB-12]}

  - name: long_number_beside_person
    class: national_id
    label: personal ID or phone numbers
    types: [integer]
    values: '^[2-9][0-9]{9}$'
    beside: {classes: [person_name], within: 3, after: true, unnamed: true, enough: 0.8}
    distinct: 15
    match: {values: ["7950104477"]}
    no_match: {values: ["1715000000", "10482"]}

  - name: year_beside_person
    class: birth_date
    label: years of birth
    types: [integer]
    values: '^19[2-9][0-9]$'
    beside: {classes: [person_name], within: 5, after: true, unnamed: true, enough: 0.8, repeats: true}
    distinct: 40
    match: {values: ["1961"]}
    no_match: {values: ["2024", "61"]}

  - name: round_sum_beside_person
    class: pay
    label: salaries
    types: [integer, number]
    values: '^[1-9][0-9]{1,3}[05]0(\.0+)?$'
    beside: {classes: [person_name, demographic, birth_date], unnamed: true, enough: 0.6}
    distinct: 5
    match: {values: ["42000", "97500.00"]}
    no_match: {values: ["100", "10482", "12.50"]}

  - name: sum_after_person
    class: pay
    label: salaries
    types: [integer, number]
    values: '^([3-9][0-9]{4}|1[0-9]{5})(\.[0-9]{1,2})?$'
    beside: {classes: [person_name], within: 4, after: true, unnamed: true, enough: 0.8}
    distinct: 15
    match: {values: ["63996", "118250.50"]}
    no_match: {values: ["1998", "10482"]}

  - name: handle
    class: username
    label: user names made of people's names
    values: '^[A-Za-z][a-z]+([._][A-Za-z][a-z]*[0-9]{0,4}|[0-9]{1,4})$'
    listed: [given_names]
    enough: 0.4
    distinct: 15
    match: {values: [maria.okafor, john84]}
    no_match: {values: [batch_loader, report.pdf]}

  - name: handle_beside_person
    class: username
    label: user names
    values: '^[a-z][a-z._]{2,}[0-9]{0,6}$'
    beside: {classes: [person_name, email], within: 2, enough: 0.9}
    distinct: 50
    match: {values: [mokafor, user12]}
    no_match: {values: [Maria, a@example.org]}

  - name: hash_beside_login
    class: credential
    label: password hashes
    values: '^([0-9a-fA-F]{32}|[0-9a-fA-F]{40}|[0-9a-fA-F]{64}|[0-9a-fA-F]{128})$'
    beside: {classes: [username, email], within: 3, enough: 0.9}
    match: {values: [d41d8cd98f00b204e9800998ecf8427e]}
    no_match: {values: [d41d8cd9]}

  - name: encoded_hash
    class: credential
    label: hashes or keys in Base64
    values: '^([A-Za-z0-9+/]{27}=|[A-Za-z0-9+/]{43}=|[A-Za-z0-9+/]{86}==)$'
    enough: 0.95
    distinct: 15
    match: {values: [47DEQpj8HBSa+/TImW+5JCeuQeRkm5NMpJWZG3hSuFU=]}
    no_match: {values: [aGVsbG8=]}

  - name: salt_beside_hash
    class: credential
    label: salts
    values: '^[A-Za-z0-9+/]{6,42}={1,2}$'
    beside: {classes: [credential], within: 1, enough: 0.9}
    match: {values: [bE3XiWw=]}
    no_match: {values: [Kettle]}
