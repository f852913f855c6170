// The least that any monitor must do: simdjson reads the fields of each line, on one thread, and nothing
// else. It reads through one small buffer, since loading a whole file costs more in page faults than the
// parsing.
#include <simdjson.h>

#include <cstdint>
#include <fstream>
#include <iostream>
#include <string>

int main(int argc, char** argv) try {
  if (argc != 2) return 2;
  constexpr std::size_t kBytes = 128 << 10;
  std::ifstream file(argv[1], std::ios::binary);
  std::string buffer(kBytes + simdjson::SIMDJSON_PADDING, ' ');
  simdjson::ondemand::parser parser;
  std::uint64_t sum = 0;
  for (std::size_t held = 0; file;) {
    held += static_cast<std::size_t>(
        file.read(buffer.data() + held, static_cast<std::streamsize>(kBytes - held)).gcount());
    const std::size_t whole = std::string_view(buffer.data(), held).rfind('\n') + 1;
    if (whole == 0) break;
    simdjson::ondemand::document_stream lines = parser.iterate_many(buffer.data(), whole, kBytes);
    for (auto line : lines) {
      for (simdjson::ondemand::field field : line.get_object())
        sum += field.key().raw()[0] == 't' ? std::uint64_t{field.value()}
                                           : static_cast<std::uint64_t>(bool{field.value()});
    }
    held -= whole;
    std::char_traits<char>::move(buffer.data(), buffer.data() + whole, held);
  }
  std::cout << sum << '\n';
  return 0;
} catch (const std::exception&) {
  return 2;
}
