#include "suite/hwut/compare.h"

#include <fmt/core.h>

#include <algorithm>
#include <dtl/dtl.hpp>
#include <span>
#include <utility>

#include "base/regex.h"
#include "base/secrets.h"
#include "base/text.h"

namespace abide::hwut {
namespace {

struct TextLine {
  std::uint64_t number = 0;
  std::string_view written;
  std::string plain;  // without what makes no difference
  std::string key;    // and without what any HAPPY pattern matches: for sorting and for the diff
};
using TextLines = std::vector<TextLine>;

std::string shrink_blanks(std::string_view text) {
  std::string plain;
  for (const char c : trim(text)) {
    if (!is_blank(c) || !plain.ends_with(' ')) plain += is_blank(c) ? ' ' : c;
  }
  return plain;
}

std::string plain_slashes(std::string_view text) {
  std::string plain;
  for (const char c : text) {
    if (c != '/' && c != '\\') {
      plain += c;
    } else if (plain.ends_with('.') && !plain.ends_with("..")) {
      plain.pop_back();
    } else if (!plain.ends_with('/')) {
      plain += '/';
    }
  }
  return plain;
}

class Reader {
 public:
  Reader(const Tolerance& tolerance, std::span<Regex> happy) : tolerance_(tolerance), happy_(happy) {}

  TextLines read(std::string_view text) {
    if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
    if (text.ends_with('\n')) text.remove_suffix(1);
    std::uint64_t number = 0;
    for (std::string_view line : split(text, '\n')) {
      if (line.ends_with('\r')) line.remove_suffix(1);
      add({++number, line});
    }
    end_potpourri();
    return std::move(lines_);
  }

 private:
  // Two pairings agree if each text is numbered alike by its first appearance.
  std::string number_analogies(std::string text) {
    const auto& [open, close] = std::tie(tolerance_.analogy_open, tolerance_.analogy_close);
    for (std::size_t at = 0; !open.empty() && (at = text.find(open, at)) != std::string::npos;) {
      at += open.size();
      const std::size_t end = text.find(close, at);
      if (end == std::string::npos) break;
      const std::string number =
          std::to_string(analogies_.try_emplace(text.substr(at, end - at), analogies_.size()).first->second);
      text.replace(at, end - at, number);
      at += number.size() + close.size();
    }
    return text;
  }

  void add(TextLine line) {
    const std::string_view core = trim(line.written);
    if ((core.empty() && tolerance_.empty_lines) || core.starts_with("##") || core.ends_with("##")) return;
    line.plain = tolerance_.blanks ? shrink_blanks(line.written) : std::string(line.written);
    if (tolerance_.slashes) line.plain = plain_slashes(line.plain);
    if (!in_potpourri_) line.plain = number_analogies(std::move(line.plain));
    line.key = line.plain;
    for (Regex& pattern : happy_) {
      if (pattern.search(line.key))
        line.key.erase(static_cast<std::size_t>(pattern.group(0)->data() - line.key.data()),
                       pattern.group(0)->size());
    }
    if (tolerance_.potpourri && core.starts_with("||||")) {
      end_potpourri();
      in_potpourri_ = !in_potpourri_;
      lines_.push_back(std::move(line));
    } else if (in_potpourri_) {
      if (!in_group_) groups_.emplace_back();
      in_group_ = in_group_ != core.starts_with("----");
      groups_.back().push_back(std::move(line));
    } else {
      lines_.push_back(std::move(line));
    }
  }

  void end_potpourri() {
    std::ranges::stable_sort(groups_, [](const TextLines& a, const TextLines& b) {
      return std::ranges::lexicographical_compare(a, b, {}, &TextLine::key, &TextLine::key);
    });
    for (TextLines& group : std::exchange(groups_, {})) std::ranges::move(group, std::back_inserter(lines_));
    in_group_ = false;
  }

  const Tolerance& tolerance_;
  std::span<Regex> happy_;
  TextLines lines_;
  std::map<std::string, std::size_t> analogies_;
  std::vector<TextLines> groups_;
  bool in_potpourri_ = false;
  bool in_group_ = false;
};

// A pattern excuses what it matches in both lines at the same offset.
bool agree(std::string a, std::string b, std::span<Regex> happy) {
  const auto find = [](Regex& pattern, const std::string& text) {
    using Match = std::optional<std::pair<std::size_t, std::size_t>>;
    return pattern.search(text) ? Match({pattern.group(0)->data() - text.data(), pattern.group(0)->size()})
                                : Match();
  };
  for (std::size_t i = 0; i < happy.size() && a != b; ++i) {
    const auto in_a = find(happy[i], a);
    const auto in_b = find(happy[i], b);
    if (!in_a || !in_b) continue;
    if (in_a->first != in_b->first) return false;
    a.erase(in_a->first, in_a->second);
    b.erase(in_b->first, in_b->second);
  }
  return a == b;
}

// Only the start of the difference is shown, which also bounds the time that aligning takes.
std::vector<std::string> make_diff(const TextLines& good, const TextLines& output, std::size_t first) {
  constexpr std::size_t kContext = 2;
  constexpr std::size_t kAligned = 500;
  constexpr std::size_t kShown = 40;
  const std::size_t begin = first - std::min(first, kContext);
  const auto keys = [&](const TextLines& lines) {
    std::vector<std::string> found;
    for (std::size_t i = begin; i < std::min(lines.size(), first + kAligned); ++i)
      found.push_back(i == first ? lines[i].plain : lines[i].key);
    return found;
  };
  dtl::Diff<std::string> alignment(keys(good), keys(output));
  alignment.compose();
  const auto edits = alignment.getSes().getSequence();
  const auto is_change = [](const auto& edit) { return edit.second.type != dtl::SES_COMMON; };
  std::vector<std::string> diff;
  for (std::size_t i = 0; i < edits.size() && diff.size() <= kShown; ++i) {
    const auto near =
        std::span(edits).first(std::min(edits.size(), i + kContext + 1)).subspan(i - std::min(i, kContext));
    const dtl::elemInfo& edit = edits[i].second;
    const bool removed = edit.type == dtl::SES_DELETE;
    const TextLine& line =
        (removed ? good
                 : output)[begin + static_cast<std::size_t>(removed ? edit.beforeIdx : edit.afterIdx) - 1];
    const char sign = removed ? '-' : (is_change(edits[i]) ? '+' : ' ');
    if (diff.size() < kShown && std::ranges::any_of(near, is_change)) {
      diff.push_back(
          fmt::format("{}{:>5} | {}", sign, line.number, mask_secrets(shorten(line.written, 400))));
    } else if (diff.empty() || !diff.back().ends_with("  ...") || diff.size() == kShown) {
      diff.emplace_back("   ...");
    }
  }
  return diff;
}

}  // namespace

std::optional<Difference> compare(std::string_view good, std::string_view output,
                                  const Tolerance& tolerance) {
  std::vector<Regex> happy;
  happy.reserve(tolerance.happy.size());
  for (const std::string& pattern : tolerance.happy) happy.emplace_back(pattern, "HAPPY");
  const TextLines wanted = Reader(tolerance, happy).read(good);
  const TextLines got = Reader(tolerance, happy).read(output);
  const auto [in_good, in_output] =
      std::ranges::mismatch(wanted, got, [&](const TextLine& a, const TextLine& b) {
        return a.plain == b.plain || agree(a.plain, b.plain, happy);
      });
  if (in_good == wanted.end() && in_output == got.end()) return std::nullopt;
  const auto line_at = [](const TextLines& lines, auto at) {
    return at != lines.end() ? at->number : (lines.empty() ? 1 : lines.back().number);
  };
  return Difference{line_at(wanted, in_good), line_at(got, in_output),
                    make_diff(wanted, got, static_cast<std::size_t>(in_good - wanted.begin()))};
}

}  // namespace abide::hwut
