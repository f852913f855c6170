#include "trace/formats/mcap_channels.h"

#include <fmt/core.h>

#include "base/secrets.h"

namespace abide {

McapChannels::McapChannels(EventBuilder& builder)
    : builder_(builder),
      json_(builder),
      log_time_(builder.wants_every_key() ? nullptr : builder.find("log_time")),
      publish_time_(builder.quotes() ? nullptr : builder.find("publish_time")),
      sequence_(builder.quotes() ? nullptr : builder.find("sequence")) {}

void McapChannels::forget() {
  channels_.clear();
  schemas_.clear();
}

void McapChannels::add_schema(ByteCursor record) {
  const auto id = record.number<std::uint16_t>();
  schemas_.try_emplace(
      id, Schema{std::string(record.string()), std::string(record.string()), std::string(record.string())});
}

void McapChannels::add_channel(ByteCursor record) {
  const auto id = record.number<std::uint16_t>();
  const auto schema = schemas_.find(record.number<std::uint16_t>());
  if (channels_.contains(id)) return;
  channels_.emplace(id, Channel{topics_.copy(record.string()), std::string(record.string()),
                                schema != schemas_.end() ? &schema->second : nullptr});
}

void McapChannels::prepare(Channel& channel) {
  channel.prepared = true;
  const auto lacks_fields = [&](const std::string& why) {
    channel.remark = fmt::format("messages on {} that have no fields, as {}", excerpt(channel.topic), why);
  };
  if (channel.encoding == "json") return;
  if (channel.encoding != "cdr")
    return lacks_fields(fmt::format("they are in `{}`", excerpt(channel.encoding)));
  const Schema* schema = channel.schema;
  if (schema == nullptr || schema->encoding != "ros2msg")
    return lacks_fields("their type is not given as `ros2msg`");
  try {
    channel.cdr = std::make_unique<CdrDecoder>(builder_, parse_ros_schema(schema->name, schema->text));
  } catch (const Error& error) {
    lacks_fields(fmt::format("their schema is faulty ({})", excerpt(error.what())));
  }
}

void McapChannels::add_fields(Channel& channel, std::string_view payload) {
  if (!channel.prepared) prepare(channel);
  if (channel.cdr) return channel.cdr->decode(payload);
  if (!channel.remark.empty()) return builder_.remark(channel.remark);
  // The walker wants an object, and a 0 after it.
  const bool bare = !trim(payload).starts_with('{');
  const std::string_view text = builder_.arena().copy(
      fmt::format("{}{}{}{}", bare ? "{\"value\":" : "", payload, bare ? "}" : "", '\0'));
  json_.read_record(text.substr(0, text.size() - 1), false);
}

void McapChannels::add_message(ByteCursor record) {
  const auto found = channels_.find(record.number<std::uint16_t>());
  if (found == channels_.end()) throw Error("a message is on a channel that was never declared");
  Channel& channel = found->second;
  const auto sequence = record.number<std::uint32_t>();
  const auto logged = record.number<std::uint64_t>();
  const auto published = record.number<std::uint64_t>();
  if (logged > INT64_MAX) throw Error("a message has a time after the year 2262");
  builder_.begin(0);
  if (log_time_ != nullptr) builder_.add(*log_time_, Value::time(logged));
  if (publish_time_ != nullptr) builder_.add(*publish_time_, Value::time(published));
  if (sequence_ != nullptr) builder_.add(*sequence_, Value::integer(sequence));
  try {
    if (!builder_.muted()) add_fields(channel, record.rest());
  } catch (const Error& error) {
    throw Error(fmt::format("a message on {} is malformed: {}", excerpt(channel.topic), error.what()));
  }
  builder_.end_as(Time(Duration(logged)), channel.topic, {});
}

}  // namespace abide
