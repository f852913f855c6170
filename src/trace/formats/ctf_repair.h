// Finds where a CTF stream is broken, and reads around an end that was only cut short.
//
// libbabeltrace2 refuses a whole trace for one cut stream, and says neither which byte is at fault nor why.
// So each stream is tried alone, at several lengths, in a temporary folder. The user's files are never
// changed.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "abide/error.h"

namespace abide {

class CtfRepair {
 public:
  CtfRepair() = default;
  CtfRepair(const CtfRepair&) = delete;
  CtfRepair& operator=(const CtfRepair&) = delete;
  ~CtfRepair();

  // Replaces folders by copies without the cut ends. Throws if the `failure` has any other cause.
  void mend(std::vector<std::filesystem::path>& folders, const std::string& failure);
  const std::vector<Diagnostic>& warnings() const { return warnings_; }

 private:
  std::filesystem::path new_folder(const std::filesystem::path& like);
  bool mend(std::filesystem::path& folder);

  std::filesystem::path scratch_;
  int folders_made_ = 0;
  std::vector<Diagnostic> warnings_;
};

}  // namespace abide
