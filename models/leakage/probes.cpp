#include "models/leakage/probes.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace aessim::leakage {
namespace {

std::vector<bool> reached_by(const FlatCircuit& circuit, const std::vector<std::string>& inputs) {
  std::vector<std::vector<GateId>> readers(circuit.gates.size());
  for (GateId id = 0; id < circuit.gates.size(); ++id) {
    for (const Literal input : circuit.gates[id].inputs) {
      if (input >= 2) readers[input / 2].push_back(id);
    }
  }
  std::vector<GateId> open;
  for (const auto& [name, bits] : circuit.inputs) {
    if (std::count(inputs.begin(), inputs.end(), name) == 0) continue;
    for (const Literal bit : bits) open.push_back(bit / 2);
  }
  std::vector<bool> reached(circuit.gates.size());
  while (!open.empty()) {
    const GateId id = open.back();
    open.pop_back();
    if (!reached[id]) open.insert(open.end(), readers[id].begin(), readers[id].end());
    reached[id] = true;
  }
  return reached;
}

void merge_into(std::vector<GateId>& all, const std::vector<GateId>& more) {
  std::vector<GateId> both;
  std::set_union(all.begin(), all.end(), more.begin(), more.end(), std::back_inserter(both));
  all = std::move(both);
}

}  // namespace

void Probe::join(const Probe& other) {
  merge_into(sources, other.sources);
  merge_into(products, other.products);
}

bool Probe::sees(GateId source) const {
  return std::binary_search(sources.begin(), sources.end(), source);
}

std::vector<Probe> probes_of(const FlatCircuit& circuit,
                             const std::vector<std::string>& data_inputs) {
  const std::vector<bool> is_data = reached_by(circuit, data_inputs);
  std::vector<Probe> probes;
  std::vector<std::size_t> seen_by(circuit.gates.size());
  const auto add = [&](Literal wire, std::string name, std::size_t word) {
    if (!is_data[wire / 2]) return;
    Probe& probe = probes.emplace_back(Probe{std::move(name), static_cast<std::uint32_t>(word)});
    for (std::vector<GateId> open{wire / 2}; !open.empty();) {
      const GateId id = open.back();
      open.pop_back();
      if (!is_data[id] || std::exchange(seen_by[id], probes.size()) == probes.size()) continue;
      const FlatGate& gate = circuit.gates[id];
      if (gate.is_source()) {
        probe.sources.push_back(id);
        continue;
      }
      if (gate.kind == FlatGate::Kind::product && is_data[gate.inputs[0] / 2] &&
          is_data[gate.inputs[1] / 2])
        probe.products.push_back(id);
      for (const Literal input : gate.inputs) open.push_back(input / 2);
    }
    std::sort(probe.sources.begin(), probe.sources.end());
    std::sort(probe.products.begin(), probe.products.end());
  };
  for (GateId id = 0; id < circuit.gates.size(); ++id) {
    const FlatGate& gate = circuit.gates[id];
    if (gate.kind == FlatGate::Kind::flip_flop)
      add(gate.inputs[0], "the input of " + circuit.name_of(id), gate.word);
  }
  std::size_t word = circuit.names.size();
  for (const auto& [name, bits] : circuit.outputs) {
    for (std::size_t bit = 0; bit < bits.size(); ++bit)
      add(bits[bit], fmt::format("{}[{}]", name, bit), word + bit / 8);
    word += bits.size();
  }
  return probes;
}

std::vector<std::vector<GateId>> seen_together(const std::vector<Probe>& probes,
                                               std::size_t gates) {
  std::vector<std::vector<const Probe*>> watchers(gates);
  for (const Probe& probe : probes) {
    for (const GateId source : probe.sources) watchers[source].push_back(&probe);
  }
  std::vector<std::vector<GateId>> others(gates);
  std::vector<GateId> met_by(gates);
  for (GateId id = 1; id < gates; ++id) {
    met_by[id] = id;
    for (const Probe* probe : watchers[id]) {
      for (const GateId other : probe->sources) {
        if (std::exchange(met_by[other], id) != id) others[id].push_back(other);
      }
    }
  }
  return others;
}

}  // namespace aessim::leakage
