#include "base/secrets.h"

#include "base/regex.h"
#include "base/text.h"

namespace abide {
namespace {

constexpr std::size_t kExcerptBytes = 400;
constexpr std::size_t kValueBytes = 80;

// How the name of a secret ends.
const std::string& secret_word() {
  static const std::string word =
      "(?:password|passwd|passphrase|pwd|secret|token|authorization|cookie|credentials?|"
      "(?:api|access|secret|private)[-_]?key)";
  return word;
}

// The last argument of an atom such as `password(ann, "...")`.
std::string argument_pattern() {
  return secret_word() + R"re(\((?:(?:[^()",]|"(?:[^"\\]|\\.)*+")*+,)*+\s*"((?:[^"\\]|\\.)*+)"\s*\))re";
}

// Each alternative captures the secret in group 1.
std::string secret_pattern() {
  const std::string key = secret_word() + R"((?:\\?["'])?\s*[:=]\s*\[?\s*)";
  return "(?i)(?|" + argument_pattern() + "|" + key + R"(\\"((?:(?!\\").)*+)|)" + key +
         R"("((?:[^"\\]|\\.)*+)|)" + key + "'([^']*+)|" + R"(cookie\s*:\s*([^"\\]++)|)" + key +
         R"(((?:(?:bearer|basic|digest)\s+)?[^\s"',;&{}\[\]\\]++)|)" +
         R"(\bbearer\s+([\w.~+/=-]{8,})|://[^/\s:@]*+:([^/\s@]++)@|\b(eyJ[\w-]{8,}\.[\w-]++\.[\w-]*+)))";
}

}  // namespace

bool is_secret_key(std::string_view key) {
  thread_local Regex name("(?i)" + secret_word() + R"((?:\.\d+)?$)", "the secret filter");
  return name.search(key);
}

std::string mask_secrets(std::string_view text) {
  thread_local Regex secret(secret_pattern(), "the secret filter");
  std::string masked;
  std::size_t done = 0;
  while (done < text.size() && secret.search(text, done)) {
    const std::string_view found = secret.group(1).value_or(text.substr(text.size()));
    const auto begin = static_cast<std::size_t>(found.data() - text.data());
    masked.append(text.substr(done, begin - done)).append(found.empty() ? "" : kMask);
    done = begin + found.size();
  }
  return masked.append(text.substr(done));
}

std::string mask_secret_arguments(std::string_view line) {
  thread_local Regex secret("(?i)" + argument_pattern(), "the secret filter");
  std::string masked(line);
  for (std::size_t done = 0; secret.search(line, done);) {
    const std::string_view found = *secret.group(1);
    done = static_cast<std::size_t>(found.data() - line.data());
    masked.replace(done, found.size(), found.size(), '*');
  }
  return masked;
}

std::string excerpt(std::string_view text) {
  // Masking comes before the final cut, which could hide from it that a secret is one.
  const std::string masked = mask_secrets(shorten(trim(text), 8 * kExcerptBytes));
  std::string flat;
  for (const std::string_view line : split(masked, '\n'))
    flat.append(flat.empty() ? "" : " ").append(trim(line));
  return shorten(flat, kExcerptBytes);
}

std::string show_value(std::string_view key, Value value) {
  if (value.defined() && is_secret_key(key)) return std::string(kMask);
  if (!value.is_text() || parse_number(value.text()).defined()) return to_string(value);
  return '"' + shorten(excerpt(value.text()), kValueBytes) + '"';
}

}  // namespace abide
