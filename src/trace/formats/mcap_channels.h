// The schemas and channels of an MCAP file, and the events that its messages make.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "trace/formats/cdr.h"
#include "trace/formats/json_walker.h"

namespace abide {

// Each function takes the content of a record, and throws if that is malformed.
class McapChannels {
 public:
  explicit McapChannels(EventBuilder& builder);

  void add_schema(ByteCursor record);
  void add_channel(ByteCursor record);
  void add_message(ByteCursor record);
  // A further file follows, with ids of its own.
  void forget();

 private:
  struct Schema {
    std::string name;
    std::string encoding;
    std::string text;
  };
  struct Channel {
    std::string_view topic;
    std::string encoding;
    const Schema* schema = nullptr;
    bool prepared = false;
    std::unique_ptr<CdrDecoder> cdr;
    std::string remark;  // why its messages have no fields
  };

  void prepare(Channel& channel);
  void add_fields(Channel& channel, std::string_view payload);

  EventBuilder& builder_;
  JsonWalker json_;
  const Key* log_time_;
  const Key* publish_time_;
  const Key* sequence_;
  std::map<std::uint16_t, Schema> schemas_;
  std::map<std::uint16_t, Channel> channels_;
  Arena topics_;
};

}  // namespace abide
