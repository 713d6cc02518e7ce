"""The loopback workspace: its state, its record of statements, and its faults."""

import re
import threading
from dataclasses import dataclass

from lakevet.core.warehouse.address import Address
from lakevet.core.warehouse.databricks.timing import Timing
from lakevet.core.warehouse.local import LocalWarehouse

from . import pipelines, rest
from .assets import Dashboards, Spaces
from .faults import THROTTLE, Http, Slow
from .governance import POLICIES, Governance
from .https import HttpsServer, certificate
from .service import Service

QUICK = Timing(
    retries=(0.01,) * 6, throttled=(0.01,) * 20, reconnects=(0.01,) * 4, poll=0.01, stop=0.5
)
"""The usual number of tries, without the waiting."""

_READ = re.compile(r"\s*\(*\s*(SELECT|WITH|DESCRIBE|SHOW)\b", re.IGNORECASE)


@dataclass
class _Injection:
    fault: object
    when: str
    times: float
    skip: int


class Loopback:
    """Each DuckDB file is a catalog. `delay` is added to every statement, concurrently.

    With `rest_status` 404 or 501, every REST call gets that answer.
    """

    def __init__(self, catalog_path, *other_catalogs, delay=0.0, rest_status=None):
        self.warehouse = LocalWarehouse(catalog_path, *other_catalogs, linger=delay + 0.25)
        """For looking at the catalog, and changing it behind the client's back."""
        self.delay = delay
        self.rest_status = rest_status
        self.statements = []
        """All that arrived, in order, whatever then happened to them."""
        self.hook = lambda sql: None
        """Gives a statement's fault, or None, where no injected one applies."""
        self.token = "loopback-token"
        """Change it, and the client's sign-in has expired."""
        self.user = None
        """Whom REST says is signed in, if not the local catalog's user."""
        self.plain = False
        """Every value is text, and a result has to be polled for and fetched."""
        self.state = "RUNNING"
        self.looks_until_started = 2
        self.other_warehouses = []
        self.files = {}
        """`/Volumes/…` path to bytes."""
        self.documents = {}
        """REST path to JSON that GET gives and PATCH updates. A PATCH takes faults as SQL does."""
        self.tag_policies = {}
        """Governed tag key to its allowed values; only reported, not enforced."""
        self.governance = Governance(self)
        """Tag-driven policies, and the rules of masks."""
        self.spaces, self.dashboards = Spaces(self), Dashboards(self)
        self.pipelines = pipelines.Pipelines(self)
        self.workspace_id = None
        """As on an account's host: a request that does not name it is refused."""
        self.required_headers = {}
        """By lowercase name, as Azure asks of a service principal."""
        self.blocked = None
        """The reason for which an IP access list refuses every request."""
        self.real_time = False
        self.poll_faults = []
        """An `Http` or `DROP_REQUEST` for each of the next status polls."""
        self.requests = []
        self.cancelled = threading.Event()
        self._injections = []
        self._lock = threading.Lock()
        self._service = Service(self)
        self._https = HttpsServer(self._answer)
        self.host = f"https://127.0.0.1:{self._https.server_port}"
        self.address = Address(host=self.host, warehouse=rest.WAREHOUSE_ID)
        self.env = {
            "DATABRICKS_HOST": self.host,
            "DATABRICKS_TOKEN": self.token,
            "DATABRICKS_WAREHOUSE_ID": rest.WAREHOUSE_ID,
            "SSL_CERT_FILE": str(certificate()[1]),
            "no_proxy": "127.0.0.1",
        }

    def __enter__(self):
        threading.Thread(target=self._https.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.stop()
        self.warehouse.close()

    def stop(self):
        """The port goes dead, and open connections with it."""
        self._https.stop()

    def export(self, monkeypatch):
        """Point this process, and those it starts, at the server."""
        # Signing in sets the last one, and this has it restored after the test.
        for name, value in {**self.env, "REQUESTS_CA_BUNDLE": ""}.items():
            monkeypatch.setenv(name, value)

    def connect(self, timing=QUICK):
        """A warehouse through the real connector. `env` must be in the environment."""
        from lakevet.core.warehouse.databricks.warehouse import DatabricksWarehouse

        return DatabricksWarehouse(self.address, timing=timing)

    @property
    def writes(self):
        return [sql for sql in self.statements if not _READ.match(sql)]

    @property
    def reads(self):
        return [sql for sql in self.statements if _READ.match(sql)]

    def inject(self, fault, when="", *, times=1, skip=0):
        """Give `fault` to statements holding the text `when`: after `skip` of them, to `times`.

        `times=None` means all of them.
        """
        with self._lock:
            self._injections.append(_Injection(fault, when, times or float("inf"), skip))

    def clear_faults(self):
        with self._lock:
            self._injections.clear()
            self.hook = lambda sql: None

    def throttle(self, times=None):
        """Refuse this many reads of `information_schema`, or all until `clear_faults`."""
        self.inject(THROTTLE, "information_schema", times=times)

    def slow_down(self, seconds, times=None):
        """Answer reads of `information_schema` this late, with what was true when they came."""
        self.inject(Slow(seconds), "information_schema", times=times)

    def expire_sessions(self):
        """Every open session answers its next statement with HTTP 400, and does not run it."""
        self._service.sessions.clear()

    def receive(self, sql):
        with self._lock:
            self.statements.append(sql)
            for injection in self._injections:
                if injection.times and injection.when in sql:
                    injection.skip -= 1
                    if injection.skip < 0:
                        injection.times -= 1
                        return injection.fault
        return self.hook(sql) or self.governance.refusal(sql)

    def look_at_start(self):
        if self.state == "STARTING":
            self.looks_until_started -= 1
            if self.looks_until_started < 0:
                self.state = "RUNNING"

    def _answer(self, request):
        self.requests.append(request._replace(body=b""))
        path, authorization = request.path, request.headers.get("authorization")
        if self.blocked:
            body = {"error_code": "403", "message": self.blocked}
            raise Http(403, {"x-databricks-reason-phrase": self.blocked}, body)
        is_thrift = path.startswith("/sql/")
        if self.rest_status and not is_thrift:
            raise Http(self.rest_status)
        if reply := rest.answer_unsigned(self, path, authorization):
            return reply
        if authorization != f"Bearer {self.token}":
            raise Http(401)
        if not self.required_headers.items() <= request.headers.items():
            raise Http(403, {"x-databricks-reason-phrase": "User not authorized."})
        named = (
            request.query.get("o") or request.query.get("w")
            if is_thrift
            else request.headers.get("x-databricks-workspace-id")
        )
        if self.workspace_id not in (None, named):
            raise Http(400, {"x-databricks-reason-phrase": "Unable to load the workspace."})
        if path in self.documents:
            return rest.document(self, request)
        if path.startswith(POLICIES):
            return self.governance.listing(request)
        for collection in (self.spaces, self.dashboards):
            if path.startswith(collection.path):
                return collection.answer(request)
        if path.startswith(pipelines.PATHS):
            return self.pipelines.answer(request)
        if not is_thrift:
            return rest.answer(self, path)
        if path != f"/sql/1.0/warehouses/{rest.WAREHOUSE_ID}":
            raise Http(404)
        self.look_at_start()
        if self.state != "RUNNING":
            raise Http(503)
        return self._service.answer(request.body)
