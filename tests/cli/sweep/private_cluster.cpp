#include "tests/cli/sweep/private_cluster.h"

#include <arpa/inet.h>
#include <fmt/format.h>
#include <netdb.h>
#include <pwd.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <stdexcept>

#include "tests/support/paths.h"
#include "tests/support/program.h"

namespace aessim::test {
namespace {

std::string host_name() {
  std::array<char, 256> name{};
  gethostname(name.data(), name.size() - 1);
  return name.data();
}

/// The daemons listen either everywhere or at the address of the host's name.
std::string host_address() {
  addrinfo wanted{};
  wanted.ai_family = AF_INET;
  addrinfo* found = nullptr;
  if (getaddrinfo(host_name().c_str(), nullptr, &wanted, &found) != 0) return "";
  std::string address = inet_ntoa(reinterpret_cast<sockaddr_in*>(found->ai_addr)->sin_addr);
  freeaddrinfo(found);
  return address;
}

std::array<int, 2> free_ports() {
  std::array<int, 2> ports{};
  const std::array sockets{socket(AF_INET, SOCK_STREAM, 0), socket(AF_INET, SOCK_STREAM, 0)};
  for (std::size_t i = 0; i < ports.size(); ++i) {
    sockaddr_in place{AF_INET, 0, {htonl(INADDR_LOOPBACK)}, {}};
    auto* const address = reinterpret_cast<sockaddr*>(&place);
    socklen_t size = sizeof place;
    if (bind(sockets[i], address, size) != 0 || getsockname(sockets[i], address, &size) != 0) {
      throw std::runtime_error("no free port");
    }
    ports[i] = ntohs(place.sin_port);
  }
  for (const int held : sockets) close(held);
  return ports;
}

std::string cluster_config(const std::string& folder) {
  const std::array<int, 2> ports = free_ports();
  const std::string host = host_name();
  return fmt::format(R"(ClusterName=private
SlurmctldHost={0}({1})
SlurmctldPort={2}
SlurmdPort={3}
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser={4}
SlurmdUser={4}
AuthInfo=socket={5}/munge.socket
StateSaveLocation={5}
SlurmdSpoolDir={5}
SlurmctldPidFile={5}/slurmctld.pid
SlurmdPidFile={5}/slurmd.pid
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
NodeName={0} NodeAddr={1} CPUs=4
PartitionName=open Nodes={0} Default=YES State=UP
PartitionName=gated Nodes={0} State=DOWN
)",
                     host.substr(0, host.find('.')), host_address(), ports[0], ports[1],
                     getpwuid(getuid())->pw_name, folder);
}

/// Settings meant for a real cluster must not steer these tests towards it.
void forget_other_clusters() {
  std::vector<std::string> names;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string text = *entry;
    for (const char* prefix : {"SLURM", "SBATCH_", "SQUEUE_", "SCANCEL_", "SINFO_"}) {
      if (text.rfind(prefix, 0) == 0) names.push_back(text.substr(0, text.find('=')));
    }
  }
  for (const std::string& name : names) unsetenv(name.c_str());
}

}  // namespace

std::optional<std::string> PrivateCluster::obstacle() {
  const char* const path = std::getenv("PATH");
  setenv("PATH", fmt::format("{}:/usr/sbin", path == nullptr ? "/usr/bin" : path).c_str(), 1);
  for (const char* tool : {"munged", "mungekey", "slurmctld", "slurmd", "sbatch"}) {
    if (!has_tool(tool)) return fmt::format("needs {}", tool);
  }
  if (host_address().rfind("127.", 0) != 0) return "needs the host's name to mean loopback";
  return std::nullopt;
}

PrivateCluster::PrivateCluster() {
  const std::string folder = scratch_path("cluster");
  std::filesystem::create_directory(folder);
  forget_other_clusters();
  setenv("SLURM_CONF", scratch_file("cluster/slurm.conf", cluster_config(folder)).c_str(), 1);
  shell("mungekey --create --keyfile=cluster/munge.key");

  daemons_.emplace_front(
      Words{"munged", "--foreground", "--force", "--key-file=" + folder + "/munge.key",
            "--socket=" + folder + "/munge.socket", "--pid-file=" + folder + "/munged.pid",
            "--seed-file=" + folder + "/munged.seed"},
      "cluster/munged.log");
  bool ready = eventually([&] { return std::filesystem::exists(folder + "/munge.socket"); });
  daemons_.emplace_front(Words{"slurmctld", "-D", "-c"}, "cluster/slurmctld.log");
  daemons_.emplace_front(Words{"slurmd", "-D"}, "cluster/slurmd.log");
  ready = ready && eventually([] { return shell("sinfo -h -p open -o %t").out == "idle\n"; }, 200);
  if (!ready) throw std::runtime_error("Slurm did not start:\n" + shell("tail cluster/*.log").out);
}

PrivateCluster::~PrivateCluster() {
  shell("for job in $(squeue -h -o %F); do scancel $job; done");
  eventually([] { return shell("squeue -h").out.empty(); }, 200);
}

}  // namespace aessim::test
