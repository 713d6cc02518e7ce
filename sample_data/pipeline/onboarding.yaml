# The shop's orders and products, from files to bronze and on to silver.
- data_flow_id: "100"
  data_flow_group: shop
  source_format: cloudFiles
  source_details:
    source_path_dev: /Volumes/demo/bronze/landing/orders
    source_schema_path: orders.ddl
  bronze_catalog_dev: demo
  bronze_database_dev: bronze
  bronze_table: order_changes
  bronze_table_comment: Each change to an order, as it arrived.
  bronze_reader_options:
    cloudFiles.format: json
  bronze_data_quality_expectations_json_dev: order_rules.json
  bronze_catalog_quarantine_dev: demo
  bronze_database_quarantine_dev: bronze
  bronze_quarantine_table: order_changes_set_aside
  silver_catalog_dev: demo
  silver_database_dev: shop
  silver_table: current_orders
  silver_transformation_json_dev: transformations.json
  silver_cdc_apply_changes:
    keys: [order_id]
    sequence_by: changed_at
    scd_type: "1"
    apply_as_deletes: operation = 'D'
    except_column_list: [operation]

- data_flow_id: "101"
  data_flow_group: shop
  source_format: delta
  source_details:
    source_database: demo.shop
    source_table: products
  bronze_catalog_dev: demo
  bronze_database_dev: bronze
  bronze_table: product_copies
  silver_catalog_dev: demo
  silver_database_dev: shop
  silver_table: price_list
  silver_transformation_json_dev: transformations.json
