"""Masks and tag-driven policies, by the rules that Databricks documents."""

import re
from urllib.parse import unquote

from .faults import Http, Refuse

POLICIES = "/api/2.1/unity-catalog/policies/"
PAGE = 2
_SET_MASK = re.compile(r"ALTER .* SET MASK ([^\s]+)")
_READ = re.compile(r"SELECT .* FROM ([`\w]+\.[`\w]+\.[`\w]+)", re.DOTALL)


def _condition(tag):
    key, equals, value = tag.partition("=")
    return f"has_tag_value('{key}', '{value}')" if equals else f"has_tag('{key}')"


def _has(tags, tag):
    key, equals, value = tag.partition("=")
    return key in tags and (not equals or tags[key] == value)


class Governance:
    def __init__(self, server):
        self.server = server
        self.policies = []
        self.may_manage = True
        """Listing policies needs MANAGE or ownership."""

    def add(self, name, on, column=None, function=None, when=None):
        """A column mask if it has a function, else a row filter. Tags are `key` or `key=value`."""
        limit = 50 if on.count(".") == 2 else 100
        assert sum(each["on"] == on for each in self.policies) < limit
        for tag in filter(None, (column, when)):  # a policy can name only governed tags
            key, _, value = tag.partition("=")
            self.server.tag_policies.setdefault(key, []).extend(filter(None, [value]))
        policy = {"name": name, "on": on, "column": column, "function": function, "when": when}
        self.policies.append(policy)
        return policy

    def _over(self, name):
        return [each for each in self.policies if f"{name}.".startswith(f"{each['on']}.")]

    def listing(self, request):
        if not self.may_manage:
            body = {"error_code": "PERMISSION_DENIED", "message": "User does not have MANAGE."}
            raise Http(403, body=body)
        type_, name = unquote(request.path.removeprefix(POLICIES)).split("/")
        if type_ != ("CATALOG", "SCHEMA", "TABLE")[name.count(".")]:
            raise Http(400)
        inherited = request.query.get("include_inherited") == "true"
        found = [each for each in self._over(name) if inherited or each["on"] == name]
        end = int(request.query.get("page_token", 0)) + PAGE
        page = {"policies": list(map(self._as_json, found[end - PAGE : end]))}
        return page | ({"next_page_token": str(end)} if found[end:] else {})

    def _as_json(self, policy):
        said = {
            "name": policy["name"],
            "on_securable_fullname": policy["on"],
            "for_securable_type": "TABLE",
            "to_principals": ["account users"],
            "policy_type": f"POLICY_TYPE_{'COLUMN_MASK' if policy['function'] else 'ROW_FILTER'}",
        }
        if policy["when"]:
            said["when_condition"] = _condition(policy["when"])
        if policy["column"]:
            said["match_columns"] = [{"alias": "c", "condition": _condition(policy["column"])}]
        if policy["function"]:
            said["column_mask"] = {"function_name": policy["function"], "on_column": "c"}
        return said | policy.get("said", {})

    def _view(self, view, columns, **where):
        conditions = " AND ".join(f"{key} = '{value}'" for key, value in where.items())
        sql = f"SELECT {columns} FROM system.information_schema.{view} WHERE {conditions}"
        return self.server.warehouse.query(sql).rows

    def functions_on(self, table):
        """By column, the functions that mask it. Tables inherit tags, and columns do not."""
        where = dict(
            zip(("catalog_name", "schema_name", "table_name"), table.split("."), strict=True)
        )
        tags, found = {}, {}
        for depth, view in enumerate(("catalog_tags", "schema_tags", "table_tags"), 1):
            tags |= dict(self._view(view, "tag_name, tag_value", **dict([*where.items()][:depth])))
        name = "concat_ws('.', mask_catalog, mask_schema, mask_name)"
        for column, function in self._view("column_masks", f"column_name, {name}", **where):
            found.setdefault(column, set()).add(function)
        tagged = self._view("column_tags", "column_name, tag_name, tag_value", **where)
        for policy in self._over(table):
            if policy["function"] and (not policy["when"] or _has(tags, policy["when"])):
                for column, key, value in tagged:
                    if _has({key: value}, policy["column"]):
                        found.setdefault(column, set()).add(policy["function"])
        return found

    def refusal(self, sql):
        if setting := _SET_MASK.match(sql):
            parts = ("routine_catalog", "routine_schema", "routine_name")
            name = setting[1].replace("`", "")
            if not self._view("routines", "1", **dict(zip(parts, name.split("."), strict=False))):
                return Refuse(f"[ROUTINE_NOT_FOUND] The routine {name} cannot be found.")
        if self.policies and "information_schema" not in sql and (read := _READ.match(sql)):
            masks = self.functions_on(read[1].replace("`", ""))
            if any(len(each) > 1 for each in masks.values()):
                return Refuse("[COLUMN_MASKS_FEATURE_NOT_SUPPORTED.MULTIPLE_MASKS] Two masks.")
        return None
