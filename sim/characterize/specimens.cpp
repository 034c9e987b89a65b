#include "sim/characterize/specimens.h"

#include <algorithm>

#include "models/rtl/core.h"
#include "sim/config/config.h"
#include "sim/technology/tables.h"
#include "sim/yaml/values.h"
#include "sim/yaml/yaml.h"

namespace aessim {
namespace {

void add_cores(const char* list, std::vector<Specimen>& specimens) {
  const Node document = read_yaml_file((technology_folder() / "specimens" / list).string());
  for (const Node& entry : as_map(document)) {
    std::vector<std::string> settings;
    Specimen specimen;
    for (const Node& setting : as_map(entry)) {
      if (setting.key == "only") {
        for (const Node& name : as_list(setting)) specimen.only.push_back(as_text(name));
      } else {
        settings.push_back(setting.key + "=" + flow_text(setting));
      }
    }
    const Design design =
        load_config((technology_folder() / "specimens" / "base.yml").string(), settings).design;
    specimen.name = entry.key;
    specimen.verilog = rtl::core_verilog(design);
    specimen.top = "aes_core";
    specimen.census = cost::census_of(design);
    specimen.is_core = true;
    specimens.push_back(std::move(specimen));
  }
}

}  // namespace

bool Specimen::measured_in(std::string_view technology) const {
  return only.empty() || std::find(only.begin(), only.end(), technology) != only.end();
}

std::vector<Specimen> calibration_specimens() {
  std::vector<Specimen> specimens = component_specimens();
  add_cores("calibration.yml", specimens);
  return specimens;
}

std::vector<Specimen> held_out_specimens() {
  std::vector<Specimen> specimens;
  add_cores("held-out.yml", specimens);
  return specimens;
}

}  // namespace aessim
