#include "run/isolation/supervisor.hpp"

#include <tuple>
#include <utility>

#include "benchmarks/catalogue.hpp"
#include "run/backends.hpp"
#include "run/isolation/builders.hpp"
#include "support/text.hpp"

namespace clpeak {
namespace {

constexpr uint32_t most_losses_in_a_row = 3;

// rocBLAS aborts on a GPU that it has no kernels for, which says nothing against the GPU.
bool is_a_librarys(const RowId& row) {
  return find_test(row.test).family == Family::gemm;
}

}  // namespace

Supervisor::Supervisor(std::string backend, WorkerOptions options, OrderMonitor& monitor)
    : backend_(std::move(backend)), options_(std::move(options)), monitor_(monitor) {
  if (!why_not_built(backend_)) {
    start_worker();
  }
}

void Supervisor::start_worker() {
  is_closing_a_device_ = false;
  worker_.emplace(options_, monitor_);
  worker_->send(message::ListDevices{backend_, options_.cpus});
}

BackendListing Supervisor::listing() {
  if (const auto reason = why_not_built(backend_)) {
    return {.name = backend_, .reason = *reason};
  }
  BackendListing listing{.name = backend_};
  const bool isolated = worker_->is_isolated();
  try {
    listing = expect<BackendListing>(worker_->receive());
  } catch (const Failure& loss) {
    worker_.reset();
    listing.reason = formatted("{} while it loaded the driver and listed devices", loss.what());
    listing.failed = true;
  }
  listing.isolated = isolated;
  devices_ = listing.devices;
  return listing;
}

void Supervisor::dismiss() {
  if (worker_) {
    worker_->dismiss(is_closing_a_device_ ? Channel::Leaving::unwatched
                                          : Channel::Leaving::awaited);
  }
}

void Supervisor::finish_row(WorkOrder& order, OrderProgress& progress, const Result& result) {
  ++order.first_row;
  uint32_t& losses = is_a_librarys(result.id) ? progress.library_losses : progress.losses_in_a_row;
  const bool is_given_up = losses >= most_losses_in_a_row;
  if (result.cause == Cause::crash || result.cause == Cause::timeout ||
      result.cause == Cause::device_lost) {
    ++losses;
  } else if (result.status != ResultStatus::unsupported && !is_given_up) {
    losses = 0;
  }
  monitor_.finished(result);
}

// A loss here belongs to a device that already has its rows.
void Supervisor::await_closing() {
  try {
    while (!std::holds_alternative<message::Done>(worker_->receive())) {
    }
  } catch (const Failure& loss) {
    worker_.reset();
    monitor_.log(LogLevel::warning,
                 formatted("{}: {} in the phase 'teardown'", backend_, loss.what()));
  }
}

// When a card drops out, the next one takes its index.
void Supervisor::replace_worker(uint32_t device) {
  start_worker();
  const auto identity = [](const DeviceInfo& one) {
    return std::tie(one.name, one.uuid, one.pci_address);
  };
  const std::vector<DeviceInfo> listed = expect<BackendListing>(worker_->receive()).devices;
  if (listed.size() <= device || identity(listed[device]) != identity(devices_.at(device))) {
    throw Failure(Cause::device_lost, "the driver no longer lists the device");
  }
}

void Supervisor::follow(WorkOrder& order, OrderProgress& progress) {
  progress.phase = Phase::start;
  if (std::exchange(is_closing_a_device_, false) && worker_) {
    await_closing();
  }
  if (!worker_) {
    replace_worker(order.device);
  }
  order.is_in_the_host = !worker_->is_isolated();
  worker_->send(order);
  bool device_lost = false;
  Builders builders(options_, monitor_);
  while (true) {
    const message::Message message = worker_->receive();
    if (const auto* plan = std::get_if<message::Plan>(&message)) {
      if (progress.rows.empty()) {
        progress.rows = plan->rows;
        monitor_.planned(progress.rows);
      }
    } else if (const auto* entered = std::get_if<message::NewPhase>(&message)) {
      progress.phase = entered->phase;
      monitor_.phase(entered->phase);
    } else if (const auto* offer = std::get_if<message::OfferBuilds>(&message);
               CLPEAK_IS_SMALL == 0 && offer != nullptr) {
      builders.deal(*offer, *worker_, backend_, order);
    } else if (std::holds_alternative<message::AwaitBuilders>(message)) {
      builders.await();
      worker_->send(message::Done{});
    } else if (const auto* result = std::get_if<Result>(&message)) {
      finish_row(order, progress, *result);
      device_lost = result->cause == Cause::device_lost;
      // Closing a GPU takes longer than its whole profile.
      if (order.quick && order.first_row == progress.rows.size()) {
        is_closing_a_device_ = true;
        break;
      }
    } else {
      expect<message::Done>(message);
      break;
    }
  }
  if (device_lost) {
    worker_.reset();  // some drivers fail every later call of the process
  }
}

void Supervisor::blame(WorkOrder& order, OrderProgress& progress, const Failure& loss) {
  const std::string reason =
      formatted("{} in the phase '{}'", loss.what(), name_of(progress.phase));
  if (progress.rows.empty()) {
    // It never said what its rows are, so each test fails whole.
    for (const std::string& test : order.tests) {
      progress.rows.push_back({test});
    }
    monitor_.planned(progress.rows);
    for (const RowId& row : progress.rows) {
      finish_row(order, progress, without_value(row, ResultStatus::error, reason, loss.cause()));
    }
  } else if ((progress.phase == Phase::open || progress.phase == Phase::build_ahead) &&
             order.build_ahead) {
    // Several things are done at once then, and the loss may belong to a single row.
    monitor_.log(LogLevel::info, reason + "; building one kernel at a time");
    order.build_ahead = false;
  } else if (progress.phase == Phase::teardown || order.first_row >= progress.rows.size()) {
    monitor_.log(LogLevel::warning, formatted("{}: {}", backend_, reason));
  } else {
    const RowId& row = progress.rows[order.first_row];
    finish_row(order, progress, without_value(row, ResultStatus::error, reason, loss.cause()));
  }
}

void Supervisor::run(WorkOrder order) {
  OrderProgress progress;
  const auto rows_remain = [&] { return order.first_row < progress.rows.size(); };
  const auto skip_row = [&](const char* reason) {
    finish_row(order, progress,
               without_value(progress.rows[order.first_row], ResultStatus::skipped, reason));
  };
  // Bounds the retries: a healthy worker finishes at least one row each time round.
  uint32_t idle_rounds = 0;
  do {
    const uint32_t first_row = order.first_row;
    try {
      follow(order, progress);
    } catch (const Failure& loss) {
      worker_.reset();
      blame(order, progress, loss);
    }
    while (rows_remain() && progress.library_losses >= most_losses_in_a_row &&
           is_a_librarys(progress.rows[order.first_row])) {
      skip_row("the library was given up after it failed several times in a row");
    }
    idle_rounds = order.first_row == first_row ? idle_rounds + 1 : 0;
  } while (rows_remain() && progress.losses_in_a_row + idle_rounds < most_losses_in_a_row);

  while (rows_remain()) {
    skip_row("the device was given up after it failed several times in a row");
  }
}

}  // namespace clpeak
