"""Words that schemas everywhere use for keys and for the roles that refer to them.

They are singular, lowercase and without accents, as `key_name` leaves them.
"""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


SURROGATE_MARKERS = _words(
    "id key sk pk fk uuid guid uid ref identifier identifiant identificador identificativo "
    "kennung schluessel schlussel sleutel clave cve chave chiave cle"
)
CODE_MARKERS = _words(
    "code cd cod no nr nbr num number nummer numero nro codigo codice kod kode kuerzel kurzel "
    "kodu numer kodas kods kood koodi"
)
MARKERS = SURROGATE_MARKERS | CODE_MARKERS
REFERENCES = _words("fk ref")
RUN_IN_MARKERS = (
    *("uuid", "number", "nummer", "schluessel", "schlussel", "kennung", "code"),
    *("codigo", "codice", "numero", "key", "num", "nbr", "cod", "id", "no", "nr", "cd", "fk"),
)
RUN_IN_OPENERS = ("codigo", "codice", "numero", "code", "cod", "num", "id", "fk")
"""Markers that come first in a name with no breaks, such as `idcliente`."""
CUT_OPENERS = ("nume", "codi")
"""The same cut to four letters, after a letter for the type: `n_numeclien`."""

ORDINARY = _words(
    "paid unpaid prepaid void grid acid valid invalid liquid hybrid solid fluid rapid covid "
    "android idle idea ideal identity idioma idade numeric numerator codec coding turkey hockey "
    "whiskey monkey ano anno mono piano casino telefono turno giorno alumno aluno destino "
    "enum encode decode idx ids idf cods codes coded coder nums numb"
)
"""Words that only look as if they began or ended with a marker."""

NATURAL_KEYS = _words(
    "sku isbn issn ean upc gtin asin vin iata icao faa iso alpha ssn npi isin cusip ticker symbol "
    "slug username login abbr abbrev abbreviation acronym cpf cnpj dni nif cif rut rfc siret "
    "matricule matricula matricola sigla"
)
"""Identifiers that need no marker."""

LABELS = _words("name nom nome nombre naam title")

LINKING = _words("of de del della di da do du des van von der")

POINTERS = _words("to in at")
"""Before a table's name, as in `belongs_to_team`, they do the work of a marker."""

TABLE_NOISE = _words(
    "dim dimension d fact fct f tbl tb tab t table tabla tabela tabelle lkp lkup lookup lu ref mst "
    "master header hdr stg raw"
)
"""Says what sort of table it is, and not what it is about."""

COUNTERS = _words("row rec record sys auto internal surrogate unique kayit")
"""A first column such as `row_id` numbers its own table's rows, and names nothing."""

PERIODS = _words(
    "year yr month week day date period quarter semester season time hour jahr monat datum ano "
    "anio ejercicio semestre trimestre "
    "anno annee jaar mes mese mois maand fecha"
)
SEQUENCES = PERIODS | _words(
    "line seq sequence position version revision start effective from linea linha ligne riga "
    "zeile regel pos"
)
"""Tells apart the rows of one parent, and so completes a key."""

CALENDARS = _words("date day time fecha datum tiempo data tempo")

LINES = ("lin", "lign", "det", "ite", "pos", "reg", "rig", "zeile")
"""How the words for the lines of a document start."""

KINDS = _words("type kind tipo tip typ art soort")
"""Before a number, as in `document_type, document_number`, it says which series that is of."""

STATUSES = _words("status statut statuts estado stato etat situacao zustand")
CLASSIFIERS = STATUSES | KINDS - {"art", "tip"} | _words("category categoria categorie kategorie")
"""An `order_type` is no order, and no type of anything else."""

MEASURES = _words(
    "count cnt qty quantity amount amt total sum avg price cost value score age size length "
    "weight height duration percent pct capacity population salary balance anzahl menge preis "
    "betrag cantidad precio importe quantidade preco valor quantite prix montant quantita prezzo "
    "aantal prijs bedrag"
)
"""A column that ends so holds a quantity, whatever else it is called."""

TALLIES = _words("n num number count total sum avg qty anzahl cantidad quantidade aantal nb")
"""And so does one that starts so."""

DESCRIPTIONS = _words("description desc descr comment note detail text")

OUTSIDE = _words(
    "external ext legacy old session batch run job load trace request correlation process thread "
    "import etl version revision seq sequence line row sort"
)
"""An id called so is seldom a table's key, so its values alone do not make it one."""

HIERARCHY = _words(
    "parent root previous prev prior next predecessor successor original duplicate reply replace "
    "inverse reverse opposite prerequisite prereq depends ancestor madre mae mere moeder mutter "
    "conyuge conjuge anterior siguiente precedent suivant precedente rodzic nadrzedny ojciec "
    "otec matka replaced superseded merged super father mother spouse padre pai pere ouder eltern "
    "vater ubergeordnet ubergeordnete uebergeordnet uebergeordnete vorgaenger vorganger nachfolger "
    "referred szulo roditelj nadredjeni nadrazeny parinte foralder forelder induk"
)
"""A column named so points at another row of its own table."""

SUPERIORS = _words(
    "manager mgr supervisor boss report mentor head chief superior chef jefe chefe gerente capo "
    "superieur vorgesetzt vorgesetzter vorgesetzte leiter baas leidinggevende responsable "
    "responsabile responsavel director mngr supv supvr spvr"
)
AGENTS = SUPERIORS | _words(
    "by owner author creator editor modifier updater approver reviewer assignee assigned reporter "
    "requester sender recipient receiver follower followee friend rep representative salesperson "
    "salesman salesrep agent clerk cashier operator technician driver buyer seller lead leader "
    "prescriber attending referrer referring surgeon doctor physician nurse instructor teacher "
    "advisor por par door durch autor auteur autore vendedor vendeur venditore verkoper verkaufer "
    "verkaeufer bearbeiter ersteller betreuer representante chair chairman dean coordinator "
    "inspector auditor handler preparer submitter asst slsrep admin administrator moderator host "
    "organizer organiser president secretary treasurer principal captain coach trainer tutor "
    "guide pilot courier mechanic engineer waiter cook consultant counselor adviser assistant "
    "officer examiner evaluator grader interviewer recruiter lecturer speaker presenter referee "
    "judge lawyer therapist dentist pharmacist librarian receptionist dispatcher guardian sponsor "
    "inviter invitee initiator uploader poster commenter voter bidder borrower lender payer payee "
    "holder subscriber attendee participant applicant requestor resolver performer executor "
    "creador criador createur creatore administrador administrateur amministratore beheerder "
    "propietario proprietario proprietaire dueno dono eigenaar besitzer inhaber encargado "
    "coordinador coordenador coordinateur presidente diretor directeur direttore orientador "
    "entrenador treinador entraineur allenatore capitan conductor chofer motorista chauffeur "
    "autista fahrer cajero atendente tecnico mecanico operador gestor comprador acheteur kaeufer "
    "kaufer koper remitente remetente emisor expediteur mittente absender afzender destinatario "
    "destinataire receptor empfaenger empfanger ontvanger solicitante seguidor amigo titular "
    "enfermero enfermera enfermeiro infirmier docente enseignant lehrer dozent docent "
    "accountant"
)
"""Parts that people play."""

LOGINS = _words("appuser sysuser authuser webuser")
"""Tables called so because `user` is a reserved word."""
AUDITS = ("creat", "modif", "lastmodif", "updat", "lastupdat", "chang", "delet")
"""How the names start that say which account wrote a row."""
USERS = _words(
    "user usuario utilisateur utente benutzer nutzer gebruiker uzytkownik uzivatel kullanici "
    "utilizator pengguna"
)
USERS |= LOGINS
ACTORS = USERS | _words(
    "employee emp staff person worker personnel provider doctor physician clinician "
    "practitioner instructor teacher faculty professor member "
    "empleado empregado funcionario employe salarie dipendente impiegato mitarbeiter "
    "angestellte medewerker werknemer persona pessoa personne persoon personal trabajador "
    "colaborador profesor docente enseignant lehrer dozent docent medico medecin arzt arts miembro "
    "membro membre mitglied socio pracownik osoba zamestnanec calisan personel angajat pegawai "
    "karyawan nhanvien"
)
"""Tables of the people who play them."""

PEOPLE = (AGENTS | ACTORS) | _words(
    "student pupil customer client patient guest passenger player actor artist candidate resident "
    "tenant alumno estudiante cliente paciente jugador aluno jogador etudiant eleve joueur "
    "studente paziente kunde schueler schuler spieler klant leerling pacjent klient uczen"
)
"""Kinds of people, whose table may leave their names to a more general one."""

SUPERTYPES = _words("person party persona pessoa personne persoon osoba")
"""Tables whose key the tables of their kinds share under another name, as `student_id`."""

QUALIFIERS = HIERARCHY | _words(
    "source src origin dest destination target from to old new default main primary home away "
    "billing shipping delivery origen origem origine destino destinazione depart arrivee von nach "
    "ziel principal assembly component"
)
"""After a table's name, these say which of its rows is meant. A `type` would be another thing."""

ACTIONS = ("creat", "modif", "updat", "chang", "edit", "delet", "approv", "valid", "clos", "clot")
"""And so do the words that start so, as in `fk_user_creation`."""

_SYNONYMS = (
    "customer client",
    "supplier vendor",
    "product item article",
    "company organization organisation firm",
    "movie film",
    "country nation",
    "store shop",
    "doctor physician",
    "teacher instructor professor faculty",
    "user account member",
    "student pupil learner",
    "course subject module",
    "city town",
    "location place",
    "state province",
    "car vehicle",
    "song track",
    "match game",
    "bill invoice",
    "alumno estudiante",
    "profesor docente maestro",
    "asignatura materia",
    "producto articulo",
    "produit article",
    "produkt artikel",
)
_ROLES = {
    "origin dest destination source src dst target from to departure arrival origen origem "
    "origine destino destinazione von nach ziel depart arrivee": (
        "airport station city location place port stop warehouse account node aeropuerto "
        "aeroporto aeroport flughafen luchthaven ciudad cidade ville citta stadt"
    ),
    "home away winner loser opponent visitor champion heim gast auswaerts auswarts sieger gewinner "
    "verlierer gegner meister thuis uit winnaar kampioen local visitante mandante ganador campeon "
    "vencedor campeao domicile exterieur vainqueur casa ospite trasferta vincitore": (
        "team club player equipo equipe squadra mannschaft verein ploeg clube"
    ),
    "component assembly ingredient": "product part item material",
    "employee staff personnel": "employee staff personnel user",
    "capital birthplace hometown": "city",
    "nationality citizenship": "country nation",
    "carrier via": "airline shipper courier",
    "manufacturer maker employer": "company organization brand",
    "prerequisite prereq": "course subject module class",
    "photo picture image avatar logo cover thumbnail icon attachment video foto imagen imagem": (
        "media file photo picture image attachment upload asset"
    ),
}


def _kindred() -> dict[str, frozenset[str]]:
    kin: dict[str, frozenset[str]] = {}
    for names, tables in (*zip(_SYNONYMS, _SYNONYMS, strict=True), *_ROLES.items()):
        kin |= {name: _words(tables) - {name} for name in names.split()}
    return kin


KINDRED = _kindred()
"""A word in a column's name, to the tables that it may stand for."""
