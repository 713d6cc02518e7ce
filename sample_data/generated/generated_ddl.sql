-- ==================================================
-- Generated DDL: demo.shop
-- ==================================================

ALTER TABLE `demo`.`shop`.`products` ADD CONSTRAINT IF NOT EXISTS fk_products_supplier_id FOREIGN KEY (`supplier_id`) REFERENCES `demo`.`shop`.`suppliers` (`supplier_id`);

ALTER TABLE `demo`.`shop`.`orders` SET TAGS ('cost.center' = 'retail');
ALTER TABLE `demo`.`shop`.`order_items` SET TAGS ('domain' = 'commerce', 'subdomain' = 'sales');
ALTER TABLE `demo`.`shop`.`customers` SET TAGS ('retention' = '3 years');
