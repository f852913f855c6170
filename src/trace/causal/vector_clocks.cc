#include "trace/causal/vector_clocks.h"

#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "base/secrets.h"

namespace abide {
namespace {

// Some loggers put the object in a string, with backslashes before its quotes, and some use no quotes.
std::string_view take_host(std::string_view& text) {
  const auto skip = [&](auto test) {
    while (!text.empty() && test(text[0])) text.remove_prefix(1);
  };
  skip([](char c) { return is_blank(c) || c == '\\'; });
  const bool quoted = text.starts_with('"') || text.starts_with('\'');
  const std::size_t end = std::min(quoted ? text.find(text[0], 1) : text.find(':'), text.size());
  std::string_view host = quoted ? text.substr(1, end - 1) : trim(text.substr(0, end));
  if (host.ends_with('\\')) host.remove_suffix(1);
  text.remove_prefix(std::min(end + (quoted ? 1 : 0), text.size()));
  skip(is_blank);
  if (!text.starts_with(':')) return {};
  text.remove_prefix(1);
  skip(is_blank);
  return host;
}

}  // namespace

VectorClocks::ClockReading VectorClocks::parse(NodeId node, std::uint32_t host, std::string_view text) {
  const auto malformed = [&] {
    return BadClock{node, fmt::format("`{}` is not a vector clock", shorten(excerpt(text), 80)),
                    R"(a clock gives hosts whole numbers below 4,294,967,296, as in {"a": 3, "b": 1})"};
  };
  if (!text.starts_with('{') || !text.ends_with('}')) throw malformed();
  ticks_.clear();
  std::string_view own;
  std::uint64_t sum = 0;
  for (std::string_view rest = trim(text.substr(1, text.size() - 2)); !rest.empty();) {
    const std::string_view name = take_host(rest);
    const std::string_view digits = leading_digits(rest);
    const std::uint64_t counter = parse_digits(digits);
    rest = trim(rest.substr(digits.size()));
    if (name.empty() || counter > UINT32_MAX || (!rest.empty() && rest[0] != ',')) throw malformed();
    rest.remove_prefix(rest.empty() ? 0 : 1);
    const std::uint32_t number = hosts_.number(name);
    if (number == host) own = digits;
    if (number == host || counter == 0) continue;
    ticks_.push_back({number, static_cast<std::uint32_t>(counter)});
    sum += counter;
  }
  if (own.empty()) {
    throw BadClock{
        node, fmt::format("the clock has no counter for its own timeline, `{}`", excerpt(hosts_.text(host))),
        "capture the host, as the clocks spell it, in a group named `host`"};
  }
  auto* kept = static_cast<Tick*>(arena_.allocate(ticks_.size() * sizeof(Tick)));
  std::uninitialized_copy(ticks_.begin(), ticks_.end(), kept);
  knowledge_.push_back({{kept, ticks_.size()}, sum});
  Spelling& spelling = spellings_[host];
  spelling.before.assign(text.begin(), own.begin());
  spelling.after.assign(own.end(), text.end());
  spelling.knowledge = static_cast<std::uint32_t>(knowledge_.size() - 1);
  return {static_cast<std::uint32_t>(parse_digits(own)), spelling.knowledge};
}

void VectorClocks::add(NodeId node, std::uint32_t host, std::string_view text) {
  readings_.resize(node);
  spellings_.resize(std::max<std::size_t>(spellings_.size(), host + 1));
  const auto& [before, after, knowledge] = spellings_[host];
  const std::size_t around = before.size() + after.size();
  const bool alike =
      knowledge != 0 && text.size() > around && text.starts_with(before) && text.ends_with(after);
  const std::uint64_t counter =
      alike ? parse_digits(text.substr(before.size(), text.size() - around)) : kNotDigits;
  readings_.push_back(counter <= UINT32_MAX ? ClockReading{static_cast<std::uint32_t>(counter), knowledge}
                                            : parse(node, host, text));
}

class VectorClocks::Connector {
 public:
  Connector(const VectorClocks& clocks, const Grouping<NodeId>& timelines, std::vector<Edge>& edges,
            Gaps& gaps)
      : clocks_(clocks), edges_(edges), gaps_(gaps), known_(clocks.hosts_.size()), relayed_(known_) {
    stamped_ = {known_.size(), [&](const auto& add) {
                  for (std::size_t host = 0; host < known_.size(); ++host) {
                    for (const NodeId node : timelines[host]) {
                      if (node < clocks.readings_.size() && clocks.readings_[node].knowledge != 0)
                        add(host, Stamped{clocks.counter(node), node});
                    }
                  }
                }};
  }

  void connect(std::uint32_t host) {
    const Knowledge* before = clocks_.knowledge_.data();
    for (const auto& [counter, node] : stamped_[host]) {
      const Knowledge* now = &knowledge_of(node);
      if (now != before) receive(node, *std::exchange(before, now), *now);
    }
    for (const Tick& tick : before->ticks) known_[tick.host] = 0;
  }

 private:
  struct Stamped {
    std::uint32_t counter = 0;
    NodeId node = 0;
  };

  const Knowledge& knowledge_of(NodeId node) const {
    return clocks_.knowledge_[clocks_.readings_[node].knowledge];
  }

  // The host's latest event up to the counter.
  const Stamped* latest(const Tick& tick) const {
    const std::span<const Stamped> all = stamped_[tick.host];
    if (tick.counter < all.size() && all[tick.counter - 1].counter == tick.counter &&
        all[tick.counter].counter != tick.counter)
      return &all[tick.counter - 1];
    const auto after = std::ranges::upper_bound(all, tick.counter, {}, &Stamped::counter);
    return after != all.begin() ? &after[-1] : nullptr;
  }

  void receive(NodeId node, const Knowledge& before, const Knowledge& now) {
    news_.clear();
    std::uint64_t kept = 0;
    for (const Tick& tick : now.ticks) {
      kept += std::min(tick.counter, known_[tick.host]);
      if (tick.counter > std::exchange(known_[tick.host], tick.counter)) news_.push_back(tick);
    }
    if (kept < before.sum) {
      throw BadClock{
          node, "this clock has a lower counter than the one before it on its timeline",
          "if the log holds several runs, judge each on its own with --segment-at or --segment-by"};
    }
    while (!news_.empty() && link_sender(node)) {
    }
    gaps_.missing_senders += missed_ || !news_.empty() ? 1 : 0;
    missed_ = false;
  }

  // Most news has come through one sender, which knows the most. Drops all that it accounts for.
  bool link_sender(NodeId node) {
    const Stamped* sender = nullptr;
    Tick named;
    std::uint64_t most = 0;
    for (const Tick& tick : news_) {
      const Stamped* event = latest(tick);
      const std::uint64_t knows = event != nullptr ? knowledge_of(event->node).sum + event->counter + 1 : 0;
      if (knows <= most) continue;
      most = knows;
      sender = event;
      named = tick;
    }
    if (sender == nullptr) return false;
    edges_.push_back({sender->node, node});
    missed_ = missed_ || sender->counter != named.counter;
    const std::span<const Tick> ticks = knowledge_of(sender->node).ticks;
    for (const Tick& tick : ticks) relayed_[tick.host] = tick.counter;
    std::erase_if(news_, [&](const Tick& tick) {
      return tick.host == named.host || tick.counter <= relayed_[tick.host];
    });
    for (const Tick& tick : ticks) relayed_[tick.host] = 0;
    return true;
  }

  const VectorClocks& clocks_;
  std::vector<Edge>& edges_;
  Gaps& gaps_;
  Grouping<Stamped> stamped_;
  std::vector<std::uint32_t> known_;  // by host
  std::vector<std::uint32_t> relayed_;
  std::vector<Tick> news_;
  bool missed_ = false;
};

void VectorClocks::connect(const Grouping<NodeId>& timelines, std::vector<Edge>& edges, Gaps& gaps) const {
  Connector connector(*this, timelines, edges, gaps);
  for (std::uint32_t host = 0; host < hosts_.size(); ++host) connector.connect(host);
}

}  // namespace abide
