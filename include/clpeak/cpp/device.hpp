// Devices, and the backends that list them.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "enums.hpp"
#include "list.hpp"
#include "text.hpp"

namespace clpeak {
inline namespace cpp_v1 {
namespace detail {

template <class From, class To>
void copy_device_limits(const From& from, To& to) {
  to.compute_types = from.compute_types;
  to.matrix_types = from.matrix_types;
  to.assembly_only_types = from.assembly_only_types;
  to.compute_units = from.compute_units;
  to.max_clock_mhz = from.max_clock_mhz;
  to.max_work_group_size = from.max_work_group_size;
  to.subgroup_size = from.subgroup_size;
  to.vector_bytes = from.vector_bytes;
  to.local_memory_is_dedicated = from.local_memory_is_dedicated;
  to.local_memory_bytes = from.local_memory_bytes;
  to.l1_cache_bytes = from.l1_cache_bytes;
  to.l2_cache_bytes = from.l2_cache_bytes;
  to.last_level_cache_bytes = from.last_level_cache_bytes;
  to.memory_bytes = from.memory_bytes;
  to.max_allocation_bytes = from.max_allocation_bytes;
}

constexpr bool has_type(std::uint64_t types, DataType type) {
  const auto bit = static_cast<std::uint32_t>(type);
  return bit < 64 && (types & CLPEAK_TYPE_BIT(bit)) != 0;
}

}  // namespace detail

struct Device {
  DeviceType type{};
  std::string selector{};
  std::string backend{};
  std::string name{};
  std::string vendor{};
  std::string platform{};
  std::string driver{};
  std::string architecture{};
  std::string uuid{};
  std::string pci_address{};
  std::string instruction_sets{};
  std::uint64_t compute_types = 0;
  std::uint64_t matrix_types = 0;
  std::uint64_t assembly_only_types = 0;
  std::uint32_t compute_units = 0;
  std::uint32_t max_clock_mhz = 0;
  std::uint32_t max_work_group_size = 0;
  std::uint32_t subgroup_size = 0;
  std::uint32_t vector_bytes = 0;
  bool local_memory_is_dedicated = false;
  std::uint64_t local_memory_bytes = 0;
  std::uint64_t l1_cache_bytes = 0;
  std::uint64_t l2_cache_bytes = 0;
  std::uint64_t last_level_cache_bytes = 0;
  std::uint64_t memory_bytes = 0;
  std::uint64_t max_allocation_bytes = 0;
  std::uint32_t platform_index = 0;

  bool has_compute_type(DataType wanted) const { return detail::has_type(compute_types, wanted); }
  bool has_matrix_type(DataType wanted) const { return detail::has_type(matrix_types, wanted); }

  static Device from(const clpeak_device& record) {
    Device device{.type = static_cast<DeviceType>(record.type),
                  .selector = record.selector,
                  .backend = record.backend,
                  .name = record.name,
                  .vendor = record.vendor,
                  .platform = record.platform,
                  .driver = record.driver,
                  .architecture = record.architecture,
                  .uuid = record.uuid,
                  .pci_address = record.pci_address,
                  .instruction_sets = record.instruction_sets,
                  .platform_index = record.platform_index};
    detail::copy_device_limits(record, device);
    return device;
  }
};

namespace detail {

// The record points into `device`.
inline clpeak_device view_of(const Device& device) {
  clpeak_device record{};
  record.struct_size = sizeof record;
  record.type = static_cast<clpeak_device_type>(device.type);
  record.selector = device.selector.c_str();
  record.backend = device.backend.c_str();
  record.name = device.name.c_str();
  record.vendor = device.vendor.c_str();
  record.platform = device.platform.c_str();
  record.driver = device.driver.c_str();
  record.architecture = device.architecture.c_str();
  record.uuid = device.uuid.c_str();
  record.pci_address = device.pci_address.c_str();
  record.instruction_sets = device.instruction_sets.c_str();
  record.platform_index = device.platform_index;
  copy_device_limits(device, record);
  return record;
}

}  // namespace detail

struct Backend {
  std::string name{};
  std::uint32_t device_count = 0;
  std::string reason{};  // why it has no device
  bool failed = false;
  bool isolated = false;
  std::string advice{};  // how to get a device that was not listed

  static Backend from(const clpeak_backend& record) {
    return {.name = record.name,
            .device_count = record.device_count,
            .reason = record.reason,
            .failed = record.failed != 0,
            .isolated = record.isolated != 0,
            .advice = record.advice};
  }
};

class DeviceList : public detail::List<Device> {
 public:
  explicit DeviceList(std::shared_ptr<const clpeak_device_list> handle)
      : List(detail::copy_all<Device>(handle.get(), clpeak_device_list_at)),
        handle_(std::move(handle)) {}

  std::vector<Backend> backends() const {
    return detail::copy_all<Backend>(handle_.get(), clpeak_device_list_backend_at);
  }
  Text to_json() const { return Text::from(clpeak_device_list_to_json, handle_.get()); }

 private:
  std::shared_ptr<const clpeak_device_list> handle_;
};

}  // namespace cpp_v1
}  // namespace clpeak
