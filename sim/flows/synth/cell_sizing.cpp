#include "sim/flows/synth/cell_sizing.h"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>
#include <unordered_map>
#include <utility>

#include "models/cost/technology.h"
#include "models/design/error.h"

namespace aessim {
namespace {

using cost::kMostLoads;
using Cell = FlatCells::Cell;
using Net = FlatCells::Net;

/// Takes the gates out of a design, as BLIF, and puts those of ABC's answer back.
class Logic {
 public:
  Logic(FlatCells& design, const std::vector<std::string>& clocks, const CellLibrary& library)
      : design_(design), library_(library), is_clock_(design.nets) {
    for (const FlatCells::Port& port : design.ports) {
      if (std::count(clocks.begin(), clocks.end(), port.name) != 0) is_clock_[port.nets[0]] = true;
    }
    for (Cell& cell : std::exchange(design.cells, {}))
      (kind_of(cell).stores ? design.cells : gates_).push_back(std::move(cell));
    while (leave_out_clock_gates()) {
    }
    buffer_registers();
  }

  std::string blif() {
    // For each net, what has been seen of it.
    enum Role : char { kUnseen, kDriven, kListed };
    std::vector<Role> roles(design_.nets);
    for (const Cell& gate : gates_) {
      for (const auto& [pin, net] : gate.pins) {
        if (is_output(gate, pin)) roles[net] = kDriven;
      }
    }
    std::string inputs;
    std::string outputs;
    std::string gates;
    for (const Cell& gate : gates_) {
      gates += ".gate " + gate.kind;
      for (const auto& [pin, net] : gate.pins) {
        // A constant has a name for each reader, so that it is not buffered.
        const std::string name =
            net < 2 ? fmt::format("k{}", names_.size()) : fmt::format("p{}", net);
        if (roles[net] == kUnseen && names_.emplace(name, net).second) inputs += " " + name;
        gates += fmt::format(" {}={}", pin, name);
      }
      gates += '\n';
    }
    const auto list_output = [&](Net net) {
      if (roles[net] != kDriven) return;
      roles[net] = kListed;
      outputs += " " + names_.emplace(fmt::format("p{}", net), net).first->first;
    };
    for (const Cell& cell : design_.cells) {
      for (const auto& [pin, net] : cell.pins) list_output(net);
    }
    for (const FlatCells::Port& port : design_.ports)
      std::for_each(port.nets.begin(), port.nets.end(), list_output);
    if (outputs.empty()) return "";
    return fmt::format(".model logic\n.inputs{}\n.outputs{}\n{}.end\n", inputs, outputs, gates);
  }

  void put_back(const std::string& blif) {
    std::istringstream words(blif);
    for (std::string word; words >> word;) {
      if (word == ".gate") words >> design_.cells.emplace_back().kind;
      const std::size_t equals = word.find('=');
      if (equals == std::string::npos) continue;
      const auto [named, is_new] = names_.try_emplace(word.substr(equals + 1), design_.nets);
      if (is_new) ++design_.nets;
      design_.cells.back().pins.emplace_back(word.substr(0, equals), named->second);
    }
  }

 private:
  struct Kind {
    bool stores = false;
    std::vector<std::string> inputs;
    std::vector<std::string> outputs;
  };

  const Kind& kind_of(const std::string& name) {
    const auto [kind, is_new] = kinds_.try_emplace(name);
    if (!is_new) return kind->second;
    const LibertyGroup& cell = *library_.groups.find("cell", name);
    kind->second.stores = cell.find("ff") != nullptr || cell.find("latch") != nullptr;
    for (const LibertyGroup& pin : cell.groups) {
      if (pin.kind != "pin" || pin["direction"] == "internal") continue;
      auto& pins = pin["direction"] == "output" ? kind->second.outputs : kind->second.inputs;
      pins.insert(pins.end(), pin.arguments.begin(), pin.arguments.end());
    }
    return kind->second;
  }
  const Kind& kind_of(const Cell& cell) { return kind_of(cell.kind); }

  bool is_output(const Cell& cell, const std::string& pin) {
    const std::vector<std::string>& outputs = kind_of(cell).outputs;
    return std::count(outputs.begin(), outputs.end(), pin) != 0;
  }

  /// A clock's tree is made after placement. Returns whether there were any.
  bool leave_out_clock_gates() {
    const auto clocked = std::stable_partition(gates_.begin(), gates_.end(), [&](const Cell& gate) {
      return std::none_of(gate.pins.begin(), gate.pins.end(),
                          [&](const auto& pin) { return is_clock_[pin.second]; });
    });
    const bool found = clocked != gates_.end();
    for (auto gate = clocked; gate != gates_.end(); ++gate) {
      for (const auto& [pin, net] : gate->pins)
        is_clock_[net] = is_clock_[net] || is_output(*gate, pin);
      design_.cells.push_back(std::move(*gate));
    }
    gates_.erase(clocked, gates_.end());
    return found;
  }

  /// ABC sees one load for all the registers that read a net.
  void buffer_registers() {
    std::map<Net, std::vector<Net*>> readers;
    for (Cell& cell : design_.cells) {
      for (auto& [pin, net] : cell.pins) {
        if (net >= 2 && !is_clock_[net] && !is_output(cell, pin)) readers[net].push_back(&net);
      }
    }
    const Kind& buffer = kind_of(library_.buffer);
    for (const auto& [net, pins] : readers) {
      for (std::size_t i = 0; i < pins.size() && pins.size() > kMostLoads; ++i) {
        if (i % kMostLoads == 0)
          gates_.push_back(
              {library_.buffer, {{buffer.inputs[0], net}, {buffer.outputs[0], design_.nets++}}});
        *pins[i] = design_.nets - 1;
      }
    }
  }

  FlatCells& design_;
  const CellLibrary& library_;
  std::vector<bool> is_clock_;
  std::vector<Cell> gates_;
  std::map<std::string, Kind> kinds_;
  std::unordered_map<std::string, Net> names_;
};

}  // namespace

void buffer_and_size(FlatCells& design, const std::vector<std::string>& clocks,
                     const CellLibrary& library, const Workspace& work) {
  Logic logic(design, clocks, library);
  const std::string blif = logic.blif();
  if (blif.empty()) return;
  work.write("logic.blif", blif);
  // Without a driver, ABC leaves the nets that flip-flops drive unbuffered.
  work.write("ends.txt", fmt::format("set_driving_cell {}\nset_load {:g}\n", library.buffer,
                                     library.nand2_femtofarads));
  const std::string log = work.run(
      kAbc, {"-s", "-c",
             fmt::format("read_lib -w {}; read_constr ends.txt; read_blif -n logic.blif; topo; "
                         "buffer -p -N {}; topo; upsize; dnsize; write_blif sized.blif",
                         kMappingLibrary, kMostLoads)});
  // ABC exits with 0 whatever happens.
  const std::string sized = work.read("sized.blif");
  if (sized.empty()) throw InputError("yosys-abc could not buffer the design:\n" + tail_of(log));
  logic.put_back(sized);
}

}  // namespace aessim
