#!/usr/bin/env bash
# lint.sh BUILD [FOLDER...]: checks the whole project, or the named folders of it. BUILD is
# configured with CMAKE_UNITY_BUILD, so clang-tidy reads the heavy headers once for each folder.
set -euo pipefail
build=$1
shift
cd "$(dirname "${BASH_SOURCE[0]}")/.."

folders=("${@%/}")
if (($# == 0)); then
  for folder in models sim python tests examples tools; do
    if [[ -d $folder ]]; then folders+=("$folder"); fi
  done
fi
mapfile -t code < <(find "${folders[@]}" -name '*.cpp' -o -name '*.h' | sort)
if ((${#code[@]} == 0)); then
  echo "lint: no code in ${folders[*]}" >&2
  exit 2
fi
mapfile -t sources < <(printf '%s\n' "${code[@]}" | grep '\.cpp$')
mapfile -t scripts < <(find tools tests -name '*.sh')
status=0

echo "clang-format: ${#code[@]} files"
clang-format --dry-run --Werror "${code[@]}" || status=1

# Two types of one name link without complaint, and then share each other's inline functions.
echo "type names"
repeated=$(find models sim -name '*.h' -exec awk '
  /^namespace .* [{]$/ { space = $2 }
  /^(struct|class) [A-Za-z0-9]+( final)?( :.*| [{].*)?$/ { print space "::" $2 }' {} + | sort | uniq -d)
if [[ -n $repeated ]]; then
  echo "defined in two headers: $repeated" >&2
  status=1
fi

echo "shellcheck"
shellcheck --external-sources dev .ci/run "${scripts[@]}" || status=1

echo "ruff and mypy"
ruff format --quiet --diff python tests || status=1
ruff check --quiet python tests || status=1
mypy --no-error-summary || status=1

# Files may have come or gone since the folder was configured.
cmake "$build" >/dev/null
mapfile -t unity_files < <(sed -n 's/^ *"file": "\(.*\/Unity\/unity_[^"]*\)".*/\1/p' \
  "$build/compile_commands.json")
# A source is checked through its unity file. One that no target builds borrows the flags of its
# nearest neighbour.
mapfile -t units < <(for source in "${sources[@]}"; do
  grep -lF "/$source\"" "${unity_files[@]}" || echo "$PWD/$source"
done | sort -u)

# The example includes the library as it is installed. OpenMP's and the sanitizers' headers are the
# compiler's.
flags=(--extra-arg=-w "--extra-arg=-I$build/include"
  "--extra-arg=-idirafter$(c++ -print-file-name=include)")
# The benchmark's harnesses include headers that Verilator makes from the program's own Verilog.
if [[ ${units[*]} == */tests/bench/harness/* ]]; then
  ./dev run rtl --config iterative --set architecture.stream.width=128 \
    --out "$build/harness" >/dev/null
  for top in aes_core aes_engine; do
    verilator --cc -Wno-fatal --Mdir "$build/harness" "$build/harness/$top.v"
  done
  flags+=("--extra-arg=-isystem$build/harness"
    "--extra-arg=-isystem$(verilator --getenv VERILATOR_ROOT)/include")
fi

# From version 22 it skips the system's headers, which makes it three times as quick.
echo "clang-tidy: ${#sources[@]} files in ${#units[@]} units"
# The harnesses alone are C++20.
for unit in "${units[@]}"; do
  if [[ $unit == */tests/bench/harness/* ]]; then standard=20; else standard=17; fi
  printf '%s\0' "--extra-arg=-std=c++$standard" "$unit"
done |
  xargs -0 -n 2 -P "${AESSIM_JOBS:-$(nproc)}" clang-tidy-22 --quiet -p "$build" \
    --config-file=.clang-tidy "${flags[@]}" 2>&1 |
  sed -u '/^[0-9]* warnings* generated\.$/d' || status=1
exit "$status"
