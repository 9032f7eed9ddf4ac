"""The constants of the C headers, without their prefixes."""

from enum import Enum, Flag
from typing import Final

NO_WARM_UP: Final = -1


class Status(Enum):
    OK = 0
    CANCELLED = 1
    INVALID_ARGUMENT = 2
    UNKNOWN_TEST = 3
    BAD_SELECTOR = 4
    NO_DEVICE = 5
    OUT_OF_MEMORY = 6
    IO = 7
    WORKER = 8
    INTERNAL = 9
    NOT_CACHED = 10
    NOT_MEASURED = 11
    BAD_FILE = 12
    NOTHING_IN_COMMON = 13
    BUSY = 14
    UNSUPPORTED = 15


class Isolation(Enum):
    """Whether drivers and CPU tests run in a worker process. AUTO does so if one can start."""

    AUTO = 0
    REQUIRED = 1
    OFF = 2


class LogLevel(Enum):
    WARNING = 1
    INFO = 2
    DEBUG = 3


class DataType(Enum):
    """The last part of a compute, matrix or gemm test's name."""

    FP32 = 0
    FP64 = 1
    FP16 = 2
    MIXED = 3
    BF16 = 4
    BF16_FMA = 5
    INT8 = 6
    INT16 = 7
    INT24 = 8
    INT32 = 9
    INT64 = 10
    INT8_DOT = 11
    FP16_F16ACC = 12
    TF32 = 13
    FP8_E4M3 = 14
    FP8_E5M2 = 15
    INT4 = 16
    FP4 = 17
    MXFP4 = 18
    NVFP4 = 19
    INT16_DOT = 20
    FP8_DOT = 21


class DeviceType(Enum):
    UNKNOWN = 0
    CPU = 1
    DISCRETE_GPU = 2
    INTEGRATED_GPU = 3
    ACCELERATOR = 4


class Unit(Enum):
    FLOPS = 1
    OPS = 2
    BYTES_PER_SECOND = 3
    SECONDS = 4


class ResultStatus(Enum):
    OK = 0
    UNSUPPORTED = 1
    SKIPPED = 2
    ERROR = 3


class Cause(Enum):
    NONE = 0
    WRONG_ANSWER = 1
    BUILD = 2
    OUT_OF_MEMORY = 3
    TIMEOUT = 4
    CRASH = 5
    DEVICE_LOST = 6
    DRIVER = 7


class Bandwidth(Enum):
    GLOBAL_READ = 0
    GLOBAL_WRITE = 1
    GLOBAL_COPY = 2
    GLOBAL_TRIAD = 3
    LOCAL = 4
    IMAGE = 5
    L1_READ = 6
    L2_READ = 7
    L3_READ = 8
    L1_WRITE = 9
    L2_WRITE = 10
    L3_WRITE = 11
    L1_COPY = 12
    L2_COPY = 13
    L3_COPY = 14


class Transfer(Enum):
    HOST_TO_DEVICE = 0
    DEVICE_TO_HOST = 1
    BIDIRECTIONAL = 2
    PEER = 3


class Latency(Enum):
    LAUNCH_ROUNDTRIP = 0
    LAUNCH_DISPATCH = 1
    L1 = 2
    L2 = 3
    DRAM = 4
    L3 = 5
    DRAM_LINEAR = 6
    DRAM_PARALLEL = 7
    TLB_MISS = 8
    ATOMIC_UNCONTENDED = 9
    ATOMIC_CONTENDED = 10
    BRANCH_MISS = 11
    STORE_FORWARD = 12


class Sparsity(Enum):
    DENSE = 0
    SPARSE = 1


class CacheMode(Enum):
    """USE measures what the cache lacks, REFRESH everything, ONLY nothing; OFF ignores it."""

    USE = 0
    REFRESH = 1
    OFF = 2
    ONLY = 3


class Bound(Enum):
    COMPUTE = 1
    MEMORY = 2
    TRANSFER = 3
    LAUNCH = 4


class Fields(Flag):
    """The measured quantities of a profile."""

    FP32 = 1 << 0
    MEMORY = 1 << 1
    LAUNCH = 1 << 2
    UPLOAD = 1 << 3
    DOWNLOAD = 1 << 4
    FP64 = 1 << 5
    FP16 = 1 << 6
    BF16 = 1 << 7
    INT32 = 1 << 8
    INT8_DOT = 1 << 9
    MATRIX_FP16 = 1 << 10
    MATRIX_BF16 = 1 << 11
    MATRIX_INT8 = 1 << 12
    DEFAULT = FP32 | MEMORY
    OFFLOAD = DEFAULT | LAUNCH | UPLOAD | DOWNLOAD
    TUNING = DEFAULT | LAUNCH | FP64 | FP16


class Precision(Enum):
    """The values are CLBlast's."""

    HALF = 16
    SINGLE = 32
    DOUBLE = 64
    COMPLEX_SINGLE = 3232
    COMPLEX_DOUBLE = 6464


class Origin(Enum):
    """What answered a look-up."""

    NONE = 0
    DEVICE = 1
    ARCHITECTURE = 2
    VENDOR = 3
    SUGGESTION = 4
    GLOBAL = 5


class ExportFormat(Enum):
    TUNER_JSON = 0
    DATABASE_ENTRY = 1


class Format(Enum):
    """The legacy ones are as upstream clpeak 1.x wrote them, with only its OpenCL rows."""

    JSON = 0
    CSV = 1
    XML = 2
    LEGACY_XML = 3
    LEGACY_TEXT = 4


class ChangeKind(Enum):
    WITHIN_NOISE = 0
    BETTER = 1
    WORSE = 2
    APPEARED = 3  # only the later run has a value
    VANISHED = 4  # only the earlier has, and the later did not try
    LOST = 5  # the later tried and got none, or its device is gone
