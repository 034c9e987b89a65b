// aessim._native: the C++ API, call for call. aessim/__init__.py gives it Python's own types.

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <aessim/api.h>

#include <chrono>
#include <future>
#include <thread>

namespace {

namespace api = aessim::api;
namespace py = pybind11;

using Texts = std::vector<std::string>;

constexpr std::chrono::milliseconds kSignalPeriod{20};

/// A message may quote a file's name, which need not be UTF-8.
py::object message_of(const std::string& text) {
  return py::bytes(text).attr("decode")("utf-8", "replace");
}

/// A daemon thread may still be in a call when Python exits. Taking the GIL back would then abort
/// the process, and its work would outlive the library's statics.
class LiveCall {
 public:
  LiveCall() { ++count_; }
  ~LiveCall() { --count_; }
  LiveCall(const LiveCall&) = delete;
  LiveCall& operator=(const LiveCall&) = delete;

  /// Python calls this as it starts to exit.
  static void end_all() {
    exiting_thread_ = std::this_thread::get_id();
    const py::gil_scoped_release release;
    while (count_ > 0) std::this_thread::sleep_for(kSignalPeriod);
  }

  static bool must_end() {
    return exiting_thread_ != std::thread::id() && exiting_thread_ != std::this_thread::get_id();
  }

  /// For a thread that does not hold the GIL, and whose work has stopped.
  [[noreturn]] static void park() {
    --count_;
    while (true) std::this_thread::sleep_for(std::chrono::hours(1));
  }

 private:
  static inline std::atomic<int> count_{0};
  static inline std::atomic<std::thread::id> exiting_thread_{};
};

/// Python runs signal handlers only on its main thread and only when asked, so the work goes to a
/// thread of its own, while this one waits without the GIL and asks now and then.
template <typename Work>
auto interruptibly(py::list& warnings, const Work& work) {
  const LiveCall live;
  std::atomic<bool> cancel{false};
  Texts heard;
  const api::Control control{[&](const std::string& text) { heard.push_back(text); }, &cancel};
  auto outcome = std::async(std::launch::async, [&] { return work(control); });
  const auto has_ended = [&] {
    const py::gil_scoped_release release;
    if (LiveCall::must_end()) {
      cancel = true;
      outcome.wait();
      LiveCall::park();
    }
    return outcome.wait_for(kSignalPeriod) == std::future_status::ready;
  };
  while (!has_ended()) {
    if (!cancel && PyErr_CheckSignals() != 0) cancel = true;
  }
  if (cancel) throw py::error_already_set();
  for (const std::string& text : heard) warnings.append(message_of(text));
  return outcome.get();
}

void raise_in_python(std::exception_ptr failure) {
  const auto raise = [](const char* type, const auto&... arguments) {
    const py::object errors = py::module_::import("aessim._errors").attr(type);
    PyErr_SetObject(errors.ptr(), errors(arguments...).ptr());
  };
  try {
    std::rethrow_exception(std::move(failure));
  } catch (const api::ConfigError& error) {
    raise("ConfigError", message_of(error.what()));
  } catch (const api::TagRejected& error) {
    raise("TagRejected", error.what(),
          py::module_::import("json").attr("loads")(error.result.json));
  }
}

}  // namespace

PYBIND11_MODULE(_native, module) {
  py::register_local_exception_translator(raise_in_python);
  py::module_::import("atexit").attr("register")(py::cpp_function(LiveCall::end_all));

  const py::class_<api::Config> config_type(module, "Config");
  py::class_<api::Grid>(module, "Grid")
      .def(
          py::init<std::vector<api::Config>, Texts, Texts, std::optional<std::uint64_t>,
                   std::optional<std::uint64_t>, std::optional<unsigned>, std::optional<double>>());
  py::class_<api::Goal>(module, "Goal").def(py::init<Texts, Texts, Texts, bool, bool, Texts>());

  module.def("version", api::version);
  module.def("load", api::load, py::call_guard<py::gil_scoped_release>());
  module.def("parse", api::parse, py::call_guard<py::gil_scoped_release>());
  module.def("resolve", [](const api::Config& config, const Texts& set, py::list warnings) {
    return interruptibly(
        warnings, [&](const auto& control) { return api::resolve(config, set, control).json; });
  });
  module.def("run", [](const api::Config& config, const Texts& set, py::list warnings) {
    return interruptibly(warnings,
                         [&](const auto& control) { return api::run(config, set, control).json; });
  });
  module.def("sweep", [](const api::Grid& grid, py::list warnings) {
    return interruptibly(warnings, [&](const auto& control) {
      Texts points;
      for (api::Result& point : api::sweep(grid, control)) points.push_back(std::move(point.json));
      return points;
    });
  });
  module.def("explore", [](const api::Grid& grid, const api::Goal& goal, py::list warnings) {
    return interruptibly(
        warnings, [&](const auto& control) { return api::explore(grid, goal, control).json; });
  });
  module.def("verilog",
             [](const api::Config& config, const Texts& set, const std::optional<std::string>& name,
                std::optional<std::uint64_t> blocks, py::list warnings) {
               return interruptibly(warnings, [&](const auto& control) {
                 return api::verilog(config, set, {name, blocks}, control);
               });
             });
}
