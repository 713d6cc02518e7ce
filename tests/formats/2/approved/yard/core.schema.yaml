# yaml-language-server: $schema=../lakevet.schema.json
lakevet: 1
object: "schema"
name: "yard.core"
entries:
- kind: "comment"
  value: "The yard itself"
  approved: {"by": "steward", "at": "2027-01-01T11:59:35.915Z", "seal": "79e6428b74ec7f87"}
