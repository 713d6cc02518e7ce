order_id BIGINT COMMENT 'The shop\'s number for the order.',
customer_id BIGINT,
status STRING,
total_amount DECIMAL(10, 2) COMMENT 'With tax.',
operation STRING COMMENT 'I, U or D.',
changed_at TIMESTAMP
