#include "sim/flows/synth/flat_cells.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <numeric>
#include <utility>

#include "sim/flows/gates/yosys_json.h"

namespace aessim {
namespace {

using Net = FlatCells::Net;
using Json = nlohmann::json;

/// A module with its nets numbered as Yosys has them, which is from 2.
struct Template {
  struct Instance {
    std::string kind;
    std::string name;
    std::map<std::string, std::vector<Net>> connections;
  };

  explicit Template(const Json& module) {
    for (const auto& port : module.at("ports").items()) {
      ports.push_back(
          {port.key(), port.value().at("direction") == "input", nets_of(port.value().at("bits"))});
    }
    std::map<Net, std::string> names;
    for (const auto& wire : module.at("netnames").items()) {
      if (wire.value().at("hide_name") != 0) continue;
      const std::vector<Net> bits = nets_of(wire.value().at("bits"));
      for (std::size_t bit = 0; bit < bits.size(); ++bit)
        names.try_emplace(bits[bit],
                          bits.size() == 1 ? wire.key() : fmt::format("{}[{}]", wire.key(), bit));
    }
    for (const auto& cell : module.at("cells").items()) {
      Instance& instance =
          instances.emplace_back(Instance{cell.value().at("type"), cell.key(), {}});
      for (const auto& pin : cell.value().at("connections").items())
        instance.connections[pin.key()] = nets_of(pin.value());
      if (cell.value().at("hide_name") == 0) continue;
      // A register is called after the net that it drives, in a way that no port can be.
      instance.name.clear();
      for (const auto& [pin, bits] : instance.connections) {
        if (pin.front() == 'Q' && bits.size() == 1 && names.count(bits[0]) != 0)
          instance.name = names[bits[0]] + ".reg";
      }
    }
  }

  std::vector<Net> nets_of(const Json& bits) {
    std::vector<Net> found;
    for (const Json& bit : bits) {
      found.push_back(bit.is_number() ? bit.get<Net>() : bit == "1" ? 1 : 0);
      nets = std::max(nets, found.back() + 1);
    }
    return found;
  }

  std::vector<FlatCells::Port> ports;
  std::vector<Instance> instances;
  Net nets = 2;
};

class Flattener {
 public:
  Flattener(const Json& modules, FlatCells& flat) : flat_(flat) {
    for (const auto& module : modules.items()) {
      if (!module.value().at("attributes").contains("blackbox"))
        templates_.try_emplace(module.key(), module.value());
    }
    flat.ports = templates_.at(flat.top).ports;
    place(templates_.at(flat.top), "");
    for (FlatCells::Port& port : flat.ports) {
      for (Net& net : port.nets) net = root_of(net);
    }
    for (FlatCells::Cell& cell : flat.cells) {
      for (auto& pin : cell.pins) pin.second = root_of(pin.second);
    }
    flat.nets = static_cast<Net>(same_as_.size());
  }

 private:
  Net root_of(Net net) {
    while (same_as_[net] != net) net = same_as_[net] = same_as_[same_as_[net]];
    return net;
  }

  void join(Net a, Net b) {
    const auto [first, second] = std::minmax({root_of(a), root_of(b)});
    same_as_[second] = first;
  }

  static Net moved(Net net, Net offset) { return net < 2 ? net : net + offset; }

  /// Returns what was added to the numbers of its nets.
  Net place(const Template& module, const std::string& path) {
    const auto offset = static_cast<Net>(same_as_.size() - 2);
    same_as_.resize(module.nets + offset);
    std::iota(same_as_.begin() + offset + 2, same_as_.end(), offset + 2);
    for (const Template::Instance& instance : module.instances) {
      const auto inner = templates_.find(instance.kind);
      if (inner == templates_.end()) {
        FlatCells::Cell cell{instance.kind, {}, instance.name.empty() ? "" : path + instance.name};
        for (const auto& [pin, bits] : instance.connections) {
          if (!bits.empty()) cell.pins.emplace_back(pin, moved(bits.front(), offset));
        }
        flat_.cells.push_back(std::move(cell));
        continue;
      }
      const Net inner_offset = place(inner->second, path + instance.name + ".");
      for (const FlatCells::Port& port : inner->second.ports) {
        const auto given = instance.connections.find(port.name);
        if (given == instance.connections.end()) continue;
        for (std::size_t bit = 0; bit < std::min(port.nets.size(), given->second.size()); ++bit)
          join(moved(given->second[bit], offset), moved(port.nets[bit], inner_offset));
      }
    }
    return offset;
  }

  FlatCells& flat_;
  std::map<std::string, Template> templates_;
  std::vector<Net> same_as_{0, 1};
};

std::string name_of(const FlatCells::Cell& cell, std::size_t number) {
  return cell.name.empty() ? fmt::format("_g{}_", number) : cell.name;
}

}  // namespace

FlatCells::FlatCells(const std::filesystem::path& file) {
  const Flattener flattener(gates::read_modules(file, top), *this);
}

std::string FlatCells::verilog() const {
  // Any name stands between a backslash and a space.
  std::vector<std::string> names(nets);
  names[0] = "1'b0";
  names[1] = "1'b1";
  std::vector<std::string> port_names;
  std::string declarations;
  std::string statements;
  for (const bool inputs : {true, false}) {
    for (const Port& port : ports) {
      if (port.is_input != inputs) continue;
      const std::string& name = port_names.emplace_back(fmt::format("\\{} ", port.name));
      const std::size_t bits = port.nets.size();
      declarations += fmt::format("  {} {}{};\n", inputs ? "input" : "output",
                                  bits == 1 ? "" : fmt::format("[{}:0] ", bits - 1), name);
      for (std::size_t bit = 0; bit < bits; ++bit) {
        const std::string pin = bits == 1 ? name : fmt::format("{}[{}]", name, bit);
        std::string& known = names[port.nets[bit]];
        known.empty() ? known = pin : statements += fmt::format("  assign {} = {};\n", pin, known);
      }
    }
  }
  for (std::size_t number = 0; number < cells.size(); ++number) {
    const Cell& cell = cells[number];
    statements += fmt::format("  {} \\{} (", cell.kind, name_of(cell, number));
    const char* comma = "";
    for (const auto& [pin, net] : cell.pins) {
      if (names[net].empty())
        declarations += "  wire " + (names[net] = fmt::format("_n{}_", net)) + ";\n";
      statements += fmt::format("{}.{}({})", std::exchange(comma, ", "), pin, names[net]);
    }
    statements += ");\n";
  }
  return fmt::format("module {} ({});\n{}{}endmodule\n", top, fmt::join(port_names, ", "),
                     declarations, statements);
}

std::string FlatCells::json() const {
  const auto bit_of = [](Net net) { return net < 2 ? Json(std::to_string(net)) : Json(net); };
  Json module{{"attributes", {{"top", "1"}}}, {"netnames", Json::object()}};
  for (const Port& port : ports) {
    Json& entry = module["ports"][port.name] = {{"direction", port.is_input ? "input" : "output"}};
    for (const Net net : port.nets) entry["bits"].push_back(bit_of(net));
  }
  for (std::size_t number = 0; number < cells.size(); ++number) {
    Json& entry = module["cells"][name_of(cells[number], number)];
    entry["type"] = cells[number].kind;
    for (const auto& [pin, net] : cells[number].pins)
      entry["connections"][pin].push_back(bit_of(net));
  }
  Json design;
  design["modules"][top] = std::move(module);
  return design.dump() + "\n";
}

}  // namespace aessim
