# Health data. A table that also identifies people rolls up to phi.
rules:
  - name: health_record_number
    label: medical record or health plan numbers
    type: phi
    names: [
      mrn, medical record number, medical record no, patient number, health plan id,
      health insurance number, insurance member id, medicare id, medicare number, medicaid id,
      health card number, health number, medical record num, medical card number, chart number,
      numero historia clinica, nro historia clinica, num historia clinica, nhc, numero prontuario,
      cartao sus, krankenversicherungsnummer, kvnr, tessera sanitaria, carte vitale, no rekam medis,
      bhyt,
    ]
    in_tables:
      tables: ["<patient>"]
      names: [
        insurance id, insurance number, insurance no, policy number, policy no, versichertennummer,
        versicherungsnummer, no rm,
      ]
    types: [text, integer]
    match: {columns: [mrn, patient_mrn, MedicalRecordNumber]}
    no_match: {columns: [record_number, patient_id]}

  - name: patient_identifier
    class: health_record_number
    label: medical record numbers
    type: phi
    in_tables: {tables: [patient identifier], names: [identifier, value]}
    match: {columns: [patient_identifiers.identifier]}
    no_match: {columns: [device_identifiers.identifier]}

  - name: icd
    class: health_code
    label: diagnosis codes
    type: medical_information
    names: [icd, icd code, icd 9 code, icd 10 code, icd 10 cm, diagnosis code, diag code, dx code,
            dgns cd, diag cd, dx cd, diagnosis cd, icd cd, prcdr cd]
    hints: [dx, diag, condition code]
    values: '^([A-Z][0-9][0-9AB](\.?[0-9A-Z]{1,4})?|[0-9]{3}\.[0-9]{1,2})$'
    match: {columns: [icd10_code, ICD9, primary_diagnosis_code], values: [E11.9, I10, "250.00"]}
    no_match: {columns: [product_code, index], values: [AB-12, "12"]}

  - name: clinical_code
    class: health_code
    label: clinical codes
    type: medical_information
    names: [loinc, loinc code, snomed, snomed code, snomed ct, cpt code, hcpcs, hcpcs code, ndc,
            ndc code, rxnorm, rxnorm code, drg, drg code, atc code]
    types: [text, integer]
    match: {columns: [loinc_code, SNOMED_CT, cpt_code]}
    no_match: {columns: [country_code, cpt_amount]}

  - name: health_detail
    label: details of someone's health
    type: medical_information
    names: [
      diagnosis, diagnosis name, diagnosis description, medication, medication name, drug,
      drug name, prescription, dosage, dose, allergy, symptom, chief complaint, blood type,
      blood group, blood pressure, systolic, diastolic, heart rate, bmi, lab result,
      medical condition, disability, vaccine, immunization, drug code, drug description,
      drug name generic, medication code, medication description, med name, medicine, medicine name,
      rx name, diagnosis text, diagnosis desc, cause of death, allergic reaction, adverse reaction,
      "<clinical> <note>", blood grp, health condition, health issue, chronic condition,
      comorbidity, mental health, diagnosis detail,
    ]
    in_tables:
      tables: [
        diagnosis, lab result, prescription, allergy, patient condition, patient problem,
        patient procedure, patient treatment, patient observation, patient medication,
        patient immunization, patient vaccination, patient care plan, patient visit, patient drug,
        patient surgery, patient operation, patient lab, patient test, patient disease,
        patient therapy, patient encounter, patient admission, patient obs, patient vital,
        patient vital sign, patient measurement, patient result, patient finding, patient symptom,
        patient exam, patient examination, patient assessment, patient history, patient chart event,
        patient lab event, patient laboratory, "<health_record>",
      ]
      names: [
        code, description, note, reason, reason code, reason description, test name, value, result,
        result value, long title, short title, reaction, reaction code, reaction description,
        instruction, sig, value text, value numeric, value num, value coded, value as number,
        value as string, numeric value, text value, reading, res, outcome,
      ]
    not_tables: [payer, insurer, organization, organisation]
    types: [text, integer, number, nested]
    match: {columns: [drug_name, BloodType, diagnoses.description, lab_results.result_value]}
    no_match: {columns: [diagnosis_id, products.description, drugstore]}

  - name: health_entry
    class: health_detail
    label: entries in somebody's health record
    type: medical_information
    in_tables:
      tables: [
        person medical, medical alert, person allergy, person immunization, person vaccination,
        person diagnosis, person medication, person injury,
      ]
      names: [type, title, severity]
    match: {columns: [medical_alerts.title]}
    no_match: {columns: [alerts.title]}

  # A procedure can be a stored one, and a treatment an experiment's.
  - name: care_given
    class: health_detail
    label: somebody's treatment
    type: medical_information
    in_tables:
      tables: ["<patient>", encounter, admission, prescription, patient record]
      names: ["<care_given>", "<care_given> <note>"]
    types: [text, integer]
    match: {columns: [patients.procedure_name, encounters.treatment]}
    no_match: {columns: [routines.procedure_name, trials.treatment]}

  - name: patient_note
    class: health_detail
    label: notes on a patient
    type: medical_information
    in_tables:
      tables: ["<patient>", patient file]
      names: ["<note>", "<note> text", "<carer> <note>", "<note> <carer>", reason, motivo, motif]
    match: {columns: [patients.remarks]}
    no_match: {columns: [orders.remarks]}

  - name: vital_sign
    class: health_detail
    label: measurements of a patient
    type: medical_information
    in_tables:
      tables: ["<patient>", patient file]
      names: [weight, height, temperature, peso, altura, talla, poids, gewicht, btype, blood]
      pattern: '^((body|birth|current) )?(weight|height|temp|temperature|waist|head circ\w*)( (in )?(kgs?|lbs?|g|grams|pounds|cms?|m|in|inches|ft|feet|c|f))?$|\b(bp|bps|bpd|sbp|dbp|pulse|respiration|resp(iratory)? rate|spo 2|oxygen saturation|glucose|creatinine|cholesterol|triglycerides?|hdl|ldl|h(a)?emoglobin|hb ?a 1 c|platelets?|wbc|rbc|apgar|gravida|gestation(al)?|edc|lmp|bmi|blood (sugar|test|count|oxygen|loss))\b'
    not_names: [status, unit, uom, id, by, method, min, max, cost, price, fee, doctor]
    types: [text, integer, number, date]
    match: {columns: [patients.weight, vital_signs.weight_kg]}
    no_match: {columns: [parcels.weight, vital_signs.bp_unit]}

  - name: condition
    class: health_detail
    label: somebody's illnesses
    type: medical_information
    in_tables:
      tables: ["<person>", patient file, patient record]
      pattern: '\w{3}(itis|[^d]emia|idemia|[^m]pathy|ectomy|otomy|plasty|[^t]algia|plegia|phrenia|lepsy|[^n]osis|uria|cardia|pnea)\b|\bhyp(er|o)(ten|gly|thy|lip|chol|kal|nat|x)|\b(diabet|asthma|cancer|tumou?r|carcinoma|pregnan|allerg|disabilit|epilep|dementia|alzheimer|parkinson|psychiatr|cardiac|cardiovasc|pulmonary|renal|hepat|concussion|migraine|obesity|smok(er|ing)|tobacco|symptom|disease|illness|disorder|syndrome|seizure|surger|infection|vaccinated|hospitali[sz]ed|autis)|\b(hiv|copd|adhd|ptsd|anemia|anxiety|depression|trauma|heart (attack|failure|condition)|(alcohol|drug|substance) (use|abuse))\b'
    not_names: [unit, id, by, cost, price, fee, doctor, age, date, center, centre, count, tag]
    types: [text, integer, boolean]
    match: {columns: [members.has_diabetes, medical_history.tonsillitis, people.hypertension]}
    no_match: {columns: [regions.diabetes, users.hyperlink, members.empathy, people.academia]}

  - name: clinical_term
    class: health_detail
    label: drugs, diagnoses or procedures
    type: medical_information
    values: '(?i)\((disorder|finding|procedure|situation|regime/therapy)\)$|[0-9] ?(mg|mcg)\b.*\b(tablet|capsule|injection|oral|solution)|[a-z]{2}(cillin|mycin|statin|pril|sartan|olol|prazole|formin|azepam|oxacin|dipine|profen|codone|azole|caine|parin|semide|thiazide|[in]sone|olone|cycline|terol|tidine|setron|oxetine|aminophen|ectomy|oscopy|plasty|otomy|itis)\b|\b(insulin|aspirin|morphine|heparin|warfarin|paracetamol|vaccine|sepsis|pneumonia|diabetes|hypertension|asthma|influenza|migraine|fracture|infarction|infection|h(a)?emorrhage|(heart|renal|respiratory) failure)\b|([a-z][a-ce-gi-z]|ch|id)emia\b'
    enough: 0.2
    distinct: 4
    match: {values: [Amoxicillin, Acute bronchitis (disorder), Appendectomy, Anemia, Ischemia]}
    no_match: {values: [April, 12 tablets sold, west Bohemia, Academia]}

  - name: dotted_icd
    class: health_code
    label: diagnosis codes
    type: medical_information
    values: '^[A-TV-Z][0-9]{2}\.[0-9]{1,3}[A-Z]?$'
    beside: {classes: [person_name, birth_date, sex, health_detail], enough: 0.6}
    match: {values: [E11.9, S72.001A]}
    no_match: {values: [A1.2, "250.00"]}

  - name: blood_group
    class: health_detail
    label: blood groups
    type: medical_information
    values: '^(AB|O|0) ?(Rh)?[+-]$'
    enough: 0.25
    distinct: 2
    match: {values: [O+, AB-]}
    no_match: {values: [A+, B-]}
