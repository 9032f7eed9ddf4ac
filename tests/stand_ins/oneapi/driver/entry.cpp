// What the loader looks for in a driver. It wants every table, even those that stay empty.
#include <level_zero/zes_ddi.h>
#include <level_zero/zet_ddi.h>

#include "driver.hpp"

namespace stand_in {

template <class Table>
void fill(Table& /*table*/) {}

template <class Table>
Table* table_taken_by(ze_result_t (*)(ze_api_version_t, Table*));

}  // namespace stand_in

#define TABLE(api, name)                                                         \
  ze_result_t api##Get##name##ProcAddrTable(                                     \
      ze_api_version_t /*version*/,                                              \
      decltype(stand_in::table_taken_by(api##Get##name##ProcAddrTable)) table) { \
    stand_in::fill(*table);                                                      \
    return ZE_RESULT_SUCCESS;                                                    \
  }

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
TABLE(ze, Global)
TABLE(ze, Driver)
TABLE(ze, Device)
TABLE(ze, DeviceExp)
TABLE(ze, Context)
TABLE(ze, CommandQueue)
TABLE(ze, CommandList)
TABLE(ze, Image)
TABLE(ze, ImageExp)
TABLE(ze, Fence)
TABLE(ze, EventPool)
TABLE(ze, Event)
TABLE(ze, EventExp)
TABLE(ze, Module)
TABLE(ze, ModuleBuildLog)
TABLE(ze, Kernel)
TABLE(ze, KernelExp)
TABLE(ze, Sampler)
TABLE(ze, PhysicalMem)
TABLE(ze, Mem)
TABLE(ze, VirtualMem)
TABLE(ze, FabricVertexExp)
TABLE(ze, FabricEdgeExp)
TABLE(zes, Driver)
TABLE(zes, Device)
TABLE(zes, Scheduler)
TABLE(zes, PerformanceFactor)
TABLE(zes, Power)
TABLE(zes, Frequency)
TABLE(zes, Engine)
TABLE(zes, Standby)
TABLE(zes, Firmware)
TABLE(zes, Memory)
TABLE(zes, FabricPort)
TABLE(zes, Temperature)
TABLE(zes, Psu)
TABLE(zes, Fan)
TABLE(zes, Led)
TABLE(zes, Ras)
TABLE(zes, Diagnostics)
TABLE(zet, Device)
TABLE(zet, Context)
TABLE(zet, CommandList)
TABLE(zet, Module)
TABLE(zet, Kernel)
TABLE(zet, MetricGroup)
TABLE(zet, MetricGroupExp)
TABLE(zet, Metric)
TABLE(zet, MetricStreamer)
TABLE(zet, MetricQueryPool)
TABLE(zet, MetricQuery)
TABLE(zet, TracerExp)
TABLE(zet, Debug)
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
