"""The Thrift calls of a SQL warehouse, answered by a local one."""

import time
import uuid
from dataclasses import dataclass

from databricks.sql.thrift_api.TCLIService import TCLIService
from databricks.sql.thrift_api.TCLIService import ttypes as t
from thrift.protocol.TBinaryProtocol import TBinaryProtocolAccelerated
from thrift.transport.TTransport import TMemoryBuffer

from lakevet.core.warehouse.base import Result, WarehouseError

from . import faults
from .rows import decode_parameters, encode

OK = t.TStatus(t.TStatusCode.SUCCESS_STATUS)
NOTHING = Result([], [])
_STATES = {
    faults.PRETEND: t.TOperationState.FINISHED_STATE,
    faults.CANCELLED: t.TOperationState.CANCELED_STATE,
    faults.TIMED_OUT: t.TOperationState.TIMEDOUT_STATE,
    faults.HANG: t.TOperationState.RUNNING_STATE,
}


@dataclass
class Operation:
    state: int = t.TOperationState.FINISHED_STATE
    result: Result = NOTHING
    error: str | None = None
    ready_at: float = 0

    @property
    def running(self):
        if self.state == t.TOperationState.CANCELED_STATE:
            return False
        return self.state == t.TOperationState.RUNNING_STATE or time.monotonic() < self.ready_at

    def status(self):
        if self.running:
            return t.TGetOperationStatusResp(OK, t.TOperationState.RUNNING_STATE)
        return t.TGetOperationStatusResp(
            OK, self.state, errorMessage=self.error, displayMessage=self.error
        )


class Service:
    def __init__(self, server):
        self.server = server
        self.sessions = set()
        self.operations = {}

    def answer(self, body):
        """Dispatches by hand, as the generated processor would turn a fault into a reply."""
        incoming, buffer = TBinaryProtocolAccelerated(TMemoryBuffer(body)), TMemoryBuffer()
        call, _, sequence = incoming.readMessageBegin()
        arguments = getattr(TCLIService, f"{call}_args")()
        arguments.read(incoming)
        reply = getattr(TCLIService, f"{call}_result")(getattr(self, call)(arguments.req))
        outgoing = TBinaryProtocolAccelerated(buffer)
        outgoing.writeMessageBegin(call, TCLIService.TMessageType.REPLY, sequence)
        reply.write(outgoing)
        return buffer.getvalue()

    def OpenSession(self, request):
        version = t.TProtocolVersion.SPARK_CLI_SERVICE_PROTOCOL_V8
        if self.server.real_time:
            reason = "This warehouse does not support the Thrift protocol."
            status = t.TStatus(t.TStatusCode.ERROR_STATUS, sqlState="KP001", errorMessage=reason)
            return t.TOpenSessionResp(status, version)
        handle = _handle()
        self.sessions.add(handle.guid)
        return t.TOpenSessionResp(OK, version, t.TSessionHandle(handle))

    def CloseSession(self, request):
        self.sessions.discard(request.sessionHandle.sessionId.guid)
        return t.TCloseSessionResp(OK)

    def ExecuteStatement(self, request):
        if request.sessionHandle.sessionId.guid not in self.sessions:
            reason = "BAD_REQUEST: Invalid SessionHandle: SessionHandle [01f0]"
            raise faults.Http(400, {"x-thriftserver-error-message": reason})
        operation = self._run(request.statement, decode_parameters(request.parameters))
        handle = t.TOperationHandle(_handle(), t.TOperationType.EXECUTE_STATEMENT, True)
        if self.server.plain:
            rows = [tuple(map(_as_text, row)) for row in operation.result.rows]
            operation.result = operation.result._replace(rows=rows)
            self.operations[handle.operationId.guid] = operation
            return t.TExecuteStatementResp(OK, handle)
        direct = t.TSparkDirectResults(operation.status())
        finished = direct.operationStatus.operationState == t.TOperationState.FINISHED_STATE
        if finished and request.getDirectResults:
            direct.resultSetMetadata, rows = encode(operation.result)
            direct.resultSet = t.TFetchResultsResp(OK, False, rows)
            direct.closeOperation = t.TCloseOperationResp(OK)
        else:
            self.operations[handle.operationId.guid] = operation
        return t.TExecuteStatementResp(OK, handle, direct)

    def _run(self, sql, parameters):
        fault = self.server.receive(sql)
        time.sleep(self.server.delay)
        if isinstance(fault, faults.Http):
            raise faults.Http(fault.status, fault.headers, fault.body)
        if isinstance(fault, faults.Refuse):
            return Operation(t.TOperationState.ERROR_STATE, error=fault.message)
        if fault == faults.DROP_REQUEST:
            raise faults.Dropped
        if isinstance(fault, str) and fault in _STATES:
            return Operation(_STATES[fault])
        call = fault if isinstance(fault, faults.Call) else faults.Call()
        call.before()
        try:
            operation = Operation(result=self.server.warehouse.execute(sql, parameters))
        except WarehouseError as error:
            operation = Operation(t.TOperationState.ERROR_STATE, error=str(error))
        call.after()
        if isinstance(fault, faults.Slow):
            operation.ready_at = time.monotonic() + fault.seconds
        if fault == faults.DROP_REPLY:
            raise faults.Dropped
        return operation

    def _operation(self, request):
        return self.operations[request.operationHandle.operationId.guid]

    def GetOperationStatus(self, request):
        if self.server.poll_faults:
            fault = self.server.poll_faults.pop(0)
            raise fault if isinstance(fault, faults.Http) else faults.Dropped
        if self._operation(request).running:
            time.sleep(0.02)
        return self._operation(request).status()

    def GetResultSetMetadata(self, request):
        return encode(self._operation(request).result)[0]

    def FetchResults(self, request):
        metadata, rows = encode(self._operation(request).result)
        return t.TFetchResultsResp(OK, False, rows, metadata)

    def CancelOperation(self, request):
        self._operation(request).state = t.TOperationState.CANCELED_STATE
        self.server.cancelled.set()
        return t.TCancelOperationResp(OK)

    def CloseOperation(self, request):
        self.operations.pop(request.operationHandle.operationId.guid, None)
        return t.TCloseOperationResp(OK)


def _as_text(value):
    if value is None:
        return None
    return str(value).lower() if isinstance(value, bool) else str(value)


def _handle():
    return t.THandleIdentifier(uuid.uuid4().bytes, uuid.uuid4().bytes)
