#include "naive/generator.h"

#include <fmt/core.h>

namespace abide::naive {

// Operands are built one statement at a time, since the order of a call's arguments depends on the compiler.

std::string Generator::trace(Order order, int length) {
  std::string text;
  int time = 0;
  // In causal order, timelines come and go, and some stretches are not connected at all.
  const int births = order == Order::Causal ? below(60) : 0;
  std::vector<std::string> timelines{"@p", "@q", "@r"};
  int part_start = 0;
  for (int i = 0; i < length; ++i) {
    if (chance(births)) timelines[static_cast<std::size_t>(below(3))] = fmt::format("@s{}", i);
    if (chance(births / 6)) {
      timelines = {fmt::format("@u{}", i), fmt::format("@v{}", i), fmt::format("@w{}", i)};
      part_start = i;
    }
    time += below(4);
    text += one_of({"a", "b", "c"});
    text += one_of(timelines);
    if (chance(95)) text += fmt::format(",t={}", time + (order == Order::Time ? 0 : below(4)));
    if (chance(90)) text += fmt::format(",k={}", below(3));
    if (chance(90)) text += fmt::format(",v={}", below(4));
    text += ' ';
    while (order == Order::Causal && i > part_start && chance(40))
      text += fmt::format("{}=>{} ", i - 1 - below(std::min(i - part_start, 6)), i);
  }
  return text;
}

std::string Generator::comparison(const std::string& subject) {
  if (labels_.empty() || chance(35)) {
    return subject +
           one_of({".v > 1", ".v != 0", ".k = 1", ".k = 2", ".name = \"a\"", ".timeline.name = \"p\""});
  }
  const std::string label = one_of(labels_);
  return one_of({subject + ".k = " + label + ".k", label + ".k = " + subject + ".k",
                 subject + ".v > " + label + ".v", subject + ".v = " + label + ".k + 1",
                 subject + ".timeline.name = " + label + ".timeline.name",
                 subject + ".timestamp - " + label + ".timestamp <= 3ms", "NOT exists(" + label + ".v)"});
}

std::string Generator::selector(bool labelled) {
  std::string text = one_of({"a", "b", "c", "*"});
  text += one_of({"@*", "@*", "@*", "@p"});
  if (chance(55)) {
    text += "(" + comparison("_");
    if (chance(30)) {
      text += one_of({" AND ", " OR ", " AND NOT "});
      text += comparison("_");
    }
    text += ")";
  }
  if (!labelled) return text;
  labels_.push_back(fmt::format("x{}", declared_++));
  return text + " AS " + labels_.back();
}

std::string Generator::link(bool to_labels) {
  std::string text = one_of({" -> ", " -> ", " -> ", " <- ", " !-> ", " <-! "});
  const bool negated = text.contains('!');
  if (chance(45)) text += fmt::format("WITHIN {}ms ", below(8));
  return text + (to_labels && !labels_.empty() && chance(8) ? one_of(labels_) : selector(!negated));
}

std::string Generator::chain(bool from_label, int links, bool to_labels) {
  const bool label = from_label && !labels_.empty() && chance(75);
  std::string text = label ? one_of(labels_) : selector(true);
  for (int i = 0; i < std::max(links, label ? 1 : 0); ++i) text += link(to_labels);
  return text;
}

// Its labels end with it.
std::string Generator::scoped_chain(bool from_label) {
  const std::vector<std::string> outer = labels_;
  const std::string text = chain(from_label, below(2));
  labels_ = outer;
  return text;
}

std::string Generator::pattern(bool from_label) {
  std::string text;
  if (chance(10)) {
    const std::string shared = fmt::format("x{}", declared_++);
    text = "(" + selector(false) + " AS " + shared;
    text += " OR " + selector(false) + " AS " + shared + ")";
    labels_.push_back(shared);
  } else if (chance(10)) {
    text = "(" + scoped_chain(from_label);
    text += " OR " + scoped_chain(from_label) + ")";
  } else {
    text = chance(6) ? "NOT " + scoped_chain(from_label) : chain(from_label, below(4));
  }
  if (chance(20)) text += " AND " + chain(true, below(2));
  if (chance(10)) text += " AND NOT " + scoped_chain(true);
  if (chance(20) && !labels_.empty()) text += " AND " + comparison(one_of(labels_));
  return text;
}

std::string Generator::trigger() {
  std::string text = "when 'w' " + chain(false, chance(50) ? 0 : 1 + below(2), false);
  if (chance(8)) text += " AND NOT " + scoped_chain(true);
  if (chance(10)) text += " AND " + comparison(one_of(labels_));
  if (chance(5)) text += " AND " + selector(true);
  if (chance(30)) {
    const std::string label = one_of(labels_);
    return text + " PER " + one_of({label, label + ".k", label + ".k, " + label + ".v"}) + " end\n";
  }
  text += " end\n";
  if (chance(50)) return text;
  if (chance(25)) {
    text += "until 'u' " + one_of(labels_);
    text += " -> " + selector(true);
  } else {
    text += "until 'u' " + chain(false, below(3), false);
  }
  return text + (chance(10) ? " AND NOT " + scoped_chain(true) : "") + " end\n";
}

std::string Generator::behavior() {
  std::string text = "behavior 'b'\n" + (chance(80) ? trigger() : "");
  const std::vector<std::string> outer = labels_;
  for (int i = below(3); i >= 0; --i) {
    text += fmt::format("{} case '{}' ", one_of({"nominal", "nominal", "recovery", "prohibited"}), i);
    text += pattern(true);
    if (chance(15)) text += " AGGREGATE count() " + one_of({"= 0", "= 1", ">= 2", "< 3"});
    text += " end\n";
    labels_ = outer;
  }
  return text + "end\n";
}

}  // namespace abide::naive
