"""The rows of an invented clinic."""

from datetime import timedelta

from .invent import Inventor, Rows

PATIENTS, PROVIDERS, ENCOUNTERS = 240, 18, 700
ORPHANED_RESULTS = 9
"""Lab results whose encounter is gone, so that one suggested key has orphans."""
UNASSIGNED = 10
"""Patients with no provider, although the suggested comment says "Never null"."""

SPECIALTIES = ("Family medicine", "Cardiology", "Endocrinology", "Pediatrics", "Dermatology")
# Complaint, ICD-10 code, diagnosis, drug, dose.
CONDITIONS = (
    ("Headaches", "I10", "Essential hypertension", "Lisinopril", "10 mg"),
    ("Thirst and fatigue", "E11.9", "Type 2 diabetes mellitus", "Metformin", "500 mg"),
    ("Wheezing at night", "J45.909", "Asthma, uncomplicated", "Montelukast", "10 mg"),
    ("Sore throat", "J02.9", "Acute pharyngitis", "Amoxicillin", "500 mg"),
    ("Low back pain", "M54.50", "Low back pain", "Naproxen", "250 mg"),
    ("Trouble sleeping", "F41.1", "Generalized anxiety disorder", "Sertraline", "50 mg"),
    ("Heartburn", "K21.9", "Gastro-esophageal reflux disease", "Omeprazole", "20 mg"),
)
# LOINC code, name, unit, normal range.
TESTS = (
    ("2345-7", "Glucose", "mg/dL", 70, 99),
    ("4548-4", "Hemoglobin A1c", "%", 4, 5.6),
    ("2093-3", "Total cholesterol", "mg/dL", 125, 200),
    ("718-7", "Hemoglobin", "g/dL", 12, 17.5),
    ("2951-2", "Sodium", "mmol/L", 135, 145),
)


def clinic_rows() -> dict[str, Rows]:
    invent = Inventor(1)
    providers = [_provider(invent, 501 + number) for number in range(PROVIDERS)]
    patients = [_patient(invent, 10_001 + number, providers) for number in range(PATIENTS)]
    for index in range(0, PATIENTS, PATIENTS // UNASSIGNED):
        patients[index] = (*patients[index][:-2], None, patients[index][-1])
    tables: dict[str, Rows] = {"providers": providers, "patients": patients}
    tables |= {"encounters": [], "diagnoses": [], "medications": [], "lab_results": []}
    for number in range(ENCOUNTERS):
        _visit(invent, 200_001 + number, tables)
    results = tables["lab_results"]
    for index in invent.sample(range(len(results)), ORPHANED_RESULTS):
        result_id, _, *rest = results[index]
        results[index] = (result_id, 199_000 + index, *rest)
    return {f"clinic.{name}": rows for name, rows in tables.items()}


def _provider(invent: Inventor, provider_id: int) -> tuple:
    first, last = invent.name()
    contact = invent.email(first, last, "clinic.example.org"), invent.phone()
    who = invent.npi(), f"{first} {last}", invent.choice(SPECIALTIES)
    return provider_id, *who, *contact, invent.chance(0.7), invent.moment(days=20)


def _patient(invent: Inventor, patient_id: int, providers: Rows) -> tuple:
    first, last = invent.name()
    return (
        patient_id,
        f"MRN-{patient_id * 7919 % 10**7:07}",
        first,
        last,
        invent.birth_date(),
        invent.choices("FMU", (49, 48, 3))[0],
        invent.ssn(),
        invent.email(first, last) if invent.chance(0.9) else None,
        invent.phone(),
        invent.street(),
        invent.postal_code(),
        invent.choice(providers)[0],
        invent.moment(),
    )


def _visit(invent: Inventor, encounter_id: int, tables: dict[str, Rows]) -> None:
    def add(table: str, first_id: int, *cells: object) -> None:
        tables[table].append((first_id + len(tables[table]), *cells, ended))

    patient, provider_id = invent.choice(tables["patients"]), invent.choice(tables["providers"])[0]
    started = invent.moment(patient[-1])
    ended = started + timedelta(minutes=invent.randint(10, 55))
    conditions = invent.sample(CONDITIONS, invent.choice((1, 1, 2)))
    complaint, _, _, drug, dose = conditions[0]
    notes = invent.choice(
        (
            f"{patient[2]} {patient[3]} reports {complaint.lower()}. Call back on {patient[8]}.",
            f"{complaint} for two weeks. Advised rest; review in a month.",
            "Stable since the last visit. No change to treatment.",
        )
    )
    setting = invent.choices(("office", "telehealth", "urgent"), (6, 3, 1))[0]
    row = patient[0], provider_id, setting, started, ended, complaint, notes
    tables["encounters"].append((encounter_id, *row, ended))
    for rank, (_, code, diagnosis, _, _) in enumerate(conditions):
        add("diagnoses", 300_001, encounter_id, code, diagnosis, rank == 0)
    if invent.chance(0.55):
        stopped = invent.moment(started, 90).date() if invent.chance(0.6) else None
        course = invent.choice(("QD", "BID", "TID", "PRN")), started.date(), stopped
        add("medications", 400_001, patient[0], provider_id, drug, dose, *course)
    for code, test, unit, low, high in invent.sample(TESTS, invent.choice((0, 1, 2))):
        value = round(invent.gauss((low + high) / 2, (high - low) / 2.5), 1)
        flag = "L" if value < low else "H" if value > high else None
        path = f"\\\\labshare\\reports\\{started.year}\\{encounter_id}-{code}.pdf"
        add("lab_results", 600_001, encounter_id, code, test, value, unit, flag, path, started)
