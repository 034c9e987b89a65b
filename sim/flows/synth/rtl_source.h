#pragma once

#include "models/netlist/module.h"
#include "sim/flows/synth/tools.h"

namespace aessim {

inline constexpr const char* kDesignFile = "design.v";
inline constexpr const char* kElaboratedFile = "design.il";

/// One top module, as a flow takes it. Its names are plain, and so safe in a script.
struct RtlSource {
  struct Input {
    std::string name;
    int bits = 1;
  };

  /// kDesignFile for Verilog, and kElaboratedFile for Yosys's own form.
  std::string_view file;
  std::string text;
  std::string top;
  /// They are timed as one clock.
  std::vector<std::string> clocks{};
  /// The other inputs.
  std::vector<Input> inputs{};
  bool uses_block_ram = false;
  bool has_latches = false;
  /// What it has that the flow for standard cells cannot time, if anything.
  std::string untimed{};

  /// The Yosys command that reads it.
  [[nodiscard]] std::string read_command() const;
};

/// A user's own Verilog or SystemVerilog.
struct UserRtl {
  std::vector<std::filesystem::path> files;
  /// Empty for the one that Yosys takes for the top.
  std::string top{};
};

RtlSource source_of(const netlist::Module& top, const Flow& flow);

/// Has Yosys read the files, with all that they include. Throws InputError.
RtlSource source_of(const UserRtl& rtl, Monitor& monitor);

/// `name`, which will go into a script. Throws InputError unless it is a plain identifier.
std::string plain_name(const std::string& name, std::string_view whose);

}  // namespace aessim
