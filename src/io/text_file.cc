#include "io/text_file.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <simdjson.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <array>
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

// Before there is any content. Only root can give a file away, but a member can keep its group.
bool copy_access(const std::string& from, int to) {
  constexpr const char* kAcl = "system.posix_acl_access";
  struct stat old{};
  if (stat(from.c_str(), &old) != 0) return errno == ENOENT;
  if (fchown(to, old.st_uid, old.st_gid) != 0 && fchown(to, static_cast<uid_t>(-1), old.st_gid) != 0)
    old.st_mode &= ~S_IRWXG;
  std::array<char, 4096> acl{};
  const ssize_t size = getxattr(from.c_str(), kAcl, acl.data(), acl.size());
  return fchmod(to, old.st_mode) == 0 &&
         (size <= 0 || fsetxattr(to, kAcl, acl.data(), static_cast<std::size_t>(size), 0) == 0);
}

// The file is in place by now, so a folder that cannot be synced is no reason to report a failure.
void sync_folder(const std::filesystem::path& file) {
  const int folder = open(file.parent_path().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (folder < 0) return;
  fsync(folder);
  close(folder);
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

void write_file(const std::string& path, std::string_view content, Durability durability) {
  const bool synced = durability == Durability::Synced;
  std::error_code ignored;
  // A device or a pipe cannot be replaced, and a link should keep pointing at its file.
  const bool special = std::filesystem::is_other(path, ignored);
  const std::string target = special ? path : std::filesystem::weakly_canonical(path, ignored).string();
  // Under a lock one name will do, so that what a killed writer left does not pile up.
  const std::string draft =
      special ? path : fmt::format("{}.{}.part", target, synced ? "abide" : std::to_string(getpid()));
  if (synced && !special) std::filesystem::remove(draft, ignored);
  std::FILE* file = std::fopen(draft.c_str(), special ? "wb" : "wbx");
  if (file == nullptr) throw write_error(path);
  const bool written = (special || copy_access(target, fileno(file))) && put(file, content) &&
                       (!synced || fsync(fileno(file)) == 0);
  if (std::fclose(file) == 0 && written && (special || std::rename(draft.c_str(), target.c_str()) == 0)) {
    if (synced) sync_folder(target);
    return;
  }
  const Error error = write_error(path);
  if (!special) std::filesystem::remove(draft, ignored);
  throw Error(error.diagnostic());
}

void write_standard_output(std::string_view content) {
  if (!put(stdout, content)) throw write_error("standard output");
}

}  // namespace abide
