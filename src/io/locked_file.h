// A file that one process at a time reads, changes and replaces.
#pragma once

#include <string>
#include <string_view>

namespace abide {

class LockedFile {
 public:
  // Waits for whoever holds the lock. The file must be writable.
  explicit LockedFile(std::string path);
  LockedFile(const LockedFile&) = delete;
  LockedFile& operator=(const LockedFile&) = delete;
  ~LockedFile();

  // Throws unless the file still holds `expected`. Its byte order mark stays. Only once for each lock.
  void replace(std::string_view expected, std::string_view text) const;

 private:
  std::string path_;
  int descriptor_ = -1;
};

}  // namespace abide
