// gzip and zstd streams.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "io/byte_source.h"

namespace abide {

// The content of `source`, whose first bytes are `magic`. Corrupt data is an error that names `file`.
std::unique_ptr<ByteSource> decompress(std::unique_ptr<ByteSource> source, std::string_view magic,
                                       const std::string& file);

}  // namespace abide
