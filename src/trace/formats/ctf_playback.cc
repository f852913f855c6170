#include "trace/formats/ctf_playback.h"

#ifdef ABIDE_CTF

#include <fmt/core.h>

#include <exception>

#include "trace/formats/ctf_events.h"

namespace abide {
namespace {

template <class T, auto Release>
struct Releasing {
  void operator()(T* object) const { Release(object); }
};
template <class T, auto Release>
using Held = std::unique_ptr<T, Releasing<T, Release>>;

// The library has noted why.
struct Failed {};

void check(int status) {
  if (status != 0) throw Failed();
}

// Only the system's own plugins are loaded, and none from the user's folders or environment.
Held<const bt_plugin, bt_plugin_put_ref> load_plugin(const char* name) {
  const bt_plugin* plugin = nullptr;
  if (bt_plugin_find(name, BT_FALSE, BT_FALSE, BT_TRUE, BT_TRUE, BT_FALSE, &plugin) !=
      BT_PLUGIN_FIND_STATUS_OK)
    throw Error(fmt::format("libbabeltrace2 lacks its plugin `{}`", name));
  return Held<const bt_plugin, bt_plugin_put_ref>(plugin);
}

std::string take_cause() {
  const Held<const bt_error, bt_error_release> error(bt_current_thread_take_error());
  if (!error || bt_error_get_cause_count(error.get()) == 0) return "libbabeltrace2 gives no cause";
  const std::string_view cause = bt_error_cause_get_message(bt_error_borrow_cause_by_index(error.get(), 0));
  // After the sentence come the library's own addresses.
  return std::string(cause.substr(0, cause.rfind(": ", cause.find('='))));
}

class Playback {
 public:
  Playback(EventBuilder* builder, std::uint64_t skipped, const std::function<bool()>& goes_on)
      : skipped_(skipped), goes_on_(goes_on) {
    if (builder != nullptr) events_.emplace(*builder);
  }

  CtfOutcome run(std::span<const std::filesystem::path> folders) {
    bt_logging_set_global_level(BT_LOGGING_LEVEL_NONE);
    try {
      connect(folders);
      outcome_.opened = true;
      if (ports_ > 0) check(bt_graph_run(graph_.get()));
    } catch (const Failed&) {
      outcome_.failure = take_cause();
    }
    if (thrown_) std::rethrow_exception(thrown_);
    return outcome_;
  }

 private:
  void add_source(const std::filesystem::path& folder, const bt_component_filter* muxer) {
    const Held<bt_value, bt_value_put_ref> parameters(bt_value_map_create());
    bt_value* inputs = nullptr;
    check(bt_value_map_insert_empty_array_entry(parameters.get(), "inputs", &inputs));
    check(bt_value_array_append_string_element(inputs, folder.c_str()));
    const bt_component_source* source = nullptr;
    check(bt_graph_add_source_component(
        graph_.get(), bt_plugin_borrow_source_component_class_by_name_const(ctf_.get(), "fs"), folder.c_str(),
        parameters.get(), BT_LOGGING_LEVEL_NONE, &source));
    for (std::uint64_t i = 0; i < bt_component_source_get_output_port_count(source); ++i) {
      check(bt_graph_connect_ports(
          graph_.get(), bt_component_source_borrow_output_port_by_index_const(source, i),
          bt_component_filter_borrow_input_port_by_index_const(muxer, ports_++), nullptr));
    }
  }

  void connect(std::span<const std::filesystem::path> folders) {
    const bt_component_filter* muxer = nullptr;
    check(bt_graph_add_filter_component(
        graph_.get(), bt_plugin_borrow_filter_component_class_by_name_const(utils_.get(), "muxer"), "muxer",
        nullptr, BT_LOGGING_LEVEL_NONE, &muxer));
    for (const std::filesystem::path& folder : folders) add_source(folder, muxer);
    const bt_component_sink* sink = nullptr;
    check(bt_graph_add_simple_sink_component(graph_.get(), "abide", nullptr, consume, nullptr, this, &sink));
    check(bt_graph_connect_ports(graph_.get(),
                                 bt_component_filter_borrow_output_port_by_index_const(muxer, 0),
                                 bt_component_sink_borrow_input_port_by_index_const(sink, 0), nullptr));
  }

  // No exception may pass through the library's C.
  void take(const bt_message* message) noexcept {
    const bool is_event = bt_message_get_type(message) == BT_MESSAGE_TYPE_EVENT;
    outcome_.events += is_event ? 1 : 0;
    if (!events_ || stopped_ || outcome_.events < skipped_ + (is_event ? 1 : 0)) return;
    try {
      events_->add(message);
      stopped_ = is_event && !goes_on_();
    } catch (...) {
      thrown_ = std::current_exception();
      stopped_ = true;
    }
  }

  static bt_graph_simple_sink_component_consume_func_status consume(bt_message_iterator* iterator,
                                                                    void* self) {
    Playback& playback = *static_cast<Playback*>(self);
    bt_message_array_const messages = nullptr;
    std::uint64_t count = 0;
    switch (bt_message_iterator_next(iterator, &messages, &count)) {
      case BT_MESSAGE_ITERATOR_NEXT_STATUS_OK: break;
      case BT_MESSAGE_ITERATOR_NEXT_STATUS_END: return BT_GRAPH_SIMPLE_SINK_COMPONENT_CONSUME_FUNC_STATUS_END;
      default: return BT_GRAPH_SIMPLE_SINK_COMPONENT_CONSUME_FUNC_STATUS_ERROR;
    }
    for (const bt_message* message : std::span(messages, count)) {
      playback.take(message);
      bt_message_put_ref(message);
    }
    return playback.stopped_ ? BT_GRAPH_SIMPLE_SINK_COMPONENT_CONSUME_FUNC_STATUS_END
                             : BT_GRAPH_SIMPLE_SINK_COMPONENT_CONSUME_FUNC_STATUS_OK;
  }

  std::uint64_t skipped_;
  const std::function<bool()>& goes_on_;
  std::optional<CtfEvents> events_;
  Held<const bt_plugin, bt_plugin_put_ref> ctf_ = load_plugin("ctf");
  Held<const bt_plugin, bt_plugin_put_ref> utils_ = load_plugin("utils");
  Held<bt_graph, bt_graph_put_ref> graph_{bt_graph_create(0)};
  std::uint64_t ports_ = 0;
  CtfOutcome outcome_;
  bool stopped_ = false;
  std::exception_ptr thrown_;
};

}  // namespace

CtfOutcome play_ctf(std::span<const std::filesystem::path> folders, EventBuilder* builder,
                    std::uint64_t skipped, const std::function<bool()>& goes_on) {
  return Playback(builder, skipped, goes_on).run(folders);
}

}  // namespace abide

#else

abide::CtfOutcome abide::play_ctf(std::span<const std::filesystem::path> /*folders*/,
                                  EventBuilder* /*builder*/, std::uint64_t /*skipped*/,
                                  const std::function<bool()>& /*goes_on*/) {
  throw Error("this abide was built without libbabeltrace2, and cannot read CTF", {},
              "configure it with -DABIDE_CTF=ON");
}

#endif
