rules:
  - name: ca_sin
    class: national_id
    label: Social Insurance Numbers
    hints: [sin, nas, social insurance]
    types: [text, integer]
    values: '^[0-9]{3}[ -]?[0-9]{3}[ -]?[0-9]{3}$'
    checksum: luhn
    match: {columns: [sin, employee_sin], values: [046 454 286]}
    no_match: {columns: [basin], values: [046 454 287]}

  - name: ca_postcode
    class: postal_code
    label: Canadian postal codes
    not_tables: ["<premises>"]
    values: '^[ABCEGHJ-NPRSTVXY][0-9][A-Z] [0-9][A-Z][0-9]$'
    enough: 0.7
    match: {values: [K1A 0B1]}
    no_match: {values: [D1A 0B1]}
