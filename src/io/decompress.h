// gzip, zstd and LZ4 streams.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "base/arena.h"
#include "io/byte_source.h"

namespace abide {

// The content of `source`, whose first bytes are `magic`. Corrupt data is an error that names `file`.
std::unique_ptr<ByteSource> decompress(std::unique_ptr<ByteSource> source, std::string_view magic,
                                       const std::string& file);

bool is_compressed(std::string_view bytes);
// For a part of a file. `expected` is the size of its content, or 0. Data that breaks off is an error, unless
// it `may_be_cut`.
std::string_view decompress_whole(std::string_view bytes, std::uint64_t expected, Arena& arena,
                                  bool may_be_cut = false);

}  // namespace abide
