-- Fills the bronze, silver and gold chain, and records it as Databricks would. In DuckDB's SQL.

INSERT INTO bronze.signups
    SELECT customer_id - 7000, full_name, email, city, marketing_opt_in
    FROM shop.customers ORDER BY customer_id LIMIT 60;
INSERT INTO gold.mailing_list
    SELECT subscriber_id, contact, city FROM silver.subscribers ORDER BY subscriber_id;

CREATE SCHEMA _lakevet;

CREATE TABLE _lakevet.column_lineage AS
    SELECT 'demo.silver.subscribers' AS source_table_full_name, source_column_name,
        'demo.gold.mailing_list' AS target_table_full_name, target_column_name
    FROM (VALUES ('subscriber_id', 'subscriber_id'), ('contact', 'recipient'), ('city', 'city'))
        AS written (source_column_name, target_column_name);

CREATE TABLE _lakevet.table_lineage AS
    SELECT 'demo.' || name AS source_table_full_name
    FROM (VALUES ('shop.orders', 90), ('shop.customers', 64), ('clinic.encounters', 41),
        ('gold.mailing_list', 30), ('clinic.patients', 22), ('silver.subscribers', 7),
        ('bronze.signups', 7)) AS used (name, reads), range(reads);
