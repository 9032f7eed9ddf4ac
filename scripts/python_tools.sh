# shellcheck shell=bash
# Installs the Python linters and what the Python tests need, from PyPI.

venv=${root:?}/.venv-dev
python_tools=(ruff==0.14.0 mypy==1.18.2 pytest==9.2.0 numpy==2.4.6 build==1.6.1
  scikit-build-core==1.2.1 jsonschema==4.25.1)

# For examples/kernel_tuner_gemm.py, which the quick tests leave out.
python_tuner=(kernel_tuner==1.5.0 pyopencl==2026.1.5)

need_python_tuner() {
  local installed=$venv/installed-tuner.txt
  if [[ ! -f $installed || $(<"$installed") != "${python_tuner[*]}" ]]; then
    say "missing from ${venv##*/}/: ${python_tuner[*]}; installing with pip"
    "$venv/bin/python" -m pip install --quiet --disable-pip-version-check --no-compile \
      "${python_tuner[@]}"
    echo "${python_tuner[*]}" >"$installed"
  fi
}

need_python_tools() {
  local installed=$venv/installed.txt
  if [[ ! -f $installed || $(<"$installed") != "${python_tools[*]}" ]]; then
    say "missing from ${venv##*/}/: ${python_tools[*]}; installing with pip"
    python3 -m venv --clear "$venv"
    "$venv/bin/python" -m pip install --quiet --disable-pip-version-check --no-compile \
      'pip>=23.1' "${python_tools[@]}"
    echo "${python_tools[*]}" >"$installed"
  fi
}
