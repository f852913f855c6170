// CTF, in which LTTng, barectf and Zephyr trace: folders of a file `metadata` and binary streams.
#pragma once

#include <memory>
#include <string>

#include "trace/reader.h"

namespace abide {

// The path may be such a folder, one above several of them, or the file `metadata`.
bool is_ctf(const std::string& path);
std::unique_ptr<Reader> open_ctf(const std::string& path);

}  // namespace abide
