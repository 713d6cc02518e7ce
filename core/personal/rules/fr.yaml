words:
  person: [
    enseignant, professeur, medecin, auteur, passager, titulaire, beneficiaire, destinataire,
    locataire, proprietaire, joueur, acteur, praticien, infirmier, infirmiere, visiteur, lecteur,
    emprunteur, stagiaire, formateur, apprenant, candidat, chauffeur, pilote, voyageur, acheteur,
    conjoint, enfant, pere, mere, tuteur, benevole, electeur, entraineur, technicien, ouvrier,
    avocat, chercheur, inscrit, livreur,
  ]
  qualifier: [
    livraison, facturation, domicile, travail, fixe, portable, principale, postale, ligne, pro,
    professionnel, personnel, bureau,
  ]
  about: [est, nb]
  trait: [date naissance, prenom]
  premises: [bureau, ville]
  thing: [
    ville, pays, commune, departement, societe, entreprise, produit, marque, categorie, poste,
    commande, facture, embauche, debut,
  ]
  care: [sejour, consultation, ordonnance]
  dictionary: [medicament]
  tracked: [
    utilisateur, personne, etudiant, eleve, adherent, abonne, membre, conducteur, usager, assure,
  ]
  patient: [patiente, malade]
  staff: [salarie, employe, vendeur, responsable, collaborateur, gerant, representant, directeur]
  contact: [interlocuteur, correspondant]
  establishment: [
    magasin, entrepot, agence, boutique, succursale, usine, etablissement, ecole, lycee, hopital,
    hopitaux, clinique, pharmacie, bibliotheque, aeroport, gare, musee, stade,
  ]
  impersonal: [
    fournisseur, entreprise, societe, editeur, departement, fabricant, transporteur, compagnie,
    banque, laboratoire, organisme, equipe,
  ]
  trade: [facture, commande, vente, achat, paiement]
  own_name: [nom, raison sociale]
  date: [annee, jour]
  birth: [naissance, naiss, nais]
  salary: [salaire]
  earning: [revenu, paie]
  per: [mensuel, annuel, brut, horaire]
  payroll: [bulletin de paie, fiche de paie]
  address: [adresse]
  vehicle: [vehicule, voiture]
  tax_number: [numero fiscal]
  note: [remarque, commentaire, compte rendu, antecedent]
  care_given: [traitement, diagnostic, soin, acte, ordonnance]
  login: [nom utilisateur, nom d utilisateur]
  bank_account: [compte bancaire]
  card: [carte de credit, carte bancaire]
  kind: [categorie, statut, profil, groupe, niveau, fonction, specialite, etat]
  table_noise: [physique]

rules:
  - name: fr_person_name
    class: person_name
    label: people's names
    head_first: true
    names: [
      prenom, nom de famille, nom complet, nom de naissance, nom de jeune fille, nom d usage,
      nom usage, patronyme, nom marital, nom patronymique, nom prenom, prenom nom,
    ]
    in_tables: {tables: ["<person>"], names: [nom, pren, pnom]}
    match: {columns: [Prénom]}
    no_match: {columns: [produits.nom]}

  - name: fr_address
    class: address
    label: postal addresses
    head_first: true
    names: [adresse, rue]
    not_names: ["<network_address>"]
    not_tables: ["<premises>"]
    in_tables: {tables: ["<person>", "<address>"], names: [voie, nom de voie]}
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
    names: [date de naissance, ddn]
    types: [date, timestamp, text, integer]
    not_tables: ["<animal>"]
    in_tables: {tables: ["<person>"], names: [ne le, nee le]}
    match: {columns: [date_naissance]}
    no_match: {columns: [date_commande]}

  - name: fr_national_id
    class: national_id
    label: government ID numbers
    names: [
      nir, securite sociale, numero secu, num secu, no secu, num ss, numero ss, passeport,
      carte identite, carte d identite, piece identite, piece d identite, permis de conduire,
      numero de permis, num permis, registre national, niss, numero avs, no avs,
    ]
    types: [text, integer]
    in_tables: {tables: ["<person>"], names: [cni, cin, nas, avs, secu]}
    match: {columns: [numero_securite_sociale]}
    no_match: {columns: [securite]}

  - name: fr_credential
    class: credential
    label: passwords
    names: [mot de passe, mdp, code secret]
    match: {columns: [mot_de_passe]}
    no_match: {columns: [mot_cle]}

  - name: fr_health
    class: health_detail
    label: details of someone's health
    type: medical_information
    names: [medicament, allergie, pathologie, maladie, groupe sanguin, posologie]
    match: {columns: [groupe_sanguin]}
    no_match: {columns: [id_medicament]}
