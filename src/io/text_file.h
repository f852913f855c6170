// Whole text files: reading a spec, writing a report.
#pragma once

#include <string>
#include <string_view>

#include "base/limits.h"
#include "base/source.h"

namespace abide {

bool is_utf8(std::string_view text);
// The length of the byte order mark that starts the file, if any. Refuses UTF-16.
std::size_t byte_order_mark(std::string_view head, const std::string& file);

// The content of a file, after any byte order mark.
std::string read_bytes(const std::string& path, std::size_t limit = limits::kSpecBytes);
Source read_source(const std::string& path, std::size_t limit = limits::kSpecBytes);
// A synced file survives a power cut. Its writer must hold the file's lock.
enum class Durability : std::uint8_t { Cached, Synced };

// Leaves the old file or the whole new one, whatever happens meanwhile. A link, the mode and the owner stay.
void write_file(const std::string& path, std::string_view content,
                Durability durability = Durability::Cached);
// A full disk or a closed pipe is an error.
void write_standard_output(std::string_view content);

}  // namespace abide
