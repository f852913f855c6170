#include "io/text_file.h"

#include <fmt/core.h>
#include <simdjson.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>

#include "base/text.h"
#include "io/input.h"

namespace abide {
namespace {

bool put(std::FILE* file, std::string_view content) {
  return std::fwrite(content.data(), 1, content.size(), file) == content.size() && std::fflush(file) == 0;
}

Error write_error(const std::string& name) {
  return Error("cannot write it: " + std::generic_category().message(errno), {name});
}

}  // namespace

bool is_utf8(std::string_view text) { return simdjson::validate_utf8(text.data(), text.size()); }

std::size_t byte_order_mark(std::string_view head, const std::string& file) {
  if (head.starts_with("\xFF\xFE") || head.starts_with("\xFE\xFF")) {
    throw Error("the file is in UTF-16, and abide reads UTF-8", {file},
                "save it as UTF-8, or convert it with `iconv -f UTF-16 -t UTF-8`");
  }
  return head.starts_with("\xEF\xBB\xBF") ? 3 : 0;
}

std::string read_bytes(const std::string& path, std::size_t limit) {
  Input input(path);
  const auto stream = input.open();
  std::string text;
  // A compressed file or a pipe takes several turns.
  for (std::size_t room = input.size().value_or(4095) + 1;; room *= 2) {
    const std::size_t had = text.size();
    text.resize(std::min(room, limit + 1));
    const std::size_t wanted = text.size();
    text.resize(had + stream->read(std::span(text).subspan(had)));
    if (text.size() > limit)
      throw Error(fmt::format("the file may have at most {} MiB", limit >> 20), {input.name()});
    if (text.size() < wanted) break;
  }
  if (stream->truncated()) throw Error("the compressed file is cut short", {input.name()});
  text.erase(0, byte_order_mark(text, input.name()));
  return text;
}

Source read_source(const std::string& path, std::size_t limit) {
  Source source(path, read_bytes(path, limit));
  if (is_utf8(source.text())) return source;
  std::uint32_t at = 0;
  while (at < source.text().size()) {
    const std::size_t length = character_length(source.text().substr(at));
    if (length == 0) source.fail({at, at + 1}, "this is not UTF-8", "save the file as UTF-8");
    at += static_cast<std::uint32_t>(length);
  }
  return source;
}

void write_file(const std::string& path, std::string_view content) {
  std::error_code ignored;
  // A device or a pipe cannot be replaced, and a link should keep pointing at its file.
  const bool special = std::filesystem::is_other(path, ignored);
  const std::string target = special ? path : std::filesystem::weakly_canonical(path, ignored).string();
  const std::string draft = special ? path : fmt::format("{}.{}.part", target, getpid());
  std::FILE* file = std::fopen(draft.c_str(), special ? "wb" : "wbx");
  if (file == nullptr) throw write_error(path);
  const bool written = put(file, content);
  if (std::fclose(file) == 0 && written && (special || std::rename(draft.c_str(), target.c_str()) == 0))
    return;
  const Error error = write_error(path);
  if (!special) std::filesystem::remove(draft, ignored);
  throw Error(error.diagnostic());
}

void write_standard_output(std::string_view content) {
  if (!put(stdout, content)) throw write_error("standard output");
}

}  // namespace abide
