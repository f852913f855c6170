#include "base/regex.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <fmt/core.h>
#include <pcre2.h>

#include <algorithm>
#include <array>

#include "abide/error.h"
#include "base/limits.h"

namespace abide {
namespace {

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

PCRE2_SPTR bytes(std::string_view text) {
  return reinterpret_cast<PCRE2_SPTR>(text.empty() ? "" : text.data());
}

std::string describe(int code) {
  std::array<char, 256> message{};
  pcre2_get_error_message(code, reinterpret_cast<PCRE2_UCHAR*>(message.data()), message.size());
  return message.data();
}

std::vector<Regex::Group> list_groups(const pcre2_code* code) {
  std::uint32_t count = 0;
  std::uint32_t stride = 0;
  PCRE2_SPTR entry = nullptr;
  pcre2_pattern_info(code, PCRE2_INFO_NAMECOUNT, &count);
  pcre2_pattern_info(code, PCRE2_INFO_NAMEENTRYSIZE, &stride);
  pcre2_pattern_info(code, PCRE2_INFO_NAMETABLE, static_cast<void*>(&entry));
  std::vector<Regex::Group> groups;
  for (std::uint32_t i = 0; i < count; ++i, entry += stride) {
    groups.push_back({reinterpret_cast<const char*>(entry + 2), (std::size_t{entry[0]} << 8) | entry[1]});
  }
  std::ranges::sort(groups, {}, &Regex::Group::number);
  return groups;
}

}  // namespace

struct Regex::Compiled {
  Owned<pcre2_code> code{nullptr, pcre2_code_free};
  Owned<pcre2_match_data> match{nullptr, pcre2_match_data_free};
  Owned<pcre2_match_context> context{pcre2_match_context_create(nullptr), pcre2_match_context_free};
  Owned<pcre2_jit_stack> stack{pcre2_jit_stack_create(32 << 10, 64 << 20, nullptr), pcre2_jit_stack_free};
  std::string origin;
  std::vector<Group> groups;
  std::string_view subject;
  const PCRE2_SIZE* offsets = nullptr;
};

Regex::Regex(const std::string& pattern, const std::string& origin)
    : compiled_(std::make_unique<Compiled>()) {
  int failure = 0;
  PCRE2_SIZE offset = 0;
  // Serial consoles emit noise, so only a pattern that needs characters is matched as UTF-8.
  const bool ascii = std::ranges::all_of(pattern, [](char c) { return (c & 0x80) == 0; }) &&
                     !pattern.contains("\\p") && !pattern.contains("\\x{");
  const std::uint32_t options = PCRE2_DUPNAMES | (ascii ? 0 : PCRE2_UTF | PCRE2_MATCH_INVALID_UTF);
  pcre2_code* code = pcre2_compile(bytes(pattern), pattern.size(), options, &failure, &offset, nullptr);
  if (code == nullptr) {
    throw Error(describe(failure), {origin, 1, static_cast<std::uint32_t>(offset + 1), 1, pattern});
  }
  compiled_->code.reset(code);
  pcre2_jit_compile(code, PCRE2_JIT_COMPLETE);
  pcre2_set_match_limit(compiled_->context.get(), limits::kRegexSteps);
  pcre2_jit_stack_assign(compiled_->context.get(), nullptr, compiled_->stack.get());
  compiled_->match.reset(pcre2_match_data_create_from_pattern(code, nullptr));
  compiled_->offsets = pcre2_get_ovector_pointer(compiled_->match.get());
  compiled_->origin = origin;
  compiled_->groups = list_groups(code);
}

Regex::Regex(Regex&&) noexcept = default;
Regex& Regex::operator=(Regex&&) noexcept = default;
Regex::~Regex() = default;

const std::vector<Regex::Group>& Regex::named_groups() const { return compiled_->groups; }

bool Regex::search(std::string_view subject, std::size_t from) {
  compiled_->subject = subject;
  const int outcome = pcre2_match(compiled_->code.get(), bytes(subject), subject.size(), from, 0,
                                  compiled_->match.get(), compiled_->context.get());
  if (outcome >= 0 || outcome == PCRE2_ERROR_NOMATCH) return outcome >= 0;
  throw Error(fmt::format("{} gave up on this line: {}", compiled_->origin, describe(outcome)), {},
              "a repetition inside a repetition, such as (a+)+, can take exponential time");
}

std::optional<std::string_view> Regex::group(std::size_t number) const {
  const PCRE2_SIZE* range = compiled_->offsets + (2 * number);
  if (range[0] == PCRE2_UNSET) return std::nullopt;
  return compiled_->subject.substr(range[0], range[1] - range[0]);
}

}  // namespace abide
