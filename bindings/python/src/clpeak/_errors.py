"""One exception for each status of a failed call."""

from typing import TYPE_CHECKING, ClassVar

from ._enums import Status
from ._library import Handle, lib

if TYPE_CHECKING:
    from ._report import Report


class Error(Exception):
    """A call failed. A test that failed is a result with a reason, not one of these."""

    status: ClassVar[Status] = Status.INTERNAL


class CancelledError(Error):
    """The call was cancelled. From `measure`, `report` holds the rows that were finished."""

    status = Status.CANCELLED
    report: "Report | None" = None

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), self.args  # a report cannot cross to another process


class InvalidArgumentError(Error, ValueError):
    status = Status.INVALID_ARGUMENT


class UnknownTestError(Error, ValueError):
    status = Status.UNKNOWN_TEST


class BadSelectorError(Error, ValueError):
    """The text is not a device selector."""

    status = Status.BAD_SELECTOR


class NoDeviceError(Error, LookupError):
    """A good selector matches nothing on this machine."""

    status = Status.NO_DEVICE


class OutOfMemoryError(Error, MemoryError):
    status = Status.OUT_OF_MEMORY


class FileError(Error, OSError):
    status = Status.IO


class WorkerError(Error):
    """Isolation is required and no worker process could start."""

    status = Status.WORKER


class InternalError(Error):
    status = Status.INTERNAL


class NotCachedError(Error, LookupError):
    status = Status.NOT_CACHED


class NotMeasuredError(Error, LookupError):
    """A profile lacks a field that a job needs."""

    status = Status.NOT_MEASURED


class BadFileError(Error, ValueError):
    """A file is damaged. The message names it, the place in it and the cause."""

    status = Status.BAD_FILE


class NothingInCommonError(Error, ValueError):
    """Two runs share no row to compare."""

    status = Status.NOTHING_IN_COMMON


class BusyError(Error):
    status = Status.BUSY


class UnsupportedError(Error):
    """A later release's option, or a precision that the device lacks."""

    status = Status.UNSUPPORTED


ERRORS = {error.status.value: error for error in Error.__subclasses__()}


def check(status: int, context: Handle | None = None) -> None:
    """Call it on the thread that got the status: without a context, the message is kept there."""
    if status != Status.OK.value:
        message = lib.clpeak_context_error(context.pointer if context else None)
        message = message or lib.clpeak_status_string(status)
        raise ERRORS.get(status, Error)(message.decode(errors="backslashreplace"))
