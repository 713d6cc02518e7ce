rules:
  - name: au_tfn
    class: national_id
    label: tax file numbers
    names: [tax file number, tfn]
    types: [text, integer]
    values: '^[0-9]{3} ?[0-9]{3} ?[0-9]{3}$'
    checksum: {weights: [1, 4, 3, 7, 5, 8, 6, 9, 10], modulus: 11}
    match: {columns: [tax_file_number], values: [123 456 782]}
    no_match: {columns: [file_number], values: [123 456 789]}
