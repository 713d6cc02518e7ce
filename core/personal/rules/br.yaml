words:
  person: [
    professor, professore, vendedore, colaboradore, medico, autor, autore, passageiro, titular, mae,
    pai, beneficiario, destinatario, dependente, candidato, servidor, servidore, enfermeiro,
    dentista, proprietario, dono, inquilino, leitor, jogador, atleta, treinador, instrutor,
    segurado, cidadao, eleitor, filho, conjuge, advogado, corretor, entregador, morador, doador,
    pesquisador, orientador,
  ]
  qualifier: [
    entrega, cobranca, residencial, comercial, fixo, principal, celular, completo, criptografada,
  ]
  about: [tipo, tem, possui, qtd, qtde, quantidade, tp]
  trait: [data nascimento, cpf]
  premises: [escritorio, cidade]
  thing: [
    cidade, pais, estado, uf, municipio, bairro, empresa, produto, marca, categoria, tipo, cargo,
    pedido, codigo, cadastro, admissao,
  ]
  care: [atendimento, consulta, internacao, prontuario]
  dictionary: [medicamento]
  tracked: [
    cliente, usuario, pessoa, aluno, aluna, estudante, socio, membro, motorista, hospede, associado,
    assinante, utilizador, utente,
  ]
  patient: [paciente, doente]
  staff: [
    funcionario, empregado, colaborador, vendedor, gerente, responsavel, atendente, representante,
    trabalhador,
  ]
  contact: [contato, contacto]
  establishment: [
    loja, filial, filiai, armazem, armazen, deposito, escola, faculdade, universidade, agencia,
    aeroporto, oficina mecanica,
  ]
  impersonal: [
    fornecedor, empresa, editora, fabricante, departamento, transportadora, seguradora, companhia,
    instituicao, convenio, curso,
  ]
  trade: [fatura, nota fiscal, pedido, venda, pagamento]
  own_name: [nome, razao social, nome fantasia]
  date: [data, dta, ano]
  birth: [nascimento, nasc, nascto]
  salary: [salario, ordenado]
  earning: [renda, remuneracao, rendimento]
  per: [mensal, anual, bruto, liquido, familiar]
  payroll: [folha de pagamento, holerite]
  address: [endereco, morada]
  vehicle: [veiculo, carro, automovel]
  document: [documento, numero documento]
  tax_number: [cpf cnpj, cnpj cpf, numero contribuinte, nuit]
  note: [
    descricao, observacao, observacoes, obs, anotacao, anotacoes, comentario, anamnese, queixa,
    laudo, evolucao, historico,
  ]
  care_given: [tratamento, procedimento, cirurgia, prescricao, receita, dosagem, posologia]
  login: [nome de usuario, nome de utilizador]
  bank_account: [conta bancaria, conta corrente, chave pix]
  card: [cartao de credito, numero do cartao]
  kind: [
    tipo, categoria, situacao, perfil, perfi, grupo, nivel, cargo, funcao, especialidade, plano,
  ]
  table_noise: [fisica, pf, dado, ativo]

rules:
  - name: br_person_name
    class: person_name
    label: people's names
    head_first: true
    names: [
      sobrenome, nome completo, primeiro nome, ultimo nome, nome social, apelido, nome do meio,
      nome de solteira,
    ]
    in_tables: {tables: ["<person>"], names: [nome, pnome, unome, snome]}
    match: {columns: [sobrenome]}
    no_match: {columns: [produtos.nome]}

  - name: br_address
    class: address
    label: postal addresses
    head_first: true
    names: [endereco, logradouro, rua, morada]
    not_names: ["<network_address>"]
    not_tables: ["<premises>"]
    in_tables: {tables: ["<person>", "<address>"], names: [ender, complemento, logr]}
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
    head_first: true
    names: [telefone, celular, fone, telemovel]
    not_tables: ["<premises>"]
    types: [text, integer]
    match: {columns: [telefone]}
    no_match: {columns: [telefone_tipo]}

  - name: br_birth_date
    class: birth_date
    label: dates of birth
    names: [data de nascimento]
    in_tables: {tables: ["<person>"], names: [aniversario]}
    types: [date, timestamp, text, integer]
    not_tables: ["<animal>"]
    match: {columns: [data_nascimento]}
    no_match: {columns: [data_pedido]}

  - name: br_credential
    class: credential
    label: passwords
    names: [senha, palavra passe]
    match: {columns: [senha]}
    no_match: {columns: [resenha_id]}

  - name: br_cpf
    class: national_id
    label: CPF numbers
    head_first: true
    names: [
      cpf, passaporte, cnh, ctps, titulo de eleitor, titulo eleitoral, carteira de identidade,
      carteira de trabalho, carteira de motorista, cartao de cidadao, bilhete de identidade,
      carta de conducao, pis pasep, niss,
    ]
    in_tables: {tables: ["<person>"], names: [rg, pis, identidade, nis, bi, registro geral]}
    types: [text, integer]
    values: '^[0-9]{3}\.?[0-9]{3}\.?[0-9]{3}-?[0-9]{2}$'
    checksum: {weights: [11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1], modulus: 11, remainders: [0, 1]}
    enough: 0.9
    match: {columns: [cpf], values: [390.533.447-05]}
    no_match: {columns: [cpf_status], values: [390.533.447-09]}

  - name: br_health
    class: health_detail
    label: details of someone's health
    type: medical_information
    names: [
      diagnostico, medicamento, alergia, doenca, tipo sanguineo, cid 10, medicacao, deficiencia,
      sintoma, queixa principal,
    ]
    match: {columns: [tipo_sanguineo]}
    no_match: {columns: [id_medicamento]}
