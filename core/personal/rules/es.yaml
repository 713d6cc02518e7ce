words:
  person: [cliente, empleado, usuario, paciente, persona]

rules:
  - name: es_person_name
    class: person_name
    label: people's names
    names: [apellido, apellido paterno, apellido materno, nombre completo, nombre cliente]
    in_tables: {tables: ["<person>"], names: [nombre]}
    match: {columns: [apellidos]}
    no_match: {columns: [productos.nombre]}

  - name: es_address
    class: address
    label: postal addresses
    names: [direccion, domicilio, calle]
    not_names: [ip, mac, email, mail, web]
    not_tables: ["<premises>"]
    match: {columns: [Dirección]}
    no_match: {columns: [direccion_id]}

  - name: es_postal_code
    class: postal_code
    label: postcodes
    names: [codigo postal]
    not_tables: ["<premises>"]
    types: [text, integer]
    match: {columns: [codigo_postal]}
    no_match: {columns: [codigo]}

  - name: es_email
    class: email
    label: e-mail addresses
    names: [correo, correo electronico]
    match: {columns: [correo_electronico]}
    no_match: {columns: [correo_id]}

  - name: es_phone
    class: phone
    label: phone numbers
    names: [telefono, movil, celular]
    not_tables: ["<premises>"]
    match: {columns: [Teléfono]}
    no_match: {columns: [telefono_tipo]}

  - name: es_birth_date
    class: birth_date
    label: dates of birth
    names: [fecha de nacimiento, fecha nacimiento]
    types: [date, timestamp, text]
    match: {columns: [fecha_nacimiento]}
    no_match: {columns: [fecha_pedido]}

  - name: es_credential
    class: credential
    label: passwords
    names: [contrasena]
    match: {columns: [contraseña]}
    no_match: {columns: [contrato]}

  - name: es_dni
    class: national_id
    label: Spanish DNI or NIE numbers
    names: [dni, nif]
    hints: [nie, documento]
    values: '^([0-9]{8}|[XYZ][0-9]{7})-?[A-HJ-NP-TV-Z]$'
    match: {columns: [dni], values: [12345678Z, X1234567L]}
    no_match: {columns: [unif], values: ["12345678"]}
