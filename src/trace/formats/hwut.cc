// HWUT's events: `0.5: VALVE(open=1, label="inlet");`
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "trace/formats/formats.h"
#include "trace/formats/hwut_tokens.h"
#include "trace/formats/key_tree.h"

namespace abide {
namespace {

using namespace std::chrono_literals;

// The time of `"file":line:time:`, of which each part may be missing. `ended` says that nothing follows it.
[[gnu::always_inline]] inline std::string_view take_origin(hwut::Cursor& in, bool& ended) {
  const bool has_file = !in.quoted().empty();
  if (has_file && !in.take(':')) in.expected("`:` and a line");
  std::string_view time;
  for (int numbers = has_file ? 2 : 1; numbers > 0 && !ended; --numbers) {
    const std::string_view number = in.number();
    if (number.empty()) break;
    ended = in.take(';');
    if (!ended && !in.take(':')) in.expected("`:` after the time");
    if (numbers == 1) time = number;
  }
  return time;
}

class HwutParser final : public RecordParser {
 public:
  HwutParser(EventBuilder& builder, Duration unit, Duration jiffy)
      : builder_(builder),
        unit_(unit),
        jiffy_(jiffy),
        clock_(-jiffy),
        all_(builder.wants_every_key() ? nullptr : builder.find(kHwutArguments)) {}

  std::uint64_t parse(const Chunk& chunk) override {
    // A power cut leaves zeros.
    const std::string_view text = chunk.text().substr(0, chunk.text().find_last_not_of('\0') + 1);
    end_ = text.end();
    next_break_ = find_break(text.begin());
    line_ = 1;
    hwut::Cursor in(text, builder_.arena());
    try {
      while (!in.done()) read_entry(in);
    } catch (const hwut::Cursor::Fault& fault) {
      const std::string_view rest(fault.at, text.end());
      const bool in_string = fault.expected.starts_with("a closing");
      const bool cut = chunk.last && !text.ends_with('\n') &&
                       (rest.empty() || rest == "-" || (in_string && !rest.contains('\n')));
      if (!rest.empty()) builder_.begin(line_at(fault.at));
      malformed(
          fmt::format("this is not an event of HWUT: expected {}", fault.expected), cut,
          R"(an event is written as in `0.5: VALVE(open=1, label="inlet");`, and `#` starts a comment)");
    }
    return line_at(text.end()) - 1;
  }

 private:
  const char* find_break(const char* from) const {
    return from + std::min<std::size_t>(std::string_view(from, end_).find('\n'), end_ - from);
  }
  std::uint64_t line_at(const char* at) {
    for (; next_break_ < at; ++line_) next_break_ = find_break(next_break_ + 1);
    return line_;
  }

  // The manual lets an event without a time keep the one before, so its jiffy is no reason to refuse that.
  void set_clock(std::string_view stamp) {
    if (stamp.empty()) {
      clock_ += jiffy_;
      return;
    }
    const std::uint64_t whole = parse_digits(stamp);
    Duration::rep product = 0;
    std::optional<Duration> time = __builtin_mul_overflow(whole, unit_.count(), &product)
                                       ? scale_decimal(stamp, unit_)
                                       : Duration(product);
    if (!time && stamp.contains('x')) time = scale_decimal(to_string(hwut::number_value(stamp)), unit_);
    if (!time)
      throw Error(fmt::format("the time `{}` is out of range", stamp), {},
                  "give its unit with --time-unit s, ms, us or ns");
    if (*time < stated_ && !builder_.quotes())
      throw Error("the time goes back here", {},
                  "HWUT's time must not decrease; print it without wrapping around");
    clock_ = stated_ == Duration::min() && !has_events_ ? *time : std::max(clock_, *time);
    stated_ = *time;
  }

  void read_entry(hwut::Cursor& in) {
    const char* const begin = in.position();
    builder_.begin(line_at(begin));
    bool ended = false;
    set_clock(take_origin(in, ended));
    if (ended) builder_.reach(Time(clock_));
    for (int depth = 0; !ended; ended = depth == 0) {
      if (in.take('{')) {
        ++depth;
      } else if (depth > 0 && in.take('}')) {
        --depth;
      } else {
        read_event(in, depth == 0 ? begin : in.position());
      }
    }
  }

  void read_event(hwut::Cursor& in, const char* begin) {
    builder_.begin(line_at(in.position()));
    if (in.peek() < 'A' || in.peek() > 'Z') in.expected("a name that starts with a capital");
    const std::string_view name = in.word();
    if (in.take('(')) read_arguments(in);
    if (!in.take(';')) throw hwut::Cursor::Fault{"`;`", in.done() ? in.position() : in.since(begin).end()};
    builder_.end_as(Time(clock_), name, {}, in.since(begin));
    has_events_ = true;
  }

  // Each is there under its place, and under its name if it has one.
  void read_arguments(hwut::Cursor& in) {
    const char* const begin = in.position();
    for (std::size_t place = 0; in.peek() != ')'; ++place) {
      if (place > 0 && !in.take(',')) in.expected("`,` or `)`");
      const std::string_view name = in.argument_name();
      const Key* key = name.empty() ? nullptr : builder_.find(name);
      const KeyTree* placed = (builder_.wants_every_key() ? name.empty() : place < places_.wanted_elements())
                                  ? places_.element(place)
                                  : nullptr;
      if (key == nullptr && placed == nullptr && !in.number().empty()) continue;
      const Value value = in.value();
      if (key != nullptr) add(name, value);
      if (placed != nullptr) placed->add(value);
    }
    if (all_ != nullptr) builder_.add_structure(*all_, {begin, in.position()});
    in.take(')');
  }

  void add(std::string_view name, Value value) {
    const Key* key = builder_.find(name);
    if (key == nullptr) return;
    builder_.add(*key, value);
    if (!key->is_parent || !value.is_structure() || builder_.wants_every_key()) return;
    hwut::Cursor inside(value.text(), builder_.arena());
    std::size_t index = 0;
    inside.items([&](Value item) {
      add(fmt::format("{}.{}", name, item.defined() ? to_string(item) : std::to_string(index++)),
          inside.value());
    });
  }

  EventBuilder& builder_;
  Duration unit_;
  Duration jiffy_;
  Duration clock_;
  Duration stated_ = Duration::min();
  bool has_events_ = false;
  const Key* all_;
  KeyTree places_{builder_};
  const char* end_ = nullptr;
  const char* next_break_ = nullptr;
  std::uint64_t line_ = 1;
};

class Hwut final : public Format {
 public:
  Hwut(Traits traits, Duration unit) : Format(std::move(traits)), unit_(unit) {}

  std::size_t whole_records(std::string_view text) const override {
    if (!text.contains('"') && !text.contains('#') && !text.contains('{')) return text.rfind(';') + 1;
    std::size_t whole = 0;
    int depth = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
      const char c = text[at];
      if (c == '"' || c == '#') {
        const std::size_t length =
            c == '"' ? hwut::string_length(text.substr(at)) : text.substr(at).find('\n') + 1;
        if (length == 0) break;
        at += length - 1;
      }
      depth = std::max(0, depth + (c == '{' || c == '(' ? 1 : 0) - (c == '}' || c == ')' ? 1 : 0));
      if (depth == 0 && (c == ';' || c == '}')) whole = at + 1;
    }
    return whole;
  }
  std::unique_ptr<RecordParser> parser(EventBuilder& builder) const override {
    return std::make_unique<HwutParser>(builder, unit_,
                                        std::max(1ns, traits().tick.value_or(1s) / 1'000'000));
  }

 private:
  Duration unit_;
};

// The finest scale in which times like the first ones have room to grow.
Duration choose_tick(std::span<const std::string_view> lines) {
  double largest = 0;
  std::size_t decimals = 0;
  Arena arena;
  for (const std::string_view line : lines) {
    try {
      hwut::Cursor in(line, arena);
      bool ended = false;
      const std::string_view stamp = take_origin(in, ended);
      if (!stamp.empty()) largest = std::max(largest, std::abs(hwut::number_value(stamp).real()));
      if (stamp.contains('.')) decimals = std::max(decimals, stamp.size() - stamp.find('.') - 1);
    } catch (const hwut::Cursor::Fault&) {
      continue;
    }
  }
  if (largest < 4e9 && (decimals > 6 || largest > 1e9) && decimals > 0) return 1s;
  if (largest < 4e12) return 1ms;
  return largest < 4e15 ? Duration(1us) : Duration(1ns);
}

}  // namespace

bool starts_like_hwut(std::string_view line) {
  Arena arena;
  try {
    hwut::Cursor in(line, arena);
    bool ended = false;
    take_origin(in, ended);
    if (ended) return in.done();
    if (in.take('{') && in.done()) return false;
    if (in.peek() < 'A' || in.peek() > 'Z') return false;
    in.word();
    if (in.take('(')) return line.contains(';') || line.ends_with(',') || line.ends_with('(');
    // A table's header may have semicolons too, but does not end in one.
    return in.take(';') && (line.ends_with(';') || line.ends_with('}') || line.contains('#'));
  } catch (const hwut::Cursor::Fault&) {
    return false;
  }
}

std::unique_ptr<Format> hwut_format(std::span<const std::string_view> lines, const TraceOptions& options) {
  Traits traits{.name = "hwut",
                .own_roles = OwnRoles{"the number before the colon", "the word after it", ""},
                .sequential = true};
  if (!options.time_unit) traits.tick = choose_tick(lines);
  const Duration unit = options.time_unit ? *options.time_unit : *traits.tick;
  return std::make_unique<Hwut>(std::move(traits), unit);
}

}  // namespace abide
