#include "support/workspace.h"

#include <gtest/gtest.h>

#include <sys/wait.h>

#include <cstdlib>
#include <fstream>
#include <sstream>

#include "syntax/lower.h"
#include "syntax/parser.h"

namespace abide::testing {
namespace {

class Column final : public Consumer, Sink {
 public:
  explicit Column(Expr expr) : expr_(std::move(expr)) {}

  Sink& open(const Region& /*region*/) override { return *this; }
  void restart() override { values.clear(); }
  void push(std::span<const Event> events) override {
    for (const Event& event : events) {
      const Event* slot = &event;
      const Value value = evaluate(expr_, {nullptr, &slot});
      values.push_back(value.defined() ? to_string(value) : "-");
    }
  }
  void finish(Time /*end*/) override {}

  std::vector<std::string> values;

 private:
  Expr expr_;
};

}  // namespace

const char* const kAnswered = R"(behavior "answered"
  when "asked" request@* AS r PER r.id end
  nominal case "in time" r -> WITHIN 100ms response@*(_.id = r.id) end
end
)";

Workspace::Workspace() {
  std::string pattern = std::filesystem::temp_directory_path() / "abide-test-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw Error("cannot make a temporary folder");
  folder_ = pattern;
}

Workspace::~Workspace() {
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

std::string Workspace::write(const std::string& name, const std::string& content) const {
  std::ofstream(folder_ / name, std::ios::binary) << content;
  return folder_ / name;
}

std::string Workspace::read(const std::string& name) const {
  return (std::ostringstream() << std::ifstream(folder_ / name, std::ios::binary).rdbuf()).str();
}

Ran Workspace::run(const std::string& command) const {
  const std::string path = std::filesystem::path(ABIDE_BINARY).parent_path();
  const std::string script =
      write(".script", "cd '" + folder_.string() + "'; PATH='" + path + "':$PATH\n" + command);
  const std::string line = "sh '" + script + "' </dev/null >'" + script + ".out' 2>&1";
  const int status = std::system(line.c_str());  // NOLINT(concurrency-mt-unsafe)
  return {WEXITSTATUS(status), read(".script.out")};
}

Result Workspace::check(const std::string& spec, const std::string& trace,
                        const TraceOptions& options) const {
  return abide::check({.files = {write("spec.speqtr", spec), write("trace", trace)}, .trace = options});
}

std::string Workspace::column(const std::string& key, const std::string& trace,
                              const TraceOptions& options) const {
  const Source source("column", "e." + key);
  Scanner scanner(source);
  Needs needs;
  const syntax::Labels labels{{"e", 0}};
  Column values(syntax::Lowering(source, needs.fields, labels).value(syntax::parse_pattern(scanner)));
  try {
    Trace played(std::vector{write("trace", trace)}, options);
    played.play(needs, values);
    for (const Diagnostic& warning : played.warnings())
      values.values.push_back("warning at " + std::to_string(warning.place.line));
  } catch (const Error& error) {
    return "line " + std::to_string(error.diagnostic().place.line) + ": " + error.what() + "; " +
           error.diagnostic().help;
  }
  return join(values.values, "|");
}

std::string column(const std::string& key, const std::string& trace, TraceOptions options) {
  const Workspace files;
  std::string whole = files.column(key, trace, options);
  options.threads = 3;
  for (const std::size_t bytes : {1UL, 7UL, 40UL}) {
    options.chunk_bytes = bytes;
    EXPECT_EQ(files.column(key, trace, options), whole) << "in chunks of " << bytes;
  }
  return whole;
}

}  // namespace abide::testing
