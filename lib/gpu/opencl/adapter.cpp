#include <algorithm>

#include "gpu/backends.hpp"
#include "gpu/intel.hpp"
#include "gpu/opencl/device.hpp"
#include "hardware/apple.hpp"
#include "hardware/gpu_identity.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace clpeak::gpu {
namespace opencl {
namespace {

template <class Query, class Object>
std::string query_text(Query query, Object object, cl_uint what) {
  size_t size = 0;
  query(object, what, 0, nullptr, &size);
  std::string text(std::min<size_t>(size, MiB), '\0');
  query(object, what, text.size(), text.data(), nullptr);
  return std::string(trim(text.substr(0, text.find('\0'))));
}

class OpenClAdapter final : public Adapter {
 public:
  OpenClAdapter(cl_platform_id platform, cl_device_id device)
      : description_{platform, device}, extensions_(split(text(CL_DEVICE_EXTENSIONS), ' ')) {
    max_arithmetic_lanes = 16;
    max_access_lanes = 16;
    kernels_in_a_program = 4;  // more would leave too few programs to share among cores
    gemm_library = "clblast";
    read_identity();
    read_limits();
    read_dialect();
    read_matrices();
    has_copy_engines = description_.dialect.nvidia_capability != 0;
    compiles_in_turn = description_.dialect.nvidia_capability != 0;
  }

  Refusal refuses(const KernelSpec& spec) const override {
    if (value<cl_bool>(CL_DEVICE_COMPILER_AVAILABLE) == CL_FALSE) {
      return "the device has no compiler";
    }
    return opencl::refuses(spec, description_.dialect);
  }

  Refusal refuses_gemm(DataType type) const override {
    if (type != DataType::fp32 && type != DataType::fp64 && type != DataType::fp16_f16acc) {
      return "CLBlast has only fp32, fp64 and fp16 summed in fp16";
    }
    return refuses(ArithmeticKernel{type == DataType::fp16_f16acc ? DataType::fp16 : type});
  }

  std::unique_ptr<Device> open(Monitor& monitor) const override {
    constexpr std::array dots{"none", "emulated", "cl_khr_integer_dot_product, 4x8-bit packed",
                              "cl_arm_integer_dot_product_accumulate_int8"};
    monitor.log(LogLevel::info, formatted("advertised integer dot products: {}",
                                          dots.at(static_cast<size_t>(description_.dialect.dot))));
    return open_device(description_);
  }

 private:
  // Zero for what the device does not tell.
  template <class Value>
  Value value(cl_device_info what) const {
    Value found{};
    const cl_int status =
        cl().GetDeviceInfo(description_.device, what, sizeof found, &found, nullptr);
    return status == CL_SUCCESS ? found : Value{};
  }

  std::string text(cl_device_info what) const {
    return query_text(cl().GetDeviceInfo, description_.device, what);
  }

  bool has(const char* extension) const { return std::ranges::count(extensions_, extension) > 0; }

  // 0 on other vendors' devices.
  cl_uint nvidia_value(cl_device_info what) const {
    return has("cl_nv_device_attribute_query") ? value<cl_uint>(what) : 0;
  }

  bool is_intel_gpu() const {
    return info.type != DeviceType::cpu && value<cl_uint>(CL_DEVICE_VENDOR_ID) == intel_pci_vendor;
  }

  cl_bitfield intel_features() const {
    return has("cl_intel_device_attribute_query") && is_intel_gpu()
               ? value<cl_bitfield>(CL_DEVICE_FEATURE_CAPABILITIES_INTEL)
               : 0;
  }

  DeviceType device_type() const {
    const auto type = value<cl_device_type>(CL_DEVICE_TYPE);
    if ((type & CL_DEVICE_TYPE_CPU) != 0) {
      return DeviceType::cpu;
    }
    if ((type & CL_DEVICE_TYPE_GPU) == 0) {
      return DeviceType::accelerator;
    }
    return value<cl_bool>(CL_DEVICE_HOST_UNIFIED_MEMORY) == CL_TRUE ? DeviceType::integrated_gpu
                                                                    : DeviceType::discrete_gpu;
  }

  // It leaves out the domain, which is 0 on all but the largest hosts.
  std::string amd_pci_address() const {
    struct Topology {
      cl_uint type;
      std::array<uint8_t, 17> unused;
      uint8_t bus;
      uint8_t device;
      uint8_t function;
    };
    constexpr cl_uint on_pci = 1;
    const auto at = value<Topology>(CL_DEVICE_TOPOLOGY_AMD);
    return at.type == on_pci ? format_pci_address(0, at.bus, at.device, at.function) : "";
  }

  void read_identity() {
    info.type = device_type();
    can_skip_l1 = !is_intel_gpu();
    info.name = text(CL_DEVICE_NAME);
    info.vendor = text(CL_DEVICE_VENDOR);
    info.platform = query_text(cl().GetPlatformInfo, description_.platform, CL_PLATFORM_NAME);
    info.driver = text(CL_DRIVER_VERSION);
    info.architecture = nvidia_architecture(nvidia_value(CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV),
                                            nvidia_value(CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV));
    if (has("cl_amd_device_attribute_query")) {
      // AMD's drivers give "gfx1030" as the name, and keep the card's apart.
      const std::string board = text(CL_DEVICE_BOARD_NAME_AMD);
      info.architecture = info.name;
      info.name = board.empty() ? info.name : board;
    }
    if (has("cl_khr_device_uuid")) {
      info.uuid = format_uuid(value<std::array<uint8_t, CL_UUID_SIZE_KHR>>(CL_DEVICE_UUID_KHR));
    }
    if (has("cl_khr_pci_bus_info")) {
      const auto pci = value<cl_device_pci_bus_info_khr>(CL_DEVICE_PCI_BUS_INFO_KHR);
      info.pci_address =
          format_pci_address(pci.pci_domain, pci.pci_bus, pci.pci_device, pci.pci_function);
    } else if (has("cl_amd_device_attribute_query")) {
      info.pci_address = amd_pci_address();
    }
    if (has("cl_intel_device_attribute_query") && is_intel_gpu()) {
      info.pci_id = {intel_pci_vendor, value<cl_uint>(CL_DEVICE_ID_INTEL)};
    }
    // Apple's driver leaves out the step from the ticks of its 24 MHz timer to nanoseconds.
    if (info.platform == "Apple" && !apple_architecture(info.name).empty()) {
      description_.timer_tick = Seconds(1 / 24e6);
    }
  }

  uint32_t subgroup_size() const {
    if (has("cl_intel_required_subgroup_size")) {
      // The compiler chooses among these for each kernel; the narrowest holds for all.
      const auto sizes = value<std::array<size_t, 16>>(CL_DEVICE_SUB_GROUP_SIZES_INTEL);
      return static_cast<uint32_t>(
          std::ranges::min(sizes, {}, [](size_t size) { return size != 0 ? size : SIZE_MAX; }));
    }
    return has("cl_amd_device_attribute_query") ? value<cl_uint>(CL_DEVICE_WAVEFRONT_WIDTH_AMD)
                                                : nvidia_value(CL_DEVICE_WARP_SIZE_NV);
  }

  void read_limits() {
    info.compute_units = value<cl_uint>(CL_DEVICE_MAX_COMPUTE_UNITS);
    info.max_clock_mhz = value<cl_uint>(CL_DEVICE_MAX_CLOCK_FREQUENCY);
    const size_t group_limit = value<size_t>(CL_DEVICE_MAX_WORK_GROUP_SIZE);
    const size_t first_dimension = value<std::array<size_t, 8>>(CL_DEVICE_MAX_WORK_ITEM_SIZES)[0];
    info.max_work_group_size = static_cast<uint32_t>(std::min<size_t>(group_limit, UINT32_MAX));
    description_.max_group_size = static_cast<uint32_t>(
        std::max<size_t>(std::min<size_t>(first_dimension, info.max_work_group_size), 1));
    info.subgroup_size = subgroup_size();
    info.vector_bytes =
        4 * std::clamp(value<cl_uint>(CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT), 1U, 16U);
    info.local_memory_is_dedicated =
        value<cl_device_local_mem_type>(CL_DEVICE_LOCAL_MEM_TYPE) == CL_LOCAL;
    info.local_memory_bytes = value<cl_ulong>(CL_DEVICE_LOCAL_MEM_SIZE);
    // GPU drivers give their first-level caches here as often as their last.
    if (info.type == DeviceType::cpu) {
      info.last_level_cache_bytes = value<cl_ulong>(CL_DEVICE_GLOBAL_MEM_CACHE_SIZE);
    }
    if (value<cl_bool>(CL_DEVICE_IMAGE_SUPPORT) == CL_TRUE) {
      max_image_side = static_cast<uint32_t>(
          std::min({value<size_t>(CL_DEVICE_IMAGE2D_MAX_WIDTH),
                    value<size_t>(CL_DEVICE_IMAGE2D_MAX_HEIGHT), size_t{UINT32_MAX}}));
    }
    info.memory_bytes = value<cl_ulong>(CL_DEVICE_GLOBAL_MEM_SIZE);
    info.max_allocation_bytes = value<cl_ulong>(CL_DEVICE_MAX_MEM_ALLOC_SIZE);
  }

  DotProduct dot_product() const {
    if (has("cl_khr_integer_dot_product")) {
      const auto packed = value<cl_device_integer_dot_product_acceleration_properties_khr>(
          CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_4x8BIT_PACKED_KHR);
      if (packed.signed_accelerated == CL_TRUE) {
        return DotProduct::khronos;
      }
    }
    if (has("cl_arm_integer_dot_product_accumulate_int8")) {
      return DotProduct::arm;
    }
    return has("cl_khr_integer_dot_product") ? DotProduct::emulated : DotProduct::none;
  }

  void read_dialect() {
    description_.dialect = {
        .fp16 = has("cl_khr_fp16"),
        .fp64 = has("cl_khr_fp64"),
        .int64 = text(CL_DEVICE_PROFILE) != "EMBEDDED_PROFILE" || has("cles_khr_int64"),
        .opencl_c_3 = text(CL_DEVICE_VERSION).starts_with("OpenCL 3"),
        .dot = dot_product(),
        .saturating_dot = (intel_features() & CL_DEVICE_FEATURE_FLAG_DP4A_INTEL) != 0,
        .nvidia_capability = 10 * nvidia_value(CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV) +
                             nvidia_value(CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV)};
  }

  // The extension promises the functions, and the flag that they are not emulated.
  void read_matrices() {
    if (!has("cl_intel_subgroup_matrix_multiply_accumulate") ||
        (intel_features() & CL_DEVICE_FEATURE_FLAG_DPAS_INTEL) == 0) {
      matrices.why_missing = "OpenCL has matrix instructions only on Intel GPUs that report XMX";
      return;
    }
    description_.dialect.xmx_subgroup = info.subgroup_size;
    matrices = {
        xmx_forms(info.subgroup_size, has("cl_intel_subgroup_matrix_multiply_accumulate_tf32")),
        "the device's XMX does not take this type", untried_kernels_warning()};
  }

  DeviceDescription description_;
  std::vector<std::string> extensions_;
};

// None if the platform fails, with its error in `status`.
std::vector<cl_device_id> devices_of(const Loader& api, cl_platform_id platform, cl_int& status) {
  cl_uint count = 0;
  status = api.GetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, nullptr, &count);
  std::vector<cl_device_id> devices(status == CL_SUCCESS ? count : 0);
  if (!devices.empty()) {
    status = api.GetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, count, devices.data(), nullptr);
  }
  return status == CL_SUCCESS ? devices : std::vector<cl_device_id>();
}

cl_device_id whole_device(cl_device_id device) {
  cl_device_id parent = nullptr;
  // NOLINTNEXTLINE(bugprone-sizeof-expression): the handle itself is the value
  system_loader().GetDeviceInfo(device, CL_DEVICE_PARENT_DEVICE, sizeof parent, &parent, nullptr);
  return parent == nullptr ? device : whole_device(parent);
}

}  // namespace
}  // namespace opencl

Adapters enumerate_opencl(Monitor& monitor) {
  Adapters adapters;
  uint32_t platform_index = 0;
  for (cl_platform_id platform : opencl::all_platforms()) {
    cl_int status = CL_SUCCESS;
    for (cl_device_id device : opencl::devices_of(opencl::cl(), platform, status)) {
      adapters.push_back(std::make_unique<opencl::OpenClAdapter>(platform, device));
      adapters.back()->info.platform_index = platform_index;
    }
    ++platform_index;
    if (status != CL_SUCCESS) {
      const std::string name =
          opencl::query_text(opencl::cl().GetPlatformInfo, platform, CL_PLATFORM_NAME);
      monitor.log(LogLevel::info, formatted("the OpenCL platform {} lists no device: error {}",
                                            in_quotes(name), status));
    }
  }
  return adapters;
}

uint32_t index_among_opencl_devices(const void* device) {
  cl_device_id wanted = opencl::whole_device(static_cast<cl_device_id>(const_cast<void*>(device)));
  uint32_t index = 0;
  for (cl_platform_id platform : opencl::registered_platforms()) {
    cl_int status = CL_SUCCESS;
    for (cl_device_id listed : opencl::devices_of(opencl::system_loader(), platform, status)) {
      if (listed == wanted) {
        return index;
      }
      ++index;
    }
  }
  throw Unsupported("the OpenCL loader does not list this device");
}

}  // namespace clpeak::gpu
