// One of the shapes that a user has listed, in one precision.
#pragma once

#include <vector>

#include "subject.hpp"
#include "tuned_device.hpp"

namespace clpeak::tune {

struct ShapeJob {
  Subject subject;
  TuningOptions options;  // with the shape and the precision

  Request request(Request::Task task, std::vector<Settings> contenders, double seconds = 0) const {
    return {task,    {subject.problem}, std::move(contenders),
            seconds, options.database,  options.no_database};
  }
  std::string title() const { return subject.name + ' ' + to_string(subject.problem.precision); }
};

// Each shape once. Throws a Stop for one that cannot fit.
inline std::vector<ShapeJob> shape_jobs(const TunedDevice& device, const Arguments& arguments) {
  std::vector<ShapeJob> jobs;
  for (const auto& [precision, kernels] : device.chosen_kernels()) {
    for (const GemmShape& shape : arguments.shapes.all()) {
      ShapeJob job{shape_subject(device.profile(), shape, precision), arguments.tuning};
      job.options.precisions = to_string(precision);
      job.options.shape = shape;
      if (std::ranges::count(jobs, job.title(), &ShapeJob::title) == 0) {
        jobs.push_back(std::move(job));
      }
    }
  }
  return jobs;
}

// How many children can each hold the largest of them.
inline size_t children_for(const TunedDevice& device, const std::vector<ShapeJob>& jobs,
                           size_t wanted) {
  for (const ShapeJob& job : jobs) {
    wanted = device.children_for(job.subject.problem, wanted);
  }
  return wanted;
}

}  // namespace clpeak::tune
