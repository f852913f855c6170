// Messages between timelines: with vector clocks, with `interaction.*` attributes, or with ids alone.
#include <fmt/compile.h>
#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <iterator>
#include <random>
#include <vector>

#include "generate.h"

namespace generate {
namespace {

using Clock = std::vector<std::uint32_t>;

struct Message {
  std::uint64_t id = 0;
  std::size_t from = 0;
  Clock clock;
};

struct Timeline {
  Clock clock;
  std::deque<Message> inbox;
};

void write_clock(const Clock& clock, std::string& out) {
  out += '{';
  for (std::size_t host = 0; host < clock.size(); ++host) {
    if (clock[host] > 0)
      fmt::format_to(std::back_inserter(out), FMT_COMPILE("\"n{}\":{},"), host, clock[host]);
  }
  out.back() = '}';
}

}  // namespace

void write_messages(const Options& options, std::string& out) {
  const bool clocks = options.format == "shiviz";
  std::mt19937_64 random(options.seed);
  std::vector<Timeline> timelines(options.timelines, {Clock(clocks ? options.timelines : 0)});
  const auto to = std::back_inserter(out);
  for (std::uint64_t i = 1; i <= options.events; ++i) {
    const std::size_t host = random() % timelines.size();
    auto& [clock, inbox] = timelines[host];
    const std::uint64_t dice = random() % 10;
    const bool receives = dice >= 5 && !inbox.empty();
    const Message message = receives ? inbox.front() : Message{i, host};
    if (receives) inbox.pop_front();
    for (std::size_t other = 0; other < message.clock.size(); ++other)
      clock[other] = std::max(clock[other], message.clock[other]);
    if (clocks) ++clock[host];
    if (dice == 0 && random() % 1000 != 0)
      timelines[random() % timelines.size()].inbox.push_back({i, host, clock});
    const char* name = dice == 0 ? "send" : "work";
    if (receives) name = "recv";
    if (clocks) {
      fmt::format_to(to, FMT_COMPILE("n{} "), host);
      write_clock(clock, out);
      fmt::format_to(to, FMT_COMPILE("\n{} {}\n"), name, message.id);
    } else {
      fmt::format_to(to, FMT_COMPILE(R"({{"ts":{},"timeline":"n{}","event":"{}","id":{})"),
                     (kFirstSecond * 1'000'000) + i, host, name, message.id);
      if (options.format == "interactions" && dice == 0) fmt::format_to(to, R"(,"nonce":{})", i);
      if (options.format == "interactions" && receives)
        fmt::format_to(to, R"(,"interaction":{{"remote_timeline_id":"n{}","remote_nonce":{}}})", message.from,
                       message.id);
      out += "}\n";
    }
    drain(out);
  }
}

}  // namespace generate
