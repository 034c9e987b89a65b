#include "models/circuits/round/word_select.h"

#include <fmt/format.h>

namespace aessim::circuits {

ModulePtr mux4_module(int bits) {
  return netlist::shared_module(
      fmt::format("mux4x{}", bits), "One of four words.", [=](Builder& module) {
        module.price_whole({kMux4Row, static_cast<double>(bits)});
        const Signal select = module.input("select", 2);
        std::vector<Signal> words;
        for (const char* port : {"a", "b", "c", "d"}) words.push_back(module.input(port, bits));
        const Signal low = mux(select.bit(0), words[1], words[0]);
        module.output("y", mux(select.bit(1), mux(select.bit(0), words[3], words[2]), low));
      });
}

Signal select_word(Builder& builder, const std::string& name, Signal index,
                   std::vector<Signal> words) {
  for (int lowest = 0, count = 0; words.size() > 1; lowest += 2) {
    std::vector<Signal> chosen;
    for (std::size_t first = 0; first < words.size(); first += 4) {
      const auto word = [&](std::size_t i) { return words[std::min(first + i, words.size() - 1)]; };
      if (words.size() - first <= 2) {
        chosen.push_back(mux(index.bit(lowest), word(1), word(0)));
        continue;
      }
      const std::string called =
          words.size() <= 4 ? name : fmt::format("{}_group{}", name, count++);
      const netlist::Connections ports{{"select", index.low(2, lowest)},
                                       {"a", word(0)},
                                       {"b", word(1)},
                                       {"c", word(2)},
                                       {"d", word(3)}};
      chosen.push_back(
          named(called, builder.instance(mux4_module(word(0).bits), "u_" + called, ports)["y"]));
    }
    words = std::move(chosen);
  }
  return named(name, words.front());
}

}  // namespace aessim::circuits
