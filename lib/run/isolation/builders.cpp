#include "run/isolation/builders.hpp"

#include <algorithm>
#include <utility>

#include "support/text.hpp"

namespace clpeak {
namespace {

// A builder needs about this long to start its driver, open the device and close it.
constexpr Seconds cost_of_a_builder = 300ms;
// Loading the compiler, or a hiccup, may take this long even where every kernel is in the cache.
constexpr Seconds time_that_says_nothing = 100ms;
// The driver opens a device for one process at a time, and those that ask together all wait for the
// last. So one starts its driver while another opens the device.
constexpr ptrdiff_t most_starting = 2;

// A worker that builds are dealt to.
struct Hand {
  enum class State { starting, building, finished };

  Worker* worker;
  State state = State::starting;
  HostClock::time_point dealt_at;
};

// The owner's hand comes first.
class Round {
 public:
  Round(const message::OfferBuilds& offer, Worker& owner, Monitor& monitor)
      : count_(offer.count),
        builders_left_(owner.is_isolated() ? offer.most_builders : 0),
        monitor_(monitor),
        hands_{{&owner}} {}

  bool is_over() const { return hands_[0].state == finished && count(building) == 0; }

  void serve() {
    Seconds wait = 2ms;
    for (Hand& hand : hands_) {
      if (hand.state != finished) {
        serve(hand, std::exchange(wait, 0s));
      }
    }
  }

  bool is_worth_a_builder() const {
    return builders_left_ > 0 && count(starting) < most_starting &&
           work_left() / static_cast<double>(hands_.size()) > cost_of_a_builder;
  }

  void add(Worker& builder) {
    hands_.push_back({&builder});
    --builders_left_;
  }

  void add_no_more() { builders_left_ = 0; }

  void dismiss_latecomers() {
    for (const Hand& hand : hands_) {
      if (hand.state == starting) {
        hand.worker->dismiss(Channel::Leaving::killed);
      }
    }
  }

 private:
  using enum Hand::State;

  ptrdiff_t count(Hand::State state) const {
    return std::ranges::count(hands_, state, &Hand::state);
  }

  Seconds work_left() const {
    Seconds spent = spent_ - time_that_says_nothing;
    for (const Hand& hand : hands_) {
      spent += hand.state == building ? HostClock::now() - hand.dealt_at : Seconds();
    }
    return spent / std::max(dealt_, 1U) * (count_ - dealt_);
  }

  void serve(Hand& hand, Seconds wait) {
    const bool is_the_owners = &hand == hands_.data();
    try {
      const std::optional<message::Message> message = hand.worker->poll(wait);
      if (!message || (!is_the_owners && std::holds_alternative<BackendListing>(*message))) {
        return;
      }
      expect<message::WantBuild>(*message);
    } catch (const Failure& loss) {
      if (is_the_owners) {
        throw;
      }
      // The owner will do the build that it had, as it does every one that the cache lacks.
      monitor_.log(LogLevel::info, formatted("a builder was lost: {}", loss.what()));
      hand.worker->dismiss(Channel::Leaving::killed);
      hand.state = finished;
      add_no_more();
      return;
    }
    deal_to(hand);
    if (hand.state == finished && !is_the_owners) {
      hand.worker->dismiss(Channel::Leaving::awaited);
    }
  }

  void deal_to(Hand& hand) {
    const auto now = HostClock::now();
    if (hand.state == building) {
      spent_ += now - hand.dealt_at;
    }
    hand.state = dealt_ < count_ ? building : finished;
    hand.dealt_at = now;
    if (hand.state == building) {
      hand.worker->send(message::Build{dealt_++});
    }
  }

  uint32_t count_;
  uint32_t builders_left_;
  Monitor& monitor_;
  std::vector<Hand> hands_;
  uint32_t dealt_ = 0;
  Seconds spent_{};  // on the builds that are done
};

}  // namespace

Builders::Builders(WorkerOptions options, Monitor& monitor)
    : options_(std::move(options)), monitor_(monitor) {
  options_.isolation = Isolation::required;
}

void Builders::deal(const message::OfferBuilds& offer, Worker& owner, const std::string& backend,
                    WorkOrder order) {
  order.is_a_builders = true;
  Round round(offer, owner, monitor_);
  for (; !round.is_over(); round.serve()) {
    if (!round.is_worth_a_builder()) {
      continue;
    }
    monitor_.log(LogLevel::info, "the driver's cache lacks the kernels; starting a builder");
    try {
      Worker& builder = workers_.emplace_back(options_, monitor_);
      builder.send(message::ListDevices{backend, options_.cpus});
      builder.send(order);
      round.add(builder);
    } catch (const CallError& refusal) {
      monitor_.log(LogLevel::info, refusal.what());
      round.add_no_more();
    }
  }
  round.dismiss_latecomers();
  owner.send(message::Done{});
}

}  // namespace clpeak
