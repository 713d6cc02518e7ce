words:
  person: [salarie, employe, utilisateur, personne]

rules:
  - name: fr_person_name
    class: person_name
    label: people's names
    names: [prenom, nom de famille, nom complet, nom client]
    in_tables: {tables: ["<person>"], names: [nom]}
    match: {columns: [Prénom]}
    no_match: {columns: [produits.nom]}

  - name: fr_address
    class: address
    label: postal addresses
    names: [adresse, rue]
    not_names: [ip, mac, email, mail, web]
    not_tables: ["<premises>"]
    match: {columns: [adresse_2]}
    no_match: {columns: [adresse_ip]}

  - name: fr_postal_code
    class: postal_code
    label: postcodes
    names: [code postal]
    not_tables: ["<premises>"]
    types: [text, integer]
    match: {columns: [code_postal]}
    no_match: {columns: [code_produit]}

  - name: fr_email
    class: email
    label: e-mail addresses
    names: [courriel]
    match: {columns: [courriel]}
    no_match: {columns: [courrier]}

  - name: fr_birth_date
    class: birth_date
    label: dates of birth
    names: [date de naissance, date naissance]
    types: [date, timestamp, text]
    match: {columns: [date_naissance]}
    no_match: {columns: [date_commande]}

  - name: fr_national_id
    class: national_id
    label: government ID numbers
    names: [nir, securite sociale, numero secu]
    types: [text, integer]
    match: {columns: [numero_securite_sociale]}
    no_match: {columns: [securite]}

  - name: fr_credential
    class: credential
    label: passwords
    names: [mot de passe]
    match: {columns: [mot_de_passe]}
    no_match: {columns: [mot_cle]}
