// The ten families of the Timescales benchmark: random episodes that satisfy the property, and then one step
// that breaks it.
#include <fmt/compile.h>
#include <fmt/format.h>

#include <iterator>
#include <random>

#include "generate.h"

namespace generate {
namespace {

class Episodes {
 public:
  Episodes(const Options& options, std::string& out)
      : family_(options.family),
        a_(options.bound * 3 / 10),
        b_(options.bound),
        random_(options.seed),
        out_(out) {
    const bool responds = family_.starts_with("Respond");
    const bool between = family_.ends_with("BQR");
    keys_ = std::string(between || family_.ends_with("AQ") ? "q" : "") + "p" + (responds ? "s" : "") +
            (between || family_.ends_with("BR") ? "r" : "");
  }

  std::uint64_t steps() const { return time_; }

  // A broken one ends at the step that breaks the property.
  void write(bool broken) {
    const bool between = family_.ends_with("BQR");
    if (family_.starts_with("Re")) {
      if (between) step("q");
      for (std::uint64_t rounds = between ? pick(1, 3) : 1; rounds > 0; --rounds)
        family_.starts_with("Recur") ? recur() : respond();
      if (broken && family_.starts_with("Recur")) keep(b_ + 1);
      if (broken && family_.starts_with("Respond")) step("s");
      if (between) step("r");
      return;
    }
    const bool after = family_.ends_with("AQ");
    if (after || between) step("q", !broken || !after);
    if (broken) step("", false);
    if (broken && after) return;
    if (!broken) keep(after ? b_ : (between ? pick(a_, b_) - 1 : b_));
    if (!after) step("r");
    for (std::uint64_t free = broken ? 0 : pick(0, b_); free > 0; --free) step("", random_() % 2 == 0);
  }

 private:
  std::uint64_t pick(std::uint64_t least, std::uint64_t most) {
    return least + (random_() % (most - least + 1));
  }

  // In the Absent and Always families, p is as the property wants it unless the step is not `good`.
  void step(std::string_view holding, bool good = true) {
    fmt::format_to(std::back_inserter(out_), FMT_COMPILE("{{\"time\": {}"), time_++);
    for (const char key : keys_) {
      const bool holds =
          key == 'p' && family_[0] == 'A' ? good == family_.starts_with("Always") : holding.contains(key);
      fmt::format_to(std::back_inserter(out_), FMT_COMPILE(", \"{}\": {}"), key, holds);
    }
    out_ += "}\n";
    drain(out_);
  }
  void keep(std::uint64_t count) {
    while (count-- > 0) step("");
  }
  void recur() {
    step("p");
    keep(pick(0, b_ - 1));
    step("p");
  }
  void respond() {
    step("p");
    keep(pick(a_, b_) - 1);
    step("s");
    keep(pick(b_, 2 * b_) - a_);
  }

  std::string family_;
  std::uint64_t a_;
  std::uint64_t b_;
  std::mt19937_64 random_;
  std::string& out_;
  std::string keys_;
  std::uint64_t time_ = 0;
};

}  // namespace

void write_timescales(const Options& options, std::string& out) {
  Episodes episodes(options, out);
  while (episodes.steps() < options.events) episodes.write(false);
  episodes.write(true);
}

// The sleeper and worker of HWUT's manual, hour by hour.
void write_person(const Options& options, std::string& out) {
  std::string_view state = "BED";
  double need = 5;
  int worked = 0;
  for (std::uint64_t hour = 0; hour < options.events; ++hour) {
    need += state == "BED" ? -1 : (state == "HOME" ? 0.5 : 1);
    worked = state == "WORK" ? worked + 1 : 0;
    if (need > 11) state = state == "WORK" ? "HOME" : "BED";
    if (hour % 24 == 6 || hour % 24 == 7 || hour % 24 == 16 || need < -3) {
      state = state == "HOME" ? "WORK" : "HOME";
      need = std::max(need, 0.0);
      fmt::format_to(std::back_inserter(out), "{}: BUZZ;\n", hour);
    }
    fmt::format_to(std::back_inserter(out), "{}: {}(nfs={:.1f}, w={});\n", hour, state, need, worked);
    drain(out);
  }
}

}  // namespace generate
