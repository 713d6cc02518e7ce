# yaml-language-server: $schema=../../lakevet.schema.json
lakevet: 1
object: "table"
name: "yard.core.bins"
entries:
- kind: "comment"
  value: "Every bin; it's ours"
  approved: {"by": "steward", "at": "2027-01-01T11:59:34.109Z", "why": "Agreed", "waived": ["overwrites"], "replaces": ["a0380368684b8000"], "seal": "2a3051e7e5acfcee"}
- kind: "entity"
  value: {"ontology_entity_type": "Facility"}
  approved: {"by": "steward", "at": "2027-01-01T11:59:40.368Z", "seal": "be2e911cae6af8c4"}
- kind: "fk"
  value: {"columns": ["depot_id"], "ref_table": "yard.core.depots", "ref_columns": ["id"]}
  approved: {"by": "steward", "at": "2027-01-01T11:59:35.599Z", "seal": "3b3a01bf02275eaa"}
- kind: "pii"
  value: {"data_classification": "protected", "data_subclassification": "pii"}
  approved: {"by": "steward", "at": "2027-01-01T11:59:35.599Z", "seal": "4d7b3941117710d2"}
- kind: "entity"
  column: "amount"
  value: {"ontology_property_role": "measure"}
  approved: {"by": "steward", "at": "2027-01-01T11:59:40.368Z", "seal": "baf453e399230d3a"}
- kind: "entity"
  column: "depot_id"
  value: {"ontology_property_role": "key"}
  approved: {"by": "steward", "at": "2027-01-01T11:59:40.368Z", "seal": "2be229656f3050fd"}
- kind: "entity"
  column: "email"
  value: {"ontology_property_role": "dimension"}
  approved: {"by": "steward", "at": "2027-01-01T11:59:40.368Z", "seal": "a32528e5de7dd294"}
- kind: "mask"
  column: "email"
  value: {"function": "yard.core.hide"}
  approved: {"by": "steward", "at": "2027-01-01T11:59:40.368Z", "waived": ["masks"], "seal": "45e85631434a4a14"}
- kind: "pii"
  column: "email"
  value: {"data_classification": "protected", "data_subclassification": "pii"}
  approved: {"by": "steward", "at": "2027-01-01T11:59:35.599Z", "seal": "48a6ae1f31e32686"}
- kind: "comment"
  column: "id"
  rejected: {"by": "steward", "at": "2027-01-01T11:59:35.008Z", "digests": ["49aedada333cabe0"], "seal": "b21e4d83aa56a82e"}
- kind: "comment"
  column: "id"
  pinned: {"by": "steward", "at": "2027-01-01T11:59:35.193Z", "seal": "d74be4583094d0ff"}
- kind: "entity"
  column: "id"
  value: {"ontology_property_role": "key"}
  approved: {"by": "steward", "at": "2027-01-01T11:59:40.368Z", "seal": "ee69dec703dc4231"}
- kind: "comment"
  column: "place"
  field: ["row"]
  value: "Counted from the gate"
  approved: {"by": "steward", "at": "2027-01-01T11:59:36.262Z", "seal": "d5465ae5db8ed58e"}
