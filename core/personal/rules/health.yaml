# Health data. A table that also identifies people rolls up to phi.
rules:
  - name: health_record_number
    label: medical record or health plan numbers
    type: phi
    names: [mrn, medical record number, medical record no, patient number, health plan id,
            health insurance number, insurance member id, medicare id, medicare number, medicaid id]
    types: [text, integer]
    match: {columns: [mrn, patient_mrn, MedicalRecordNumber]}
    no_match: {columns: [record_number, patient_id]}

  - name: icd
    class: health_code
    label: diagnosis codes
    type: medical_information
    names: [icd, icd code, icd 9 code, icd 10 code, icd 10 cm, diagnosis code, diag code, dx code]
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
      medical history, medical condition, clinical note, disability, vaccine, immunization,
    ]
    in_tables:
      tables: [
        diagnosis, encounter, admission, lab result, prescription, allergy, patient condition,
        patient problem, patient procedure, patient treatment, patient observation,
        patient medication, patient immunization, patient vaccination, patient care plan,
        patient visit,
      ]
      names: [
        code, description, note, reason, reason code, reason description, test name, value,
        result, result value,
      ]
    types: [text, integer, number, nested]
    match: {columns: [drug_name, BloodType, diagnoses.description, lab_results.result_value]}
    no_match: {columns: [diagnosis_id, products.description, drugstore]}
