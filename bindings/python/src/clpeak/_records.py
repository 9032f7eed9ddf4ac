"""Plain copies of the C structs. The headers document each field; what is unknown is 0 or ""."""

from dataclasses import dataclass

from ._enums import Bound, Cause, DataType, DeviceType, ResultStatus, Unit


@dataclass(frozen=True, kw_only=True)
class Device:
    type: DeviceType = DeviceType.UNKNOWN
    selector: str = ""
    backend: str = ""
    name: str = ""
    vendor: str = ""
    platform: str = ""
    driver: str = ""
    architecture: str = ""
    uuid: str = ""
    pci_address: str = ""
    compute_types: frozenset[DataType] = frozenset()
    matrix_types: frozenset[DataType] = frozenset()
    compute_units: int = 0
    max_clock_mhz: int = 0
    max_work_group_size: int = 0
    subgroup_size: int = 0
    vector_bytes: int = 0
    local_memory_is_dedicated: bool = False
    local_memory_bytes: int = 0
    l1_cache_bytes: int = 0
    l2_cache_bytes: int = 0
    last_level_cache_bytes: int = 0
    memory_bytes: int = 0
    max_allocation_bytes: int = 0
    instruction_sets: tuple[str, ...] = ()
    assembly_only_types: frozenset[DataType] = frozenset()
    platform_index: int = 0


@dataclass(frozen=True, kw_only=True)
class Backend:
    """A backend that a call asked for. `reason` says why it has no device."""

    name: str
    device_count: int
    reason: str
    failed: bool
    isolated: bool
    advice: str


@dataclass(frozen=True, kw_only=True)
class Test:
    __test__ = False  # keeps pytest from collecting it where it is imported

    name: str
    description: str
    unit: Unit
    higher_is_better: bool
    revision: int
    explanation: str


@dataclass(frozen=True, kw_only=True)
class TimePoint:
    """A moment of a sustained run."""

    seconds: float
    value: float
    clock_mhz: float
    watts: float
    celsius: float


@dataclass(frozen=True, kw_only=True)
class CurvePoint:
    """One working set of a sweep for the caches."""

    bytes: int
    seconds: float
    level: str


@dataclass(frozen=True, kw_only=True)
class Result:
    """One variant of a test. `value` is in `unit`, with no prefix, and 0 unless it is `ok`."""

    test: str
    variant: str
    status: ResultStatus
    value: float
    unit: Unit
    higher_is_better: bool
    reason: str
    cause: Cause
    verified: bool
    samples: int
    threads: int
    spread: float
    clock_mhz: float
    ceiling: float
    shape: str
    warnings: tuple[str, ...]
    revision: int
    timeline: tuple[TimePoint, ...]
    curve: tuple[CurvePoint, ...]
    working_set_bytes: int
    advertised_cache_bytes: int
    effective_cache_bytes: int
    device: Device

    @property
    def ok(self) -> bool:
        return self.status is ResultStatus.OK


@dataclass(frozen=True, kw_only=True)
class Progress:
    """`fraction` is of the whole call. `device` is None while devices are being listed."""

    fraction: float
    test: str
    variant: str
    phase: str
    device: Device | None


@dataclass(frozen=True, kw_only=True)
class Job:
    """Work to estimate. A multiply-add is two operations; `bytes` are those read and written."""

    type: DataType = DataType.FP32
    operations: float = 0
    bytes: float = 0
    upload_bytes: float = 0
    download_bytes: float = 0
    launches: int = 0
    uses_matrix_engine: bool = False


@dataclass(frozen=True, kw_only=True)
class Estimate:
    """`seconds` is the larger of compute and memory, plus transfers and launches."""

    seconds: float
    uncertainty: float
    bound: Bound
    compute_seconds: float
    memory_seconds: float
    transfer_seconds: float
    launch_seconds: float
