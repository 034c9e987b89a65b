#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace aessim::rtl {

inline const std::string kTrue = "1'b1";
inline const std::string kFalse = "1'b0";

/// A Verilog expression and its width.
struct Signal {
  std::string text;
  int bits = 1;

  /// `count` bits, starting `skip` bits below the top. `text` must be a name.
  [[nodiscard]] Signal part(int skip, int count) const;
};

Signal number(int bits, std::uint64_t value);
Signal joined(const std::vector<Signal>& parts);

std::string sum_of(const std::string& a, const std::string& b);

/// These fold constants and equal branches, so the text holds only logic that exists.
std::string choose(const std::string& condition, const std::string& yes, const std::string& no);
std::string all_of(const std::vector<std::string>& terms);
std::string any_of(const std::vector<std::string>& terms);

/// Port names, and what each is connected to. A port with an empty connection is left out.
using Connections = std::vector<std::pair<std::string, std::string>>;

/// The text of one Verilog-2001 module, built up in reading order.
class Module {
 public:
  Module(std::string name, std::string purpose);

  Signal input(const std::string& name, int bits = 1);
  Signal output(const std::string& name, int bits = 1);

  /// A wire that may be read above its `assign`.
  Signal declare(const std::string& name, int bits = 1);
  void assign(const std::string& name, const std::string& value);
  Signal wire(const std::string& name, int bits, const std::string& value);
  /// `value` itself if it is a name already, or else a new wire.
  Signal named(const std::string& name, const Signal& value);
  /// `values[index]`, as a table of constants.
  Signal table(const std::string& name, int bits, const std::vector<std::uint64_t>& values,
               const Signal& index);

  /// Declares a register, unless it has been.
  Signal reg(const std::string& name, int bits);
  /// Of the writes to a register whose conditions hold at a clock edge, the first made wins.
  void write(const Signal& reg, const std::string& condition, const std::string& value);

  void instance(const std::string& module, const std::string& name, const Connections& ports,
                int copies = 1);
  void comment(const std::string& text);
  void line(const std::string& text);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] std::string text() const;

 private:
  struct Register {
    std::string name;
    Connections writes;  ///< Conditions and values.
  };

  std::string name_;
  std::string purpose_;
  std::vector<std::string> ports_;
  std::string declarations_;
  std::string body_;
  std::vector<Register> registers_;
  std::map<std::string, std::size_t> register_index_;
};

/// The modules of one Verilog file, each written once.
class Library {
 public:
  /// Whether `add_fenced` fences.
  explicit Library(bool fences) : fences_(fences) {}

  [[nodiscard]] bool has(const std::string& name) const { return modules_.count(name) != 0; }
  /// Returns the module's name.
  std::string add(const Module& module);
  /// The same for a module that synthesis should map on its own. Merged with the logic around it,
  /// an S-box can come out three times as large.
  std::string add_fenced(const Module& module);
  [[nodiscard]] std::string text() const;

 private:
  bool fences_;
  std::map<std::string, std::string> modules_;
};

}  // namespace aessim::rtl
