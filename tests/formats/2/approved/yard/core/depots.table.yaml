# yaml-language-server: $schema=../../lakevet.schema.json
lakevet: 1
object: "table"
name: "yard.core.depots"
entries:
- kind: "entity"
  value: {"ontology_entity_type": "Facility"}
  approved: {"by": "steward", "at": "2027-01-01T11:59:40.368Z", "seal": "98b66b41aa8a19d1"}
- kind: "pk"
  value: {"columns": ["id"]}
  approved: {"by": "steward", "at": "2027-01-01T11:59:35.599Z", "waived": ["not-null"], "seal": "0a10e2ae71ca2730"}
- kind: "entity"
  column: "id"
  value: {"ontology_property_role": "key"}
  approved: {"by": "steward", "at": "2027-01-01T11:59:40.368Z", "seal": "85c70f14ccc991c2"}
- kind: "entity"
  column: "region"
  value: {"ontology_property_role": "dimension"}
  approved: {"by": "steward", "at": "2027-01-01T11:59:40.368Z", "seal": "1827c0e774f44d69"}
