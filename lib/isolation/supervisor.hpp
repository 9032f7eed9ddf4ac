// One backend for the length of one call. Keeps a worker for it, and replaces a lost one.
#pragma once

#include <optional>
#include <string>

#include "core/device_info.hpp"
#include "core/job.hpp"
#include "isolation/worker.hpp"

namespace clpeak {

class Supervisor {
 public:
  // Starts the driver and returns at once, so that several backends start side by side.
  Supervisor(std::string backend, WorkerOptions options, JobMonitor& monitor);

  // Waits for the devices. A driver that is absent, crashes or hangs gives a reason instead.
  BackendListing listing();

  // Gives the monitor a result for every row, whatever becomes of the workers.
  void run(Job job);

  // No more jobs will come.
  void dismiss();

 private:
  struct Progress {
    std::vector<RowId> rows;
    std::string phase;
    uint32_t losses_in_a_row = 0;
  };

  void start_worker();
  void replace_worker(uint32_t device);
  void await_closing();
  void follow(Job& job, Progress& progress);
  void finish_row(Job& job, Progress& progress, const Result& result);
  void blame(Job& job, Progress& progress, const Failure& loss);

  std::string backend_;
  WorkerOptions options_;
  JobMonitor& monitor_;
  std::optional<Worker> worker_;
  std::vector<DeviceInfo> devices_;   // as the first worker listed them
  bool is_closing_a_device_ = false;  // the worker has yet to say that its last job is done
};

}  // namespace clpeak
