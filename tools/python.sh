# shellcheck shell=bash
# The virtual environment in which ./dev tests and lints the Python package. Sourced.

# make_venv FOLDER: makes it, unless it already holds what requirements.txt asks for.
make_venv() {
  local venv=$1 wanted
  wanted=$(dirname "${BASH_SOURCE[0]}")/requirements.txt
  # The scripts of an environment name its folder, so one that has moved is made again.
  if [[ $(cat "$venv/made-from" 2>/dev/null) == "$(realpath "$venv") $(<"$wanted")" ]]; then return; fi
  say "installing the Python tools in $venv"
  python3 -m venv --clear "$venv" >&2 &&
    "$venv/bin/pip" install --quiet --disable-pip-version-check --requirement "$wanted" </dev/null >&2 &&
    echo "$(realpath "$venv") $(<"$wanted")" >"$venv/made-from"
}
