// Gives the names in a program their numbers.
#pragma once

#include <map>
#include <string>

#include "temporal/program.h"

namespace abide::temporal {

class Names {
 public:
  Names(Program& program, Fields& fields) : program_(program), fields_(fields) {}

  Index symbol(const std::string& glob, const Site& site);
  Index variable(const std::string& name);
  bool is_assigned(const std::string& name) const {
    return variables_.contains(name) && program_.variables[variables_.at(name)].assigned;
  }
  // `of_own` says that it is a key of `$event`.
  Index key(const std::string& name, bool of_own);
  Index slot(Index symbol, const std::string& key_name, const Site& site, bool optional);
  void keep_places(Index symbol);

 private:
  Program& program_;
  Fields& fields_;
  std::map<std::string, Index> symbols_;
  std::map<std::string, Index> variables_;
  std::map<std::pair<std::string, bool>, Index> keys_;
  std::map<std::pair<Index, Index>, Index> slots_;
};

}  // namespace abide::temporal
