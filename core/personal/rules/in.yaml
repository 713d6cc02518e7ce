rules:
  - name: in_aadhaar
    class: national_id
    label: Aadhaar numbers
    names: [aadhaar, aadhar, adhaar, adhar, uidai, pan card, uan number, uan no]
    types: [text, integer]
    match: {columns: [aadhaar_no]}
    no_match: {columns: [aadhaar_status]}

  - name: in_pan
    class: national_id
    label: Indian PANs
    hints: [pan]
    values: '^[A-Z]{3}[ABCFGHJLPT][A-Z][0-9]{4}[A-Z]$'
    enough: 0.8
    match: {columns: [pan_number], values: [ABCPE1234F]}
    no_match: {columns: [span], values: [ABCDE1234F]}
