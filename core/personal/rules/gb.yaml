rules:
  - name: gb_nino
    class: national_id
    label: National Insurance numbers
    names: [nino, ni number, national insurance number, national insurance no]
    values: '^[A-CEGHJ-PR-TW-Z][A-CEGHJ-NPR-TW-Z]( ?[0-9]{2}){3} ?[A-D]$'
    enough: 0.8
    match: {columns: [ni_number], values: [AB123456C, AB 12 34 56 C]}
    no_match: {columns: [mini_number], values: [DQ123456C, AB123456Z]}

  - name: gb_nhs
    class: health_record_number
    label: NHS numbers
    type: phi
    names: [nhs number, nhs no]
    hints: [nhs, nhs id, patient]
    types: [text, integer]
    values: '^[0-9]{3}[ -]?[0-9]{3}[ -]?[0-9]{4}$'
    checksum: {weights: [10, 9, 8, 7, 6, 5, 4, 3, 2, 1], modulus: 11}
    match: {columns: [nhs_number], values: [943 476 5919]}
    no_match: {columns: [nhs_trust], values: [943 476 5918]}

  - name: gb_postcode
    class: postal_code
    label: UK postcodes
    not_tables: ["<premises>"]
    values: '^[A-PR-UWYZ][A-HK-Y]?[0-9][0-9A-Z]? [0-9][ABD-HJLNP-UW-Z]{2}$'
    enough: 0.7
    match: {values: [SW1A 1AA, M1 1AE]}
    no_match: {values: ["10482", A1 2]}
