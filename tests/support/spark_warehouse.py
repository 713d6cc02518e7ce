"""Spark's own Thrift server, with a Hive metastore, as a workspace that the connector can reach."""

import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pyspark
from databricks.sql.thrift_api.TCLIService import TCLIService
from databricks.sql.thrift_api.TCLIService import ttypes as t
from thrift.protocol.TBinaryProtocol import TBinaryProtocol
from thrift.transport.TSocket import TSocket
from thrift.transport.TTransport import TBufferedTransport

from support.loopback import Loopback
from support.loopback.service import Service

HOST = "127.0.0.1"
SECONDS_TO_START = 240


@contextmanager
def thrift_server(folder):
    """Gives its port. The transport is binary, as the HTTP one listens on every interface."""
    with socket.create_server((HOST, 0)) as free:
        port = free.getsockname()[1]
    settings = {
        "spark.driver.host": HOST,
        "spark.driver.bindAddress": HOST,
        "spark.ui.enabled": "false",
        "spark.sql.warehouse.dir": folder / "tables",
        "spark.hadoop.hive.exec.scratchdir": folder / "scratch",
    }
    hive = {
        "transport.mode": "binary",
        "authentication": "NOSASL",
        "enable.doAs": "false",
        "thrift.bind.host": HOST,
        "thrift.port": port,
    }
    home = Path(pyspark.__file__).parent
    command = [home / "bin/spark-submit", "--master", "local[1]"]
    command += [f"--conf={key}={value}" for key, value in settings.items()]
    command += ["--class", "org.apache.spark.sql.hive.thriftserver.HiveThriftServer2"]
    command += ["spark-internal"]
    for key, value in hive.items():
        command += ["--hiveconf", f"hive.server2.{key}={value}"]
    # These two would override the settings.
    environment = {k: v for k, v in os.environ.items() if not k.startswith("HIVE_SERVER2_")}
    environment |= {"SPARK_HOME": home, "SPARK_LOCAL_IP": HOST, "PYSPARK_PYTHON": sys.executable}
    log = folder / "spark.log"
    with log.open("w") as output:
        process = subprocess.Popen(
            command, cwd=folder, env=environment, stdout=output, stderr=output, process_group=0
        )
    try:
        deadline = time.monotonic() + SECONDS_TO_START
        while not _listens(port):
            assert process.poll() is None and time.monotonic() < deadline, log.read_text()[-3000:]
            time.sleep(0.5)
        yield port
    finally:
        if process.poll() is None:
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0


class SparkWorkspace(Loopback):
    """The loopback's TLS and REST, with Spark in place of its local warehouse."""

    def __init__(self, port):
        super().__init__("never_opened.duckdb")
        self._service = _Relay(self, port)


class _Relay(Service):
    """Passes each call on, and adds what the connector expects of Databricks alone."""

    def __init__(self, server, port):
        super().__init__(server)
        self._port = port
        self._clients = {}

    def _client(self, request):
        """Spark closes a session with the connection that opened it, so each keeps its own."""
        session = getattr(request, "sessionHandle", None)
        handle = session.sessionId if session else request.operationHandle.operationId
        return self._clients[handle.guid]

    def OpenSession(self, request):
        transport = TBufferedTransport(TSocket(HOST, self._port))
        transport.open()
        client = TCLIService.Client(TBinaryProtocol(transport))
        reply = client.OpenSession(t.TOpenSessionReq(client_protocol=9))
        reply.serverProtocolVersion = t.TProtocolVersion.SPARK_CLI_SERVICE_PROTOCOL_V7
        self._clients[reply.sessionHandle.sessionId.guid] = client
        return reply

    def CloseSession(self, request):
        client = self._clients.pop(request.sessionHandle.sessionId.guid)
        reply = client.CloseSession(request)
        client._iprot.trans.close()
        return reply

    def ExecuteStatement(self, request):
        assert not request.parameters, "Spark's Thrift server binds no parameters."
        self.server.receive(request.statement)
        # Databricks has renamed the catalog that Spark keeps in Hive.
        sql = request.statement.replace("`hive_metastore`", "`spark_catalog`")
        client = self._client(request)
        reply = client.ExecuteStatement(
            t.TExecuteStatementReq(request.sessionHandle, sql, runAsync=True)
        )
        self._clients[reply.operationHandle.operationId.guid] = client
        return reply

    def GetOperationStatus(self, request):
        reply = self._client(request).GetOperationStatus(request)
        reply.displayMessage = reply.errorMessage
        return reply

    def GetResultSetMetadata(self, request):
        asked = t.TGetResultSetMetadataReq(request.operationHandle)
        reply = self._client(request).GetResultSetMetadata(asked)
        reply.resultFormat = t.TSparkRowSetType.COLUMN_BASED_SET
        return reply

    def FetchResults(self, request):
        reply = self._client(request).FetchResults(request)
        reply.resultSetMetadata = self.GetResultSetMetadata(request)
        if not reply.results.columns:
            empty = t.TColumn(stringVal=t.TStringColumn([], b""))
            reply.results.columns = [empty] * len(reply.resultSetMetadata.schema.columns)
        # Spark never says that more is to come.
        first = next(filter(None, vars(reply.results.columns[0]).values()))
        reply.hasMoreRows = bool(first.values)
        return reply

    def CancelOperation(self, request):
        return self._client(request).CancelOperation(request)

    def CloseOperation(self, request):
        return self._client(request).CloseOperation(request)
