// Times guarded updates through the public API: `abide_updates COUNT FILE...` on the shop of business.lp.
//
// It prints the CPU seconds of loading and evaluating, of the first update, and of one later update, one
// refused update and one query.
#include <abide/rules.h>
#include <fmt/core.h>

#include <ctime>
#include <string>

namespace {

template <class Work>
double seconds_for(int count, const Work& work) {
  const std::clock_t start = std::clock();
  for (int i = 0; i < count; ++i) work(i);
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / count;
}

void update(abide::RuleBase& shop, int number, bool acceptable) {
  const int customer = 7 + (number * 97);
  const abide::UpdateResult result = shop.update(
      {.assertions = {fmt::format("age(c{0}, 70). order(-{0}{1}, c{0}, 950). overdue(-{0}{1}).", customer,
                                  acceptable ? 0 : 1)},
       .retractions = {fmt::format("age(c{}, _).", customer)},
       .expectations = {fmt::format("?senior(c{0}), late_payer(c{0}) => {1}.", customer, acceptable)}});
  if (result.committed != acceptable) throw abide::Error(abide::to_text(result));
}

}  // namespace

int main(int argc, char** argv) try {
  const int count = std::stoi(argc > 2 ? argv[1] : "");
  std::optional<abide::RuleBase> shop;
  fmt::print("{}\n",
             seconds_for(1, [&](int) { shop.emplace(std::vector<std::string>(argv + 2, argv + argc)); }));
  fmt::print("{}\n", seconds_for(1, [&](int) { update(*shop, 0, true); }));
  fmt::print("{}\n", seconds_for(count, [&](int i) { update(*shop, 1 + i, true); }));
  fmt::print("{}\n", seconds_for(count, [&](int i) { update(*shop, 1 + i, false); }));
  fmt::print("{}\n", seconds_for(count, [&](int i) { shop->ask(fmt::format("discount(c{}, D)", i)); }));
  return 0;
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 2;
}
