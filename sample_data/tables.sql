-- The demo catalog's tables, in DuckDB's SQL.

CREATE SCHEMA clinic;

CREATE TABLE clinic.patients (
    patient_id BIGINT, mrn VARCHAR, first_name VARCHAR, last_name VARCHAR, birth_date DATE,
    sex VARCHAR, ssn VARCHAR, email VARCHAR, phone VARCHAR, street_address VARCHAR,
    postal_code VARCHAR, primary_provider_id BIGINT, created_at TIMESTAMP
);
CREATE TABLE clinic.providers (
    provider_id BIGINT NOT NULL, npi VARCHAR, full_name VARCHAR, specialty VARCHAR, email VARCHAR,
    phone VARCHAR, is_accepting_patients BOOLEAN, created_at TIMESTAMP
);
CREATE TABLE clinic.encounters (
    encounter_id BIGINT NOT NULL, patient_id BIGINT, provider_id BIGINT, encounter_type VARCHAR,
    started_at TIMESTAMP, ended_at TIMESTAMP, chief_complaint VARCHAR, notes VARCHAR,
    created_at TIMESTAMP
);
CREATE TABLE clinic.diagnoses (
    diagnosis_id BIGINT, encounter_id BIGINT, icd10_code VARCHAR, description VARCHAR,
    is_primary BOOLEAN, created_at TIMESTAMP
);
CREATE TABLE clinic.medications (
    medication_id BIGINT, patient_id BIGINT, prescriber_id BIGINT, drug_name VARCHAR, dose VARCHAR,
    frequency VARCHAR, started_on DATE, stopped_on DATE, created_at TIMESTAMP
);
CREATE TABLE clinic.lab_results (
    result_id BIGINT, encounter_id BIGINT, loinc_code VARCHAR, test_name VARCHAR,
    result_value DECIMAL(8, 1), unit VARCHAR, abnormal_flag VARCHAR, report_path VARCHAR,
    collected_at TIMESTAMP, created_at TIMESTAMP
);
CREATE VIEW clinic.active_medications AS
    SELECT patient_id, drug_name, dose, started_on FROM clinic.medications WHERE stopped_on IS NULL;

CREATE SCHEMA shop;

CREATE TABLE shop.customers (
    customer_id BIGINT NOT NULL, full_name VARCHAR, email VARCHAR, phone VARCHAR, city VARCHAR,
    postal_code VARCHAR, marketing_opt_in BOOLEAN, last_login_ip VARCHAR, created_at TIMESTAMP
);
CREATE TABLE shop.suppliers (
    supplier_id BIGINT NOT NULL, company_name VARCHAR, contact_name VARCHAR, email VARCHAR,
    iban VARCHAR, created_at TIMESTAMP
);
CREATE TABLE shop.products (
    product_id BIGINT NOT NULL, sku VARCHAR, name VARCHAR, category VARCHAR,
    unit_price DECIMAL(10, 2), supplier_id BIGINT, created_at TIMESTAMP
);
CREATE TABLE shop.orders (
    order_id BIGINT NOT NULL, customer_id BIGINT, status VARCHAR, ordered_at TIMESTAMP,
    packed_at TIMESTAMP, total_amount DECIMAL(10, 2), created_at TIMESTAMP
);
CREATE TABLE shop.order_items (
    order_item_id BIGINT, order_id BIGINT, product_id BIGINT, quantity BIGINT,
    unit_price DECIMAL(10, 2)
);
CREATE TABLE shop.payments (
    payment_id BIGINT, order_id BIGINT, card_number VARCHAR, card_expiry VARCHAR,
    amount DECIMAL(10, 2), paid_at TIMESTAMP, created_at TIMESTAMP
);

-- One address under three names: a view copies it, and a job writes it into a table.
CREATE SCHEMA bronze;
CREATE SCHEMA silver;
CREATE SCHEMA gold;

CREATE TABLE bronze.signups (
    signup_id BIGINT, full_name VARCHAR, email_addr VARCHAR, city VARCHAR, opted_in BOOLEAN
);
CREATE VIEW silver.subscribers AS
    WITH willing AS (SELECT * FROM bronze.signups WHERE opted_in)
    SELECT signup_id AS subscriber_id, upper(full_name) AS label, email_addr AS contact, city
    FROM willing;
CREATE TABLE gold.mailing_list (subscriber_id BIGINT, recipient VARCHAR, city VARCHAR);
CREATE VIEW gold.reach AS
    SELECT city, count(contact) AS subscribers FROM silver.subscribers GROUP BY city;
