#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "models/design/error.h"
#include "sim/commands/command.h"
#include "sim/commands/engine_option.h"
#include "sim/config/config.h"
#include "sim/config/document.h"
#include "sim/io/text_file.h"
#include "sim/terminal/terminal.h"
#include "sim/verify/verifier.h"

namespace aessim {
namespace {

constexpr Bytes kLargestResponseFile{64 << 20};

/// A folder stands for all the .rsp and .txt files under it.
std::vector<std::string> vector_paths(const std::vector<std::string>& operands) {
  if (operands.empty())
    throw InputError("name the NIST response files, or a folder of them. See --help.");
  std::vector<std::string> paths;
  for (const std::string& operand : operands) {
    std::error_code ignored;
    if (!std::filesystem::is_directory(operand, ignored)) {
      paths.push_back(operand);
      continue;
    }
    std::vector<std::string> found;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(operand)) {
      const std::filesystem::path extension = entry.path().extension();
      if (extension == ".rsp" || extension == ".txt") found.push_back(entry.path());
    }
    if (found.empty()) throw InputError(fmt::format("{} holds no .rsp or .txt files", operand));
    std::sort(found.begin(), found.end());
    paths.insert(paths.end(), found.begin(), found.end());
  }
  return paths;
}

std::string tally(std::string_view name, const Verdicts& verdicts) {
  std::uint64_t skipped = 0;
  for (const auto& [reason, count] : verdicts.skipped) skipped += count;
  return fmt::format("{}: {} passed, {} failed, {} skipped\n", name, verdicts.passed,
                     verdicts.failures.size(), skipped);
}

ExitStatus report_verdicts(const std::vector<VectorFile>& files, const std::vector<Verdicts>& all) {
  constexpr std::size_t kFailuresShown = 10;
  Verdicts total;
  std::string text;
  for (std::size_t i = 0; i < files.size(); ++i) {
    text += tally(files[i].path, all[i]);
    total.passed += all[i].passed;
    total.failures.insert(total.failures.end(), all[i].failures.begin(), all[i].failures.end());
    for (const auto& [reason, count] : all[i].skipped) total.skipped[reason] += count;
  }
  for (const auto& [reason, count] : total.skipped)
    tell(fmt::format("skipped {}: {}", count, reason));
  if (total.passed == 0 && total.failures.empty())
    throw InputError("this design can run none of the cases");
  for (std::size_t i = 0; i < std::min(total.failures.size(), kFailuresShown); ++i)
    tell(total.failures[i]);
  print_result(files.size() > 1 ? text + tally("Total", total) : text);
  return total.failures.empty() ? ExitStatus::done : ExitStatus::answer_is_no;
}

ExitStatus verify_files(const Arguments& arguments) {
  const Engine engine = chosen_engine(arguments);
  const ConfigDocument document(arguments.required("config"));
  const Config config = document.resolve(parse_overrides(arguments.all("set")));
  for (const std::string& warning : config.warnings) warn(warning);

  std::vector<VectorFile> files;
  for (const std::string& path : vector_paths(arguments.operands())) {
    files.push_back({path, parse_response_file(read_text_file(path, kLargestResponseFile), path,
                                               config.design.cipher.mode)});
  }
  const auto design_for = [&](const CipherSpec& cipher) {
    std::vector<std::string> overrides = arguments.all("set");
    overrides.insert(
        overrides.end(),
        {"cipher=null", "workload=null", fmt::format("cipher.mode={}", name_of(cipher.mode)),
         fmt::format("cipher.direction={}", name_of(cipher.direction)),
         fmt::format("cipher.key_bits={}", cipher.key_bits)});
    return document.resolve(parse_overrides(overrides)).design;
  };
  return report_verdicts(files, verify_vectors(files, design_for, engine));
}

}  // namespace

Command verify_command() {
  return {"verify",
          "Run NIST response files through the configured architecture.",
          "--config FILE [OPTIONS] VECTORS...",
          {kConfigOption, kSetOption, kEngineOption},
          {"aessim verify --config pipeline CBCMMT128.rsp gcmDecrypt256.rsp",
           "aessim verify --config iterative --engine detailed KAT_AES/ECB*.rsp"},
          verify_files,
          kAnyOperands};
}

}  // namespace aessim
