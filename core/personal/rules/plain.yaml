# Classes that are evidence, and not personal data.
rules:
  - name: url
    label: URLs
    type: None
    values: '(?i)^([a-z][a-z0-9+.-]{1,15}://|www\.)[^ ]+$'
    enough: 0.6
    overrules_names: true
    match: {values: ["https://example.org/a?b=1", www.example.org, "s3://bucket/key"]}
    no_match: {values: [report.pdf, see the site]}

  - name: host_name
    label: host names
    type: None
    values: '(?i)^([a-z0-9][a-z0-9-]{0,62}\.){1,6}(com|org|net|edu|gov|io|dev|cloud|info|biz|local|internal|corp|lan|example|eu|us|uk|ca|au|de|fr|es|it|nl|br|jp|cn|ch|se)$'
    enough: 0.6
    match: {values: [db1.example.org, EXAMPLE.CO.UK, cache-2.internal]}
    no_match: {values: [report.pdf, setup.py, ana.ruiz, 192.0.2.17]}

  - name: date_as_text
    label: dates stored as text
    type: None
    values: '^((19|20)[0-9]{2}[-/][01]?[0-9][-/][0-3]?[0-9]|[0-3]?[0-9][-/.][0-3]?[0-9][-/.](19|20)[0-9]{2})([ T][0-9]{1,2}:[0-9]{2}.{0,16})?$'
    enough: 0.9
    match: {values: ["2026-05-01", "2026-05-01T09:00:00Z", 31.12.2025]}
    no_match: {values: [555-010-4477, "1715000000"]}

  - name: number_as_text
    label: numbers stored as text
    type: None
    values: '^[-+]?([0-9]+|[0-9]{1,3}(,[0-9]{3})+)(\.[0-9]+)?$'
    enough: 0.9
    match: {values: ["12", "-0.5", "1,204.50"]}
    no_match: {values: [1.2.3, A12]}

  - name: uuid
    label: UUIDs
    type: None
    values: '(?i)^\{?[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\}?$'
    enough: 0.9
    match: {values: [123e4567-e89b-12d3-a456-426614174000]}
    no_match: {values: [123e4567]}

  # These say something about a person without saying who: never tagged, and never sampled.
  - name: personal_attribute
    label: personal attributes or free text
    type: None
    private: true
    names: [
      gender, sex, race, ethnicity, religion, nationality, marital status, sexual orientation, age,
      salary, wage, income, bonus, credit score, city, town, note, comment, remark, message, resume,
      account number, token, pin, license plate, licence plate, imei, vin, place of birth,
      birth place, citizenship, photo, "<document>", rut, rfc, cuit, nit, ruc, nip, inn,
    ]
    types: [text, integer, number]
    match: {columns: [gender, annual_salary, notes]}
    no_match: {columns: [page, capacity]}

  # Two capitalised words can be a person, whatever the column is called.
  - name: proper_name
    label: names of people, places or things
    type: None
    private: true
    values: '^\p{Lu}\p{Ll}+,?( \p{Lu}\.?)? \p{Lu}[\p{L}''’-]+$'
    enough: 0.8
    match: {values: [Ada Okafor, Port Louis]}
    no_match: {values: [shipped, In transit]}

  # These two tell the mailboxes of departments from those of their staff.
  - name: shared_mailbox
    label: mailboxes that are named after a task or a subject
    type: None
    values: '(?i)^(info|contact|contac?to|kontakt|office|mail|hello|admin|sales|ventas|vendas|orders?|support|service|help|billing|accounts|enquiries|inquiries|reception|bookings?|reservations|press|hr|[a-z]+(-[a-z]+)+)@'
    enough: 0.6
    match: {values: [sales@example.org, marine-biology@example.org]}
    no_match: {values: [aruiz@example.org, ana.ruiz@example.org]}

  - name: own_mailbox
    label: mailboxes that may be named after people
    type: None
    values: '(?i)^([a-z]+[._][a-z._]+[0-9]*|[a-z]+[0-9]{2,4})@|@(gmail|googlemail|yahoo|hotmail|outlook|live|icloud|aol|gmx|proton(mail)?|yandex|qq)\.'
    enough: 0.6
    match: {values: [ana.ruiz@example.org, aruiz84@example.org, aruiz@gmail.com]}
    no_match: {values: [sales@example.org, marine-biology@example.org]}

  - name: firm_name
    label: names of firms
    type: None
    values: '(?i)[ ,](inc|ltd|llc|llp|plc|co|corp|corporation|company|limited|group|gmbh|ag|kg|s\.?a|s\.?l|s\.?r\.?l|s\.?p\.?a|ltda|[bn]\.?v|pty|stores?|shop|sarl|sas|s\.?r\.?o|o\.?o|ab|oy|aps|a/s|a\.ş|şti|kft|bhd|eireli|e\.v|ohg|sons)\.?$|\b(industries|enterprises?|services?|solutions|systems|technolog(y|ies)|holdings?|partners|associates|suppl(y|ies)|trading|international|engineering|electronics?|electric|manufacturing|logistics|consulting|construction|distribut[a-z]+|imports?|exports?|products|goods|foods?|motors|sports?|sporting|furni[a-z]+|hardware|software|computers?|books|designs?|insurance|airlines|market|mart|outlet|gallery|restaurant|hotel|hospital|clinic|pharmacy|university|school|institute|agency|cent(er|re)|club)\b|^(pt|cv|ooo|ооо|зао|công ty)[. ]|株式会社|有限公司'
    enough: 0.6
    match: {values: ["Quill & Roth, Inc.", Nordlicht GmbH]}
    no_match: {values: [Maria Blanco, Lisa]}
