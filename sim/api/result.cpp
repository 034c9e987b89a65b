#include <nlohmann/json.hpp>

#include "sim/api/api.h"

namespace aessim::api {
namespace {

nlohmann::ordered_json value_at(const std::string& json, const std::string& path) {
  using Json = nlohmann::ordered_json;
  try {
    return Json::parse(json).at(Json::json_pointer("/" + path));
  } catch (const Json::exception&) {
    throw std::out_of_range("the result has no '" + path + "'");
  }
}

}  // namespace

std::optional<double> Result::number(const std::string& path) const {
  const nlohmann::ordered_json value = value_at(json, path);
  if (value.is_null()) return std::nullopt;
  if (value.is_boolean()) return value.get<bool>() ? 1 : 0;
  if (!value.is_number()) throw std::invalid_argument("the result's '" + path + "' is no number");
  return value.get<double>();
}

std::optional<std::string> Result::text(const std::string& path) const {
  const nlohmann::ordered_json value = value_at(json, path);
  if (value.is_null()) return std::nullopt;
  return value.is_string() ? value.get<std::string>() : value.dump();
}

}  // namespace aessim::api
