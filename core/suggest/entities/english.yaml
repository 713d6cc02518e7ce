# Words that tables and columns have in other languages, by the English word that ontologies use.
# They are singular and have no accents.
head_first:  # Spanish, Portuguese, French and Italian: detalle_pedido is an order's detail
  account: cuenta conta compte conto
  address: direccion domicilio endereco adresse indirizzo
  author: autor auteur autore
  book: libro livro livre
  brand: marca marque
  category: categoria categorie gama familia famille rubro genero
  city: ciudad cidade ville citta municipio comune commune localidad
  company: empresa compania entreprise societe azienda
  contract: contrato contrat contratto
  country: pais pays paese nazione
  course: curso cours corso asignatura disciplina materia
  customer: cliente
  date: fecha
  department: departamento departement dipartimento reparto
  detail: detalle detalhe dettaglio
  doctor: medico medecin
  employee: empleado empregado funcionario employe salarie dipendente impiegato trabajador
  enrollment: matricula inscripcion inscricao inscription iscrizione
  event: evento evenement
  film: pelicula filme
  flight: vuelo voo volo
  group: grupo groupe gruppo
  inventory: inventario estoque inventaire existencia
  invoice: factura fatura facture fattura
  item: articulo artigo articolo iten
  job: puesto cargo poste
  language: idioma langue lingua
  line: linea linha ligne riga
  match: partido partida partita
  name: nombre nome nom
  office: oficina escritorio bureau ufficio sucursal agence filial
  order: pedido orden commande ordine encomenda
  patient: paciente paziente
  payment: pago pagamento paiement reglement
  person: persona pessoa personne
  player: jugador jogador joueur giocatore
  price: precio preco prix prezzo tarifa
  product: producto produto produit prodotto
  project: proyecto projeto projet progetto
  purchase: compra achat acquisto
  quantity: cantidad quantidade quantite quantita
  region: provincia regiao regione
  reservation: reserva prenotazione alquiler aluguel noleggio
  review: resena avaliacao avis recensione
  room: sala habitacion salle chambre aula
  sale: venta venda vente vendita
  salesperson: vendedor vendeur venditore comercial
  service: servicio servico servizio
  shipment: envio entrega livraison expedition spedizione
  status: estado statut stato
  store: tienda loja magasin negozio
  student: alumno aluno estudiante etudiant eleve studente
  supplier: proveedor fornecedor fournisseur fornitore fabricante
  surname: apellido sobrenome cognome
  teacher: profesor professeur enseignant docente
  team: equipo equipe squadra
  type: tipo
  user: usuario utilisateur utente
  vehicle: vehiculo veiculo vehicule veicolo coche voiture
  warehouse: almacen armazem entrepot magazzino bodega
head_last:  # German and Dutch, which compound as English does
  account: konto rekening
  address: anschrift adres
  book: buch boek
  category: kategorie
  city: stadt ort stad plaats
  company: firma gesellschaft unternehmen bedrijf
  contract: vertrag
  country: land
  course: kurs vorlesung cursus
  customer: kunde klant
  date: datum
  department: abteilung afdeling
  doctor: arzt
  employee: mitarbeiter angestellte personal medewerker werknemer
  description: bezeichnung beschreibung omschrijving
  flight: flug vlucht
  group: gruppe groep
  inventory: bestand voorraad
  invoice: rechnung factuur
  line: zeile regel posten
  order: bestellung bestell auftrag bestelling bestel
  payment: zahlung betaling
  price: preis prijs
  product: produkt artikel ware
  project: projekt
  quantity: menge anzahl aantal
  reservation: buchung reservierung boeking
  shipment: lieferung versand levering
  store: filiale laden winkel
  supplier: lieferant hersteller leverancier
  type: typ soort
  user: benutzer gebruiker
  vehicle: fahrzeug wagen voertuig
  warehouse: lager magazijn
