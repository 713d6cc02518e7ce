# Types for health care, used on top of the general ones. Each uri is the nearest FHIR resource.
ontology:
  entities:
    definitions:
      Patient:
        description: Somebody who receives care
        uri: http://hl7.org/fhir/Patient
        parent: Person
        keywords: [patient, person, subject, member, beneficiary, enrollee]
        typical_attributes: [mrn, medical_record_number, birth_date, death_date, deceased, gender,
          race, ethnicity, blood_type]
      Practitioner:
        description: Somebody who gives care
        uri: http://hl7.org/fhir/Practitioner
        parent: Person
        keywords: [practitioner, provider, doctor, physician, clinician, nurse, surgeon, caregiver,
          therapist, dentist, prescriber, pharmacist]
        typical_attributes: [npi, specialty, speciality, license_number, dea]
      CareSite:
        description: A place where care is given
        uri: http://hl7.org/fhir/Location
        parent: Facility
        keywords: [care_site, hospital, clinic, ward, bed, pharmacy, practice, care_unit]
        typical_attributes: [beds, ward_name]
      Payer:
        description: An organization that pays for care
        uri: http://hl7.org/fhir/Organization
        parent: Organization
        keywords: [payer, payor, insurer, health_plan]
        typical_attributes: [amount_covered, payer_name]
      Coverage:
        description: The time for which a payer covers somebody
        uri: http://hl7.org/fhir/Coverage
        parent: InsurancePolicy
        keywords: [coverage, eligibility, insurance, payer_plan, payer_transition, plan_period]
        typical_attributes: [member_id, plan_name, subscriber_id]
      Encounter:
        description: A visit or stay for care
        uri: http://hl7.org/fhir/Encounter
        keywords: [encounter, visit, admission, stay, icu_stay, hospitalization, consultation,
          episode, discharge, transfer]
        typical_attributes: [encounter_class, admission_type, admit_time, admit_date, discharge,
          length_of_stay, visit_type]
      Appointment:
        description: A time booked for care
        uri: http://hl7.org/fhir/Appointment
        parent: Reservation
        keywords: [appointment]
        typical_attributes: [appointment_date, no_show]
      Condition:
        description: A diagnosis or health problem
        uri: http://hl7.org/fhir/Condition
        keywords: [condition, diagnosis, dx, problem, problem_list, disease, disorder, illness,
          comorbidity, symptom, injury]
        typical_attributes: [icd, diagnosis_code, onset, clinical_status]
      Allergy:
        description: A harmful reaction that somebody is prone to
        uri: http://hl7.org/fhir/AllergyIntolerance
        keywords: [allergy, intolerance]
        typical_attributes: [allergen, reaction]
      Procedure:
        description: Something done to a patient
        uri: http://hl7.org/fhir/Procedure
        keywords: [procedure, surgery, operation, treatment, intervention, therapy]
        typical_attributes: [cpt, hcpcs, procedure_code, performed]
      Observation:
        description: A test result, vital sign or other finding
        uri: http://hl7.org/fhir/Observation
        parent: Measurement
        keywords: [observation, measurement, lab, lab_result, lab_test, lab_event, test,
          test_result, vital, vital_sign, chart_event, finding, assessment, microbiology]
        typical_attributes: [loinc, reference_range, value_num, units, abnormal, systolic,
          heart_rate]
      Medication:
        description: A medicine as a product
        uri: http://hl7.org/fhir/Medication
        parent: Product
        keywords: [medication, medicine, drug, formulary]
        typical_attributes: [ndc, rxnorm, strength, generic_name, dose_form]
      Prescription:
        description: A medicine that is ordered for, or given to, a patient
        uri: http://hl7.org/fhir/MedicationRequest
        keywords: [prescription, rx, medication, med, medication_order, medication_request,
          medication_administration, drug_exposure, dispense, dispensing, infusion]
        typical_attributes: [dose, dosage, refills, dispenses, route, days_supply, prescriber,
          patient]
      Immunization:
        description: A vaccine that was given
        uri: http://hl7.org/fhir/Immunization
        keywords: [immunization, immunisation, vaccination, vaccine]
        typical_attributes: [cvx, vaccine_code, lot_number]
      CarePlan:
        description: The care that is intended for a patient
        uri: http://hl7.org/fhir/CarePlan
        keywords: [care_plan, treatment_plan, care_goal, pathway]
        typical_attributes: [goal]
      Referral:
        description: A request for care from somebody else
        uri: http://hl7.org/fhir/ServiceRequest
        keywords: [referral, service_request, lab_order]
        typical_attributes: [referred_to, referring]
      ImagingStudy:
        description: Pictures taken of a patient
        uri: http://hl7.org/fhir/ImagingStudy
        keywords: [imaging, imaging_study, radiology, scan, xray]
        typical_attributes: [modality, body_site, series_uid]
      Specimen:
        description: Material taken for testing
        uri: http://hl7.org/fhir/Specimen
        keywords: [specimen, sample, biopsy]
        typical_attributes: [specimen_type, collected]
      ClinicalNote:
        description: What a practitioner wrote about a patient
        uri: http://hl7.org/fhir/DocumentReference
        parent: Document
        keywords: [note, clinical_note, note_event, discharge_summary]
        typical_attributes: [note_text, note_type]
      MedicalDevice:
        description: A device that is used in care
        uri: http://hl7.org/fhir/Device
        parent: Asset
        keywords: [device, implant, device_exposure]
        typical_attributes: [udi]
      Supply:
        description: Consumables that a patient was given
        uri: http://hl7.org/fhir/SupplyDelivery
        keywords: [supply]
      HealthClaim:
        description: A request to a payer for the cost of care
        uri: http://hl7.org/fhir/Claim
        parent: Claim
        keywords: [claim, claim_line]
        typical_attributes: [claim_number, billed_amount, allowed_amount, drg]
      Concept:
        description: A code of a medical vocabulary
        uri: http://hl7.org/fhir/CodeSystem
        parent: Category
        keywords: [concept, vocabulary, terminology, code_system, icd_code, diagnosis_code,
          procedure_code]
        typical_attributes: [concept_code, vocabulary_id]
      Trial:
        description: A study on patients
        uri: http://hl7.org/fhir/ResearchStudy
        parent: Project
        keywords: [trial, clinical_trial, cohort, research_study]
        typical_attributes: [phase, nct, arm]
      AdverseEvent:
        description: Harm that followed from care
        uri: http://hl7.org/fhir/AdverseEvent
        parent: Event
        keywords: [adverse_event, side_effect, complication]
        typical_attributes: [seriousness]
