#pragma once

#include <map>

#include "models/netlist/sharing.h"

namespace aessim::netlist {

/// What depends on a secret in one module, given which of its inputs do.
struct Secrets {
  ModulePtr module;
  std::vector<bool> cells;
  std::vector<bool> memories;
  /// For each live instance: its gadget, or else its own secrets if it has any.
  std::vector<Gadget> gadgets;
  std::vector<const Secrets*> inside;
};

/// Follows secrets through a hierarchy.
class SecretFinder {
 public:
  explicit SecretFinder(const Sharing& sharing) : sharing_(sharing) {}

  /// The answer lasts as long as the finder.
  const Secrets& in(const ModulePtr& module, const std::vector<bool>& inputs);

 private:
  bool is_secret(Secrets& known, const Cell& cell);

  const Sharing& sharing_;
  std::map<std::pair<const Module*, std::vector<bool>>, Secrets> found_;
};

}  // namespace aessim::netlist
