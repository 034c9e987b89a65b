#include "sim/report/shareable.h"

#include <algorithm>
#include <cctype>

#include "sim/config/config.h"
#include "sim/config/keys/sections.h"
#include "sim/io/installation.h"
#include "sim/text/quantity.h"
#include "sim/text/shell.h"
#include "sim/text/words.h"

namespace aessim {
namespace {

bool is_secret(const std::string& key) { return key == "cipher.key" || key == "cipher.tag"; }

std::string one_line_yaml(const nlohmann::ordered_json& value) {
  if (value.is_string()) return flow_scalar(value.get_ref<const std::string&>());
  if (value.is_primitive()) return value.dump();
  std::string inside;
  for (auto item = value.begin(); item != value.end(); ++item) {
    if (!inside.empty()) inside += ", ";
    inside += (value.is_object() ? item.key() + ": " : "") + one_line_yaml(*item);
  }
  return value.is_object() ? "{" + inside + "}" : "[" + inside + "]";
}

void add_settings(const nlohmann::ordered_json& map, const std::string& path,
                  std::vector<Setting>& settings) {
  for (auto item = map.begin(); item != map.end(); ++item) {
    std::string key = path_below(path, item.key());
    if (item->is_object()) {
      add_settings(*item, key, settings);
    } else {
      settings.push_back({std::move(key), one_line_yaml(*item)});
    }
  }
}

/// A resolved config spells everything out. This writes it as a person would.
void shorten(nlohmann::ordered_json& config) {
  nlohmann::ordered_json& architecture = config["architecture"];
  if (architecture.contains("round")) {
    for (nlohmann::ordered_json& stage : architecture["round"]) {
      for (const std::string name : {"width", "interval", "extra_latency"}) {
        const Key& key = *config_schema().find("architecture.round.N." + name);
        if (one_line_yaml(stage[name]) == key.fallback.text) stage.erase(name);
      }
    }
  }
  if (const auto cpu = architecture.find("cpu"); cpu != architecture.end()) {
    const std::filesystem::path file = cpu->get<std::string>();
    if (file.parent_path() == data_folder() / "configs/cpus") *cpu = file.stem().string();
  }
  const auto give_unit = [](nlohmann::ordered_json& section, const char* name) {
    const auto size = section.find(name);
    if (size != section.end() && size->is_number())
      *size = size_text(Bytes{size->get<std::uint64_t>()});
  };
  give_unit(config["workload"], "size");
  give_unit(architecture, "chunk");
}

void add_set_options(const std::string& key, const Node& value, std::vector<std::string>& words) {
  if (is_secret(key)) return;
  if (key == "cipher" && value.is_map()) {
    for (const Node& child : value.children)
      add_set_options(path_below(key, child.key), child, words);
    return;
  }
  words.insert(words.end(), {"--set", key + "=" + flow_text(value)});
}

}  // namespace

nlohmann::ordered_json shareable_config(const Config& config) {
  nlohmann::ordered_json shown = config.resolved;
  const CipherSpec& cipher = config.design.cipher;
  nlohmann::ordered_json& section = shown["cipher"];
  section.erase("key");
  section.erase("tag");
  const std::size_t usual = cipher.traits().iv_bytes;
  if (usual == 0 || cipher.iv.size() == usual) section.erase("iv");
  shorten(shown);
  return shown;
}

std::string shareable_text(const Config& config) { return one_line_yaml(shareable_config(config)); }

std::vector<Setting> shareable_settings(const Config& config) {
  std::vector<Setting> settings;
  add_settings(shareable_config(config), "", settings);
  return settings;
}

std::string with_keys_hidden(std::string text) {
  constexpr std::ptrdiff_t kDigitsOfAKey = 32;
  constexpr std::string_view kStandIn = "(hidden)";
  constexpr const char* kDigits = "0123456789abcdefABCDEF";
  if (const std::size_t fault = text.find("cipher.key:"); fault != std::string::npos) {
    return text.substr(0, fault) + "cipher.key is not valid";
  }
  const auto is_digit = [](unsigned char letter) { return std::isxdigit(letter) != 0; };
  for (std::size_t start = text.find_first_of(kDigits); start != std::string::npos;) {
    std::size_t end = text.find_first_not_of("0123456789abcdefABCDEFxX :_-\t\n", start);
    end = text.find_last_of(kDigits, end) + 1;
    const std::string_view run = std::string_view(text).substr(start, end - start);
    if (std::count_if(run.begin(), run.end(), is_digit) >= kDigitsOfAKey) {
      text.replace(start, end - start, kStandIn);
      end = start + kStandIn.size();
    }
    start = text.find_first_of(kDigits, end);
  }
  return text;
}

std::vector<std::string> shareable_options(const std::vector<Override>& changes) {
  std::vector<std::string> words;
  for (const Override& change : changes) {
    add_set_options(look_up_key(change.key, change.value.origin).name, change.value, words);
  }
  return words;
}

std::string command_line(const std::vector<std::string>& words) {
  std::string line = "aessim";
  for (const std::string& word : words) line += " " + quoted_for_shell(word);
  return line;
}

}  // namespace aessim
