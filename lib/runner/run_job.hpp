#pragma once

#include "core/job.hpp"
#include "core/row.hpp"

namespace clpeak {

// Takes a device through a job's rows. Returns early after a row that loses the device.
void run_job(const Target& target, const Job& job, JobMonitor& monitor);

}  // namespace clpeak
