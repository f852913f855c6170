#include "trace/formats/cdr.h"

#include <fmt/core.h>

#include "base/limits.h"

namespace abide {
namespace {

using Kind = RosField::Kind;

KeyTree* keys_of(KeyTree* keys, const RosType& type, std::size_t place) {
  return keys != nullptr ? keys->child(place, [&] { return type.fields[place].name; }) : nullptr;
}

Value number(const RosField& field, std::uint64_t bits) {
  const std::size_t unused = 64 - (8 * std::size_t{field.size});
  switch (field.kind) {
    case Kind::Bool: return Value::boolean(bits != 0);
    case Kind::Unsigned: return Value::integer(bits);
    case Kind::Signed: return Value::integer(static_cast<std::int64_t>(bits << unused) >> unused);
    default: break;
  }
  return Value::real(field.size == 8 ? std::bit_cast<double>(bits)
                                     : as_written(std::bit_cast<float>(static_cast<std::uint32_t>(bits))));
}

}  // namespace

CdrDecoder::CdrDecoder(EventBuilder& builder, std::vector<RosType> types)
    : builder_(builder), types_(std::move(types)), keys_(builder) {
  for (std::size_t i = 0; i < types_[0].fields.size(); ++i)
    wanted_ = keys_of(&keys_, types_[0], i) != nullptr || wanted_;
}

void CdrDecoder::decode(std::string_view payload) {
  if (!wanted_) return;
  try {
    in_ = ByteCursor(payload);
    const auto encoding = std::byteswap(in_.number<std::uint16_t>());
    // Plain CDR, or its version 2, each in two byte orders.
    if (encoding / 2 != 0 && encoding / 2 != 3)
      throw Error(fmt::format("its CDR is of kind {}, and only the plain kinds are read", encoding));
    little_endian_ = encoding % 2 == 1;
    widest_alignment_ = encoding < 2 ? 8 : 4;
    in_.take(2);
    size_ = in_.rest().size();
    message(types_[0], &keys_, 0);
  } catch (const ByteCursor::Overrun&) {
    throw Error("it ends before its type's fields do");
  }
}

void CdrDecoder::align(std::size_t size) {
  in_.take((in_.rest().size() - size_) & (std::min(size, widest_alignment_) - 1));
}

std::uint64_t CdrDecoder::bits(std::size_t size) {
  align(size);
  const std::uint64_t word = load_bytes(in_.take(size).data(), size);
  return little_endian_ ? word : std::byteswap(word) >> (64 - (8 * size));
}

void CdrDecoder::message(const RosType& type, KeyTree* keys, int depth) {
  if (depth > limits::kJsonDepth)
    throw Error(fmt::format("its types nest more than {} deep", limits::kJsonDepth));
  // A type without fields has a byte in their place.
  if (type.fields.empty()) in_.take(1);
  if (type.is_time && keys != nullptr && depth > 0) {
    const ByteCursor before = in_;
    const Int128 seconds = static_cast<std::int32_t>(bits(4));
    keys->add(Value::time((seconds * 1'000'000'000) + bits(4)));
    in_ = before;
    if (builder_.wants_every_key()) keys = nullptr;
  }
  for (std::size_t i = 0; i < type.fields.size(); ++i) field(type.fields[i], keys_of(keys, type, i), depth);
}

void CdrDecoder::field(const RosField& field, KeyTree* keys, int depth) {
  if (field.count == RosField::kSingle) return element(field, keys, depth);
  const std::uint64_t count = field.count == RosField::kSequence ? bits(4) : field.count;
  if (keys != nullptr) keys->add_aside("length", Value::integer(count));
  const std::uint64_t wanted = keys != nullptr ? std::min(count, keys->wanted_elements()) : 0;
  for (std::uint64_t i = 0; i < wanted; ++i) element(field, keys->element(i), depth);
  if (field.kind >= Kind::String) {
    for (std::uint64_t i = wanted; i < count; ++i) element(field, nullptr, depth);
  } else if (count > wanted) {
    align(field.size);
    in_.take((count - wanted) * field.size);
  }
}

void CdrDecoder::element(const RosField& field, KeyTree* keys, int depth) {
  if (field.kind == Kind::Message) {
    message(types_[field.size], keys, depth + 1);
  } else if (field.kind == Kind::WideString) {
    in_.take(4 * bits(4));
  } else if (field.kind == Kind::String) {
    const std::string_view text = in_.take(bits(4));
    if (keys != nullptr)
      keys->add(Value::untyped(text.substr(0, text.size() - (text.ends_with('\0') ? 1 : 0))));
  } else {
    const std::uint64_t raw = bits(field.size);
    if (keys != nullptr) keys->add(number(field, raw));
  }
}

}  // namespace abide
