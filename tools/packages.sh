# shellcheck shell=bash
# What each task of ./dev needs, and how to get it. Sourced.

# Group, Debian package, and the sign that it is there: a program, or a file under a prefix. A
# copy that did not come from the package counts too.
readonly requirements='
compiler        g++                          c++
compiler        cmake                        cmake
compiler        ninja-build                  ninja
compiler        pkg-config                   pkg-config
libraries       libsystemc-dev               include/systemc.h
libraries       libboost-program-options-dev lib/libboost_program_options.so
libraries       libyaml-cpp-dev              include/yaml-cpp/yaml.h
libraries       nlohmann-json3-dev           include/nlohmann/json.hpp
libraries       libfmt-dev                   include/fmt/format.h
libraries       libglib2.0-dev               include/glib-2.0/glib.h
libraries       libnlopt-dev                 include/nlopt.h
libraries       libeigen3-dev                include/eigen3/Eigen/Core
charts          gnuplot-nox                  gnuplot
test_libraries  libgtest-dev                 include/gtest/gtest.h
test_libraries  libgmock-dev                 include/gmock/gmock.h
test_libraries  libssl-dev                   include/openssl/evp.h
peers           openssl                      openssl
peers           verilator                    verilator
peers           make                         make
test_tools      iverilog                     iverilog
test_tools      yosys                        yosys
test_tools      opensta                      sta
test_tools      qflow-tech-osu035            share/qflow/tech/osu035/osu035_stdcells.lib
test_tools      groff-base                   groff
test_tools      chromium                     chromium
test_tools      munge                        munged
test_tools      slurmctld                    slurmctld
test_tools      slurmd                       slurmd
test_tools      slurm-client                 sbatch
python          python3-dev                  include/python3*/Python.h
python          python3-venv                 lib/python3*/ensurepip/__init__.py
python          pybind11-dev                 include/pybind11/pybind11.h
python          git                          git
linters         clang-format                 clang-format
linters         clang-tidy-22                clang-tidy-22
linters         shellcheck                   shellcheck
fuzzer          clang                        clang++
fuzzer          libclang-rt-dev              lib/llvm-*/lib/clang/*/lib/linux/libclang_rt.fuzzer*
packaging       dpkg-dev                     dpkg-shlibdeps
packaging       file                         file
'

say() { printf 'dev: %s\n' "$*" >&2; }

is_present() {
  local sign=$1 prefix prefixes
  if [[ $sign != */* ]]; then
    PATH=$PATH:/usr/sbin:/usr/local/sbin command -v "$sign" >/dev/null
    return
  fi
  IFS=: read -ra prefixes <<<"/usr:/usr/local:${CMAKE_PREFIX_PATH:-}"
  for prefix in "${prefixes[@]}"; do
    compgen -G "$prefix/$sign" >/dev/null && return
    compgen -G "$prefix/${sign/#lib\//lib64/}" >/dev/null && return
    compgen -G "$prefix/${sign/#lib\//lib/*-linux-*/}" >/dev/null && return
  done
  return 1
}

# Sets `missing` to the packages of the named groups that are not there.
find_missing() {
  local group package sign
  missing=()
  while read -r group package sign; do
    if [[ -n $group && " $* " == *" $group "* ]] && ! is_present "$sign"; then
      missing+=("$package")
    fi
  done <<<"$requirements"
}

# Installs what the named groups lack. If that fails, `missing` names it.
provide() {
  local installer
  find_missing "$@"
  ((${#missing[@]} > 0)) || return 0
  is_present apt-get && is_present dpkg || return 1
  installer=(bash "$(dirname "${BASH_SOURCE[0]}")/apt-install.sh")
  if ((EUID != 0)); then
    is_present sudo || return 1
    installer=(sudo "${installer[@]}")
  fi
  say "installing ${missing[*]}"
  "${installer[@]}" "${missing[@]}" </dev/null >&2
}

# The task cannot go on without these groups.
need() {
  provide "$@" && return
  say "missing, by their Debian names: ${missing[*]}"
  say "install them and try again. For libraries outside /usr, set CMAKE_PREFIX_PATH."
  exit 2
}

# The task can do the rest of its work without these groups.
want() {
  provide "$@" || say "going on without these, by their Debian names: ${missing[*]}"
}
