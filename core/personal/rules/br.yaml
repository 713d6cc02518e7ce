words:
  person: [cliente, funcionario, usuario, paciente, pessoa]

rules:
  - name: br_person_name
    class: person_name
    label: people's names
    names: [sobrenome, nome completo, nome cliente]
    in_tables: {tables: ["<person>"], names: [nome]}
    match: {columns: [sobrenome]}
    no_match: {columns: [produtos.nome]}

  - name: br_address
    class: address
    label: postal addresses
    names: [endereco, logradouro]
    not_names: [ip, mac, email, mail, web]
    not_tables: ["<premises>"]
    match: {columns: [Endereço]}
    no_match: {columns: [endereco_id]}

  - name: br_postal_code
    class: postal_code
    label: postcodes
    names: [cep]
    not_tables: ["<premises>"]
    types: [text, integer]
    match: {columns: [cep]}
    no_match: {columns: [recep]}

  - name: br_phone
    class: phone
    label: phone numbers
    names: [telefone, celular]
    not_tables: ["<premises>"]
    match: {columns: [telefone]}
    no_match: {columns: [telefone_tipo]}

  - name: br_birth_date
    class: birth_date
    label: dates of birth
    names: [data de nascimento, data nascimento, dt nascimento]
    types: [date, timestamp, text]
    match: {columns: [data_nascimento]}
    no_match: {columns: [data_pedido]}

  - name: br_credential
    class: credential
    label: passwords
    names: [senha]
    match: {columns: [senha]}
    no_match: {columns: [resenha_id]}

  - name: br_cpf
    class: national_id
    label: CPF numbers
    names: [cpf]
    types: [text, integer]
    values: '^[0-9]{3}\.?[0-9]{3}\.?[0-9]{3}-?[0-9]{2}$'
    checksum: {weights: [11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1], modulus: 11, remainders: [0, 1]}
    enough: 0.9
    match: {columns: [cpf], values: [390.533.447-05]}
    no_match: {columns: [cpf_status], values: [390.533.447-09]}
