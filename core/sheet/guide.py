"""What the workbook tells its owner."""

DECISION_PROMPT = (
    "Choose accept or reject, or leave it empty if you cannot say. To correct a suggestion, "
    "change its value: a changed value counts as accepted unless you reject it."
)

GUIDE = [
    (
        "What this is",
        "Suggested descriptions, labels and keys for your tables. Fill in the yellow cells of the "
        "sheet Review, save, and send the file back. You may sort, filter, and delete rows.",
    ),
    (
        "table, column",
        "What the row is about. A catalog, schema or volume has that word before its name. A "
        "field inside a column follows it after a dot.",
    ),
    ("decision", DECISION_PROMPT),
    ("value", "What will be written to the catalog if it is accepted. Correct it here."),
    (
        "reason",
        "Why, if you wish. It is kept with your name and decision. With no decision, it goes "
        "to the reviewer as a note.",
    ),
    ("current, suggested", "What the catalog holds now, and what was proposed for it."),
    (
        "flags",
        "What deserves a second look before you accept, and any question. Answer that in reason.",
    ),
    ("status", "Pending rows wait for a decision. Others have one, which yours would replace."),
    (
        "status: blank",
        "Nobody has described this. Write its description in value, and it goes to the reviewer "
        "as your suggestion. Leave it empty if you cannot say.",
    ),
    ("id", "Ties the row to the review. Leave it as it is."),
    ("kind: comment", "The description of the column, or of the table where column is empty."),
    (
        "kind: pii",
        "How sensitive the data is: not sensitive; pii (identifies a person); pci (payment cards); "
        "medical_information (health, with no identifiers); phi (health, with them); "
        "all (health and cards).",
    ),
    ("kind: domain", "The business area, as in: finance / billing"),
    ("kind: tag", "Other labels, one on each line, as in: team=crm"),
    ("kind: pk", "The primary key: the columns that tell one row from another."),
    ("kind: derivation", "Where a column's value comes from, and which source wins, as YAML."),
    ("kind: fk", "A foreign key, as in: order_id -> shop.sales.orders (id)"),
]
