# What is personal only in a table about people.
rules:
  - name: demographic
    label: people's age, gender, family status, origin or beliefs
    names: [
      sexual orientation, gender identity, political affiliation, union membership, criminal record,
      criminal history, conviction status, parole status, probation status, antecedentes penales,
      casier judiciaire, vorstrafen,
    ]
    in_tables:
      tables: ["<person>"]
      names: [
        gender, gender code, gender cd, gndr, sex, sex code, sex cd, birth sex, is male, is female,
        sexo, sexe, sesso, geschlecht, genero, geslacht, marital status, marital,
        marital status code, civil status, married, is married, estado civil, edo civil, etat civil,
        stato civile, situation familiale, familienstand, burgerlijke staat, religion,
        "religion <qualifier>", religious affiliation, konfession, religiao, religione, religie,
        ethnicity, "ethnicity <qualifier>", ethnic group, ethnic origin, race, caste, etnia, ethnie,
        raza, raca, age, age year, age in year, current age, edad, idade, alter, leeftijd,
        sexo biologico, genere, geschl, marriage status, marital stat, relationship status,
        situation matrimoniale, situacao civil, burgerlijke stand, zivilstand, faith, ethnic,
        cor raca, raca cor, gndr cd, tp sexo, situation de famille, "gender <qualifier>",
        "sex <qualifier>", fam stand, fam status, mar status, est civil, civil state,
      ]
    not_tables: ["<animal>", "<body>", "<premises>", event, competition]
    types: [text, integer, boolean, number]
    match: {columns: [members.religion, people.gender, patient_ethnicity, students.StudSex]}
    no_match: {columns: [garments.gender, countries.religion, results.race, dogs.sex]}

  - name: qualified_trait
    class: demographic
    label: people's gender, family status, origin or beliefs
    in_tables:
      tables: ["<person>"]
      pattern: '\b(gender|sex|ethnic|ethnicity|religion|marital|caste)( (status|group|origin|type|category))?( (id|key|code|cd|name|desc|description|concept id))?$|^age (group|band|range|bracket|at \w+)$'
    not_names: [preferred, required, target, allowed, show, hide, same, product, item, "<animal>"]
    not_tables: ["<animal>", "<body>", "<premises>", event, competition]
    types: [text, integer, boolean, number]
    match: {columns: [contacts.gender_id, applicants.declared_ethnic_group]}
    no_match: {columns: [genders.gender_id, users.preferred_gender, users.gender_restriction]}

  - name: birth_place
    class: demographic
    label: places of birth
    names: ["<place> <birth>", "<birth> <place>", geburtsort]
    not_tables: ["<animal>"]
    match: {columns: [place_of_birth, tempatlahir, Geburtsort]}
    no_match: {columns: [place, horses.birth_place]}

  - name: death_date
    label: dates of death
    names: [date of death, died on, "<date> <death>", "<death> <date>"]
    in_tables: {tables: ["<person>"], names: [dod, died, death, death year, death time]}
    not_tables: ["<animal>"]
    types: [date, timestamp, text, integer]
    match: {columns: [DeathDate, patients.dod]}
    no_match: {columns: [contracts.dod, death_rate]}

  # It shows that a table is about people.
  - name: sex
    label: sexes
    type: None
    values: &sexes '(?i)^([mfhwv]|male|female|man|woman|masculino|femenino|feminino|hombre|mujer|homme|femme|masculin|féminin|männlich|weiblich|maschio|femmina|vrouw|erkek|kadın|nam|nữ|laki-laki|perempuan|pria|wanita|kobieta|mężczyzna|muž|žena|mies|nainen|kvinna|kvinne|férfi|nő|男性|女性|남|여|ذكر|أنثى|муж.*|жен.*|[мж男女])$'
    enough: 0.9
    distinct: 2
    match: {values: [F, male]}
    no_match: {values: [S, mail]}

  - name: sex_beside_person
    class: demographic
    label: sexes
    not_tables: ["<animal>", "<body>", "<premises>", event, competition]
    values: *sexes
    beside: {classes: [person_name, birth_date, national_id, email, phone, demographic], enough: 0.9}
    distinct: 2
    match: {values: [F, male]}
    no_match: {values: [S, mail]}

  - name: unnamed_sex
    class: demographic
    label: sexes
    values: *sexes
    beside: {classes: [], unnamed: true, enough: 0.95, repeats: true}
    distinct: 2
    match: {values: [F, male]}
    no_match: {values: [S, mail]}

  - name: age_beside_sex
    class: demographic
    label: ages
    types: [integer]
    values: '^(1[89]|[2-8][0-9])$'
    beside: {classes: [sex], within: 2, unnamed: true, enough: 0.6, repeats: true}
    distinct: 25
    match: {values: ["34"]}
    no_match: {values: ["3", "180"]}

  - name: marital_status
    class: demographic
    label: marital statuses
    values: '(?i)^(married|unmarried|never.married|divorced|widow(ed|er)?|casad[oa]|solte(i)?r[oa]|divorciad[oa]|vi[uú][dv][oa]|ledig|verheiratet|geschieden|verwitwet|mariée?|célibataire|divorcée?|coniugat[oa]|celibe|nubile|gehuwd|ongehuwd)($|[ -])'
    enough: 0.25
    distinct: 2
    not_tables: [status, marital status, type, code, lookup]
    match: {values: [MARRIED, Soltera, ledig]}
    no_match: {values: [Single room, Double]}

  - name: belief_or_origin
    class: demographic
    label: religions or ethnic groups
    values: '(?i)\b(catholic|protestant|christian(ity)?|jewish|muslim|buddhist|hindu|baptist|methodist|lutheran|episcopalian|presbyterian|atheist|katholisch|evangelisch|católic[oa]|caucasian|hispanic|nonhispanic|latino|african.american)\b'
    beside: {classes: [person_name, birth_date, sex, demographic], enough: 0.3, repeats: true}
    match: {values: [Roman Catholic, HISPANIC OR LATINO]}
    no_match: {values: [White, Christiansen]}

  - name: origin_beside_trait
    class: demographic
    label: ethnic groups
    values: '(?i)^(white|black|asian|hispanic|native)\b'
    beside: {classes: [sex, demographic], within: 2, unnamed: true, enough: 0.7, repeats: true}
    match: {values: [WHITE, Black/African]}
    no_match: {values: [Blue, Whitehall]}
