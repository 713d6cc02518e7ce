words:
  person: [
    salarie, employe, utilisateur, personne, etudiant, eleve, enseignant, professeur, medecin,
    auteur, vendeur, conducteur, passager, adherent, abonne, membre, responsable, titulaire,
    beneficiaire, destinataire, locataire, proprietaire, joueur, acteur,
  ]
  qualifier: [livraison, facturation, domicile, travail, fixe, portable, principale, postale, ligne]
  about: [est, nb]
  trait: [date naissance, prenom]
  premises: [magasin, bureau, entrepot, agence, ville]
  thing: [
    ville, pays, commune, departement, societe, entreprise, produit, marque, categorie, poste,
    commande, facture, embauche, debut,
  ]
  care: [sejour, consultation, ordonnance]
  dictionary: [medicament]

rules:
  - name: fr_person_name
    class: person_name
    label: people's names
    names: [
      prenom, nom de famille, nom complet, nom de naissance, nom de jeune fille, nom d usage,
      nom usage, patronyme, "nom <person>", "<person> nom",
    ]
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
    in_tables: {tables: ["<person>", adresse], names: [cp]}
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
    names: [date de naissance, date naiss, date nais, dt naissance, annee de naissance, ddn]
    types: [date, timestamp, text, integer]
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
    names: [mot de passe, mdp]
    match: {columns: [mot_de_passe]}
    no_match: {columns: [mot_cle]}

  - name: fr_health
    class: health_detail
    label: details of someone's health
    type: medical_information
    names: [medicament, allergie, pathologie, maladie, groupe sanguin, posologie]
    match: {columns: [groupe_sanguin]}
    no_match: {columns: [id_medicament]}
