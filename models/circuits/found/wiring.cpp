#include "models/circuits/found/wiring.h"

#include <algorithm>
#include <optional>

namespace aessim::circuits::found {

Signal wired(const std::string& name, const GateList& circuit, Signal x,
             const std::vector<Scope>& scopes) {
  std::vector<Signal> nets = x.split(1);
  std::reverse(nets.begin(), nets.end());
  for (std::size_t i = 0; i < circuit.gates.size(); ++i) {
    std::optional<InScope> scope;
    if (!scopes.empty()) scope.emplace(*x.builder, scopes[i]);
    const auto choice = [](Signal select, Signal high, Signal low) {
      return mux(select, high, low);
    };
    nets.push_back(named(name + std::to_string(i), circuit.gates[i].of(nets, choice)));
  }
  std::vector<Signal> outputs;
  for (auto net = circuit.outputs.rbegin(); net != circuit.outputs.rend(); ++net)
    outputs.push_back(nets[*net]);
  return named(name, netlist::concat(outputs));
}

}  // namespace aessim::circuits::found
