# Words that tables and columns have in other languages, by the English word that ontologies use.
# They are singular and have no accents.
head_first:  # Spanish, Portuguese, French and Italian: detalle_pedido is an order's detail
  absence: ausencia conge vacacione
  account: cuenta conta compte conto
  activity: actividad atividade activite
  address: direccion domicilio endereco adresse indirizzo
  aircraft: avion aeronave
  airline: aerolinea
  airport: aeropuerto aeroporto aeroport
  amount: importe monto montant
  answer: respuesta reponse
  appointment: cita rendezvous
  artist: artista artiste
  assignment: asignacion affectation
  author: autor auteur autore
  award: premio
  bank: banco banque
  birthdate: nacimiento naissance nascimento
  book: libro livro livre
  brand: marca marque
  budget: presupuesto orcamento
  building: edificio batiment immeuble
  campaign: campana campagne
  card: tarjeta cartao carte
  category: categoria categorie gama familia famille rubro genero
  city: ciudad cidade ville citta municipio comune commune localidad
  claim: siniestro sinistre sinistro reclamacion
  class: clase classe
  comment: comentario commentaire
  company: empresa compania entreprise societe azienda
  contact: contacto contato
  contract: contrato contrat contratto
  country: pais pays paese nazione
  course: curso cours corso asignatura disciplina materia
  currency: moneda moeda devise divisa
  customer: cliente
  date: fecha
  department: departamento departement dipartimento reparto
  description: descripcion descricao libelle
  detail: detalle detalhe dettaglio
  discount: descuento remise
  doctor: medico medecin
  document: documento archivo fichier
  driver: conductor chofer chauffeur motorista
  email: correo courriel
  employee: empleado empregado funcionario employe salarie dipendente impiegato trabajador
  enrollment: matricula inscripcion inscricao inscription iscrizione
  equipment: equipement maquina materiel
  event: evento evenement
  exam: examen
  expense: gasto depense despesa
  film: pelicula filme
  firstname: prenom
  flight: vuelo voo volo
  gender: sexo sexe
  grade: calificacion nota
  group: grupo groupe gruppo
  history: historial historico historique
  inventory: inventario estoque inventaire existencia
  invoice: factura fatura facture fattura
  item: articulo artigo articolo iten
  job: puesto cargo poste
  language: idioma langue lingua lengua
  level: nivel niveau
  line: linea linha ligne riga
  loan: prestamo emprunt pret emprestimo
  location: ubicacion lugar lieu emplacement
  match: partido partida partita
  measurement: medicion mesure lectura releve
  member: socio miembro membre adherent
  message: mensaje mensagem
  method: metodo forma moyen
  model: modelo modele
  movement: movimiento mouvement movimento
  name: nombre nome nom
  office: oficina escritorio bureau ufficio sucursal agence filial
  order: pedido orden commande ordine encomenda
  owner: propietario proprietaire
  passenger: pasajero passager
  patient: paciente paziente
  payment: pago pagamento paiement reglement
  permission: permiso
  person: persona pessoa personne
  phone: telefono telefone
  player: jugador jogador joueur giocatore
  policy: poliza apolice
  price: precio preco prix prezzo tarifa
  product: producto produto produit prodotto
  project: proyecto projeto projet progetto
  publisher: editorial editeur editora
  purchase: compra achat acquisto
  quantity: cantidad quantidade quantite quantita
  question: pregunta
  region: provincia regiao regione
  reservation: reserva prenotazione alquiler aluguel noleggio
  result: resultado resultat
  return: devolucion retour
  review: resena avaliacao avis recensione
  role: rol
  room: sala habitacion salle chambre aula
  route: ruta trajet
  salary: salario sueldo salaire nomina
  sale: venta venda vente vendita
  salesperson: vendedor vendeur venditore comercial
  schedule: horario horaire
  school: escuela colegio ecole escola etablissement
  season: temporada saison
  service: servicio servico servizio
  shipment: envio entrega livraison expedition spedizione
  song: cancion chanson
  station: estacion gare
  status: estado statut stato
  store: tienda loja magasin negozio
  street: calle rue
  student: alumno aluno estudiante etudiant eleve studente
  supplier: proveedor fornecedor fournisseur fornitore fabricante
  surname: apellido sobrenome cognome
  task: tarea tache
  tax: impuesto impot
  teacher: profesor professeur enseignant docente
  team: equipo equipe squadra
  ticket: billete boleto billet
  title: titulo titre
  transaction: transaccion transacao
  trip: viaje viagem
  type: tipo
  unit: unidad unite
  user: usuario utilisateur utente
  vehicle: vehiculo veiculo vehicule veicolo coche voiture
  visit: visita visite
  warehouse: almacen armazem entrepot magazzino bodega
  zone: zona
head_last:  # German and Dutch, which compound as English does, and English abbreviations
  absence: urlaub abwesenheit
  account: konto rekening acc acnt
  activity: vorgang aktivitat
  address: anschrift adres adr
  aircraft: flugzeug
  airline: fluggesellschaft
  airport: flughafen
  amount: betrag amt
  appointment: termin appt
  assignment: zuordnung zuweisung asgn
  author: verfasser
  birthdate: geburtsdatum geburtstag
  book: buch boek
  brand: marke
  building: gebaude bldg
  card: karte
  category: kategorie sparte ctg catg
  city: stadt ort stad plaats
  claim: schaden schadensfall clm
  class: klasse
  code: cd
  company: firma gesellschaft unternehmen bedrijf betrieb
  contact: kontakt ansprechpartner
  contract: vertrag cntrct
  costcenter: kostenstelle
  country: land ctry cntry
  course: kurs vorlesung cursus
  currency: wahrung curr ccy
  customer: kunde klant versicherungsnehmer cst cstmr
  date: datum
  department: abteilung afdeling bereich
  description: bezeichnung beschreibung omschrijving
  detail: dtl det
  doctor: arzt
  document: dokument beleg
  driver: fahrer
  employee: mitarbeiter angestellte personal medewerker werknemer empl
  equipment: gerat maschine anlage eqp equip
  event: veranstaltung ereignis evt
  exam: prufung klausur
  firstname: vorname
  flight: flug vlucht
  gender: geschlecht
  group: gruppe groep grp
  history: historie verlauf
  insurance: versicherung
  inventory: bestand voorraad invt
  invoice: rechnung factuur
  item: itm
  job: beruf stelle
  language: sprache
  line: zeile regel posten ln
  loan: darlehen kredit
  location: standort loc
  log: protokoll
  match: spiel
  measurement: messung messwert
  member: mitglied mbr
  message: nachricht msg
  method: methode art
  model: modell
  movement: bewegung
  offer: angebot
  order: bestellung bestell auftrag bestelling bestel ord
  passenger: passagier
  payment: zahlung betaling pmt pymt
  player: spieler
  policy: plcy
  price: preis prijs
  product: produkt artikel ware prd
  project: projekt proj
  publisher: verlag
  purchase: einkauf
  quantity: menge anzahl aantal
  region: bundesland bezirk kreis gemeinde
  rental: ausleihe vermietung
  reservation: buchung reservierung boeking
  result: ergebnis
  review: bewertung
  role: rolle
  room: raum zimmer
  route: strecke
  salary: gehalt lohn
  sale: verkauf umsatz
  schedule: fahrplan sched
  school: schule
  service: leistung svc
  shipment: lieferung versand levering sendung shpmt
  status: sts
  store: filiale laden winkel
  street: strasse
  student: schuler
  supplier: lieferant hersteller leverancier supp vend vndr
  surname: nachname
  task: aufgabe
  tax: steuer
  teacher: lehrer dozent
  team: mannschaft verein
  transaction: trx tx tran
  trip: reise fahrt
  type: typ soort
  unit: einheit
  user: benutzer gebruiker nutzer usr
  vehicle: fahrzeug wagen voertuig
  warehouse: lager magazijn whse wh
  zipcode: plz postleitzahl
