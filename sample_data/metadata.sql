-- What the demo catalog holds before the review, in Databricks' SQL.

COMMENT ON TABLE demo.clinic.patients IS 'Registered patients, one row each. Merged duplicates keep the older patient_id.';
COMMENT ON COLUMN demo.clinic.patients.mrn IS 'Medical record number, printed on wristbands. Reissued after a merge, so never join on it.';
COMMENT ON COLUMN demo.clinic.patients.email IS 'Contact address for appointment reminders.';
COMMENT ON COLUMN demo.clinic.providers.npi IS 'National Provider Identifier, ten digits.';
COMMENT ON COLUMN demo.clinic.encounters.started_at IS 'Check-in time in the clinic\'s local time, not UTC.';
COMMENT ON COLUMN demo.shop.orders.total_amount IS 'Order total in US dollars, before tax and shipping.';
COMMENT ON TABLE demo.shop.products IS 'Products for sale.';
COMMENT ON COLUMN demo.bronze.signups.email_addr IS 'Email address given on the newsletter form.';

ALTER TABLE demo.clinic.patients SET TAGS ('team' = 'registration', 'data_classification' = 'protected', 'data_subclassification' = 'phi');
ALTER TABLE demo.clinic.patients ALTER COLUMN mrn SET TAGS ('data_classification' = 'protected', 'data_subclassification' = 'phi');
ALTER TABLE demo.clinic.patients ALTER COLUMN ssn SET TAGS ('class.us_ssn' = '');
ALTER TABLE demo.clinic.patients ALTER COLUMN email SET TAGS ('team' = 'reminders');
ALTER TABLE demo.clinic.encounters ALTER COLUMN notes SET TAGS ('data_classification' = 'protected', 'data_subclassification' = 'phi');
ALTER TABLE demo.shop.payments SET TAGS ('domain' = 'finance', 'retention' = '7 years');
ALTER TABLE demo.shop.payments ALTER COLUMN card_number SET TAGS ('data_classification' = 'protected', 'data_subclassification' = 'pci');
ALTER TABLE demo.shop.suppliers ALTER COLUMN email SET TAGS ('data_classification' = 'None', 'data_subclassification' = 'None');
ALTER TABLE demo.bronze.signups ALTER COLUMN email_addr SET TAGS ('data_classification' = 'protected', 'data_subclassification' = 'pii');

ALTER TABLE demo.clinic.providers ADD CONSTRAINT providers_pk PRIMARY KEY (provider_id);
ALTER TABLE demo.shop.customers ADD CONSTRAINT customers_pk PRIMARY KEY (customer_id);
ALTER TABLE demo.shop.orders ADD CONSTRAINT orders_pk PRIMARY KEY (order_id);
ALTER TABLE demo.shop.orders ADD CONSTRAINT orders_customer FOREIGN KEY (customer_id) REFERENCES demo.shop.customers (customer_id);

CREATE FUNCTION demo.shop.stars(value STRING) RETURNS STRING RETURN CASE WHEN is_account_group_member('pii_readers') THEN value ELSE '***' END;
CREATE FUNCTION demo.shop.no_date(value DATE) RETURNS DATE RETURN CASE WHEN is_account_group_member('pii_readers') THEN value END;

CREATE VOLUME demo.bronze.landing;
