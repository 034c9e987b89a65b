// Runs a design, sweeps its lanes, and writes the Verilog of the smallest one that does 10 Gb/s.

#include <aessim/api.h>

#include <fstream>
#include <iostream>

namespace api = aessim::api;

int main(int argc, char* argv[]) try {
  const api::Config config = api::load(argc > 1 ? argv[1] : "pipeline");
  const api::Settings set{"cipher.mode=ctr", "workload.size=16 KiB"};
  std::cout << api::run(config, set).text("cycles").value_or("") << " cycles\n";

  for (const api::Result& point : api::sweep({{config}, set, {"architecture.lanes=1,2,4"}})) {
    std::cout << point.text("architecture.lanes").value_or("")
              << " lanes: " << point.number("throughput_gbps").value_or(0) << " Gb/s\n";
  }

  const api::Result found = api::explore({{config}, set}, {{"throughput_gbps>=10"}, {"luts"}});
  const api::Config best = api::parse(found.text("front/0/config").value_or(""));
  for (const auto& [name, text] : api::verilog(best)) std::ofstream(name) << text;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
