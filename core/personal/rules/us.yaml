rules:
  - name: us_ssn
    class: national_id
    label: US Social Security numbers
    names: [ssn, social security, itin]
    types: [text, integer, nested]
    not_names: [sku, part, rate, tax, amount]
    values: '(^|[^0-9A-Za-z-])(00[1-9]|0[1-9][0-9]|[1-9][0-9]{2})-(0[1-9]|[1-9][0-9])-[0-9]{4}($|[^0-9A-Za-z-])'
    enough: 0.01
    match: {columns: [ssn, SocialSecurityNumber, ssn_last4], values: [078-05-1120, "SSN 219-09-9999."]}
    no_match: {columns: [session, social_security_tax], values: [000-12-3456, "2026-05-0112", 555-010-4477]}

  - name: us_phone
    class: phone
    label: phone numbers
    not_tables: ["<premises>"]
    not_names: [sku, part, order, invoice, tracking, account]
    values: '^(1[ .-])?(\([2-9][0-9]{2}\) ?|[2-9][0-9]{2}[.-])[0-9]{3}[.-][0-9]{4}$'
    enough: 0.5
    match: {values: ["(555) 010-4477", 555-010-4477, 1-555-010-4477]}
    no_match: {values: ["1715000000", 078-05-1120]}

  - name: us_npi
    class: national_id
    label: US provider identifiers
    names: [npi]
    types: [text, integer]
    match: {columns: [npi, provider_npi]}
    no_match: {columns: [npi_status]}
