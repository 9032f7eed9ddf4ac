#include "run/isolation/serve.hpp"

#include <cstdio>

#include "os/environment.hpp"
#include "os/own_cpus.hpp"
#include "run/carry_out.hpp"
#include "run/isolation/channel.hpp"
#include "run/isolation/messages.hpp"
#include "support/error.hpp"
#include "support/version.hpp"

namespace clpeak {
namespace {

class Server final : public OrderMonitor {
 public:
  Server(os::Socket& socket, const DeviceFinder& find) : socket_(socket), find_(find) {}

  void run() {
    send(message::Hello{protocol_id()});
    while (const auto request = receive()) {
      answer(*request);
    }
  }

  void log(LogLevel level, std::string_view text) override {
    send(message::Log{level, std::string(text)});
  }
  void phase(Phase phase) override { send(message::NewPhase{phase}); }
  void planned(const std::vector<RowId>& rows) override { send(message::Plan{rows}); }
  void finished(const Result& result) override { send(result); }

  void offer_builds(uint32_t count, uint32_t most_builders) override {
    send(message::OfferBuilds{count, most_builders});
  }
  std::optional<uint32_t> next_build() override {
    const message::Message answer = ask(message::WantBuild{});
    const auto* build = std::get_if<message::Build>(&answer);
    return build != nullptr ? std::optional(build->index) : std::nullopt;
  }
  void await_builders() override { ask(message::AwaitBuilders{}); }

  void checkpoint() override {
    // Seldom, since each message wakes the host on a core that may be under test.
    if (HostClock::now() - last_sent_ > 100ms) {
      send(message::Alive{});
    } else if (socket_.peer_is_gone(0s)) {
      throw Cancelled{};
    }
  }

 private:
  // Nothing once the host is gone, or makes no sense.
  std::optional<message::Message> receive() {
    while (true) {
      if (const auto line = take_line(received_)) {
        return message::decode(*line);
      }
      if (!socket_.is_open()) {
        return std::nullopt;
      }
      os::Socket::wait_for_any({&socket_}, 1h);
      socket_.receive_into(received_);
    }
  }

  void send(const message::Message& message) {
    if (!socket_.send(message::encode(message))) {
      throw Cancelled{};
    }
    last_sent_ = HostClock::now();
  }

  message::Message ask(const message::Message& question) {
    send(question);
    std::optional<message::Message> answer = receive();
    return answer ? std::move(*answer) : throw Cancelled{};
  }

  void answer(const message::Message& request) {
    if (const auto* list = std::get_if<message::ListDevices>(&request)) {
      os::confine_this_thread(list->cpus);  // before a driver starts threads
      send(list_devices(list->backend));
    } else {
      const WorkOrder& order = std::get<WorkOrder>(request);
      carry_out(devices_.at(order.device), order, *this);
      send(message::Done{});
    }
  }

  BackendListing list_devices(const std::string& backend) {
    BackendListing listing{.name = backend};
    try {
      devices_ = find_(backend, *this);
    } catch (const std::exception& error) {
      listing.reason = error.what();
    }
    for (const FoundDevice& found : devices_) {
      listing.devices.push_back(found.info);
    }
    return listing;
  }

  os::Socket& socket_;
  const DeviceFinder& find_;
  std::string received_;
  std::vector<FoundDevice> devices_;
  HostClock::time_point last_sent_;
};

}  // namespace

void serve(os::Socket& socket, const DeviceFinder& find) noexcept {
  try {
    Server(socket, find).run();
  } catch (...) {
    // Closing the socket tells the host, which then fails the row that was running.
  }
  socket.hang_up();
}

int worker_main(const DeviceFinder& find) {
  // NVIDIA's driver gives a context eight queues to the card, which take half the time of opening
  // and closing it. No test uses more than two at once.
  os::set_default_variable("CUDA_DEVICE_MAX_CONNECTIONS", "2");
  std::optional<os::Socket> socket = os::socket_to_parent();
  if (!socket) {
    std::fputs("clpeak-worker is started by libclpeak; run clpeak instead\n", stderr);
    return 2;
  }
  serve(*socket, find);
  return 0;
}

}  // namespace clpeak
