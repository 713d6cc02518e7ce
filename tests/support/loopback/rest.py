"""The REST routes that lakevet uses. Each gives JSON or bytes, or raises `Http`."""

import base64
import json

from .faults import DROP_REPLY, Dropped, Http

WAREHOUSE_ID = "0123456789abcdef"
WAREHOUSE_NAME = "Loopback"
CLIENT_ID, CLIENT_SECRET = "loopback-client", "loopback-client-secret"
_WAREHOUSES = "/api/2.0/sql/warehouses"


def answer_unsigned(server, path, authorization):
    """Discovery and OAuth, which take no token; None for any other path."""
    oidc = f"{server.host}/oidc"
    if path == "/.well-known/databricks-config":
        return {"oidc_endpoint": oidc}
    if path == "/oidc/.well-known/oauth-authorization-server":
        return {"authorization_endpoint": f"{oidc}/v1/auth", "token_endpoint": f"{oidc}/v1/token"}
    if path == "/oidc/v1/token":
        basic = base64.b64encode(f"{CLIENT_ID}:{CLIENT_SECRET}".encode()).decode()
        if authorization != f"Basic {basic}":
            raise Http(401)
        return {"access_token": server.token, "token_type": "Bearer", "expires_in": 3600}
    return None


def answer(server, path):
    if path == "/api/2.0/preview/scim/v2/Me":
        name = server.user or server.warehouse.query("SELECT current_user()").rows[0][0]
        return {"userName": name}
    if path == _WAREHOUSES:
        return {"warehouses": [_warehouse(server), *server.other_warehouses]}
    if path == f"{_WAREHOUSES}/{WAREHOUSE_ID}":
        server.look_at_start()
        return _warehouse(server)
    if path == f"{_WAREHOUSES}/{WAREHOUSE_ID}/start":
        server.state = "STARTING"
        return {}
    if (key := path.removeprefix("/api/2.1/tag-policies/")) in server.tag_policies:
        return {"tag_key": key, "values": [{"name": name} for name in server.tag_policies[key]]}
    if (file := path.removeprefix("/api/2.0/fs/files")) in server.files:
        return server.files[file]
    if path.startswith("/api/2.0/fs/directories/"):
        return _folder(server, path.removeprefix("/api/2.0/fs/directories").rstrip("/") + "/")
    raise Http(404)


def document(server, request):
    if request.method == "PATCH":
        fault = server.receive(f"PATCH {request.path} {request.body.decode()}")
        if isinstance(fault, Http):
            raise fault
        server.documents[request.path] |= json.loads(request.body)
        if fault == DROP_REPLY:
            raise Dropped
    return server.documents[request.path]


def _warehouse(server):
    return {"id": WAREHOUSE_ID, "name": WAREHOUSE_NAME, "state": server.state}


def _folder(server, folder):
    inside = [file.removeprefix(folder) for file in server.files if file.startswith(folder)]
    entries = {folder + "".join(name.partition("/")[:2]) for name in inside}
    if not entries:
        raise Http(404)
    return {"contents": [{"path": path, "is_directory": path[-1] == "/"} for path in entries]}
