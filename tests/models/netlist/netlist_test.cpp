#include <fmt/format.h>
#include <gmock/gmock.h>

#include <random>

#include "models/netlist/builder.h"
#include "models/netlist/evaluator.h"
#include "models/netlist/verilog.h"
#include "tests/support/paths.h"
#include "tests/support/program.h"

namespace aessim::netlist {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

TEST(Builder, ChecksWidths) {
  Builder builder("top", "");
  const Signal byte = builder.input("a", 8);
  const Signal nibble = builder.input("b", 4);
  EXPECT_THROW(byte ^ nibble, std::logic_error);
  EXPECT_THROW(mux(nibble, byte, byte), std::logic_error);
  EXPECT_THROW(static_cast<void>(nibble.low(2, 3)), std::logic_error);
  EXPECT_THROW(builder.write(builder.reg("r", 8), kHigh, nibble), std::logic_error);
  EXPECT_THROW(builder.drive(builder.wire("w", 8), nibble), std::logic_error);
  EXPECT_THROW(table(nibble, 1, {{16, 1}}), std::logic_error);
  Builder other("other", "");
  EXPECT_THROW(byte ^ other.input("a", 8), std::logic_error);
}

ModulePtr follower(bool registered) {
  Builder builder(registered ? "delay" : "buffer", "");
  const Signal x = builder.input("x", 1);
  builder.output("y", registered ? builder.delayed("y", x) : ~x);
  return builder.finish();
}

TEST(Builder, NamesACombinationalLoopEvenThroughAnInstance) {
  const auto ring = [](bool registered) {
    Builder builder("ring", "");
    const Signal back = builder.wire("back", 1);
    builder.drive(back,
                  named("front", builder.instance(follower(registered), "u", {{"x", back}})["y"]));
    builder.output("y", back);
    builder.finish();
  };
  EXPECT_THAT([&] { ring(false); }, ThrowsMessage<std::logic_error>(AllOf(
                                        HasSubstr("loop"), HasSubstr("back"), HasSubstr("front"))));
  EXPECT_NO_THROW(ring(true));
}

TEST(Builder, NamesAWireThatIsNeverDriven) {
  Builder builder("top", "");
  builder.output("y", builder.wire("loose", 3));
  EXPECT_THAT([&] { builder.finish(); }, ThrowsMessage<std::logic_error>(HasSubstr("loose")));
}

/// Every kind of cell, at random, spread over three regions.
ModulePtr random_module(std::mt19937_64& dice) {
  Builder builder("random", "");
  const Signal reset = builder.input("rst", 1);
  std::vector<Signal> nets{builder.input("x", 64), constant(70, dice())};
  const auto any = [&](int bits) {
    Signal net = nets[dice() % nets.size()];
    while (net.bits < bits) net = concat({net, nets.front()});
    return net.low(bits, static_cast<int>(dice() % static_cast<unsigned>(net.bits - bits + 1)));
  };
  const Signal held = nets.emplace_back(builder.reg("held", 67));
  const MemoryId memory =
      builder.memory("words", 2, 9, kHigh, nets.front().bit(0), nets.front().top(9));
  for (int cell = 0; cell < 60; ++cell) {
    const Builder::InScope scope(builder, {"logic", std::array{"", "left", "right"}[dice() % 3]});
    const int bits = std::array{1, 3, 8, 64}[dice() % 4];
    const Signal a = any(bits) ^ nets.front().low(bits);
    const Signal b = any(bits);
    const std::array made{a & ~b,
                          a | b,
                          mux(any(1), a, b),
                          equal(a.low(1), b.low(1)),
                          at_least(a, b),
                          plus(a, -3),
                          concat({a, b}),
                          table(any(3), 5, {{1, dice() % 32}, {4, 7}, {6, dice() % 32}}),
                          builder.read(memory, a.low(1)),
                          builder.instance(follower(false), "u", {{"x", a}}, bits)["y"]};
    nets.push_back(made[dice() % made.size()]);
  }
  builder.reset(held, reset, 5);
  builder.write(held, any(1), any(67));
  builder.write(held, any(1), any(67));
  std::vector<Signal> all(nets.size());
  for (Signal& net : all) net = any(64);
  builder.output("y", xor_of(all));
  return builder.finish();
}

TEST(Netlist, TheEvaluatorAndThePrintedVerilogAgreeOnRandomLogic) {
  if (!test::has_tool("iverilog")) GTEST_SKIP() << "needs iverilog";
  for (unsigned seed = 0; seed < 30; ++seed) {
    std::mt19937_64 dice(seed);
    const ModulePtr module = random_module(dice);
    Evaluator evaluator(module);
    std::string steps;
    std::string expected;
    for (std::uint64_t cycle = 0; cycle < 40; ++cycle) {
      // The first two cycles fill the memory.
      const bool starting = cycle < 2;
      const std::uint64_t x = starting ? dice() * 2 + cycle : dice();
      evaluator.set("rst", starting ? 1 : 0);
      evaluator.set("x", x);
      if (!starting) expected += fmt::format("{:016x}\n", evaluator.get("y"));
      evaluator.tick();
      steps += fmt::format("rst = {:d}; x = 64'h{:x}; #1 {} clk = 1; #1 clk = 0;\n", starting, x,
                           starting ? "" : "$display(\"%h\", y);");
    }
    test::scratch_file("dut.v", verilog_file(*module, "dut", ""));
    test::scratch_file("bench.v",
                       "module bench; reg clk = 0, rst; reg [63:0] x; wire [63:0] y;\n"
                       "dut core(.clk(clk), .rst(rst), .x(x), .y(y));\ninitial begin\n" +
                           steps + "end endmodule\n");
    const test::Outcome run = test::shell("iverilog -g2001 -o bench dut.v bench.v && vvp -n bench");
    ASSERT_EQ(run.out + run.err, expected) << test::contents(test::scratch_path("dut.v"));
  }
}

}  // namespace
}  // namespace aessim::netlist
