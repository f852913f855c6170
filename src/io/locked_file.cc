#include "io/locked_file.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "io/text_file.h"

namespace abide {
namespace {

bool is_still_at(int descriptor, const std::string& path) {
  struct stat held{};
  struct stat named{};
  return fstat(descriptor, &held) == 0 && stat(path.c_str(), &named) == 0 && held.st_ino == named.st_ino &&
         held.st_dev == named.st_dev;
}

}  // namespace

// The holder replaces the file, so a lock that was waited for may be on one that is gone.
LockedFile::LockedFile(std::string path) : path_(std::move(path)) {
  for (;; close(descriptor_)) {
    descriptor_ = open(path_.c_str(), O_RDWR | O_CLOEXEC);
    const bool locked = descriptor_ >= 0 && flock(descriptor_, LOCK_EX) == 0;
    if (locked && is_still_at(descriptor_, path_)) return;
    if (locked || errno == EINTR) continue;
    const std::string cause = std::generic_category().message(errno);
    if (descriptor_ >= 0) close(descriptor_);
    throw Error("cannot change it: " + cause, {path_});
  }
}

LockedFile::~LockedFile() { close(descriptor_); }

void LockedFile::replace(std::string_view expected, std::string_view text) const {
  constexpr std::size_t kMarkAndMore = 4;
  std::string held(expected.size() + kMarkAndMore, '\0');
  held.resize(
      static_cast<std::size_t>(std::max<ssize_t>(pread(descriptor_, held.data(), held.size(), 0), 0)));
  const std::size_t mark = byte_order_mark(held, path_);
  if (!is_still_at(descriptor_, path_) || std::string_view(held).substr(mark) != expected)
    throw Error("the file no longer holds the text that was read from it, so nothing was written", {path_},
                "read it again, and repeat the update. A compressed file cannot be updated");
  held.resize(mark);
  write_file(path_, held.append(text), Durability::Synced);
}

}  // namespace abide
